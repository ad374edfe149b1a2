"""Loading spreadsheets on top of the figures in use.

Nothing is taken unless every sheet is free of errors.
"""

import difflib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict

from game.errors import InputError
from game.files.reading import look_up
from game.records import replace
from game.systems.eggzone.files.house import GameData, standard_data
from game.systems.eggzone.files.sheets.export import GUIDE, unit_figures
from game.systems.eggzone.files.sheets.grids import read_grids
from game.systems.eggzone.files.sheets.layout import CARDS, OPTIONS, UNITS, WEAPONS
from game.systems.eggzone.files.sheets.tables import (
    SheetRow,
    SheetTable,
    has_any_header,
    has_header,
    is_army_list,
)
from game.systems.eggzone.rules.army.capacity import classes_in
from game.systems.eggzone.rules.army.catalogue import (
    COMMANDER_POINTS,
    CardOption,
    CardWeapon,
    UnitCard,
    usual_radius,
)
from game.systems.eggzone.rules.army.keywords import traits_of
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.state.command_cards import CommandCard, parse_effect

MAX_UNITS = 2000
MAX_CARDS = 300
MAX_FITTINGS = 20  # weapons, or options, of one unit

_MAX_ERRORS = 20

_Key = tuple[str, str]  # a unit's faction and name


class LoadedSheets(NamedTuple):
    """The figures with the sheets applied, and a line for each sheet or column that was ignored."""

    game_data: GameData
    passed_over: list[str]


def load_sheets(paths: Sequence[Path], onto: GameData) -> LoadedSheets:
    """Apply some spreadsheets to the figures `onto`, or raise `InputError` with the errors in them."""
    tables, passed_over = [], []
    for path in paths:
        every = read_grids(path, has_any_header)
        lists = [grid for grid in every if not grid.is_hidden and is_army_list(grid.rows)]
        grids = [grid for grid in every if not grid.is_hidden and grid not in lists]
        passed_over += [f"{grid.place}: it is an army list" for grid in lists]
        if lists and not any(has_header(grid.rows) for grid in grids):
            raise InputError(
                f"{lists[0].place}: an army list, and not house data, since it counts units or groups them. "
                "Open it as an army, or take out that column"
            )
        passed_over += [f"{grid.place}: it is hidden" for grid in every if grid.is_hidden]
        if not (found := [SheetTable(grid) for grid in grids if has_header(grid.rows)]):
            raise InputError(
                f"{path}: no table of units, weapons, options or cards. An export shows their headings"
            )
        tables += found
        others = [grid for grid in grids if any(map(any, grid.rows)) and not has_header(grid.rows)]
        passed_over += [
            f"{grid.place}: no known table" for grid in others if not grid.place.endswith(f"“{GUIDE}”")
        ]
        passed_over += [
            f"{table.grid.place}: the column “{title}”" for table in found for title in table.unknown
        ]
    return LoadedSheets(_Merge(onto, tables).result(), passed_over)


