"""Finding a table in a sheet and reading its rows. Every error gives its row and column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from game.errors import InputError
from game.systems.eggzone.files.sheets.cells import is_blank
from game.systems.eggzone.files.sheets.grids import CellGrid
from game.systems.eggzone.files.sheets.layout import LAYOUTS, REQUIRED, UNITS, SheetColumn, TableLayout
from game.systems.eggzone.files.sheets.list_columns import column_roles

_ROWS_SEARCHED_FOR_HEADER = 50
_ALSO_IN_LISTS = {"faction", "name", "points", "category", "type"}


def layout_of(row: Sequence[str]) -> TableLayout | None:
    """Return the table of which a row is the header, if any."""
    if sum(map(bool, row)) < 2:
        return None
    return next((layout for layout in LAYOUTS if layout.is_header(row)), None)


def has_header(rows: Sequence[Sequence[str]]) -> bool:
    """Return whether a sheet has the header of a table of house data."""
    return any(map(layout_of, rows[:_ROWS_SEARCHED_FOR_HEADER]))


def is_army_list(rows: Sequence[Sequence[str]]) -> bool:
    """Return whether a sheet counts units or puts them in battlegroups, with no columns of house data."""
    for number, row in enumerate(rows[:_ROWS_SEARCHED_FOR_HEADER], 1):
        layout = layout_of(row)
        fields = {column.field for title in row if (column := UNITS.column_for(title))}
        if layout not in (None, UNITS) or (layout and not fields <= _ALSO_IN_LISTS):
            return False
        if (roles := column_roles(row, rows[number:])) and {"models", "squads", "group"}.intersection(roles):
            return True
    return False


def has_any_header(rows: Sequence[Sequence[str]]) -> bool:
    """Return whether a sheet has the header of house data or of an army list."""
    return has_header(rows) or is_army_list(rows)


class SheetTable:
    """The table of house data in a sheet that has one. `rows` yields the rows under its header."""

    def __init__(self, grid: CellGrid) -> None:
        self.grid = grid
        self.top, self.layout = next(
            (i, layout) for i, row in enumerate(grid.rows) if (layout := layout_of(row))
        )
        self.columns: dict[int, SheetColumn] = {}
        self.unknown: list[str] = []  # the headings that the game does not know
        for i, title in enumerate(grid.rows[self.top]):
            if (column := self.layout.column_for(title)) in self.columns.values():
                place = f"{grid.place}, row {self.top + 1}, column {_column_letters(i)}"
                raise InputError(f"{place}: a second “{title}” column")
            if column:
                self.columns[i] = column
            elif title:
                self.unknown.append(title)

    def rows(self) -> Iterator["SheetRow"]:
        header = self.grid.rows[self.top]
        for number, row in enumerate(self.grid.rows[self.top + 1 :], self.top + 2):
            if any(row) and row != header:
                yield SheetRow(self, number, row)


@dataclass(frozen=True)
class SheetRow:
    """One row of a table, with its number in the sheet, counting from 1."""

    table: SheetTable
    number: int
    cells: Sequence[str]

    def values(self) -> dict[str, Any]:
        """Return the row's values by field, for each column that the sheet has."""
        width = max(i for i, title in enumerate(self.table.grid.rows[self.table.top]) if title) + 1
        if stray := [i for i, cell in enumerate(self.cells) if cell and i >= width]:
            raise InputError(
                f"{self._place}, column {_column_letters(stray[0])}: "
                f"“{self.cells[stray[0]]:.40}” has no heading. "
                "In a .csv, a cell that holds the separator needs quotes"
            )
        return {column.field: self._value(i, column) for i, column in self.table.columns.items()}

    def with_defaults(self, values: dict[str, Any]) -> dict[str, Any]:
        """Return the values, with what an empty cell means for each field that is missing."""
        for column in self.table.layout.columns:
            if column.field not in values and column.blank is REQUIRED:
                raise self.error(column.field, "a new row needs this column")
        return {column.field: column.blank for column in self.table.layout.columns} | values

    def error(self, field: str, cause: object) -> InputError:
        """Return an error to raise, which gives this row and the column of a field."""
        title = next(column.title for column in self.table.layout.columns if column.field == field)
        letters = next(
            (_column_letters(i) for i, column in self.table.columns.items() if column.field == field), None
        )
        return InputError(f"{self._place}, column {f'{letters} ({title})' if letters else title}: {cause}")

    @property
    def _place(self) -> str:
        return f"{self.table.grid.place}, row {self.number}"

    def _value(self, index: int, column: SheetColumn) -> Any:
        cell = self.cells[index] if index < len(self.cells) else ""
        if is_blank(cell) and column.blank is REQUIRED:
            raise self.error(column.field, "it may not be empty")
        try:
            return column.blank if is_blank(cell) else column.format.read(cell)
        except InputError as error:
            raise self.error(column.field, error) from error


def _column_letters(index: int) -> str:
    return (ascii_uppercase[index // 26 - 1] if index >= 26 else "") + ascii_uppercase[index % 26]
