"""The file behind an editor, which never loses what a person or another program has written."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from game.errors import InputError
from game.files.library import FileLibrary
from game.files.toml_writing import text_to_edit
from game.files.writing import move_to_old, reporting_write_errors, write_file, write_keeping_old


class Workfile:
    """The file that an `EditableDocument` is saved to.

    Only a file in the player's folder is changed. Any other is copied there at the first save. If the file
    holds anything but what was last saved, that version is moved to the `old` folder before it is replaced.
    """

    def __init__(
        self, library: FileLibrary[Any], source: Path | None, as_opened: bytes, name: str = ""
    ) -> None:
        """`as_opened` is what the game would write for the unchanged document, and so needs no backup.

        With the document's `name`, the source is renamed when that changes, as a file made here is.
        """
        is_editable = (
            source is not None and source.suffix.lower() == library.suffix and library.is_personal(source)
        )
        self.path = source if is_editable else None
        self.error = ""  # why the last save failed, if it did
        self._library, self._written = library, as_opened
        self._filed_as = name  # the name that the file is named after, if it is to follow it

    def save(self, name: str, data: bytes) -> None:
        """Write the file, or set `error`. A file that was made here is renamed when `name` changes."""
        before = self.path
        try:
            was_changed_outside = self._was_changed_outside()
            is_renamed = self._filed_as not in ("", name)
            path = self._library.unused_path(name) if before is None or is_renamed else before
            if was_changed_outside:
                write_keeping_old(path, data)
            else:
                write_file(path, data)
            if path != before:
                self._filed_as = name
            self.path, self._written, self.error = path, data, ""
            if before and path != before:
                with reporting_write_errors(before):
                    if was_changed_outside:
                        move_to_old(before)
                    else:
                        before.unlink(missing_ok=True)
        except InputError as error:
            self.error = str(error)

    def latest_toml(self, remembered: str) -> str:
        """Return the TOML whose comments the next save should keep.

        That is the editor's `remembered` text, unless the player has since written in the file itself.
        """
        with suppress(InputError):  # the save that follows reports a file that cannot be read
            if self._was_changed_outside():
                return text_to_edit(self.path) or remembered
        return remembered

    def _was_changed_outside(self) -> bool:
        if self.path:
            with reporting_write_errors(self.path), suppress(FileNotFoundError):
                return self.path.read_bytes() != self._written
        return False

    def delete(self) -> None:
        """Remove the file, unless it holds anything but what was last saved here."""
        if self.path:
            with suppress(OSError):
                if self.path.read_bytes() == self._written:
                    self.path.unlink()
        self.path, self._filed_as = None, ""
