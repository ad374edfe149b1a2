"""Writing the player's files without losing any."""

import json
import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from game.engine.saves import write_whole
from game.errors import InputError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from error


def write_file(path: Path, data: bytes) -> None:
    with writing(path):
        write_whole(path, data)


def toml_value(value: object) -> str:
    """Text, a number, true or false, or a list of those. JSON spells them nearly as TOML does."""
    written = json.dumps(value, ensure_ascii=False)
    return written.encode(errors="replace").decode().replace("\x7f", r"\u007f")


def unused_path(folder: Path, name: str, suffix: str, reserved: Collection[str] = ()) -> Path:
    """A file name that any system allows, and that nothing in the folder starts with."""
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:50] or "untitled"
    taken = {*reserved, *(path.name.casefold().partition(".")[0] for path in folder.glob("*"))}
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return folder / (next(free for free in stems if free not in taken) + suffix)


def set_aside(path: Path) -> Path:
    """Move a file to the `old` folder beside it, in place of deleting it."""
    kept = unused_path(path.parent / "old", path.stem, path.suffix)
    with writing(kept):
        kept.parent.mkdir(exist_ok=True)
        return path.rename(kept)


def supersede(path: Path, data: bytes) -> None:
    """Set a file aside and write another in its place. If that fails, the first is put back."""
    kept = set_aside(path) if os.path.lexists(path) else None
    try:
        write_file(path, data)
    except InputError:
        if kept:
            with suppress(OSError):
                kept.rename(path)
        raise
