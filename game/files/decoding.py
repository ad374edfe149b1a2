"""Turning the bytes of a text file into text."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

from game.errors import InputError

# In order of trust. The first two are recognised by their byte order mark.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252"]
_MOST_CHAOS = 0.2  # the library's usual limit for how garbled a reading may look


def decode(path: Path, data: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, or raise `InputError`."""
    # The library's best guess would not do: it takes the UTF-8 of “£5 €3” for Windows-1252.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    reading = min(readings, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if (
        reading is None
        or "\0" in str(reading)
        or (reading.encoding == "cp1252" and reading.chaos > _MOST_CHAOS)
    ):
        raise InputError(
            f"{path}: not a text file, or not in an encoding that the game reads. Save it as UTF-8"
        )
    return str(reading)
