"""The room that each docked panel may take, and the part of the table that they leave clear."""

from dataclasses import dataclass

from pygame import FRect

from game.ui.widgets import trimmed

MARGIN = 12  # between a panel and the window's edge
GAP = 8  # between two panels
TOP_BAR_HEIGHT = 46
LANE_WIDTHS = 224, 304  # the widest that a panel may be, on the left and on the right
STEADY_PANELS = "left", "report"  # the ids of the side panels that do not give way to the action
SMALL_MAP_SIZE = 164
HAND_SIZE = 178, 62
PROMPT_ROOM = 104  # the height that is kept clear for the prompt, which is enough for words above buttons
_WIDEST_PROMPT = 1140  # enough for an order's question and nine buttons, on one row


@dataclass(frozen=True)
class Places:
    """The parts of a window that are set aside for panels. No panel need fill its part."""

    window: FRect
    is_folded: tuple[bool, bool] = (False, False)  # the left panels, and the right ones

    @property
    def top_bar(self) -> FRect:
        return FRect(0, 0, self.window.w, TOP_BAR_HEIGHT)

    @property
    def small_map(self) -> FRect:
        return FRect(0, 0, SMALL_MAP_SIZE, SMALL_MAP_SIZE).move_to(bottomleft=self._inside.bottomleft)

    @property
    def hand(self) -> FRect:
        return FRect((0, 0), HAND_SIZE).move_to(bottomright=self._inside.bottomright)

    @property
    def prompt(self) -> FRect:
        """The room between the two bottom corners. The prompt stands in the middle of its bottom edge."""
        inside = self._inside
        width = min(inside.w - 2 * (self.hand.w + GAP), _WIDEST_PROMPT)
        return FRect(inside.centerx - width / 2, inside.y, width, inside.h)

    @property
    def middle(self) -> FRect:
        """The room between the side panels. Headings, such as the coach's, hang from its top edge."""
        return trimmed(self._inside, LANE_WIDTHS[0] + GAP, LANE_WIDTHS[1] + GAP)

    def lane(self, edge: int, prompt: FRect, notices_height: float = 0) -> FRect:
        """Return the room down the left edge (0) or the right (1), from any notices down to the corner.

        It ends above the prompt, if that reaches it.
        """
        inside, width = self._inside, LANE_WIDTHS[edge]
        lane = FRect(inside.right - width if edge else inside.x, inside.y, width, inside.h)
        below = (self.small_map, self.hand, prompt)
        lane.h = min(rect.top for rect in below if rect.colliderect(lane)) - GAP - lane.y
        return FRect(lane.x, lane.y + notices_height, lane.w, lane.h - notices_height)

    def clear(self, heading_height: float, prompt_height: float = 0) -> FRect:
        """Return the part of the window that no docked panel covers."""
        middle, below = self.middle, max(prompt_height, PROMPT_ROOM)
        left = self.small_map.right if self.is_folded[0] else middle.left
        right = self._inside.right if self.is_folded[1] else middle.right
        return FRect(left, middle.y + heading_height, right - left, middle.h - heading_height - below)

    @property
    def _inside(self) -> FRect:
        top = TOP_BAR_HEIGHT + GAP
        return FRect(MARGIN, top, self.window.w - 2 * MARGIN, self.window.h - top - MARGIN)


def hung_from(room: FRect, size: tuple[float, float]) -> FRect:
    """Return a rect of some size in the middle of a room's top edge."""
    return FRect((0, 0), size).move_to(midtop=room.midtop)
