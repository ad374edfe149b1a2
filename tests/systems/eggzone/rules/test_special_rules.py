import pytest
from msgspec.structs import replace

from game.engine.answers import Moves
from game.engine.marks import Ring, Tone, Zone
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.army.keywords import parse_keywords
from game.systems.eggzone.rules.army.units import Weapon
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from tests.systems.eggzone.staging import Stage, around, covers, unit, volley

# Every spelling in the `special` columns of the second edition's figures, with one number for each rule.
SPELLINGS = [
    "AA-0",
    " Airburst",
    " Alt-1",
    " Area",
    " Articulated",
    " Cover (All)",
    " Cover (Body, Soft)",
    " Destroyer (5+)",
    " Destroyer 6+",
    "\nDevastator-2 (All)",
    " Devastator-2 (Behemoth, Vehicle)",
    " Devastator-2 (Skimmer, Tank)",
    " Devastator-3 (Tank, Walker)",
    "\nDevastator-4 (Flammable Scenery)",
    " Devastator-4 (Large)",
    " Flame",
    " Focus-1",
    " Grav",
    " Indirect",
    " Limited-4",
    " Penetrative",
    "\nReduced-6",
    " Strafe-3",
    " Tech Killer",
    " Access",
    " Bloodthirsty",
    " Call-In",
    " Command Centre",
    " Dodge 2+",
    " Fast",
    ' Infiltrate 12"',
    " Large",
    '\nRapid Insertion 0"',
    ' Rapid Insertion 10"',
    " Rare",
    " Resilient",
    " Wide",
]


def gunner(*special, shots=1, energy=7, count=1, stage=None):
    """A tank at (10, 22) with only this gun, which hits on 4+."""
    gun = Weapon(name="Gun", shots=shots, accuracy=4, energy=energy, special=special)
    stage = (stage or Stage()).place("b9", "Sabre", (45, 45), group=9)
    return stage.place("a", "Sabre", *[(10, 22 + 2 * i) for i in range(count)], figures={"weapons": (gun,)})


def house(**options):
    return Stage(**options).terrain("building", 20, 20, 24, 24)


def test_every_keyword_of_the_base_game_is_known():
    assert len({keyword.rule for keyword in parse_keywords(tuple(SPELLINGS))}) == 29


@covers("12.4")
@pytest.mark.parametrize(
    ("dice", "dps"), [([1], (5, 5)), ([3, 2], (5, 5)), ([3, 3], (4, 5)), ([4, 2, 2], (4, 4))]
)
def test_area_misses_on_one_glances_on_another_miss_and_on_a_hit_strikes_all(dice, dps):
    stage = gunner("Area", energy=6).place("b", "Warriors", (20, 22), (20, 24)).start(dice).pick("stay")
    stage.fire(("a.1", 0, "b.1"))
    assert ((stage.dp("b.1"), stage.dp("b.2")), stage.dice_rolled) == (dps, len(dice))


@covers("12.4")
@pytest.mark.parametrize(("gap", "is_hit"), around(2))
def test_the_template_is_shown_first_and_hits_friends_that_it_touches(gap, is_hit):
    stage = gunner("Area").place("b", "Warriors", (20, 22)).place("a2", "Warriors", (20, 22.5 + gap), group=2)
    aiming = stage.place("b2", "Marauder", (21, 22)).start([4, 2, 2]).pick("stay").game.decision
    draft = aiming.aim(aiming.opening(), "b.1")
    assert any(
        isinstance(mark, Zone) and mark.shape.bounds == (18, 20, 22, 24)
        for mark in aiming.preview(draft).marks
    )
    assert bool(aiming.offers(draft)[0].warning) == is_hit == (draft != aiming.opening())
    assert (stage.answer(draft).dp("a2.1"), stage.dp("b2.1")) == (5 - is_hit, 3)


def test_a_blast_hits_a_garrison_once_and_the_bases_at_its_wall_but_not_those_inside():
    stage = (
        gunner("Area", stage=house())
        .indoors("b", "Warriors", 1)
        .place("b2", "Warriors", (19.98, 23), inside=0)
    )
    stage.start([2, 4, 3, 1]).pick("stay").fire(("a.1", 0, "garrison 0"))
    assert (stage.now.state.garrison_damage, stage.dp("b.1"), stage.dp("b2.1"), stage.dice_rolled) == (
        {0: 1},
        5,
        4,
        4,
    )


