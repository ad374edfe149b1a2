"""The files of one kind that are on offer, such as maps: the game's own, then the player's."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

from game.errors import InputError, InputWarning
from game.files.tiled import SUFFIXES as MAP_SUFFIXES
from game.files.tiled import read_table
from game.files.writing import unused_path
from game.folders import bundled, personal
from game.table.terrain import Table

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Shelf(Generic[T]):
    noun: str
    suffixes: tuple[str, ...]
    read: Callable[[Path], T]
    shipped: tuple[str, ...]
    players_folder: str

    @property
    def suffix(self) -> str:
        """The one that the game writes."""
        return self.suffixes[0]

    def is_personal(self, path: Path) -> bool:
        return path.resolve().parent == personal(self.players_folder).resolve()

    def unused_path(self, name: str) -> Path:
        """In the player's folder, and not hidden by a shipped file of the same name."""
        return unused_path(
            personal(self.players_folder), name, self.suffix, [path.stem for path in self.paths()]
        )

    def paths(self) -> list[Path]:
        folders = [*[bundled(*self.shipped)] * bool(self.shipped), personal(self.players_folder)]
        return [
            path
            for folder in folders
            for path in sorted(folder.glob("*"))
            if path.suffix.lower() in self.suffixes
        ]

    @overload
    def every(self) -> tuple[dict[Path, T], list[str]]: ...
    @overload
    def every(self, read: Callable[[Path], U]) -> tuple[dict[Path, U], list[str]]: ...
    def every(self, read: Callable[[Path], Any] | None = None) -> tuple[dict[Path, Any], list[str]]:
        """All that can be read, perhaps by a more lenient reader. Then why the rest cannot."""
        found, unread = {}, []
        for path in self.paths():
            try:
                found[path] = (read or self.read)(path)
            except InputError as error:
                unread.append(str(error))
        return found, list(dict.fromkeys(unread))

    def get(self, name: str | Path) -> T:
        return self.read(self.find(name))

    def shipped_path(self, name: str) -> Path:
        """One of the game's own files, whatever the player has named theirs."""
        return bundled(*self.shipped, name + self.suffix)

    def named(self, name: str | Path) -> list[Path]:
        """The files on the shelf that have a name, the player's first."""
        paths = [path for path in self.paths() if _key(path.stem) == _key(str(name))]
        return sorted(paths, key=lambda path: not self.is_personal(path))

    def find(self, name: str | Path) -> Path:
        """By a file's path, or by its name on the shelf. The player's own comes before the game's."""
        path, *others = self.named(name) or [Path(name)]
        if others:
            message = f"“{name}” is taken as {path}. For the other {self.noun} of that name, give {others[0]}"
            warnings.warn(message, InputWarning, stacklevel=1)
        if not path.suffix and not path.is_file():
            names = ", ".join(sorted({_key(known.stem) for known in self.paths()}))
            raise InputError(f"there is no {self.noun} “{name}”. Give a file, or one of: {names}")
        return path


def outdoor_maps() -> list[Path]:
    tables = {path: MAPS.read(path) for path in MAPS.paths()}
    return [path for path, own in tables.items() if not (own.is_interior or own.is_cubes)]


def _key(name: str) -> str:
    return "-".join(name.casefold().split())


MAPS: Shelf[Table] = Shelf("map", MAP_SUFFIXES, read_table, ("maps",), "maps")
