"""Where on the table the window is looking, and how the wheel, the keys and an ease move that."""

from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.effects.curves import ease_in_out
from game.draw.viewport import Viewport
from game.table.measure import Point, distance, point_between
from game.table.terrain import Table
from game.ui.widgets import Ui

_MARGIN = 23  # room for the numbers along the table's sides
_MAX_ZOOM = 8
_STEP = 40  # interface units
CLICK_TOLERANCE = 4  # interface units that the mouse may slip in a click, before that is a drag
_EASE_SECONDS = 0.4
_ZOOMS = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), 1.25),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), 0.8),
}


class Framing(NamedTuple):
    """A place for the camera: the point of the table in the middle of the view, and the pixels per inch."""

    centre: Point
    ppi: float


@dataclass
class _Ease:
    """A move of the camera that is under way."""

    start: Framing
    progress: float = 0.0  # from 0 to 1

    def towards(self, end: Framing) -> Framing:
        """Return how far it has got. The view's width changes evenly, so that nothing swings out and back."""
        share = ease_in_out(self.progress)
        centre = point_between(self.start.centre, end.centre, share)
        if end.ppi == self.start.ppi:
            return Framing(centre, end.ppi)
        return Framing(centre, 1 / ((1 - share) / self.start.ppi + share / end.ppi))


