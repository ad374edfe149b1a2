"""The ids of an Egg Zone battle, as types that mypy keeps apart. At run time they are plain strings.

The engine knows only strings. Convert one where it comes in: from an answer, or from a prompt's subject.
"""

from collections.abc import Iterable
from typing import NewType

from game.engine.answers import Route, Shot
from game.engine.decisions import WeaponId
from game.table.measure import Path, Point

ModelId = NewType("ModelId", str)
SquadId = NewType("SquadId", str)
BattlegroupId = NewType("BattlegroupId", str)

GarrisonTargetId = NewType("GarrisonTargetId", str)
"""How a shot or a card names a garrison. Elsewhere a garrison goes by the index of its piece of terrain."""
TargetId = ModelId | GarrisonTargetId
"""What a weapon can be aimed at."""
CardTargetId = SquadId | GarrisonTargetId
"""What a command card can be played on."""

WeaponRef = tuple[ModelId, int]
"""A model, and the index of one of its weapons. It is the engine's `WeaponId`, with the model typed."""

_GARRISON = "garrison "


def garrison_target(garrison: int) -> GarrisonTargetId:
    return GarrisonTargetId(f"{_GARRISON}{garrison}")


def as_target_id(text: str) -> TargetId:
    return GarrisonTargetId(text) if text.startswith(_GARRISON) else ModelId(text)


def as_card_target_id(text: str) -> CardTargetId:
    return GarrisonTargetId(text) if text.startswith(_GARRISON) else SquadId(text)


def garrison_targeted(target: TargetId | CardTargetId) -> int | None:
    """Return the index of the garrison that a target is, or None if it is a model or a squad."""
    return int(target.removeprefix(_GARRISON)) if target.startswith(_GARRISON) else None


def model_or_garrison(target: TargetId) -> ModelId | int:
    """Return the model that a weapon's target is, or the index of the garrison that it is."""
    garrison = garrison_targeted(target)
    return ModelId(target) if garrison is None else garrison


def squad_or_garrison(target: CardTargetId) -> SquadId | int:
    """Return the squad that a card's target is, or the index of the garrison that it is."""
    garrison = garrison_targeted(target)
    return SquadId(target) if garrison is None else garrison


def models_among(targets: Iterable[TargetId]) -> list[ModelId]:
    """Return the targets that are models, leaving out the garrisons."""
    return [ModelId(target) for target in targets if garrison_targeted(target) is None]


def as_weapon_ref(weapon: WeaponId) -> WeaponRef:
    return ModelId(weapon[0]), weapon[1]


def weapon_fired(shot: Shot) -> WeaponRef:
    return ModelId(shot.piece), shot.weapon


def model_of(route: Route) -> ModelId:
    return ModelId(route.piece)


def paths_by_model(routes: Iterable[Route]) -> dict[ModelId, Path]:
    return {model_of(route): route.path for route in routes}


def ends_by_model(routes: Iterable[Route]) -> dict[ModelId, Point]:
    return {model_of(route): route.path[-1] for route in routes}
