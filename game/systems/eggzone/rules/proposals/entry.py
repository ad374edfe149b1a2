"""Where a squad is proposed as it comes onto the table."""

from collections.abc import Iterator
from itertools import chain

from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.landing import can_land, template_radius
from game.systems.eggzone.rules.queries.movement.endings import Unload
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.position import roof_under
from game.table.measure import Point, between, distance, step, within
from game.table.terrain import nearest_point

_WAY_IN = 3
_ROOM = 4  # from the nearest friend, so that an army does not come on in one heap
_ELBOW_ROOM = 0.1


def goals(leg: Leg, way_in: float = _WAY_IN) -> list[Point]:
    """Just in from its edge, from the middle outward, and clear of friends first."""
    battle, table = leg.battle, leg.battle.terrain.table
    way_in = min(way_in, min(table.width, table.height) / 3)
    inner = battle.terrain.outline.buffer(-way_in, join_style="mitre")
    along = [
        nearest_point(inner, between(line.start, line.end, share / 24))
        for line in battle.entries(leg.side)
        for share in sorted(range(2, 23), key=lambda share: abs(share - 12))
    ]
    friends = [battle.at(model) for model in battle.of_side(leg.side) if battle.is_on_table(model)]
    return sorted(along, key=lambda goal: any(distance(goal, friend) < _ROOM for friend in friends))


def stops(leg: Leg) -> Iterator[Point]:
    """For a transport that comes on loaded, the goals where it might unload, the likeliest first."""
    if leg.enters and Unload() in leg.endings:
        rows = (goals(leg, _WAY_IN * depth) for depth in (1, 2, 3))
        yield from (goal for goal in chain(_beside_partners(leg), *rows) if _could_unload(leg, goal))


def _beside_partners(leg: Leg) -> list[Point]:
    """Near enough to the other transports of a shared squad for it to come out coherent."""
    battle, own = leg.battle, template_radius(leg.unit.dp) if leg.unit.is_aircraft else leg.unit.radius
    partners = [
        carrier
        for squad in leg.riders()
        for carrier in transports.carriers_of(battle, squad)
        if battle.is_on_table(carrier)
    ]
    return [
        step(battle.at(partner), angle, own + battle.unit(partner).radius + _ELBOW_ROOM + further)
        for further in (0, 1)
        for partner in partners
        for angle in range(0, 360, 30)
    ]


def _could_unload(leg: Leg, at: Point) -> bool:
    battle, unit = leg.battle, leg.unit
    if not within(distance(at, battle.nearest_entry(leg.side, at)), unit.move / 2):
        return False
    return roof_under(battle.terrain, at) is None and (
        not unit.is_aircraft or bool(can_land(battle.position, at, unit.dp, leg.side))
    )
