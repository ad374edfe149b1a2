"""Where on the table the window is looking."""

from game.draw.viewport import Viewport
from game.table.measure import Point
from game.table.terrain import Table

_MARGIN = 23  # room for the numbers along the table's sides
_MOST_ZOOM = 8


class Camera:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.zoom = 1.0  # 1 shows the whole table
        self.centre: Point = table.width / 2, table.height / 2

    def view(self, size: tuple[int, int], scale: float) -> Viewport:
        ppi = self.zoom * Viewport.fitting(self._table.width, self._table.height, size, _MARGIN * scale).ppi
        return Viewport(
            size, (self.centre[0] - size[0] / ppi / 2, self.centre[1] - size[1] / ppi / 2), ppi, scale
        )

    def show_all(self) -> None:
        self.zoom, self.centre = 1.0, (self._table.width / 2, self._table.height / 2)

    def pan(self, dx: float, dy: float) -> None:
        """By inches. The middle of the view stays over the table."""
        self.centre = (
            min(max(self.centre[0] + dx, 0), self._table.width),
            min(max(self.centre[1] + dy, 0), self._table.height),
        )

    def zoom_at(self, point: Point, factor: float) -> None:
        """The point stays where it is on the screen."""
        zoom = min(self.zoom * factor, _MOST_ZOOM)
        if zoom <= 1 + 1e-9:
            self.show_all()
            return
        share, self.zoom = 1 - self.zoom / zoom, zoom
        self.pan((point[0] - self.centre[0]) * share, (point[1] - self.centre[1]) * share)
