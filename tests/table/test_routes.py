import heapq
import math

import numpy as np
import pytest
import shapely

from game.table.measure import TOLERANCE, length
from game.table.routes import Routes, StartLine
from game.table.space import Space, grown_discs, grown_pieces, shrink_floor
from game.table.terrain import Table, TerrainKind, make_piece, path_shape, terrain_of
from tests.table.scenes import random_scene

RADIUS = 0.65


def space_of(terrain, discs, floor=None):
    blocked = grown_pieces(terrain, terrain.of_kind(TerrainKind.BUILDING), RADIUS).union(
        grown_discs(discs, RADIUS)
    )
    return Space((floor or shrink_floor(terrain.outline, RADIUS)).difference(blocked))


def free_point(rng, space):
    while not space.region.contains(shapely.Point(point := (rng.uniform(0, 20), rng.uniform(0, 20)))):
        pass
    return point


def all_pairs_lengths(region, starts, goals):
    """Dijkstra over every pair of corners that Shapely says are joined."""
    points = np.vstack([goals, starts, np.unique(shapely.get_coordinates(region), axis=0)])
    roomy = region.buffer(1e-8, join_style="mitre")
    shapely.prepare(roomy)
    best = {}
    queue = [(0.0, len(goals) + i) for i in range(len(starts))]
    known = np.full(len(points), np.inf)
    while queue:
        so_far, i = heapq.heappop(queue)
        if i in best:
            continue
        best[i] = so_far
        totals = so_far + np.hypot(*(points - points[i]).T)
        better = np.flatnonzero(totals < known - 1e-12)
        lines = shapely.linestrings(np.stack([np.tile(points[i], (len(better), 1)), points[better]], axis=1))
        for j in better[shapely.covers(roomy, lines)]:
            known[j] = totals[j]
            heapq.heappush(queue, (totals[j], int(j)))
    return [best.get(i) for i in range(len(goals))]


def assert_clear(path, terrain, discs):
    line = path_shape(path)
    assert shapely.distance(terrain.shapes, line).min() >= RADIUS - TOLERANCE
    assert (shapely.distance(shapely.points(discs[:, :2]), line) >= discs[:, 2] + RADIUS - TOLERANCE).all()


@pytest.mark.parametrize("seed", range(10))
def test_shortest_paths_match_an_all_pairs_graph(seed):
    rng, terrain, discs = random_scene(seed, pieces=6, discs=4, side=20)
    space = space_of(terrain, discs)
    start, *goals = (free_point(rng, space) for _ in range(16))
    routes = Routes(space, start, 100)

    for goal, expected in zip(goals, all_pairs_lengths(space.region, [start], goals), strict=True):
        path = routes.to(goal)
        assert (path and length(path)) == pytest.approx(expected, abs=1e-5)
        if path:
            assert_clear(path, terrain, discs)


@pytest.mark.parametrize("seed", range(4))
def test_paths_from_a_line_match_many_starts_along_it(seed):
    rng, terrain, discs = random_scene(seed, pieces=6, discs=4, side=20)
    space = space_of(terrain, discs, shapely.box(RADIUS, -0.01, 20 - RADIUS, 20 - RADIUS))
    goals = [free_point(rng, space) for _ in range(15)]
    starts = np.array([(x, 0) for x in np.linspace(0, 20, 400)])
    routes = Routes(space, StartLine((0, 0), (20, 0)), 100)

    expected = all_pairs_lengths(space.region, starts[space.contains(starts)], goals)

    assert [(path := routes.to(goal)) and length(path) for goal in goals] == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("seed", range(16))
def test_drawn_reach_and_advances_agree_with_the_path_query(seed):
    rng, terrain, discs = random_scene(seed, pieces=7, discs=6, side=20)
    space = space_of(terrain, discs, shapely.box(RADIUS, -0.01, 20 - RADIUS, 20 - RADIUS))
    budget = rng.uniform(3, 14)
    routes = Routes(space, StartLine((0, 0), (20, 0)) if seed % 2 else free_point(rng, space), budget)
    region = routes.region()

    for _ in range(200):
        goal = rng.uniform(0, 20), rng.uniform(0, 20)
        path, advance = routes.to(goal), routes.toward(goal)
        if region.boundary.distance(shapely.Point(goal)) > 0.03:
            assert region.contains(shapely.Point(goal)) == (path is not None)
        assert length(advance) <= budget + TOLERANCE
        assert_clear(advance, terrain, discs)
        if path:
            assert math.dist(advance[-1], goal) < 0.02


@pytest.mark.parametrize(("gap", "fits"), [(1.31, True), (1.3, True), (1.29, False)])
def test_a_base_passes_a_gap_of_its_own_width(gap, fits):
    walls = [shapely.box(0, 9, 10, 11), shapely.box(10 + gap, 9, 20, 11)]
    table = Table(
        "Gap", 20, 20, tuple(make_piece(TerrainKind.BUILDING, wall.exterior.coords[:-1]) for wall in walls)
    )
    routes = Routes(space_of(terrain_of(table), np.empty((0, 3))), (5, 5), 50)
    assert (routes.to((5, 15)) is not None) == fits


def test_a_base_in_contact_can_move_off_and_round():
    discs = np.array([[10.0, 10.0, 0.65]])
    start = 10 + 1.3 * math.cos(0.1), 10 + 1.3 * math.sin(0.1)
    path = Routes(space_of(terrain_of(Table("Bare", 20, 20)), discs), start, 50).to((6, 10))
    assert path[0] == start
    assert path_shape(path).distance(shapely.Point(10, 10)) >= 1.3 - TOLERANCE


def test_a_speck_of_free_ground_is_no_part_of_a_space():
    speck = shapely.Polygon([(20, 20), (20 + 1e-9, 20), (20, 20 + 1e-9)])
    space = Space(shapely.MultiPolygon([shapely.box(0, 0, 10, 10), speck]))
    assert len(space.edges) == 4 and space.nearest((21, 21)) == pytest.approx((10, 10), abs=1e-4)
