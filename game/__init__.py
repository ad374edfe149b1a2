"""Egg Zone's public Python API. These names keep working in later releases; the modules below may change."""

import warnings
from pathlib import Path
from typing import Any

from game.bot.random_player import RandomPlayer
from game.engine.dice import Dice
from game.engine.game import Game
from game.engine.verdict import IllegalAnswer
from game.errors import InputError, InputWarning
from game.files.games import open_as_it_stood, write_game
from game.systems.eggzone.files import library  # importing `game.systems` registers every game
from game.systems.eggzone.rules.ruleset import EGG_ZONE

__all__ = [
    "Game",
    "IllegalAnswer",
    "InputError",
    "InputWarning",
    "RandomPlayer",
    "load_game",
    "new_game",
    "save_game",
]


def new_game(
    *,
    table: str | Path = library.QUICK_MAP,
    armies: tuple[str | Path, str | Path] = library.QUICK_ARMIES,
    scenario: str | Path = library.QUICK_SCENARIO,
    seed: int = 0,
) -> Game[Any]:
    """Start a battle, and return it waiting at its first decision. Each part is a name or a path."""
    return Game.start(EGG_ZONE, library.battle_setup(table, armies, scenario), Dice(seed))


def save_game(game: Game[Any], path: str | Path) -> None:
    """Write a game to a file. Anything there but an earlier point of this game is first moved to `old`."""
    write_game(game, Path(path))


def load_game(path: str | Path) -> Game[Any]:
    """Read a saved game. Raises `InputError` for a file that is damaged, or from a newer release.

    If a corrected rule refuses the step that was in progress, that step is ended, with an `InputWarning`.
    """
    game, notice = open_as_it_stood(Path(path))
    if notice:
        warnings.warn(notice, InputWarning, stacklevel=2)
    return game
