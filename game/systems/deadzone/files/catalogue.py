"""Deadzone's catalogue: every type of model, and the numbers that the game is played by."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeVar

from msgspec import Struct, structs

from game.files.reading import look_up, validate
from game.folders import bundled_path
from game.systems.deadzone.rules.army.forces import Profile
from game.systems.deadzone.rules.army.limits import ForceLimits
from game.systems.deadzone.rules.state.setup import Mission, RuleValues
from game.systems.skirmish.files.heading import FileHeading, normalise_term

GAME = "deadzone"
HEADING = FileHeading(GAME, "Deadzone", {"force": {"models"}})
FORMAT = 1
MAX_BUDGET = 1000  # in a budget

T = TypeVar("T")

_ALSO_KNOWN_AS = {"rebel": "reb", "sorak": "sorok", "stage3d": "dog", "rippersuit": "exosuit"}


class _CatalogueFile(Struct, forbid_unknown_fields=True):
    factions: dict[str, tuple[Profile, ...]]  # read in lower case, as all keys are


class _GameFile(Struct, forbid_unknown_fields=True):
    mission: Mission
    figures: RuleValues


@dataclass(frozen=True)
class Catalogue:
    """All of Deadzone's data, as `catalogue` reads it from the game's files."""

    factions: dict[str, dict[str, Profile]]  # the profiles, by faction and then by name
    game: tuple[Mission, RuleValues]

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return {name: profile for profiles in self.factions.values() for name, profile in profiles.items()}

    def mission(self, budget: int | None = None) -> Mission:
        """Return the mission, with its usual budget unless another is given."""
        mission = self.game[0]
        if budget is None:
            return mission
        return validate("the mission", {**structs.asdict(mission), "budget": budget}, Mission)

    def force_limits(self, budget: int | None = None) -> ForceLimits:
        """Return what a force is checked against: the budget, and each profile's faction."""
        factions = {name: faction for faction, profiles in self.factions.items() for name in profiles}
        return ForceLimits(self.mission(budget).budget, factions)

    def faction_named(self, name: str, place: str = "") -> str:
        """Return a faction's name as the catalogue spells it. `place` starts any error message."""
        return _match(self.factions, name) or look_up(
            {faction: faction for faction in self.factions}, name, f"{place}faction"
        )

    def profile_named(self, name: str, faction: str, place: str = "") -> Profile:
        """Return the profile with a name. In the Enforcers, “Captain” will do for “Enforcer Captain”."""
        found = _match(self.profiles, name) or _match(self.profiles, f"{faction.removesuffix('s')} {name}")
        return look_up(self.profiles, found or name, f"{place}profile")


@cache
def catalogue() -> Catalogue:
    models, game = _read("catalogue", _CatalogueFile), _read("game", _GameFile)
    factions = {
        name: {profile.name: profile for profile in profiles} for name, profiles in models.factions.items()
    }
    return Catalogue(
        {name.title(): profiles for name, profiles in factions.items()}, (game.mission, game.figures)
    )


def _read(name: str, shape: type[T]) -> T:
    path = bundled_path("assets", GAME, f"{name}.toml")
    return validate(path, HEADING.read_body(path, name, FORMAT), shape)


def _match(names: Iterable[str], typed: str) -> str | None:
    return next((name for name in names if _key(name) == _key(typed)), None)


def _key(name: str) -> str:
    """Return a key for a name that ignores its case, its spacing and any plural."""
    key = normalise_term(name).removeprefix("the ").replace(" ", "").removesuffix("s")
    return _ALSO_KNOWN_AS.get(key, key)
