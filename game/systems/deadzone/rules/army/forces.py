"""A force, with the profiles of its models. Saves hold these, so their fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

Needed = Annotated[int, Meta(ge=2, le=8)]
"""The least that a d8 must show."""

Small = Annotated[int, Meta(ge=0, le=8)]
Points = Annotated[int, Meta(ge=0, le=1000)]


class Role(StrEnum):
    """A model's role decides how many of it a force may have (D2.2, D2.3)."""

    LEADER = "leader"
    SPECIALIST = "specialist"
    TROOPER = "trooper"
    EQUIPMENT = "equipment"  # comes with another model, and takes no slot


class Skill(StrEnum):
    """A skill is a model's keyword. `stat_card.SKILLS` says what each does."""

    ELITE = "elite"
    LEGION = "legion"
    SNIPER = "sniper"
    MARKSMAN = "marksman"  # our name for the Commander's extra Shoot die
    BRAWLER = "brawler"
    TOUGH = "tough"
    REALLY_TOUGH = "really tough"
    FRAGILE = "fragile"  # our name for the Drone's dying of any damage
    SHIELD = "shield"
    FAST = "fast"
    AGILE = "agile"
    SLOW = "slow"
    JUMP_PACK = "jump pack"
    TELEPORT = "teleport"
    SPOTTER = "spotter"
    DISCIPLINE = "discipline"  # our name for the Enforcers' stepping down with Get Mean
    SENTRY = "sentry"


class Trait(StrEnum):
    """A trait is a weapon's keyword. The glossary says what each does."""

    SINGLE_SHOT = "single shot"
    RAPID_FIRE = "rapid fire"
    DELIBERATE = "deliberate"
    WEIGHT_OF_FIRE = "weight of fire"
    FIRESTORM = "firestorm"
    BLAST = "blast"


class Stat(StrEnum):
    """A stat is one of the three numbers on a profile that a test is rolled against (D1.3)."""

    SHOOT = "Shoot"
    FIGHT = "Fight"
    SURVIVE = "Survive"


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A weapon is a model's means of shooting or blazing away."""

    name: str
    range: Annotated[int, Meta(ge=1, le=30)]  # in cubes
    ap: Small = 0  # armour piercing: how much of the target's armour it ignores
    traits: tuple[Trait, ...] = ()


class Profile(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """A profile describes one type of model. A model cannot take a test for a stat that is None."""

    name: str
    role: Role
    points: Points
    size: Annotated[int, Meta(ge=1, le=4)] = 1
    shoot: Needed | None = None
    fight: Needed | None = None
    survive: Needed | None = None
    armour: Small = 0
    command: tuple[Small, Small] = (0, 0)
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=4)] = ()
    melee_ap: Small = 0
    skills: tuple[Skill, ...] = ()
    grenades: Small = 0  # how many grenades come with it, free
    comes_with: str = ""  # for equipment: the type of model, each of which may bring one
    art: str = ""

    def needs(self, stat: Stat) -> int | None:
        """Return the least that a die must show in a test, or None if the profile has no such stat."""
        return {Stat.SHOOT: self.shoot, Stat.FIGHT: self.fight, Stat.SURVIVE: self.survive}[stat]


class Model(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A model is one entry in a force's list."""

    profile: Profile
    grenades: Small = 0  # how many extra grenades were bought for it


class Force(Struct, frozen=True, cache_hash=True):
    """A force is the list of models that one player brings. It may be illegal: `limits` says why."""

    name: str
    faction: str
    models: tuple[Model, ...]
    grenade_points: Points = 3  # the cost of one grenade

    @property
    def points(self) -> int:
        return sum(model.profile.points + model.grenades * self.grenade_points for model in self.models)
