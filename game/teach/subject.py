"""What a game must supply to be taught: in lessons, in live diagrams and charts, and by the coach."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from game.engine.answers import Answer
from game.engine.decisions import Decision, Prompt
from game.engine.marks import Elevation, Label, Tone
from game.engine.ruleset import AnyRuleset, V
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.folders import bundled
from game.table.measure import Point
from game.teach.chances import Charts
from game.teach.goals import COMMON_GOALS
from game.teach.moment import Moment
from game.teach.phrases import Cast, Phrasebook, Place
from game.teach.positions import Position
from game.teach.profile import Profile

P = TypeVar("P", bound=Position)

Blunder = Callable[[V, Decision[Any], Answer], Verdict | None]
"""Why a legal answer will most likely be regretted, in a verdict that still allows it."""


@dataclass(frozen=True)
class Staged:
    """A written position made real, which the engine plays as it would any other."""

    ruleset: AnyRuleset
    battle: Any
    cast: Cast


@dataclass(frozen=True)
class Drill:
    """A scene in a game's army builder, with the sentences that have a meaning there."""

    army: Any
    goals: Phrasebook[Verdict]
    acts: Phrasebook[Any]


class Subject(ABC, Generic[P, V]):
    name: str  # its ruleset's, by which a lesson names its game
    book: str  # the ruleset whose reference has all of its rules
    position: type[P]
    moment: type[Moment[V]]
    goals: Phrasebook[Verdict] = COMMON_GOALS
    offers: tuple[str, ...] = ()  # the buttons to point at. One that ends in a space starts many
    faces: int = 6  # of its dice
    unasked: tuple[str, ...] = ()  # topics that a lesson declines for both sides
    is_taught_in_full: bool = False  # so that a rule of play with no lesson is a fault
    blunders: tuple[Blunder[V], ...] = ()  # the costliest first
    charts: Charts = MappingProxyType({})

    @abstractmethod
    def stage(self, position: P) -> Staged:
        """Raises `InputError` for what could not arise on a table."""

    def drill(self, position: P) -> Drill | None:
        """For a scene that is in the builder, in place of the table."""
        return None

    def is_seized(self, prompt: Prompt) -> bool:
        """Whether the enemy takes this chance with no script. It passes up every other."""
        return False

    def is_half_done(self, prompt: Prompt) -> bool:
        """Whether a try must wait for this answer before it is judged."""
        return False

    def mission_rules(self, now: V, side: int) -> Iterable[str]:
        """For the coach. They matter from the first activation, long before anything cites them."""
        return ()

    def footing(self, now: V, model: str, at: Point) -> Point:
        """Where a model stands that is dragged to a point of a diagram."""
        return at

    def side_view(self, staged: Staged, viewer: Place, target: Place) -> Profile | Elevation | None:
        return None

    def asset(self, folder: str) -> Path | None:
        """Its file in `assets/coach` or `assets/diagrams`, if it has one."""
        path = bundled("assets", folder, f"{self.name}.toml")
        return path if path.exists() else None


def name_tags(cast: Cast, scene: Scene) -> Iterator[Label]:
    """A newcomer cannot yet tell the units by their shapes."""
    for squad in (place for name, place in cast.items() if "." not in name):
        tokens = filter(None, map(scene.tokens.get, squad.models))
        if bases := [(token.at, token.radius) for token in tokens if token.at and not token.indoors]:
            top, radius = min(bases, key=lambda base: base[0][1])
            yield Label(top, squad.name, Tone.PLAIN, radius, is_tag=True)
