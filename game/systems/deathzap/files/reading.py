"""Reading Deathzap's force files and mission files."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import look_up, validate
from game.systems.deathzap.rules.forces import MAX_MODELS, MAX_UNITS, Force, Name, Unit, Weapon, unit_faults
from game.systems.deathzap.rules.setup import Mission
from game.systems.skirmish.files.heading import FileHeading, normalise_term, raise_if_faults

FORMAT = 1
HEADING = FileHeading("deathzap", "Deathzap", {"force": {"units"}, "mission": {"range_band"}})

_KEYS_WITH_GAME_TERMS = "grade", "weight", "shots", "soft", "hard", "blocking"


class _ForceFile(Struct, forbid_unknown_fields=True):
    name: Name
    units: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MAX_UNITS)]
    weapons: Annotated[list[dict[str, Any]], Meta(max_length=100)] = []


class _Line(Struct, forbid_unknown_fields=True):
    weapons: tuple[str, ...]
    count: Annotated[int, Meta(ge=1, le=MAX_MODELS)] = 1


class _Entry(Struct):
    """The keys of a unit that are not its stats."""

    models: Annotated[tuple[_Line, ...], Meta(min_length=1, max_length=MAX_MODELS)]
    count: Annotated[int, Meta(ge=1, le=MAX_UNITS)] = 1


def read_force(path: Path) -> Force:
    """Read a force, and refuse it unless it is legal."""
    file = validate(path, HEADING.read_body(path, "force", FORMAT), _ForceFile)
    armoury: dict[str, Weapon] = {}
    for i, data in enumerate(file.weapons, 1):
        weapon = validate(f"{path}: weapon {i}", _normalise_terms(data), Weapon)
        if weapon.name.casefold() in map(str.casefold, armoury):
            raise InputError(f"{path}: weapon {i}: there are two called “{weapon.name}”")
        armoury[weapon.name] = weapon
    units = [
        unit
        for i, data in enumerate(file.units, 1)
        for unit in _read_units(f"{path}: unit {i}", data, armoury)
    ]
    if len(units) > MAX_UNITS:
        raise InputError(f"{path}: it has {len(units)} units, and the limit is {MAX_UNITS}")
    faults = {f"{unit.name}: {fault} (X1.5)": None for unit in units for fault in unit_faults(unit)}
    raise_if_faults(list(faults), f"{path}: not a legal force")
    return Force(file.name, tuple(units))


def read_mission(path: Path) -> Mission:
    mission = validate(path, _normalise_terms(HEADING.read_body(path, "mission", FORMAT)), Mission)
    kinds = *mission.soft, *mission.hard, *mission.blocking
    if twice := [kind for kind in kinds if kinds.count(kind) > 1]:
        raise InputError(f"{path}: “{twice[0]}” is listed twice among soft, hard and blocking")
    return mission


def _read_units(place: str, data: dict[str, Any], armoury: dict[str, Weapon]) -> list[Unit]:
    entry = validate(place, data, _Entry)
    models = [
        [look_up(armoury, name, f"{place}: the weapon") for name in line.weapons]
        for line in entry.models
        for _ in range(line.count)
    ]
    stats = {key: value for key, value in _normalise_terms(data).items() if key != "count"}
    if isinstance(save := stats.get("save"), str):  # as on a card: "4+"
        stats["save"] = save.strip().removesuffix("+")
    return [validate(place, stats | {"models": models}, Unit)] * entry.count


def _normalise_terms(data: dict[str, Any]) -> dict[str, Any]:
    """Respell the values that are the game's terms, so that a file may have them in any letter case."""

    def normalise(value: object) -> object:
        if isinstance(value, list):
            return [normalise(element) for element in value]
        if isinstance(value, str):
            return int(value) if value.isdecimal() and len(value) < 6 else normalise_term(value)
        return value

    return {key: normalise(value) if key in _KEYS_WITH_GAME_TERMS else value for key, value in data.items()}
