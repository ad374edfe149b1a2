"""The order to take an objective home: off the table by the side's own edge, or towards it (2.3)."""

from collections.abc import Iterator

import shapely

from game.engine.answers import Moves, Pick, Route
from game.engine.verdict import Verdict, refused
from game.match.orders.order import Order
from game.match.orders.planner import Gesture
from game.match.orders.wishes import MoveWish, Wish, Wishes
from game.systems.eggzone.orders.transports.cargo import carriers_round
from game.systems.eggzone.orders.transports.parts import (
    fresh_wishes,
    key_of,
    move_of,
    squad_moves,
    start_of,
    wish_to_take,
)
from game.systems.eggzone.orders.transports.stops import reaction_risk
from game.systems.eggzone.rules.decisions.infantry import GarrisonOrder
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries.infantry.orders import can_leave_garrison
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.missions.victory import objective_worth
from game.systems.eggzone.rules.queries.movement.endings import LeaveTable, as_moves, finish_of
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import Point, distance, heading
from game.table.terrain import nearest_point

_EDGE_DEPTH = 1.5  # inches in from a side's own edge within which a click is on that edge


def interpret(order: Order, gesture: Gesture) -> Iterator[Wishes | Verdict] | None:
    """Return the way home, if a gesture is on the side's own edge and the order has an objective to take."""
    battle, side = start_of(order), order.start.side
    at = nearest_point(battle.terrain.outline, gesture.at)
    edge = battle.nearest_entry(side, at)
    if distance(at, edge) > _EDGE_DEPTH or order.piece not in battle.models:
        return None
    squad = battle.models[ModelId(order.piece)].squad
    later = [(part, move) for part, move in squad_moves(order)[1:] if _is_moving_on_with_an_objective(move)]
    if later and not objectives.may_leave_table(battle, battle.members(later[0][1].leg.squad)):
        return iter([{**order.wishes, later[0][0].id: way_home(later[0][1], edge)}])
    for actor in (*carriers_round(battle, squad), squad):
        if (
            (move := move_of(order, actor))
            and move[1].leg.may_leave_table
            and battle.garrison_of(actor) is None
        ):
            return iter([{**fresh_wishes(order, actor), move[0]: way_home(move[1], edge)}])
    if battle.garrison_of(squad) is not None and objectives.carried_by(battle, squad):
        leave: dict[str, Wish] = {
            key_of(PromptKind.GARRISON_ORDERS, squad): Pick(GarrisonOrder.LEAVE.value),
            key_of(PromptKind.BRING_OUT, squad): MoveWish(goal=edge, finish=finish_of(LeaveTable())),
        }
        verdict = can_leave_garrison(battle, squad)
        return iter([leave if verdict else verdict])
    is_off_the_table = not battle.terrain.outline.covers(shapely.Point(gesture.at))
    if is_off_the_table and not gesture.is_drag and battle.on_table(squad):
        return iter([_why_not(battle.squad_name(squad))])
    return None


def way_home(decision: SquadMoveDecision, edge: Point | None = None) -> MoveWish:
    """Return the wish to leave the table, at `edge` if that is no riskier, or else to head for the edge."""
    leg, battle = decision.leg, decision.leg.battle
    start = battle.at(battle.outermost_carrier(decision.pieces[0]))
    nearest = battle.nearest_entry(leg.side, start)
    exits = [
        moves for goal in ([edge, None] if edge else [None]) if (moves := _off_the_table(decision, goal))
    ]
    if exits:
        return wish_to_take(decision, min(exits, key=lambda moves: reaction_risk(leg, moves.routes)))
    return MoveWish(decision.formation.routes_toward(ModelId(decision.lead()), nearest), nearest)


def is_worth_taking_home(decision: SquadMoveDecision) -> bool:
    """Return whether a squad that is on the table has an objective which scores no less off it (9.2)."""
    leg, battle = decision.leg, decision.leg.battle
    if not leg.may_leave_table or leg.arrives:
        return False
    kinds = (battle.state.objectives[i].is_intel for i in objectives.carried_with_cargo(battle, leg.movers))
    return all(
        objective_worth(battle.rules, kind, True) >= objective_worth(battle.rules, kind, False)
        for kind in kinds
    )


def _off_the_table(decision: SquadMoveDecision, goal: Point | None) -> Moves | None:
    """Return the legal move off the table at a goal, or else by each model's nearest point of the edge."""
    leg, battle, pathfinder = decision.leg, decision.leg.battle, decision.formation.pathfinder
    routes = []
    for model in leg.movers:
        edge = goal or battle.nearest_entry(leg.side, battle.at(battle.outermost_carrier(model)))
        if path := pathfinder.path_toward(model, edge):
            routes.append(Route(model, (*path, battle.nearest_entry(leg.side, path[-1])), heading(path, 0)))
    moves = as_moves(tuple(routes), LeaveTable())
    return moves if leg.check(moves) else None


def _is_moving_on_with_an_objective(decision: SquadMoveDecision) -> bool:
    return decision.prompt.kind is PromptKind.MOVE_ON and decision.leg.may_leave_table


def _why_not(name: str) -> Verdict:
    return refused(
        "2.3", f"{name} may leave the table only with an objective. Find one, or load a squad that has"
    )
