"""What every Zone Mortalis file starts with, and how to tell one from Egg Zone's, which are TOML too."""

import re
from pathlib import Path
from typing import Any

from game.errors import InputError
from game.files.reading import lower_keys, read_toml, refuse_if_newer

GAME = "zone-mortalis"

_TELLTALES = {
    "force": {"units", "profiles", "weapons"},
    "mission": {"rounds", "catastrophes", "depth", "reserves_by", "objective_vp", "unit_vp"},
}


def kind_of(path: Path) -> str | None:
    """“force” or “mission”, or None for a file of another game."""
    return _kind(lower_keys(path, read_toml(path)))


def read_body(path: Path, noun: str, version: int) -> dict[str, Any]:
    data: dict[str, Any] = lower_keys(path, read_toml(path))
    if "battlegroups" in data or not _is_ours(data.get("game", GAME)):
        raise InputError(f"{path}: not a Zone Mortalis {noun}, but a file of another game")
    if noun in _TELLTALES and (kind := _kind(data)) not in (noun, None):
        raise InputError(f"{path}: a Zone Mortalis {kind}, not a {noun}")
    written = str(data.get("format", version)).strip()
    if not re.fullmatch(r"\d{1,6}(\.0)?", written):
        raise InputError(f"{path}: format: expected a whole number, such as {version}")
    refuse_if_newer(path, int(float(written)), version, noun)
    return {key: value for key, value in data.items() if key not in ("game", "format")}


def plain(text: str) -> str:
    """One of our own words, however it is spelt: “Rapid-Fire” is “rapid fire”."""
    return " ".join(re.split(r"[\s_-]+", text.strip().lower()))


def _is_ours(game: object) -> bool:
    return plain(str(game)) == plain(GAME)


def _kind(data: dict[str, Any]) -> str | None:
    if "battlegroups" in data:
        return None
    told = next((kind for kind, keys in _TELLTALES.items() if keys & data.keys()), None)
    return told or (("force" if "faction" in data else "mission") if _is_ours(data.get("game")) else None)
