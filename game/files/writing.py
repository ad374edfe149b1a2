"""Writing the player's files without losing any."""

import json
import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from pathvalidate import sanitize_filename

from game.disk import why_not_written, write_whole
from game.errors import InputError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {why_not_written(error)}") from error


def write_file(path: Path, data: bytes) -> None:
    with writing(path):
        write_whole(path, data)


def toml_value(value: object) -> str:
    """Text, a number, true or false, or a list of those. JSON spells them nearly as TOML does."""
    written = json.dumps(value, ensure_ascii=False)
    return written.encode(errors="replace").decode().replace("\x7f", r"\u007f")


def portable_name(name: str) -> str:
    """A file name that every system allows. Windows refuses some characters, and names such as Aux."""
    return sanitize_filename(name, platform="universal")


def unused_path(folder: Path, name: str, suffix: str, reserved: Collection[str] = ()) -> Path:
    """A file name that any system allows, and that nothing in the folder starts with."""
    stem = portable_name("-".join(re.findall(r"\w+", name.casefold()))[:50]) or "untitled"
    taken = {*reserved, *(path.name.casefold().partition(".")[0] for path in folder.glob("*"))}
    return folder / (next(free for free in _numbered(stem) if free not in taken) + suffix)


def set_aside(path: Path) -> Path:
    """Move a file to the `old` folder beside it, in place of deleting it. Gives its new path."""
    places = (path.parent / "old" / (stem + path.suffix) for stem in _numbered(path.stem))
    kept = next(place for place in places if not os.path.lexists(place))
    try:
        kept.parent.mkdir(exist_ok=True)
        return path.rename(kept)
    except OSError as error:
        raise InputError(f"{path}: cannot be moved to {kept.parent}: {why_not_written(error)}") from error


def supersede(path: Path, data: bytes) -> Path | None:
    """Write a file, and set aside any that it replaces. Gives the place where that one is now kept."""
    with writing(path):
        if path.exists() and not (path.is_file() and path.stat().st_size):
            path.write_bytes(data)  # a pipe or an empty file has nothing to keep, and a folder refuses
            return None
        path = path.resolve() if path.is_symlink() else path
        kept = set_aside(path) if path.exists() else None
    try:
        write_file(path, data)
    except InputError:
        if kept:
            with suppress(OSError):
                kept.rename(path)
        raise
    return kept


def where_kept(kept: Path | None) -> str:
    """A sentence to follow news of a file that was written. It is empty if that replaced nothing."""
    return f". The file that it replaces is kept as {kept}" if kept else ""


def _numbered(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))
