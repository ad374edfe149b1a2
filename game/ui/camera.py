"""Where on the table the window is looking, and how the wheel and the keys move that."""

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.viewport import Viewport
from game.table.measure import Point
from game.table.terrain import Table
from game.ui.widgets import Ui

_MARGIN = 23  # room for the numbers along the table's sides
_MAX_ZOOM = 8
_STEP = 40  # interface units
_ZOOMS = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), 1.25),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), 0.8),
}


class Camera:
    """The zoom and centre of a view of the table.

    A `point` is on the table, in inches. A `position` is in the window, in interface units.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self.zoom = 1.0  # 1 shows the whole table
        self.centre: Point = table.width / 2, table.height / 2
        self._corner, self._size, self._scale = (0.0, 0.0), (100, 100), 1.0
        self._clear, self._sides = pygame.Rect(0, 0, 100, 100), palette.SIDES

    def frame(self, ui: Ui, rect: FRect, clear: FRect | None = None) -> Viewport:
        """Put the table in a part of the window, and return the view to draw it with.

        `clear` is the part of that which no panel covers. The whole table is fitted into it.
        """
        self._corner, self._size, self._scale = rect.topleft, ui.pixels(rect).size, ui.scale
        self._clear, self._sides = ui.pixels((clear or rect).move(-rect.x, -rect.y)), ui.sides
        return self.view

    @property
    def view(self) -> Viewport:
        """The view to draw the table with."""
        table, clear, scale = self._table, self._clear, self._scale
        ppi = self.zoom * Viewport.fitting(table.width, table.height, clear.size, _MARGIN * scale).ppi
        corner = (
            self.centre[0] - (clear.x + clear.w / 2) / ppi,
            self.centre[1] - (clear.y + clear.h / 2) / ppi,
        )
        return Viewport(self._size, corner, ppi, scale, self._sides)

    @property
    def unit(self) -> float:
        """The inches that one interface unit covers."""
        return self._scale / self.view.ppi

    def position_of(self, point: Point) -> Point:
        """Return where in the window a point of the table is."""
        x, y = self.view.to_pixels(point)
        return self._corner[0] + x / self._scale, self._corner[1] + y / self._scale

    def rect_of(self, disc: tuple[Point, float]) -> FRect:
        """Return the part of the window that holds a round part of the table: a point and a radius."""
        across = 2 * disc[1] / self.unit
        return FRect(0, 0, across, across).move_to(center=self.position_of(disc[0]))

    def point_at(self, position: Point) -> Point:
        """Return the point of the table that is at a position in the window."""
        x, y = position[0] - self._corner[0], position[1] - self._corner[1]
        return self.view.to_table((x * self._scale, y * self._scale))

    def drag(self, held: Point, position: Point) -> None:
        """Bring the point of the table that the mouse took hold of back under the mouse."""
        x, y = self.point_at(position)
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
            self._show_all()
        else:
            return False
        return True

    def _show_all(self) -> None:
        self.zoom, self.centre = 1.0, (self._table.width / 2, self._table.height / 2)

    def _pan(self, dx: float, dy: float) -> None:
        """Pan by some inches, but keep the middle of the view over the table."""
        self.centre = (
            min(max(self.centre[0] + dx, 0), self._table.width),
            min(max(self.centre[1] + dy, 0), self._table.height),
        )

    def _zoom_at(self, point: Point, factor: float) -> None:
        """Zoom so that a point stays where it is in the window."""
        zoom = min(self.zoom * factor, _MAX_ZOOM)
        if zoom <= 1 + 1e-9:
            self._show_all()
            return
        share, self.zoom = 1 - self.zoom / zoom, zoom
        self._pan((point[0] - self.centre[0]) * share, (point[1] - self.centre[1]) * share)
