"""What a goal is judged on: a position, and what has been done to reach it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer
from game.engine.events import Event
from game.engine.ruleset import Ruleset
from game.rules.eggzone import garrisons
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.position import Body
from game.rules.eggzone.ruleset import EGG_ZONE
from game.table.measure import Point
from game.table.terrain import nearest_point
from game.teach.phrases import Place


class Unfit(Exception):
    """A sentence has no meaning just now, as when the model that it names is gone."""


class Deed(NamedTuple):
    side: int
    decision: str
    answer: Answer
    label: str = ""  # of the option picked


class Sighting(NamedTuple):
    """A use of the ruler, or of the sight tool."""

    is_ruler: bool
    start: Point
    end: Point


@dataclass(frozen=True)
class Moment:
    battle: Battle
    events: Sequence[Event] = ()
    deeds: Sequence[Deed] = ()
    sighting: Sighting | None = None
    ruleset: Ruleset[Any] = EGG_ZONE

    def living(self, who: Place) -> list[str]:
        if not (models := list(filter(self.battle.is_alive, who.models))):
            raise Unfit(f"{who.name}: destroyed")
        return models

    def present(self, who: Place) -> list[str]:
        if not (models := list(filter(self.battle.is_on_table, self.living(who)))):
            carrier = self.battle.models[self.living(who)[0]].aboard
            raise Unfit(
                f"{who.name}: " + (f"aboard {self.battle.name(carrier)}" if carrier else "off the table")
            )
        return models

    def bodies(self, who: Place) -> list[Body]:
        if self.battle.models[self.present(who)[0]].hidden:
            raise Unfit(f"{who.name}: deep inside a building, where nothing sees or is seen")
        return list(map(self.battle.body, self.present(who)))

    def squad(self, who: Place) -> str:
        return self.battle.models[self.living(who)[0]].squad

    def shape(self, place: Place) -> Shape:
        """What is measured to: centres, or the edge of a piece or of a squad's building (1.7)."""
        if place.models:
            models, garrison = self.present(place), self.battle.garrison_of(self.squad(place))
            if garrison is not None and garrisons.is_building(self.battle, garrison):
                return self.battle.origin(models[0])
            return shapely.MultiPoint(list(map(self.battle.at, models)))
        if place.point is not None:
            return shapely.Point(place.point)
        shape: Shape = self.battle.terrain.shapes[place.piece or 0]
        if shape.is_empty:
            raise Unfit(f"{place.name}: levelled")
        return shape

    def point(self, place: Place) -> Point:
        shape = self.shape(place)
        return nearest_point(shape, (shape.centroid.x, shape.centroid.y))
