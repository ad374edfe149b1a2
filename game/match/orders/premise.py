"""Whether what an order took for granted still holds, after dice or an answer of the enemy's."""

from collections import Counter
from collections.abc import Iterable, Sequence

from game.engine.scene import Scene, Token
from game.engine.scene_squads import squad_by_piece
from game.table.measure import Point, distance

_NEAR = 9  # inches within which an enemy that turns up is a reason to look at an order again


def what_has_changed(
    expected: Scene, actual: Scene, side: int, targets: Iterable[str], places: Sequence[Point]
) -> str:
    """Return a sentence on the first change that bears on a side's order, or "" if there is none.

    Harm to the enemy is no such change, unless it takes away one of the order's `targets`. Nor is an enemy
    that turns up far from all the `places` where the rest of the orders happen.
    """
    names = {piece: squad.name for piece, squad in squad_by_piece(expected).items()}
    for piece, token in expected.tokens.items():
        now, name = actual.tokens.get(piece), names.get(piece, "a squad")
        if token.side == side and (change := _change_to_a_friend(token, now, name)):
            return change
        if token.side != side and now is None and piece in targets:
            return f"Its target in {name} is gone"
        new_place = now.at if token.side != side and now and now.at != token.at else None
        if new_place and any(distance(new_place, place) <= _NEAR for place in places):
            return f"{name} turned up nearby"
    if any(share >= 1 > expected.ruin.get(piece, 0) for piece, share in actual.ruin.items()):
        return "A building has come down"
    before, after = (Counter(marker.icon for marker in scene.markers) for scene in (expected, actual))
    return "Something has been found" if after - before else ""


def _change_to_a_friend(before: Token, now: Token | None, name: str) -> str:
    if now is None:
        return f"{name} lost a model"
    if now.health[0] < before.health[0]:
        return f"{name} took damage"
    if now.has_prize != before.has_prize:
        return f"{name} {'found' if now.has_prize else 'lost'} an objective"
    if (now.at, now.flying, now.aboard) != (before.at, before.flying, before.aboard):
        return f"{name} did not end up as planned"
    return ""
