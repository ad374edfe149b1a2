"""A widget that can be dragged over, such as the small map."""

from collections.abc import Callable
from dataclasses import dataclass

from game.table.measure import Point


@dataclass(frozen=True)
class DragArea:
    """The subject of a widget that hears where the mouse is, from a press on it until the release."""

    on_drag: Callable[[Point], None]
