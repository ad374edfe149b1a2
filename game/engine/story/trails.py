"""Part of a game as lines on the table: where squads went, what they shot at, and where models fell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.events import Event, Fired, Moved, Removed
from game.engine.scene import Scene
from game.engine.scene_squads import squad_by_piece
from game.engine.story.losses import losses_between
from game.table.measure import Path, Point, distance, length

_SHORTEST_MOVE = 1.5  # a move of fewer inches than this gets no arrow, since it would be all arrowhead
_SAME_PLACE = 0.3  # inches within which one leg of a move starts where the last one ended
_SAME_SHOT = 3.0  # inches within which the ends of two of a squad's shots would make them look like one


class MoveTrail(NamedTuple):
    """The path of the model that led a squad's move."""

    side: int
    path: Path
    radius: float  # of that model


class ShotTrail(NamedTuple):
    """The line of one of the shots of a volley."""

    side: int  # the shooter's
    start: Point
    end: Point


class Fall(NamedTuple):
    """The places in which some models of one squad were lost."""

    side: int
    places: tuple[Point, ...]
    name: str  # such as "2 Sabres"


@dataclass(frozen=True)
class Trails:
    """The marks that sum up some events. `draw/trails.py` draws them."""

    moves: tuple[MoveTrail, ...] = ()
    shots: tuple[ShotTrail, ...] = ()
    falls: tuple[Fall, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.moves or self.shots or self.falls)


def trails_of(before: Scene, after: Scene, events: Sequence[Event]) -> Trails:
    """Return the trails of the events between two scenes."""
    return Trails(_moves(before, events), _shots(events), tuple(_falls(before, after, events)))


def _moves(before: Scene, events: Sequence[Event]) -> tuple[MoveTrail, ...]:
    """Return a trail for each squad's move. The legs of one that was broken off are joined."""
    squads, moves = squad_by_piece(before), list[MoveTrail]()
    latest: dict[str, int] = {}  # the index of each piece's last trail
    for event in events:
        if not isinstance(event.effect, Moved | Removed):
            continue
        routes = [route for route in event.effect.routes if route.piece in before.tokens]
        by_squad = {squads.get(route.piece): route for route in reversed(routes) if length(route.path)}
        for route in by_squad.values():
            token, index = before.tokens[route.piece], latest.get(route.piece)
            if index is not None and distance(moves[index].path[-1], route.path[0]) < _SAME_PLACE:
                moves[index] = moves[index]._replace(path=moves[index].path + route.path[1:])
            else:
                badge = _badge_of(before, route.piece) if index is None else ()
                path = route.path if badge == route.path[:1] else badge + route.path
                latest[route.piece] = len(moves)
                moves.append(MoveTrail(token.side, path, token.radius))
    return tuple(move for move in moves if length(move.path) > _SHORTEST_MOVE)


def _badge_of(scene: Scene, piece: str) -> Path:
    """Return the place on a roof that stands for a piece, if it is hidden. Its route starts at a wall."""
    if not scene.tokens[piece].indoors:
        return ()
    mates = (scene.tokens[mate] for mate in scene.row_mates(piece))
    return next(((mate.at,) for mate in mates if mate.indoors and mate.at), ())


def _shots(events: Sequence[Event]) -> tuple[ShotTrail, ...]:
    """Return a trail for each volley, but for those that would lie along an earlier one."""
    shots: list[ShotTrail] = []
    for event in events:
        for start, end in event.effect.lines[:1] if isinstance(event.effect, Fired) else ():
            side = event.side or 0
            if not any(
                shot.side == side and max(distance(shot.start, start), distance(shot.end, end)) < _SAME_SHOT
                for shot in shots
            ):
                shots.append(ShotTrail(side, start, end))
    return tuple(shots)


def _falls(before: Scene, after: Scene, events: Sequence[Event]) -> Iterator[Fall]:
    """Yield where each squad lost models. Those lost off the table or in a transport have no place."""
    places = {piece: token.at for piece, token in before.tokens.items()}
    for event in events:
        match event.effect:
            case Moved(routes):
                places |= {route.piece: route.path[-1] for route in routes}
            case Removed(pieces, at) if at or any(piece in after.tokens for piece in pieces):
                places |= dict.fromkeys(pieces, at)
    for loss in losses_between(before, after):
        if known := tuple(at for piece in loss.pieces if (at := places.get(piece))):
            yield Fall(loss.squad.side, known, loss.words)
