"""Drafting in full what a transport or a passenger might do, and keeping the first that is worth its risk."""

from dataclasses import replace
from itertools import chain
from typing import Any

from game.engine.decisions import Decision
from game.engine.slow_work import Slowly
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner
from game.match.orders.wishes import Wishes, wish_for
from game.systems.eggzone.orders.transports.cargo import Destination, destinations_of
from game.systems.eggzone.orders.transports.suggesting.air_cover import flights_for_air_cover
from game.systems.eggzone.orders.transports.suggesting.deliveries import deliveries
from game.systems.eggzone.orders.transports.suggesting.worth import is_worth_its_risk
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.state.battle import Battle


def suggest(planner: AnyPlanner, order: Order, decision: Decision[Any]) -> Slowly[Order | None]:
    """Return the finished order for a transport or a passenger, or None to propose it part by part."""
    if not isinstance(decision, SquadMoveDecision):
        return None
    leg, kind = decision.leg, decision.prompt.kind
    if objectives.carried_with_cargo(leg.battle, leg.movers):  # its way home comes first
        return None
    if kind in (PromptKind.MOVE, PromptKind.FLY) and not leg.arrives and len(leg.movers) == 1:
        return (yield from _delivery(planner, order, decision))
    if kind is PromptKind.DISEMBARK and _may_well_stay_aboard(decision):
        return (yield from _out_or_aboard(planner, order, decision))
    return None


def _delivery(planner: AnyPlanner, order: Order, decision: SquadMoveDecision) -> Slowly[Order | None]:
    for finding_wishes in chain(deliveries(decision), flights_for_air_cover(decision)):
        if (wishes := (yield from finding_wishes)) is None:
            continue
        trial = yield from _drafted(planner, order, wishes)
        if _goes_as_meant(trial) and (yield from is_worth_its_risk(trial)):
            return _with_destination_reached(trial)
    return None


def _out_or_aboard(planner: AnyPlanner, order: Order, decision: SquadMoveDecision) -> Slowly[Order | None]:
    """Return the order in which passengers get out, if that is worth its risk, or else stay aboard."""
    if (wish := (yield from planner.propose(order, decision, decision.leg.battle))) is None:
        return None
    trial = yield from _drafted(planner, order, {decision.prompt.key: wish})
    if trial.verdict and (yield from is_worth_its_risk(trial)):
        return trial
    return (yield from _drafted(planner, order, {decision.prompt.key: wish_for(decision.passes()[0])}))


def _may_well_stay_aboard(decision: SquadMoveDecision) -> bool:
    """Return whether a squad is any safer in its transport, which has not just stopped to unload it."""
    leg, battle = decision.leg, decision.leg.battle
    carriers = battle.squads_of(transports.carriers_of(battle, leg.squad))
    is_being_unloaded = any(carrier in battle.state.active_squads for carrier in carriers)
    return leg.unit.is_infantry and bool(carriers and decision.passes()) and not is_being_unloaded


def _drafted(planner: AnyPlanner, order: Order, wishes: Wishes) -> Slowly[Order]:
    trial = replace(order, wishes=wishes)
    while not trial.is_finished:
        trial = yield from planner.extend_slowly(trial)
        yield
    return trial


def _goes_as_meant(trial: Order) -> bool:
    """Return whether an order is legal, loses no model, and puts down the squad that it is meant to."""
    after: Battle = trial.after
    are_down = all(
        after.on_table(each.squad) and after.garrison_of(each.squad) == each.garrison
        for each in destinations_of(trial)
    )
    return bool(trial.verdict) and not trial.warnings and are_down


def _with_destination_reached(trial: Order) -> Order:
    """Return a drop whose destination is where the squad ends, since nobody asked for any other place."""
    after: Battle = trial.after
    wishes = dict(trial.wishes)
    for each in destinations_of(trial):
        if each.garrison is None:
            wishes |= Destination(each.squad, after.at(after.on_table(each.squad)[0])).wishes(after)
    return replace(trial, wishes=wishes)
