"""A plan: a checkpoint of a battle, with flights, arrows and notes drawn over it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from game.engine.scene import Scene
from game.systems.eggzone.rules.overlays.flights import Flight, fly
from game.systems.eggzone.rules.ruleset import EggZone
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import Path, Point, distance, within

MOST_WAYPOINTS = 50
LONGEST_NOTE = 200


# Dragging a note or a waypoint makes a new plan each frame, of the very same battle.
_fly = lru_cache(maxsize=32)(fly)


@lru_cache(maxsize=2)
def _scene(ruleset: EggZone, battle: Battle) -> Scene:
    return ruleset.scene(battle)


class Arrow(Struct, frozen=True):
    start: Point
    end: Point


class Note(Struct, frozen=True):
    at: Point
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_NOTE)]


@dataclass(frozen=True)
class Plan:
    name: str
    ruleset: EggZone
    now: Battle
    placed: frozenset[str] = frozenset()  # squads that stand where a hand put them, and not the rules
    waypoints: Mapping[str, Path] = field(default_factory=dict)  # by aircraft
    arrows: tuple[Arrow, ...] = ()
    notes: tuple[Note, ...] = ()

    @cached_property
    def scene(self) -> Scene:
        return _scene(self.ruleset, self.now)

    @cached_property
    def flights(self) -> dict[str, Flight]:
        return {
            own: _fly(self.now, own, flight_path(self.now, own, way)) for own, way in self.waypoints.items()
        }

    @property
    def has_both_sides(self) -> bool:
        return bool(self.now.of_side(0) and self.now.of_side(1))


def can_fly(battle: Battle, model: str) -> bool:
    """Along a planned path. A fast mover makes runs instead."""
    if not battle.is_alive(model):
        return False
    now, unit = battle.models[model], battle.unit(model)
    return unit.is_aircraft and not (unit.traits.is_fast or now.aboard or now.in_holding)


def flight_path(battle: Battle, aircraft: str, waypoints: Path) -> Path:
    """From where it is, or else from the edge nearest to the first waypoint."""
    start = battle.models[aircraft].at or battle.nearest_entry(battle.side_of(aircraft), waypoints[0])
    return waypoints if within(distance(start, waypoints[0]), 0) else (start, *waypoints)
