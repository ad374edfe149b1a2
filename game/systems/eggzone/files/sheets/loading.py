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

_MOST_ERRORS = 20

_Key = tuple[str, str]  # a unit's faction and name


class LoadedSheets(NamedTuple):
    """The figures with the sheets applied, and a line for each sheet or column that was ignored."""

    figures: GameData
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
    return LoadedSheets(_Merge(onto, tables).figures(), passed_over)


class _Merge:
    """The work of applying tables to some figures.

    It collects the errors, and `figures` raises them together.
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

    def figures(self) -> GameData:
        for key, weapons in self._weapons.items():
            self._cards[key] = replace(self._cards[key], weapons=tuple(weapons))
        for key, options in self._options.items():
            self._cards[key] = replace(
                self._cards[key], options=self._checked_options(self._cards[key], options)
            )
        riders = {kind for card in self._cards.values() for kind in card.carried_as}
        for key, record in self._seen.items():
            if key not in self._cards:
                continue
            for kind in sorted(classes_in(self._cards[key].carries) - riders):
                self._errors.append(str(record.error("carries", f"no unit is carried as “{kind}”")))
        if self._last_card and not self._deck and not self._errors:
            self._errors.append(
                str(self._last_card.error("copies", "this table is the whole deck, and has no cards"))
            )
        if self._errors:
            raise InputError("\n".join(self._errors))
        return GameData.of(self._cards, tuple(self._deck) or self._onto.deck)

    def _read_table(self, table: SheetTable, read: Callable[[SheetRow], None]) -> None:
        if not any(table.records()):
            self._errors.append(f"{table.grid.place}: there are no rows under the headings")
        for record in table.records():
            try:
                read(record)
            except InputError as error:
                self._errors.append(str(error))
            if len(self._errors) >= _MOST_ERRORS:
                raise InputError("\n".join([*self._errors, "There may be more."]))

    def _unit_key(self, record: SheetRow, figures: dict[str, Any], field: str) -> _Key:
        """Return the unit that a row is about. The faction may be left out if the name alone tells it."""
        name, factions = figures[field], {name: name for name in self._onto.factions}
        try:
            among = [look_up(factions, figures["faction"], "")] if figures.get("faction") else list(factions)
        except InputError as error:
            raise record.error("faction", error) from error
        known = [
            self._keys[faction, _folded(name)] for faction in among if (faction, _folded(name)) in self._keys
        ]
        if not known and "type" not in figures:
            names = [unit for faction, unit in self._cards if faction in among]
            close = [unit for unit in names if _folded(name) in _folded(unit)] or difflib.get_close_matches(
                name, names, 1, 0.7
            )
            advice = f"Did you mean “{close[0]}”? " if close else ""
            raise record.error(field, f"there is no “{name}”. {advice}A new unit needs a whole row in Units")
        if len(known) != 1 and len(among) > 1:
            raise record.error("faction", f"say which faction “{name}” belongs to")
        return known[0] if known else (among[0], name)

    def _read_unit(self, record: SheetRow) -> None:
        given = record.figures()
        key = self._unit_key(record, given, "name")
        if (first := self._seen.setdefault(key, record)) is not record:
            raise record.error(
                "name", f"{key[1]} is already in row {first.number} of {first.table.grid.place}"
            )
        if key not in self._cards and len(self._cards) >= MAX_UNITS:
            raise record.error("name", f"over {MAX_UNITS} units")
        before = unit_figures(self._cards[key]) if key in self._cards else {}
        self._cards[key] = _unit_card(record, key, record.with_defaults(before | given))
        self._keys[key[0], _folded(key[1])] = key

    def _read_option(self, record: SheetRow) -> None:
        key, figures = self._weapon_or_option(record, "options")
        options = self._options.setdefault(key, [])
        if len(options) >= MAX_FITTINGS or any(
            option.name.casefold() == figures["name"].casefold() for option, _ in options
        ):
            raise record.error(
                "name", f"a unit has at most {MAX_FITTINGS} options, each with a name of its own"
            )
        group = figures["group"] or figures["name"]
        figures["group"] = next(
            (option.group for option, _ in options if option.group.casefold() == group.casefold()), group
        )
        options.append((CardOption(**figures), record))

    def _read_weapon(self, record: SheetRow) -> None:
        key, figures = self._weapon_or_option(record, "weapons")
        weapons = self._weapons.setdefault(key, [])
        if figures["option"]:
            options = [option for option, _ in self._options.get(key, [])] or self._cards[key].options
            if not (
                found := [
                    option.name
                    for option in options
                    if option.name.casefold() == figures["option"].casefold()
                ]
            ):
                raise record.error(
                    "option", f"“{figures['option']}” needs a row in Options, loaded with this or before it"
                )
            figures["option"] = found[0]
        needed = ["shots", "accuracy"]
        if not traits_of(figures["special"]).stand_in_energy:
            needed.append("energy")
        if figures["count"] and not figures["disabled"]:
            for field in (field for field in needed if figures[field] is None):
                raise record.error(field, "it may not be empty, unless the Disabled column says why")
        if sum(weapon.count for weapon in weapons) + figures["count"] > MAX_FITTINGS:
            raise record.error("name", f"a unit has at most {MAX_FITTINGS} weapons")
        if figures["count"]:
            weapons.append(CardWeapon(**figures))

    def _weapon_or_option(self, record: SheetRow, kind: str) -> tuple[_Key, dict[str, Any]]:
        """Return a row's unit, and its weapon's or option's values.

        Any that have no column stay as they were.
        """
        given = record.figures()
        key = self._unit_key(record, given, "unit")
        same = [
            existing
            for existing in getattr(self._cards[key], kind)
            if existing.name.casefold() == given["name"].casefold()
        ]
        figures = record.with_defaults(asdict(same[0]) | given | {"name": same[0].name} if same else given)
        return key, {field: value for field, value in figures.items() if field not in ("faction", "unit")}

    def _checked_options(
        self, card: UnitCard, options: list[tuple[CardOption, SheetRow]]
    ) -> tuple[CardOption, ...]:
        weapons, checked = {weapon.name.casefold(): weapon.name for weapon in card.weapons}, []
        for option, record in options:
            if option.replaces and option.replaces.casefold() not in weapons:
                self._errors.append(
                    str(record.error("replaces", f"{card.name} has no weapon “{option.replaces}”"))
                )
            if traits_of(option.special).is_fast or traits_of(option.special).is_gate:
                self._errors.append(
                    str(record.error("special", "an option cannot make a unit Fast, or a gate"))
                )
            required = any(other.required for other, _ in options if other.group == option.group)
            checked.append(
                replace(option, required=required, replaces=weapons.get(option.replaces.casefold(), ""))
            )
        for lost in {weapon.option for weapon in card.weapons} - {"", *(option.name for option in checked)}:
            self._errors.append(
                str(options[0][1].error("name", f"{card.name} has a weapon that needs the option “{lost}”"))
            )
        return tuple(checked)

    def _read_card(self, record: SheetRow) -> None:
        figures, self._last_card = record.with_defaults(record.figures()), record
        if not figures["anywhere"] and not figures["sphere"]:
            raise record.error("anywhere", "a card needs a Global effect, a Sphere effect, or both")
        if len(self._deck) + figures["copies"] > MAX_CARDS:
            raise record.error("name", f"the deck is over {MAX_CARDS} cards")
        effects = parse_effect(figures["anywhere"], False), parse_effect(figures["sphere"], True)
        self._deck += [CommandCard(figures["name"], *effects)] * figures["copies"]


def _folded(name: str) -> str:
    return name.replace("’", "'").casefold()


def _unit_card(record: SheetRow, key: _Key, figures: dict[str, Any]) -> UnitCard:
    """Build a unit from its row, checking that the values agree with each other."""
    kind, traits, standard_card = (
        figures["type"],
        traits_of(figures["special"]),
        standard_data().cards.get(key),
    )
    squad = figures["fewest"], figures["most"] or figures["fewest"]
    for field, is_wrong, cause in (
        (
            "points",
            figures["points"] < COMMANDER_POINTS.get(figures["famous"], 0),
            "it must include the commander's price",
        ),
        ("most", squad[0] > squad[1], "it is under Squad min"),
        ("special", traits.is_fast and kind is not UnitType.AIRCRAFT, "only an Aircraft can be Fast"),
        ("special", traits.is_gate and not figures["carries"], "Access needs something in Carries"),
        (
            "carries",
            figures["carries"] and (kind is UnitType.INFANTRY or traits.is_fast),
            "infantry and Fast units carry nothing",
        ),
        ("carried_as", figures["carried_as"] and traits.is_fast, "a Fast unit cannot be carried"),
    ):
        if is_wrong:
            raise record.error(field, cause)
    most_similar = min(
        standard_data().factions[key[0]].units,
        key=lambda card: (
            card.type.flies != kind.flies,
            card.type is not kind,
            bool(card.carries) != bool(figures["carries"]),
            abs(card.dp - figures["dp"]),
        ),
    )
    figures = figures | dict(zip(("active", "evasion", "passive"), figures["countermeasures"], strict=True))
    figures |= {
        "name": key[1],
        "short": figures["short"] or key[1],
        "squad": squad,
        "fortitude": figures["fortitude"] or 4,
        "art": figures["art"] or most_similar.art,
        "radius": figures["radius"] or usual_radius(kind, figures["dp"], traits.is_large),
        "own_price": figures["own_price"]
        or (standard_card is not None and figures["points"] != standard_card.points),
    }
    return UnitCard(**{field: figures[field] for field in UnitCard.__struct_fields__ if field in figures})
