"""The coach's line above the table."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.answers import Answer
from game.engine.marks import Report
from game.engine.verdict import Verdict
from game.match.match import Match
from game.teach.coach import Coach, Tip
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host
from game.ui.widgets import Action, Ui, trimmed

HEIGHT = 42
_IDLE_TEXT = "I will speak up the first time that a rule matters, and before a likely blunder."


class CoachBar:
    """The bar that shows the coach's latest tip. It also brings up the coach's warnings of blunders."""

    def __init__(self, host: Host, match: Match) -> None:
        self._host, self._match, self._coach = host, match, Coach(host.progress.told)
        self.tip: Tip | None = None
        self._events_seen = len(match.view.events)  # how many events the coach has been told of
        # The coach speaks at most once on each occasion: a decision, its draft, or a refusal.
        self._last_spoken_occasion: object = None
        self._last_checked: object = None  # the occasion and the report that it last considered

    def listen(self, refusal: Verdict | None, report: Report | None) -> bool:
        """Tell the coach what has happened, and return whether it has something new to say."""
        view = self._match.view
        occasion = view.decision, refusal is not None and refusal.rule, bool(report)
        if occasion == self._last_spoken_occasion or (occasion, report) == self._last_checked:
            return False
        self._last_checked = occasion, report
        tip = self._coach.tip(view, view.events[self._events_seen :], refusal, report)
        self._events_seen = len(view.events)
        if tip:
            self.tip, self._last_spoken_occasion = tip, occasion
            self._host.change_progress(told=tuple(sorted(self._coach.told)))
        return tip is not None

    def objects_to(self, answer: Answer, carry_on: Action) -> bool:
        """Return whether the coach objects to an answer. If so, a dialog offers to `carry_on` with it."""
        if (nudge := self._coach.nudge(self._match.view, answer)) is not None:
            replies = [
                Reply("cancel", "Think again"),
                Reply("yes", "Do it anyway", carry_on, is_primary=True),
            ]
            self._host.push(Dialog(self._host, "A word from the coach", str(nudge), replies))
        return nudge is not None

    def draw(self, ui: Ui, rect: FRect, open_rule: Callable[[str], object]) -> None:
        box = FRect(rect.x, rect.y + 8, rect.w, rect.h - 8)
        ui.box(
            box, palette.mix(palette.PANEL, palette.GOOD, 0.1), palette.GOOD if self.tip else palette.BORDER
        )
        row = box.inflate(-24, 0)
        row = trimmed(row, left=ui.text("Coach", row, 12.5, palette.GOOD, True) + 10)
        if tip := self.tip:
            row = trimmed(row, right=ui.link("coach/rule", row, tip.rule, partial(open_rule, tip.rule)) + 8)
        words = tip.text if tip else _IDLE_TEXT
        ui.add("coach", row, tip=words if ui.width_of(words, 12.5) > row.w else "", label=words)
        ui.text(words, row, 12.5, palette.TEXT if tip else palette.DIM)
