"""Seeded games of every ruleset, at any stage."""

from itertools import islice
from typing import Any

from game import registry
from game.bot.playout import make_players, play_out
from game.engine.dice import Dice
from game.engine.game import AnyGame, Game


def start_game(ruleset: str, setup: Any, seed: int) -> AnyGame:
    return Game.start(registry.rulesets()[ruleset], setup, Dice(seed))


def play_defaults(game: AnyGame) -> None:
    """Build a game's scene and take the default answer a few times, to show that it can be played."""
    for _ in range(6):
        if game.scene and game.decision:
            game.answer(game.decision.default())


def play_randomly(ruleset: str, seed: int, decisions: int | None, setup: Any = None) -> AnyGame:
    """Return a game after so many random decisions, or at its end if `decisions` is None."""
    game = start_game(ruleset, setup or registry.variants()[ruleset].default_setup(), seed)
    for _ in islice(play_out(game, make_players(["random"] * 2, seed), thorough=False), decisions):
        pass
    return game