def test_an_aa_blast_touches_only_what_flies():
    stage = (
        gunner("Area", "AA-2").place("b", "Marauder", (20, 22), (20, 24.5)).place("b2", "Warriors", (20, 21))
    )
    stage.start([4, 3, 3]).pick("stay").fire(("a.1", 0, "b.1"))
    assert [stage.dp(model) for model in ("b.1", "b.2", "b2.1")] == [2, 2, 5]


@pytest.mark.parametrize(("gap", "may"), around(3))
def test_strafe_fires_its_bursts_at_targets_within_three(gap, may):
    stage = (
        gunner("Strafe-2")
        .place("b", "Warriors", (20, 22))
        .place("b2", "Warriors", (20, 22 + gap))
        .start([4, 2, 4, 2])
        .pick("stay")
    )
    first, second, aiming = ("a.1", 0, "b.1"), ("a.1", 0, "b2.1"), stage.game.decision
    assert [stage.try_fire(*shots) for shots in ([first, second], [first] * 2, [first] * 3)] == [
        None if may else "1.5",
        None,
        "3.2",
    ]
    assert Ring((20, 22), 3, Tone.WARN, dashed=True) in aiming.preview(aiming.opening()).marks
    assert (stage.fire(first, first).dp("b.1"), stage.now.models["a.1"].fired) == (3, (0,))


@covers("12.6")
def test_flame_ignores_evasion_and_soft_and_body_cover_but_not_being_half_hidden():
    stage = (
        gunner("Flame").terrain("area", 19, 20, 24, 24).place("b", "Praetorian Snipers", (20, 22), inside=0)
    )
    attack = stage.start().pick("stay").attack("a.1", 0, "b.1")
    assert (attack.hit_on, attack.body_cover) == (4, False)
    stage = (
        gunner("Flame")
        .terrain("wall", 18, 10, 19, 22.1)
        .place("b", "Warriors", (20, 22))
        .start()
        .pick("stay")
    )
    assert stage.attack("a.1", 0, "b.1").hit_on == 6


@covers("12.6")
@pytest.mark.parametrize(("each", "damage"), [(False, 2), (True, 4)])
@pytest.mark.parametrize(("target", "dice", "dp"), [("b.1", [4, 2, 3], 4), ("garrison 0", [], 5)])
def test_flame_reaches_inside_and_burns_the_building_for_two(each, damage, target, dice, dp):
    stage = gunner("Flame", count=2, stage=house(each_flame_burns=each)).indoors("b", "Warriors", 1)
    stage.start([*dice, *[1] * damage]).pick("stay").fire(("a.1", 0, target), ("a.2", 0, target))
    assert (stage.now.state.garrison_damage, stage.dp("b.1"), stage.dice_rolled) == (
        {0: damage},
        dp,
        len(dice) + damage,
    )


@covers("12.6")
@pytest.mark.parametrize(("miss", "dp"), [(1, 4), (2, 4), (3, 5)])
def test_a_flames_miss_of_one_or_two_hits_friends_inside(miss, dp):
    stage = (
        gunner("Flame", stage=house()).indoors("b", "Warriors", 1).indoors("a2", "Legionnaires", 1, group=2)
    )
    assert stage.start([miss, 2, 1, 1]).pick("stay").fire(("a.1", 0, "b.1")).dp("a2.1") == dp


@covers("12.6")
def test_flame_reacts_to_infantry_and_to_nothing_else():
    def moved(name, *places):
        stage = (
            Stage()
            .place("b", "Katana", (14, 22), facing=180)
            .place("a", name, *places)
            .start([6, 6, 1, 1, 1, 1])
        )
        return stage.move(*[(x + 1, y) for x, y in places])

    assert moved("Sabre", (10, 22)).asked != "react a"
    stage = moved("Legionnaires", (10, 22))
    attack = stage.attack("b.1", 0, "a.1", 1)
    assert (attack.hit_on - attack.accuracy, stage.fire(("b.1", 0, "a.1", 1)).now.models["b.1"].fired) == (
        2,
        (0,),
    )
    assert stage.now.at("a.1") == (11, 22)


