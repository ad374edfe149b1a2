"""A lesson in the army builder itself."""

from pygame import FRect

from game.files.house import standard
from game.rules.eggzone.lifts import Change
from game.teach.lessons.tutor import ArmyAttempt
from game.ui.armies.builder import BuilderScreen
from game.ui.armies.draft import Draft
from game.ui.teach import panels
from game.ui.teach.sitting import Demonstration, Sitting
from game.ui.widgets import Ui, last, trimmed

_GAP = 8


class _Exercise(Draft):
    """It is judged in place of being saved."""

    def __init__(self, attempt: ArmyAttempt) -> None:
        super().__init__(attempt.army)
        self.figures, self._attempt = standard(), attempt

    def save(self) -> None:
        self._attempt.army = self.army


class ArmyLesson(BuilderScreen):
    can_fight = False

    def __init__(self, sitting: Sitting, attempt: ArmyAttempt) -> None:
        super().__init__(sitting.host, _Exercise(attempt))
        self.sitting, self.attempt = sitting, attempt
        self._demonstration: Demonstration[Change] | None = None

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if self.attempt.verdict is None or not self.attempt.step.solution:
            ui.spotlight(self.attempt.step.script.point_at)

    def resume(self) -> None:
        """Its figures are the standard ones, so they are never out of date."""

    def poll(self) -> bool:
        self.sitting.note_progress()
        return False

    def is_busy(self) -> bool:
        return self._demonstration is not None

    def tick(self, seconds: float) -> None:
        if self._demonstration and not self._demonstration.tick(seconds, self.host.settings.animation):
            self._demonstration = None

    def _room(self, ui: Ui) -> FRect:
        whole = super()._room(ui)
        side = whole.w * 0.36
        row = FRect(
            whole.topleft, (whole.w, max(panels.brief_height(ui, whole.w - side - _GAP, self.sitting), 110))
        )
        panels.brief(ui, trimmed(row, right=side + _GAP), self.sitting, self._retry, self._show_me)
        panels.outcome(ui, last(row, side), self.sitting, self.attempt.standing, None)
        return FRect(whole.x, row.bottom + _GAP, whole.w, whole.h - row.h - _GAP)

    def _foreshow(self, change: Change) -> None:
        """Select the first line that it moves or removes."""
        after = dict(change.army.walk())
        lines = (place for place, entry in self.draft.army.walk() if after.get(place) != entry)
        self.draft.select(next(lines, self.draft.place))

    def _retry(self) -> None:
        self.attempt.retry()
        self.draft, self._demonstration, self.sitting.was_shown = _Exercise(self.attempt), None, False

    def _show_me(self) -> None:
        self._retry()
        self.sitting.was_shown = True
        changes = list(self.attempt.solution())  # now, so that no click of the player's can upset them
        self._demonstration = Demonstration(
            iter(changes), self._foreshow, lambda own: self.draft.change(*own)
        )
