"""Spreadsheets laid over the figures in use. Nothing is taken from them unless all of them are sound."""

import difflib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict

from game.errors import InputError
from game.files.reading import named
from game.records import replace
from game.systems.eggzone.files.house import Figures, standard
from game.systems.eggzone.files.sheets.export import GUIDE, unit_figures
from game.systems.eggzone.files.sheets.grids import read_grids
from game.systems.eggzone.files.sheets.layout import CARDS, OPTIONS, UNITS, WEAPONS
from game.systems.eggzone.files.sheets.tables import Record, Table, has_any_header, has_header, is_army_list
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
from game.systems.eggzone.rules.state.command_cards import CommandCard, effect_worded

MAX_UNITS = 2000
MAX_CARDS = 300
MAX_FITTINGS = 20  # weapons, or options, of one unit

_MOST_FAULTS = 20

_Key = tuple[str, str]


class Loaded(NamedTuple):
    figures: Figures
    passed_over: list[str]


def load_sheets(paths: Sequence[Path], onto: Figures) -> Loaded:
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
        if not (found := [Table(grid) for grid in grids if has_header(grid.rows)]):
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
    return Loaded(_Merge(onto, tables).figures(), passed_over)


class _Merge:
    def __init__(self, onto: Figures, tables: Sequence[Table]) -> None:
        self._onto, self._cards, self._faults = onto, onto.cards, list[str]()
        self._keys = {(faction, _folded(name)): (faction, name) for faction, name in self._cards}
        self._seen: dict[_Key, Record] = {}
        self._options: dict[_Key, list[tuple[CardOption, Record]]] = {}
        self._weapons: dict[_Key, list[CardWeapon]] = {}
        self._deck: list[CommandCard] = []
        self._last_card: Record | None = None
        for layout, read in (
            (UNITS, self._unit),
            (OPTIONS, self._option),
            (WEAPONS, self._weapon),
            (CARDS, self._card),
        ):
            for table in (own for own in tables if own.layout is layout):
                self._each(table, read)

    def figures(self) -> Figures:
        for key, weapons in self._weapons.items():
            self._cards[key] = replace(self._cards[key], weapons=tuple(weapons))
        for key, options in self._options.items():
            self._cards[key] = replace(self._cards[key], options=self._checked(self._cards[key], options))
        riders = {kind for card in self._cards.values() for kind in card.carried_as}
        for key, record in self._seen.items():
            for kind in sorted(classes_in(self._cards[key].carries) - riders) if key in self._cards else ():
                self._faults.append(str(record.fault("carries", f"no unit is carried as “{kind}”")))
        if self._last_card and not self._deck and not self._faults:
            self._faults.append(
                str(self._last_card.fault("copies", "this table is the whole deck, and has no cards"))
            )
        if self._faults:
            raise InputError("\n".join(self._faults))
        return Figures.of(self._cards, tuple(self._deck) or self._onto.deck)

    def _each(self, table: Table, read: Callable[[Record], None]) -> None:
        if not any(table.records()):
            self._faults.append(f"{table.grid.place}: there are no rows under the headings")
        for record in table.records():
            try:
                read(record)
            except InputError as error:
                self._faults.append(str(error))
            if len(self._faults) >= _MOST_FAULTS:
                raise InputError("\n".join([*self._faults, "There may be more."]))

    def _key(self, record: Record, figures: dict[str, Any], field: str) -> _Key:
        """The faction may be left out, where the name alone tells it."""
        name, factions = figures[field], {name: name for name in self._onto.factions}
        try:
            among = [named(factions, figures["faction"], "")] if figures.get("faction") else list(factions)
        except InputError as error:
            raise record.fault("faction", error) from error
        known = [
            self._keys[faction, _folded(name)] for faction in among if (faction, _folded(name)) in self._keys
        ]
        if not known and "type" not in figures:
            names = [own for faction, own in self._cards if faction in among]
            close = [own for own in names if _folded(name) in _folded(own)] or difflib.get_close_matches(
                name, names, 1, 0.7
            )
            advice = f"Did you mean “{close[0]}”? " if close else ""
            raise record.fault(field, f"there is no “{name}”. {advice}A new unit needs a whole row in Units")
        if len(known) != 1 and len(among) > 1:
            raise record.fault("faction", f"say which faction “{name}” belongs to")
        return known[0] if known else (among[0], name)

    def _unit(self, record: Record) -> None:
        given = record.figures()
        key = self._key(record, given, "name")
        if (first := self._seen.setdefault(key, record)) is not record:
            raise record.fault(
                "name", f"{key[1]} is already in row {first.number} of {first.table.grid.place}"
            )
        if key not in self._cards and len(self._cards) >= MAX_UNITS:
            raise record.fault("name", f"over {MAX_UNITS} units")
        before = unit_figures(self._cards[key]) if key in self._cards else {}
        self._cards[key] = _unit_card(record, key, record.completed(before | given))
        self._keys[key[0], _folded(key[1])] = key

    def _option(self, record: Record) -> None:
        key, figures = self._fitting(record, "options")
        options = self._options.setdefault(key, [])
        if len(options) >= MAX_FITTINGS or any(
            own.name.casefold() == figures["name"].casefold() for own, _ in options
        ):
            raise record.fault(
                "name", f"a unit has at most {MAX_FITTINGS} options, each with a name of its own"
            )
        group = figures["group"] or figures["name"]
        figures["group"] = next(
            (own.group for own, _ in options if own.group.casefold() == group.casefold()), group
        )
        options.append((CardOption(**figures), record))

    def _weapon(self, record: Record) -> None:
        key, figures = self._fitting(record, "weapons")
        weapons = self._weapons.setdefault(key, [])
        if figures["option"]:
            options = [own for own, _ in self._options.get(key, [])] or self._cards[key].options
            if not (
                found := [own.name for own in options if own.name.casefold() == figures["option"].casefold()]
            ):
                raise record.fault(
                    "option", f"“{figures['option']}” needs a row in Options, loaded with this or before it"
                )
            figures["option"] = found[0]
        needed = ["shots", "accuracy", *["energy"] * (not traits_of(figures["special"]).stand_in_energy)]
        if figures["count"] and not figures["disabled"]:
            for field in (field for field in needed if figures[field] is None):
                raise record.fault(field, "it may not be empty, unless the Disabled column says why")
        if sum(own.count for own in weapons) + figures["count"] > MAX_FITTINGS:
            raise record.fault("name", f"a unit has at most {MAX_FITTINGS} weapons")
        weapons += [CardWeapon(**figures)] if figures["count"] else []

    def _fitting(self, record: Record, kind: str) -> tuple[_Key, dict[str, Any]]:
        """A weapon's or an option's figures. Those that the sheet has no column for stay as they were."""
        given = record.figures()
        key = self._key(record, given, "unit")
        same = [
            own for own in getattr(self._cards[key], kind) if own.name.casefold() == given["name"].casefold()
        ]
        figures = record.completed(asdict(same[0]) | given | {"name": same[0].name} if same else given)
        return key, {field: value for field, value in figures.items() if field not in ("faction", "unit")}

    def _checked(self, card: UnitCard, options: list[tuple[CardOption, Record]]) -> tuple[CardOption, ...]:
        weapons, checked = {weapon.name.casefold(): weapon.name for weapon in card.weapons}, []
        for option, record in options:
            if option.replaces and option.replaces.casefold() not in weapons:
                self._faults.append(
                    str(record.fault("replaces", f"{card.name} has no weapon “{option.replaces}”"))
                )
            if traits_of(option.special).is_fast or traits_of(option.special).is_gate:
                self._faults.append(
                    str(record.fault("special", "an option cannot make a unit Fast, or a gate"))
                )
            required = any(own.required for own, _ in options if own.group == option.group)
            checked.append(
                replace(option, required=required, replaces=weapons.get(option.replaces.casefold(), ""))
            )
        for lost in {weapon.option for weapon in card.weapons} - {"", *(option.name for option in checked)}:
            self._faults.append(
                str(options[0][1].fault("name", f"{card.name} has a weapon that needs the option “{lost}”"))
            )
        return tuple(checked)

    def _card(self, record: Record) -> None:
        figures, self._last_card = record.completed(record.figures()), record
        if not figures["anywhere"] and not figures["sphere"]:
            raise record.fault("anywhere", "a card needs a Global effect, a Sphere effect, or both")
        if len(self._deck) + figures["copies"] > MAX_CARDS:
            raise record.fault("name", f"the deck is over {MAX_CARDS} cards")
        effects = effect_worded(figures["anywhere"], False), effect_worded(figures["sphere"], True)
        self._deck += [CommandCard(figures["name"], *effects)] * figures["copies"]


def _folded(name: str) -> str:
    return name.replace("’", "'").casefold()


def _unit_card(record: Record, key: _Key, figures: dict[str, Any]) -> UnitCard:
    kind, traits, own = figures["type"], traits_of(figures["special"]), standard().cards.get(key)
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
            raise record.fault(field, cause)
    like = min(
        standard().factions[key[0]].units,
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
        "art": figures["art"] or like.art,
        "radius": figures["radius"] or usual_radius(kind, figures["dp"], traits.is_large),
        "own_price": figures["own_price"] or (own is not None and figures["points"] != own.points),
    }
    return UnitCard(**{field: figures[field] for field in UnitCard.__struct_fields__ if field in figures})
