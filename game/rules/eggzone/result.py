"""Who has won."""

from game.engine.scene import Outcome
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.focal_points import points_under_air_cover, vp_from_fp
from game.rules.eggzone.state import Phase


def victory_points(battle: Battle) -> tuple[int, int]:
    """As they stand. The point for air cover comes only at the end."""
    held, air = vp_from_fp(battle), air_cover_vp(battle) if battle.state.phase is Phase.OVER else (0, 0)
    return held[0] + air[0], held[1] + air[1]


def air_cover_vp(battle: Battle) -> tuple[int, int]:
    first, second = points_under_air_cover(battle)
    return int(first > second), int(second > first)  # 9.4.7


def kill_points(battle: Battle, side: int) -> int:
    """The cost of the enemy models and commanders destroyed."""
    return sum(
        squad.unit.points + (squad.commander_points if model == squad.models[0] else 0)
        for squad in battle.squads.values()
        for model in squad.models
        if squad.side != side and not battle.is_alive(model)
    )


def outcome(battle: Battle) -> Outcome | None:
    if battle.state.phase is not Phase.OVER:
        return None
    vp, kills = victory_points(battle), (kill_points(battle, 0), kill_points(battle, 1))
    winner: int | None
    if battle.state.conceded is not None:
        winner, reason = 1 - battle.state.conceded, f"{battle.side_name(battle.state.conceded)} conceded."
    elif vp[0] != vp[1]:
        winner, reason = int(vp[1] > vp[0]), f"By {max(vp)} VP to {min(vp)}."
    elif kills[0] != kills[1]:
        winner, reason = (
            int(kills[1] > kills[0]),
            f"Level on VP, and ahead by {max(kills)} kill points to {min(kills)}.",
        )
    else:
        winner, reason = None, "Level on both VP and kill points."
    tally = [
        ("Focal point score (FP)", battle.state.fp, "9.4.6"),
        ("VP for half the lead in FP", vp_from_fp(battle), "9.4.8"),
        ("Focal points under air cover", points_under_air_cover(battle), "9.4.7"),
        ("VP for air cover", air_cover_vp(battle), "9.4.7"),
        ("Kill points, which break a tie", kills, "1.16"),
    ]
    headline = "A draw" if winner is None else f"{battle.side_name(winner)} wins"
    return Outcome(
        winner, headline, reason, tuple((label, str(a), str(b), rule) for label, (a, b), rule in tally)
    )
