"""A mission in words, worked out from its scenario's markers and the house rules (9)."""

from collections.abc import Iterator

from game.engine.scene import MarkerIcon
from game.engine.story.briefing import ArmySummary, Briefing, WayToScore, the_number_of
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import inches


def mission(battle: Battle) -> str:
    """Return how to win in a few words, such as "Hold the three points"."""
    scenario, rules = battle.setup.scenario, battle.rules
    verb = "extract" if rules.extracted_objective_vp > rules.held_objective_vp else "find"
    aims = []  # each as it is said alone, and as it is said beside others
    if scenario.focal_points:
        aims.append((f"hold {the_number_of(len(scenario.focal_points), 'point')}", "hold points"))
    if _objectives_score(battle):
        aims.append((f"{verb} {the_number_of(len(scenario.objectives), 'objective')}", f"{verb} objectives"))
    if scenario.intel:
        aims.append(("search the buildings for intel", "find intel"))
    if not aims:
        return "Destroy more than you lose"
    return (aims[0][0] if len(aims) == 1 else ", ".join(short for _, short in aims)).capitalize()


def briefing(battle: Battle) -> Briefing:
    scenario = battle.setup.scenario
    ways = tuple(_ways_to_score(battle))
    if ways:
        winning = f"Most victory points (VP) after turn {battle.last_turn} wins. Kill points break a tie."
    else:
        ways = (WayToScore("Destroy the enemy", "Kill points", "Each model is worth its cost.", "1.16"),)
        winning = f"Most kill points after turn {battle.last_turn} wins."
    return Briefing(scenario.name, scenario.description, ways, winning, _advice(battle), army_lists(battle))


def army_lists(battle: Battle) -> tuple[ArmySummary, ArmySummary]:
    """Return the name of each side's list, and its cost at the start."""
    points = [0, 0]
    for squad in battle.squads.values():
        points[squad.side] += sum(map(battle.points, squad.models))
    first, second = battle.setup.forces
    return ArmySummary(first.army, points[0]), ArmySummary(second.army, points[1])


def _objectives_score(battle: Battle) -> bool:
    rules = battle.rules
    return bool(
        battle.setup.scenario.objectives and (rules.held_objective_vp or rules.extracted_objective_vp)
    )


def _ways_to_score(battle: Battle) -> Iterator[WayToScore]:
    scenario, rules = battle.setup.scenario, battle.rules

    def lead_in(name: str) -> str:
        return f"Each {rules.lead_per_vp} {name} that you lead by is 1 VP, up to {rules.most_vp_for_lead}."

    if scenario.focal_points:
        yield WayToScore(
            "Hold focal points",
            f"{rules.fp_per_point} FP a turn",
            f"From turn {rules.first_scoring_turn}, end a turn with the only ground units within "
            f"{inches(rules.claim_range)} of a point. It is yours until the enemy comes. "
            f"FP is your focal point score. {lead_in('FP')}",
            "9.4.3",
            MarkerIcon.FLAG,
        )
    if scenario.focal_points and rules.air_cover_vp:
        yield WayToScore(
            "Give air cover",
            f"{rules.air_cover_vp} VP",
            f"End the game with more aircraft DP within {inches(rules.air_cover_range)} of more points.",
            "9.4.7",
            MarkerIcon.FLAG,
        )
    if _objectives_score(battle):
        yield WayToScore(
            "Carry off objectives",
            f"{rules.extracted_objective_vp} VP each",
            f"A search finds one on a total of {rules.search_target}, and grows easier with each try. "
            f"Take it off your own edge. One only held at the end is worth {rules.held_objective_vp} VP.",
            "9.2",
            MarkerIcon.SECRET,
        )
    if scenario.intel:
        if scenario.intel == "objective":
            find = f"a find, worth {rules.held_find_intel} held or {rules.extracted_find_intel} carried off"
        else:
            find = f"a focal point, worth {rules.found_point_intel} each turn"
        yield WayToScore(
            "Search for intel",
            f"{rules.intel_per_search} intel each",
            f"Infantry search once in each marked building. A roll of {rules.intel_find_roll} also turns up "
            f"{find}. {lead_in('intel')}",
            "9.3.2",
            MarkerIcon.CLUE,
        )


def _advice(battle: Battle) -> str:
    scenario, rules = battle.setup.scenario, battle.rules
    has_searches = _objectives_score(battle) or bool(scenario.intel)
    if scenario.focal_points and has_searches:
        return "Split the work: tanks take the points, while infantry do the searching."
    if scenario.focal_points:
        return (
            f"Have ground units on the points by the end of turn {rules.first_scoring_turn}. "
            "Passengers claim nothing, so unload them."
        )
    if _objectives_score(battle):
        return "Get infantry searching early, and keep a dropship alive to fly the find home."
    if scenario.intel:
        return "Spread your infantry out, and keep their transports close to carry them to the next building."
    return "A loaded dropship is the richest target on the table. Unload yours out of reach of AA."
