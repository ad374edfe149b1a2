"""A table with no battle on it, to zoom and pan over."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.draw.ground import draw_picture, draw_survey
from game.draw.overlays import draw_labels, draw_marks
from game.engine.marks import Mark
from game.table.measure import Point
from game.table.terrain import Table
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.screen import TABLE, Host, Pointer, Screen
from game.ui.widgets import Ui

_ZOOMS = {
    pygame.K_EQUALS: 1.25,
    pygame.K_PLUS: 1.25,
    pygame.K_KP_PLUS: 1.25,
    pygame.K_MINUS: 0.8,
    pygame.K_KP_MINUS: 0.8,
}
_PAN_STEP = 48


class CanvasScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._backdrop, self._camera = Backdrop(), Camera(nothing := Table("", 1, 1))
        self._size = nothing.width, nothing.height
        self._rect, self._view = FRect(0, 0, 1, 1), self._camera.view((100, 100), 1)
        self._still: tuple[object, pygame.Surface] | None = None
        self._panning_from: Point | None = None

    @property
    def unit(self) -> float:
        """Inches to an interface unit."""
        return self._view.scale / self._view.ppi

    def position_of(self, point: Point) -> Point:
        x, y = self._view.to_pixels(point)
        return self._rect.x + x / self._view.scale, self._rect.y + y / self._view.scale

    def point_at(self, at: Point) -> Point:
        view = self._camera.view(self._view.size, self._view.scale)
        return view.to_table(((at[0] - self._rect.x) * view.scale, (at[1] - self._rect.y) * view.scale))

    def draw_table(
        self,
        ui: Ui,
        rect: FRect,
        table: Table,
        marks: Sequence[Mark],
        photo: bytes = b"",
        show_through: float = 0,
    ) -> None:
        if self._size != (size := (table.width, table.height)):
            self._size, self._camera, self._backdrop = size, Camera(table), Backdrop()
        area = ui.pixels(rect)
        self._rect, self._view = rect, (view := self._camera.view(area.size, ui.scale))
        self._backdrop.look(view)
        key = view, table, photo, show_through, self._backdrop.is_settling
        if self._still is None or self._still[0] != key:
            still = self._backdrop.picture(view, table, {})
            if photo and show_through:
                draw_picture(layer := still.copy(), view, photo, size)
                layer.set_alpha(round(255 * show_through))
                still.blit(layer)
            draw_survey(still, view, table, grid=True)
            self._still = key, still
        ui.add(TABLE, rect)
        surface = ui.surface.subsurface(area)
        surface.blit(self._still[1])
        draw_marks(surface, view, marks, 0)
        draw_labels(surface, view, marks, 0)

    def is_busy(self) -> bool:
        return self._backdrop.is_settling

    def tick(self, seconds: float) -> None:
        self._backdrop.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        self._panning_from = self.point_at(pointer.at)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        if self._panning_from:
            x, y = self.point_at(pointer.at)
            self._camera.pan(self._panning_from[0] - x, self._panning_from[1] - y)

    def release(self, pointer: Pointer) -> None:
        self._panning_from = None

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        is_pan = self.host.settings.wheel == "pan" and not ctrl
        self._camera.pan(dx * _PAN_STEP * self.unit, -dy * is_pan * _PAN_STEP * self.unit)
        if not is_pan:
            self._camera.zoom_at(self.point_at(at), 1.15 ** min(max(dy, -8), 8))

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if key in _ZOOMS:
            self._camera.zoom_at(self._camera.centre, _ZOOMS[key])
        elif key in (pygame.K_0, pygame.K_HOME):
            self._camera.show_all()
