"""A lesson in Deadzone's force picker itself. The scene sets the budget, so there is no bar for it."""

from functools import partial

from pygame import FRect

from game.systems.deadzone.teach.picker_goals import ForceChange, PickedForce
from game.systems.deadzone.ui.document import DeadzoneForceDocument
from game.systems.deadzone.ui.panel import GAP, PickerPanel
from game.teach.lessons.tutor import ArmyAttempt
from game.ui.editors import draw_undo_buttons, undo_on_key
from game.ui.screens.links import open_rule
from game.ui.teach.army_lesson import ArmyLesson
from game.ui.teach.controller import LessonController
from game.ui.widgets import ESCAPE, Ui, centred, last, split

_FOOT = 32


class _Exercise(DeadzoneForceDocument):
    """A force whose changes go back to the lesson's attempt, and not to a file."""

    def __init__(self, attempt: ArmyAttempt[ForceChange]) -> None:
        super().__init__(*attempt.army)
        self._attempt = attempt

    def save(self) -> None:
        self._attempt.army = PickedForce(self.force, self.budget)


class PickerLesson(ArmyLesson[ForceChange]):
    """The force picker, with a lesson's step above it."""

    def __init__(self, controller: LessonController, attempt: ArmyAttempt[ForceChange]) -> None:
        super().__init__(controller, attempt)
        self._panel = PickerPanel(
            _Exercise(attempt), partial(open_rule, self.host, controller.lesson.subject.rulebook)
        )

    @property
    def document(self) -> DeadzoneForceDocument:
        return self._panel.document

    def draw(self, ui: Ui) -> None:
        document, room = self.document, self._draw_step(ui, centred(ui.rect.inflate(8, 8), 1500, 10_000))
        self._panel.draw(ui, FRect(room.topleft, (room.w, room.h - _FOOT - GAP)))
        undo, leave = split(last(FRect(room.x, room.bottom - _FOOT, room.w, _FOOT), 290), 2)
        draw_undo_buttons(ui, document, undo)
        ui.button("back", leave, "Leave the lesson", self.close, keys=ESCAPE, tip="Esc", size=13)
        self._highlight_button(ui)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        undo_on_key(self.document, key, ctrl, shift)

    def _open_document(self) -> None:
        self._panel.document = _Exercise(self.attempt)

    def _preview(self, change: ForceChange) -> str:
        is_added = len(change.army.force.models) > len(self.document.force.models)
        return f"{'more' if is_added else 'fewer'}/{change.profile.name}"

    def _apply_change(self, change: ForceChange) -> None:
        self.document.change(change.army.force)
