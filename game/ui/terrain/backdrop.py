"""The terrain's picture for each frame, made so that neither a moving camera nor damage stalls one."""

import math
from collections.abc import Mapping
from functools import lru_cache

import pygame
import shapely

from game.draw import palette
from game.draw.ground import art_picture, terrain_art
from game.draw.interior import InteriorState
from game.draw.shapes import fill_rect, outside
from game.draw.viewport import Viewport
from game.table.terrain import Table, terrain_of
from game.ui.terrain.art_index import index_of
from game.ui.terrain.sheet import Sheet, TerrainArt

_SETTLE = 0.1  # seconds that the camera must rest before the terrain is drawn sharp again
_LONG_FRAME = 0.1  # seconds. After a frame as long as this there is no smooth motion left to protect
_MAX_SHEET_PIXELS = 12_000_000  # 48 MB
_MAX_SHARED_PIXELS = 12_500_000  # room for the largest sheet, whose sides are rounded up
_MAX_OVERHANG = 12  # inches past the table's edge that its terrain is shown
_OVERSAMPLING = 4  # of the overview

_shared: dict[tuple[Viewport, TerrainArt], pygame.Surface] = {}  # finished sheets, the latest used last


class Backdrop:
    """A cache of the terrain's picture. In each frame, call `look` with the view and then `draw`.

    It keeps one sheet of the whole table, which is copied or stretched to suit the view. A camera that rests
    closer than that gets a second sheet, of just its view. The screen calls `tick` while it `is_settling`.
    """

    def __init__(self, is_prompt: bool = False) -> None:
        """If `is_prompt`, a change of terrain is drawn at once, however long that takes."""
        self.usual_ppi: float | None = (
            None  # the zoom of the whole table's sheet. None takes the first view's
        )
        self.version = 0  # goes up whenever the same view would be drawn differently
        self.terrain_version = 0  # goes up only when the `overview` may change
        self._is_prompt = is_prompt
        self._whole: Sheet | None = None
        self._close_up: Sheet | None = None
        self._next_close_up: Sheet | None = None  # it is shown only once it is finished
        self._view: Viewport | None = None
        self._shown: object = None  # what the ground was last made from
        self._seconds_to_settle = 0.0

    @property
    def is_settling(self) -> bool:
        """Whether a sharper or more up-to-date picture is still to come."""
        return self._seconds_to_settle > 0 or bool(self._unfinished)

    @property
    def _unfinished(self) -> list[Sheet]:
        return [
            sheet for sheet in (self._close_up, self._whole, self._next_close_up) if sheet and sheet.patches
        ]

    def look(
        self, view: Viewport, table: Table, ruin: Mapping[int, float], fittings: InteriorState | None = None
    ) -> None:
        """Note where the camera is, and what it is looking at."""
        last, self._view = self._view, view
        if self._whole is None or self._shown != (table, ruin, fittings):
            self._shown = table, dict(ruin), fittings
            self._show(TerrainArt(table, terrain_art(table, ruin, fittings)), view)
        if last is None:
            self._come_to_rest()
        elif last != view:
            self._next_close_up = None
            is_sharp = self._whole and self._whole.view.ppi == view.ppi and last.size == view.size
            if not is_sharp:
                self.draw_again_at_rest()

    def tick(self, seconds: float) -> None:
        """Let some time pass, and draw one patch of whatever is still to be drawn."""
        if self._seconds_to_settle > 0:
            self._seconds_to_settle -= seconds
            if self._seconds_to_settle <= 0:
                self._come_to_rest()
                self.version += 1
        if self._is_prompt or seconds >= _LONG_FRAME:
            self._finish()
        elif unfinished := self._unfinished:
            unfinished[0].draw_patch()
            if not unfinished[0].patches:
                self._publish()

    def draw_again_at_rest(self) -> None:
        """Raise the version once the camera has stopped, so that a rough picture is replaced."""
        self._seconds_to_settle = _SETTLE

    def draw(self, surface: pygame.Surface, view: Viewport) -> None:
        """Fill a surface with the terrain that `look` last saw, in that view or a part of it."""
        whole, close_up = self._whole, self._close_up
        assert whole
        if close_up and _place_of(close_up.view) == _place_of(view):
            surface.blit(close_up.picture)
            return
        for void in outside(whole.area_in(view).inflate(-4, -4), view.rect):
            fill_rect(surface, palette.BACKDROP, void)
        is_smooth = self._seconds_to_settle <= 0
        if close_up and view.ppi > whole.view.ppi:
            for rest in outside(close_up.area_in(view).inflate(-4, -4), view.rect):
                whole.draw_onto(surface.subsurface(rest), view.part(rest), is_smooth)
            close_up.draw_onto(surface, view)
        else:
            whole.draw_onto(surface, view, is_smooth)

    def overview(self, size: tuple[int, int]) -> pygame.Surface:
        """Return a small picture of the whole table."""
        assert self._whole
        table, rough = self._whole.scenery.table, pygame.Surface([side * _OVERSAMPLING for side in size])
        self._whole.draw_onto(rough, Viewport.fitting(table.width, table.height, rough.size))
        return pygame.transform.smoothscale(rough, size)

    def _show(self, scenery: TerrainArt, view: Viewport) -> None:
        whole = self._whole
        if whole and whole.scenery.table.picture == scenery.table.picture:
            is_same_size = whole.view == _sheet_view(scenery.table, whole.view.ppi)
        else:
            is_same_size = False
        if is_same_size:
            for sheet in filter(None, (whole, self._close_up, self._next_close_up)):
                sheet.show(scenery)
            if self._is_prompt:
                self._finish()
        else:
            self._start_afresh(scenery, self.usual_ppi or (whole.view.ppi if whole else view.ppi))
            self._seconds_to_settle = _SETTLE if whole else 0.0

    def _start_afresh(self, scenery: TerrainArt, ppi: float) -> None:
        view = _sheet_view(scenery.table, ppi)
        self._whole = Sheet(view, scenery, _picture_of(view, scenery))
        self._close_up = self._next_close_up = None
        index_of(scenery.art)  # or the first damage would have to wait for it
        self._publish()

    def _come_to_rest(self) -> None:
        """Make sure that there is, or soon will be, a sheet as sharp as the view needs."""
        assert self._view and self._whole
        view, scenery = self._view, self._whole.scenery
        if self.usual_ppi and self._whole.view != _sheet_view(scenery.table, self.usual_ppi):
            self._start_afresh(scenery, self.usual_ppi)  # the window has another size
        if view.ppi <= self._whole.view.ppi:
            self._close_up = None
        elif self._close_up is None or _place_of(self._close_up.view) != _place_of(view):
            self._next_close_up = Sheet(view, scenery)

    def _finish(self) -> None:
        if unfinished := self._unfinished:
            for sheet in unfinished:
                sheet.finish()
            self._publish()

    def _publish(self) -> None:
        if self._next_close_up and not self._next_close_up.patches:
            self._close_up, self._next_close_up = self._next_close_up, None
        self.version += 1
        self.terrain_version += 1


