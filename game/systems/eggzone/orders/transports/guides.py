"""What the table shows for a drop: where the passengers can get to this turn, and where they are sent."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Label, Mark, Ring, Stroke, Tone, Zone
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.systems.eggzone.orders.deeds import ending_in
from game.systems.eggzone.orders.transports.cargo import Destination, destinations_of, shortfall_of, troops_of
from game.systems.eggzone.orders.transports.dropping.approach import Approach
from game.systems.eggzone.orders.transports.parts import squad_moves
from game.systems.eggzone.orders.transports.stops import street_stops
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.display import captions
from game.systems.eggzone.rules.display.markers import air_cover_guides
from game.systems.eggzone.rules.proposals.movement.landing_spots import street_level
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.landing import hot_zones
from game.systems.eggzone.rules.queries.movement.endings import Drop, Enter
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import inches
from game.table.space import areas_of

_TOLERANCE = 0.05  # inches by which an outline may be simplified
_ARC_SEGMENTS = 6
_RING_RADIUS = 0.5


def drop_guides(order: Order, focus: Part) -> Iterator[Mark]:
    """Yield the guides for a transport that has passengers to put down, or none for any other part.

    The shaded ground is where they can get to. A dashed line shows how far it can go with them aboard.
    """
    moves, troops = squad_moves(order), troops_of(order)
    if not moves or moves[0][0] is not focus or troops is None or troops == moves[0][1].leg.squad:
        return
    decision = moves[0][1]
    leg, lead = decision.leg, decision.pieces[0]
    if leg.may_leave_table:
        return
    for part in shapely.get_parts(areas_of(decision.formation.pathfinder.reachable_region(lead))):
        outline = shapely.get_coordinates(shapely.get_exterior_ring(part)).tolist()
        path = tuple((x, y) for x, y in outline)
        yield Stroke(path, Tone.PLAIN, dashed=True, width=1, caption=captions.LOADED_REACH)
    can_jump = (
        Drop() in leg.endings and leg.battle.squads[troops].unit.traits.rapid_insertion_leeway is not None
    )
    stops = street_stops(decision, can_jump).simplify(_TOLERANCE)
    if not stops.is_empty:
        yield from _troops_reach(order, decision, troops, stops)
    if leg.unit.is_aircraft:
        yield Zone(
            hot_zones(leg.battle.position, leg.side), Tone.BAD, hatched=True, caption=captions.HOT_ZONE
        )
        yield Zone(decision.landing_spots.useful(lead), Tone.GOOD, caption=captions.LANDING)
        yield from air_cover_guides(leg.battle)


def destination_marks(order: Order) -> Iterator[Mark]:
    """Yield an arrow for each squad that goes straight into a garrison, and a ring on a place not reached."""
    after: Battle = order.after
    for part, decision in squad_moves(order):
        leg, ending = decision.leg, ending_in(part)
        carriers = transports.carriers_of(leg.battle, leg.squad)
        if isinstance(ending, Enter) and carriers:
            path = leg.battle.at(carriers[0]), after.terrain.middle(ending.garrison)
            yield Stroke(path, Tone.OWN, dashed=True, width=2, is_arrow=True)
    for destination in destinations_of(order)[:1]:
        if gap := shortfall_of(after, destination):
            yield Ring(destination.at, _RING_RADIUS, Tone.WARN, dashed=True)
            is_down = bool(after.on_table(destination.squad))
            words = f"{inches(gap)} short" if is_down else "Not this turn"
            yield Label(destination.at, words, Tone.WARN, _RING_RADIUS)


def _troops_reach(order: Order, decision: SquadMoveDecision, troops: SquadId, stops: Shape) -> Iterator[Mark]:
    """Yield the ground that passengers can get to from some stops, and the garrisons that they can enter."""
    battle, carrier = decision.leg.battle, decision.pieces[0]
    approach = Approach(battle, carrier, Destination(troops, (0, 0)))
    ground = areas_of(stops.buffer(approach.reach(), _ARC_SEGMENTS) & street_level(battle.terrain))
    if (by_road := approach.reach(GroundType.ROAD)) > approach.reach():
        roads = battle.terrain.roads
        ground |= areas_of(areas_of(stops & roads).buffer(by_road, _ARC_SEGMENTS) & roads)
    parts = shapely.get_parts(ground)
    yield Zone(
        shapely.union_all(parts[shapely.intersects(parts, stops)]), Tone.OWN, caption=captions.DROP_REACH
    )
    infantry, buildings = troops_of(order, is_for_garrison=True), garrisons.all_garrisons(battle)
    if infantry is None or not battle.squads[infantry].unit.is_infantry or not buildings:
        return
    reach = Approach(battle, carrier, Destination(infantry, (0, 0), buildings[0])).reach()
    for garrison in garrisons.near(battle, stops, reach):
        if garrisons.has_capacity(battle, infantry, garrison):
            yield Zone(
                battle.terrain.shapes[garrison], Tone.GOOD, filled=False, caption=captions.GARRISON_IN_REACH
            )
