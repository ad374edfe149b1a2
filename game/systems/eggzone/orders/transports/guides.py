"""What the table shows while a drop is planned: where the passengers can get to this turn."""

from collections.abc import Iterator

import shapely

from game.engine.marks import Mark, Tone, Zone
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.systems.eggzone.orders.transports.approach import Approach
from game.systems.eggzone.orders.transports.cargo import Destination, troops_of
from game.systems.eggzone.orders.transports.parts import squad_moves
from game.systems.eggzone.orders.transports.stops import stopping_ground
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.proposals.landing_spots import street_level
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.space import areas_of

_TOLERANCE = 0.05  # inches by which an outline may be simplified
_ARC_SEGMENTS = 6


def troop_guides(order: Order, focus: Part) -> Iterator[Mark]:
    """Yield the ground that a transport's passengers can get to, and the garrisons that they can enter."""
    moves, troops = squad_moves(order), troops_of(order)
    if not moves or moves[0][0] is not focus or troops is None or troops == moves[0][1].leg.squad:
        return
    decision = moves[0][1]
    battle = decision.leg.battle
    streets = street_level(battle.terrain)
    stops = areas_of(stopping_ground(decision) & streets).simplify(_TOLERANCE)
    if stops.is_empty:
        return
    ground = areas_of(stops.buffer(_reach(decision, troops), quad_segs=_ARC_SEGMENTS) & streets)
    parts = shapely.get_parts(ground)
    yield Zone(shapely.union_all(parts[shapely.intersects(parts, stops)]), Tone.OWN)
    infantry = troops_of(order, is_for_garrison=True)
    if infantry is None or not battle.squads[infantry].unit.is_infantry:
        return
    for garrison in garrisons.near(
        battle, stops, _reach(decision, infantry, next(iter(garrisons.all_garrisons(battle)), None))
    ):
        if garrisons.has_capacity(battle, infantry, garrison):
            yield Zone(battle.terrain.shapes[garrison], Tone.GOOD, filled=False)


def _reach(decision: SquadMoveDecision, squad: SquadId, garrison: int | None = None) -> float:
    """Return how far from a transport's stop a squad can stand, or enter a garrison if one is given."""
    return Approach(decision.leg.battle, decision.pieces[0], Destination(squad, (0, 0), garrison)).reach()
