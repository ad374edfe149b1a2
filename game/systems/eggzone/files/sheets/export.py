"""Exporting the units and the deck as spreadsheets."""

from collections import Counter
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from game.errors import InputError
from game.systems.eggzone.files.house import CREDIT, GameData
from game.systems.eggzone.files.sheets.grids import Cell, csv_bytes, workbook_bytes
from game.systems.eggzone.files.sheets.layout import CARDS, OPTIONS, UNITS, WEAPONS, TableLayout
from game.systems.eggzone.rules.army.catalogue import UnitCard

GUIDE = "Guide"
_GUIDE = (
    "Egg Zone house data",
    "Edit rows or add them, save, and load this file in the game under Armies, House data.",
    "Figures are the second edition's. The game applies section 10, with any house rules, to them.",
    "Empty Scout, CQB and Def mean section 10's. A changed price, or Own price, overrules its chart.",
    "A unit with rows in Weapons or Options has just those. To leave it no weapons, give one a Count of 0.",
    "An empty range is the whole table.",
    "Cards is the whole deck. The game carries out any effect worded like these, whatever its numbers.",
    "Other wording is dealt and shown, and the players carry it out with the referee tools.",
    f"This is an unofficial fan project. {CREDIT}",
)


def export_files(game_data: GameData, path: Path) -> dict[Path, bytes]:
    """Return the files to write, by path: one workbook, or a .csv for each table, named after `path`."""
    cards = game_data.cards.items()
    tables = {
        UNITS.name: _rows(UNITS, [{"faction": faction} | unit_figures(card) for (faction, _), card in cards]),
        WEAPONS.name: _rows(
            WEAPONS,
            [
                {"faction": key[0], "unit": key[1]} | asdict(weapon)
                for key, card in cards
                for weapon in card.weapons
            ],
        ),
        OPTIONS.name: _rows(
            OPTIONS,
            [
                {"faction": key[0], "unit": key[1]} | asdict(option)
                for key, card in cards
                for option in card.options
            ],
        ),
        CARDS.name: _rows(
            CARDS,
            [
                {"name": card.name, "copies": copies, "anywhere": card.text(False), "sphere": card.text(True)}
                for card, copies in Counter(game_data.deck).items()
            ],
        ),
    }
    if path.suffix.lower() == ".xlsx":
        return {path: workbook_bytes(tables | {GUIDE: [[line] for line in _GUIDE]})}
    if path.suffix.lower() == ".csv":
        return {
            path.with_stem(f"{path.stem}-{name.lower()}"): csv_bytes(rows) for name, rows in tables.items()
        }
    raise InputError(f"{path}: the name must end in .xlsx or .csv")


def unit_figures(card: UnitCard) -> dict[str, Any]:
    """Return a unit's values, keyed by the fields of the Units table."""
    return asdict(card) | {
        "countermeasures": (card.active, card.evasion, card.passive),
        "fewest": card.squad[0],
        "most": card.squad[1],
        "fortitude": card.fortitude if card.type == "Infantry" else None,
    }


def _rows(layout: TableLayout, records: list[dict[str, Any]]) -> list[list[Cell]]:
    header: list[Cell] = [column.title for column in layout.columns]
    return [
        header,
        *([column.format.show(record[column.field]) for column in layout.columns] for record in records),
    ]
