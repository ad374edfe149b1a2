"""Naming the player's copy of a ready-made force."""

from pathlib import Path
from typing import TypeVar

from game.files.library import FileLibrary
from game.systems.skirmish.files.heading import LONGEST_NAME

T = TypeVar("T")


def working_name(name: str, files: FileLibrary[T], path: Path | None) -> str:
    """Return the name to edit a force under. One from outside the player's folder gets “My” before it."""
    return name if path is None or files.is_personal(path) else f"My {name}"[:LONGEST_NAME]
