"""Keeping a game safe before another branches off it."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec

from game.engine import saves
from game.engine.game import Game
from game.files.writing import writing
from game.folders import personal


def original_path(game: Game[Any]) -> Path:
    """Named after all that has happened in it, so that it is kept once however often it is branched."""
    scene, story = game.scene, msgspec.json.encode([game.setup, game.history, game.step, game.seats])
    when = "finished" if game.outcome else f"turn {scene.turn}"
    mark = hashlib.blake2b(story, digest_size=4).hexdigest()
    return personal("saves", f"Original {mark}, {when}{saves.SUFFIX}")


def keep_original(game: Game[Any]) -> None:
    with writing(path := original_path(game)):
        saves.save(game, path)
