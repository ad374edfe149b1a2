"""The order to fetch a squad with a transport, whichever of the two was picked (4.4.1, 7.4.2)."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose
from game.engine.verdict import Verdict, refused
from game.match.orders.order import Order
from game.match.orders.planner import Gesture
from game.match.orders.wishes import MoveWish, Wish, Wishes
from game.systems.eggzone.orders.deeds import ending_in
from game.systems.eggzone.orders.transports.flights import heading_for
from game.systems.eggzone.orders.transports.loading.embarking import embark
from game.systems.eggzone.orders.transports.parts import (
    fresh_wishes,
    key_of,
    may_act,
    move_of,
    squad_moves,
    start_of,
    wish_to_take,
)
from game.systems.eggzone.orders.transports.stops import (
    Stop,
    ever_safer,
    origin_of,
    points_in,
    stopping_ground,
)
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.movement.refusals import check_fetching
from game.systems.eggzone.rules.proposals.movement.landing_spots import loading_ground, street_level
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.movement.endings import (
    Ending,
    Land,
    Load,
    PlainMove,
)
from game.systems.eggzone.rules.queries.turn import can_activate
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.table.space import areas_of

_LEEWAY = 0.5  # inches further from a squad than its nearest stop that a transport may wait for it


def pair_for(order: Order, piece: str | None) -> tuple[SquadId, ModelId] | None:
    """Return the squad and the transport that an order's own piece and a friend on the table would make."""
    battle = start_of(order)
    own, other = ModelId(order.piece), ModelId(piece or "")
    if not (battle.is_on_table(other) and own in battle.models) or battle.side_of(other) != order.start.side:
        return None
    pairs = [
        (battle.models[rider].squad, carrier)
        for rider, carrier in ((other, own), (own, other))
        if battle.is_on_table(rider) and battle.unit(carrier).carries
        if battle.models[rider].squad != battle.models[carrier].squad
    ]
    return max(pairs, key=lambda pair: transports.may_be_carried_by(battle, *pair), default=None)


def is_about(order: Order, piece: str) -> bool:
    """Return whether a click on a friend asks for a lift, and does not pick that friend.

    One that could still act is picked, unless the player has just picked the other half of the pair.
    """
    battle, pair = start_of(order), pair_for(order, piece)
    if pair is None:
        return False
    (squad, carrier), friend = pair, battle.models[ModelId(piece)].squad
    is_asked_for = (order.is_picked and not order.is_touched) or bool(battle.state.active_squads)
    group = battle.squad_of(ModelId(order.piece)).battlegroup
    is_spent = battle.squads[friend].battlegroup == group and not can_activate(battle, friend)
    if not transports.may_be_carried_by(battle, squad, carrier):
        return is_asked_for and is_spent and not battle.squads[squad].unit.is_aircraft
    return is_asked_for or (is_spent and bool(transports.seats_in(battle, carrier, squad)))


def interpret(order: Order, gesture: Gesture) -> Iterator[Wishes | Verdict] | None:
    """Return the lift that a click or a drag onto a friend asks for, or None if it asks for none."""
    battle = start_of(order)
    pair = pair_for(order, gesture.piece) or (None if gesture.is_drag else _pair_in_garrison(order, gesture))
    if pair is None:
        return None
    squad, carrier = pair
    is_fetching = order.piece not in battle.members(squad)
    can_fetch = (is_fetching or may_act(order, battle.models[carrier].squad)) and check_fetching(
        battle, squad, carrier
    )
    if gesture.is_drag and not (can_fetch if is_fetching else transports.may_be_carried_by(battle, *pair)):
        return None  # it is only passing over the friend
    if is_fetching:
        return _fetch(order, squad, carrier) if can_fetch else iter([check_fetching(battle, squad, carrier)])
    embarking = embark(order, squad, carrier)
    if not isinstance(embarking, Verdict):
        return iter([embarking])
    if gesture.is_drag:
        return None
    return _fetch(order, squad, carrier) if can_fetch else iter([embarking])


def after_the_fetch(order: Order, gesture: Gesture) -> Iterator[Wishes] | None:
    """Return what a place on the ground means to a fetch, or None if the order is not one.

    A click says where the load is to be taken. Steering the transport itself gives the fetch up.
    """
    moves = squad_moves(order)
    if (fetched := fetched_by(order)) is None or not moves:
        return None
    (first, _), onward = moves[0], order.onward_moves
    if onward and not gesture.is_drag and ending_in(first) == Load():
        return iter([{**order.wishes, onward[0].id: MoveWish(goal=gesture.at)}])
    actor = start_of(order).models[fetched[1]].squad
    return iter(
        [{**fresh_wishes(order, actor), first.id: MoveWish(goal=gesture.at, lead=gesture.held or "")}]
    )


