"""Writing the player's files without losing any."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from pathvalidate import sanitize_filename

from game.disk import why_not_written, write_atomically
from game.errors import InputError


@contextmanager
def reporting_write_errors(path: Path) -> Iterator[None]:
    """Turn any `OSError` in the block into an `InputError` that says why `path` cannot be written."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {why_not_written(error)}") from error


def write_file(path: Path, data: bytes) -> None:
    """Replace a file in one step, or raise `InputError`."""
    with reporting_write_errors(path):
        write_atomically(path, data)


def portable_name(name: str) -> str:
    """Return a file name that every system allows. Windows refuses some characters, and names like Aux."""
    return sanitize_filename(name, platform="universal")


def unused_path(folder: Path, name: str, suffix: str, reserved: Collection[str] = ()) -> Path:
    """Return a path for a new file, with a portable name that is not reserved or used in the folder."""
    stem = portable_name("-".join(re.findall(r"\w+", name.casefold()))[:50]) or "untitled"
    taken = {*reserved, *(path.name.casefold().partition(".")[0] for path in folder.glob("*"))}
    return folder / (next(free for free in _numbered_names(stem) if free not in taken) + suffix)


def move_to_old(path: Path) -> Path:
    """Move a file to the `old` folder beside it, in place of deleting it. Return its new path."""
    places = (path.parent / "old" / (stem + path.suffix) for stem in _numbered_names(path.stem))
    kept = next(place for place in places if not os.path.lexists(place))
    try:
        kept.parent.mkdir(exist_ok=True)
        return path.rename(kept)
    except OSError as error:
        raise InputError(f"{path}: cannot be moved to {kept.parent}: {why_not_written(error)}") from error


def write_keeping_old(path: Path, data: bytes) -> Path | None:
    """Write a file, first moving any that it replaces to `old`. Return where that one is kept, if any."""
    with reporting_write_errors(path):
        if path.exists() and not (path.is_file() and path.stat().st_size):
            path.write_bytes(data)  # a pipe or an empty file has nothing to keep, and a folder refuses
            return None
        path = path.resolve() if path.is_symlink() else path
        kept = move_to_old(path) if path.exists() else None
    try:
        write_file(path, data)
    except InputError:
        if kept:
            with suppress(OSError):
                kept.rename(path)
        raise
    return kept


def where_kept(kept: Path | None) -> str:
    """Return a sentence on where a replaced file is kept, to add to a message, or "" if there was none."""
    return f". The file that it replaces is kept as {kept}" if kept else ""


def _numbered_names(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))
