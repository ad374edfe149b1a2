"""Seeded games of every ruleset, at any stage."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from game.bot.playout import play_out, seat
from game.engine.dice import Dice
from game.engine.game import Game
from game.systems import RULESETS
from game.systems.deadzone.files.library import deadzone_setup
from game.systems.deathzap.files.library import deathzap_setup
from game.systems.eggzone.files.library import battle_setup, field_setup
from game.systems.zone_mortalis.files.library import zone_mortalis_setup

SETUPS: dict[str, Callable[[], Any]] = {
    "eggzone": battle_setup,
    "field-setup": field_setup,
    "zone-mortalis": zone_mortalis_setup,
    "deathzap": deathzap_setup,
    "deadzone": deadzone_setup,
}


def start(ruleset: str, setup: Any, seed: int) -> Game[Any]:
    return Game.start(RULESETS[ruleset], setup, Dice(seed))


def carry_on(game: Game[Any]) -> None:
    """Show its scene and take a default answer, a few times over."""
    for _ in range(6):
        if game.scene and game.decision:
            game.answer(game.decision.default())


def played(ruleset: str, seed: int, decisions: int | None) -> Game[Any]:
    """After so many random decisions, or with None at its end."""
    game = start(ruleset, SETUPS[ruleset](), seed)
    for _ in islice(play_out(game, seat(["random"] * 2, seed), thorough=False), decisions):
        pass
    return game
