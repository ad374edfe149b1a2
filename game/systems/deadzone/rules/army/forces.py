"""A force, with all of its figures. Saves hold these, so their fields are a file format."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

Needed = Annotated[int, Meta(ge=2, le=8)]
"""The least that a d8 must show."""

Small = Annotated[int, Meta(ge=0, le=8)]
Points = Annotated[int, Meta(ge=0, le=1000)]


class Role(StrEnum):
    LEADER = "leader"
    SPECIALIST = "specialist"
    TROOPER = "trooper"
    EQUIPMENT = "equipment"  # comes with another model, and takes no slot


class Skill(StrEnum):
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
    """A weapon's keyword."""

    SINGLE_SHOT = "single shot"
    RAPID_FIRE = "rapid fire"
    DELIBERATE = "deliberate"
    WEIGHT_OF_FIRE = "weight of fire"
    FIRESTORM = "firestorm"
    BLAST = "blast"


class Stat(StrEnum):
    """One of the three figures on a profile that a test is rolled against (D1.3)."""

    SHOOT = "Shoot"
    FIGHT = "Fight"
    SURVIVE = "Survive"


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    range: Annotated[int, Meta(ge=1, le=30)]  # in cubes
    ap: Small = 0
    traits: tuple[Trait, ...] = ()


class Profile(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """One type of model. It cannot take a test for which it has no figure."""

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
    grenades: Small = 0  # that come with it
    comes_with: str = ""  # for equipment: the type of model, each of which may bring one
    art: str = ""

    def needs(self, stat: Stat) -> int | None:
        """Return the least that a die must show in a test, or None if the profile has no such figure."""
        return {Stat.SHOOT: self.shoot, Stat.FIGHT: self.fight, Stat.SURVIVE: self.survive}[stat]


class Model(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    profile: Profile
    grenades: Small = 0  # bought for it


class Force(Struct, frozen=True, cache_hash=True):
    """It may be illegal: `limits` says why."""

    name: str
    faction: str
    models: tuple[Model, ...]
    grenade_points: Points = 3

    @property
    def points(self) -> int:
        return sum(own.profile.points + own.grenades * self.grenade_points for own in self.models)