class _Merge:
    """The work of applying tables to some figures.

    It collects the errors, and `result` raises them together.
    """

    def __init__(self, onto: GameData, tables: Sequence[SheetTable]) -> None:
        self._onto, self._cards, self._errors = onto, onto.cards, list[str]()
        self._keys = {(faction, _folded(name)): (faction, name) for faction, name in self._cards}
        self._seen: dict[_Key, SheetRow] = {}
        self._options: dict[_Key, list[tuple[CardOption, SheetRow]]] = {}
        self._weapons: dict[_Key, list[CardWeapon]] = {}
        self._deck: list[CommandCard] = []
        self._last_card: SheetRow | None = None
        for layout, read in (
            (UNITS, self._read_unit),
            (OPTIONS, self._read_option),
            (WEAPONS, self._read_weapon),
            (CARDS, self._read_card),
        ):
            for table in tables:
                if table.layout is layout:
                    self._read_table(table, read)

    def result(self) -> GameData:
        for key, weapons in self._weapons.items():
            self._cards[key] = replace(self._cards[key], weapons=tuple(weapons))
        for key, options in self._options.items():
            self._cards[key] = replace(
                self._cards[key], options=self._checked_options(self._cards[key], options)
            )
        riders = {kind for card in self._cards.values() for kind in card.carried_as}
        for key, row in self._seen.items():
            if key not in self._cards:
                continue
            for kind in sorted(classes_in(self._cards[key].carries) - riders):
                self._errors.append(str(row.error("carries", f"no unit is carried as “{kind}”")))
        if self._last_card and not self._deck and not self._errors:
            self._errors.append(
                str(self._last_card.error("copies", "this table is the whole deck, and has no cards"))
            )
        if self._errors:
            raise InputError("\n".join(self._errors))
        return GameData.of(self._cards, tuple(self._deck) or self._onto.deck)

    def _read_table(self, table: SheetTable, read: Callable[[SheetRow], None]) -> None:
        if not any(table.rows()):
            self._errors.append(f"{table.grid.place}: there are no rows under the headings")
        for row in table.rows():
            try:
                read(row)
            except InputError as error:
                self._errors.append(str(error))
            if len(self._errors) >= _MAX_ERRORS:
                raise InputError("\n".join([*self._errors, "There may be more."]))

    def _unit_key(self, row: SheetRow, values: dict[str, Any], field: str) -> _Key:
        """Return the unit that a row is about. The faction may be left out if the name alone tells it."""
        name, factions = values[field], {name: name for name in self._onto.factions}
        try:
            among = [look_up(factions, values["faction"], "")] if values.get("faction") else list(factions)
        except InputError as error:
            raise row.error("faction", error) from error
        known = [
            self._keys[faction, _folded(name)] for faction in among if (faction, _folded(name)) in self._keys
        ]
        if not known and "type" not in values:
            names = [unit for faction, unit in self._cards if faction in among]
            close = [unit for unit in names if _folded(name) in _folded(unit)] or difflib.get_close_matches(
                name, names, 1, 0.7
            )
            advice = f"Did you mean “{close[0]}”? " if close else ""
            raise row.error(field, f"there is no “{name}”. {advice}A new unit needs a whole row in Units")
        if len(known) != 1 and len(among) > 1:
            raise row.error("faction", f"say which faction “{name}” belongs to")
        return known[0] if known else (among[0], name)

    def _read_unit(self, row: SheetRow) -> None:
        given = row.values()
        key = self._unit_key(row, given, "name")
        if (first := self._seen.setdefault(key, row)) is not row:
            raise row.error("name", f"{key[1]} is already in row {first.number} of {first.table.grid.place}")
        if key not in self._cards and len(self._cards) >= MAX_UNITS:
            raise row.error("name", f"over {MAX_UNITS} units")
        before = unit_figures(self._cards[key]) if key in self._cards else {}
        self._cards[key] = _unit_card(row, key, row.with_defaults(before | given))
        self._keys[key[0], _folded(key[1])] = key

    def _read_option(self, row: SheetRow) -> None:
        key, values = self._weapon_or_option(row, "options")
        options = self._options.setdefault(key, [])
        if len(options) >= MAX_FITTINGS or any(
            option.name.casefold() == values["name"].casefold() for option, _ in options
        ):
            raise row.error("name", f"a unit has at most {MAX_FITTINGS} options, each with a name of its own")
        group = values["group"] or values["name"]
        values["group"] = next(
            (option.group for option, _ in options if option.group.casefold() == group.casefold()), group
        )
        options.append((CardOption(**values), row))

    def _read_weapon(self, row: SheetRow) -> None:
        key, values = self._weapon_or_option(row, "weapons")
        weapons = self._weapons.setdefault(key, [])
        if values["option"]:
            options = [option for option, _ in self._options.get(key, [])] or self._cards[key].options
            if not (
                found := [
                    option.name for option in options if option.name.casefold() == values["option"].casefold()
                ]
            ):
                raise row.error(
                    "option", f"“{values['option']}” needs a row in Options, loaded with this or before it"
                )
            values["option"] = found[0]
        needed = ["shots", "accuracy"]
        if not traits_of(values["special"]).stand_in_energy:
            needed.append("energy")
        if values["count"] and not values["disabled"]:
            for field in needed:
                if values[field] is None:
                    raise row.error(field, "it may not be empty, unless the Disabled column says why")
        if sum(weapon.count for weapon in weapons) + values["count"] > MAX_FITTINGS:
            raise row.error("name", f"a unit has at most {MAX_FITTINGS} weapons")
        if values["count"]:
            weapons.append(CardWeapon(**values))

    def _weapon_or_option(self, row: SheetRow, kind: str) -> tuple[_Key, dict[str, Any]]:
        """Return a row's unit, and its weapon's or option's values.

        Any that have no column stay as they were.
        """
        given = row.values()
        key = self._unit_key(row, given, "unit")
        same = [
            existing
            for existing in getattr(self._cards[key], kind)
            if existing.name.casefold() == given["name"].casefold()
        ]
        values = row.with_defaults(asdict(same[0]) | given | {"name": same[0].name} if same else given)
        return key, {field: value for field, value in values.items() if field not in ("faction", "unit")}

    def _checked_options(
        self, card: UnitCard, options: list[tuple[CardOption, SheetRow]]
    ) -> tuple[CardOption, ...]:
        weapons, checked = {weapon.name.casefold(): weapon.name for weapon in card.weapons}, []
        for option, row in options:
            if option.replaces and option.replaces.casefold() not in weapons:
                self._errors.append(
                    str(row.error("replaces", f"{card.name} has no weapon “{option.replaces}”"))
                )
            if traits_of(option.special).is_fast or traits_of(option.special).is_gate:
                self._errors.append(str(row.error("special", "an option cannot make a unit Fast, or a gate")))
            required = any(other.required for other, _ in options if other.group == option.group)
            checked.append(
                replace(option, required=required, replaces=weapons.get(option.replaces.casefold(), ""))
            )
        for lost in {weapon.option for weapon in card.weapons} - {"", *(option.name for option in checked)}:
            self._errors.append(
                str(options[0][1].error("name", f"{card.name} has a weapon that needs the option “{lost}”"))
            )
        return tuple(checked)

    def _read_card(self, row: SheetRow) -> None:
        values, self._last_card = row.with_defaults(row.values()), row
        if not values["anywhere"] and not values["sphere"]:
            raise row.error("anywhere", "a card needs a Global effect, a Sphere effect, or both")
        if len(self._deck) + values["copies"] > MAX_CARDS:
            raise row.error("name", f"the deck is over {MAX_CARDS} cards")
        effects = parse_effect(values["anywhere"], False), parse_effect(values["sphere"], True)
        self._deck += [CommandCard(values["name"], *effects)] * values["copies"]


