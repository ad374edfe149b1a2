"""Ids and names for both forces' units and models."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from game.rules.zone_mortalis.forces import Force, Model, Profile, Weapon, WeaponType

BARE_HANDS = Weapon("Close combat", WeaponType.MELEE)  # Z7.3


@dataclass(frozen=True)
class Soldier:
    name: str
    unit: str
    side: int
    profile: Profile
    weapons: tuple[Weapon, ...]
    points: int
    kit: str  # the weapon that tells it from the like models of its unit, or else its first


@dataclass(frozen=True)
class Squad:
    name: str
    side: int
    profile: Profile  # for the figures that all its models share
    models: tuple[str, ...]


class Muster:
    """The first side's units are A1, A2 and so on, and the models of A1 are A1.1, A1.2 and so on."""

    def __init__(self, forces: tuple[Force, Force]) -> None:
        self.side_names = _numbered([force.name for force in forces])
        self.units: dict[str, Squad] = {}
        self.models: dict[str, Soldier] = {}
        for side, force in enumerate(forces):
            for i, name in enumerate(_numbered([unit.name for unit in force.units])):
                self._enlist(f"{'AB'[side]}{i + 1}", name, side, force.units[i].models)

    def _enlist(self, unit: str, name: str, side: int, models: Sequence[Model]) -> None:
        ids = tuple(f"{unit}.{i + 1}" for i in range(len(models)))
        names = _numbered([model.profile.name for model in models]) if len(models) > 1 else [name]
        self.units[unit] = Squad(name, side, models[0].profile, ids)
        for key, own, model in zip(ids, names, models, strict=True):
            weapons = (*model.weapons, BARE_HANDS)
            likes = [other for other in models if other.profile == model.profile]
            telling = (arm for arm in model.weapons if not all(arm in like.weapons for like in likes))
            kit = next(telling, weapons[0]).name
            self.models[key] = Soldier(own, unit, side, model.profile, weapons, model.points, kit)


@lru_cache(maxsize=16)
def muster_of(forces: tuple[Force, Force]) -> Muster:
    return Muster(forces)


def _numbered(names: Sequence[str]) -> list[str]:
    """With a number after any that is not the only one."""
    counts = Counter(names)
    return [
        f"{name} {names[: i + 1].count(name)}" if counts[name] > 1 else name for i, name in enumerate(names)
    ]
