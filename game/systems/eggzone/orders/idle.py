"""Questions that need no asking: squads with nothing to do, and what is left of an order that has stopped."""

from collections.abc import Sequence
from typing import Any

import shapely

from game.engine.answers import Answer, Pick, Shots
from game.engine.decisions import Decision
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, ShootingDecision
from game.systems.eggzone.rules.proposals.goals import mission_sites_of
from game.systems.eggzone.rules.proposals.return_fire import harm_after_a_move
from game.systems.eggzone.rules.queries import garrisons, gates, transports
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, ending_of
from game.systems.eggzone.rules.queries.turn import at_start_of_turn, is_passenger
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import GroundType, ObjectiveStatus
from game.table.measure import within
from game.words import short_list, with_verb

_TURNS_TO_GAIN_AIR_COVER = 2  # in so many last turns, an aircraft has the focal points to make for (9.4.7)
_LEAST_MOVE = 0.25  # inches: with less than this left, a move is as good as over
_STARTS_AN_ACTIVATION = PromptKind.MOVE, PromptKind.FLY


def idle_order(orders: Sequence[Order], start: Forecast) -> Order | None:
    """Return the order that follows some others unasked, if no squad that is left has anything to do."""
    decision, battle = start.decision, start.now
    assert decision is not None
    if decision.prompt.kind in _STARTS_AN_ACTIVATION:  # a lone squad is picked without asking
        squads = [SquadId(decision.prompt.subject)]
    else:
        squads = _able_squads(decision) if decision.prompt.kind is PromptKind.SQUAD else []
    riders = [squad for squad in squads if is_passenger(battle, squad)]
    others = [squad for squad in squads if squad not in riders]
    if not all(_is_to_stay_aboard(orders, battle, squad) for squad in riders):
        return None
    if not all(has_nothing_to_do(battle, squad) for squad in others):
        return None
    if others:
        note = with_verb(battle.squad_name(others[0]), "holds, with nothing to do")
        return Order(start, battle.members(others[0])[0], idle_note=note)
    if (end := _closing_answer(decision, battle)) is None or not riders:
        return None
    untold = [squad for squad in riders if all(order.piece not in battle.members(squad) for order in orders)]
    note = (
        f"Staying aboard: {short_list(map(battle.squad_name, untold))}"
        if untold
        else "The battlegroup is done"
    )
    return Order(start, battle.members(riders[0])[0], {decision.prompt.key: end}, idle_note=note)


def idle_answer(decision: Decision[Any], battle: Battle, drafted: Answer | None) -> Answer | None:
    """Return the answer to a question that is not worth asking, or None if it is worth it.

    `drafted` is what an order that has been stopped had for it, if anything.
    """
    is_unwanted = drafted is None or not decision.check(drafted) or drafted in decision.passes()
    if isinstance(decision, ShootingDecision) and decision.prompt.kind is PromptKind.SHOOT:
        is_pointless = decision.moment is not FiringMoment.BEFORE_MOVE and not decision.strongest_volley
        is_shelling = isinstance(drafted, Shots) and not is_unwanted
        return decision.passes()[0] if is_pointless and not is_shelling else None
    if isinstance(decision, SquadMoveDecision) and decision.prompt.kind is PromptKind.MOVE_ON:
        return decision.passes()[0] if is_unwanted and _is_as_good_as_over(decision) else None
    if drafted is None or not decision.check(drafted):
        return None
    kind = decision.prompt.kind
    if kind is PromptKind.FAST_MOVER_MARKERS or drafted == _closing_answer(decision, battle):
        return drafted
    if kind in _STARTS_AN_ACTIVATION and is_unwanted:
        return drafted if has_nothing_to_do(battle, SquadId(decision.prompt.subject)) else None
    if kind is PromptKind.SQUAD and isinstance(drafted, Pick) and not is_unwanted:
        return drafted if has_nothing_to_do(battle, SquadId(drafted.option)) else None
    return None


