"""What the skirmish games' files have in common, such as the heading that says which game each is for."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from game import registry
from game.errors import InputError
from game.files.reading import look_up, lower_keys, read_toml, refuse_if_newer

LONGEST_NAME = 80

Name = Annotated[str, Meta(pattern=r"\S", max_length=LONGEST_NAME)]


@dataclass(frozen=True)
class FileHeading:
    """How one game's files are recognised: by their `game` and `format` keys, or else by their other keys."""

    game: str
    title: str
    identifying_keys: Mapping[str, set[str]]  # by kind of file: keys that only that kind has

    def kind_of(self, path: Path) -> str | None:
        """Return a file's kind, such as “force” or “mission”, or None for a file of another game."""
        return self._kind(_read(path))

    def read_body(self, path: Path, noun: str, version: int) -> dict[str, Any]:
        """Read a file, check it is this game's `noun` and not too new, and return all but its heading."""
        data = _read(path)
        if self._is_foreign(data):
            other = f" (“{data['game']}”)" if "game" in data else ""
            raise InputError(f"{path}: not a {self.title} {noun}, but a file of another game{other}")
        if noun in self.identifying_keys and (kind := self._kind(data)) not in (noun, None):
            raise InputError(f"{path}: a {self.title} {kind}, not a {noun}")
        written = str(data.get("format", version)).strip()
        if not re.fullmatch(r"\d{1,6}(\.0)?", written):
            raise InputError(f"{path}: format: expected a whole number, such as {version}")
        refuse_if_newer(path, int(float(written)), version, noun)
        return body_of(data)

    def keys_as_written(self, data: Mapping[str, Any], version: int) -> dict[str, Any]:
        """Return those of `game` and `format` that a file has, spelt as the game would write them."""
        return {key: value for key, value in (("game", self.game), ("format", version)) if key in data}

    def _is_foreign(self, data: Mapping[str, Any]) -> bool:
        return "battlegroups" in data or _letters(str(data.get("game", self.game))) != _letters(self.game)

    def _kind(self, data: Mapping[str, Any]) -> str | None:
        if self._is_foreign(data):
            return None
        identified = next((kind for kind, keys in self.identifying_keys.items() if keys & data.keys()), None)
        is_force = "faction" in data or "mission" not in self.identifying_keys
        return identified or (("force" if is_force else "mission") if "game" in data else None)


def body_of(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return a file's data without its heading."""
    return {key: value for key, value in data.items() if key not in ("game", "format")}


def normalise_term(text: str) -> str:
    """Return a game term in its usual spelling: “Rapid-Fire” becomes “rapid fire”."""
    return " ".join(re.split(r"[\s_-]+", text.strip().lower()))


def raise_if_faults(faults: Sequence[object], verdict: str) -> None:
    """Raise `InputError` if there are any faults, with `verdict` and then a line for each."""
    if faults:
        raise InputError(f"{verdict}:" + "".join(f"\n  {fault}" for fault in faults))


def _read(path: Path) -> dict[str, Any]:
    """Read a file, and refuse a misspelt game, which would otherwise be taken for another game's file."""
    data: dict[str, Any] = lower_keys(path, read_toml(path))
    if "game" in data and _letters(game := str(data["game"])) not in map(_letters, registry.rulesets()):
        look_up(registry.rulesets(), game[:LONGEST_NAME], f"{path}: game")
    return data


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())
