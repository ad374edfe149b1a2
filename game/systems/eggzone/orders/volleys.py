"""The shooting in an order: turning to bear, shooting before or after the move, and shelling a building."""

from typing import Any

from game.engine.answers import Moves, Pick, Route, Shots
from game.engine.decisions import Assign, Decision, Offer, Option
from game.engine.slow_work import Slowly
from game.engine.verdict import Verdict, refused
from game.match.orders.order import Order
from game.match.orders.planner import Gesture, Meanings
from game.match.orders.wishes import MoveWish, Part, ShotsWish, Wish, Wishes, wish_for
from game.systems.eggzone.orders.closing_in import move_to_fire
from game.systems.eggzone.orders.deeds import ending_in
from game.systems.eggzone.orders.transports.parts import key_of
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, ShootingDecision
from game.systems.eggzone.rules.decisions.turning import turn_to_bear
from game.systems.eggzone.rules.proposals.return_fire import harm_after_a_move
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.movement.endings import (
    Embark,
    Land,
    PlainMove,
    as_moves,
    ending_of,
    is_in_the_open,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Point, bearing

SHOOT_FIRST = Pick("shoot")
_FIRST_MOVES = PromptKind.MOVE, PromptKind.FLY

_Target = ModelId | Point
"""An enemy model, or a point of a building."""


def has_shot_first(order: Order, decision: Decision[Any]) -> bool:
    """Return whether a decision is a move that was put off until the squad's shots had been rolled."""
    return decision.prompt.kind in _FIRST_MOVES and any(
        isinstance(part.answer, Shots) and part.decision.prompt.subject == decision.prompt.subject
        for part in order.volleys
    )


def propose(order: Order, decision: Decision[Any]) -> Slowly[Wish | None]:
    """Return the wish that turns a squad on the spot, if it gains a shot by that, or else None."""
    if decision.prompt.kind not in _FIRST_MOVES or not isinstance(decision, SquadMoveDecision):
        return None
    turn = (yield from turn_to_bear(decision)) if decision.passes() and not order.is_sketch else None
    return wish_for(turn) if turn else None


def interpret(order: Order, focus: Part, gesture: Gesture) -> Meanings | None:
    """Return what a gesture means for an order's shooting, or None if it only steers or aims one part."""
    battle: Battle = focus.before.now
    model = ModelId(gesture.piece or "")
    if not gesture.is_drag and model in battle.models and battle.side_of(model) != order.start.side:
        meaning = _aimed_at(order, focus, model)
        if not isinstance(meaning, dict) and (move := _move_to_spare(order, focus, model)):
            return _closing_in(order, move, model)
    elif not gesture.is_drag and _is_only_a_target(focus, gesture.at):
        meaning = _aimed_at(order, focus, gesture.at)
    elif not gesture.is_drag and focus.decision.prompt.kind is PromptKind.REACT:
        meaning = _reaction_at(order, focus, gesture.at)
    else:
        meaning = _move_after_shooting(order, focus, gesture)
    return None if meaning is None else iter([meaning])


def _reaction_at(order: Order, reaction: Part, at: Point) -> Wishes | Verdict | None:
    """Return the wishes to fire at a point of the enemy's path, or None for a point that is off the path."""
    assert isinstance(reaction.decision, Assign)
    aimed = reaction.decision.aim(reaction.shots, at)
    if isinstance(aimed, Verdict):
        return aimed
    return None if aimed is reaction.shots else {**order.wishes, reaction.id: ShotsWish(aimed)}


def _move_to_spare(order: Order, focus: Part, target: ModelId) -> Part | None:
    """Return the move of a squad that has no shot at a target, if the player has said nothing of it."""
    move = _first_move(order, focus)
    if move is None or not isinstance(move.decision, SquadMoveDecision):
        return None
    leg = move.decision.leg
    is_unsaid = move.id not in order.wishes or _holds_position(order, move)
    is_in_the_open = leg.garrison_left is None and not (leg.arrives or leg.is_landed)
    if not (is_unsaid and is_in_the_open and leg.battle.is_on_table(target)):
        return None
    if any(isinstance(_shots_at(volley.decision, target), Shots) for volley in order.volleys):
        return None
    return move if harm_after_a_move(leg.battle, leg.squad, leg.battle.models[target].squad) else None


def _closing_in(order: Order, move: Part, target: ModelId) -> Meanings:
    """Yield the wishes that move a squad until it can fire at a target, or else why it has no shot."""
    decision = move.decision
    assert isinstance(decision, SquadMoveDecision)
    battle, squad = decision.leg.battle, decision.leg.squad

    def weapons_after(moves: Moves) -> int:
        return _weapons_on(battle, _shots_at(_volley_after(decision, moves), target), target)

    yield None
    if moves := (yield from move_to_fire(decision, battle.at(target), weapons_after)):
        volley = {key_of(PromptKind.SHOOT, squad): ShotsWish(target=target)}
        yield {**order.wishes, move.id: wish_for(moves), **volley}
    elif isinstance(refusal := _shots_at(ShootingDecision.of_squad(battle, squad), target), Verdict):
        yield refusal


def wishes_for(order: Order, part: Part, choice: Offer | Option) -> Wishes | None:
    """Return the wishes for holding fire in an order that shoots first, which then only moves.

    Return None for any other button.
    """
    move = _first_move(order, part)
    if part not in order.volleys[:1] or move is None or move.answer != SHOOT_FIRST:
        return None
    if not (isinstance(choice, Option) and choice.is_pass):
        return None
    wishes = {key: wish for key, wish in order.wishes.items() if key != move.id}
    later = wishes.pop(f"{move.id} #2", None)
    return {**wishes, **({move.id: later} if later else {}), part.id: Pick(choice.id)}


def is_a_potshot(order: Order, part: Part) -> bool:
    """Return whether a part is a transport's volley, about which the player has said nothing."""
    decision = part.decision
    if decision.prompt.kind is not PromptKind.SHOOT or not isinstance(decision, ShootingDecision):
        return False
    unit = decision.battle.squads[SquadId(decision.prompt.subject)].unit
    return bool(unit.carries) and part.id not in order.wishes and isinstance(part.answer, Shots)


def _move_after_shooting(order: Order, focus: Part, gesture: Gesture) -> Wishes | None:
    """Return the wishes that add a move to an order which so far only shoots first, or None for any other."""
    waiting = order.end.decision if order.end and order.is_open_ended else None
    is_aiming = isinstance(focus.decision, ShootingDecision) and focus.decision.target_at(gesture.at)
    if waiting is None or not has_shot_first(order, waiting) or (is_aiming and not gesture.is_drag):
        return None
    move = MoveWish(goal=gesture.at, lead=gesture.held or "")
    return {**order.wishes, order.id_of_next(waiting.prompt.key): move}


def _is_only_a_target(focus: Part, at: Point) -> bool:
    """Return whether a point is on a building that the armed squad in focus can go neither into nor over."""
    if not isinstance(focus.decision, SquadMoveDecision) or focus.decision.prompt.kind is not PromptKind.MOVE:
        return False
    leg = focus.decision.leg
    building = garrison_at(leg.battle.terrain, at)
    if building is None or not garrisons.is_building(leg.battle, building):
        return False
    is_on_its_roof = any(building in leg.battle.terrain.at(leg.battle.at(model)) for model in leg.movers)
    return bool(leg.unit.weapons) and not (leg.unit.is_infantry or leg.unit.is_aircraft or is_on_its_roof)


def _aimed_at(order: Order, focus: Part, target: _Target) -> Wishes | Verdict | None:
    """Return the wishes that bring a squad's weapons to bear, or None to leave the volley to aim itself."""
    volley = focus if focus in order.volleys else next(iter(order.volleys), None)
    aimed = _shots_at(volley.decision, target) if volley else None
    if (move := _first_move(order, volley or focus)) and (wishes := _rearranged(order, move, target, aimed)):
        return wishes
    if volley and isinstance(target, str):
        return None
    if volley and isinstance(aimed, Shots):
        return {**order.wishes, volley.id: ShotsWish(aimed, target)}
    if move and isinstance(ending_in(move), Embark):
        return refused("4.2", "A squad that embarks may not shoot in the same turn")
    battle: Battle = order.after
    squad = (
        SquadId(move.decision.prompt.subject) if move else battle.setup.squad_by_model[ModelId(order.piece)]
    )
    aimed = _shots_at(ShootingDecision.of_squad(battle, squad), target)
    no_shot = refused("1.9", f"{battle.squad_name(squad)} has no shot in this activation")
    return aimed if isinstance(aimed, Verdict) else no_shot


def _first_move(order: Order, about: Part) -> Part | None:
    """Return the first move of the squad that some part is about, if it starts on the table."""
    parts = [part for part in order.parts if part.decision.prompt.kind in _FIRST_MOVES]
    own = (part for part in parts if part.decision.prompt.subject == about.decision.prompt.subject)
    return next(own, parts[0] if parts else None)


def _rearranged(order: Order, move: Part, target: _Target, aimed: Shots | Verdict | None) -> Wishes | None:
    """Return wishes that get a shot at a target by turning, or by shooting at the other end of the move.

    `aimed` is what the order's volley can do as it stands. Return None if nothing is gained.
    """
    decision, later_id = move.decision, f"{move.id} #2"
    assert isinstance(decision, SquadMoveDecision)
    leg, volley_id = decision.leg, key_of(PromptKind.SHOOT, decision.leg.squad)
    wishes = {key: wish for key, wish in order.wishes.items() if key not in (later_id, f"{volley_id} #2")}
    wishes[volley_id] = ShotsWish(target=target)
    if _holds_position(order, move):
        turn = _turn_toward(decision, target)
        turned = _shots_at(_volley_after(decision, turn), target) if turn else None
        if turn and _weapons_on(leg.battle, turned, target) > _weapons_on(leg.battle, aimed, target):
            return {**wishes, move.id: wish_for(turn)}
        if move.option or isinstance(aimed, Shots):
            return None
    if isinstance(aimed, Shots):
        return None
    if move.answer == SHOOT_FIRST:
        later = order.part(later_id)
        if later is None or not isinstance(later.answer, Moves) or not later.answer.routes:
            return None
        has_shot = isinstance(_shots_at(_volley_after(decision, later.answer), target), Shots)
        return {**wishes, move.id: order.wishes.get(later_id, wish_for(later.answer))} if has_shot else None
    standing = _shots_at(ShootingDecision.of_squad(leg.battle, leg.squad, FiringMoment.BEFORE_MOVE), target)
    if not (isinstance(standing, Shots) and decision.check(SHOOT_FIRST)) or isinstance(
        ending_in(move), Embark
    ):
        return None
    return {**wishes, move.id: SHOOT_FIRST, later_id: order.wishes.get(move.id, wish_for(move.answer))}


def _holds_position(order: Order, move: Part) -> bool:
    """Return whether a move leaves its squad where it is, with no facing that the player has set by hand."""
    assert isinstance(move.decision, SquadMoveDecision)
    if move.option:
        return move.option.is_pass
    wish, leg = order.wishes.get(move.id), move.decision.leg
    is_by_hand = isinstance(wish, MoveWish) and wish.goal is not None
    is_a_turn = ending_in(move) == (Land() if leg.is_landed else PlainMove()) and leg.stays(move.routes)
    return is_a_turn and not is_by_hand


def _turn_toward(decision: SquadMoveDecision, target: _Target) -> Moves | None:
    """Return the answer that only turns a squad to face a target, or None if its facing does not matter."""
    leg = decision.leg
    at = leg.battle.models[ModelId(target)].at if isinstance(target, str) else target
    if at is None or not decision.facing.matters:
        return None
    standing = decision.formation.standing_routes()
    routes = tuple(Route(route.piece, route.path, bearing(route.path[-1], at)) for route in standing)
    turn = as_moves(routes, Land() if leg.is_landed else PlainMove())
    return turn if decision.check(turn) else None


def _volley_after(decision: SquadMoveDecision, moves: Moves) -> ShootingDecision | None:
    """Return the shooting that would follow a move, or None if the squad would not end it in the open."""
    leg, ending = decision.leg, ending_of(moves.finish)
    if (
        ending is None
        or not is_in_the_open(ending)
        or isinstance(trips := leg.measure(moves.routes), Verdict)
    ):
        return None
    return ShootingDecision.of_squad(leg.after_arrival(leg.battle, trips, ending), leg.squad)


def _shots_at(decision: Decision[Any] | None, target: _Target) -> Shots | Verdict | None:
    """Return a decision's proposed volley with its weapons turned on a target, or else the refusal."""
    if not isinstance(decision, ShootingDecision):
        return None
    is_no_target = not isinstance(target, str) and decision.target_at(target) is None
    return None if is_no_target else decision.aim(decision.opening(), target)


def _weapons_on(battle: Battle, shots: Shots | Verdict | None, target: _Target) -> int:
    """Return how many shots of a volley are at a model's squad, or at any garrison if the target is one."""
    if not isinstance(shots, Shots):
        return 0
    model = battle.models[ModelId(target)] if isinstance(target, str) else None
    squad = battle.members(model.squad) if model else []
    is_sheltered = model is None or model.away_from_wall
    return sum(
        shot.target in squad or (is_sheltered and shot.target not in battle.models) for shot in shots.shots
    )