def _place_of(view: Viewport) -> object:
    return view.corner, view.ppi, view.size


@lru_cache(maxsize=8)
def _sheet_view(table: Table, ppi: float) -> Viewport:
    """Return the view that holds a table and whatever overhangs it, at a zoom or as near as memory allows."""
    bounds = shapely.total_bounds([shapely.box(0, 0, table.width, table.height), *terrain_of(table).shapes])
    left, top = (max(math.floor(side), -_MAX_OVERHANG) for side in bounds[:2])
    width = min(math.ceil(bounds[2]), table.width + _MAX_OVERHANG) - left
    height = min(math.ceil(bounds[3]), table.height + _MAX_OVERHANG) - top
    ppi = min(ppi, math.sqrt(_MAX_SHEET_PIXELS / (width * height)))
    corner = math.floor(left * ppi) / ppi, math.floor(top * ppi) / ppi
    return Viewport((math.ceil(width * ppi), math.ceil(height * ppi)), corner, ppi)


def _picture_of(view: Viewport, scenery: TerrainArt) -> pygame.Surface:
    """Return a new picture of some scenery. Screens that show the same one share the work of drawing it."""
    picture = _shared.pop((view, scenery), None) or art_picture(scenery.table, scenery.art, view)
    _shared[view, scenery] = picture
    while sum(kept.width * kept.height for kept in _shared.values()) > _MAX_SHARED_PIXELS:
        del _shared[next(iter(_shared))]
    return picture.copy()
