import math

import numpy as np
import pytest
import shapely

from game.table.sight import Blockers, shadows
from game.table.viewshed import viewshed
from tests.table.scenes import random_scene

RAYS = 1500


def blockers_of(rng, terrain, discs):
    tops = np.concatenate([terrain.heights, [rng.choice([0.25, 0.6, 1.2]) for _ in discs]])
    round_ones = shapely.buffer(shapely.points(discs[:, :2]), discs[:, 2], quad_segs=128)
    return Blockers(terrain, discs, tops), np.concatenate([terrain.shapes, round_ones])


def open_point(rng, shapes, side=30):
    while True:
        point = rng.uniform(0, side), rng.uniform(0, side)
        if not shapely.dwithin(shapes, shapely.Point(point), 0.01).any():
            return point


def hidden_shares(viewer, eye, targets, blockers):
    counts = np.ones((len(targets), len(blockers.tops)), bool)
    return shadows(np.tile([*viewer, eye], (len(targets), 1)), targets, blockers, counts).shares()


def hidden_by_rays(viewer, eye, target, shapes, tops):
    """The ruling read literally: one Shapely segment for the low part of each of many bearings."""
    x, y, radius, height = target
    far = math.dist(viewer, (x, y))
    offsets = (np.arange(RAYS) + 0.5 - RAYS / 2) / RAYS * 2 * math.asin(radius / far)
    to_base = far * np.cos(offsets) - np.sqrt(radius**2 - (far * np.sin(offsets)) ** 2)
    angles = offsets + math.atan2(y - viewer[1], x - viewer[0])
    rays = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    corridor = shapely.LineString([viewer, (x, y)]).buffer(radius + 0.1)
    hidden = np.zeros(RAYS, dtype=bool)
    for shape, top in zip(shapes, tops, strict=True):
        if top <= min(eye, height) or not shape.intersects(corridor):
            continue
        level = (top - eye) / (height - eye) * far if height != eye else math.inf
        start = np.full(RAYS, max(level, 0) if height < eye else 0)
        end = to_base if height < eye else np.minimum(to_base, level)
        ends = np.stack([rays * start[:, None], rays * end[:, None]], axis=1) + viewer
        shapely.prepare(shape)
        undecided = ~hidden & (start < end)
        hidden[undecided] = shapely.intersects(shape, shapely.linestrings(ends[undecided]))
    return hidden.mean()


@pytest.mark.parametrize("seed", range(30))
def test_hidden_share_matches_shapely_rays(seed):
    rng, terrain, discs = random_scene(seed)
    blockers, shapes = blockers_of(rng, terrain, discs)
    viewer, eye = open_point(rng, shapes), rng.choice([0.125, 0.3, 1.2, 3, 9])
    spots = [spot for _ in range(30) if math.dist(spot := open_point(rng, shapes), viewer) > 2]
    targets = np.array([(*spot, rng.choice([0.5, 1, 1.6]), rng.choice([0.125, 0.3, 3])) for spot in spots])

    shares = hidden_shares(viewer, eye, targets, blockers)

    expected = [hidden_by_rays(viewer, eye, target, shapes, blockers.tops) for target in targets]
    assert shares == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize("seed", range(12))
def test_viewshed_holds_just_the_points_that_are_seen(seed):
    rng, terrain, discs = random_scene(seed)
    blockers, shapes = blockers_of(rng, terrain, discs)
    viewer, eye = open_point(rng, shapes), [0.3, 3, 9][seed % 3]
    seen = viewshed(viewer, eye, 0.3, blockers, np.ones(len(shapes), bool))

    spots = [open_point(rng, shapes) for _ in range(300)]
    spots = [spot for spot in spots if seen.boundary.distance(shapely.Point(spot)) > 0.3]
    targets = np.array([(*spot, 0.001, 0.3) for spot in spots])
    shares = hidden_shares(viewer, eye, targets, blockers)

    assert len(spots) > 100
    assert [seen.contains(shapely.Point(spot)) for spot in spots] == list(shares < 0.5)
