"""The moves that are made whenever they can be: off the table with an objective, and into a wanted lift."""

import shapely

from game.engine.answers import Route
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.prospects import SquadProspects
from game.systems.eggzone.bot.evaluation.reach import MoveReach, SquadMove
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.movement.allowance import check_half_movement, half_of
from game.systems.eggzone.rules.queries.movement.endings import Embark, LeaveTable
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import heading


def move_off_table(evaluation: Evaluation, reach: MoveReach) -> SquadMove | None:
    """Return a move that takes the squad off the table with its objective, if it has one (2.3)."""
    battle, leg = evaluation.battle, reach.leg
    if not leg.may_leave_table or (leg.disembarks and leg.garrison_left is None):
        return None
    if evaluation.values.gain_by_extracting(leg.side) < 0:
        return None
    routes = []
    for model in leg.movers:
        edge = battle.nearest_entry(leg.side, battle.at(model))
        if battle.origin(model).distance(shapely.Point(edge)) > reach.budget() + 2:
            return None
        if path := reach.formation.pathfinder.path_toward(model, edge):
            routes.append(Route(model, (*path, battle.nearest_entry(leg.side, path[-1])), heading(path, 0)))
    move = SquadMove(tuple(routes), LeaveTable())
    return move if leg.check(move.answer) else None


def move_to_embark(evaluation: Evaluation, reach: MoveReach) -> SquadMove | None:
    """Return a move into the transport that would get the squad to its task soonest, if it wants a lift."""
    battle, leg, assignment = evaluation.battle, reach.leg, evaluation.assignments.of(reach.leg.squad)
    if not (leg.boardable_transports and assignment and evaluation.assignments.wants_lift(leg.squad)):
        return None
    on_foot = evaluation.travel.delays(leg.squad, assignment.task)[0]
    delays = {
        carrier: evaluation.travel.delay_aboard(leg.squad, battle.models[carrier].squad, assignment.task)
        for carrier in leg.boardable_transports
    }
    quicker = [carrier for carrier, delay in delays.items() if delay < on_foot]
    moves = (reach.move_into(Embark(carrier)) for carrier in sorted(quicker, key=delays.__getitem__))
    return next(filter(None, moves), None)


def is_about_to_be_picked_up(evaluation: Evaluation, squad: SquadId) -> bool:
    """Tell whether a transport is coming to load the squad later this turn.

    If so, the squad must neither run nor shoot, or it could not embark (4.2, 4.3).
    """
    battle, grid = evaluation.battle, evaluation.grid
    if not battle.on_table(squad) or not transports.may_be_fetched(battle, squad) or battle.has_fired(squad):
        return False
    if not (
        transports.check_once_a_turn(battle, squad)
        and all(check_half_movement(battle, model) for model in battle.on_table(squad))
    ):
        return False
    lead = battle.on_table(squad)[0]
    half_moves = {
        carrier: half_of(battle.rules, battle.unit(carrier).move)
        for carrier in transports.transports_for(battle, squad)
        if battle.models[carrier].squad not in battle.state.activated
    }
    carriers = [
        carrier
        for carrier, half_move in half_moves.items()
        if battle.origin(lead).distance(battle.origin(carrier))
        < half_move + transports.embark_reach(battle, carrier, lead)
    ]
    if not carriers or not evaluation.assignments.wants_lift(squad):
        return False
    for carrier in carriers:
        prospects = SquadProspects(evaluation, battle.models[carrier].squad)
        if prospects.assignment and prospects.assignment.task.passenger == squad:
            in_half_move = grid.distances_to_point(battle.at(carrier)) < half_moves[carrier]
            return bool((prospects.loading_cells(squad) & in_half_move).any())
    return False
