"""A lesson's step, played as a match, so that the battle screen can show it."""

from game.bot.thinker import Thinker
from game.engine.answers import Answer
from game.engine.edits import Edit
from game.engine.ruleset import Topic
from game.match.match import Match
from game.teach.lessons.attempt import Attempt


class LessonMatch(Match):
    """A match whose inputs go through an `Attempt`, which plays the enemy and judges the learner."""

    gives_hints = False
    takes_orders = False

    def __init__(self, attempt: Attempt, thinker: Thinker, seed: int) -> None:
        self._attempt = attempt
        super().__init__(attempt.game, thinker, seed, is_practice=True)

    def answer(self, answer: Answer) -> None:
        self.make(answer)

    def edit(self, edit: Edit) -> None:
        self.make(edit)

    def make(self, gesture: Answer | Edit) -> None:
        self._attempt.make(gesture)
        self._refresh()

    def topics_for(self, side: int) -> tuple[Topic, ...]:
        return ()

    @property
    def can_undo(self) -> bool:
        return self._attempt.can_undo

    def undo_words(self) -> str:
        """Return plain words, since the game cannot tell the learner's answers from the enemy's."""
        return "your last answer"

    def undo(self) -> None:
        self._attempt.undo()
        self._refresh()

    def retry(self) -> None:
        """Go back to the start of the step."""
        self._attempt.retry()
        self._refresh()

    def _refresh(self) -> None:
        self._game = self._attempt.game  # an undo or a retry replaces the attempt's game
        super()._refresh()
