"""Finds the files that are shipped with the game, and the player's folder."""

import os
from functools import cache
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def bundled_path(*parts: str) -> Path:
    """Return a path under the shipped `assets` or `maps`.

    In a checkout, the checkout's folders are used, because an editable install holds a stale copy.
    """
    checkout = _PACKAGE.parent
    is_checkout = (checkout / "pyproject.toml").is_file() and (checkout / "assets").is_dir()
    return (checkout if is_checkout else _PACKAGE / "bundled").joinpath(*parts)


@cache
def font_file(is_bold: bool) -> Path:
    return bundled_path("assets", "fonts", f"Inter-{'SemiBold' if is_bold else 'Regular'}.ttf")


def user_path(*parts: str) -> Path:
    """Return a path in the player's folder, which the environment variable EGGZONE_HOME can move."""
    home = os.environ.get("EGGZONE_HOME") or platformdirs.user_data_dir("eggzone", appauthor=False)
    return Path(home).joinpath(*parts)
