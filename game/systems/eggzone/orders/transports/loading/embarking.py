"""The order for a squad to embark in its own move, from the open (4.4.1) or from a garrison (7.4.2)."""

from dataclasses import replace

from game.engine.answers import Pick
from game.engine.verdict import Verdict, refused
from game.match.orders.order import Order
from game.match.orders.wishes import MoveWish, Wishes
from game.systems.eggzone.orders.transports.parts import (
    fresh_wishes,
    key_of,
    move_of,
    start_of,
    wish_to_take,
)
from game.systems.eggzone.rules.decisions.infantry import GarrisonOrder
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.movement.refusals import check_boarding, explained
from game.systems.eggzone.rules.queries.infantry.orders import can_leave_garrison
from game.systems.eggzone.rules.queries.movement.allowance import half_move_name
from game.systems.eggzone.rules.queries.movement.endings import (
    Embark,
    as_moves,
    finish_of,
)
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


def embark(order: Order, squad: SquadId, carrier: ModelId) -> Wishes | Verdict:
    """Return the wishes by which a squad embarks in its own move, or the reason that it cannot."""
    battle, ending = start_of(order), Embark(carrier)
    move = move_of(order, squad)
    if not (verdict := check_boarding(battle, squad, carrier)):
        return verdict
    wishes = fresh_wishes(order, squad)
    if battle.garrison_of(squad) is not None:
        leg = Leg(battle, squad, battle.on_table(squad))
        if not (verdict := can_leave_garrison(battle, squad) and leg.check(as_moves((), ending))):
            return explained(leg, ending, verdict)
        wishes[key_of(PromptKind.GARRISON_ORDERS, squad)] = Pick(GarrisonOrder.LEAVE.value)
        return {**wishes, key_of(PromptKind.BRING_OUT, squad): MoveWish((), finish=finish_of(ending))}
    if move is None:
        return refused(
            "1.9", f"{battle.squad_name(squad)} has had its move. {battle.name(carrier)} must load it"
        )
    part_id, decision = move
    if routes := decision.closing_up.routes_for(ending):
        return {**wishes, part_id: wish_to_take(decision, as_moves(routes, ending), battle.at(carrier))}
    routes = decision.formation.routes_toward(ModelId(decision.lead()), battle.at(carrier), half=True)
    verdict = decision.leg.check(as_moves(routes, ending))
    if verdict:
        return {**wishes, part_id: wish_to_take(decision, as_moves(routes, ending), battle.at(carrier))}
    return replace(
        verdict,
        text=f"After a {half_move_name(battle.rules)}, {explained(decision.leg, ending, verdict).text}",
    )
