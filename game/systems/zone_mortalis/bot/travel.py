"""How far a unit has to go, through the airlocks that it may work or can force."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from game.systems.skirmish.rules.queries.paths import across, point
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot import matchups
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.deck import Deck, deck_of
from game.table.measure import Path, Point, length, point_along, stretch
from game.table.terrain import trace

FAR = 200.0  # stands for the length of a way that there is not

_HURRY = 2.5  # inches a turn from advancing, which it will not do every turn
_LIKELY = 0.5  # the chance in one turn that makes an airlock worth forcing
_POINT_BLANK = 4.0


class Trip(NamedTuple):
    path: Path  # from the unit's nearest model. It is empty where there is no way
    nearest: float  # inches for that model, with a turn's worth added for forcing an airlock
    average: float
    barrier: int | None = None  # the first airlock that must be forced


def pace(battle: Battle, unit: UnitId) -> float:
    return battle.profile(unit).move + _HURRY


def open_to(battle: Battle, side: int) -> Deck:
    """The board with every airlock open that a side may work."""
    workable = (own for own in battle.deck.closed if airlocks.access_for(battle, own, side))
    return deck_of(battle.setup.table, battle.deck.opened.union(workable))


def closed_on(battle: Battle, path: Path, among: Deck) -> list[tuple[float, int]]:
    """The closed airlocks that a path crosses, in order, each with how far along it is."""
    line = trace(path)
    crossed = ((own, airlocks.doorway(battle, own)) for own in among.closed)
    return sorted((line.project(door.centroid), own) for own, door in crossed if line.intersects(door))


def walk(battle: Battle, unit: UnitId, goal: Point, deck: Deck) -> Trip:
    return _walk(deck, battle.profile(unit).radius, tuple(_starts(battle, unit)), goal)


@lru_cache(maxsize=2048)  # most units stand where they stood at the last decision
def _walk(deck: Deck, radius: float, places: tuple[Point, ...], goal: Point) -> Trip:
    ways = across(deck, radius, goal)
    starts = np.array([ways.space.nearest(at) for at in places])
    lengths = ways.lengths(starts).clip(0, FAR)
    path = ways.to(point(starts[lengths.argmin()])) or ()
    return Trip(path[::-1], float(lengths.min()), float(lengths.mean()))


def trip(battle: Battle, unit: UnitId, goal: Point) -> Trip:
    usual = open_to(battle, battle.units[unit].side)
    around = walk(battle, unit, goal, usual)
    if (
        not usual.closed
        or around.nearest <= pace(battle, unit)
        or not _can_force(battle, unit, usual.closed[0])
    ):
        return around
    through = walk(battle, unit, goal, deck_of(battle.setup.table, frozenset(usual.plan.airlocks)))
    barriers = closed_on(battle, through.path, usual) if through.path else []
    delay = len(barriers) * pace(battle, unit)
    if not barriers or through.nearest + delay >= around.nearest:
        return around
    return Trip(through.path, through.nearest + delay, through.average + delay, barriers[0][1])


def blockers(battle: Battle, unit: UnitId, way: Trip) -> list[UnitId]:
    """The friends that stand on the first turn's worth of a unit's way."""
    line, profile = trace(stretch(way.path, 0, pace(battle, unit))), battle.profile(unit)
    return [
        friend
        for friend in battle.on_board(battle.units[unit].side)
        if friend != unit
        and line.distance(shapely.MultiPoint(list(battle.places_of(friend).values())))
        < profile.radius + battle.profile(friend).radius
    ]


def destination(battle: Battle, unit: UnitId, way: Trip) -> Point:
    """Where to send a unit: the end of its way, or just short of the airlock that it must force."""
    if way.barrier is None:
        return way.path[-1]
    line = trace(way.path)
    inside = shapely.get_coordinates(line.intersection(airlocks.doorway(battle, way.barrier)))
    entry = min(line.project(shapely.Point(row)) for row in inside)
    return point_along(way.path, min(max(entry - battle.profile(unit).radius - 0.3, 0), length(way.path)))


def _starts(battle: Battle, unit: UnitId) -> list[Point]:
    """Its models' places, or before it is set up, the front of its end of the board."""
    if places := battle.places_of(unit):
        return list(places.values())
    side, radius = battle.units[unit].side, battle.profile(unit).radius
    left, _, right, bottom = battle.strip(side).box
    x = right - radius if side == battle.state.west else left + radius
    return [(x, y + 0.5) for y in range(math.floor(bottom))]


def _can_force(battle: Battle, unit: UnitId, airlock: int) -> bool:
    target, rested = AirlockTarget(airlock), battle.this_turn(advanced=(), fell_back=())
    standing = (1 - matchups.shooting(rested, unit, target, _POINT_BLANK)) * (
        1 - matchups.fighting(battle, unit, target)
    )
    return 1 - standing >= _LIKELY
