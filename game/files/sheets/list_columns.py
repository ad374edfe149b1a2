"""The column headings of an army list that is kept in a spreadsheet."""

import re
from collections.abc import Sequence

_COLUMNS = {
    "group": {"battlegroup", "bg", "group"},
    "unit": {"unit", "units", "name", "squad"},
    "models": {"models", "qty", "quantity", "count", "size", "number", "bases", "amount"},
    "commander": {"cv", "commander"},
    "ignored": {
        *("points", "pts", "cost", "price", "total", "no", "row", "notes", "note", "comment", "comments"),
        *("faction", "category", "type", "role", "painted"),
    },
}


def column_roles(row: Sequence[str]) -> list[str] | None:
    """What each column holds, by the last word of its heading. None if the row is no list's header."""
    last_words = [["", *re.findall(r"\w+", cell.casefold())][-1] for cell in row]
    roles = [next((role for role, titles in _COLUMNS.items() if word in titles), "") for word in last_words]
    is_header = "unit" in roles and len(set(roles) - {""}) > 1 and not re.search(r"\d", "".join(row))
    return roles if is_header else None
