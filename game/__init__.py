"""Egg Zone's public Python API. These names keep working in later releases; the modules below may change."""

from pathlib import Path
from typing import Any

from game.bot.random_player import RandomPlayer
from game.engine import saves
from game.engine.dice import Dice
from game.engine.game import Game
from game.engine.verdict import IllegalAnswer
from game.errors import InputError
from game.files import library
from game.files.games import open_game
from game.rules.eggzone.ruleset import EGG_ZONE

__all__ = ["Game", "IllegalAnswer", "InputError", "RandomPlayer", "load_game", "new_game", "save_game"]


def new_game(
    *,
    table: str | Path = library.QUICK_MAP,
    armies: tuple[str | Path, str | Path] = library.QUICK_ARMIES,
    scenario: str | Path = library.QUICK_SCENARIO,
    seed: int = 0,
) -> Game[Any]:
    """A battle, waiting at its first decision. Each part is the name of a shipped file, or a path."""
    return Game.start(EGG_ZONE, library.battle_setup(table, armies, scenario), Dice(seed))


def save_game(game: Game[Any], path: str | Path) -> None:
    saves.save(game, Path(path))


def load_game(path: str | Path) -> Game[Any]:
    """Raises `InputError` for a file that is damaged, or from a newer release."""
    return open_game(Path(path))
