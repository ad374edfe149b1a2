"""A table with no battle on it, to zoom and pan over."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.draw.ground import draw_map_annotations, draw_picture
from game.draw.labels.layer import draw_labels, mark_labels
from game.draw.overlays import draw_marks
from game.engine.marks import Mark
from game.table.measure import Point
from game.table.terrain import Table
from game.ui.camera import Camera
from game.ui.screen import TABLE, Host, Pointer, Screen
from game.ui.terrain.backdrop import Backdrop
from game.ui.widgets import Ui


class CanvasScreen(Screen):
    """A screen that shows a table, which can be zoomed and panned. A subclass calls `draw_table`."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._backdrop, self.camera = Backdrop(is_prompt=True), Camera(placeholder := Table("", 1, 1))
        self._size = placeholder.width, placeholder.height
        self._cached: tuple[object, pygame.Surface] | None = None
        self._panning_from: Point | None = None

    def draw_table(
        self,
        ui: Ui,
        rect: FRect,
        table: Table,
        marks: Sequence[Mark],
        photo: bytes = b"",
        photo_opacity: float = 0,
    ) -> None:
        """Draw a table and some marks. `photo_opacity` is how strongly a photo lies over it, from 0 to 1."""
        if self._size != (size := (table.width, table.height)):
            self._size, self.camera, self._backdrop = size, Camera(table), Backdrop(is_prompt=True)
        self._backdrop.look(view := self.camera.frame(ui, rect), table, {})
        key = view, table, photo, photo_opacity, self._backdrop.version
        if self._cached is None or self._cached[0] != key:
            self._backdrop.draw(picture := pygame.Surface(view.size), view)
            if photo and photo_opacity:
                draw_picture(layer := picture.copy(), view, photo, size)
                layer.set_alpha(round(255 * photo_opacity))
                picture.blit(layer)
            draw_map_annotations(picture, view, table, grid=True)
            self._cached = key, picture
        ui.add(TABLE, rect)
        surface = ui.surface.subsurface(ui.pixels(rect))
        surface.blit(self._cached[1])
        draw_marks(surface, view, marks, 0)
        draw_labels(surface, view, mark_labels(view, marks, 0))

    def is_busy(self) -> bool:
        return self._backdrop.is_settling

    def tick(self, seconds: float) -> None:
        self._backdrop.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        self._panning_from = self.camera.point_at(pointer.at)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        if self._panning_from:
            self.camera.drag(self._panning_from, pointer.at)

    def release(self, pointer: Pointer) -> None:
        self._panning_from = None

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        self.camera.wheel(at, dx, dy, self.host.settings.wheel == "pan" and not ctrl)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        self.camera.key(key)
