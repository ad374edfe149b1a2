"""Army files, and the unit figures that they draw on."""

import difflib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import lower_keys, read_toml, refuse_if_newer, shaped
from game.folders import bundled
from game.rules.eggzone.armies import Army, Entry, Group, army_faults
from game.rules.eggzone.conversion import Faction

FORMAT = 1

T = TypeVar("T")
_Name = Annotated[str, Meta(min_length=1, max_length=80)]


class _Squad(Struct, forbid_unknown_fields=True):
    unit: str
    models: Annotated[int, Meta(ge=1, le=50)] = 1
    options: tuple[str, ...] = ()
    commander: Annotated[int, Meta(ge=0, le=6)] = 0
    carries: Annotated[tuple["_Squad", ...], Meta(max_length=50)] = ()


class _Battlegroup(Struct, forbid_unknown_fields=True):
    name: _Name
    squads: Annotated[tuple[_Squad, ...], Meta(min_length=1, max_length=50)]


class _ArmyFile(Struct, forbid_unknown_fields=True):
    name: _Name
    faction: str
    points: Annotated[int, Meta(ge=1, le=10_000)]
    battlegroups: Annotated[tuple[_Battlegroup, ...], Meta(min_length=1, max_length=50)]
    format: int = FORMAT


@cache
def factions() -> dict[str, Faction]:
    found = [
        shaped(path, read_toml(path), Faction) for path in sorted(bundled("assets", "units").glob("*.toml"))
    ]
    return {faction.name: faction for faction in found}


def read_army(path: Path) -> Army:
    """A legal army. An illegal one is refused with every breach."""
    data = lower_keys(path, read_toml(path))
    refuse_if_newer(path, data.get("format"), FORMAT, "army")
    listed = shaped(path, data, _ArmyFile)
    faction = _named(factions(), listed.faction, f"{path}: faction")
    groups = [
        Group(
            group.name.strip(),
            tuple(_entry(squad, faction, f"{path}: battlegroup “{group.name}”") for squad in group.squads),
        )
        for group in listed.battlegroups
    ]
    army = Army(listed.name.strip(), faction.name, listed.points, tuple(groups))
    if faults := army_faults(army):
        raise InputError(f"{path}: not a legal army:" + "".join(f"\n  {fault}" for fault in faults))
    return army


def _entry(squad: _Squad, faction: Faction, place: str) -> Entry:
    card = _named({unit.name: unit for unit in faction.units}, squad.unit, f"{place}: unit")
    options = tuple(
        _named({name: name for name in card.options}, option, f"{place}: {card.name} option")
        for option in squad.options
    )
    return Entry(
        card,
        squad.models,
        options,
        squad.commander,
        tuple(_entry(rider, faction, place) for rider in squad.carries),
    )


def _named(known: Mapping[str, T], name: str, place: str) -> T:
    folded, wanted = {key.casefold(): key for key in known}, " ".join(name.split()).casefold()
    if wanted in folded:
        return known[folded[wanted]]
    close = [key for key in folded if wanted in key] or difflib.get_close_matches(wanted, folded, 1)
    advice = (
        f"Did you mean “{folded[close[0]]}”?" if close else f"The game has: {', '.join(known) or 'none'}."
    )
    raise InputError(f"{place} “{name}” is not known. {advice}")
