"""Every figure and switch in Egg Zone's rules of play, any of which players may change (1.3).

No such figure is written anywhere else. Code reads it from `battle.rules`, and the texts in `assets` name it
in braces. A unit's own stats are not here, because house data changes those.

The keys are a file format: saves, plans and house-rules files hold them.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from game.engine.rule_values import DieRoll, Inches, Number, Percentage, RuleValues, Switch


class HouseRules(RuleValues, frozen=True, kw_only=True):
    """The rules that a battle is played under. `STANDARD` has the rulebook's values, and our rulings."""

    chapters: ClassVar[Mapping[str, str]] = {
        "1": "Armies and the turn",
        "2": "Movement",
        "3": "Shooting",
        "4": "Transports",
        "5": "Aircraft",
        "6": "Fast movers",
        "7": "Infantry and CQB",
        "8": "Garrisons",
        "9": "Missions",
        "10": "Stat changes",
        "11": "Command cards",
        "12": "Special rules",
        "F": "Field set-up",
    }

    # 1. Armies and the turn
    strafe_range: Annotated[float, Inches("1.5", "Greatest gap between Strafe's targets", 0, 24)] = 3.0
    unseen_accuracy: Annotated[int, DieRoll("1.5", "Best accuracy of Indirect fire, unseen")] = 5
    bloodthirsty_penalty: Annotated[int, Number("1.5", "Search penalty for Bloodthirsty", 0, 5)] = 2
    coherency: Annotated[float, Inches("1.8", "Coherency", 1, 12)] = 3.0
    wide_coherency: Annotated[float, Inches("1.8", "Coherency of a Wide squad", 1, 24)] = 6.0
    coherent_gap: Annotated[
        float, Inches("1.8", "Gap between bases that is always coherent", 0.1, 3, step=0.25)
    ] = 0.1
    small_table_points: Annotated[
        int, Number("1.10", "Most points for the small table", 0, 10000, step=50)
    ] = 1600
    least_transport_load: Annotated[
        int, Percentage("1.11", "Least that an auxiliary transport starts with", 0, 100)
    ] = 50
    all_auxiliaries_are_free: Annotated[
        bool,
        Switch(
            "1.11",
            "Units that do not count as squads in a battlegroup",
            "Auxiliary transports",
            "All Auxiliary units",
        ),
    ] = False
    rare_squads: Annotated[int, Number("1.11", "Squads of a Rare unit in a small game", 0, 10)] = 1
    rare_squads_medium: Annotated[int, Number("1.11", "Squads of a Rare unit in a medium game", 0, 10)] = 2
    rare_squads_large: Annotated[int, Number("1.11", "Squads of a Rare unit in a large game", 0, 10)] = 3
    rare_medium_points: Annotated[
        int, Number("1.11", "For Rare units, a medium game starts at", 0, 10000, step=50)
    ] = 1000
    rare_large_points: Annotated[
        int,
        Number(
            "1.11", "For Rare units, a large game starts at", 50, 10000, step=50, above="rare_medium_points"
        ),
    ] = 2000
    battlegroup_divisor: Annotated[
        int, Number("1.11.1", "A battlegroup costs at most the limit divided by", 1, 6)
    ] = 3
    small_army_points: Annotated[
        int, Number("1.11.2", "Most points in a small army", 100, 10000, step=50)
    ] = 1250
    small_army_battlegroups: Annotated[int, Number("1.11.2", "Battlegroups in a small army", 1, 12)] = 4
    small_army_squads: Annotated[int, Number("1.11.2", "Squads to a battlegroup in a small army", 1, 12)] = 2
    medium_army_points: Annotated[
        int, Number("1.11.3", "Most points in a medium army", 150, 10000, step=50, above="small_army_points")
    ] = 1500
    medium_army_battlegroups: Annotated[int, Number("1.11.3", "Battlegroups in a medium army", 1, 12)] = 5
    medium_army_squads: Annotated[
        int, Number("1.11.3", "Squads to a battlegroup in a medium army", 1, 12)
    ] = 3
    large_army_points: Annotated[
        int, Number("1.11.4", "Most points in a large army", 200, 20000, step=50, above="medium_army_points")
    ] = 2000
    large_army_battlegroups: Annotated[int, Number("1.11.4", "Battlegroups in a large army", 1, 12)] = 5
    large_army_squads: Annotated[int, Number("1.11.4", "Squads to a battlegroup in a large army", 1, 12)] = 4
    least_hand: Annotated[int, Number("1.13", "Cards to draw up to, if the CV is less", 0, 10)] = 3
    game_length: Annotated[int, Number("1.16", "Turns, unless the scenario says otherwise", 1, 20)] = 6

    # 2. Movement
    only_transports_enter: Annotated[
        bool, Switch("2.1", "Who enters on turn 1", "Anyone", "Only transports")
    ] = False
    road_bonus: Annotated[float, Inches("2.2", "Extra move on a road", 0, 12)] = 2.0
    low_wall: Annotated[float, Inches("2.2.1", "Highest wall that all but tanks cross", 0, 6)] = 1.0
    roof_kill_roll: Annotated[int, DieRoll("2.2.1", "A model on a falling roof is destroyed on")] = 2
    difficult_move: Annotated[float, Inches("2.2.3", "Longest move over difficult ground", 1, 24)] = 4.0

    # 3. Shooting
    first_turn_penalty: Annotated[int, Number("3.1", "Penalty to hit on turn 1", 0, 5)] = 2
    squadmates_ignored: Annotated[int, Number("3.2", "Squadmates that a shooter sees past", 0, 12)] = 1
    cover_penalty: Annotated[int, Number("3.3", "Penalty to hit in cover", 0, 5)] = 2
    cover_threshold: Annotated[int, Percentage("3.3", "Share of a target hidden for cover", 5, 100)] = 50
    only_infantry_take_cover: Annotated[
        bool, Switch("3.3", "Standing in an area gives cover to", "Any model", "Only infantry")
    ] = False
    always_misses: Annotated[int, Number("3.3", "Highest die that always misses", 1, 3)] = 1
    always_hits: Annotated[int, DieRoll("3.3", "A shot always hits on", 4, 6)] = 6
    equal_energy_roll: Annotated[int, DieRoll("3.4", "Energy equal to armour damages on")] = 5
    best_damage_roll: Annotated[int, DieRoll("3.4", "The easiest roll to damage")] = 2
    double_damage_margin: Annotated[
        int, Number("3.4", "Double damage needs a roll this much higher", 1, 6)
    ] = 2
    save_per_damage_point: Annotated[
        bool, Switch("3.4", "Passive saves", "One for each hit", "One for each damage")
    ] = False

    # 4. Transports
    half_move: Annotated[
        int,
        Percentage(
            "4.3", "Share of its move that a model may use if it embarks, disembarks or lands", 25, 100
        ),
    ] = 50
    disembark_range: Annotated[float, Inches("4.4.3", "Disembarking range", 0.5, 6)] = 1.0
    embark_range: Annotated[float, Inches("4.4.3", "Embarking range", 1, 12)] = 2.0
    one_model_is_enough: Annotated[
        bool, Switch("4.4.3", "In range to embark or enter a garrison", "Every model", "Any one model")
    ] = False
    wreck_burns_roll: Annotated[int, DieRoll("4.5", "A wreck burns on", 1, 5)] = 2
    wreck_implodes_roll: Annotated[int, DieRoll("4.5", "A wreck implodes on", above="wreck_burns_roll")] = 4
    burning_damage_roll: Annotated[int, DieRoll("4.5", "A passenger in a burning wreck loses a DP on")] = 5
    imploding_kill_roll: Annotated[int, DieRoll("4.5", "A passenger in an imploding wreck dies on")] = 4

    # 5. Aircraft
    flying_height: Annotated[float, Inches("5.1", "Flying height above the terrain", 2, 12)] = 3.0
    flight_ceiling: Annotated[
        float, Inches("5.1", "Highest terrain that aircraft cross", 1, 48, above="ruin_height")
    ] = 8.0
    small_template: Annotated[float, Inches("5.2", "Radius of the small landing template", 0.5, 6)] = 1.0
    medium_template: Annotated[float, Inches("5.2", "Radius of the medium landing template", 0.5, 6)] = 1.5
    large_template: Annotated[float, Inches("5.2", "Radius of the large landing template", 0.5, 6)] = 2.0
    medium_template_dp: Annotated[int, Number("5.2", "DP that need the medium template", 1, 20)] = 2
    large_template_dp: Annotated[
        int, Number("5.2", "DP that need the large template", 2, 30, above="medium_template_dp")
    ] = 4
    hot_zone: Annotated[float, Inches("5.3", "Hot landing zone round an enemy on the ground", 0, 24)] = 4.0
    garrison_hot_zone: Annotated[float, Inches("5.3", "Hot landing zone round an enemy garrison", 0, 24)] = (
        3.0
    )
    aa_reaction_penalty: Annotated[int, Number("5.5", "Penalty to hit for AA reaction fire", 0, 5)] = 2
    crash_explodes_roll: Annotated[int, DieRoll("5.6", "A destroyed aircraft explodes on", 1, 5)] = 2
    catastrophe_roll: Annotated[
        int, DieRoll("5.6", "The explosion is catastrophic on", above="crash_explodes_roll")
    ] = 4
    crash_hit_roll: Annotated[int, DieRoll("5.6", "A crash hits a model under it on")] = 3
    crash_energy: Annotated[int, Number("5.6", "Energy of a crash", 1, 15)] = 10
    catastrophe_energy: Annotated[int, Number("5.6", "Energy of a catastrophic crash", 1, 15)] = 11
    crash_damage_roll: Annotated[int, DieRoll("5.6", "A passenger in a crash loses a DP on")] = 5
    catastrophe_kill_roll: Annotated[int, DieRoll("5.6", "A passenger in a catastrophic crash dies on")] = 4
    explosion_range: Annotated[float, Inches("5.7", "Reach of an exploding aircraft", 0, 24)] = 4.0
    explosion_damage_roll: Annotated[int, DieRoll("5.7", "An explosion damages on")] = 6

    # 6. Fast movers
    marker_spread: Annotated[float, Inches("6.1", "Greatest gap between a squad's markers", 2, 48)] = 6.0
    first_run_turn: Annotated[int, Number("6.2", "First turn with attack runs", 2, 6)] = 2
    arrival_roll: Annotated[int, DieRoll("6.2", "Fast movers arrive on")] = 2
    arrival_failures: Annotated[int, Number("6.2", "Times that a squad can fail to arrive", 0, 6)] = 1
    run_start_range: Annotated[float, Inches("6.2", "A run starts this near a marker", 0, 24)] = 3.0

    # 7. Infantry and CQB
    garrison_entry_range: Annotated[float, Inches("7.2", "Range to enter a garrison", 1, 12)] = 2.0
    passengers_walk_in: Annotated[
        bool, Switch("7.2", "Passengers enter a garrison", "Only straight in", "By walking on too")
    ] = False
    garrison_capacity: Annotated[
        int, Percentage("7.2", "Bases that a garrison holds, as a share of its DP", 25, 400)
    ] = 100
    hand_out_range: Annotated[float, Inches("7.4.2", "Range to hand an objective out", 1, 12)] = 2.0
    exit_to_transport_range: Annotated[float, Inches("7.4.2", "Range to leave into a transport", 1, 12)] = 2.0
    exit_range: Annotated[float, Inches("7.4.2", "Range to leave onto open ground", 1, 6)] = 1.0
    next_garrison_range: Annotated[float, Inches("7.4.2", "Range to leave into another garrison", 0, 12)] = (
        3.0
    )
    body_cover_penalty: Annotated[int, Number("7.7", "Body cover takes this off the damage die", 0, 4)] = 1
    improvised_aa_energy: Annotated[int, Number("7.8", "Energy of the improvised AA shot", 1, 15)] = 6
    improvised_aa_range: Annotated[float, Inches("7.8", "Range of the improvised AA shot", 1, 48)] = 6.0
    improvised_aa_strength: Annotated[
        int, Percentage("7.8", "DP needed for the improvised AA shot", 0, 100)
    ] = 50
    cqb_energy: Annotated[int, Number("7.9.2", "Energy of CQB dice", 1, 10)] = 3
    cqb_armour_limit: Annotated[int, Number("7.9.3", "Highest armour in CQB", 1, 10)] = 4
    fortitude_strength: Annotated[
        int, Percentage("7.9.4", "Strength at which Fortitude is tested", 0, 100)
    ] = 50
    broken_damage_dice: Annotated[
        int, Number("7.9.4", "Dice of damage for staying after a failed test", 1, 4)
    ] = 1

    # 8. Garrisons
    garrison_hit_roll: Annotated[int, DieRoll("8.1", "A garrison is hit on")] = 2
    first_turn_garrison_hit_roll: Annotated[int, DieRoll("8.1", "On turn 1, a garrison is hit on")] = 4
    masonry_roll: Annotated[int, DieRoll("8.2", "Falling masonry hits on")] = 5
    masonry_energy: Annotated[int, Number("8.2", "Energy of falling masonry", 1, 15)] = 4
    building_armour: Annotated[int, Number("8.3", "Armour of a building", 1, 15)] = 6
    armoured_building_armour: Annotated[int, Number("8.3", "Armour of an armoured building", 1, 15)] = 8
    small_garrison_dp: Annotated[int, Number("8.3", "DP of a small garrison", 1, 100)] = 15
    medium_garrison_dp: Annotated[int, Number("8.3", "DP of a medium garrison", 1, 100)] = 25
    large_garrison_dp: Annotated[int, Number("8.3", "DP of a large garrison", 1, 100)] = 30
    ruin_height: Annotated[float, Inches("8.4.1", "Height of a collapsed building's ruin", 0, 8)] = 2.0
    collapse_kill_roll: Annotated[int, DieRoll("8.4.2", "A collapse destroys all inside on")] = 2
    area_armour: Annotated[int, Number("8.5.1", "Armour of an area", 1, 15)] = 4
    area_pick_up_range: Annotated[
        float, Inches("8.5.7", "Range to pick up an objective in an area", 0.5, 12)
    ] = 2.0
    forest_edge: Annotated[float, Inches("8.5.8", "Forest that can be shot out of without cover", 0, 12)] = (
        2.0
    )
    area_collapse_damage_roll: Annotated[
        int, DieRoll("8.5.11", "A destroyed area damages those inside on", 2, 5)
    ] = 4
    area_collapse_double_roll: Annotated[
        int, DieRoll("8.5.11", "It does double damage on", 3, 6, above="area_collapse_damage_roll")
    ] = 6
    area_escape_range: Annotated[
        float, Inches("8.5.11", "How far from a destroyed area survivors go", 1, 6)
    ] = 2.0
    barricade_length: Annotated[float, Inches("8.6.2", "Greatest length of a barricade", 2, 12)] = 4.0
    barricade_width: Annotated[float, Inches("8.6.2", "Greatest width of a barricade", 1.5, 12)] = 3.0
    barricade_armour: Annotated[int, Number("8.6.3", "Armour of a barricade", 1, 15)] = 4
    barricade_dp: Annotated[int, Number("8.6.3", "DP of a barricade", 1, 100)] = 10

    # 9. Missions
    every_search_counts: Annotated[
        bool, Switch("9.2", "The search bonus counts", "Each squad once", "Every search")
    ] = False
    search_target: Annotated[int, Number("9.2.1", "Total that finds an objective", 2, 12)] = 7
    search_always_finds: Annotated[int, DieRoll("9.2.1", "A search always succeeds on")] = 6
    standard_search_bonus: Annotated[int, Number("9.2.1", "Search bonus for standard infantry", 0, 5)] = 1
    enemy_search_penalty: Annotated[int, Number("9.2.1", "Search penalty with enemies inside", 0, 5)] = 1
    apc_search_bonus: Annotated[int, Number("9.2.1", "Search bonus for a friendly APC", 0, 5)] = 1
    apc_search_range: Annotated[float, Inches("9.2.1", "Range of the APC's search bonus", 0, 24)] = 3.0
    repeat_search_bonus: Annotated[int, Number("9.2.1", "Search bonus for each earlier search", 0, 5)] = 1
    search_range: Annotated[float, Inches("9.2.2", "Range to search outside a building", 0.5, 12)] = 2.0
    pick_up_range: Annotated[float, Inches("9.2.3", "Range to pick up an objective", 0.5, 12)] = 1.0
    pass_range: Annotated[float, Inches("9.2.3", "Range to pass an objective", 1, 12)] = 2.0
    objectives_per_squad: Annotated[int, Number("9.2.4", "Objectives that a squad may carry", 1, 5)] = 1
    held_objective_vp: Annotated[int, Number("9.2.5", "VP for an objective held", 0, 10)] = 1
    extracted_objective_vp: Annotated[int, Number("9.2.5", "VP for an objective off the table", 0, 10)] = 2
    intel_per_search: Annotated[int, Number("9.3.2", "Intel for a search", 0, 10)] = 1
    intel_bomb_roll: Annotated[int, Number("9.3.2", "Highest intel roll that sets off a bomb", 0, 5)] = 1
    intel_find_roll: Annotated[
        int, DieRoll("9.3.2", "An intel roll makes a find on", above="intel_bomb_roll")
    ] = 6
    non_standard_intel_penalty: Annotated[
        int, Number("9.3.2", "Intel penalty for other than standard infantry", 0, 5)
    ] = 1
    presence_intel_penalty: Annotated[
        int, Number("9.3.2", "Intel penalty under high enemy presence", 0, 5)
    ] = 1
    bomb_damage: Annotated[int, Number("9.3.2", "Most damage that a bomb does", 1, 3)] = 2
    found_point_intel: Annotated[int, Number("9.3.2", "Intel each turn for a focal point found", 0, 10)] = 1
    held_find_intel: Annotated[int, Number("9.3.3", "Intel for a find held", 0, 10)] = 1
    extracted_find_intel: Annotated[int, Number("9.3.3", "Intel for a find off the table", 0, 10)] = 2
    finds_score_once: Annotated[bool, Switch("9.3.3", "A find scores", "Every turn", "Once, at the end")] = (
        False
    )
    claim_range: Annotated[float, Inches("9.4.3", "Range to claim or contest a focal point", 0.5, 24)] = 3.0
    areas_count_whole: Annotated[
        bool, Switch("9.4.3", "Missions measure what is in an area", "Where it stands", "At the area's edge")
    ] = False
    first_scoring_turn: Annotated[int, Number("9.4.3", "First turn in which focal points count", 1, 20)] = 2
    fp_per_point: Annotated[int, Number("9.4.6", "FP each turn for a loyal point", 1, 10)] = 1
    air_cover_range: Annotated[float, Inches("9.4.7", "Range of air cover", 0.5, 24)] = 6.0
    air_cover_vp: Annotated[int, Number("9.4.7", "VP for air cover", 0, 10)] = 1
    lead_per_vp: Annotated[int, Number("9.4.8", "Lead in FP or intel for each VP", 1, 10)] = 2
    most_vp_for_lead: Annotated[int, Number("9.4.8", "Most VP for a lead", 1, 50)] = 5

    # 10. Stat changes
    slow_move: Annotated[float, Inches("10.1", "Shortest ground move that is cut", 2, 24)] = 5.0
    slow_move_cut: Annotated[float, Inches("10.1", "What a slow move loses", 0, 2)] = 1.0
    fast_move: Annotated[float, Inches("10.1", "A ground move is fast if it is over", 4, 24)] = 6.0
    fast_move_cut: Annotated[float, Inches("10.1", "What a fast move loses", 0, 4)] = 2.0
    armour_cut: Annotated[int, Number("10.2", "Armour that every unit loses", 0, 10)] = 5
    condor_missiles: Annotated[int, Number("10.3", "Missiles on a Condor", 0, 4)] = 1
    missile_shots: Annotated[int, Number("10.3", "Shots of the missile", 1, 6)] = 1
    missile_accuracy: Annotated[int, DieRoll("10.3", "Accuracy of the missile")] = 3
    missile_energy: Annotated[int, Number("10.3", "Energy of the missile", 1, 15)] = 7
    missile_range: Annotated[float, Inches("10.3", "Full range of the missile", 1, 72)] = 36.0
    missile_countered_range: Annotated[float, Inches("10.3", "Countered range of the missile", 1, 72)] = 9.0
    missile_move_fire: Annotated[float, Inches("10.3", "Move-and-fire limit of the missile", 0, 48)] = 9.0
    albatross_missiles: Annotated[int, Number("10.4", "Missiles on an Albatross", 0, 4)] = 2
    hovercraft_penalty: Annotated[int, Number("10.5", "Penalty to hit after leaving a hovercraft", 0, 5)] = 2
    weak_cqb_shift: Annotated[int, Number("10.7.1", "Armour that weak CQB adds to the enemy", 0, 3)] = 1
    heavy_cqb_shift: Annotated[int, Number("10.7.1", "Armour that heavy CQB takes from the enemy", 0, 3)] = 1

    # 11. Command cards
    deal_useless_cards: Annotated[
        bool, Switch("11.1", "Cards that can do nothing in the battle", "Are left out", "Are dealt")
    ] = False
    scout_sphere: Annotated[float, Inches("11.2", "A scout's sphere of influence", 0, 48)] = 8.0
    sphere_per_cv: Annotated[float, Inches("11.3", "A commander's sphere, for each point of CV", 0, 12)] = 4.0

    # 12. Special rules
    aa_evasion_ignored: Annotated[int, Number("12.3", "Evasion that AA ignores", 0, 5)] = 2
    blast_radius: Annotated[float, Inches("12.4", "Radius of an Area weapon's template", 0.5, 6)] = 2.0
    blast_wild_miss: Annotated[int, Number("12.4", "Highest miss with which Area hits nothing", 0, 5)] = 1
    blast_miss_energy_cut: Annotated[
        int, Number("12.4", "Energy that an Area weapon's near miss loses", 0, 10)
    ] = 2
    flame_reaction_penalty: Annotated[int, Number("12.6", "Penalty to hit for Flame reaction fire", 0, 5)] = 2
    flame_friendly_miss: Annotated[int, Number("12.6", "Highest Flame miss that hits friends", 0, 5)] = 2
    flame_damage: Annotated[int, Number("12.6", "Flame's damage to a garrison", 0, 10)] = 2
    each_flame_burns: Annotated[
        bool, Switch("12.6", "Flame's damage to a garrison is for", "The squad", "Each weapon")
    ] = True
    focus_limit: Annotated[int, Number("12.7", "Energy that Focus can always reach", 1, 15)] = 9
    focus_multiple: Annotated[int, Number("12.7", "Times its own energy that Focus can reach", 1, 5)] = 2

    # Field set-up
    terrain_on_1: Annotated[int, Number("F2.1", "Pieces in a quarter that rolls 1", 0, 6)] = 0
    terrain_on_2: Annotated[int, Number("F2.1", "Pieces in a quarter that rolls 2", 0, 6)] = 1
    terrain_on_3: Annotated[int, Number("F2.1", "Pieces in a quarter that rolls 3", 0, 6)] = 2
    terrain_on_4: Annotated[int, Number("F2.1", "Pieces in a quarter that rolls 4", 0, 6)] = 2
    terrain_on_5: Annotated[int, Number("F2.1", "Pieces in a quarter that rolls 5", 0, 6)] = 3
    terrain_on_6: Annotated[int, Number("F2.1", "Pieces in a quarter that rolls 6", 0, 6)] = 4
    terrain_in_quarter: Annotated[
        int, Percentage("F2.2", "A piece must have over this much in its quarter", 50, 90)
    ] = 50
    terrain_gap: Annotated[float, Inches("F2.2", "Gap between pieces of terrain", 0, 12)] = 6.0
    marker_band: Annotated[float, Inches("F2.4", "Markers go this near the centre line", 6, 16)] = 12.0
    marker_gap: Annotated[float, Inches("F2.4", "Gap between markers", 1, 12)] = 8.0
    command_check_shift: Annotated[
        int, Number("F3.1", "What a Command check adds to the mission roll", 1, 5)
    ] = 1
    landed_aircraft_score: Annotated[
        bool, Switch("F3.3", "Landed aircraft", "Do not score", "Score as ground models")
    ] = True
    artifact_range: Annotated[float, Inches("F4.2", "Range to claim the artifact", 1, 24)] = 6.0
    objective_dice: Annotated[int, Number("F4.3", "Dice that pick the objectives", 1, 6)] = 3
    assassin_penalty: Annotated[int, Number("F4.6", "Penalty to hit the assassin's target", 0, 5)] = 1
    marker_move: Annotated[float, Inches("F4.7", "How far a marker is carried in a round", 1, 48)] = 6.0
    zone_depth: Annotated[float, Inches("F5.1", "Depth of a deployment zone", 4, 12)] = 8.0
    zones_each: Annotated[int, Number("F5.2", "Zones that a side picks or rolls", 1, 6)] = 3
    zones_on_edge: Annotated[int, Number("F5.2", "Picked zones that must be on a side's own edge", 0, 3)] = 2
    deploy_batch: Annotated[int, Number("F6.1", "Units that a side deploys at a time", 1, 20)] = 3
    reserve_share: Annotated[int, Percentage("F6.3", "Share of units that may be in reserve", 0, 100)] = 50
    reserve_target: Annotated[int, Number("F6.3", "Total that brings a reserve on", 2, 12)] = 7
    last_reserve_round: Annotated[int, Number("F6.5", "Last round in which reserves arrive", 1, 6)] = 4


STANDARD = HouseRules()
