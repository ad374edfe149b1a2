"""Both forces' units and models, by their ids."""

from dataclasses import dataclass
from functools import lru_cache

from game.systems.deathzap.rules.forces import Arms, Force, Unit
from game.systems.skirmish.rules.state import roster
from game.systems.skirmish.rules.state.ids import ModelId, UnitId


@dataclass(frozen=True)
class Soldier(roster.Soldier):
    weapons: Arms


@dataclass(frozen=True)
class Squad(roster.Squad):
    profile: Unit


@lru_cache(maxsize=16)
def muster_of(forces: tuple[Force, Force]) -> tuple[dict[UnitId, Squad], dict[ModelId, Soldier]]:
    units, soldiers = {}, {}
    for side, force in enumerate(forces):
        ids = roster.unit_ids(side, [own.name for own in force.units])
        for (unit, title), profile in zip(ids, force.units, strict=True):
            names = roster.model_ids(unit, title, [profile.model] * len(profile.models))
            units[unit] = Squad(title, side, tuple(names), profile)
            for (model, name), arms in zip(names.items(), profile.models, strict=True):
                kit = ", ".join(dict.fromkeys(weapon.name for weapon in arms)) or "Unarmed"
                worth = (sum(weapon.punch for weapon in arms),)
                soldiers[model] = Soldier(name, unit, side, profile.radius, profile.wounds, kit, worth, arms)
    return units, soldiers
