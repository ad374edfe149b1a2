"""Force files."""

from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import shaped
from game.systems.skirmish.files.heading import Name, refuse_any, toml_keys
from game.systems.zone_mortalis.files.catalogue import Armoury, Catalogue, Definitions, WeaponNames, catalogue
from game.systems.zone_mortalis.files.factions import faction_named
from game.systems.zone_mortalis.files.heading import GAME, HEADING
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Unit
from game.systems.zone_mortalis.rules.army.restrictions import force_faults

FORMAT = 1
MOST = 50  # models in a line, lines in a unit, and units. The rules allow fewer, and say so


class _Line(Struct, forbid_unknown_fields=True):
    profile: str
    count: Annotated[int, Meta(ge=1, le=MOST)] = 1
    weapons: WeaponNames | None = None


class _Unit(Struct, forbid_unknown_fields=True):
    models: Annotated[tuple[_Line, ...], Meta(min_length=1, max_length=MOST)]
    name: Name | None = None


class _ForceFile(Struct, forbid_unknown_fields=True):
    name: Name
    faction: Name
    units: Annotated[tuple[_Unit, ...], Meta(max_length=MOST)] = ()
    profiles: Definitions = ()
    weapons: Definitions = ()


@dataclass(frozen=True)
class ForceList:
    """All that a file holds: a force, legal or not, and its own definitions, used or not."""

    force: Force
    armoury: Armoury = field(default_factory=Armoury)
    catalogue: Catalogue = field(default_factory=catalogue)  # the game's, with those definitions


def read_force_list(path: Path) -> ForceList:
    listed = shaped(path, HEADING.read_body(path, "force", FORMAT), _ForceFile)
    armoury = Armoury(listed.profiles, listed.weapons)
    known = catalogue().extended(armoury, path)
    units = tuple(_unit(unit, known, f"{path}: unit {i + 1}: ") for i, unit in enumerate(listed.units))
    return ForceList(Force(listed.name.strip(), faction_named(listed.faction), units), armoury, known)


def read_force(path: Path) -> Force:
    return fit_to_board(read_force_list(path).force, path)


def fit_to_board(force: Force, source: object) -> Force:
    refuse_any(force_faults(force), f"{source}: not a legal force")
    return force


def lines_of(unit: Unit) -> list[tuple[Model, int]]:
    """Each run of like models, and its length."""
    return [(model, len(list(run))) for model, run in groupby(unit.models)]


def force_text(listed: ForceList) -> str:
    force = listed.force
    lines = toml_keys({"game": GAME, "format": FORMAT, "name": force.name, "faction": force.faction})
    for unit in force.units:
        lines += ["", "[[units]]", *toml_keys({"name": unit.name}), "models = ["]
        for model, count in lines_of(unit):
            weapons = tuple(weapon.name for weapon in model.weapons)
            line = {
                "profile": model.profile.name,
                "count": count if count > 1 else None,
                "weapons": None if weapons == listed.catalogue.kits[model.profile.name] else weapons,
            }
            lines.append(f"  {{ {', '.join(toml_keys(line))} }},")
        lines.append("]")
    for heading, definitions in (("profiles", listed.armoury.profiles), ("weapons", listed.armoury.weapons)):
        for definition in definitions:
            lines += ["", f"[[{heading}]]", *toml_keys(definition)]
    return "\n".join([*lines, ""])


def _unit(unit: _Unit, known: Catalogue, place: str) -> Unit:
    models: list[Model] = []
    for line in unit.models:
        models += [known.model(line.profile, line.weapons, place)] * line.count
    if len(models) > MOST:
        raise InputError(f"{place}too large (over {MOST} models)")
    return Unit((unit.name or models[0].profile.name).strip(), tuple(models))
