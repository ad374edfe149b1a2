"""The subjects of widgets that are dragged over, such as the small map, or dragged away, such as a card."""

from collections.abc import Callable
from dataclasses import dataclass

from game.table.measure import Point
from game.ui.widgets import Widget


@dataclass(frozen=True)
class DragArea:
    """The subject of a widget that hears where the mouse is, from a press on it until the release."""

    on_drag: Callable[[Point], None]


@dataclass(frozen=True)
class Draggable:
    """The subject of a widget that can be dragged onto another. A press that ends on itself is a click."""

    on_drag: Callable[[Point], None]
    on_drop: Callable[[Widget | None], None]  # given the widget under the mouse, or None if the drag was lost
