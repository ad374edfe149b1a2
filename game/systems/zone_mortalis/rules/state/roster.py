"""Both forces' units and models, by their ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from game.systems.skirmish.rules.state import roster
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Profile, Weapon, WeaponType

BARE_HANDS = Weapon("Close combat", WeaponType.MELEE)  # Z7.3


@dataclass(frozen=True)
class BoardingSoldier(roster.Soldier):
    """The facts about one model that never change, with its profile, weapons and points."""

    profile: Profile
    weapons: tuple[Weapon, ...]  # the last is always `BARE_HANDS`
    points: int


@dataclass(frozen=True)
class BoardingSquad(roster.Squad):
    """The facts about one unit that never change, with its profile."""

    profile: Profile  # its first model's, for the characteristics that they all share


class BoardingRoster:
    """Both forces' units and models, by id. Get one from `roster_of`, which caches them."""

    def __init__(self, forces: tuple[Force, Force]) -> None:
        self.units: dict[UnitId, BoardingSquad] = {}
        self.models: dict[ModelId, BoardingSoldier] = {}
        for side, force in enumerate(forces):
            names = [entry.name for entry in force.units]
            for i, (unit, name) in enumerate(roster.unit_ids(side, names)):
                self._add_unit(unit, name, side, force.units[i].models)

    def _add_unit(self, unit: UnitId, name: str, side: int, models: Sequence[Model]) -> None:
        names = roster.model_ids(unit, name, [model.profile.name for model in models])
        self.units[unit] = BoardingSquad(name, side, tuple(names), models[0].profile)
        for model_id, model in zip(names, models, strict=True):
            profile, weapons = model.profile, (*model.weapons, BARE_HANDS)
            similar = [other for other in models if other.profile == profile]
            distinctive = (
                weapon for weapon in model.weapons if not all(weapon in other.weapons for other in similar)
            )
            self.models[model_id] = BoardingSoldier(
                names[model_id],
                unit,
                side,
                profile.radius,
                profile.wounds,
                main_weapon=next(distinctive, weapons[0]).name,
                casualty_rank=(model.points, profile.leadership + profile.attacks),
                art=profile.art,
                profile=profile,
                weapons=weapons,
                points=model.points,
            )


@lru_cache(maxsize=16)
def roster_of(forces: tuple[Force, Force]) -> BoardingRoster:
    return BoardingRoster(forces)
