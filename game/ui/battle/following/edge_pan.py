"""Panning while something is dragged against the window's edge, so that a long move takes one drag."""

from game.table.measure import Point
from game.ui.camera import Camera, Framing

_BAND = 14  # interface units inside the window's edge in which a drag pans
_VOID = 130  # interface units past the table's edge at which it stops, which clears the bars
_SPEED = 650  # interface units a second


def edge_direction(camera: Camera, position: Point) -> Point:
    """Return which way a drag at a position pans, as −1, 0 or 1 along each axis."""
    view, table = camera.view, camera.table
    near, far = camera.position_of((0, 0)), camera.position_of((table.width, table.height))

    def along(axis: int) -> int:
        size = view.size[axis] / view.scale
        if position[axis] < _BAND and near[axis] < _VOID:
            return -1
        return 1 if position[axis] > size - _BAND and far[axis] > size - _VOID else 0

    return along(0), along(1)


def pan_at_edge(camera: Camera, position: Point, seconds: float) -> bool:
    """Pan for some time if a drag is at the edge, and return whether it did. The camera goes on following."""
    (across, down), ((x, y), ppi) = edge_direction(camera, position), camera.framing
    if not seconds or (across, down) == (0, 0):
        return False
    inches = min(_SPEED * seconds, _VOID) * camera.unit
    camera.go_to(Framing((x + across * inches, y + down * inches), ppi), at_once=True)
    return True
