"""The coach's line above the table."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.answers import Answer
from game.engine.marks import Report
from game.engine.verdict import Verdict
from game.match.match import Match
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.teach.coach import Coach, Tip
from game.ui.battle.docks.places import hung_from
from game.ui.battle.panels.close_cross import draw_close_cross
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host
from game.ui.stat_card import RULE_WIDTH
from game.ui.widgets import Action, Ui, last, trimmed

HEIGHT = 44  # the room that is kept for it, which holds two lines
_WIDEST = 780
_TEXT_SIZE, _LINE, _PAD = 12.5, 17, 12
_CLOSE_WIDTH = 22
_IDLE_TEXT = "I will speak up the first time that a rule matters, and before a likely blunder."


class CoachBar:
    """The bar that shows the coach's latest tip. It also brings up the coach's warnings of blunders."""

    def __init__(self, host: Host, match: Match) -> None:
        self._host, self._match, self._coach = host, match, Coach(host.progress.told)
        self.tip: Tip | None = None
        self._events_seen = len(match.view.events)  # how many events the coach has been told of
        # The coach speaks at most once on each occasion: a decision, a part of its draft, or a refusal.
        self._last_spoken_occasion: object = None
        self._last_checked: object = None  # the occasion and the report that it last considered

    def listen(self, refusal: Verdict | None, report: Report | None, parts: Sequence[Part] = ()) -> bool:
        """Tell the coach what has happened, and return whether it has something new to say.

        `parts` are those of the order that is being drafted, starting with the one in focus.
        """
        view, prompts = self._match.view, [part.decision.prompt for part in parts]
        focus = prompts[0].key if prompts else None
        occasion = view.decision, focus, refusal is not None and refusal.rule, bool(report)
        if occasion == self._last_spoken_occasion or (occasion, report) == self._last_checked:
            return False
        self._last_checked = occasion, report
        tip = self._coach.tip(view, view.events[self._events_seen :], refusal, report, prompts)
        self._events_seen = len(view.events)
        if tip:
            self.tip, self._last_spoken_occasion = tip, occasion
            self._host.change_progress(told=tuple(sorted(self._coach.told)))
        return tip is not None

    def objects_to(self, answer: Answer, carry_on: Action) -> bool:
        """Return whether the coach objects to an answer. If so, a dialog offers to `carry_on` with it."""
        return self._warn([self._coach.nudge(self._match.view, answer)], carry_on)

    def objects_to_orders(self, orders: Iterable[Order], carry_on: Action) -> bool:
        """Return whether the coach objects to any part of some orders. One dialog gives every objection."""
        parts = (part for order in orders for part in order.parts)
        return self._warn([self._coach.nudge(part.before, part.answer) for part in parts], carry_on)

    def _warn(self, nudges: Sequence[Verdict | None], carry_on: Action) -> bool:
        if words := "\n".join(str(nudge) for nudge in nudges if nudge is not None):
            replies = [
                Reply("cancel", "Think again"),
                Reply("yes", "Do it anyway", carry_on, is_primary=True),
            ]
            self._host.push(Dialog(self._host, "A word from the coach", words, replies))
        return bool(words)

    def draw(self, ui: Ui, room: FRect, open_rule: Callable[[str], object]) -> None:
        """Draw the latest tip at the top of some room, or with none, only the coach's name."""
        width, lines = ui.width_of("Coach", _TEXT_SIZE, True) + 2 * _PAD, tuple[str, ...]()
        if self.tip:
            width += RULE_WIDTH + _CLOSE_WIDTH + _PAD
            lines = ui.lines(self.tip.text, min(room.w, _WIDEST) - width, _TEXT_SIZE)
            width += max(ui.width_of(line, _TEXT_SIZE) for line in lines)
        rect = hung_from(room, (width, _LINE * max(len(lines), 1) + 10))
        ui.floating_panel("coach", rect, self.tip, partial(self._draw_tip, ui, rect, lines, open_rule))

    def _draw_tip(
        self, ui: Ui, rect: FRect, lines: Sequence[str], open_rule: Callable[[str], object]
    ) -> None:
        tip = self.tip
        ui.box(rect, palette.mix(palette.PANEL, palette.GOOD, 0.08), palette.GOOD if tip else palette.BORDER)
        ui.add("coach", rect, tip="" if tip else _IDLE_TEXT, label=tip.text if tip else _IDLE_TEXT)
        row = trimmed(rect, left=_PAD, right=4)
        row = trimmed(row, left=ui.text("Coach", row, _TEXT_SIZE, palette.GOOD, True) + 10)
        if tip:
            draw_close_cross(ui, "coach/close", last(row, _CLOSE_WIDTH), self._dismiss)
            row = trimmed(row, right=_CLOSE_WIDTH + 4)
            ui.rule_link("coach/rule", row, tip.rule, partial(open_rule, tip.rule))
        for number, line in enumerate(lines):
            ui.text(line, FRect(row.x, rect.y + 5 + _LINE * number, row.w, _LINE), _TEXT_SIZE)

    def _dismiss(self) -> None:
        self.tip = None
