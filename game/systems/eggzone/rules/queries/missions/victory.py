"""Who has won, and the VP for objectives (9.2.5), intel (9.3.3, 9.3.4) and focal points (9.4.6 to 9.4.8)."""

from collections.abc import Iterator

from game.engine.scene import Outcome
from game.engine.sides import Pair, ScoreLine, totals_of, victory_points, won_by
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.missions.focal_points import points_under_air_cover
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.state import ObjectiveStatus, Phase


def score_lines(battle: Battle) -> Iterator[ScoreLine]:
    """Yield the lines of the score as it stands. Those with `is_vp` set add up to each side's VP."""
    state, scenario, rules = battle.state, battle.setup.scenario, battle.rules
    if scenario.objectives:
        yield from _objective_lines(battle, is_intel=False)
    if scenario.intel:
        parts = [line._replace(source=_lead_in("intel")) for line in _intel_lines(battle)]
        yield from parts
        yield _lead_line(rules, "intel", totals_of(parts), "9.3.4")
    if scenario.focal_points:
        yield ScoreLine("Focal point score (FP)", state.fp, "9.4.6", source=_lead_in("FP"))
        yield _lead_line(rules, "FP", state.fp, "9.4.8")
        yield ScoreLine("Focal points under air cover", points_under_air_cover(battle), "9.4.7")
        yield ScoreLine("VP for air cover, at the end", air_cover_vp(battle), "9.4.7", True, "air cover")
    if any(state.awarded):
        yield ScoreLine("VP from the referee", state.awarded, "1.3", True, "the referee’s awards")
    yield ScoreLine(
        "Kill points, which break a tie", (kill_points(battle, 0), kill_points(battle, 1)), "1.16"
    )


def objective_worth(rules: HouseRules, is_intel: bool, is_extracted: bool) -> int:
    """Return what an objective scores, held or off the table: VP (9.2.5), or intel for a find (9.3.3)."""
    if is_intel:
        return rules.extracted_find_intel if is_extracted else rules.held_find_intel
    return rules.extracted_objective_vp if is_extracted else rules.held_objective_vp


def intel_from_finds(battle: Battle) -> Pair:
    """Return the intel that each side's finds would give if they were scored now (9.3.3)."""
    return totals_of(list(_objective_lines(battle, is_intel=True)))


def air_cover_vp(battle: Battle) -> Pair:
    """Return the VP for the side with air cover over more focal points, once the game is over (9.4.7)."""
    return air_cover_vp_as_it_stands(battle) if battle.state.phase is Phase.OVER else (0, 0)


def air_cover_vp_as_it_stands(battle: Battle) -> Pair:
    """Return the VP that air cover would give if the game ended now (9.4.7)."""
    first, second = points_under_air_cover(battle)
    if first == second:
        return 0, 0
    vp = battle.rules.air_cover_vp
    return (vp, 0) if first > second else (0, vp)


def kill_points(battle: Battle, side: int) -> int:
    """Return the cost in points of the enemy models and commanders that are destroyed."""
    return sum(
        battle.points(model)
        for squad in battle.squads.values()
        for model in squad.models
        if squad.side != side and not battle.is_alive(model)
    )


def outcome(battle: Battle) -> Outcome | None:
    """Return who has won and why, or None if the game is not over. Kill points break a tie on VP."""
    if battle.state.phase is not Phase.OVER:
        return None
    vp, kills = victory_points(score_lines(battle)), (kill_points(battle, 0), kill_points(battle, 1))
    winner: int | None
    if battle.state.conceded is not None:
        winner, reason = 1 - battle.state.conceded, f"{battle.side_name(battle.state.conceded)} conceded."
    elif vp[0] != vp[1]:
        winner = 0 if vp[0] > vp[1] else 1
        reason = f"By {max(vp)} VP to {min(vp)}."
    elif kills[0] != kills[1]:
        winner = 0 if kills[0] > kills[1] else 1
        reason = f"Level on VP, and ahead by {max(kills)} kill points to {min(kills)}."
    else:
        winner, reason = None, "Level on both VP and kill points."
    return won_by(battle, winner, reason)


def _intel_lines(battle: Battle) -> list[ScoreLine]:
    """Return the lines that add up to each side's intel. Finds that score every turn are in the first."""
    if battle.setup.scenario.intel != "objective":
        return [ScoreLine("Intel from searches and found points", battle.state.intel, "9.3.2")]
    if not battle.rules.finds_score_once:
        return [ScoreLine("Intel from searches, and from finds each turn", battle.state.intel, "9.3.3")]
    searches = ScoreLine("Intel from searches", battle.state.intel, "9.3.2")
    return [searches, *_objective_lines(battle, is_intel=True)]


def _objective_lines(battle: Battle, is_intel: bool) -> Iterator[ScoreLine]:
    """Yield a line for the objectives that are held, and one for those off the table (9.2.5, 9.3.3)."""
    subject, rule = ("Intel for finds", "9.3.3") if is_intel else ("VP for objectives", "9.2.5")
    for status, word in ((ObjectiveStatus.CARRIED, "held"), (ObjectiveStatus.EXTRACTED, "extracted")):
        worth = objective_worth(battle.rules, is_intel, status is ObjectiveStatus.EXTRACTED)
        sides = [
            battle.squads[objective.squad].side
            for objective in battle.state.objectives
            if objective.squad and (objective.status, objective.is_intel) == (status, is_intel)
        ]
        figures = worth * sides.count(0), worth * sides.count(1)
        yield ScoreLine(f"{subject} {word}, {worth} each", figures, rule, not is_intel, f"objectives {word}")


def _lead_line(rules: HouseRules, name: str, points: Pair, rule: str) -> ScoreLine:
    """Return the line of VP for a lead in FP or intel. It is rounded down, and has a limit (9.4.8)."""
    lead = points[0] - points[1]
    vp = min(abs(lead) // rules.lead_per_vp, rules.most_vp_for_lead)
    label = f"VP for each {rules.lead_per_vp} {name} ahead, up to {rules.most_vp_for_lead}"
    return ScoreLine(label, (vp, 0) if lead > 0 else (0, vp), rule, True, _lead_in(name))


def _lead_in(name: str) -> str:
    return f"the lead in {name}"
