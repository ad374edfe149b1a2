"""Telling the click that confirms a draft from the click that makes one."""

from game.table.measure import Point, distance
from game.ui.battle.tools.base import TableCursor
from game.ui.camera import CLICK_TOLERANCE

_SAME_PLACE = 8  # interface units that the mouse may drift between two clicks on one place


class SecondClick:
    """A watch for a click where the last click or drag ended, however long ago that was.

    A tool passes it every press, drag and release, and resets it when the draft changes in any other way.
    """

    def __init__(self) -> None:
        self.is_repeat = False  # the press that is held is on the same place, and has not become a drag
        self._place: Point | None = None  # where the mouse was last pressed, or dragged to
        self._is_dragged = False

    def press(self, cursor: TableCursor) -> None:
        self.is_repeat = self._is_within(cursor, _SAME_PLACE)
        self._place, self._is_dragged = cursor.at, False

    def drag(self, cursor: TableCursor) -> None:
        if self._place is not None and (self._is_dragged or not self._is_within(cursor, CLICK_TOLERANCE)):
            self._place, self._is_dragged, self.is_repeat = cursor.at, True, False

    def release(self) -> bool:
        """End a press, and return whether it was a second click."""
        was_repeat, self.is_repeat = self.is_repeat, False
        return was_repeat

    def reset(self) -> None:
        """Forget the place, so that the next click is a first one."""
        self._place, self._is_dragged, self.is_repeat = None, False, False

    def _is_within(self, cursor: TableCursor, units: float) -> bool:
        return self._place is not None and distance(self._place, cursor.at) <= units * cursor.unit
