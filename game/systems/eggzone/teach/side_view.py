"""The side view between two models, with the heights that the sight rules use (3.2, 5.1)."""

import shapely

from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.systems.eggzone.rules.state.position import Body, TablePosition
from game.table.measure import distance
from game.teach.profile import ProfileBlock, ProfileModel, SideProfile


def side_view_between(position: TablePosition, viewer: Body, target: Body) -> SideProfile:
    """Return the terrain along the line between two models, the models, and whether one sees the other."""
    line, blocks = shapely.LineString([viewer.at, target.at]), []
    for piece, shape in zip(position.terrain.pieces, position.terrain.shapes, strict=True):
        if piece.height and not (crossing := shape & line).is_empty:
            ends = [distance(viewer.at, (x, y)) for x, y in shapely.get_coordinates(crossing)]
            blocks.append(ProfileBlock(min(ends), max(ends), piece.height))
    first, second = (
        ProfileModel(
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
    return SideProfile(
        tuple(blocks), (first, second), sightlines(position, SightRequest(viewer, [target]))[0].visible
    )
