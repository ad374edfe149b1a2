"""Whether what an order took for granted still holds, after dice or an answer of the enemy's."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from game.engine.events import Event, Fired
from game.engine.scene import Scene, Token
from game.engine.scene_squads import SceneSquad, squad_by_piece
from game.table.measure import Point, distance
from game.words import count_of, short_list, with_verb

_NEAR = 9  # inches within which an enemy that turns up is a reason to look at an order again


def what_has_changed(
    expected: Scene, actual: Scene, side: int, targets: Iterable[str], places: Sequence[Point]
) -> str:
    """Return a clause on the first change that bears on a side's order, or "" if there is none.

    Harm to the enemy is no such change, unless it takes away one of the order's `targets`. Nor is an enemy
    that turns up far from all the `places` where the rest of the order happens.
    """
    squads = squad_by_piece(expected)
    for piece, token in expected.tokens.items():
        now, squad = actual.tokens.get(piece), squads.get(piece)
        name, pieces = (squad.name, squad.pieces) if squad else ("a squad", (piece,))
        if token.side == side and now is None:
            lost = len([each for each in pieces if each not in actual.tokens])
            is_wiped_out = lost == len(pieces)
            return (
                with_verb(name, "has been lost") if is_wiped_out else f"{name} lost {count_of(lost, 'model')}"
            )
        if token.side == side and now and (change := _change_to_a_friend(token, now, name)):
            return change
        if token.side != side and now is None and piece in targets:
            if len(pieces) == 1:
                return f"its target, {name}, is gone"
            return f"one of the {name} that it aimed at is already destroyed"
        new_place = now.at if token.side != side and now and now.at != token.at else None
        if new_place and any(distance(new_place, place) <= _NEAR for place in places):
            return f"{name} turned up nearby"
    if any(share >= 1 > expected.ruin.get(piece, 0) for piece, share in actual.ruin.items()):
        return "a building has come down"
    before, after = (Counter(marker.icon for marker in scene.markers) for scene in (expected, actual))
    return "something has been found" if after - before else ""


def who_has_fired(events: Iterable[Event], scene: Scene, enemy: int) -> str:
    """Return a clause on the enemy's shots among some events, such as "Reapers fired on Condor A"."""
    squads = squad_by_piece(scene)
    shooters, targets = list[str](), list[str]()
    for event in events:
        if isinstance(shot := event.effect, Fired):
            shooters += _names_of(shot.shooters, squads, enemy)
            targets += _names_of(shot.targets, squads, 1 - enemy)
    who = short_list(shooters) if shooters else "the enemy"
    return f"{who} fired on {short_list(targets)}" if targets else f"{who} opened fire"


def _names_of(pieces: Iterable[str], squads: Mapping[str, SceneSquad], side: int) -> list[str]:
    return [squad.name for piece in pieces if (squad := squads.get(piece)) and squad.side == side]


def _change_to_a_friend(before: Token, now: Token, name: str) -> str:
    if now.health[0] < before.health[0]:
        return f"{name} took damage"
    if now.has_prize != before.has_prize:
        return f"{name} {'found' if now.has_prize else 'lost'} an objective"
    if (now.at, now.flying, now.aboard) != (before.at, before.flying, before.aboard):
        return f"{name} did not end up as planned"
    return ""
