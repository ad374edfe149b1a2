"""The `Moment` on which a goal is judged: a position, and what has been done to reach it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Shot, Shots
from game.engine.decisions import Prompt
from game.engine.events import Event
from game.engine.ruleset import PositionT, Ruleset
from game.engine.scene import Scene
from game.table.measure import Point
from game.table.terrain import nearest_point, terrain_of
from game.teach.phrases import Place

LEARNER, ENEMY = 0, 1  # the two sides in a lesson
_QUARTER_SEGMENTS = 64  # straight segments in a quarter of a base's rim


class NotApplicable(Exception):
    """Raised when a goal or an action has no meaning just now, as when the model that it names is gone."""


class GivenAnswer(NamedTuple):
    """An answer that was given during a try at a lesson, with the prompt that it answered."""

    side: int
    prompt: Prompt
    answer: Answer
    label: str = ""  # the words on the option that was picked, by which a lesson file may name it


class ToolUse(NamedTuple):
    """One use of the ruler, or of the sight tool, between two points."""

    is_ruler: bool
    start: Point
    end: Point


class CitedRules(NamedTuple):
    """The numbers of a game's rules that the shared goals cite in their verdicts."""

    measuring: str
    moving: str
    sight: str
    score: str


@dataclass(frozen=True)
class Moment(Generic[PositionT]):
    """A battle as it stands, with the events and answers of the learner's try so far.

    Every goal is given one. Each game has a subclass, which sets `cites` and may add queries for its goals.
    The queries here need only the scene, so they work in any game.
    """

    cites: ClassVar[CitedRules]

    ruleset: Ruleset[PositionT, Any, Any]
    battle: PositionT
    events: Sequence[Event] = ()
    answers: Sequence[GivenAnswer] = ()
    tool_use: ToolUse | None = None  # the latest use of the ruler or the sight tool

    @cached_property
    def scene(self) -> Scene:
        return self.ruleset.scene(self.battle)

    def living_models(self, who: Place) -> Sequence[str]:
        """Return the ids of the living models of `who`. Raises `NotApplicable` if there are none."""
        if not (models := [model for model in who.models if model in self.scene.tokens]):
            raise NotApplicable(f"{who.name}: destroyed")
        return models

    def models_on_table(self, who: Place) -> Sequence[str]:
        """Return the models of `who` that are on the table. Raises `NotApplicable` if there are none."""
        if not (models := [model for model in self.living_models(who) if self.scene.tokens[model].at]):
            raise NotApplicable(f"{who.name}: off the table")
        return models

    def shape(self, place: Place) -> Shape:
        """Return the shape to which distances are measured: bases, a point, or a piece's footprint."""
        if place.models:
            tokens = (self.scene.tokens[model] for model in self.models_on_table(place))
            return shapely.union_all(
                [
                    shapely.Point(token.at).buffer(token.radius, _QUARTER_SEGMENTS)
                    for token in tokens
                    if token.at
                ]
            )
        if place.point is not None:
            return shapely.Point(place.point)
        shape: Shape = terrain_of(self.scene.table).shapes[place.piece or 0]
        if shape.is_empty:
            raise NotApplicable(f"{place.name}: levelled")
        return shape

    def point(self, place: Place) -> Point:
        """Return the point of a place's shape that is nearest to its centre."""
        shape = self.shape(place)
        return nearest_point(shape, (shape.centroid.x, shape.centroid.y))

    def moves(self, who: Place) -> list[Moves]:
        """Return the moves in this try that moved any model of `who`."""
        moves = (given.answer for given in self.answers if isinstance(given.answer, Moves))
        return [move for move in moves if any(route.piece in who.models for route in move.routes)]

    def shots(self, by: Place | None) -> list[Shot]:
        """Return the shots declared in this try by some models, or by anyone if `by` is None."""
        volleys = (given.answer for given in self.answers if isinstance(given.answer, Shots))
        return [shot for volley in volleys for shot in volley.shots if not by or shot.piece in by.models]
