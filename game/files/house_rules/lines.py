"""Splitting a house-rules file into keys, values and comments, whether or not it is strictly TOML."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from game.files.house_rules.keys import as_key

_QUOTED = r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|“[^”]*”)"""
_ENTRY = re.compile(rf"(?P<key>[^=:#]+)[=:]\s*(?P<value>{_QUOTED}?[^#]*)(?P<comment>#.*)?")
_HEADER = re.compile(r"(?P<header>\[[^#]*\])\s*(?P<comment>#.*)?")
_RULES_TABLES = ("rules", "house_rules")
_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "”": "”", "„": "“", "\u2018": "’"}


class Kind(Enum):
    """What a line holds."""

    COMMENT = auto()  # or nothing at all
    RULES_HEADER = auto()
    OTHER_HEADER = auto()
    ENTRY = auto()
    UNREADABLE = auto()


@dataclass(frozen=True)
class Line:
    """One line of a file. A table that is written on one line gives one of these for each of its keys."""

    number: int
    kind: Kind
    written: str = ""  # an entry's key as it was spelt, or else the line without its comment
    value: str = ""  # without any quotation marks round it
    comment: str = ""  # with its #

    @property
    def key(self) -> str:
        """An entry's key as the game spells it, or "" for any other line."""
        return as_key(self.written.strip("\"'").removeprefix("rules.")) if self.kind is Kind.ENTRY else ""


def split_lines(text: str) -> list[Line]:
    rows = text.replace("\xa0", " ").removesuffix("\n").split("\n")
    return [line for number, row in enumerate(rows, 1) for line in _read_row(number, row.strip())]


def _read_row(number: int, row: str) -> Iterator[Line]:
    if not row or row.startswith("#"):
        yield Line(number, Kind.COMMENT, comment=row)
    elif row.startswith("```"):  # the fence round text that was copied from a chat or a forum
        return
    elif header := _HEADER.fullmatch(row):
        kind = Kind.RULES_HEADER if as_key(header["header"]) in _RULES_TABLES else Kind.OTHER_HEADER
        yield Line(number, kind, header["header"], comment=header["comment"] or "")
    elif entry := _ENTRY.fullmatch(row):
        key, written, comment = entry["key"].strip(), entry["value"].strip(), entry["comment"] or ""
        value = _toml_value(written)
        if isinstance(value, dict) and as_key(key) in _RULES_TABLES:
            yield Line(number, Kind.RULES_HEADER, key, comment=comment)
            for inner_key, inner in value.items():
                yield Line(number, Kind.ENTRY, inner_key, json.dumps(inner, default=str).strip('"'))
        else:
            yield Line(
                number, Kind.ENTRY, key, value if isinstance(value, str) else _unquoted(written), comment
            )
    else:
        yield Line(number, Kind.UNREADABLE, row)


def _toml_value(written: str) -> object:
    """Return what a value means in TOML, or None if it is not TOML."""
    with suppress(ValueError, RecursionError):
        return tomllib.loads(f"value = {written}")["value"]
    return None


def _unquoted(written: str) -> str:
    is_quoted = len(written) > 1 and _CLOSING_QUOTES.get(written[0]) == written[-1]
    return written[1:-1] if is_quoted else written
