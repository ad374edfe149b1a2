"""Finding the parts of an order, and naming those that are still to be drafted."""

from functools import lru_cache

from game.engine.answers import Moves, Pick
from game.engine.decisions import Prompt
from game.match.orders.order import Order
from game.match.orders.wishes import MoveWish, Part, ShotsWish, Wish
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries.movement.endings import LeaveTable, ending_of
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.steps.movement import move_decision
from game.table.measure import Point


@lru_cache(maxsize=1024)
def key_of(kind: PromptKind, subject: str = "") -> str:
    """Return the id of the first part of an order that asks one kind of question about a subject."""
    return Prompt(kind, 0, "", subject=subject).key


def start_of(order: Order) -> Battle:
    """Return the battle in which an order's squad is picked, or else in which the order starts."""
    picking = order.part(key_of(PromptKind.SQUAD))
    battle: Battle = (picking.before if picking else order.start).now
    return battle


def squad_moves(order: Order) -> list[tuple[Part, SquadMoveDecision]]:
    """Return the parts of an order in which a squad moves or could, each with its decision."""
    return [(part, part.decision) for part in order.moves if isinstance(part.decision, SquadMoveDecision)]


def first_leg(order: Order) -> Leg | None:
    return next((decision.leg for _, decision in squad_moves(order)), None)


def may_act(order: Order, squad: SquadId) -> bool:
    """Return whether a squad could be the one that activates, in place of the order's present one."""
    picking = order.part(key_of(PromptKind.SQUAD))
    return picking is not None and bool(picking.decision.check(Pick(squad)))


def move_of(order: Order, squad: SquadId) -> tuple[str, SquadMoveDecision] | None:
    """Return the id and the decision of a squad's first move, if it acts in an order or could instead."""
    for part, decision in squad_moves(order)[:1]:
        if decision.leg.squad == squad:
            return part.id, decision
    if not may_act(order, squad):
        return None
    decision = first_move(start_of(order), squad)
    return decision.prompt.key, decision


@lru_cache(maxsize=4)
def first_move(battle: Battle, squad: SquadId) -> SquadMoveDecision:
    """Return the decision that a squad would have, if it were the next to move."""
    return move_decision(Leg(battle, squad, battle.on_table(squad) or battle.members(squad)), [])


def fresh_wishes(order: Order, actor: SquadId) -> dict[str, Wish]:
    """Return the wishes from which a new plan starts: who acts, and whatever was said about shooting."""
    wishes: dict[str, Wish] = {key: wish for key, wish in order.wishes.items() if isinstance(wish, ShotsWish)}
    return {key_of(PromptKind.SQUAD): Pick(actor), **wishes} if may_act(order, actor) else wishes


def wish_to_take(decision: SquadMoveDecision, moves: Moves, goal: Point | None = None) -> MoveWish:
    """Return the wish for a move. If it stops being legal, the squad heads for `goal` or for its end."""
    routes = moves.routes if ending_of(moves.finish) == LeaveTable() else decision.facing.turned(moves.routes)
    return MoveWish(routes, goal or routes[0].path[-1], finish=moves.finish)
