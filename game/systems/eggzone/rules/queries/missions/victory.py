"""Who has won, and the VP for objectives (9.2.5), intel (9.3.3, 9.3.4) and focal points (9.4.6 to 9.4.8)."""

from collections.abc import Iterator

from game.engine.scene import Outcome
from game.engine.sides import Pair, ScoreLine, totals_of, victory_points, won_by
from game.systems.eggzone.rules.queries.missions.focal_points import points_under_air_cover
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.state import ObjectiveStatus, Phase

_MAX_VP_FOR_LEAD = 5  # the most that a lead in focal points or intel is worth (9.4.6)


def score_lines(battle: Battle) -> Iterator[ScoreLine]:
    """Yield the lines of the score as it stands. Those with `is_vp` set add up to each side's VP."""
    state, scenario = battle.state, battle.setup.scenario
    if scenario.objectives:
        yield ScoreLine(
            "VP for objectives held, 1 each",
            _objective_points(battle, ObjectiveStatus.CARRIED, False),
            "9.2.5",
            True,
        )
        yield ScoreLine(
            "VP for objectives extracted, 2 each",
            _objective_points(battle, ObjectiveStatus.EXTRACTED, False),
            "9.2.5",
            True,
        )
    if scenario.intel:
        parts = [ScoreLine("Intel from searches and found points", state.intel, "9.3.2")]
        if scenario.intel == "objective":
            parts.append(
                ScoreLine(
                    "Intel for finds held, 1 each",
                    _objective_points(battle, ObjectiveStatus.CARRIED, True),
                    "9.3.3",
                )
            )
            parts.append(
                ScoreLine(
                    "Intel for finds extracted, 2 each",
                    _objective_points(battle, ObjectiveStatus.EXTRACTED, True),
                    "9.3.3",
                )
            )
        yield from parts
        yield ScoreLine("VP for half the lead in intel", _vp_for_lead(totals_of(parts)), "9.3.4", True)
    if scenario.focal_points:
        yield ScoreLine("Focal point score (FP)", state.fp, "9.4.6")
        yield ScoreLine("VP for half the lead in FP", _vp_for_lead(state.fp), "9.4.8", True)
        yield ScoreLine("Focal points under air cover", points_under_air_cover(battle), "9.4.7")
        yield ScoreLine("VP for air cover, at the end", air_cover_vp(battle), "9.4.7", True)
    if any(state.awarded):
        yield ScoreLine("VP from the referee", state.awarded, "1.3", True)
    yield ScoreLine(
        "Kill points, which break a tie", (kill_points(battle, 0), kill_points(battle, 1)), "1.16"
    )


def air_cover_vp(battle: Battle) -> Pair:
    """Return 1 VP for the side with air cover over more focal points, once the game is over (9.4.7)."""
    first, second = points_under_air_cover(battle) if battle.state.phase is Phase.OVER else (0, 0)
    if first == second:
        return 0, 0
    return (1, 0) if first > second else (0, 1)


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


def _objective_points(battle: Battle, status: ObjectiveStatus, is_intel: bool) -> Pair:
    """Return each side's points for objectives: 1 for each held, or 2 for each off the table (9.2.5)."""
    worth = 2 if status is ObjectiveStatus.EXTRACTED else 1
    sides = [
        battle.squads[objective.squad].side
        for objective in battle.state.objectives
        if objective.squad and (objective.status, objective.is_intel) == (status, is_intel)
    ]
    return worth * sides.count(0), worth * sides.count(1)


def _vp_for_lead(points: Pair) -> Pair:
    """Return the VP for a lead in FP or intel: half the difference, rounded down, up to 5 (9.4.8)."""
    lead = points[0] - points[1]
    vp = min(abs(lead) // 2, _MAX_VP_FOR_LEAD)
    return (vp, 0) if lead > 0 else (0, vp)
