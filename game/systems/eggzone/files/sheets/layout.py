"""The four tables of house data, column by column."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.folders import bundled
from game.systems.eggzone.files.sheets import cells
from game.systems.eggzone.files.sheets.cells import Kind, listed, number, one_of, roll, special, text
from game.systems.eggzone.rules.army.catalogue import CATEGORIES
from game.systems.eggzone.rules.army.special_rules import UNIT_RULES, WEAPON_RULES
from game.systems.eggzone.rules.army.units import Arc, UnitType

NEEDED: Any = object()

_NAME, _SENTENCE = text(80), text(400)
_INCHES = number(0, 500, is_whole=False)


class Column(NamedTuple):
    title: str
    field: str
    kind: Kind
    blank: Any = None  # what an empty cell means
    also: tuple[str, ...] = ()  # other titles for it


class Layout(NamedTuple):
    name: str
    telling: tuple[str, ...]  # a header with any of these fields, and a name, is this table's
    columns: tuple[Column, ...]

    def column_for(self, title: str) -> Column | None:
        return next((own for own in self.columns if _key(title) in map(_key, (own.title, *own.also))), None)

    def is_header(self, row: Sequence[str]) -> bool:
        fields = {column.field for title in row if title and (column := self.column_for(title))}
        return "name" in fields and not fields.isdisjoint(self.telling)


def _key(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())


_FACTION, _UNIT = Column("Faction", "faction", _NAME, ""), Column("Unit", "unit", _NAME, NEEDED)

_UNIT_FIGURES = (
    Column("Category", "category", one_of(CATEGORIES), "Standard"),
    Column("Type", "type", one_of(UnitType), NEEDED),
    Column("Points", "points", number(0, 5000), NEEDED, ("Pts", "Cost")),
    Column("Move", "move", _INCHES, NEEDED, ("Mv",)),
    Column("Least move", "least_move", _INCHES),
    Column("Countermeasures", "countermeasures", cells.COUNTERMEASURES, (False, 0, None), ("CM",)),
    Column("Armour", "armour", number(1, 30), NEEDED, ("Armor",)),
    Column("DP", "dp", number(1, 30), NEEDED),
    Column("Fortitude", "fortitude", roll(2), 4),
    Column("Squad min", "fewest", number(1, 24), 1),
    Column("Squad max", "most", number(1, 24)),
    Column("Carries", "carries", cells.HOLDS, {}),
    Column("Carried as", "carried_as", cells.SIZES, {}),
    Column("Special", "special", special(UNIT_RULES, "unit"), ()),
    Column("May command", "may_command", cells.FLAG, False),
    Column("Famous CV", "famous", number(1, 6)),
    Column("Own price", "own_price", cells.FLAG, False),
    Column("Scout", "scout", cells.YES_OR_NO),
    Column("CQB", "cqb", cells.CQB, ()),
    Column("Def", "defence", number(1, 4)),
    Column("Base radius", "radius", number(0.25, 3, is_whole=False)),
    Column("Silhouette", "art", one_of(sorted(path.stem for path in bundled("assets", "art").glob("*.svg")))),
    Column("Short name", "short", _NAME, ""),
    Column("Also called", "also_called", listed(), ()),
    Column("Card rules", "not_applied", listed(), ()),
    Column("Depends on", "depends_on", _NAME, ""),
    Column("Doubt", "doubt", _SENTENCE, ""),
)
UNITS = Layout(
    "Units",
    tuple(column.field for column in _UNIT_FIGURES),
    (_FACTION, Column("Name", "name", _NAME, NEEDED, ("Unit",)), *_UNIT_FIGURES),
)
WEAPONS = Layout(
    "Weapons",
    ("unit",),
    (
        _FACTION,
        _UNIT,
        Column("Weapon", "name", _NAME, NEEDED),
        Column("Option", "option", _NAME, ""),
        Column("Count", "count", number(0, 8), 1),
        Column("Arc", "arc", cells.ARC, Arc.ALL),
        Column("Range full", "range_full", _INCHES),
        Column("Range countered", "range_countered", _INCHES),
        Column("Move fire", "move_fire", _INCHES, None, ("M&F", "Move and fire")),
        Column("Shots", "shots", number(1, 30)),
        Column("Accuracy", "accuracy", roll(0)),
        Column("Energy", "energy", number(1, 30)),
        Column("Accuracy vs aircraft", "accuracy_vs_aircraft", roll(1)),
        Column("Special", "special", special(WEAPON_RULES, "weapon"), ()),
        Column("Disabled", "disabled", _SENTENCE, ""),
    ),
)
OPTIONS = Layout(
    "Options",
    ("unit",),
    (
        _FACTION,
        _UNIT,
        Column("Option", "name", _NAME, NEEDED),
        Column("Group", "group", _NAME, ""),
        Column("Required", "required", cells.FLAG, False),
        Column("Points", "points", number(0, 5000), 0),
        Column("Replaces", "replaces", _NAME, ""),
        Column("Passive", "passive", roll(2)),
        Column("Special", "special", special(UNIT_RULES, "unit"), ()),
        Column("Army wide", "army_wide", cells.FLAG, False),
    ),
)
CARDS = Layout(
    "Cards",
    ("anywhere", "sphere"),
    (
        Column("Name", "name", _NAME, NEEDED, ("Card", "Title")),
        Column("Copies", "copies", number(0, 30), 1, ("Count",)),
        Column("Global", "anywhere", _SENTENCE, "", ("Global effect", "Effect", "Text")),
        Column("Sphere", "sphere", _SENTENCE, "", ("Sphere effect",)),
    ),
)
LAYOUTS = (WEAPONS, OPTIONS, CARDS, UNITS)  # a header may suit more than one, and the first is meant
