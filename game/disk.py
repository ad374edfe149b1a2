"""Replaces a file safely, and says why a write failed."""

import os
from contextlib import suppress
from pathlib import Path

# Windows gives "access denied", "sharing violation" or "lock violation" for a file that is open elsewhere.
_IN_USE = 5, 32, 33


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves either the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")  # another window may be writing it too
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError:
        with suppress(OSError):  # left there, it would take up room on a full disk
            partial.unlink()
        raise


def why_not_written(error: OSError) -> str:
    """Return the system's reason for a failed write, with advice where that reason would mislead."""
    reason = (error.strerror or str(error)).rstrip(".")
    if getattr(error, "winerror", None) in _IN_USE:
        return f"{reason}. If another program has the file open, close it there and try again"
    return reason
