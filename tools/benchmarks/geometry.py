"""Times the five geometry queries, each called as the rules call it, against their rivals."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from benchmarks import rivals
from benchmarks.scene import HEIGHT, WIDTH, crowded_battle
from benchmarks.timing import Timing, time_median
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.overlays.common import grid_for
from game.systems.eggzone.rules.overlays.exposure import exposure_map
from game.systems.eggzone.rules.queries.movement.obstacles import Obstacles
from game.systems.eggzone.rules.queries.sight import SightRequest, field_of_view, sightlines, who_sees
from game.systems.eggzone.rules.state.position import Body, TablePosition
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import distance
from game.table.routes import Routes

_MOVE_INCHES = 24.0
_TANK_HEIGHT = 0.3  # the height at which a tank is seen


def timings(tables: int) -> Iterator[Timing]:
    usual, position = crowded_battle().position, crowded_battle(tables).position
    tanks = (body for body in usual.grounded if body.type is UnitType.TANK and body.side == 0)
    tank = min(tanks, key=lambda body: distance(body.at, (WIDTH / 2, HEIGHT / 2)))
    enemies = usual.enemies_of(0)
    yield _cover(position, tank, enemies)
    yield from _sight_polygon(position, tank)
    yield from _moves(position, tank)
    yield _exposure(position, enemies)


def _cover(position: TablePosition, viewer: Body, targets: list[Body]) -> Timing:
    look, rival = SightRequest(viewer, targets, articulated=True), rivals.Shadows(position)
    ours, shares = time_median(lambda: [line.hidden for line in sightlines(position, look)])
    theirs, others = time_median(lambda: [rival.hidden(viewer, target) for target in targets])
    agreement = float(np.mean(np.abs(np.subtract(shares, others)) < 0.02))
    return Timing(f"Cover, one shooter x {len(targets)} targets", 20, ours, theirs, agreement)


def _sight_polygon(position: TablePosition, viewer: Body) -> Iterator[Timing]:
    """Time the field of view at the viewer's height, which is the only one that VisiLibity can handle."""
    height, shadows = position.sight_height(viewer), rivals.Shadows(position)
    ours, seen = time_median(lambda: field_of_view(position, viewer, height))
    for name, goal, rival in (
        ("VisiLibity", 2, shadows.visilibity(viewer)),
        ("a Shapely shadow union", 10, lambda: shadows.field_of_view(viewer)),
    ):
        theirs, other = time_median(rival)
        yield Timing(f"Sight polygon, against {name}", goal, ours, theirs, _overlap(seen, other))


def _moves(position: TablePosition, mover: Body) -> Iterator[Timing]:
    window = shapely.Point(mover.at).buffer(_MOVE_INCHES + 4, cap_style="square")
    space = Obstacles(position, mover).space(GroundType.DIFFICULT, window)
    goals = np.random.default_rng(0).uniform(-_MOVE_INCHES, _MOVE_INCHES, (40, 2)) + mover.at
    ours, lengths = time_median(lambda: Routes(space, mover.at, _MOVE_INCHES).lengths(goals))
    theirs, graph = time_median(lambda: rivals.AllPairs(space, mover.at, _MOVE_INCHES))
    agreement = float(np.mean(np.isclose(lengths, graph.lengths(goals), rtol=0, atol=1e-4)))
    yield Timing(f"Move graph, {_MOVE_INCHES:g} inches", 40, ours, theirs, agreement)
    ours, region = time_median(lambda: Routes(space, mover.at, _MOVE_INCHES).region())
    theirs, other = time_median(graph.region)
    yield Timing(f"Reach region, {_MOVE_INCHES:g} inches", 30, ours, theirs, _overlap(region, other))


def _exposure(position: TablePosition, enemies: list[Body]) -> Timing:
    """Time the exposure map. Each run starts from a new position, as each frame of a drag does."""
    grid, looks = grid_for(position.terrain.table, len(enemies)), [SightRequest(body, ()) for body in enemies]

    def count() -> np.ndarray:
        return np.asarray(
            who_sees(
                TablePosition(position.terrain, position.bodies.values(), position.rules),
                looks,
                grid,
                _TANK_HEIGHT,
            ).sum(axis=0)
        )

    ours, counts = time_median(count)
    theirs, others = time_median(lambda: rivals.Shadows(position).exposure(enemies, _TANK_HEIGHT, grid))
    # Nothing can stand on a base or in a wall. Elsewhere the two differ only as their polygons for a disc do.
    bases = shapely.union_all([shapely.Point(body.at).buffer(body.radius) for body in position.grounded])
    is_ground = (
        exposure_map(TablePosition(position.terrain, enemies, position.rules), 0, _TANK_HEIGHT)[0] >= 0
    ) & ~grid.inside(bases)
    agreement = 1 - float(np.abs(counts - others)[is_ground].mean()) / len(enemies)
    return Timing(f"Exposure map, {len(enemies)} enemies", 40, ours, theirs, agreement)


def _overlap(first: Shape, second: Shape) -> float:
    """Return the share of two shapes' combined area that they have in common."""
    return float(first.intersection(second).area / first.union(second).area)
