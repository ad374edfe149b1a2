"""Army files."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.house import in_use
from game.files.reading import lower_keys, named, read_toml, refuse_if_newer, shaped
from game.files.writing import toml_value
from game.rules.eggzone.armies import Army, Entry, Group
from game.rules.eggzone.army_rules import army_faults
from game.rules.eggzone.catalogue import Faction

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
    carries: Annotated[tuple["_Squad", ...], Meta(max_length=MOST)] = ()


class _Battlegroup(Struct, forbid_unknown_fields=True):
    name: _Name
    squads: Annotated[tuple[_Squad, ...], Meta(max_length=MOST)]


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
    lost = list[str]() if to_mend else None
    groups = [
        Group(
            group.name.strip(), _entries(group.squads, faction, f"{path}: battlegroup “{group.name}”", lost)
        )
        for group in listed.battlegroups
    ]
    return Army(
        listed.name.strip(), faction.name, listed.points, tuple(groups), (*listed.unmatched, *(lost or ()))
    )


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
    lines += [f"unmatched = [{', '.join(map(toml_value, army.unmatched))}]"] * bool(army.unmatched)
    for group in army.battlegroups:
        lines += [
            "",
            "[[battlegroups]]",
            f"name = {toml_value(group.name)}",
            "squads = [",
            *_lines(group.entries, 1),
            "]",
        ]
    return "\n".join([*lines, ""])


def _lines(entries: tuple[Entry, ...], depth: int) -> Iterator[str]:
    for entry in entries:
        keys = [
            f"unit = {toml_value(entry.card.name)}",
            *[f"models = {entry.models}"] * (entry.models > 1),
            *[f"options = [{', '.join(map(toml_value, entry.options))}]"] * bool(entry.options),
            *[f"commander = {entry.commander}"] * bool(entry.commander),
        ]
        opening = "  " * depth + "{ " + ", ".join(keys)
        if entry.carries:
            yield from (opening + ", carries = [", *_lines(entry.carries, depth + 1), "  " * depth + "] },")
        else:
            yield opening + " },"


def _entries(
    squads: tuple[_Squad, ...], faction: Faction, place: str, lost: list[str] | None
) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    for squad in squads:
        riders = _entries(squad.carries, faction, place, lost)
        try:
            card = named({unit.name: unit for unit in faction.units}, squad.unit, f"{place}: unit")
            known = {option.name: option.name for option in card.options}
            options = tuple(named(known, option, f"{place}: {card.name} option") for option in squad.options)
            entries.append(Entry(card, squad.models, options, squad.commander, riders))
        except InputError:
            if lost is None:
                raise
            lost.append(
                ", ".join(
                    [
                        f"{squad.models} × {squad.unit}",
                        *squad.options,
                        *[f"CV {squad.commander}"] * bool(squad.commander),
                    ]
                )
            )
            entries += riders
    return tuple(entries)
