"""Noticing that another program has saved a file."""

from collections.abc import Iterable
from pathlib import Path


class Watch:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._stamps = {path: stamp_of(path) for path in paths}

    def with_also(self, paths: Iterable[Path]) -> "Watch":
        wider = Watch(paths)
        wider._stamps |= self._stamps
        return wider

    def has_changed(self) -> bool:
        """Since it was last asked."""
        before, self._stamps = self._stamps, {path: stamp_of(path) for path in self._stamps}
        return before != self._stamps


def stamp_of(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
