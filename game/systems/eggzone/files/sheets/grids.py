"""Reading and writing rows of cells as .xlsx and .csv. What a player typed stays text in both."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from game.errors import InputError
from game.files.reading import decode_text, is_archive, read_bytes, unzip

SUFFIXES = (".xlsx", ".csv", ".tsv", ".xls")
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_SHEETS = 50

Cell = str | int | float | None

_FORMULA = re.compile(r"'*[=+\-@\t]")  # what a spreadsheet would work out, on opening a .csv
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class CellGrid(NamedTuple):
    """One sheet's cells, as text."""

    place: str  # the file and the sheet, for messages
    rows: list[list[str]]
    is_hidden: bool = False


def read_grids(path: Path, has_header: Callable[[list[list[str]]], bool]) -> list[CellGrid]:
    """Read every sheet of a file. For a .csv, `has_header` tells which separator is the right one."""
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path}: an old or locked Excel file. Save it as .xlsx, with no password")
    if is_archive(data) or path.suffix.lower() == ".xlsx":
        return _read_workbook(path, data)
    text, place = decode_text(path, data), f"{path}, sheet “{path.stem}”"
    try:
        # The separator is the one that gives a header. A sniffer is misled by titles and decimal commas.
        tried = [
            _text_rows(place, csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != "\t"))
            for mark in ",;\t|"
        ]
    except csv.Error as error:
        raise InputError(f"{path}: not readable as CSV: {error}") from error
    rows = next((candidate for candidate in tried if has_header(candidate)), tried[0])
    return [CellGrid(place, [[_unescape_formula(cell) for cell in row] for row in rows])]


def _unescape_formula(cell: str) -> str:
    """Remove the apostrophe with which `csv_bytes` stops text from being taken for a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Return rows as a .csv. Text that looks like a formula gets an apostrophe, so that it stays text."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for ANSI


def workbook_bytes(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """Return a .xlsx with a sheet for each name. A sheet's first row is its header."""
    from openpyxl import Workbook  # slow to load, and seldom needed
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, data = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for number, column in enumerate(sheet.columns, 1):
            sheet.column_dimensions[get_column_letter(number)].width = min(
                max(len(str(cell.value or "")) for cell in column) + 3, 90
            )
            column[0].font = Font(bold=True)
            is_text = all(isinstance(cell.value, str | None) for cell in column[1:]) and any(
                cell.value for cell in column[1:]
            )
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # or one that starts with = would be a formula
                if is_text:
                    cell.number_format = "@"
        sheet.freeze_panes = "C2"
    book.save(data)
    return data.getvalue()


def _read_workbook(path: Path, data: bytes) -> list[CellGrid]:
    from openpyxl import load_workbook

    if any(b"<!ENTITY" in member for member in unzip(path, data).values()):
        raise InputError(f"{path}: XML entities are not allowed")

    def sheets(data_only: bool) -> Any:
        book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
        if len(book.worksheets) > MAX_SHEETS:
            raise InputError(f"{path}: too large (over {MAX_SHEETS} sheets)")
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
        return book.worksheets

    def grid(results: Any, formulas: Any) -> CellGrid:
        place = f"{path}, sheet “{results.title}”"
        pairs = zip(results.iter_rows(), formulas.iter_rows(values_only=True), strict=False)
        rows = (list(map(_displayed_value, *pair)) for pair in pairs)
        return CellGrid(place, _text_rows(place, rows), results.sheet_state != "visible")

    try:
        with warnings.catch_warnings(action="ignore"):  # of features that openpyxl does not keep
            return list(map(grid, sheets(data_only=True), sheets(data_only=False)))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InputError(f"{path}: not a readable .xlsx workbook: {error}") from error


def _displayed_value(result: Any, typed: object) -> object:
    """Return what a spreadsheet shows in a cell. For a formula that is its saved result, or else its text."""
    if isinstance(result.value, float):
        return f"{result.value:.15g}"  # the digits past these are the noise of a calculation
    has_no_result = result.value is None and result.data_type != "str"  # "str" is a result of empty text
    is_formula = isinstance(typed, str) and typed.startswith("=")
    return typed if is_formula and (has_no_result or result.data_type == "e") else result.value


def _text_rows(place: str, rows: Iterable[Sequence[object]]) -> list[list[str]]:
    """Return rows as clean text, or refuse a sheet that is too large.

    Empty cells do not count toward the size, since a sheet may be padded out to the last of Excel's rows.
    """
    kept, rest = [], iter(rows)
    for row in islice(rest, MAX_ROWS):
        if any(row[MAX_COLUMNS:]):
            raise InputError(f"{place}: too large (over {MAX_COLUMNS} columns)")
        kept.append([_clean_cell("" if cell is None else str(cell)) for cell in row[:MAX_COLUMNS]])
    if any(map(any, islice(rest, 2**20))):
        raise InputError(f"{place}: too large (over {MAX_ROWS} rows)")
    return kept


def _clean_cell(cell: str) -> str:
    return " ".join(
        "".join(char for char in cell if char.isprintable() or char.isspace() or char == "\u200d").split()
    )
