"""The order of infantry in a garrison: to shoot out, leave, hand out, fight or lie low (7.4 to 7.6)."""

from collections.abc import Iterator
from typing import Any

from game.engine.answers import Moves, Pick, Route
from game.engine.decisions import Decision, Offer, Option
from game.engine.placement import PLACE
from game.engine.slow_work import Slowly
from game.engine.verdict import Verdict, refused
from game.match.orders.order import Order
from game.match.orders.planner import Gesture
from game.match.orders.wishes import MoveWish, Part, ShotsWish, Wish, Wishes
from game.systems.eggzone.orders.firing_places import firing_places
from game.systems.eggzone.orders.transports.parts import key_of
from game.systems.eggzone.rules.decisions.infantry import GarrisonOrder
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.endings import Enter, finish_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Point, bearing, distance

SHOOT_OUT, LEAVE = Pick(GarrisonOrder.SHOOT_OUT.value), Pick(GarrisonOrder.LEAVE.value)
HAND_OVER, STAY = Pick(GarrisonOrder.HAND_OVER.value), Pick(GarrisonOrder.STAY.value)
PLACING = PromptKind.MAN_WALLS, PromptKind.PLACE_IN_AREA


def deciding_part(order: Order) -> Part | None:
    """Return the part that says what a squad in a garrison does, besides any handing out of an objective."""
    parts = _parts_of(order, PromptKind.GARRISON_ORDERS)
    return next((part for part in parts if part.answer != HAND_OVER), parts[-1] if parts else None)


def propose(order: Order, decision: Decision[Any], battle: Battle) -> Slowly[Wish | None]:
    """Return the wish for a part that is about a garrison, or None for any other."""
    kind, squad = decision.prompt.kind, SquadId(decision.prompt.subject)
    if kind is PromptKind.GARRISON_ORDERS:
        return SHOOT_OUT if (yield from _should_shoot_out(order, decision, battle, squad)) else STAY
    if kind is PromptKind.BRING_OUT:  # a place that is refused says why, and does not give way to another
        return order.wishes.get(order.id_of_next(decision.prompt.key))
    if kind not in PLACING:
        return None
    assert isinstance(decision, PlacementDecision)
    if decision.passes() and (stand := (yield from firing_places(battle, squad).search.rest())):
        return MoveWish(stand.routes)
    return _places_in_an_area(order, decision, battle) if kind is PromptKind.PLACE_IN_AREA else None


def interpret(order: Order, focus: Part, gesture: Gesture) -> Iterator[Wishes | Verdict] | None:
    """Return what a gesture means to a squad in a garrison, or None if it only steers or aims one part."""
    if (part := deciding_part(order)) is None:
        return None
    battle: Battle = part.before.now
    squad, target = SquadId(part.decision.prompt.subject), ModelId(gesture.piece or "")
    if not gesture.is_drag and target in battle.models_on_table(1 - order.start.side):
        meaning = _attack(order, part, squad, target)
    elif not gesture.is_drag and focus in order.volleys:
        meaning = None
    elif garrison_at(battle.terrain, gesture.at) == battle.garrison_of(squad):
        meaning = _stand_at(order, part, squad, gesture)
    else:
        meaning = _leave_for(order, squad, gesture)
    return None if meaning is None else iter([meaning])


def wishes_for(order: Order, part: Part, choice: Offer | Option) -> Wishes | None:
    """Return the wishes for a button that backs out, so that the order does not go out and back in.

    Return None for any other button.
    """
    deciding, kind = deciding_part(order), part.decision.prompt.kind
    if deciding is None or not (isinstance(choice, Option) and choice.is_pass):
        return None
    previous = order.parts[order.parts.index(part) - 1]
    if kind is PromptKind.PASS_OBJECTIVE and previous.answer == HAND_OVER:
        return {**_kept_wishes(order, previous), previous.id: STAY}
    is_only_there_to_fire = kind is PromptKind.SHOOT and not _is_placed_by_hand(order)
    is_free_to_go_back = kind is PromptKind.BRING_OUT and not _has_enemies_inside(deciding)
    if kind in PLACING or is_only_there_to_fire or is_free_to_go_back:
        return {**_kept_wishes(order, deciding), deciding.id: STAY}
    return None


def _should_shoot_out(order: Order, decision: Decision[Any], battle: Battle, squad: SquadId) -> Slowly[bool]:
    """Return whether to shoot out unasked. With enemies inside, every base is kept for the CQB (7.5.3)."""
    has_backed_out = bool(_parts_of(order, *PLACING, PromptKind.BRING_OUT))
    if has_backed_out or not decision.check(SHOOT_OUT) or garrisons.enemies_with(battle, squad):
        return False
    if objectives.carried_by(battle, squad):  # it is worth too much to expose
        return False
    if order.is_sketch:
        return False
    yield from firing_places(battle, squad).search.rest()
    return firing_places(battle, squad).is_worth_shooting_out


