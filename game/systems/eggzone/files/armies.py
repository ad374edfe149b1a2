"""Reading and writing Egg Zone's army files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import look_up, lower_keys, read_toml, refuse_if_newer, validate
from game.files.toml_writing import toml_text
from game.files.toml_writing.nodes import Rows, TomlData, TrackedTable
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.rules.army.army_limits import army_faults, switch_advice
from game.systems.eggzone.rules.army.army_list import AbsentSquad, Army, ArmyBattlegroup, ArmyEntry
from game.systems.eggzone.rules.army.catalogue import Faction
from game.systems.eggzone.rules.house_rules import HouseRules

FORMAT = 2
MAX_NAME_LENGTH = 80
MAX_POINTS = 10_000
MAX_COUNT = 50  # models in a line, lines in a battlegroup or a transport, and battlegroups

_Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]


class _Squad(Struct, forbid_unknown_fields=True):
    unit: str
    models: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    options: tuple[str, ...] = ()
    commander: Annotated[int, Meta(ge=0, le=6)] = 0
    carries: Annotated[list["_Squad"], Meta(max_length=MAX_COUNT)] = []


class _Battlegroup(Struct, forbid_unknown_fields=True):
    name: _Name
    squads: Annotated[list[_Squad], Meta(max_length=MAX_COUNT)]


class _ArmyFile(Struct, forbid_unknown_fields=True):
    name: _Name
    faction: str
    points: Annotated[int, Meta(ge=1, le=MAX_POINTS)]
    battlegroups: Annotated[tuple[_Battlegroup, ...], Meta(min_length=1, max_length=MAX_COUNT)]
    unmatched: tuple[str, ...] = ()
    format: int = FORMAT


def read_army(path: Path, keep_unknown: bool = False) -> Army:
    """Read an army, legal or not.

    An unknown unit or option is refused, unless `keep_unknown` is set: then its squad is kept as unmatched.
    """
    data = lower_keys(path, read_toml(path))
    refuse_if_newer(path, data.get("format"), FORMAT, "army")
    return army_from(path, data, data_in_use().factions, keep_unknown)


def army_from(path: Path, data: object, factions: Mapping[str, Faction], keep_unknown: bool = False) -> Army:
    """Build an army from a file's data, as `read_army` does, but with the given factions."""
    file = validate(path, data, _ArmyFile)
    faction = look_up(factions, file.faction, f"{path}: faction")
    absent: list[AbsentSquad] = []
    groups = []
    for index, group in enumerate(file.battlegroups):
        reader = _GroupReader(
            faction, f"{path}: battlegroup “{group.name}”", group.name.strip(), index, keep_unknown
        )
        groups.append(ArmyBattlegroup(group.name.strip(), reader.entries(group.squads)))
        absent += reader.absent
    found = {words: _entry_from_words(words, faction) for words in file.unmatched}
    restored = tuple(entry for words in file.unmatched if (entry := found[words]))
    groups[-1] = replace(groups[-1], entries=(*groups[-1].entries, *restored))
    unmatched = (
        *(words for words in file.unmatched if not found[words]),
        *(squad.text for squad in absent),
    )
    return Army(file.name.strip(), faction.name, file.points, tuple(groups), unmatched, tuple(absent))


def army_problems(army: Army, rules: HouseRules) -> list[str]:
    """Return every reason why the army cannot be played: its breaches, and the lines not understood."""
    return [
        *map(str, army_faults(army, rules)),
        *(f"“{words}” is not understood" for words in army.unmatched),
    ]


def require_legal(army: Army, rules: HouseRules, source: object) -> Army:
    """Return the army if it is legal, or else raise `InputError` with every breach."""
    if faults := army_problems(army, rules):
        lines = filter(None, [*faults, switch_advice(army, rules)])
        raise InputError(f"{source}: not a legal army:" + "".join(f"\n  {line}" for line in lines))
    return army


def is_oversized(army: Army) -> bool:
    """Return whether the army is too large for its file to be read back."""
    sizes = [len(army.battlegroups), *(len(group.entries) for group in army.battlegroups)]
    return max(sizes + [max(entry.models, len(entry.carries)) for _, entry in army.walk()]) > MAX_COUNT


def army_text(army: Army, previous: str = "", before: Army | None = None) -> str:
    """Return an army's file, keeping the comments and spelling of the `previous` text, if there is any.

    `before` is the army that was edited into this one. It tells which of two identical squads was removed.
    """
    former_indices: dict[int, int] = {}  # by `id`, since an edit reuses the objects that it does not change
    if before:
        former_indices = {id(entry): place[-1] for place, entry in before.walk()}
        former_indices |= {id(group): index for index, group in enumerate(before.battlegroups)}

    def entry_data(entry: ArmyEntry) -> TomlData:
        carries = [entry_data(passenger) for passenger in entry.carries]
        return TrackedTable(_squad_data(entry.card.name, entry, carries), former_indices.get(id(entry)))

    squads_by_group = [[entry_data(entry) for entry in group.entries] for group in army.battlegroups]
    unmatched = list(army.unmatched)
    for absent in army.absent:
        if absent.text in unmatched:
            unmatched.remove(absent.text)
            _put_back(absent, squads_by_group[_battlegroup_of(absent, army)])
    groups: list[TomlData] = [
        TrackedTable({"name": group.name, "squads": Rows(squads)}, former_indices.get(id(group)))
        for group, squads in zip(army.battlegroups, squads_by_group, strict=True)
    ]
    data = {"format": FORMAT, **_army_data(army.name, army.faction, army.limit, unmatched, groups)}
    return toml_text(data, previous, _normalise, sections=("battlegroups",))