def test_airburst_reaches_inside_where_cover_still_counts_unless_ignored():
    attacks = [
        gunner("Airburst", *cover, stage=house())
        .indoors("b", "Warriors")
        .start()
        .pick("stay")
        .attack("a.1", 0, "b.1")
        for cover in ([], ["Cover (Soft)"], ["Cover (Body, Soft)"], ["Cover (Hull)"], ["Cover (All)"])
    ]
    assert [(attack.hit_on, attack.body_cover) for attack in attacks] == [
        (6, True),
        (4, True),
        (4, False),
        (6, True),
        (4, False),
    ]


@pytest.mark.parametrize(
    ("printed", "dp", "energy", "multiple"),
    [(9, 1, 5, 1), (9, 2, 8, 1), (13, 1, 8, 1), (14, 1, 10, 1), (15, 2, 10, 1), (15, 3, 11, 2)],
)
def test_grav_goes_by_printed_armour_and_starting_dp(printed, dp, energy, multiple):
    stage = gunner("Grav").place("b", "Sabre", (20, 22), figures={"armour": printed - 5, "dp": dp}, dp=1)
    attack = stage.start().pick("stay").attack("a.1", 0, "b.1")
    assert (attack.energy, attack.damage_multiplier) == (energy, multiple)


@pytest.mark.parametrize(("kind", "multiple"), [("building", 2), ("forest", 4)])
@covers("12.8")
def test_devastator_doubles_on_garrisons_too(kind, multiple):
    stage = gunner(
        "Devastator-2 (Scenery)",
        "Devastator-4 (Flammable Scenery)",
        energy=10,
        stage=Stage().terrain(kind, 20, 20, 24, 24),
    )
    assert stage.start([2, 4]).pick("stay").fire(("a.1", 0, "garrison 0")).now.state.garrison_damage == {
        0: 2 * multiple
    }


def test_a_tech_killer_has_no_shot_at_scenery():
    assert [gunner(*rule, stage=house()).start().pick("stay").asked for rule in ([], ["Tech Killer"])] == [
        "shoot a",
        "move b9",
    ]


def test_a_limited_weapon_runs_out():
    stage = gunner("Limited-2").place("b", "Warriors", (20, 22))
    stage.models["a.1"] = replace(stage.models["a.1"], limited_weapons_fired=(0,))
    stage.start([1]).pick("stay").fire(("a.1", 0, "b.1"))
    stage.idle(until=lambda: stage.asked == "move a")
    assert (stage.now.models["a.1"].limited_weapons_fired, stage.option_ids) == ((0, 0), ["stay"])


@pytest.mark.parametrize(("gap", "kept"), around(6))
def test_small_wide_aircraft_keep_coherency_at_six_and_never_land(gap, kept):
    stage = (
        Stage().place("a", "Minder", (10, 10), (12, 10), (14, 10)).place("b", "Warriors", (45, 45)).start()
    )
    assert stage.try_move((10, 10), (12, 10), (14, 10), finish="land") == "4.4.1"
    assert stage.move((10, 10), (12, 10), (12 + gap, 10)).now.is_alive("a.3") == kept


def test_small_aircraft_embark_from_the_air_and_die_without_a_crash():
    stage = (
        Stage()
        .place("a", "Minder", (12, 10))
        .place("a2", "Intruder Light Drop", (10, 10), flying=False)
        .start()
    )
    assert stage.pick("a").move((11, 10), finish="embark a2.1").now.passengers("a2.1") == ["a.1"]
    stage = gunner("AA-2").place("b", "Minder", (20, 22)).start([4, 2]).pick("stay").fire(("a.1", 0, "b.1"))
    assert (stage.dp("b.1"), stage.dice_rolled) == (0, 2)


@pytest.mark.parametrize(("far", "may"), around(12 + 4))
def test_rapid_insertion_drops_into_a_hot_garrison_from_past_a_half_move(far, may):
    stage = (
        house()
        .indoors("b", "Warriors")
        .place("a", "Raven Light Troop", (22 - far, 22))
        .place("a2", "Praetorian Spec", "a.1")
    )
    assert stage.start().pick("a").try_move((22, 22), finish="drop") == (None if may else "4.3")
    if may:
        stage.move((22, 22), finish="drop").answer(Moves((), "enter 0"))
        assert (stage.now.garrison_of("a2"), stage.now.models["a.1"].flying) == (0, True)
    plain = Stage().place("a", "Raven Light Troop", (10, 22)).place("a2", "Legionnaires", "a.1").start()
    assert plain.try_move((12, 22), finish="drop") == "4.4.1"


