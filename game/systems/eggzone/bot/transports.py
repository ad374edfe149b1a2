"""The moves that are made whenever they can be: off the table with an objective, and into a wanted lift."""

import shapely

from game.engine.answers import Moves, Route
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.prospects import Prospects
from game.systems.eggzone.bot.evaluation.reach import Reach
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.movement.allowance import within_half
from game.systems.eggzone.rules.queries.movement.leg import EMBARK, LEAVE
from game.table.measure import distance, heading


def way_off(outlook: Outlook, reach: Reach) -> Moves | None:
    """2.3"""
    battle, leg = outlook.battle, reach.leg
    if not leg.may_leave or (leg.disembarks and leg.leaves is None):
        return None
    routes = []
    for model in leg.movers:
        edge = battle.nearest_entry(leg.side, battle.at(model))
        if battle.origin(model).distance(shapely.Point(edge)) > reach.budget() + 2:
            return None
        if path := reach.formation.ways.toward(model, edge):
            routes.append(Route(model, (*path, battle.nearest_entry(leg.side, path[-1])), heading(path, 0)))
    return moves if leg.check(moves := Moves(tuple(routes), LEAVE)) else None


def way_aboard(outlook: Outlook, reach: Reach) -> Moves | None:
    """Into the transport that would get it to its errand soonest."""
    battle, leg, posting = outlook.battle, reach.leg, outlook.postings.of(reach.leg.squad)
    if not (leg.boardable and posting and outlook.postings.wants_a_lift(leg.squad)):
        return None
    on_foot = outlook.travel.delays(leg.squad, posting.errand)[0]
    delays = {
        own: outlook.travel.delay_aboard(leg.squad, battle.models[own].squad, posting.errand)
        for own in leg.boardable
    }
    for carrier in sorted((own for own in delays if delays[own] < on_foot), key=delays.__getitem__):
        finish, at = EMBARK + carrier, battle.at(carrier)
        if leg.straight(finish):
            return Moves((), finish)
        gap = reach.origin.distance(shapely.Point(at)) - transports.embark_reach(battle, carrier, reach.lead)
        if leg.leaves is None and gap < reach.budget(half=True) + 3:
            routes = reach.formation.toward(reach.nearest(at), at, half=True)
            if moves := reach.legal(routes, finish):
                return moves
    return None


def is_about_to_be_fetched(outlook: Outlook, squad: str) -> bool:
    """4.2, 4.3: then it must neither run nor shoot, or its transport could not load it later this turn."""
    battle, chart = outlook.battle, outlook.chart
    if not battle.on_table(squad) or battle.garrison_of(squad) is not None or battle.has_fired(squad):
        return False
    if not (
        transports.once_a_turn(battle, squad)
        and all(within_half(battle, own) for own in battle.on_table(squad))
    ):
        return False
    here = battle.at(battle.on_table(squad)[0])
    carriers = [
        own
        for own in transports.transports_for(battle, squad)
        if battle.models[own].squad not in battle.state.activated
        and distance(battle.at(own), here) < battle.unit(own).move / 2 + 5
    ]
    if not carriers or not outlook.postings.wants_a_lift(squad):
        return False
    for carrier in carriers:
        own = Prospects(outlook, battle.models[carrier].squad)
        if own.posting and (fare := own.posting.errand).client == squad:
            in_reach = (chart.gaps(fare.site) <= fare.reach) & (
                chart.span(battle.at(carrier)) < own.unit.move / 2
            )
            return bool((own.stops & in_reach).any())
    return False
