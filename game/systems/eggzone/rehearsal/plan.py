"""A plan: a position of a battle, with flights, arrows and notes drawn over it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from game.engine.scene import Scene
from game.systems.eggzone.rules.overlays.flights import Flight, forecast_flight
from game.systems.eggzone.rules.ruleset import EggZone
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Path, Point, distance, within

MAX_WAYPOINTS = 50
MAX_NOTE_LENGTH = 200


# These are cached because dragging a note or a waypoint makes a new plan each frame, with the same battle.
_fly = lru_cache(maxsize=32)(forecast_flight)


@lru_cache(maxsize=2)
def _scene(ruleset: EggZone, battle: Battle) -> Scene:
    return ruleset.scene(battle)


class PlanArrow(Struct, frozen=True):
    """An arrow that the player has drawn on the table. It has no effect on play."""

    start: Point
    end: Point


class PlanNote(Struct, frozen=True):
    """Some text that the player has pinned to a point of the table."""

    at: Point
    text: Annotated[str, Meta(min_length=1, max_length=MAX_NOTE_LENGTH)]


@dataclass(frozen=True)
class Plan:
    """A position that the player arranges freely, to try out a drop or an attack before a game.

    It never changes: the functions in `arranging`, `clock` and `field_edits` return a new one. It may be
    illegal, which `breaches` reports. `playing` turns it into a game.
    """

    name: str
    ruleset: EggZone
    now: Battle
    placed: frozenset[SquadId] = frozenset()  # squads that the player placed, rather than moved by the rules
    waypoints: Mapping[ModelId, Path] = field(default_factory=dict)  # the path drawn for each aircraft
    arrows: tuple[PlanArrow, ...] = ()
    notes: tuple[PlanNote, ...] = ()

    @cached_property
    def scene(self) -> Scene:
        return _scene(self.ruleset, self.now)

    @cached_property
    def flights(self) -> dict[ModelId, Flight]:
        """Return each aircraft's flight along its waypoints, turn by turn."""
        return {
            aircraft: _fly(self.now, aircraft, flight_path(self.now, aircraft, way))
            for aircraft, way in self.waypoints.items()
        }

    @property
    def has_both_sides(self) -> bool:
        return bool(self.now.living_models(0) and self.now.living_models(1))


def can_fly(battle: Battle, model: ModelId) -> bool:
    """Tell whether a model can be given a planned flight. A fast mover makes attack runs instead."""
    if not battle.is_alive(model):
        return False
    now, unit = battle.models[model], battle.unit(model)
    return unit.is_aircraft and not (unit.traits.is_fast or now.aboard or now.in_holding)


def flight_path(battle: Battle, aircraft: ModelId, waypoints: Path) -> Path:
    """Return an aircraft's whole path: from where it is, or else from the edge nearest the first waypoint."""
    start = battle.models[aircraft].at or battle.nearest_entry(battle.side_of(aircraft), waypoints[0])
    return waypoints if within(distance(start, waypoints[0]), 0) else (start, *waypoints)
