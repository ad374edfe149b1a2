"""The terrain's cached picture, which must always end up as it would be if drawn afresh."""

from dataclasses import replace as changed

import numpy as np
import pygame
import pytest

from game.draw.ground import terrain_picture
from game.draw.viewport import Viewport
from game.files.library import MAPS
from game.records import replace
from game.table.terrain import TerrainKind
from game.ui.terrain import backdrop
from game.ui.terrain.backdrop import Backdrop
from game.ui.terrain.cached_layer import CachedLayer

TOWN = MAPS.get("harbour-district")
BUILDING = next(i for i, piece in enumerate(TOWN.pieces) if piece.kind is TerrainKind.BUILDING)
WHOLE = Viewport((720, 480), (0, 0), 10)


def settle(cache):
    """Tick as a window at full speed does, and return how many frames that took."""
    frames = 0
    while cache.is_settling:
        cache.tick(1 / 60)
        frames += 1
    return frames


def wrong_pixels(cache, view, table, ruin):
    cache.draw(drawn := pygame.Surface(view.size), view)
    ours, fresh = (
        pygame.surfarray.array3d(each).astype(int) for each in (drawn, terrain_picture(table, view, ruin))
    )
    return np.count_nonzero(np.abs(ours - fresh).max(axis=2) > 24)


def collapsed(table):
    pieces = list(table.pieces)
    pieces[BUILDING] = replace(pieces[BUILDING], kind=TerrainKind.AREA, height=1)
    return replace(table, pieces=tuple(pieces))


@pytest.mark.parametrize(("table", "ruin"), [(TOWN, {BUILDING: 0.8}), (collapsed(TOWN), {})])
def test_damage_and_a_collapse_are_patched_in_a_frame_or_two(table, ruin):
    cache = Backdrop()
    cache.look(WHOLE, TOWN, {})
    cache.look(WHOLE, table, ruin)
    assert wrong_pixels(cache, WHOLE, table, ruin) > 100
    assert settle(cache) <= 2
    assert wrong_pixels(cache, WHOLE, table, ruin) < 10


def test_a_close_view_is_sharpened_over_several_frames():
    cache, close = Backdrop(), Viewport((720, 480), (20, 10), 40)
    cache.look(WHOLE, TOWN, {})
    cache.look(close, TOWN, {})
    assert wrong_pixels(cache, close, TOWN, {}) > 1000
    assert settle(cache) > 10
    assert wrong_pixels(cache, close, TOWN, {}) < 10


def test_screens_share_a_table_s_picture_but_not_its_damage(monkeypatch):
    first, second = Backdrop(), Backdrop()
    first.look(WHOLE, TOWN, {})
    first.look(WHOLE, TOWN, {BUILDING: 0.8})
    settle(first)
    monkeypatch.delattr(backdrop, "art_picture")  # so that it cannot be drawn again
    second.look(WHOLE, TOWN, {})
    assert wrong_pixels(second, WHOLE, TOWN, {}) < 10


def test_a_short_pan_paints_only_the_new_edges():
    cache, painted, scrolls = Backdrop(), [], []
    cache.look(WHOLE, TOWN, {})

    def paint(surface, view):
        painted.append(view.size)
        cache.draw(surface, view)

    layer, moved = CachedLayer(lambda: scrolls.append(1)), changed(WHOLE, corner=(2, -1))
    layer.showing(WHOLE, "town", paint)
    picture = layer.showing(moved, "town", paint)
    assert (painted, scrolls) == ([(720, 480), (720, 10), (20, 470)], [1])
    cache.draw(fresh := pygame.Surface(moved.size), moved)
    assert picture.get_buffer().raw == fresh.get_buffer().raw