def _folded(name: str) -> str:
    return name.replace("’", "'").casefold()


def _unit_card(row: SheetRow, key: _Key, values: dict[str, Any]) -> UnitCard:
    """Build a unit from its row, checking that the values agree with each other."""
    kind = values["type"]
    traits = traits_of(values["special"])
    standard_card = standard_data().cards.get(key)
    squad = values["fewest"], values["most"] or values["fewest"]
    for field, is_wrong, cause in (
        (
            "points",
            values["points"] < COMMANDER_POINTS.get(values["famous"], 0),
            "it must include the commander's price",
        ),
        ("most", squad[0] > squad[1], "it is under Squad min"),
        ("special", traits.is_fast and kind is not UnitType.AIRCRAFT, "only an Aircraft can be Fast"),
        ("special", traits.is_gate and not values["carries"], "Access needs something in Carries"),
        (
            "carries",
            values["carries"] and (kind is UnitType.INFANTRY or traits.is_fast),
            "infantry and Fast units carry nothing",
        ),
        ("carried_as", values["carried_as"] and traits.is_fast, "a Fast unit cannot be carried"),
    ):
        if is_wrong:
            raise row.error(field, cause)
    most_similar = min(
        standard_data().factions[key[0]].units,
        key=lambda card: (
            card.type.flies != kind.flies,
            card.type is not kind,
            bool(card.carries) != bool(values["carries"]),
            abs(card.dp - values["dp"]),
        ),
    )
    values = values | dict(zip(("active", "evasion", "passive"), values["countermeasures"], strict=True))
    values |= {
        "name": key[1],
        "short": values["short"] or key[1],
        "squad": squad,
        "fortitude": values["fortitude"] or 4,
        "art": values["art"] or most_similar.art,
        "radius": values["radius"] or usual_radius(kind, values["dp"], traits.is_large),
        "own_price": values["own_price"]
        or (standard_card is not None and values["points"] != standard_card.points),
    }
    return UnitCard(**{field: values[field] for field in UnitCard.__struct_fields__ if field in values})
