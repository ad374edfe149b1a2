"""A `Bookmark`, from which a lesson's step is played as many times as it takes."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple

from game.engine import game as engine
from game.engine.dice import Dice
from game.engine.game import AnyGame, Checkpoint, Game, StandingOrder
from game.engine.ruleset import AnyRuleset
from game.records import replace
from game.teach.moment import ENEMY, LEARNER
from game.teach.subject import StagedPosition
from game.teach.subjects import subject_name, subjects

_QUEUED_DICE = 500  # how many dice are queued for a step, by repeating the faces that it lists


class Bookmark(NamedTuple):
    """A snapshot of a game, from which any number of independent copies can be played on."""

    ruleset: AnyRuleset
    setup: Any
    step: engine.Step[object]
    history: tuple[engine.Step[object], ...] = ()

    @classmethod
    def of(cls, source: AnyGame | StagedPosition) -> "Bookmark":
        if isinstance(source, Game):
            return cls(source.ruleset, source.setup, source.step, tuple(source.history))
        return cls(source.ruleset, source.battle.setup, engine.Step(Checkpoint(source.battle.state, Dice(0))))

    @property
    def events(self) -> int:
        """The number of events in the game so far."""
        return sum(len(step.events) for step in (*self.history, self.step))

    def game(self) -> AnyGame:
        """Return a new game that starts from this snapshot."""
        game, declined_topics = Game(*self), subjects()[subject_name(self.ruleset)].declined_topics
        game.orders = {
            (side, topic): StandingOrder.DECLINE for side in (LEARNER, ENEMY) for topic in declined_topics
        }
        return game

    def with_each_pass(self) -> Iterator["Bookmark"]:
        """Yield this bookmark, and then one after passing up each thing that the active squad could do."""
        yield self
        game = self.game()
        active = _active_models(game)
        while active and _active_models(game) == active and game.decision and game.decision.passes():
            game.answer(game.decision.passes()[0])
            yield Bookmark.of(game)

    def with_dice(self, faces: tuple[int, ...]) -> "Bookmark":
        """Return a copy whose next dice show these faces, over and over.

        The engine replays its step in progress, so the dice already rolled in that step stay at the front.
        """
        checkpoint = self.step.checkpoint
        rolled = checkpoint.dice.roll(sum(len(event.dice) for event in self.step.events))[0]
        dice = replace(checkpoint.dice, queued=(*rolled, *islice(cycle(faces), _QUEUED_DICE)))
        return self._replace(step=replace(self.step, checkpoint=replace(checkpoint, dice=dice)))


def _active_models(game: AnyGame) -> set[str]:
    return {token.id for token in game.scene.tokens.values() if token.active}
