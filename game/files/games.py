"""Opening a saved game of any ruleset, packed or autosaved."""

from pathlib import Path
from typing import Any

from game.engine import autosave, saves
from game.engine.game import Game
from game.rules import RULESETS


def open_game(path: Path) -> Game[Any]:
    path = path / autosave.HEAD if (path / autosave.HEAD).is_file() else path
    return autosave.load(path, RULESETS) if path.name == autosave.HEAD else saves.load(path, RULESETS)
