"""Noticing that another program has saved a file."""

from collections.abc import Iterable
from pathlib import Path


class FileWatcher:
    """A watch on some files. Poll `has_changed` to learn when any of them is saved, made or deleted."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._stamps = {path: stamp_of(path) for path in paths}

    def with_also(self, paths: Iterable[Path]) -> "FileWatcher":
        """Return a watch on these files and some more, which still notices any change not yet reported."""
        wider = FileWatcher(paths)
        wider._stamps |= self._stamps
        return wider

    def has_changed(self) -> bool:
        """Return whether any of the files has changed since the last call."""
        before, self._stamps = self._stamps, {path: stamp_of(path) for path in self._stamps}
        return before != self._stamps


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """Return a value that changes whenever a file does, or None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
