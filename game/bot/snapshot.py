"""A pending decision as plain data, with only what its side may know, to send to another process."""

from typing import Any

from msgspec import Struct, field

from game import registry
from game.bot.advice import Advice
from game.bot.bot import Bot
from game.engine.dice import Dice
from game.engine.game import AnyGame, Checkpoint, Game, Step


class _ReplayedDice(Dice, frozen=True):
    """Dice that repeat what a step has rolled so far. They lack the game's seed, so they foretell nothing."""

    numbers: dict[int, int] = field(default_factory=dict)

    @property
    def is_unknown(self) -> bool:
        return self.drawn not in self.numbers

    def number(self, index: int) -> int:
        return self.numbers.get(index, 0)


class DecisionSnapshot(Struct, frozen=True):
    """A snapshot holds all that it takes to play a step again, up to its pending decision.

    It stands in for the step's coroutine, which cannot be pickled.
    Make one with `take_snapshot`, and answer it with `advice_for`.
    """

    ruleset: str
    setup: Any
    step: Step[object]


def take_snapshot(game: AnyGame) -> DecisionSnapshot:
    """Return a snapshot of a game's pending decision, with only what the deciding side may know."""
    assert game.decision is not None
    step, ruleset = game.step, game.ruleset
    dice, drawn = step.checkpoint.dice, game.dice.drawn
    start = ruleset.seen_by(
        ruleset.view(game.setup, step.checkpoint.state), game.decision.prompt.side, game.now
    )
    replayed = _ReplayedDice(
        0,
        dice.drawn,
        dice.queued[: len(dice.queued) - len(game.dice.queued)],
        dice.typed,
        {index: dice.number(index) for index in range(dice.drawn, drawn)},
    )
    return DecisionSnapshot(ruleset.name, game.setup, Step(Checkpoint(start.state, replayed), step.inputs))


def advice_for(snapshot: DecisionSnapshot, bot: Bot) -> Advice:
    """Rebuild the decision in a snapshot, and return a bot's advice on it."""
    game = Game(registry.rulesets()[snapshot.ruleset], snapshot.setup, snapshot.step)
    assert game.decision is not None
    return bot.advise(game.decision, game.now)
