"""Both forces' models, by their ids. Each acts alone, so it is also a unit, with the same id."""

from dataclasses import dataclass
from functools import lru_cache

from game.systems.deadzone.rules.army.forces import Profile, Skill
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.skirmish.rules.state import roster


@dataclass(frozen=True)
class Soldier(roster.Soldier):
    profile: Profile
    grenades: int


class Muster:
    def __init__(self, setup: Setup) -> None:
        self.side_names = roster.numbered([force.name for force in setup.forces])
        self.models: dict[str, Soldier] = {}
        for side, force in enumerate(setup.forces):
            names = roster.numbered([model.profile.name for model in force.models])
            for i, (name, model) in enumerate(zip(names, force.models, strict=True)):
                key, profile = f"{'AB'[side]}.{i + 1}", model.profile
                is_frail = Skill.FRAGILE in profile.skills or Skill.SENTRY in profile.skills
                self.models[key] = Soldier(
                    name,
                    key,
                    side,
                    radius=0.5 + 0.2 * profile.size,
                    wounds=1 if is_frail else setup.figures.wounds,
                    kit=profile.weapons[0].name if profile.weapons else "",
                    worth=(profile.points,),
                    profile=profile,
                    grenades=profile.grenades + model.grenades,
                )
        self.units = {key: roster.Squad(own.name, own.side, (key,)) for key, own in self.models.items()}


@lru_cache(maxsize=16)
def muster_of(setup: Setup) -> Muster:
    return Muster(setup)
