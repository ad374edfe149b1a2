"""The five geometry queries, each as the rules make it."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from benchmarks import rivals
from benchmarks.scene import HEIGHT, WIDTH, crowded_battle
from benchmarks.timing import Timing, timed
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.overlays.exposure import exposure_map
from game.systems.eggzone.rules.overlays.subjects import grid_for
from game.systems.eggzone.rules.queries.movement.obstacles import Passage
from game.systems.eggzone.rules.queries.sight import Look, field_of_view, sightlines, who_sees
from game.systems.eggzone.rules.state.position import Body, Position
from game.systems.eggzone.rules.state.state import Going
from game.table.measure import distance
from game.table.routes import Routes

_MOVE = 24.0
_TANK = 0.3  # the height at which one is seen


def timings(tables: int) -> Iterator[Timing]:
    usual, position = crowded_battle().position, crowded_battle(tables).position
    tanks = (body for body in usual.grounded if body.type is UnitType.TANK and body.side == 0)
    tank, enemies = (
        min(tanks, key=lambda body: distance(body.at, (WIDTH / 2, HEIGHT / 2))),
        usual.enemies_of(0),
    )
    yield _cover(position, tank, enemies)
    yield from _sight_polygon(position, tank)
    yield from _moves(position, tank)
    yield _exposure(position, enemies)


def _cover(position: Position, viewer: Body, targets: list[Body]) -> Timing:
    look, rival = Look(viewer, targets, articulated=True), rivals.Shadows(position)
    ours, shares = timed(lambda: [line.hidden for line in sightlines(position, look)])
    theirs, others = timed(lambda: [rival.hidden(viewer, target) for target in targets])
    agreement = float(np.mean(np.abs(np.subtract(shares, others)) < 0.02))
    return Timing(f"Cover, one shooter x {len(targets)} targets", 20, ours, theirs, agreement)


def _sight_polygon(position: Position, viewer: Body) -> Iterator[Timing]:
    """At the viewer's own height, since VisiLibity knows of no other."""
    height, shadows = position.sight_height(viewer), rivals.Shadows(position)
    ours, seen = timed(lambda: field_of_view(position, viewer, height))
    for name, goal, rival in (
        ("VisiLibity", 2, shadows.visilibity(viewer)),
        ("a Shapely shadow union", 10, lambda: shadows.field_of_view(viewer)),
    ):
        theirs, other = timed(rival)
        yield Timing(f"Sight polygon, against {name}", goal, ours, theirs, _overlap(seen, other))


def _moves(position: Position, mover: Body) -> Iterator[Timing]:
    window = shapely.Point(mover.at).buffer(_MOVE + 4, cap_style="square")
    space = Passage(position, mover).space(Going.DIFFICULT, window)
    goals = np.random.default_rng(0).uniform(-_MOVE, _MOVE, (40, 2)) + mover.at
    ours, lengths = timed(lambda: Routes(space, mover.at, _MOVE).lengths(goals))
    theirs, graph = timed(lambda: rivals.AllPairs(space, mover.at, _MOVE))
    agreement = float(np.mean(np.isclose(lengths, graph.lengths(goals), rtol=0, atol=1e-4)))
    yield Timing(f"Move graph, {_MOVE:g} inches", 40, ours, theirs, agreement)
    ours, region = timed(lambda: Routes(space, mover.at, _MOVE).region())
    theirs, other = timed(graph.region)
    yield Timing(f"Reach region, {_MOVE:g} inches", 30, ours, theirs, _overlap(region, other))


def _exposure(position: Position, enemies: list[Body]) -> Timing:
    """Each run starts from a new position, as each frame of a drag does."""
    grid, looks = grid_for(position.terrain.table, len(enemies)), [Look(body, ()) for body in enemies]

    def count() -> np.ndarray:
        return np.asarray(
            who_sees(Position(position.terrain, position.bodies.values()), looks, grid, _TANK).sum(axis=0)
        )

    ours, counts = timed(count)
    theirs, others = timed(lambda: rivals.Shadows(position).exposure(enemies, _TANK, grid))
    # Nothing can stand on a base or in a wall. Elsewhere the two differ only as their polygons for a disc do.
    bases = shapely.union_all([shapely.Point(own.at).buffer(own.radius) for own in position.grounded])
    is_ground = (exposure_map(Position(position.terrain, enemies), 0, _TANK)[0] >= 0) & ~grid.inside(bases)
    agreement = 1 - float(np.abs(counts - others)[is_ground].mean()) / len(enemies)
    return Timing(f"Exposure map, {len(enemies)} enemies", 40, ours, theirs, agreement)


def _overlap(first: Shape, second: Shape) -> float:
    return float(first.intersection(second).area / first.union(second).area)
