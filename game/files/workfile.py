"""The file behind an editor that saves every change at once."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from game.errors import InputError
from game.files.library import Shelf
from game.files.writing import set_aside, supersede, write_file, writing


class Workfile:
    """Only a file in the player's own folder is changed. Any other is copied there at the first save."""

    def __init__(self, shelf: Shelf[Any], source: Path | None, as_opened: bytes) -> None:
        is_own = source is not None and source.suffix.lower() == shelf.suffix and shelf.is_personal(source)
        self.path = source if is_own else None
        self.trouble = ""  # with the last save
        self._shelf, self._written = shelf, as_opened
        self._filed_as = ""  # the name that a file made here is named after

    def save(self, name: str, data: bytes) -> None:
        before = self.path
        try:
            is_foreign = False  # whether a person or another program has written it since
            if before:
                with writing(before), suppress(FileNotFoundError):
                    is_foreign = before.read_bytes() != self._written
            is_renamed = self._filed_as not in ("", name)
            path = self._shelf.unused_path(name) if before is None or is_renamed else before
            (supersede if is_foreign else write_file)(path, data)
            if path != before:
                self._filed_as = name
            self.path, self._written, self.trouble = path, data, ""
            if before and path != before:
                with writing(before):
                    set_aside(before) if is_foreign else before.unlink(missing_ok=True)
        except InputError as error:
            self.trouble = str(error)

    def delete(self) -> None:
        """Remove the file, unless it holds anything but what was last saved here."""
        if self.path:
            with suppress(OSError):
                if self.path.read_bytes() == self._written:
                    self.path.unlink()
        self.path, self._filed_as = None, ""
