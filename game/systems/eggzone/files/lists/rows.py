"""Splitting a typed list into rows, without their bullets, markup and prices."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from game.systems.eggzone.files.lists.mentions import ReportLine
from game.systems.eggzone.files.lists.names import words_of
from game.systems.eggzone.files.sheets.list_columns import column_roles

COMMENT = "A comment, left out"

_ROW_NUMBER = r"\d{1,2}\t(?=[^\t]+\t(?:\d|1[0-2])\b)"  # of a spreadsheet, where a count comes later
_BULLET = re.compile(rf"\s*(?:{_ROW_NUMBER})?(?:(?:[-*•·◦▪●○‣–—>.]|\d{{1,2}}[.)](?=\s))\s*)*")
_MARKUP = re.compile(
    r"\*\*|__|\[/?(?:[biu*]|list|quote|code|center|size|color|font)(?:=[^\]]{0,30})?\]", re.IGNORECASE
)
_STRUCK = re.compile(r"~~.{1,200}?~~|\[s\].{1,200}?\[/s\]", re.IGNORECASE)
_FIGURE = r"\d{1,2}[,. ]\d{3}(?!\d)|\d{1,5}"
_PRICE = re.compile(
    rf"(?<![\w.])(?:(?:{_FIGURE})\s*/\s*)?({_FIGURE})[\s-]*(?:points?|pts?|p)\b\.?(?!\s*[:=]?\s*\d+\s*$)"
    rf"|\b(?:points?|pts|cost|total|limit)\b[\s:=-]*(?:(?:{_FIGURE})\s*/\s*)?({_FIGURE})(?:\s*(?:points|pts)\b)?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"^\s*(\d{1,2})\s*[-–—:]\s+")
_BLOCK_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LINE_COMMENT = re.compile(r"(?:^|(?<=\s))//.*|(?<=\w) +# +(?!\d+\s*(?:[^\w\s]|$)).*")


class TypedRow(NamedTuple):
    """One line of a typed list, reduced to the words that matter."""

    line: ReportLine
    depth: int  # indentation, a bullet included
    words: str
    price: int | None = None
    is_in_a_table: bool = False  # under column headings, and so never a title


def rows_of(text: str) -> Iterator[TypedRow]:
    """Yield a list's rows.

    Comments and column headings give rows with no words, so that they are reported.
    """
    header: tuple[str, list[str]] | None = None
    text = "\n".join(text.splitlines())
    uncommented = _BLOCK_COMMENT.sub(lambda found: "".join(char for char in found[0] if char == "\n"), text)
    lines = _without_numbering([_LINE_COMMENT.sub("", line) for line in uncommented.split("\n")])
    for number, (whole, typed) in enumerate(zip(text.split("\n"), lines, strict=True), 1):
        if whole.strip() and not typed.strip():
            yield TypedRow(ReportLine(whole.strip(), number, [COMMENT]), 0, "")
        elif found := _column_header(typed, islice(lines, number, None)):
            header = found
            yield TypedRow(ReportLine(typed.strip(), number, ["Column headings"]), 0, "")
        elif re.fullmatch(r"(?i)sep=.", typed.strip('" ')):  # Excel's hint, on a file's first line
            yield TypedRow(ReportLine(typed.strip(), number, ["Names the separator"]), 0, "")
        elif header and header[0] in typed:
            words = _words_from_cells(_cells(typed, header[0]), header[1])
            yield from (
                row._replace(is_in_a_table=True)
                for row in _clean_row(ReportLine(typed.strip(), number), words)
            )
        else:  # New Recruit sometimes runs a whole list onto one line
            for part in re.split(r"(?<=[^\s#])\s*(?=•|##)", typed):
                yield from _clean_row(ReportLine(part.strip(), number), part)


def limit_in(row: TypedRow) -> int | None:
    """Return the points limit in a title, where "UCM 1500", "999/1000" and "1.5k" need no word for points."""
    bare = [
        int(found) for found in re.findall(r"(?<![\d.-])\d{3,4}(?![\d/-])", row.words) if int(found) % 50 == 0
    ]
    bare += [round(1000 * float(found)) for found in re.findall(r"(?i)\b(\d(?:\.\d\d?)?)k\b", row.words)]
    return next((figure for figure in (row.price, *bare) if figure and figure >= 250), None)


def _without_numbering(lines: list[str]) -> list[str]:
    """Turn line numbers into bullets.

    “3 - Sabres” is a count, unless lines before it have 1 and 2 likewise.
    """
    numbers = [int(found[1]) for line in lines if (found := _NUMBERED.match(line))]
    is_numbering = max(numbers, default=0) >= 3 and all(
        number in (1, before + 1) for before, number in pairwise([0, *numbers])
    )
    return [_NUMBERED.sub("- ", line) for line in lines] if is_numbering else lines


def _clean_row(line: ReportLine, typed: str) -> Iterator[TypedRow]:
    plain = re.sub(r"[×✕]|(?<=\d)\*|\*(?=\d)", "x", _MARKUP.sub("", unicodedata.normalize("NFKC", typed)))
    line.guessed += [f"“{struck}” is struck out" for struck in _STRUCK.findall(plain)]
    bullet = _BULLET.match(plain := _STRUCK.sub("", plain))
    indent, words = (bullet[0], plain[bullet.end() :]) if bullet else ("", plain)
    if words_of(words) and not words.startswith(("//", "```")):
        price = next((found[1] or found[2] for found in _PRICE.finditer(words)), "")
        words = re.sub(r"[(\[]\s*[)\]]", "", _PRICE.sub("", words)).strip(" \t|,-–—=")
        yield TypedRow(line, len(indent.expandtabs(4)), words, int(re.sub(r"\D", "", price) or 0) or None)
    elif line.guessed:
        yield TypedRow(line, 0, "")


def _column_header(typed: str, below: Iterable[str]) -> tuple[str, list[str]] | None:
    """Return the separator and each column's role, if a line is the header of a pasted spreadsheet."""
    for mark in "\t;|,":
        if roles := column_roles(_cells(typed, mark), (_cells(line, mark) for line in below)):
            return mark, roles
    return None


