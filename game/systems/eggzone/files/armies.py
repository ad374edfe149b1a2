"""Army files."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import lower_keys, named, read_toml, refuse_if_newer, shaped
from game.files.writing import toml_value
from game.systems.eggzone.files.house import in_use
from game.systems.eggzone.rules.army.army_limits import army_faults
from game.systems.eggzone.rules.army.army_list import AbsentSquad, Army, Entry, Group
from game.systems.eggzone.rules.army.catalogue import Faction

FORMAT = 2
LONGEST_NAME = 80
MOST_POINTS = 10_000
MOST = 50  # models in a line, lines in a battlegroup or a transport, and battlegroups

_Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class _Squad(Struct, forbid_unknown_fields=True):
    unit: str
    models: Annotated[int, Meta(ge=1, le=MOST)] = 1
    options: tuple[str, ...] = ()
    commander: Annotated[int, Meta(ge=0, le=6)] = 0
    carries: Annotated[list["_Squad"], Meta(max_length=MOST)] = []


class _Battlegroup(Struct, forbid_unknown_fields=True):
    name: _Name
    squads: Annotated[list[_Squad], Meta(max_length=MOST)]


class _ArmyFile(Struct, forbid_unknown_fields=True):
    name: _Name
    faction: str
    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)]
    battlegroups: Annotated[tuple[_Battlegroup, ...], Meta(min_length=1, max_length=MOST)]
    unmatched: tuple[str, ...] = ()
    format: int = FORMAT


def read_army(path: Path, to_mend: bool = False) -> Army:
    """Legal or not. A unit or option that is not known is refused, or for mending is kept as unmatched."""
    data = lower_keys(path, read_toml(path))
    refuse_if_newer(path, data.get("format"), FORMAT, "army")
    return army_from(path, data, in_use().factions, to_mend)


def army_from(path: Path, data: object, factions: Mapping[str, Faction], to_mend: bool = False) -> Army:
    listed = shaped(path, data, _ArmyFile)
    faction = named(factions, listed.faction, f"{path}: faction")
    absent: list[AbsentSquad] = []
    groups = []
    for index, group in enumerate(listed.battlegroups):
        reader = _GroupReader(
            faction, f"{path}: battlegroup “{group.name}”", group.name.strip(), index, to_mend
        )
        groups.append(Group(group.name.strip(), reader.entries(group.squads)))
        absent += reader.absent
    found = {words: _entry_worded(words, faction) for words in listed.unmatched}
    regained = tuple(entry for words in listed.unmatched if (entry := found[words]))
    groups[-1] = replace(groups[-1], entries=(*groups[-1].entries, *regained))
    unmatched = (
        *(words for words in listed.unmatched if not found[words]),
        *(squad.words for squad in absent),
    )
    return Army(listed.name.strip(), faction.name, listed.points, tuple(groups), unmatched, tuple(absent))


def objections(army: Army) -> list[str]:
    return [*map(str, army_faults(army)), *(f"“{words}” is not understood" for words in army.unmatched)]


def fit_to_play(army: Army, source: object) -> Army:
    """An illegal one is refused with every breach."""
    if faults := objections(army):
        raise InputError(f"{source}: not a legal army:" + "".join(f"\n  {fault}" for fault in faults))
    return army


def is_oversized(army: Army) -> bool:
    """Whether its file could not be read back."""
    sizes = [len(army.battlegroups), *(len(group.entries) for group in army.battlegroups)]
    return max(sizes + [max(entry.models, len(entry.carries)) for _, entry in army.walk()]) > MOST


def army_text(army: Army) -> str:
    """By hand, since a TOML library would give each nested squad a table header of its own."""
    lines = [f"format = {FORMAT}", f"name = {toml_value(army.name)}", f"faction = {toml_value(army.faction)}"]
    lines.append(f"points = {army.limit}")
    groups = [[_squad_of(entry) for entry in group.entries] for group in army.battlegroups]
    unmatched = list(army.unmatched)
    for absent in army.absent:
        if absent.words in unmatched:
            unmatched.remove(absent.words)
            _put_back(absent, groups[_battlegroup_of(absent, army)])
    if unmatched:
        lines.append(f"unmatched = [{', '.join(map(toml_value, unmatched))}]")
    for group, squads in zip(army.battlegroups, groups, strict=True):
        lines += [
            "",
            "[[battlegroups]]",
            f"name = {toml_value(group.name)}",
            "squads = [",
            *_lines(squads, 1),
            "]",
        ]
    return "\n".join([*lines, ""])


def _squad_of(entry: Entry) -> _Squad:
    return _Squad(
        entry.card.name, entry.models, entry.options, entry.commander, list(map(_squad_of, entry.carries))
    )


def _battlegroup_of(absent: AbsentSquad, army: Army) -> int:
    """The one of its name that is nearest to where it was, or else whichever is there now."""
    indices = range(len(army.battlegroups))
    return min(
        indices,
        key=lambda i: (army.battlegroups[i].name != absent.battlegroup, abs(i - absent.battlegroup_index)),
    )


def _put_back(absent: AbsentSquad, squads: list[_Squad]) -> None:
    """Into its transport and round its passengers, as far as those are still in the battlegroup."""
    holds = [
        squad.carries for squad in _everyone(squads) if squad.unit.casefold() == absent.carrier.casefold()
    ]
    # Of several transports of one kind, its own is the one with its passengers, or else the emptiest.
    place = min(
        holds,
        key=lambda hold: (not any(rider.unit in absent.passengers for rider in hold), len(hold)),
        default=squads,
    )
    restored = _Squad(absent.unit, absent.models, absent.options, absent.commander, [])
    for unit in absent.passengers:
        if rider := next((squad for squad in place if squad.unit == unit), None):
            place.remove(rider)
            restored.carries.append(rider)
    place.append(restored)


def _everyone(squads: list[_Squad]) -> Iterator[_Squad]:
    for squad in squads:
        yield squad
        yield from _everyone(squad.carries)


def _lines(squads: list[_Squad], depth: int) -> Iterator[str]:
    for squad in squads:
        keys = [f"unit = {toml_value(squad.unit)}"]
        if squad.models > 1:
            keys.append(f"models = {squad.models}")
        if squad.options:
            keys.append(f"options = [{', '.join(map(toml_value, squad.options))}]")
        if squad.commander:
            keys.append(f"commander = {squad.commander}")
        opening = "  " * depth + "{ " + ", ".join(keys)
        if squad.carries:
            yield from (opening + ", carries = [", *_lines(squad.carries, depth + 1), "  " * depth + "] },")
        else:
            yield opening + " },"


@dataclass
class _GroupReader:
    """Reads the squads of one battlegroup. For mending, those that the game lacks go in `absent`."""

    faction: Faction
    place: str  # for messages
    name: str
    index: int
    to_mend: bool
    absent: list[AbsentSquad] = field(default_factory=list)

    def entries(self, squads: list[_Squad], carrier: str = "") -> tuple[Entry, ...]:
        entries: list[Entry] = []
        for squad in squads:
            turn = len(self.absent)  # a transport must be put back before its passengers are
            riders = self.entries(squad.carries, squad.unit)
            try:
                entries.append(replace(_entry(squad, self.faction, self.place), carries=riders))
            except InputError:
                if not self.to_mend:
                    raise
                passengers = tuple(rider.card.name for rider in riders)
                figures = squad.unit, squad.models, squad.options, squad.commander
                self.absent.insert(turn, AbsentSquad(*figures, self.name, self.index, carrier, passengers))
                entries += riders
        return tuple(entries)


def _entry(squad: _Squad, faction: Faction, place: str) -> Entry:
    card = named({unit.name: unit for unit in faction.units}, squad.unit, f"{place}: unit")
    known = {option.name: option.name for option in card.options}
    options = tuple(named(known, option, f"{place}: {card.name} option") for option in squad.options)
    return Entry(card, squad.models, options, squad.commander)


def _entry_worded(words: str, faction: Faction) -> Entry | None:
    """The squad that an `AbsentSquad` was listed as under `unmatched`, if the game has it again."""
    found = re.fullmatch(r"([1-9]\d?) × (.+?)(?:, CV ([1-6]))?", words)
    if found is None or int(found[1]) > MOST:
        return None
    parts = found[2].split(", ")
    for cut in range(min(len(parts), 4), 0, -1):  # a unit's name may have commas too
        with suppress(InputError):
            squad = _Squad(", ".join(parts[:cut]), int(found[1]), tuple(parts[cut:]), int(found[3] or 0))
            return _entry(squad, faction, "")
    return None
