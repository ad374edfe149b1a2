"""How far a unit has to go, through the airlocks that it may open or can destroy."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from game.systems.skirmish.rules.queries.paths import as_point, routes_across_board
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot import matchups
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.deck import Deck, deck_of
from game.table.measure import Path, Point, length, point_along, subpath
from game.table.terrain import path_shape

FAR = 200.0  # the length that stands for having no path

_ADVANCE_PER_TURN = 2.5  # inches gained from advancing, which a unit will not do every turn
_WORTH_FORCING = 0.5  # the chance of destroying an airlock in one turn that makes it worth trying
_POINT_BLANK = 4.0  # the range at which a unit is assumed to shoot at an airlock


class Journey(NamedTuple):
    """A unit's path to a goal, over however many turns it takes."""

    path: Path  # from the unit's nearest model. It is empty if there is no path
    nearest: float  # inches for that model, plus a turn's move for each airlock to be forced
    average: float  # the same, averaged over all its models
    barrier: int | None = None  # the first airlock that must be forced


def pace(battle: Battle, unit: UnitId) -> float:
    """Return the inches that a unit can be expected to cover in a turn."""
    return battle.profile(unit).move + _ADVANCE_PER_TURN


def deck_opened_by(battle: Battle, side: int) -> Deck:
    """Return the deck with every airlock open that a side may open, and the enemy's own closed."""
    workable = (airlock for airlock in battle.deck.closed if airlocks.check_access(battle, airlock, side))
    return deck_of(battle.setup.table, battle.deck.opened.union(workable) - battle.controlled_by(1 - side))


def closed_airlocks_on(battle: Battle, path: Path, deck: Deck) -> list[tuple[float, int]]:
    """Return the closed airlocks of a deck that a path crosses, in order, after how far along each is."""
    line = path_shape(path)
    crossed = ((airlock, airlocks.doorway(battle, airlock)) for airlock in deck.closed)
    return sorted(
        (line.project(door.centroid), airlock) for airlock, door in crossed if line.intersects(door)
    )


def journey_on_deck(battle: Battle, unit: UnitId, goal: Point, deck: Deck) -> Journey:
    """Return a unit's journey to a goal on a given deck, without forcing any airlock."""
    return _walk(deck, battle.profile(unit).radius, tuple(_starts(battle, unit)), goal)


@lru_cache(maxsize=2048)  # most units stand where they stood at the last decision
def _walk(deck: Deck, radius: float, places: tuple[Point, ...], goal: Point) -> Journey:
    routes = routes_across_board(deck, radius, goal)
    starts = np.array([routes.space.nearest(at) for at in places])
    lengths = routes.lengths(starts).clip(0, FAR)
    path = routes.to(as_point(starts[lengths.argmin()])) or ()
    return Journey(path[::-1], float(lengths.min()), float(lengths.mean()))


def quickest_journey(battle: Battle, unit: UnitId, goal: Point) -> Journey:
    """Return a unit's quickest journey to a goal, which may be by forcing airlocks."""
    usual = deck_opened_by(battle, battle.units[unit].side)
    around = journey_on_deck(battle, unit, goal, usual)
    if (
        not usual.closed
        or around.nearest <= pace(battle, unit)
        or not _can_force(battle, unit, usual.closed[0])
    ):
        return around
    through = journey_on_deck(battle, unit, goal, deck_of(battle.setup.table, frozenset(usual.plan.airlocks)))
    barriers = closed_airlocks_on(battle, through.path, usual) if through.path else []
    delay = len(barriers) * pace(battle, unit)
    if not barriers or through.nearest + delay >= around.nearest:
        return around
    return Journey(through.path, through.nearest + delay, through.average + delay, barriers[0][1])


def blockers(battle: Battle, unit: UnitId, journey: Journey) -> list[UnitId]:
    """Return the friendly units that stand on the first turn's worth of a unit's journey."""
    line, profile = path_shape(subpath(journey.path, 0, pace(battle, unit))), battle.profile(unit)
    return [
        friend
        for friend in battle.units_on_board(battle.units[unit].side)
        if friend != unit
        and line.distance(shapely.MultiPoint(list(battle.places_of(friend).values())))
        < profile.radius + battle.profile(friend).radius
    ]


def destination(battle: Battle, unit: UnitId, journey: Journey) -> Point:
    """Return where to send a unit: the end of its journey, or just short of the airlock to be forced."""
    if journey.barrier is None:
        return journey.path[-1]
    line = path_shape(journey.path)
    inside = shapely.get_coordinates(line.intersection(airlocks.doorway(battle, journey.barrier)))
    entry = min(line.project(shapely.Point(row)) for row in inside)
    return point_along(
        journey.path, min(max(entry - battle.profile(unit).radius - 0.3, 0), length(journey.path))
    )


def _starts(battle: Battle, unit: UnitId) -> list[Point]:
    """Return the places of a unit's models, or points along the front of its zone if it is not set up."""
    if places := battle.places_of(unit):
        return list(places.values())
    side, radius = battle.units[unit].side, battle.profile(unit).radius
    left, _, right, bottom = battle.deployment_zone(side).box
    x = right - radius if side == battle.state.west else left + radius
    return [(x, y + 0.5) for y in range(math.floor(bottom))]


def _can_force(battle: Battle, unit: UnitId, airlock: int) -> bool:
    target, fresh = AirlockTarget(airlock), battle.replace_turn(advanced=(), fell_back=())
    survives_shots = 1 - matchups.shooting_damage(fresh, unit, target, _POINT_BLANK)
    survives_blows = 1 - matchups.fighting_damage(battle, unit, target)
    return 1 - survives_shots * survives_blows >= _WORTH_FORCING
