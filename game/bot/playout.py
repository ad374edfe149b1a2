"""Playing whole games between computer players."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.bot.random_player import RandomPlayer
from game.engine.answers import Answer
from game.engine.decisions import Decision
from game.engine.game import AnyGame
from game.engine.ruleset import Position

_MOST_DECISIONS = 20_000  # a game takes a few hundred


class Agent(Protocol):
    """Anything that can answer a decision, such as a `Bot` or a `RandomPlayer`."""

    def answer(self, decision: Decision[Any], now: Position) -> Answer: ...


PLAYERS: dict[str, Callable[[str], Agent]] = {
    "random": RandomPlayer,
    **{strength.value: partial(Bot, strength=strength) for strength in Strength},
}


class BrokenGame(Exception):
    """A game broke an invariant, or would not end. That is a bug in the rules."""


def make_players(names: Sequence[str], seed: int) -> list[Agent]:
    """Make a player for each side from its name in `PLAYERS`, each with a different seed."""
    return [PLAYERS[name](f"{seed}/{side}") for side, name in enumerate(names)]


def play_out(game: AnyGame, players: Sequence[Agent], thorough: bool = True) -> Iterator[AnyGame]:
    """Play to the end, checking the invariants and yielding after every decision.

    The thorough check is a fifth of a random game's time. Without it, only the last position gets one.
    """
    for _ in range(_MOST_DECISIONS):
        if game.decision is None:
            return
        side = game.decision.prompt.side
        game.answer(players[side].answer(game.decision, game.ruleset.seen_by(game.now, side, game.now)))
        if faults := game.ruleset.faults(game.now, thorough or game.decision is None):
            raise BrokenGame("; ".join(faults))
        yield game
    raise BrokenGame(f"still not over after {_MOST_DECISIONS} decisions")


def finish(game: AnyGame, players: Sequence[Agent], thorough: bool = True) -> None:
    """Play a game to the end, as `play_out` does."""
    for _ in play_out(game, players, thorough):
        pass


def rules_used(game: AnyGame) -> list[str]:
    """Return the number of every rule that a game's log cites, in the rulebook's order."""
    used = {rule for event in game.events for rule in (event.rule, *event.also) if rule}
    return sorted(used, key=lambda rule: [(part[0].isalpha(), len(part), part) for part in rule.split(".")])
