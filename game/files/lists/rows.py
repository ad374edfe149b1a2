"""A typed list's lines, without their bullets, markup and prices."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from game.files.lists.mentions import Line
from game.files.lists.names import words_of

_ROW_NUMBER = r"\d{1,2}\t(?=[^\t]+\t(?:\d|1[0-2])\b)"  # of a spreadsheet, where a count comes later
_BULLET = re.compile(rf"\s*(?:{_ROW_NUMBER})?(?:(?:[-*•·◦▪●○‣–—>.]|\d{{1,2}}[.)](?=\s))\s*)*")
_MARKUP = re.compile(
    r"\*\*|__|\[/?(?:[biu*]|list|quote|code|center|size|color|font)(?:=[^\]]{0,30})?\]", re.IGNORECASE
)
_STRUCK = re.compile(r"~~.{1,200}?~~|\[s\].{1,200}?\[/s\]", re.IGNORECASE)
_FIGURE = r"\d{1,2}[,. ]\d{3}\b|\d{1,5}"
_PRICE = re.compile(
    rf"(?<![\w.])(?:(?:{_FIGURE})\s*/\s*)?({_FIGURE})[\s-]*(?:points?|pts?|p)\b\.?(?!\s*[:=]?\s*\d+\s*$)"
    rf"|\b(?:points?|pts|cost|total|limit)\b[\s:=-]*(?:(?:{_FIGURE})\s*/\s*)?({_FIGURE})(?:\s*(?:points|pts)\b)?",
    re.IGNORECASE,
)
_COLUMNS = {
    "group": {"battlegroup", "bg", "group"},
    "unit": {"unit", "units", "name", "squad"},
    "models": {"models", "qty", "quantity", "count", "size", "number", "bases"},
    "price": {"points", "pts", "cost", "price", "total", "no", "row", "notes"},
}


class Row(NamedTuple):
    line: Line
    depth: int  # indentation, a bullet included
    words: str
    price: int | None = None


def rows_of(text: str) -> Iterator[Row]:
    header: tuple[str, list[str]] | None = None
    for number, typed in enumerate(text.splitlines(), 1):
        if found := _header(typed):
            header = found
            yield Row(Line(typed.strip(), number, ["Column headings"]), 0, "")
        elif header and header[0] in typed:
            yield from _row(Line(typed.strip(), number), _from_cells(typed.split(header[0]), header[1]))
        else:  # New Recruit sometimes runs a whole list onto one line
            for part in re.split(r"(?<=[^\s#])\s*(?=•|##)", typed):
                yield from _row(Line(part.strip(), number), part)


def limit_in(row: Row) -> int | None:
    """In a title, where "UCM 1500", "999/1000" and "1.5k" need no word for points."""
    bare = [
        int(found) for found in re.findall(r"(?<![\d.-])\d{3,4}(?![\d/-])", row.words) if int(found) % 50 == 0
    ]
    bare += [round(1000 * float(found)) for found in re.findall(r"(?i)\b(\d(?:\.\d\d?)?)k\b", row.words)]
    return next((figure for figure in (row.price, *bare) if figure and figure >= 250), None)


def _row(line: Line, typed: str) -> Iterator[Row]:
    plain = re.sub(r"[×✕]|(?<=\d)\*|\*(?=\d)", "x", _MARKUP.sub("", unicodedata.normalize("NFKC", typed)))
    line.guessed += [f"“{struck}” is struck out" for struck in _STRUCK.findall(plain)]
    bullet = _BULLET.match(plain := _STRUCK.sub("", plain))
    indent, words = (bullet[0], plain[bullet.end() :]) if bullet else ("", plain)
    if words_of(words) and not words.startswith(("//", "```")):
        price = next((found[1] or found[2] for found in _PRICE.finditer(words)), "")
        words = re.sub(r"[(\[]\s*[)\]]", "", _PRICE.sub("", words)).strip(" \t|,-–—=")
        yield Row(line, len(indent.expandtabs(4)), words, int(re.sub(r"\D", "", price) or 0) or None)
    elif line.guessed:
        yield Row(line, 0, "")


def _header(typed: str) -> tuple[str, list[str]] | None:
    """The separator, and what each column holds, of a list pasted from a spreadsheet."""
    for mark in "\t;|,":
        cells = [(words_of(cell) or [""])[-1] for cell in typed.split(mark)]
        roles = [next((role for role, titles in _COLUMNS.items() if cell in titles), "") for cell in cells]
        if "unit" in roles and len(set(roles) - {""}) > 1 and not re.search(r"\d", typed):
            return mark, roles
    return None


def _from_cells(cells: list[str], roles: list[str]) -> str:
    by_role = {role: cell.strip(' "') for role, cell in zip(roles, cells, strict=False)}
    group = by_role.get("group", "")
    heading = f"Battlegroup {group}: " if group.isdecimal() else f"{group}: " * bool(group)
    extras = [cell for role, cell in zip([*roles, *[""] * len(cells)], cells, strict=False) if not role]
    return f"{heading}{by_role.get('models', '')} {by_role.get('unit', '')}" + "".join(
        f" ({cell})" for cell in extras if words_of(cell)
    )
