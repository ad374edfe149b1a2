"""What a lesson adds to the screen on which a game's armies are built."""

from abc import abstractmethod
from typing import Any, Generic

from pygame import FRect

from game import registry
from game.engine.rule_values import RuleValues
from game.teach.lessons.tutor import ArmyAttempt, C
from game.ui.screen import Screen
from game.ui.teach import panels
from game.ui.teach.controller import Demonstration, LessonController
from game.ui.widgets import Ui, last, trimmed

_GAP = 8


class ArmyLesson(Screen, Generic[C]):
    """The base of the screens for a lesson in army building.

    A subclass may inherit from a builder's screen as well, to which any further arguments go.
    """

    def __init__(self, controller: LessonController, attempt: ArmyAttempt[C], *rest: Any) -> None:
        super().__init__(controller.host, *rest)
        self.controller, self.attempt = controller, attempt
        self._demonstration: Demonstration[C] | None = None
        self._next_button = ""  # the button that the demonstration is about to press

    @property
    def house_rules(self) -> RuleValues | None:
        """The standard rules, as in every lesson."""
        return registry.rulesets()[self.controller.lesson.subject.name].standard_rules

    @abstractmethod
    def _open_document(self) -> None:
        """Open the attempt's army for editing. Each change goes back to the attempt, and is not saved."""

    @abstractmethod
    def _preview(self, change: C) -> str:
        """Show a change coming, and return the id of the button that would make it, if there is one."""

    @abstractmethod
    def _apply_change(self, change: C) -> None: ...

    def poll(self) -> bool:
        self.controller.note_progress()
        return False

    def is_busy(self) -> bool:
        return self._demonstration is not None

    def tick(self, seconds: float) -> None:
        if self._demonstration and not self._demonstration.tick(seconds, self.host.settings.animation):
            self._demonstration = None

    def _draw_step(self, ui: Ui, whole: FRect) -> FRect:
        """Draw the step and its verdict, and return the room that is left below them."""
        outcome_width = whole.w * 0.36
        row = FRect(
            whole.topleft,
            (
                whole.w,
                max(panels.instructions_height(ui, whole.w - outcome_width - _GAP, self.controller), 110),
            ),
        )
        panels.draw_instructions(
            ui, trimmed(row, right=outcome_width + _GAP), self.controller, self._retry, self._show_me
        )
        panels.draw_outcome(ui, last(row, outcome_width), self.controller, self.attempt.current_verdict, None)
        return FRect(whole.x, row.bottom + _GAP, whole.w, whole.h - row.h - _GAP)

    def _highlight_button(self, ui: Ui) -> None:
        """Highlight the button that the step or its solution is about. Call it once all else is drawn."""
        if self._demonstration and self._next_button:
            ui.spotlight([self._next_button])
        elif self.attempt.verdict is None or not self.attempt.step.solution:
            ui.spotlight(self.attempt.step.script.point_at)

    def _retry(self) -> None:
        self.attempt.retry()
        self._open_document()
        self._demonstration, self._next_button, self.controller.was_shown = None, "", False

    def _show_me(self) -> None:
        self._retry()
        self.controller.was_shown = True
        changes = list(self.attempt.solution())  # now, so that no click of the player's can upset them
        self._demonstration = Demonstration(iter(changes), self._announce, self._apply_change)

    def _announce(self, change: C) -> None:
        self._next_button = self._preview(change)