@covers("10.5")
def test_a_hovercrafts_passengers_shoot_after_it_needing_two_more():
    stage = (
        Stage()
        .place("a", "Kraken", (10, 22))
        .place("a2", "Rocket Tech", "a.1")
        .place("b", "Warriors", (20, 22))
    )
    stage.start([1] * 9).pick("a").move((10, 22), finish="unload").move([(11.65, 22), (13, 22)]).pick("stay")
    attack = stage.attack("a2.1", 0, "b.1")
    assert [modifier[1:] for modifier in attack.modifiers] == [(2, "10.5")]
    assert stage.fire(("a2.1", 0, "b.1")).dice_rolled == attack.shots


@covers("10.5")
def test_a_hovercrafts_passengers_shoot_as_usual_in_the_next_turn():
    stage = (
        Stage()
        .place("a", "Kraken", (10, 22))
        .place("a2", "Rocket Tech", "a.1")
        .place("b", "Warriors", (20, 22))
    )
    stage.start().pick("a").move((10, 22), finish="unload").move([(11.65, 22), (13, 22)]).pick("stay")
    assert stage.attack("a2.1", 0, "b.1").modifiers
    stage.until("priority").until("squad").pick("a2", "stay")
    assert (stage.state.turn, stage.asked) == (3, "shoot a2")
    assert not stage.attack("a2.1", 0, "b.1").modifiers


@covers("10.4")
def test_an_albatross_gains_two_missiles():
    assert unit("Albatross").weapons[3:] == (replace(unit("Condor").weapons[1], added_by="10.4"),) * 2


@covers("10.6.1", "10.6.2", "10.6.3", "10.6.4", "10.6.5")
@pytest.mark.parametrize(
    "name",
    [
        "Polecat Buggy",
        "Wolf Command LAV",
        "Minder AA Drone",
        "Janus Scout Walker",
        "Yari Light Gravtank",
        "AA Gun Technical",
        "Columbus Battlewalker",
    ],
)
def test_only_the_named_units_are_scouts(name):
    assert convert(replace(standard_data().factions["UCM"].units[1], name=name), STANDARD).scout == (
        not name.startswith("Columbus")
    )


def before_turn_one(stage):
    return stage.place("b", "Sabre", None).start(phase=Phase.DEPLOY, turn=1)


@pytest.mark.parametrize(("depth", "may"), around(18))
def test_infiltrators_set_up_within_their_distance_or_in_a_garrison(depth, may):
    stage = before_turn_one(
        Stage().terrain("building", 30, depth, 34, 24).place("a", "Praetorian Snipers", None, None)
    )
    assert stage.refusal(stage.places((10, depth), (12, 17))) == (None if may else "2.1")
    assert stage.refusal(stage.places((10, 17), (14, 17))) == "1.8"
    assert ("garrison" in stage.option_ids) == may
    assert not may or stage.pick("garrison").now.garrison_of("a") == 0


@covers("8.6.1", "8.6.2")
def test_the_players_take_turns_to_place_up_to_two_barricades_on_clear_ground():
    stage = before_turn_one(
        house(mission={"barricades": 2}, focal_points=[(40, 40)]).place("a", "Sabre", None)
    )
    tries = [(17.99, 22), (18, 22), (1.9, 10), (40, 38)]
    assert [stage.refusal(stage.places(at)) for at in tries] == [None, "8.6.1", "8.6.1", "8.6.1"]
    sides = []
    for at in [(10, 10), None, (30, 10)]:
        sides.append(stage.game.decision.prompt.side)
        stage.pick(*["resize"] * (at == (30, 10))).put(at) if at else stage.pick("done")
    areas = [round(shape.area, 6) for shape in stage.now.terrain.shapes[1:]]
    assert (sides, areas, stage.asked) == ([0, 1, 0], [12, 6], "priority")


def gated():
    stage = Stage().place("a", "Tomahawk", None, None, in_holding=True).place("b", "Rapier", (45, 45))
    return stage.place("a2", "Eden", (10, 10), flying=False, group=2)