def has_nothing_to_do(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad is of empty transports that are safe, with nothing to shoot, fetch or score."""
    unit, models = battle.squads[squad].unit, battle.members(squad)
    if not unit.carries or battle.on_table(squad) != models or any(map(battle.passengers, models)):
        return False
    if objectives.carried_by(battle, squad) or _may_be_needed(battle, squad) or _could_score(battle, squad):
        return False
    enemy, next_turn = 1 - battle.squads[squad].side, at_start_of_turn(battle, battle.state.turn + 1)
    targets = battle.squads_of(battle.models_on_table(enemy))
    return not any(harm_after_a_move(battle, squad, target) for target in targets) and not any(
        harm_after_a_move(next_turn, hunter, squad)
        for hunter in battle.squads_of(battle.living_models(enemy))
    )


def _closing_answer(decision: Decision[Any], battle: Battle) -> Pick | None:
    """Return the answer that ends a battlegroup's activation, if it has only passengers left."""
    if decision.prompt.kind is not PromptKind.SQUAD:
        return None
    if not all(is_passenger(battle, squad) for squad in _able_squads(decision)):
        return None
    return next((Pick(option.id) for option in decision.options if option.is_pass and option.verdict), None)


def _able_squads(decision: Decision[Any]) -> list[SquadId]:
    return [SquadId(option.id) for option in decision.options if option.verdict and not option.is_pass]


def _is_to_stay_aboard(orders: Sequence[Order], battle: Battle, squad: SquadId) -> bool:
    """Return whether some orders have just left a squad where it is: it, or what could have let it out."""
    carriers = transports.carriers_of(battle, squad) or gates.exit_gates(battle, squad)
    told = {part.decision.prompt.subject for order in orders for part in order.actions}
    if squad in told:
        return True
    have_acted = all(battle.models[carrier].squad in battle.state.activated for carrier in carriers)
    return have_acted and not gates.is_in_holding(battle, squad)


def _is_as_good_as_over(decision: SquadMoveDecision) -> bool:
    """Return whether the rest of a move can neither go anywhere, nor lift off, nor end in some other way."""
    pathfinder = decision.formation.pathfinder
    if any(pathfinder.move_left(model, GroundType.ROAD) >= _LEAST_MOVE for model in decision.pieces):
        return False
    endings = [ending_of(offer.id) for offer in decision.offers(decision.opening()) if offer.verdict]
    return not decision.leg.is_landed and all(ending == PlainMove() for ending in endings)


def _may_be_needed(battle: Battle, squad: SquadId) -> bool:
    """Return whether any squad that a transport could carry may want a lift, now or soon."""
    carrier = battle.members(squad)[0]
    riders = (
        rider
        for rider in battle.squads_of(battle.living_models(battle.squads[squad].side))
        if transports.may_be_carried_by(battle, rider, carrier)
    )
    return any(_may_want_a_lift(battle, rider) for rider in riders)


def _may_want_a_lift(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad is off the table, has errands to run, or is out of reach of anything to do."""
    unit, side, models = battle.squads[squad].unit, battle.squads[squad].side, battle.on_table(squad)
    if not models:
        return not transports.carriers_of(battle, squad)
    errands = [each for each in battle.state.objectives if each.status is not ObjectiveStatus.EXTRACTED]
    has_intel = any(owner == side for _, owner in battle.state.intel_markers)
    if objectives.carried_with_cargo(battle, models):
        return True
    if (unit.is_infantry or unit.carries) and (errands or has_intel):
        return True
    targets = battle.squads_of(battle.models_on_table(1 - side))
    fresh = at_start_of_turn(battle, battle.state.turn + 1)
    return not _is_near_a_site(battle, squad, unit.move) and not any(
        harm_after_a_move(fresh, squad, target) for target in targets
    )


def _could_score(battle: Battle, squad: SquadId) -> bool:
    """Return whether a transport could do anything for the mission by moving."""
    unit, side = battle.squads[squad].unit, battle.squads[squad].side
    if battle.extra_mission_sites() or any(
        each.status is ObjectiveStatus.LYING for each in battle.state.objectives
    ):
        return True
    if not battle.focal_points:
        return False
    if not unit.is_aircraft:
        return not _is_near_a_site(battle, squad, 0)
    here, reach = battle.origin(battle.members(squad)[0]), unit.move / 2 + battle.rules.claim_range
    could_deny_a_point = any(
        holder == 1 - side and within(here.distance(garrisons.site_of(battle, at)), reach)
        for at, holder in zip(battle.focal_points, battle.state.loyalty, strict=True)
    )
    gives_air_cover = any(
        within(here.distance(garrisons.site_of(battle, at)), battle.rules.air_cover_range)
        for at in battle.focal_points
    )
    is_near_the_end = battle.last_turn - battle.state.turn < _TURNS_TO_GAIN_AIR_COVER
    return could_deny_a_point or (is_near_the_end and not gives_air_cover)


def _is_near_a_site(battle: Battle, squad: SquadId, move: float) -> bool:
    """Return whether a squad is within a move of being in range of any of the mission's sites."""
    here = shapely.union_all([battle.origin(model) for model in battle.on_table(squad)])
    return any(
        within(here.distance(garrisons.site_of(battle, site.at)), site.reach + move)
        for site in mission_sites_of(battle, battle.squads[squad].side)
    )
