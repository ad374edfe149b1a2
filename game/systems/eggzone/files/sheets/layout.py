"""The four tables of house data, column by column."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.folders import bundled_path
from game.systems.eggzone.files.sheets import cells
from game.systems.eggzone.files.sheets.cells import CellFormat, list_of, number, one_of, roll, special, text
from game.systems.eggzone.rules.army.catalogue import CATEGORIES
from game.systems.eggzone.rules.army.special_rules import UNIT_RULES, WEAPON_RULES
from game.systems.eggzone.rules.army.units import Arc, UnitType

REQUIRED: Any = object()  # the `blank` of a column that may not be empty

_NAME, _SENTENCE = text(80), text(400)
_INCHES = number(0, 500, is_whole=False)


class SheetColumn(NamedTuple):
    """One column of a table: its heading, the field that it holds, and the format of its cells."""

    title: str
    field: str
    format: CellFormat
    blank: Any = None  # what an empty cell means
    other_titles: tuple[str, ...] = ()


class TableLayout(NamedTuple):
    """The columns of one table of house data."""

    name: str
    identifying_fields: tuple[str, ...]  # a header with any of these, and a name, is this table's
    columns: tuple[SheetColumn, ...]

    def column_for(self, title: str) -> SheetColumn | None:
        return next(
            (
                column
                for column in self.columns
                if _key(title) in map(_key, (column.title, *column.other_titles))
            ),
            None,
        )

    def is_header(self, row: Sequence[str]) -> bool:
        fields = {column.field for title in row if title and (column := self.column_for(title))}
        return "name" in fields and not fields.isdisjoint(self.identifying_fields)


def _key(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())


_FACTION, _UNIT = SheetColumn("Faction", "faction", _NAME, ""), SheetColumn("Unit", "unit", _NAME, REQUIRED)

_UNIT_FIGURES = (
    SheetColumn("Category", "category", one_of(CATEGORIES), "Standard"),
    SheetColumn("Type", "type", one_of(UnitType), REQUIRED),
    SheetColumn("Points", "points", number(0, 5000), REQUIRED, ("Pts", "Cost")),
    SheetColumn("Move", "move", _INCHES, REQUIRED, ("Mv",)),
    SheetColumn("Least move", "least_move", _INCHES),
    SheetColumn("Countermeasures", "countermeasures", cells.COUNTERMEASURES, (False, 0, None), ("CM",)),
    SheetColumn("Armour", "armour", number(1, 30), REQUIRED, ("Armor",)),
    SheetColumn("DP", "dp", number(1, 30), REQUIRED),
    SheetColumn("Fortitude", "fortitude", roll(2), 4),
    SheetColumn("Squad min", "fewest", number(1, 24), 1),
    SheetColumn("Squad max", "most", number(1, 24)),
    SheetColumn("Carries", "carries", cells.HOLDS, {}),
    SheetColumn("Carried as", "carried_as", cells.SIZES, {}),
    SheetColumn("Special", "special", special(UNIT_RULES, "unit"), ()),
    SheetColumn("May command", "may_command", cells.FLAG, False),
    SheetColumn("Famous CV", "famous", number(1, 6)),
    SheetColumn("Own price", "own_price", cells.FLAG, False),
    SheetColumn("Scout", "scout", cells.YES_OR_NO),
    SheetColumn("CQB", "cqb", cells.CQB, ()),
    SheetColumn("Def", "defence", number(1, 4)),
    SheetColumn("Base radius", "radius", number(0.25, 3, is_whole=False)),
    SheetColumn(
        "Silhouette", "art", one_of(sorted(path.stem for path in bundled_path("assets", "art").glob("*.svg")))
    ),
    SheetColumn("Short name", "short", _NAME, ""),
    SheetColumn("Also called", "also_called", list_of(), ()),
    SheetColumn("Card rules", "not_applied", list_of(), ()),
    SheetColumn("Depends on", "depends_on", _NAME, ""),
    SheetColumn("Doubt", "doubt", _SENTENCE, ""),
)
UNITS = TableLayout(
    "Units",
    tuple(column.field for column in _UNIT_FIGURES),
    (_FACTION, SheetColumn("Name", "name", _NAME, REQUIRED, ("Unit",)), *_UNIT_FIGURES),
)
WEAPONS = TableLayout(
    "Weapons",
    ("unit",),
    (
        _FACTION,
        _UNIT,
        SheetColumn("Weapon", "name", _NAME, REQUIRED),
        SheetColumn("Option", "option", _NAME, ""),
        SheetColumn("Count", "count", number(0, 8), 1),
        SheetColumn("Arc", "arc", cells.ARC, Arc.ALL),
        SheetColumn("Range full", "range_full", _INCHES),
        SheetColumn("Range countered", "range_countered", _INCHES),
        SheetColumn("Move fire", "move_fire", _INCHES, None, ("M&F", "Move and fire")),
        SheetColumn("Shots", "shots", number(1, 30)),
        SheetColumn("Accuracy", "accuracy", roll(0)),
        SheetColumn("Energy", "energy", number(1, 30)),
        SheetColumn("Accuracy vs aircraft", "accuracy_vs_aircraft", roll(1)),
        SheetColumn("Special", "special", special(WEAPON_RULES, "weapon"), ()),
        SheetColumn("Disabled", "disabled", _SENTENCE, ""),
    ),
)
OPTIONS = TableLayout(
    "Options",
    ("unit",),
    (
        _FACTION,
        _UNIT,
        SheetColumn("Option", "name", _NAME, REQUIRED),
        SheetColumn("Group", "group", _NAME, ""),
        SheetColumn("Required", "required", cells.FLAG, False),
        SheetColumn("Points", "points", number(0, 5000), 0),
        SheetColumn("Replaces", "replaces", _NAME, ""),
        SheetColumn("Passive", "passive", roll(2)),
        SheetColumn("Special", "special", special(UNIT_RULES, "unit"), ()),
        SheetColumn("Army wide", "army_wide", cells.FLAG, False),
    ),
)
CARDS = TableLayout(
    "Cards",
    ("anywhere", "sphere"),
    (
        SheetColumn("Name", "name", _NAME, REQUIRED, ("Card", "Title")),
        SheetColumn("Copies", "copies", number(0, 30), 1, ("Count",)),
        SheetColumn("Global", "anywhere", _SENTENCE, "", ("Global effect", "Effect", "Text")),
        SheetColumn("Sphere", "sphere", _SENTENCE, "", ("Sphere effect",)),
    ),
)
LAYOUTS = (WEAPONS, OPTIONS, CARDS, UNITS)  # a header may suit more than one, and the first is meant
