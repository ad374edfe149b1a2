"""Finding the ground that a whole group needs for its go, so that one view can serve all of its squads."""

from collections.abc import Hashable, Iterable, Iterator

from game.engine.scene import RosterGroup, Scene
from game.table.measure import Point, distance, middle_of, point_between
from game.table.terrain import Table
from game.ui.battle.following.focus import SPOT_RADIUS, Disc, discs_of_pieces

_ELBOW_ROOM = 4  # inches round a squad that stand for where it is likely to go
_LIKELY_RANGE = 18  # inches within which the nearest enemy is a likely target, and the nearest marker a goal
_AIM_RADIUS = 2  # inches round either that should be in view
_ARRIVAL_SHARES = 0.1, 0.5, 1  # of the way from its edge to the middle of the table, for a squad to come on
_LANDING_SHARES = 0.2, 0.65  # the same for the part of that ground where troops are mostly dropped


def go_of(scene: Scene, side: int) -> Hashable:
    """Return a value that stays the same from a side's choice of a group until that group is done."""
    done = tuple(group.id for each in scene.sides for group in each.roster if group.status == "done")
    return scene.turn, side, done


def ground_of_group(scene: Scene, side: int, piece: str | None) -> tuple[Disc, ...]:
    """Return the squads of a piece's group that have still to act, their likely reach and their targets.

    With no piece, those are the squads of every group that the side could choose.
    """
    groups = _groups_to_act(scene, side, piece)
    return tuple(dict.fromkeys(disc for group in groups for disc in _ground_of(group, scene, side)))


def ground_of_arrival(scene: Scene, side: int, piece: str | None) -> tuple[Disc, ...]:
    """Return the ground where troops can be dropped, if a piece is a loaded transport that is off the table.

    With no piece, return it if every group that the side could choose has still to come on.
    """
    if piece:
        token = scene.tokens.get(piece)
        is_arriving = bool(token and token.cargo and not (token.at or token.aboard))
    else:
        pieces = [piece for group in _groups_to_act(scene, side, None) for piece in group.pieces]
        is_arriving = bool(pieces) and not any(discs_of_pieces(pieces, scene.tokens))
    return tuple(_way_on(scene, side, _LANDING_SHARES)) if is_arriving else ()


def room_round(at: Point, table: Table) -> list[Disc]:
    """Return a point a little way to each side of a place, but not off the table."""
    steps = (-_ELBOW_ROOM, 0), (_ELBOW_ROOM, 0), (0, -_ELBOW_ROOM), (0, _ELBOW_ROOM)
    points = ((at[0] + across, at[1] + down) for across, down in steps)
    return [Disc((min(max(x, 0), table.width), min(max(y, 0), table.height)), 0) for x, y in points]


def _groups_to_act(scene: Scene, side: int, piece: str | None) -> list[RosterGroup]:
    roster = scene.sides[side].roster
    groups = [group for group in roster if piece in group.pieces or group.status == "active"]
    return groups or [group for group in roster if group.status == "ready"]


def _ground_of(group: RosterGroup, scene: Scene, side: int) -> Iterator[Disc]:
    enemies = [
        each.at for each in scene.tokens.values() if each.at and each.side != side and not each.is_marker
    ]
    markers = [marker.at for marker in scene.markers]
    for row in (row for row in group.rows if not (row.spent or row.depth)):
        places = [token.at for token in map(scene.tokens.get, row.pieces) if token and token.at]
        if not places:
            yield from _way_on(scene, side, _ARRIVAL_SHARES)
            continue
        middle = middle_of(places)
        yield from (Disc(at, SPOT_RADIUS) for at in places)
        for aims in (enemies, markers):
            if in_range := [(gap, at) for at in aims if (gap := distance(middle, at)) <= _LIKELY_RANGE]:
                yield Disc(min(in_range)[1], _AIM_RADIUS)
                yield from room_round(min(in_range)[1], scene.table) if aims is markers else ()
        # A squad far from the fight is unlikely to go further from it, and the view is better spent there.
        near = max(_gap(middle, [*enemies, *markers]), 2 * _ELBOW_ROOM)
        room = room_round(middle, scene.table)
        yield from (disc for disc in room if _gap(disc.at, [*enemies, *markers]) <= near)


def _gap(at: Point, others: list[Point]) -> float:
    return min((distance(at, other) for other in others), default=0)


def _way_on(scene: Scene, side: int, shares: Iterable[float]) -> Iterator[Disc]:
    centre = scene.table.width / 2, scene.table.height / 2
    for edge in scene.sides[side].edges[:1]:
        start = point_between(edge[0], edge[-1], 0.5)
        yield from (Disc(point_between(start, centre, share), 0) for share in shares)
