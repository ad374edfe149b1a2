"""Opening and saving games of any ruleset."""

from pathlib import Path

from game import registry
from game.engine import saves
from game.engine.game import AnyGame
from game.errors import InputError
from game.files.writing import write_file, write_keeping_old
from game.match import autosave


def open_game(path: Path) -> AnyGame:
    """Open a save, or an autosave by its folder or its head file.

    Raises `StaleStep` if a rule has changed since it was saved.
    """
    path = path / autosave.HEAD if (path / autosave.HEAD).is_file() else path
    stored = autosave.read(path) if path.name == autosave.HEAD else saves.read(path)
    with saves.reporting_damage(path):
        return saves.restore(path, stored, registry.rulesets())


def open_as_it_stood(path: Path) -> tuple[AnyGame, str]:
    """Open a saved game, and return it with a notice if a changed rule ended its unfinished step."""
    try:
        return open_game(path), ""
    except saves.StaleStep as stale:
        with saves.reporting_damage(path):
            return stale.from_present(), f"{stale}. That step is ended, with the pieces where they stood"


def write_game(game: AnyGame, path: Path) -> None:
    """Save a game. Unless the file held an earlier point of the same game, what it held is kept in `old`."""
    try:
        is_same_game = saves.leads_to(saves.read(path), game)
    except InputError:
        is_same_game = False
    (write_file if is_same_game else write_keeping_old)(path, saves.encode_game(game))
