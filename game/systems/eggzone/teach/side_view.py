"""The side view between two models, with the heights that the sight rules use (3.2, 5.1)."""

import shapely

from game.systems.eggzone.rules.queries.sight import Look, sightlines
from game.systems.eggzone.rules.state.position import Body, Position
from game.table.measure import distance
from game.teach.profile import Block, Figure, Profile


def profile(position: Position, viewer: Body, target: Body) -> Profile:
    line, blocks = shapely.LineString([viewer.at, target.at]), []
    for piece, shape in zip(position.terrain.pieces, position.terrain.shapes, strict=True):
        if piece.height and not (crossing := shape & line).is_empty:
            ends = [distance(viewer.at, (x, y)) for x, y in shapely.get_coordinates(crossing)]
            blocks.append(Block(min(ends), max(ends), piece.height))
    first, second = (
        Figure(
            own.name,
            own.side,
            distance(viewer.at, own.at),
            own.radius,
            position.altitude(own),
            own.height,
            position.sight_height(own),
        )
        for own in (viewer, target)
    )
    return Profile(tuple(blocks), (first, second), sightlines(position, Look(viewer, [target]))[0].visible)
