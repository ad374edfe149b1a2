"""The formats of spreadsheet cells: how each kind of value is shown, and read back however it was typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from game.errors import InputError
from game.files.reading import look_up
from game.systems.eggzone.files.sheets.grids import Cell
from game.systems.eggzone.rules.army.keywords import parse_keywords
from game.systems.eggzone.rules.army.special_rules import SpecialRule
from game.systems.eggzone.rules.army.units import Arc, CqbValue

_NOTHING = ("", "-", "–", "—", "*", "∞", "n/a", "none")
_SINGULARS = {
    f"{kind}s": kind
    for kind in ("Tank", "Light", "Walker", "Drone", "Claw", "Screamer", "Vampire", "Wheel", "Drill")
} | {"Buses": "Bus"}
_LARGEST_KEYWORD = 24


class CellFormat(NamedTuple):
    """A pair of functions that convert between a cell and a value.

    `read` raises `InputError` for a bad cell.
    """

    read: Callable[[str], Any]
    show: Callable[[Any], Cell] = lambda value: None if value == "" else value


def is_blank(cell: str) -> bool:
    return cell.casefold() in _NOTHING


def text(longest: int) -> CellFormat:
    """Return the format for text of at most `longest` characters."""

    def read(cell: str) -> str:
        if len(cell) > longest:
            raise InputError(f"{len(cell)} characters, and the limit is {longest}")
        return cell

    return CellFormat(read)


_NAME = text(80)


def number(least: float, most: float, is_whole: bool = True) -> CellFormat:
    """Return the format for a number within limits. It may be typed with a unit, such as 6″ or 35 pts."""

    def read(cell: str) -> float:
        found = re.fullmatch(
            r"""\+?((?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d\d?)?)\s*(?:\+|["″”]|''|in|pts|points)?""",
            cell.casefold(),
        )
        if is_whole and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
            raise InputError(f"“{cell}” could be thousands or decimals. Type it with no separator")
        value = round(float(found[1].replace(",", ".")), 9) if found else None
        if value is None or not least <= value <= most or (is_whole and not value.is_integer()):
            noun = "whole number" if is_whole else "number"
            raise InputError(f"“{cell}” is not a {noun} from {least:g} to {most:g}")
        return int(value) if is_whole else value

    return CellFormat(read, lambda value: int(value) if value is not None and value == int(value) else value)


def roll(least: int, most: int = 6) -> CellFormat:
    """Return the format for a die roll, such as 4+."""
    return CellFormat(number(least, most).read, lambda value: None if value is None else f"{value}+")


def one_of(known: Iterable[Any]) -> CellFormat:
    """Return the format for one of some values, by its name in any letter case."""
    choices = {str(choice): choice for choice in known}
    return CellFormat(lambda cell: look_up(choices, cell, ""), str)


def list_of(check: Callable[[str], object] = _NAME.read) -> CellFormat:
    """Return the format for a list with commas between its items. `check` refuses a bad item."""

    def read(cell: str) -> tuple[str, ...]:
        parts = tuple(part.strip() for part in re.split(r"[,;](?![^(]*\))", cell[:2000]) if part.strip())
        if len(cell) > 2000:
            raise InputError("over 2000 characters")
        for part in parts:
            check(part)
        return parts

    return CellFormat(read, lambda parts: ", ".join(parts) or None)


def special(rules: Sequence[SpecialRule], owner: str) -> CellFormat:
    """Return the format for a list of special rules. `owner` is "unit" or "weapon", for error messages."""

    def check(word: str) -> None:
        (keyword,) = parse_keywords((word,))
        if keyword.rule not in rules:
            raise InputError(f"“{word}” is not a rule for a {owner}")
        if keyword.number > _LARGEST_KEYWORD:
            raise InputError(f"the number in “{word}” is over {_LARGEST_KEYWORD}")

    def as_spelt(word: str) -> str:
        name = parse_keywords((word,))[0].rule.name
        rest = re.sub(r"[^\W\d]+", lambda found: found[0].title(), word[len(name) :])
        return name + rest if word.casefold().startswith(name.casefold()) else word.upper()

    words = list_of(check)
    return CellFormat(lambda cell: tuple(map(as_spelt, words.read(cell))), words.show)


def _read_flag(cell: str) -> bool:
    if cell.casefold() not in ("yes", "y", "x", "true", "1", "no", "n", "false", "0"):
        raise InputError(f"“{cell}” is not yes or no")
    return cell.casefold() not in ("no", "n", "false", "0")


def _read_arc(cell: str) -> Arc:
    def letters(words: str) -> str:
        return re.sub(r"\W", "", words.casefold())

    return next((arc for arc in Arc if letters(arc) == letters(cell)), None) or one_of(Arc).read(cell)


def _read_holds(cell: str) -> dict[str, int]:
    holds = {}
    for part in re.split(r"[,;]|/(?=\s*\d)", cell):
        if not (found := re.fullmatch(r"\s*([1-9]\d?)\s*([^\W\d]{1,20}(?:\s*/\s*[^\W\d]{1,20})*)\s*", part)):
            raise InputError(
                f"“{cell}” is not an amount and a class, such as “6 Tank” or “4 Wheel/Bus, 2 Drone”"
            )
        kinds = [kind.strip().title() for kind in found[2].split("/")]
        holds["/".join(_SINGULARS.get(kind, kind) for kind in kinds)] = int(found[1])
    return holds


def _show_holds(holds: dict[str, int]) -> Cell:
    return ", ".join(f"{size} {hold}" for hold, size in holds.items()) or None


def _read_sizes(cell: str) -> dict[str, int]:
    return {kind: size for hold, size in _read_holds(cell).items() for kind in hold.split("/")}


def _read_countermeasures(cell: str) -> tuple[bool, int, int | None]:
    parts = re.fullmatch(
        r"(?:[\s,;]*(?:(a)(?:ctive)?\b|e\s*\+?\s*(\d)|p(?:assive)?\s*([2-6])\+?))+", cell.casefold()
    )
    if not parts:
        raise InputError(f"“{cell}” is not like “A, E+2, P5+”")
    return bool(parts[1]), int(parts[2] or 0), int(parts[3] or 0) or None


def _show_countermeasures(figures: tuple[bool, int, int | None]) -> Cell:
    active, evasion, passive = figures
    parts = []
    if active:
        parts.append("A")
    if evasion:
        parts.append(f"E+{evasion}")
    if passive:
        parts.append(f"P{passive}+")
    return ", ".join(parts) or None


def _read_cqb(cell: str) -> tuple[CqbValue, ...]:
    found = [
        re.fullmatch(r"(\d)\s*(weak|heavy)?", part.strip())
        for part in re.split(r"\bor\b|[,;]", cell.casefold())
    ]
    if not all(found) or len(found) > 4:
        raise InputError(f"“{cell}” is not like “2”, “1 weak” or “2 heavy or 4”")
    return tuple(
        CqbValue(int(style[1]), {"weak": 1, "heavy": -1}.get(style[2], 0)) for style in found if style
    )


FLAG = CellFormat(_read_flag, lambda value: "yes" if value else None)
YES_OR_NO = CellFormat(_read_flag, lambda value: None if value is None else "yes" if value else "no")
ARC = CellFormat(_read_arc, str)
HOLDS = CellFormat(_read_holds, _show_holds)
SIZES = CellFormat(_read_sizes, _show_holds)
COUNTERMEASURES = CellFormat(_read_countermeasures, _show_countermeasures)
CQB = CellFormat(_read_cqb, lambda styles: " or ".join(map(str, styles)) or None)
