"""Both forces' units and models, by their ids."""

from dataclasses import dataclass
from functools import lru_cache

from game.systems.deathzap.rules.forces import Force, ModelWeapons, Unit
from game.systems.skirmish.rules.state import roster
from game.systems.skirmish.rules.state.ids import ModelId, UnitId


@dataclass(frozen=True)
class DeathzapSoldier(roster.Soldier):
    """A soldier is what never changes about one model, including its weapons."""

    weapons: ModelWeapons


@dataclass(frozen=True)
class DeathzapSquad(roster.Squad):
    """A squad is what never changes about one unit in a game, including its profile. It may be a vehicle."""

    profile: Unit


@lru_cache(maxsize=16)
def roster_of(
    forces: tuple[Force, Force],
) -> tuple[dict[UnitId, DeathzapSquad], dict[ModelId, DeathzapSoldier]]:
    """Return both forces' units and models, each by id."""
    units, soldiers = {}, {}
    for side, force in enumerate(forces):
        ids = roster.unit_ids(side, [profile.name for profile in force.units])
        for (unit, title), profile in zip(ids, force.units, strict=True):
            names = roster.model_ids(unit, title, [profile.model] * len(profile.models))
            units[unit] = DeathzapSquad(title, side, tuple(names), profile)
            for (model, name), weapons in zip(names.items(), profile.models, strict=True):
                main_weapon = ", ".join(dict.fromkeys(weapon.name for weapon in weapons)) or "Unarmed"
                casualty_rank = (sum(weapon.max_saves for weapon in weapons),)
                soldiers[model] = DeathzapSoldier(
                    name,
                    unit,
                    side,
                    profile.radius,
                    profile.wounds,
                    main_weapon,
                    casualty_rank,
                    profile.art,
                    weapons,
                )
    return units, soldiers
