"""A lesson in Egg Zone's army builder itself."""

from pygame import FRect

from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.army.transport_assignment import ArmyChange
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.ui.armies.builder import BuilderScreen
from game.systems.eggzone.ui.armies.document import ArmyDocument
from game.teach.lessons.tutor import ArmyAttempt
from game.ui.teach.army_lesson import ArmyLesson
from game.ui.teach.controller import LessonController
from game.ui.widgets import Ui


class _Exercise(ArmyDocument):
    """An army whose changes go back to the lesson's attempt, and not to a file."""

    def __init__(self, attempt: ArmyAttempt[ArmyChange]) -> None:
        super().__init__(attempt.army, STANDARD)
        self.game_data, self._attempt = standard_data(), attempt

    def save(self) -> None:
        self._attempt.army = self.army


class BuilderLesson(ArmyLesson[ArmyChange], BuilderScreen):
    """The army builder, with a lesson's step above it."""

    can_fight = False

    def __init__(self, controller: LessonController, attempt: ArmyAttempt[ArmyChange]) -> None:
        super().__init__(controller, attempt, _Exercise(attempt))

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        self._highlight_button(ui)

    def resume(self) -> None:
        """Stay open. A lesson uses the standard figures, so they are never out of date."""

    def _area(self, ui: Ui) -> FRect:
        return self._draw_step(ui, super()._area(ui))

    def _open_document(self) -> None:
        self.document = _Exercise(self.attempt)

    def _preview(self, change: ArmyChange) -> str:
        """Select the first line that it moves or removes."""
        after = dict(change.army.walk())
        lines = (place for place, entry in self.document.army.walk() if after.get(place) != entry)
        self.document.select(next(lines, self.document.place))
        return ""

    def _apply_change(self, change: ArmyChange) -> None:
        self.document.change(*change)
