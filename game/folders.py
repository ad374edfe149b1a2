"""Where the game's own files and the player's files live."""

import os
from functools import cache
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def bundled(*parts: str) -> Path:
    """A path under the shipped `assets` or `maps`.

    A checkout's own folders come first, because an editable install holds a stale copy.
    """
    checkout = _PACKAGE.parent
    is_checkout = (checkout / "pyproject.toml").is_file() and (checkout / "assets").is_dir()
    return (checkout if is_checkout else _PACKAGE / "bundled").joinpath(*parts)


@cache
def font_file(is_bold: bool) -> Path:
    return bundled("assets", "fonts", f"Inter-{'SemiBold' if is_bold else 'Regular'}.ttf")


def personal(*parts: str) -> Path:
    """A path in the player's folder, which EGGZONE_HOME can move."""
    home = os.environ.get("EGGZONE_HOME") or platformdirs.user_data_dir("eggzone", appauthor=False)
    return Path(home).joinpath(*parts)
