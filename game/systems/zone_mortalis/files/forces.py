"""Reading and writing Zone Mortalis's force files."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import validate
from game.files.toml_writing import parse_previous, toml_text
from game.files.toml_writing.nodes import TomlData, TrackedTable
from game.systems.skirmish.files.heading import Name, body_of, raise_if_faults
from game.systems.skirmish.files.lines import split_as_before
from game.systems.zone_mortalis.files.catalogue import Armoury, Catalogue, Definitions, WeaponNames, catalogue
from game.systems.zone_mortalis.files.factions import faction_named
from game.systems.zone_mortalis.files.heading import GAME, HEADING
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Unit
from game.systems.zone_mortalis.rules.army.restrictions import force_faults

FORMAT = 1
MAX_COUNT = 50  # models in a line, lines in a unit, and units in a file. The rules allow fewer, and say so


class _Line(Struct, forbid_unknown_fields=True):
    profile: str
    count: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    weapons: WeaponNames | None = None


class _Unit(Struct, forbid_unknown_fields=True):
    models: Annotated[tuple[_Line, ...], Meta(min_length=1, max_length=MAX_COUNT)]
    name: Name | None = None


class _ForceFile(Struct, forbid_unknown_fields=True):
    name: Name
    faction: Name
    units: Annotated[tuple[_Unit, ...], Meta(max_length=MAX_COUNT)] = ()
    profiles: Definitions = ()
    weapons: Definitions = ()


@dataclass(frozen=True)
class ForceList:
    """All that a file holds: a force, legal or not, and any profiles and weapons that the file defines."""

    force: Force
    armoury: Armoury = field(default_factory=Armoury)
    catalogue: Catalogue = field(default_factory=catalogue)  # the game's, extended by the armoury


@dataclass(frozen=True)
class _WrittenUnit:
    """A unit, with the way in which a file sets it out."""

    unit: Unit
    lines: Sequence[tuple[Model, int]]
    has_name: bool = True  # if not, it is named after its first model


def read_force_list(path: Path) -> ForceList:
    force_list, _ = _force_list_from(path, HEADING.read_body(path, "force", FORMAT))
    return force_list


def read_force(path: Path) -> Force:
    """Read a force, and refuse it unless it is legal."""
    return require_legal(read_force_list(path).force, path)


def require_legal(force: Force, source: object) -> Force:
    """Return the force if it is legal, or else raise `InputError` with every breach."""
    raise_if_faults(force_faults(force), f"{source}: not a legal force")
    return force


def lines_of(unit: Unit) -> list[tuple[Model, int]]:
    """Return each run of identical models, as the model and its count."""
    return [(model, len(list(run))) for model, run in groupby(unit.models)]


def force_text(force_list: ForceList, previous: str = "", before: Force | None = None) -> str:
    """Return a force's file, keeping the comments and spelling of the `previous` text, if there is any.

    `before` is the force that was edited into this one. It tells which of two identical units was removed.
    """
    earlier: list[_WrittenUnit] = []
    with suppress(InputError):
        _, earlier = _force_list_from(Path(), body_of(parse_previous(previous)))
    former_indices = {id(unit): i for i, unit in enumerate(before.units)} if before else {}
    units = []
    for index, unit in enumerate(force_list.force.units):
        former_index = former_indices.get(id(unit))
        written = _set_out_as_before(unit, index if former_index is None else former_index, earlier)
        units.append(TrackedTable(_unit_data(written, force_list.catalogue), former_index))
    data = {"game": GAME, "format": FORMAT, **_body_data(force_list, units)}
    return toml_text(data, previous, _normalise, sections=("units", "profiles", "weapons"))


def _set_out_as_before(unit: Unit, index: int, earlier: Sequence[_WrittenUnit]) -> _WrittenUnit:
    """Set a unit out like the earlier one that it most resembles, or of several, the nearest to `index`."""

    def resemblance(i: int) -> tuple[int, ...]:
        other = earlier[i].unit
        return other == unit, other.models == unit.models, other.name == unit.name, -abs(i - index)

    related = [
        i for i, old in enumerate(earlier) if old.unit.name == unit.name or old.unit.models == unit.models
    ]
    if not related:
        return _WrittenUnit(unit, lines_of(unit))
    old = earlier[max(related, key=resemblance)]
    needs_name = old.has_name or unit.name != unit.models[0].profile.name
    return _WrittenUnit(unit, list(split_as_before(lines_of(unit), old.lines)), needs_name)


def _normalise(data: TomlData) -> TomlData:
    force_list, units = _force_list_from(Path(), body_of(data))
    body = _body_data(force_list, (_unit_data(unit, force_list.catalogue) for unit in units))
    return HEADING.keys_as_written(data, FORMAT) | body


def _body_data(force_list: ForceList, units: Iterable[TomlData]) -> TomlData:
    return {
        "name": force_list.force.name,
        "faction": force_list.force.faction,
        "units": list(units) or None,
        "profiles": force_list.armoury.profiles or None,
        "weapons": force_list.armoury.weapons or None,
    }


def _unit_data(written: _WrittenUnit, known: Catalogue) -> TomlData:
    lines = []
    for model, count in written.lines:
        weapons = tuple(weapon.name for weapon in model.weapons)
        lines.append(
            {
                "profile": model.profile.name,
                "count": count if count > 1 else None,
                "weapons": None if weapons == known.usual_weapons[model.profile.name] else weapons,
            }
        )
    return {"name": written.unit.name if written.has_name else None, "models": lines}


def _force_list_from(path: Path, data: TomlData) -> tuple[ForceList, list[_WrittenUnit]]:
    file = validate(path, data, _ForceFile)
    armoury = Armoury(file.profiles, file.weapons)
    known = catalogue().extended(armoury, path)
    units = [_read_unit(unit, known, f"{path}: unit {number}: ") for number, unit in enumerate(file.units, 1)]
    force = Force(file.name.strip(), faction_named(file.faction), tuple(written.unit for written in units))
    return ForceList(force, armoury, known), units


def _read_unit(unit: _Unit, known: Catalogue, place: str) -> _WrittenUnit:
    lines = [(known.model(line.profile, line.weapons, place), line.count) for line in unit.models]
    models = tuple(model for model, count in lines for _ in range(count))
    if len(models) > MAX_COUNT:
        raise InputError(f"{place}too large (over {MAX_COUNT} models)")
    name = (unit.name or models[0].profile.name).strip()
    return _WrittenUnit(Unit(name, models), lines, has_name=unit.name is not None)
