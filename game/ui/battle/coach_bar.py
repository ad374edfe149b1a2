"""The coach's line above the table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.draw import palette
from game.engine.answers import Answer
from game.engine.game import Game
from game.engine.marks import Report
from game.engine.verdict import Verdict
from game.teach.coach import Coach, Tip
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host
from game.ui.widgets import Action, Ui, trimmed

HEIGHT = 42
_IDLE = "I will speak up the first time that a rule matters, and before a likely blunder."


class CoachBar:
    def __init__(self, host: Host, game: Game[Any]) -> None:
        self._host, self._game, self._coach = host, game, Coach(host.progress.told)
        self.tip: Tip | None = None
        self._heard = len(game.events)
        self._spoke_at: object = None  # one line for a decision, one for its plan, and one for a refusal
        self._looked_at: object = None

    def listen(self, refusal: Verdict | None, report: Report | None) -> bool:
        """Gives whether it has something new to say."""
        game, occasion = self._game, (self._game.decision, refusal is not None and refusal.rule, bool(report))
        if occasion == self._spoke_at or (occasion, report) == self._looked_at:
            return False
        events, self._looked_at = game.events, (occasion, report)
        tip, self._heard = self._coach.tip(game, events[self._heard :], refusal, report), len(events)
        if tip:
            self.tip, self._spoke_at = tip, occasion
            self._host.change_progress(told=tuple(sorted(self._coach.told)))
        return tip is not None

    def objects_to(self, answer: Answer, carry_on: Action) -> bool:
        if (nudge := self._coach.nudge(self._game, answer)) is not None:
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
        words = tip.text if tip else _IDLE
        ui.add("coach", row, tip=words * (ui.width_of(words, 12.5) > row.w), label=words)
        ui.text(words, row, 12.5, palette.TEXT if tip else palette.DIM)