def _normalise(data: TomlData) -> TomlData:
    """Return what `army_text` would write for a file's data, with every line left in its place."""
    file = validate("", data, _ArmyFile)
    faction = look_up(data_in_use().factions, file.faction, "")

    def squad_data(squad: _Squad) -> TomlData:
        carries = [squad_data(passenger) for passenger in squad.carries]
        try:
            entry = _read_entry(squad, faction, "")
        except InputError:  # an absent squad is written just as it was read
            return _squad_data(squad.unit, squad, carries)
        return _squad_data(entry.card.name, entry, carries)

    groups = [
        {"name": group.name.strip(), "squads": [squad_data(squad) for squad in group.squads]}
        for group in file.battlegroups
    ]
    body = _army_data(file.name.strip(), faction.name, file.points, file.unmatched, groups)
    return {"format": file.format if "format" in data else None, **body}


def _army_data(
    name: str, faction: str, points: int, unmatched: Sequence[str], groups: Sequence[Mapping[str, object]]
) -> TomlData:
    return {
        "name": name,
        "faction": faction,
        "points": points,
        "unmatched": unmatched or None,
        "battlegroups": groups,
    }


def _squad_data(unit: str, squad: ArmyEntry | AbsentSquad | _Squad, carries: list[TomlData]) -> TomlData:
    return {
        "unit": unit,
        "models": squad.models if squad.models > 1 else None,
        "options": squad.options or None,
        "commander": squad.commander or None,
        "carries": carries or None,
    }


def _battlegroup_of(absent: AbsentSquad, army: Army) -> int:
    """Return the index of the nearest battlegroup with the right name, or else of the one in its place."""
    indices = range(len(army.battlegroups))
    return min(
        indices,
        key=lambda i: (army.battlegroups[i].name != absent.battlegroup, abs(i - absent.battlegroup_index)),
    )


def _put_back(absent: AbsentSquad, squads: list[TomlData]) -> None:
    """Add an absent squad to a battlegroup's data, with whatever is left of its transport and passengers."""

    def misfit(transport: TomlData) -> tuple[bool, int]:
        """Of several transports of one kind, prefer the one with its passengers, and then the emptiest."""
        riders = transport["carries"] or []
        return not any(rider["unit"] in absent.passengers for rider in riders), len(riders)

    siblings = squads
    transports = [squad for squad in _walk(squads) if squad["unit"].casefold() == absent.carrier.casefold()]
    if transports:
        transport = min(transports, key=misfit)
        siblings = transport["carries"] = transport["carries"] or []
    passengers = []
    for unit in absent.passengers:
        if rider := next((squad for squad in siblings if squad["unit"] == unit), None):
            siblings.remove(rider)
            passengers.append(rider)
    siblings.append(_squad_data(absent.unit, absent, passengers))


def _walk(squads: list[TomlData]) -> Iterator[TomlData]:
    for squad in squads:
        yield squad
        yield from _walk(squad["carries"] or [])


@dataclass
class _GroupReader:
    """A reader of one battlegroup's squads. With `keep_unknown`, those that the game lacks go in `absent`."""

    faction: Faction
    place: str  # the file and the battlegroup, for error messages
    name: str
    index: int
    keep_unknown: bool
    absent: list[AbsentSquad] = field(default_factory=list)

    def entries(self, squads: list[_Squad], carrier: str = "") -> tuple[ArmyEntry, ...]:
        entries: list[ArmyEntry] = []
        for squad in squads:
            position = len(self.absent)  # a transport must be put back before its passengers are
            riders = self.entries(squad.carries, squad.unit)
            try:
                entries.append(replace(_read_entry(squad, self.faction, self.place), carries=riders))
            except InputError:
                if not self.keep_unknown:
                    raise
                passengers = tuple(rider.card.name for rider in riders)
                figures = squad.unit, squad.models, squad.options, squad.commander
                self.absent.insert(
                    position, AbsentSquad(*figures, self.name, self.index, carrier, passengers)
                )
                entries += riders
        return tuple(entries)


def _read_entry(squad: _Squad, faction: Faction, place: str) -> ArmyEntry:
    card = look_up({unit.name: unit for unit in faction.units}, squad.unit, f"{place}: unit")
    known = {option.name: option.name for option in card.options}
    options = tuple(look_up(known, option, f"{place}: {card.name} option") for option in squad.options)
    return ArmyEntry(card, squad.models, options, squad.commander)


def _entry_from_words(words: str, faction: Faction) -> ArmyEntry | None:
    """Return the squad that a line of `unmatched` describes, if the game has its unit again."""
    found = re.fullmatch(r"([1-9]\d?) × (.+?)(?:, CV ([1-6]))?", words)
    if found is None or int(found[1]) > MAX_COUNT:
        return None
    parts = found[2].split(", ")
    for cut in range(min(len(parts), 4), 0, -1):  # a unit's name may have commas too
        with suppress(InputError):
            squad = _Squad(", ".join(parts[:cut]), int(found[1]), tuple(parts[cut:]), int(found[3] or 0))
            return _read_entry(squad, faction, "")
    return None
