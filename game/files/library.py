"""Finding the files of one kind that are on offer, such as maps: the game's, and then the player's."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

from game.errors import InputError, InputWarning
from game.files.tiled import SUFFIXES as MAP_SUFFIXES
from game.files.tiled import read_table
from game.files.writing import unused_path
from game.folders import bundled_path, user_path
from game.table.terrain import Table

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class FileLibrary(Generic[T]):
    """The library of one kind of file, such as maps or armies.

    It covers a folder that comes with the game and one of the player's. `get` reads a file by its name or
    its path, and `read_all` reads them all.
    """

    noun: str  # what messages call one of the files
    suffixes: tuple[str, ...]
    read: Callable[[Path], T]
    shipped: tuple[str, ...]  # the parts of the path of the game's folder, or () if it ships none
    players_folder: str

    @property
    def suffix(self) -> str:
        """The suffix of the files that the game writes."""
        return self.suffixes[0]

    def is_personal(self, path: Path) -> bool:
        return path.resolve().parent == user_path(self.players_folder).resolve()

    def unused_path(self, name: str) -> Path:
        """Return a path for a new file in the player's folder, whose name no shipped file has."""
        return unused_path(
            user_path(self.players_folder), name, self.suffix, [path.stem for path in self.paths()]
        )

    def paths(self) -> list[Path]:
        folders = [user_path(self.players_folder)]
        if self.shipped:
            folders.insert(0, bundled_path(*self.shipped))
        return [
            path
            for folder in folders
            for path in sorted(folder.glob("*"))
            if path.suffix.lower() in self.suffixes
        ]

    @overload
    def read_all(self) -> tuple[dict[Path, T], list[str]]: ...
    @overload
    def read_all(self, read: Callable[[Path], U]) -> tuple[dict[Path, U], list[str]]: ...
    def read_all(self, read: Callable[[Path], Any] | None = None) -> tuple[dict[Path, Any], list[str]]:
        """Return every file that can be read, and the reason for each that cannot.

        Pass `read` to use a more lenient reader than the usual one.
        """
        found, unread = {}, []
        for path in self.paths():
            try:
                found[path] = (read or self.read)(path)
            except InputError as error:
                unread.append(str(error))
        return found, list(dict.fromkeys(unread))

    def get(self, name: str | Path) -> T:
        """Read a file, by its name or its path."""
        return self.read(self.find(name))

    def shipped_path(self, name: str) -> Path:
        """Return the path of one of the game's files, even if the player has one of the same name."""
        return bundled_path(*self.shipped, name + self.suffix)

    def key_of(self, path: Path | None) -> str:
        """Return a name for a file that holds wherever the game is installed, or "" for no file."""
        if path is None:
            return ""
        return f"{self.players_folder}/{path.name}" if self.is_personal(path) else path.name

    def key_for(self, contents: T) -> str:
        """Return the key of the first file that holds something, or "" if none does."""
        files, _ = self.read_all()
        return self.key_of(next((path for path in files if files[path] == contents), None))

    def recall(self, key: str, default: str | Path) -> T:
        """Read the file that has a key. If it has gone or cannot be read, get `default` in its place."""
        for path in self.paths():
            if self.key_of(path) == key:
                with suppress(InputError):
                    return self.read(path)
        return self.get(default)

    def paths_named(self, name: str | Path) -> list[Path]:
        """Return the files in the library that have a name, the player's first."""
        paths = [path for path in self.paths() if _key(path.stem) == _key(str(name))]
        return sorted(paths, key=lambda path: not self.is_personal(path))

    def find(self, name: str | Path) -> Path:
        """Return the path of a file, given its name or its path. The player's comes before the game's."""
        path, *others = self.paths_named(name) or [Path(name)]
        if others:
            message = f"“{name}” is taken as {path}. For the other {self.noun} of that name, give {others[0]}"
            warnings.warn(message, InputWarning, stacklevel=1)
        if not path.suffix and not path.is_file():
            names = ", ".join(sorted({_key(known.stem) for known in self.paths()}))
            raise InputError(f"there is no {self.noun} “{name}”. Give a file, or one of: {names}")
        return path


def outdoor_maps() -> list[Path]:
    """Return the maps that are neither interiors nor boards of cubes."""
    tables = {path: MAPS.read(path) for path in MAPS.paths()}
    return [path for path, table in tables.items() if not (table.is_interior or table.is_cubes)]


def _key(name: str) -> str:
    return "-".join(name.casefold().split())


def _read_map(path: Path) -> Table:
    """Read a map. The game's own are kept, since each set-up screen goes through them all."""
    is_shipped = path.parent == bundled_path("maps") and path.is_file()
    return _read_shipped_map(path, path.stat().st_mtime_ns) if is_shipped else read_table(path)


@lru_cache(maxsize=32)
def _read_shipped_map(path: Path, _saved_at: int) -> Table:
    return read_table(path)


MAPS: FileLibrary[Table] = FileLibrary("map", MAP_SUFFIXES, _read_map, ("maps",), "maps")
