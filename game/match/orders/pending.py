"""The slow work that a draft has in hand: following the player's last input, and weighing the result."""

from collections.abc import Iterator

from game.engine.marks import Preview
from game.engine.verdict import Verdict
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner, Meanings
from game.match.orders.wishes import Part, Wishes


class PendingInput:
    """A click or a drag whose meaning is still being worked out."""

    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self.has_meaning = False  # it has given one, though a better one may follow
        self.is_done = False

    def advance(self) -> Wishes | Verdict | None:
        """Do one piece of the work, and return the new wishes or the refusal that it finds, if any."""
        try:
            meaning = next(self._meanings)
        except StopIteration:
            self.is_done = True
            return None
        if meaning is not None:
            self.has_meaning = True
        return meaning


class PendingConsequences:
    """What one version of an order gets and risks, as far as that has been worked out."""

    def __init__(self, planner: AnyPlanner) -> None:
        self._planner = planner
        self._previews: Iterator[Preview] | None = None
        self.preview: Preview | None = None
        self.is_done = False

    def advance(self, order: Order | None, focus: Part | None) -> bool:
        """Do one piece of the work, and return whether it has changed the `preview`."""
        if self._previews is None:
            self._previews = self._planner.consequences(order, focus) if order and focus else iter(())
        preview = next(self._previews, None)
        self.is_done = preview is None
        if preview is None or preview is self.preview:
            return False
        self.preview = preview
        return True
