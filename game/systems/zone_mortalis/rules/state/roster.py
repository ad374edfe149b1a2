"""Both forces' units and models, by their ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from game.systems.skirmish.rules.state import roster
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Profile, Weapon, WeaponType

BARE_HANDS = Weapon("Close combat", WeaponType.MELEE)  # Z7.3


@dataclass(frozen=True)
class Soldier(roster.Soldier):
    profile: Profile
    weapons: tuple[Weapon, ...]
    points: int


@dataclass(frozen=True)
class Squad(roster.Squad):
    profile: Profile  # for the figures that all its models share


class Muster:
    def __init__(self, forces: tuple[Force, Force]) -> None:
        self.side_names = roster.numbered([force.name for force in forces])
        self.units: dict[UnitId, Squad] = {}
        self.models: dict[ModelId, Soldier] = {}
        for side, force in enumerate(forces):
            for i, (unit, name) in enumerate(roster.unit_ids(side, [own.name for own in force.units])):
                self._enlist(unit, name, side, force.units[i].models)

    def _enlist(self, unit: UnitId, name: str, side: int, models: Sequence[Model]) -> None:
        names = roster.model_ids(unit, name, [model.profile.name for model in models])
        self.units[unit] = Squad(name, side, tuple(names), models[0].profile)
        for key, model in zip(names, models, strict=True):
            profile, weapons = model.profile, (*model.weapons, BARE_HANDS)
            likes = [other for other in models if other.profile == profile]
            telling = (arm for arm in model.weapons if not all(arm in like.weapons for like in likes))
            self.models[key] = Soldier(
                names[key],
                unit,
                side,
                profile.radius,
                profile.wounds,
                kit=next(telling, weapons[0]).name,
                worth=(model.points, profile.leadership + profile.attacks),
                profile=profile,
                weapons=weapons,
                points=model.points,
            )


@lru_cache(maxsize=16)
def muster_of(forces: tuple[Force, Force]) -> Muster:
    return Muster(forces)
