"""Both forces' models, by their ids. Each acts alone, so it is also a unit, with the same id."""

from dataclasses import dataclass
from functools import lru_cache

from game.systems.deadzone.rules.army.forces import Profile, Skill
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.skirmish.rules.state import roster
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.words import number_duplicates


@dataclass(frozen=True)
class DeadzoneSoldier(roster.Soldier):
    """A soldier is what never changes about one model: its profile, and the grenades that it starts with."""

    profile: Profile
    grenades: int


def unit_of(model: ModelId) -> UnitId:
    """Return the unit that consists of a model, for the shared rules that deal in units."""
    return UnitId(model)


def model_of(unit: UnitId) -> ModelId:
    """Return the one model of a unit."""
    return ModelId(unit)


class Roster:
    """A roster holds both forces' models and units by id, and the names of the sides."""

    def __init__(self, setup: Setup) -> None:
        self.models: dict[ModelId, DeadzoneSoldier] = {}
        for side, force in enumerate(setup.forces):
            names = number_duplicates([model.profile.name for model in force.models])
            for i, (name, model) in enumerate(zip(names, force.models, strict=True)):
                key, profile = ModelId(f"{'AB'[side]}.{i + 1}"), model.profile
                is_frail = Skill.FRAGILE in profile.skills or Skill.SENTRY in profile.skills
                self.models[key] = DeadzoneSoldier(
                    name,
                    unit_of(key),
                    side,
                    radius=0.5 + 0.2 * profile.size,
                    wounds=1 if is_frail else setup.figures.wounds,
                    main_weapon=profile.weapons[0].name if profile.weapons else "",
                    casualty_rank=(profile.points,),
                    art=profile.art,
                    profile=profile,
                    grenades=profile.grenades + model.grenades,
                )
        self.units = {
            soldier.unit: roster.Squad(soldier.name, soldier.side, (key,))
            for key, soldier in self.models.items()
        }


@lru_cache(maxsize=16)
def roster_of(setup: Setup) -> Roster:
    return Roster(setup)
