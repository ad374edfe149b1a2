"""Recognising the column headings of an army list that is kept in a spreadsheet."""

import re
from collections.abc import Iterable, Sequence

_COLUMNS = {
    "group": {"battlegroup", "bg", "group"},
    "unit": {"unit", "units", "name", "squad"},
    "models": {"models", "qty", "quantity", "count", "size", "number", "bases", "amount", "many"},
    "squads": {"squads"},
    "total": {"total", "subtotal"},
    "numbers": {"#", "no", "nr", "num", "n", "x"},  # of the rows, or of models
    "commander": {"cv", "commander"},
    "ignored": {
        *("points", "pts", "cost", "price", "row", "notes", "note", "comment", "comments"),
        *("faction", "category", "type", "role", "painted"),
    },
}


def column_roles(row: Sequence[str], below: Iterable[Sequence[str]]) -> list[str] | None:
    """Return what each column holds, by the last word of its heading. Return None if the row is no header.

    `below` is the rows under it, which show whether a “#” column numbers the rows or counts models.
    """
    last_words = [["", *re.findall(r"\w+|#", cell.casefold())][-1] for cell in row]
    roles = [next((role for role, titles in _COLUMNS.items() if word in titles), "") for word in last_words]
    if "unit" not in roles or len(set(roles) - {""}) < 2 or re.search(r"\d", "".join(row)):
        return None
    if "numbers" in roles and "models" not in roles:
        column = roles.index("numbers")
        values = [cell for cells in below for cell in cells[column : column + 1] if cell.strip().isdecimal()]
        is_numbering = [cell.strip() for cell in values] == [str(i + 1) for i in range(len(values))]
        if column > roles.index("unit") or not is_numbering:
            roles[column] = "models"
    return roles
