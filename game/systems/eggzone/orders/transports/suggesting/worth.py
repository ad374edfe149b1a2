"""What a drafted order is worth: whether it reaches a site of the mission, and how much fire it invites."""

from math import fsum

from game.engine.answers import Moves
from game.engine.slow_work import Slowly
from game.match.orders.order import Order
from game.systems.eggzone.orders.deeds import Deeds
from game.systems.eggzone.orders.transports.parts import squad_moves
from game.systems.eggzone.orders.transports.stops import reaction_risk
from game.systems.eggzone.orders.transports.suggesting.air_cover import air_cover_lead
from game.systems.eggzone.rules.display.consequences.plan import Plan
from game.systems.eggzone.rules.display.consequences.threats import find_threats
from game.systems.eggzone.rules.proposals.goals import is_manned, mission_sites_of

_WORTH_A_SITE = 0.75  # the share of its points that an order may risk to take, contest or search a site
_WORTH_A_FIGHT = 0.5  # that for putting down vehicles, which can do nothing while they are aboard
_SLIGHT = 0.25  # that for anything less, and for the way there
_NEXT_TURNS_WEIGHT = 0.5  # points are scored before next turn's fire, and the squad may well act first
_THREATS_COUNTED = 2  # the enemy has other targets too


def is_worth_its_risk(order: Order) -> Slowly[bool]:
    """Return whether a finished order is safe, or else reaches a new site without inviting heavy fire."""
    deeds = Deeds(order)
    plan = Plan(deeds.before, deeds.after, deeds.squads)
    limit = _SLIGHT
    if reaches_a_new_site(order) or air_cover_lead(plan.after, plan.side) > air_cover_lead(
        plan.before, plan.side
    ):
        limit = _WORTH_A_SITE
    elif any(not deeds.after.squads[squad].unit.is_infantry for squad in deeds.unloaded):
        limit = _WORTH_A_FIGHT
    on_the_way = yield from _share_lost_on_the_way(order)
    return on_the_way <= _SLIGHT and on_the_way + (yield from _share_lost_afterwards(plan)) <= limit


def reaches_a_new_site(order: Order) -> bool:
    """Return whether an order puts ground units on a site of the mission at which its side had none."""
    deeds, side = Deeds(order), order.start.side
    return any(
        is_manned(deeds.after, side, site) and not is_manned(deeds.before, side, site)
        for site in mission_sites_of(deeds.before, side)
    )


def _share_lost_on_the_way(order: Order) -> Slowly[float]:
    """Return the share of its DP that the first squad to move can expect to lose to reaction fire."""
    part, decision = squad_moves(order)[0]
    yield
    damage = reaction_risk(decision.leg, part.answer.routes) if isinstance(part.answer, Moves) else 0.0
    return damage / decision.leg.battle.squad_dp(decision.leg.squad)


def _share_lost_afterwards(plan: Plan) -> Slowly[float]:
    """Return the share of their points that an order's squads can expect to lose to the worst threats."""
    threats = yield from find_threats(plan)
    costs = sorted(each.cost if each.is_this_turn else _NEXT_TURNS_WEIGHT * each.cost for each in threats)
    return fsum(costs[-_THREATS_COUNTED:]) / max(fsum(map(plan.after.points, plan.models)), 1)
