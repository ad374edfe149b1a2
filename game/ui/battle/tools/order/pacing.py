"""Sharing the slow work on a draft out among the frames, so that none of them is late."""

from collections.abc import Callable
from time import perf_counter

from game.match.orders.draft import Draft
from game.match.orders.stand_in import StandIn
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.order.guides import OrderGuides
from game.ui.battle.tools.order.press import Grip, Press

_FOLLOWING_TIME = 0.004  # seconds that a frame waits for the draft to follow the mouse, before it is drawn


def frame_deadline() -> float:
    """Return the time until which this frame may wait for the draft to follow an input."""
    return perf_counter() + _FOLLOWING_TIME


class Pacer:
    """Decides which piece of work comes next: following the mouse, the guides, or the rest of the order."""

    def __init__(
        self, draft: Draft, stand_in: StandIn, guides: OrderGuides, follow: Callable[[TableCursor], None]
    ) -> None:
        """`follow` starts to redraft for the place that a drag has got to."""
        self._draft, self._stand_in, self._guides, self._follow = draft, stand_in, guides, follow
        self._has_moved = False  # the mouse has changed the draft since the last frame
        self._is_moving = False  # it did so in this frame
        self._next_cursor: TableCursor | None = None  # where a drag has got to, ahead of the draft
        self._is_stand_ins_turn = self._is_resting = False
        self.are_guides_put_off = False  # not at first, since the camera frames a new decision by its guides
        self.is_frame_full = False  # the coming frame has much to draw, and so cannot wait for the draft

    # Input

    def put_off_guides(self) -> None:
        """Leave any missing guides to `tick`, since the next frame is to show the effect of an input."""
        self.are_guides_put_off = True

    def note_drag(self) -> None:
        self._has_moved = self.are_guides_put_off = True

    def follow(self, cursor: TableCursor) -> None:
        """Follow a drag for a moment, or else keep its place until the draft is ready for it."""
        until, self.is_frame_full = 0 if self.is_frame_full else frame_deadline(), True
        self.wait_for_draft(until)
        # While there is nothing to show for what comes after the move, every other frame goes to that.
        self._is_resting = self._draft.is_touched and not (self._is_resting or self._stand_in.is_alike)
        if self._is_resting or self._draft.is_behind:  # if it began again in every frame, it might never end
            self._next_cursor = cursor
            return
        self._next_cursor = None
        self._follow(cursor)
        self.wait_for_draft(until)

    def follow_kept_place(self) -> None:
        """Start to follow a drag to the place that `follow` has kept, if there is one."""
        cursor, self._next_cursor = self._next_cursor, None
        if cursor:
            self._follow(cursor)

    @property
    def has_kept_place(self) -> bool:
        return self._next_cursor is not None

    def forget_kept_place(self) -> None:
        self._next_cursor = None

    def wait_for_draft(self, until: float) -> None:
        """Give the draft until some time to follow the input, so that this frame can show the result."""
        while self._draft.is_behind and perf_counter() < until:
            self._draft.work()

    # Frames

    def is_busy(self, press: Press | None, lead: str) -> bool:
        is_drafting = self._draft.is_behind or (self._draft.is_working and not _may_become_a_drag(press))
        return is_drafting or self._next_cursor is not None or self._guides.are_missing(lead)

    def start_frame(self) -> None:
        self._is_moving, self._has_moved = self._has_moved, False

    def prepare_guides(self, lead: str) -> None:
        """Work out the guides at once, unless that would hold up a press."""
        self.are_guides_put_off &= self._draft.is_behind or self._guides.are_missing(lead)
        while not self.are_guides_put_off and self._guides.are_missing(lead):
            self._guides.work(lead)

    def tick(self, press: Press | None, lead: str) -> None:
        """Do the most urgent piece of the work that is left."""
        draft, guides = self._draft, self._guides
        self._stand_in.update()
        # A drop is nearly always behind the mouse, and would otherwise leave no time for its passengers.
        self._is_stand_ins_turn = self._is_moving and not self._is_stand_ins_turn
        if draft.is_behind:
            if not (self._is_stand_ins_turn and self._stand_in.work()):
                draft.work()
        elif self._next_cursor and not self._is_moving:
            self.follow_kept_place()
        elif guides.are_marks_missing(lead) or (guides.are_missing(lead) and not self._is_moving):
            self._work_on_guides(lead)
        elif self._is_moving and press and self._stand_in.work():
            pass
        elif guides.are_missing(lead):
            self._work_on_guides(lead)
        elif not _may_become_a_drag(press):
            draft.work()

    def _work_on_guides(self, lead: str) -> None:
        self._guides.work(lead)
        self.is_frame_full = not self._guides.are_marks_missing(lead)


def _may_become_a_drag(press: Press | None) -> bool:
    """Return whether a squad is being pressed on, so that work on what is proposed for it may be wasted."""
    return press is not None and press.grip is Grip.SQUAD and not press.is_dragged
