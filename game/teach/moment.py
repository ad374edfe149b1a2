"""What a goal is judged on: a position, and what has been done to reach it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Shot, Shots
from game.engine.decisions import Prompt
from game.engine.events import Event
from game.engine.ruleset import Ruleset, V
from game.engine.scene import Scene
from game.table.measure import Point
from game.table.terrain import nearest_point, terrain_of
from game.teach.phrases import Place

LEARNER, ENEMY = 0, 1
_SMOOTH = 64  # sides to a quarter of a base


class Unfit(Exception):
    """A sentence has no meaning just now, as when the model that it names is gone."""


class Deed(NamedTuple):
    """An answer that was given during a try at a lesson, with the prompt that it answered."""

    side: int
    prompt: Prompt
    answer: Answer
    label: str = ""  # the words on the option that was picked, by which a lesson file may name it


class Sighting(NamedTuple):
    """A use of the ruler, or of the sight tool."""

    is_ruler: bool
    start: Point
    end: Point


class Citations(NamedTuple):
    """A game's paragraphs, for the goals that every game shares."""

    measuring: str
    moving: str
    sight: str
    score: str


@dataclass(frozen=True)
class Moment(Generic[V]):
    """Each game has a subclass. This much is read from the scene."""

    cites: ClassVar[Citations]

    ruleset: Ruleset[V, Any, Any]
    battle: V
    events: Sequence[Event] = ()
    deeds: Sequence[Deed] = ()
    sighting: Sighting | None = None

    @cached_property
    def scene(self) -> Scene:
        return self.ruleset.scene(self.battle)

    def living(self, who: Place) -> Sequence[str]:
        if not (models := [model for model in who.models if model in self.scene.tokens]):
            raise Unfit(f"{who.name}: destroyed")
        return models

    def present(self, who: Place) -> Sequence[str]:
        if not (models := [model for model in self.living(who) if self.scene.tokens[model].at]):
            raise Unfit(f"{who.name}: off the table")
        return models

    def shape(self, place: Place) -> Shape:
        """What is measured to: the rim of a base, or the edge of a piece."""
        if place.models:
            tokens = (self.scene.tokens[model] for model in self.present(place))
            return shapely.union_all(
                [shapely.Point(own.at).buffer(own.radius, _SMOOTH) for own in tokens if own.at]
            )
        if place.point is not None:
            return shapely.Point(place.point)
        shape: Shape = terrain_of(self.scene.table).shapes[place.piece or 0]
        if shape.is_empty:
            raise Unfit(f"{place.name}: levelled")
        return shape

    def point(self, place: Place) -> Point:
        shape = self.shape(place)
        return nearest_point(shape, (shape.centroid.x, shape.centroid.y))

    def moves(self, who: Place) -> list[Moves]:
        moves = (deed.answer for deed in self.deeds if isinstance(deed.answer, Moves))
        return [own for own in moves if any(route.piece in who.models for route in own.routes)]

    def shots(self, by: Place | None) -> list[Shot]:
        volleys = (deed.answer for deed in self.deeds if isinstance(deed.answer, Shots))
        return [shot for own in volleys for shot in own.shots if not by or shot.piece in by.models]
