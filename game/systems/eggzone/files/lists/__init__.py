"""Importing army lists: the game's files, typed text, spreadsheets, and army builders' rosters.

`typed` and `rosters` parse a list into a `ParsedList` of the units that it mentions. `assembly` turns that
into an army, with a report of what was matched, guessed or not understood.
"""

from dataclasses import replace
from pathlib import Path

from game.errors import InputError
from game.files.reading import decode_text, read_bytes
from game.systems.eggzone.files.armies import read_army
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.files.lists.assembly import assemble
from game.systems.eggzone.files.lists.mentions import ImportedArmy
from game.systems.eggzone.files.lists.rosters import is_json_roster, is_roster, read_roster
from game.systems.eggzone.files.lists.typed import read_typed
from game.systems.eggzone.files.sheets.grids import SUFFIXES as SHEET_SUFFIXES
from game.systems.eggzone.files.sheets.grids import read_grids
from game.systems.eggzone.files.sheets.tables import has_any_header, is_army_list
from game.systems.eggzone.rules.house_rules import HouseRules

FOREIGN_SUFFIXES = (".txt", ".text", ".md", ".ros", ".rosz")


def read_list(
    path: Path, limit: int | None = None, keep_unknown: bool = False, *, rules: HouseRules
) -> ImportedArmy:
    """Import the army in a file, legal or not. `limit` overrules the points limit that the list gives.

    Where the list does not say how its squads are grouped or carried, the guess is one that `rules` allow.
    """
    if path.suffix.lower() == ".toml":
        army = read_army(path, keep_unknown)
        return ImportedArmy(replace(army, limit=limit or army.limit))
    data = read_bytes(path)
    if path.suffix.lower() in (".xlsx", ".xls"):
        grids = [grid for grid in read_grids(path, bool) if not grid.is_hidden and any(map(any, grid.rows))]
        lists = [grid for grid in grids if is_army_list(grid.rows)] or grids
        if len(lists) > 1:
            raise InputError(
                f"{path}: {len(lists)} of its sheets may be army lists. Save the one you want by itself"
            )
        return read_pasted(
            "\n".join("\t".join(row) for grid in lists for row in grid.rows), limit, str(path), rules=rules
        )
    if is_roster(data) or path.suffix.lower() in (".ros", ".rosz", ".json"):
        return assemble(read_roster(path, data, data_in_use().factions), limit, rules, str(path))
    return read_pasted(decode_text(path, data), limit, str(path), rules=rules)


def read_pasted(
    text: str, limit: int | None = None, source: str = "The pasted text", *, rules: HouseRules
) -> ImportedArmy:
    """Import the army in some text, legal or not. `source` names the text in error messages."""
    if "\0" in text:
        raise InputError(f"{source}: not a text file")
    if is_roster(data := text.encode(errors="replace")):
        return assemble(read_roster(Path(source), data, data_in_use().factions), limit, rules, source)
    return assemble(read_typed(text, data_in_use().factions, source), limit, rules, source)


def holds_an_army(path: Path) -> bool:
    """Return whether a .json or a spreadsheet is an army list, and not a map, a save or house data."""
    try:
        if path.suffix.lower() not in SHEET_SUFFIXES:
            return is_json_roster(read_bytes(path))
        grids = [grid for grid in read_grids(path, has_any_header) if not grid.is_hidden]
    except InputError:
        return False
    tables = [grid for grid in grids if has_any_header(grid.rows)]
    return bool(tables) and all(is_army_list(grid.rows) for grid in tables)
