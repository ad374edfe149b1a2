"""The two stacks of panels beside a table, with the stat card and the log that go on the right."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from game.engine.events import Event
from game.engine.scene import StatCard
from game.ui.battle.docks.inspector import Inspector
from game.ui.battle.docks.lane import Lane, Panel
from game.ui.battle.docks.places import LANE_WIDTHS
from game.ui.battle.panels.card import draw_pinnable_card, pinnable_card_height
from game.ui.battle.panels.log import draw_log_panel, log_height
from game.ui.by_identity import ByIdentity
from game.ui.stat_card import OpenRule
from game.ui.widgets import Ui

_WIDTH = LANE_WIDTHS[1]
_TALLEST_LOG = 460


class SideLanes:
    """What the player has opened, pinned or folded beside the table, in a battle or a replay."""

    def __init__(self, card_of: Callable[[str], StatCard], open_rule: OpenRule, pin_key: str = "") -> None:
        """`pin_key` is the name of the key that pins a card, if the screen has one."""
        self.lanes = Lane(0), Lane(1)
        self.inspector = Inspector(card_of)
        self._open_rule, self._pin_key = open_rule, pin_key
        self._is_log_open = False

    @property
    def is_folded(self) -> tuple[bool, bool]:
        return self.lanes[0].is_folded, self.lanes[1].is_folded

    @property
    def shows_log(self) -> bool:
        return self._is_log_open and not self.lanes[1].is_folded

    def toggle_log(self) -> None:
        self._is_log_open, self.lanes[1].is_folded = not self.shows_log, False

    def close_one(self) -> bool:
        """Unpin the card, or else close the log. Return whether either was on show."""
        if self.lanes[1].is_folded or not (self.inspector.pinned or self._is_log_open):
            return False
        if self.inspector.pinned:
            self.inspector.unpin()
        else:
            self.toggle_log()
        return True

    def card_panel(self, ui: Ui) -> Iterator[Panel]:
        """Yield the stat card's panel, if a model is pointed at or pinned."""
        inspector = self.inspector
        if card := inspector.card:
            unpin = inspector.unpin if inspector.piece == inspector.pinned else None
            draw = partial(draw_pinnable_card, ui, card, self._open_rule, unpin, self._pin_key)
            key = ByIdentity(card), unpin is None
            yield Panel("card", (_WIDTH, pinnable_card_height(ui, _WIDTH, card)), key, draw)

    def log_panel(self, ui: Ui, events: Sequence[Event], source: Hashable) -> Iterator[Panel]:
        """Yield the log's panel, if it is open. `source` stands for the log that the events begin."""
        if self._is_log_open:
            draw = partial(draw_log_panel, ui, events, self._open_rule, close=self.toggle_log)
            height = log_height(ui, _WIDTH, events, _TALLEST_LOG)
            yield Panel("log", (_WIDTH, height), (source, len(events)), draw)
