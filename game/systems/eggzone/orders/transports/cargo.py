"""Who rides in what, and where an order says that the passengers are to go."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Pick
from game.match.orders.order import Order
from game.match.orders.wishes import MoveWish
from game.systems.eggzone.orders.transports.parts import first_leg, key_of, start_of
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.movement.endings import Enter, Unload, ending_of, finish_of
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.turn import is_passenger
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import roof_under
from game.table.measure import Point

_NEAR_ENOUGH = 0.2  # inches from the rim of a base within which it has reached its destination


@dataclass(frozen=True)
class Destination:
    """Where a squad of passengers is to go: to a point, or into the garrison that is there."""

    squad: SquadId
    at: Point
    garrison: int | None = None

    def wishes(self, battle: Battle) -> dict[str, MoveWish]:
        """Return the wish that sends the squad there once it is out. The rest of the drop is read from it."""
        wish = MoveWish(goal=self.at, lead=battle.members(self.squad)[0])
        if self.garrison is not None:
            wish = MoveWish((), self.at, finish=finish_of(Enter(self.garrison)))
        return {key_of(PromptKind.DISEMBARK, self.squad): wish}

    def shape(self, battle: Battle) -> Shape:
        shape: Shape = (
            shapely.Point(self.at) if self.garrison is None else battle.terrain.shapes[self.garrison]
        )
        return shape


def destinations_of(order: Order) -> list[Destination]:
    """Return the destinations in an order's wishes. The first is that of the squad that the drop is for."""
    squads = {key_of(PromptKind.DISEMBARK, squad): squad for squad in start_of(order).squads}
    found = []
    for key, wish in order.all_wishes.items():
        if key in squads and isinstance(wish, MoveWish) and wish.goal is not None:
            ending = ending_of(wish.finish)
            found.append(
                Destination(squads[key], wish.goal, ending.garrison if isinstance(ending, Enter) else None)
            )
    return found


def shortfall_of(after: Battle, destination: Destination) -> float:
    """Return how far a squad, or what it rides in, ends from its destination. It is 0 if it has got there."""
    squad, target = destination.squad, destination.shape(after)
    if (roof := roof_under(after.terrain, destination.at)) is not None:  # vehicles get as far as its wall
        target = after.terrain.shapes[roof]
    if destination.garrison is not None and after.garrison_of(squad) == destination.garrison:
        return 0.0
    places = (after.models[after.outermost_carrier(model)].at for model in after.members(squad))
    gap = min((target.distance(shapely.Point(at)) for at in places if at), default=0.0)
    is_there = gap <= _NEAR_ENOUGH + after.squads[squad].unit.radius
    return 0.0 if is_there and destination.garrison is None and after.on_table(squad) else round(gap, 1)


def carriers_round(battle: Battle, squad: SquadId) -> list[SquadId]:
    """Return the transports that a squad is in, the outermost first."""
    direct = battle.squads_of(transports.carriers_of(battle, squad))
    return list(
        dict.fromkeys([*(outer for each in direct for outer in carriers_round(battle, each)), *direct])
    )


def riders_of(leg: Leg) -> list[SquadId]:
    """Return the squads that a leg's stop could let out, each followed by those that it carries in turn."""
    battle, riders = leg.battle, []
    for squad in leg.unloadable_squads() if Unload() in leg.endings else ():
        inner = battle.squads_of(rider for model in battle.members(squad) for rider in battle.cargo(model))
        riders += [squad, *(each for each in inner if transports.may_be_unloaded(battle, each))]
    return riders


def troops_of(order: Order, is_for_garrison: bool = False) -> SquadId | None:
    """Return the passengers that a click sends somewhere, or None if the order has none.

    They are those that were picked, or else the transport's first. A garrison is for any infantry among them.
    """
    battle, leg = start_of(order), first_leg(order)
    if leg is None or order.piece not in battle.models:
        return None
    picked, riders = battle.models[ModelId(order.piece)].squad, riders_of(leg)
    if is_passenger(battle, picked) and (picked == leg.squad or picked in riders):
        inner = (squad for squad in riders if picked in carriers_round(battle, squad))
        squads = [picked, *inner]
    else:
        squads = sorted(
            riders, key=lambda squad: (not _is_named(order, leg, squad), _is_too_large(leg, squad))
        )
    if is_for_garrison:
        squads.sort(key=lambda squad: not battle.squads[squad].unit.is_infantry)
    return next(iter(squads), None)


def _is_too_large(leg: Leg, squad: SquadId) -> bool:
    return leg.unit.traits.is_gate and not gates.has_room_to_let_out(leg.battle, leg.movers[0], squad)


def _is_named(order: Order, leg: Leg, squad: SquadId) -> bool:
    """Return whether the player has asked for a squad in holding to come out of the leg's gate."""
    wish = order.wishes.get(key_of(PromptKind.LET_OUT, leg.movers[0]))
    return wish == Pick(squad) and gates.is_in_holding(leg.battle, squad)
