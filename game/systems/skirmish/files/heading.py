"""What the skirmish games' files have in common, starting with the heading that says whose each is."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from game.errors import InputError
from game.files.reading import lower_keys, named, read_toml, refuse_if_newer
from game.files.writing import toml_value
from game.systems import RULESETS

LONGEST_NAME = 80

Name = Annotated[str, Meta(pattern=r"\S", max_length=LONGEST_NAME)]


@dataclass(frozen=True)
class Heading:
    game: str
    title: str
    telltales: Mapping[str, set[str]]  # by kind of file: the keys that give it away, even with no heading

    def kind_of(self, path: Path) -> str | None:
        """Such as “force” or “mission”, or None for a file of another game."""
        return self._kind(_read(path))

    def read_body(self, path: Path, noun: str, version: int) -> dict[str, Any]:
        data = _read(path)
        if self._is_foreign(data):
            other = f" (“{data['game']}”)" if "game" in data else ""
            raise InputError(f"{path}: not a {self.title} {noun}, but a file of another game{other}")
        if noun in self.telltales and (kind := self._kind(data)) not in (noun, None):
            raise InputError(f"{path}: a {self.title} {kind}, not a {noun}")
        written = str(data.get("format", version)).strip()
        if not re.fullmatch(r"\d{1,6}(\.0)?", written):
            raise InputError(f"{path}: format: expected a whole number, such as {version}")
        refuse_if_newer(path, int(float(written)), version, noun)
        return {key: value for key, value in data.items() if key not in ("game", "format")}

    def _is_foreign(self, data: Mapping[str, Any]) -> bool:
        return "battlegroups" in data or _letters(str(data.get("game", self.game))) != _letters(self.game)

    def _kind(self, data: Mapping[str, Any]) -> str | None:
        if self._is_foreign(data):
            return None
        told = next((kind for kind, keys in self.telltales.items() if keys & data.keys()), None)
        is_force = "faction" in data or "mission" not in self.telltales
        return told or (("force" if is_force else "mission") if "game" in data else None)


def plain(text: str) -> str:
    """One of our own words, however it is spelt: “Rapid-Fire” is “rapid fire”."""
    return " ".join(re.split(r"[\s_-]+", text.strip().lower()))


def toml_keys(table: Mapping[str, object]) -> list[str]:
    return [f"{key} = {toml_value(value)}" for key, value in table.items() if value is not None]


def refuse_any(faults: Sequence[object], verdict: str) -> None:
    """With every fault, a line each."""
    if faults:
        raise InputError(f"{verdict}:" + "".join(f"\n  {fault}" for fault in faults))


def _read(path: Path) -> dict[str, Any]:
    """A misspelt game would pass for another game's file, and be refused for its keys."""
    data: dict[str, Any] = lower_keys(path, read_toml(path))
    if "game" in data and _letters(game := str(data["game"])) not in map(_letters, RULESETS):
        named(RULESETS, game[:LONGEST_NAME], f"{path}: game")
    return data


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())