def _cells(typed: str, separator: str) -> list[str]:
    return next(csv.reader([typed], delimiter=separator, skipinitialspace=separator != "\t"), [])


def _words_from_cells(cells: list[str], roles: list[str]) -> str:
    """Return a spreadsheet's row as the line that a player would have typed."""
    by_role = {role: _whole_number(cell.strip(' "')) for role, cell in zip(roles, cells, strict=False)}
    group, commander = by_role.get("group", ""), by_role.get("commander", "")
    if group.isdecimal():
        group = f"Battlegroup {group}"
    heading = f"{group}: " if group else ""
    extras = [cell for role, cell in zip([*roles, *[""] * len(cells)], cells, strict=False) if not role]
    if commander.casefold() not in ("0", "no"):
        extras.append(f"CV {commander}" if commander.isdecimal() else commander)
    brackets = "".join(f" ({cell})" for cell in extras if words_of(cell))
    models, squads = by_role.get("models", ""), by_role.get("squads", "")
    if not (models or squads) and by_role.get("total") == "0":  # a row of a calculator that was left blank
        models = "0"
    count = f"{squads} squads of {models}" if squads else models
    return f"{heading}{count} {by_role.get('unit', '')}{brackets}"


def _whole_number(cell: str) -> str:
    """Return “3” for “3.0”, “3,00” or “3E+00”, as programs write it. Leave any other cell as it is."""
    if re.fullmatch(r"(?i)\d{1,4}(?:[.,]\d*)?(?:e\+?0\d?)?", cell):
        value = round(float(cell.replace(",", ".")), 9)
        return str(int(value)) if value.is_integer() else cell
    return cell
