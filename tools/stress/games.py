"""Seeded games of every ruleset, at any stage."""

from itertools import islice
from typing import Any

from game import registry
from game.bot.playout import play_out, seat
from game.engine.dice import Dice
from game.engine.game import AnyGame, Game


def start(ruleset: str, setup: Any, seed: int) -> AnyGame:
    return Game.start(registry.rulesets()[ruleset], setup, Dice(seed))


def carry_on(game: AnyGame) -> None:
    """Show its scene and take a default answer, a few times over."""
    for _ in range(6):
        if game.scene and game.decision:
            game.answer(game.decision.default())


def played(ruleset: str, seed: int, decisions: int | None) -> AnyGame:
    """After so many random decisions, or with None at its end."""
    game = start(ruleset, registry.variants()[ruleset].default_setup(), seed)
    for _ in islice(play_out(game, seat(["random"] * 2, seed), thorough=False), decisions):
        pass
    return game