class Camera:
    """The zoom and centre of a view of the table. It starts by showing all of it.

    A `point` is on the table, in inches. A `position` is in the window, in interface units.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.is_held = False  # the player has put it where it is
        self.eases = False  # if so, its screen must call `tick` while it `is_moving`
        self._goal: Framing | None = None  # None shows the whole table, whatever the window's size
        self._ease: _Ease | None = None
        self._before_whole: tuple[Framing, bool] | None = None  # where it was, and whether it was held there
        self._corner, self._size, self._scale = (0.0, 0.0), (100, 100), 1.0
        self._clear, self._sides = pygame.Rect(0, 0, 100, 100), palette.SIDES
        self._view: Viewport | None = None

    def frame(self, ui: Ui, rect: FRect, clear: FRect | None = None) -> Viewport:
        """Put the table in a part of the window, and return the view to draw it with.

        `clear` is the part of that which no panel covers. The whole table is fitted into it.
        """
        self._corner, self._size, self._scale = rect.topleft, ui.pixels(rect).size, ui.scale
        self._clear, self._sides = ui.pixels((clear or rect).move(-rect.x, -rect.y)), ui.sides
        self._view = None
        return self.view

    @property
    def view(self) -> Viewport:
        """The view to draw the table with. It lies on whole pixels, so that cached pictures line up."""
        if self._view is None:
            self._view = self._view_of(self.framing)
        return self._view

    @property
    def view_at_rest(self) -> Viewport:
        """What `view` will be, once any ease is over."""
        return self._view_of(self.goal) if self._ease else self.view

    @property
    def framing(self) -> Framing:
        """Where the camera is."""
        return self._ease.towards(self.goal) if self._ease else self.goal

    @property
    def goal(self) -> Framing:
        """Where the camera will come to rest."""
        return self._goal or self.whole_table

    @property
    def whole_table(self) -> Framing:
        """The framing that shows all of the table, clear of the panels."""
        table, clear = self.table, self._clear
        ppi = Viewport.fitting(table.width, table.height, clear.size, _MARGIN * self._scale).ppi
        across, down = clear.x + (clear.w - self._size[0]) / 2, clear.y + (clear.h - self._size[1]) / 2
        return Framing((table.width / 2 - across / ppi, table.height / 2 - down / ppi), ppi)

    @property
    def centre(self) -> Point:
        return self.framing.centre

    @property
    def zoom(self) -> float:
        """How close the camera is, where 1 shows the whole table."""
        return self.framing.ppi / self.whole_table.ppi

    @property
    def unit(self) -> float:
        """The inches that one interface unit covers."""
        return self._scale / self.view.ppi

    @property
    def is_moving(self) -> bool:
        return self._ease is not None

    def position_of(self, point: Point) -> Point:
        """Return where in the window a point of the table is."""
        x, y = self.view.to_pixels(point)
        return self._corner[0] + x / self._scale, self._corner[1] + y / self._scale

    def rect_of(self, disc: tuple[Point, float]) -> FRect:
        """Return the part of the window that holds a round part of the table: a point and a radius."""
        across = 2 * disc[1] / self.unit
        return FRect(0, 0, across, across).move_to(center=self.position_of(disc[0]))

    def rect_at_rest(self, disc: tuple[Point, float]) -> FRect:
        """Return what `rect_of` will, once any ease is over."""
        ((x, y), radius), view = disc, self.view_at_rest
        (left, top), across = view.to_pixels((x - radius, y - radius)), 2 * radius * view.ppi / self._scale
        return FRect(left / self._scale, top / self._scale, across, across).move(self._corner)

    def point_at(self, position: Point, framing: Framing | None = None) -> Point:
        """Return the point of the table that is at a position in the window, or would be in some framing."""
        x, y = position[0] - self._corner[0], position[1] - self._corner[1]
        return (self._view_of(framing) if framing else self.view).to_table((x * self._scale, y * self._scale))

    # Moving by itself

    def go_to(self, goal: Framing | None, at_once: bool = False) -> None:
        """Ease to a framing, or with None to the whole table. A camera that does not ease cuts to it."""
        start, self._goal, self._view = self.framing, goal, None
        self._ease = _Ease(start) if self.eases and not at_once and start != self.goal else None

    def tick(self, seconds: float) -> None:
        if self._ease:
            self._ease.progress += seconds / _EASE_SECONDS
            self._ease, self._view = self._ease if self._ease.progress < 1 else None, None

    def stop(self) -> None:
        """Stay where an ease has got to."""
        if self._ease:
            self.go_to(self.framing, at_once=True)

    # Moved by the player

    def look_at(self, point: Point, ppi: float | None = None) -> None:
        """Put a point of the table in the middle of the view, which never leaves the table."""
        centre = min(max(point[0], 0), self.table.width), min(max(point[1], 0), self.table.height)
        self.go_to(Framing(centre, ppi or self.framing.ppi), at_once=True)
        self.is_held = True

    def drag(self, held: Point, position: Point) -> None:
        """Bring the point of the table that the mouse took hold of back under the mouse."""
        x, y = self.point_at(position)
        if self.is_held or distance(held, (x, y)) > CLICK_TOLERANCE * self.unit:
            self._pan(held[0] - x, held[1] - y)

    def step(self, across: float, down: float) -> None:
        """Pan by some steps, each of which is one press of an arrow key."""
        self._pan(across * _STEP * self.unit, down * _STEP * self.unit)

    def wheel(self, position: Point, dx: float, dy: float, is_pan: bool) -> None:
        """Zoom at the mouse, or pan if `is_pan`. A sideways turn of the wheel always pans."""
        self.step(dx, -dy if is_pan else 0)
        if not is_pan:
            self._zoom_at(self.point_at(position), 1.15 ** min(max(dy, -8), 8))

    def key(self, key: int, pointed: Point | None = None) -> bool:
        """Zoom at `pointed`, or at the centre, if this is a key that zooms. Return whether it is."""
        if key in _ZOOMS:
            self._zoom_at(pointed or self.centre, _ZOOMS[key])
        elif key in (pygame.K_0, pygame.K_HOME):
            self.toggle_whole_table()
        else:
            return False
        return True

    def toggle_whole_table(self) -> None:
        """Show the whole table or, if that is on show, go back to where the camera was."""
        if self._goal:
            self._before_whole, self.is_held = (self._goal, self.is_held), True
            self.go_to(None)
        elif self._before_whole:
            goal, self.is_held = self._before_whole
            self.go_to(goal)

    def _view_of(self, framing: Framing) -> Viewport:
        (x, y), ppi = framing
        corner = round(x * ppi - self._size[0] / 2) / ppi, round(y * ppi - self._size[1] / 2) / ppi
        return Viewport(self._size, corner, ppi, self._scale, self._sides)

    def _pan(self, dx: float, dy: float) -> None:
        if dx or dy:
            self.look_at((self.centre[0] + dx, self.centre[1] + dy))

    def _zoom_at(self, point: Point, factor: float) -> None:
        """Zoom so that a point stays where it is in the window."""
        (centre, ppi), least = self.framing, self.whole_table.ppi
        closer = min(ppi * factor, max(least * _MAX_ZOOM, ppi))
        if factor < 1 and closer <= least + 1e-9:
            self.go_to(None, at_once=True)
            self._before_whole, self.is_held = None, True
        elif closer != ppi:
            self.look_at(point_between(centre, point, 1 - ppi / closer), closer)