@covers("4.1")
def test_a_squad_goes_into_one_gate_and_comes_out_of_any_other():
    stage = Stage().place("a", "Tomahawk", (12, 10)).place("a2", "Eden", (10, 10), flying=False, group=2)
    stage.place("a3", "Eden", (40, 30), flying=False, group=2).place("b", "Warriors", (5, 45))
    stage.start(objectives=(Objective((0, 0), ObjectiveStatus.CARRIED, "a.1", "a"),)).move(
        (12, 10), finish="embark a2.1"
    )
    assert (stage.now.models["a.1"].in_holding, stage.now.state.objectives[0].carrier) == (True, "a2.1")
    stage.idle(until=lambda: stage.asked == "gate a")
    assert stage.pick("a3.1").move([(40.5, 30), (42, 30)]).now.at("a.1") == (42, 30)


@pytest.mark.parametrize(
    ("gate", "opens"),
    [
        ({}, True),
        ({"let_out": ("a",)}, True),
        ({"let_out": ("a", "a")}, False),
        ({"flying": True}, False),
        ({"moved": 10.01}, False),
    ],
)
def test_a_gate_must_be_down_within_half_a_move_and_not_past_its_capacity(gate, opens):
    stage = gated().place("a1", "Sabre", (30, 5))
    stage.models["a2.1"] = replace(stage.models["a2.1"], **gate)
    assert (stage.start().asked == "squad") == opens


def test_a_gate_lets_its_own_battlegroup_out_at_its_stop():
    stage = gated().place("a3", "Eden", (20, 10)).start().pick("a3").move((20, 15), finish="unload")
    stage.answer(stage.game.decision.legal_answers()[0])
    assert (len(stage.now.on_table("a")), stage.now.models["a3.1"].let_out) == (2, ("a", "a"))


@pytest.mark.parametrize(("spare", "survivors"), [(True, 2), (False, 0)])
def test_losing_a_gate_harms_nobody_until_the_last(spare, survivors):
    stage = (
        gunner(energy=12)
        .place("b", "Tomahawk", None, None, in_holding=True)
        .place("b2", "Eden", (20, 22), flying=False, dp=1)
    )
    (stage.place("b3", "Eden", None) if spare else stage).start([4, 2, 1]).pick("stay").fire(
        ("a.1", 0, "b2.1")
    )
    assert (stage.dp("b2.1"), len(stage.now.members("b")), stage.dice_rolled) == (0, survivors, 3)


@pytest.mark.parametrize(
    ("rule", "friend", "target"),
    [
        ("Flame", {"inside": 0, "away_from_wall": True}, "b.1"),
        ("Area", {"inside": 0, "away_from_wall": True}, "b2.1"),
        ("Penetrative", {}, "b.1"),
    ],
    ids=["burning friends' building", "clipping it with a template", "shelling it under them"],
)
def test_a_shot_that_could_bring_a_building_down_on_friends_is_never_proposed_and_warns(rule, friend, target):
    stage = gunner(rule, stage=house()).place("a2", "Legionnaires", (22, 22), group=2, **friend)
    stage.indoors("b", "Warriors") if target == "b.1" else stage.place("b2", "Warriors", (19, 22))
    aiming = stage.start().pick("stay").game.decision
    assert all(shot.target == "b9.1" for shot in aiming.opening().shots)
    assert "1 model of your own" in aiming.offers(aiming.aim(aiming.opening(), target))[0].warning


def test_the_chart_counts_each_templates_hit_on_the_other_target():
    stage = (
        gunner("Area", count=2, energy=4)
        .place("b", "Warriors", (20, 22), (20, 24), dp=1)
        .start()
        .pick("stay")
    )
    chart = stage.game.decision.preview(volley(("a.1", 0, "b.1"), ("a.2", 0, "b.2"))).report.chart
    # A shot hits both (1/2), glances its own target (1/3) or misses. A hit kills on 3+, a glance on 5+.
    shots = [(1 / 2, 1 / 3, 1 / 3), (1 / 3, 2 / 3, 1), (1 / 6, 1, 1)]
    cases = [
        (p * q, own_a * other_b, own_b * other_a)
        for p, own_a, other_a in shots
        for q, own_b, other_b in shots
    ]
    none, both = sum(p * a * b for p, a, b in cases), sum(p * (1 - a) * (1 - b) for p, a, b in cases)
    assert [bar.chance for bar in chart] == pytest.approx([none, 1 - none - both, both])
