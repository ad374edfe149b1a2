"""The side view between two models, with the heights that the sight rules use (3.2, 5.1)."""

import shapely

from game.systems.eggzone.rules.queries.sight import Look, sightlines
from game.systems.eggzone.rules.state.position import Body, Position
from game.table.measure import distance
from game.teach.profile import Block, Figure, Profile


def side_view_between(position: Position, viewer: Body, target: Body) -> Profile:
    """Return the terrain along the line between two models, the models, and whether one sees the other."""
    line, blocks = shapely.LineString([viewer.at, target.at]), []
    for piece, shape in zip(position.terrain.pieces, position.terrain.shapes, strict=True):
        if piece.height and not (crossing := shape & line).is_empty:
            ends = [distance(viewer.at, (x, y)) for x, y in shapely.get_coordinates(crossing)]
            blocks.append(Block(min(ends), max(ends), piece.height))
    first, second = (
        Figure(
            body.name,
            body.side,
            distance(viewer.at, body.at),
            body.radius,
            position.altitude(body),
            body.height,
            position.sight_height(body),
        )
        for body in (viewer, target)
    )
    return Profile(tuple(blocks), (first, second), sightlines(position, Look(viewer, [target]))[0].visible)