def fetched_by(order: Order) -> tuple[SquadId, ModelId] | None:
    """Return the squad that an order is to load and its transport, if the player has asked for that."""
    battle = start_of(order)
    for carrier in battle.living_models(order.start.side):
        wish = order.wishes.get(key_of(PromptKind.LOAD, carrier))
        if isinstance(wish, Pick) and wish.option in battle.squads:
            return SquadId(wish.option), carrier
    return None


def who_is_loaded(decision: Choose, battle: Battle) -> Pick:
    """Return whom a transport loads unasked: one squad, first any with an objective or that has acted."""
    if passes := [option for option in decision.options if option.is_pass]:
        return Pick(passes[0].id)
    squads = [SquadId(option.id) for option in decision.options]
    return Pick(
        max(
            squads,
            key=lambda squad: (bool(objectives.carried_by(battle, squad)), squad in battle.state.activated),
        )
    )


def _pair_in_garrison(order: Order, gesture: Gesture) -> tuple[SquadId, ModelId] | None:
    """Return a squad in the garrison that was clicked, with the order's transport if that is empty."""
    battle, carrier = start_of(order), ModelId(order.piece)
    garrison = garrison_at(battle.terrain, gesture.at)
    if garrison is None or carrier not in battle.models or battle.passengers(carrier):
        return None
    if battle.unit(carrier).traits.is_gate and gates.waiting_for(battle, carrier):
        return None
    inside = (
        squad
        for squad in battle.squads_in(battle.squad_of(carrier).battlegroup)
        if battle.garrison_of(squad) == garrison and transports.may_be_carried_by(battle, squad, carrier)
    )
    return next(((squad, carrier) for squad in inside), None)


def _fetch(order: Order, squad: SquadId, carrier: ModelId) -> Iterator[Wishes | Verdict]:
    battle = start_of(order)
    actor = battle.models[carrier].squad
    if (move := move_of(order, actor)) is None or not move[1].leg.may_stop:
        yield refused(
            "4.4.1", f"{battle.name(carrier)} has had its stop, so it can load nothing until next turn"
        )
        return
    part_id, decision = move
    wishes: dict[str, Wish] = {**fresh_wishes(order, actor), key_of(PromptKind.LOAD, carrier): Pick(squad)}
    for moves in _moves_to_fetch(decision, squad, carrier):
        yield {**wishes, part_id: wish_to_take(decision, moves)}


def _moves_to_fetch(decision: SquadMoveDecision, squad: SquadId, carrier: ModelId) -> Iterator[Moves]:
    """Yield ever safer moves that load a squad, or else stop where it can embark, or else head for it."""
    leg, battle = decision.leg, decision.leg.battle
    in_range, waiting = (
        loading_ground(battle, squad, carrier),
        Land() if leg.unit.is_aircraft else PlainMove(),
    )
    whole_squad = shapely.union_all([battle.origin(model) for model in battle.on_table(squad)])
    ground = areas_of(stopping_ground(decision) & _level_with(battle, squad))
    tries: list[tuple[Shape, Ending]] = [(in_range, Load()), (in_range, waiting)]
    if battle.garrison_of(squad) is None and can_activate(battle, squad) and not ground.is_empty:
        walk = half_of(battle.rules, battle.squads[squad].unit.move)
        reach = transports.embark_reach(battle, carrier, battle.on_table(squad)[0])
        if (gap := ground.distance(whole_squad)) <= reach + walk:
            tries.append((whole_squad.buffer(max(gap + _LEEWAY, reach)), waiting))
    for near, ending in tries:
        has_stopped = False
        for moves in ever_safer(decision, _stops_on(areas_of(ground & near), decision, squad, ending)):
            has_stopped = True
            yield moves
        if has_stopped:
            return
    yield from heading_for(
        decision, whole_squad, transports.embark_reach(battle, carrier, battle.on_table(squad)[0])
    )


def _level_with(battle: Battle, squad: SquadId) -> Shape:
    """Return the ground from which a squad can be loaded: the streets, or the roof that it is on or under."""
    terrain, garrison = battle.terrain, battle.garrison_of(squad)
    if garrison is not None:
        return shapely.union_all([street_level(terrain), terrain.shapes[garrison]])
    roof = roof_under(terrain, battle.at(battle.on_table(squad)[0]))
    level: Shape = street_level(terrain) if roof is None else terrain.shapes[roof]
    return level


def _stops_on(ground: Shape, decision: SquadMoveDecision, squad: SquadId, ending: Ending) -> list[Stop]:
    """Return stops on some ground, by the length of the move. With an objective, the way home counts too."""
    leg, battle = decision.leg, decision.leg.battle
    points = points_in(ground, leg, battle.origin(battle.on_table(squad)[0]))
    places = shapely.points(points)
    costs = shapely.distance(origin_of(leg), places)
    if objectives.carried_by(battle, squad):
        costs += shapely.distance(
            shapely.MultiLineString([line.path for line in battle.entry_edges(leg.side)]), places
        )
    return [Stop((x, y), ending) for x, y in points[costs.argsort(kind="stable")].tolist()]
