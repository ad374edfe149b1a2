"""What a game must supply to be taught: in lessons, in live diagrams and charts, and by the coach."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from game import registry
from game.engine.answers import Answer
from game.engine.decisions import Decision, Prompt
from game.engine.marks import Elevation, Report
from game.engine.rule_values import RuleValues
from game.engine.ruleset import AnyRuleset, PositionT
from game.engine.verdict import Verdict
from game.folders import bundled_path
from game.table.measure import Point
from game.teach.chances import Charts
from game.teach.goals import COMMON_GOALS
from game.teach.moment import Moment
from game.teach.phrases import NamedPlaces, Phrasebook, Place
from game.teach.positions import WrittenPosition
from game.teach.profile import SideProfile

P = TypeVar("P", bound=WrittenPosition)

Blunder = Callable[[PositionT, Decision[Any], Answer], Verdict | None]
"""A check for one typical mistake. It returns a verdict that allows the answer but warns of it, or None."""


@dataclass(frozen=True)
class StagedPosition:
    """A written position that has been turned into a battle, which the engine plays like any other."""

    ruleset: AnyRuleset
    battle: Any
    places: NamedPlaces


@dataclass(frozen=True)
class BuilderScene:
    """A lesson's scene in a game's army builder: the army to start from, and the sentences that apply."""

    army: Any
    goals: Phrasebook[Verdict]
    actions: Phrasebook[Any]


class Subject(ABC, Generic[P, PositionT]):
    """Everything that the shared teaching code needs to know about one game.

    A game subclasses this, and returns an instance from `GameSystem.load_subject`. Only `name`, `position`,
    `moment` and `stage` are needed. See "Teaching another game" in docs/lessons.md.
    """

    name: str  # the name of the game's ruleset, by which a lesson names its game
    position: type[P]  # the Struct that a scene's keys are read into
    moment: type[Moment[PositionT]]
    goals: Phrasebook[Verdict] = COMMON_GOALS
    offers: tuple[str, ...] = ()  # the buttons that a step may point at. One ending in a space is a prefix
    faces: int = 6  # the number of faces on the game's dice
    declined_topics: tuple[str, ...] = ()  # the topics of prompts that a lesson declines for both sides
    is_taught_in_full: bool = False  # whether `lessons --verify` demands a lesson for every rule of play
    blunders: tuple[Blunder[PositionT], ...] = ()  # what the coach warns of, the costliest first
    charts: Charts = MappingProxyType({})

    @property
    def rulebook(self) -> str:
        """The game's `GameSystem.rulebook`."""
        return registry.system_of(self.name).rulebook

    @abstractmethod
    def stage(self, position: P) -> StagedPosition:
        """Turn a written position into a battle. Raises `InputError` if it could not arise on a table."""

    def stage_under(self, position: P, rules: RuleValues | None) -> StagedPosition:
        """Stage a position under the house rules in force. Only a game that has house rules overrides it."""
        return self.stage(position)

    def charts_under(self, number: str, rules: RuleValues | None) -> Iterable[Report]:
        """Return a rule's charts under the house rules in force. Only a game that has them overrides it."""
        return self.charts[number]() if number in self.charts else ()

    def fill(self, text: str, rules: RuleValues | None) -> str:
        """Return one of the game's texts, with the rules in force in place of the keys in its braces."""
        return text

    def builder_scene(self, position: P) -> BuilderScene | None:
        """Return the scene as a `BuilderScene` if it is in the army builder, or None for a table."""
        return None

    def enemy_always_takes(self, prompt: Prompt) -> bool:
        """Return whether the enemy takes this optional action without a script. It passes up all others."""
        return False

    def is_mid_action(self, prompt: Prompt) -> bool:
        """Return whether this prompt comes in mid action, so that judging a try must wait for its answer."""
        return False

    def mission_rules(self, now: PositionT, side: int) -> Iterable[str]:
        """Return the rules of a side's mission, for the coach to explain.

        They matter from the first activation, long before any event cites them.
        """
        return ()

    def standing_point(self, now: PositionT, model: str, at: Point) -> Point:
        """Return where a model comes to stand when it is dragged to a point in a diagram."""
        return at

    def side_view(
        self, staged: StagedPosition, viewer: Place, target: Place
    ) -> SideProfile | Elevation | None:
        """Return the side view from a viewer to a target for a diagram, if the game has such views."""
        return None

    def asset(self, folder: str) -> Path | None:
        """Return the game's file in `assets/coach` or `assets/diagrams`, if it has one."""
        path = bundled_path("assets", folder, f"{self.name}.toml")
        return path if path.exists() else None