def _places_in_an_area(order: Order, decision: PlacementDecision, battle: Battle) -> Wish | None:
    """Return places that face the enemy, at the point of the area to which the squad was sent, if any."""
    squad, routes = SquadId(decision.prompt.subject), decision.opening()
    if (goal := _point_sent_to(order, battle, squad)) is not None:
        routes = decision.steer(decision.pieces[0], goal)
    enemies = [battle.at(model) for model in battle.models_on_table(1 - decision.prompt.side)]

    def facing_from(at: Point) -> float:
        places = enemies or [battle.nearest_entry(1 - decision.prompt.side, at)]
        return bearing(at, min(places, key=lambda place: distance(at, place)))

    routes = tuple(Route(route.piece, route.path, facing_from(route.path[-1])) for route in routes)
    return MoveWish(routes) if decision.check(Moves(routes, PLACE)) else None


def _point_sent_to(order: Order, battle: Battle, squad: SquadId) -> Point | None:
    """Return the point at which the player sent a squad into an area garrison, if they named one."""
    for part in order.moves:
        wish = order.wishes.get(part.id)
        if part.decision.prompt.subject == squad and isinstance(wish, MoveWish) and wish.goal:
            area = garrison_at(battle.terrain, wish.goal)
            if area is not None and isinstance(part.answer, Moves):
                return wish.goal if part.answer.finish == finish_of(Enter(area)) else None
    return None


def _attack(order: Order, part: Part, squad: SquadId, target: ModelId) -> Wishes | Verdict | None:
    """Return the wishes to fight an enemy in the same garrison, or else to shoot out at it."""
    battle: Battle = part.before.now
    if battle.models[target].squad in garrisons.enemies_with(battle, squad):
        fights = _parts_of(order, PromptKind.CQB)
        options = (option for fight in fights for option in fight.decision.options if target in option.pieces)
        if option := next(options, None):
            return {**order.wishes, fights[0].id: Pick(option.id)}
        return {**_kept_wishes(order, part), part.id: STAY}
    if _is_placed_by_hand(order) and any(_can_aim(volley, target) for volley in order.volleys):
        return None
    if not part.decision.check(SHOOT_OUT):
        return refused("7.4.2", f"{battle.squad_name(squad)} can shoot out only once in an activation")
    if isinstance(stand := firing_places(battle, squad).against(target), Verdict):
        return stand
    return {
        **_kept_wishes(order, part),
        part.id: SHOOT_OUT,
        _placing_id(battle, squad): MoveWish(stand.routes),
        key_of(PromptKind.SHOOT, squad): ShotsWish(stand.shots, target),
    }


def _stand_at(order: Order, part: Part, squad: SquadId, gesture: Gesture) -> Wishes | Verdict:
    """Return the wishes to man the nearest wall to a point of the squad's own garrison, or to stand there."""
    if not part.decision.check(SHOOT_OUT):
        return refused("7.4.2", "A squad takes its places only once in an activation")
    place = MoveWish(goal=gesture.at, lead=gesture.held or "")
    return {**_kept_wishes(order, part), part.id: SHOOT_OUT, _placing_id(part.before.now, squad): place}


def _leave_for(order: Order, squad: SquadId, gesture: Gesture) -> Wishes | Verdict | None:
    """Return the wishes to leave for a point, or None if the squad is leaving already."""
    first = _parts_of(order, PromptKind.GARRISON_ORDERS)[0]
    if first.answer == LEAVE and order.moves:
        return None
    if not any(option.id == LEAVE.option for option in first.decision.options):
        return refused("7.4.2", "A squad that has shot out, or handed an objective out, cannot leave")
    if not (verdict := first.decision.check(LEAVE)):
        return verdict
    move = MoveWish(goal=gesture.at, lead=gesture.held or "")
    return {**_kept_wishes(order), first.id: LEAVE, key_of(PromptKind.BRING_OUT, squad): move}


def _kept_wishes(order: Order, changed: Part | None = None) -> dict[str, Wish]:
    """Return the wishes that outlast a change of plan: on searches, CQB, and all before the changed part."""
    earlier = order.parts[: order.parts.index(changed)] if changed else ()
    kept = {part.id for part in (*earlier, *_parts_of(order, PromptKind.SEARCH, PromptKind.CQB))}
    return {part_id: wish for part_id, wish in order.wishes.items() if part_id in kept}


def _is_placed_by_hand(order: Order) -> bool:
    wishes = (order.wishes.get(part.id) for part in _parts_of(order, *PLACING))
    return any(isinstance(wish, MoveWish) and wish.goal is not None for wish in wishes)


def _has_enemies_inside(part: Part) -> bool:
    return bool(garrisons.enemies_with(part.before.now, SquadId(part.decision.prompt.subject)))


def _can_aim(volley: Part, target: ModelId) -> bool:
    assert isinstance(volley.decision, ShootingDecision)
    return not isinstance(volley.decision.aim(volley.shots, target), Verdict)


def _placing_id(battle: Battle, squad: SquadId) -> str:
    garrison = battle.garrison_of(squad)
    is_building = garrison is not None and garrisons.is_building(battle, garrison)
    return key_of(PromptKind.MAN_WALLS if is_building else PromptKind.PLACE_IN_AREA, squad)


def _parts_of(order: Order, *kinds: PromptKind) -> list[Part]:
    return [part for part in order.parts if part.decision.prompt.kind in kinds]
