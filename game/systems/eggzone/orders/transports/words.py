"""What the prompt bar says of a drop or a lift: the question, and why it falls short if it does."""

from dataclasses import replace

from game.engine.answers import Pick, Shots
from game.match.orders.order import Order
from game.match.orders.planner import OrderWords
from game.match.orders.wishes import Part
from game.systems.eggzone.orders.deeds import ending_in
from game.systems.eggzone.orders.steps import goes_anywhere
from game.systems.eggzone.orders.transports.cargo import (
    Destination,
    destinations_of,
    riders_of,
    shortfall_of,
    troops_of,
)
from game.systems.eggzone.orders.transports.dropping.approach import Approach
from game.systems.eggzone.orders.transports.loading.fetching import fetched_by
from game.systems.eggzone.orders.transports.parts import key_of, squad_moves, start_of
from game.systems.eggzone.orders.transports.stops import origin_of
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.consequences.figures import names_of
from game.systems.eggzone.rules.queries import garrisons, gates, transports
from game.systems.eggzone.rules.queries.landing import hot_zones
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.movement.endings import Drop, LeaveTable, Load, PlainMove, Unload
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import inches
from game.words import and_list

_ADJUST = "Drag any ghost to adjust."


def reworded(order: Order, focus: Part, plain: OrderWords) -> OrderWords:
    """Return the words for an order whose first move is in focus, given the `plain` ones for that move."""
    moves = squad_moves(order)
    if not moves or moves[0][0] is not focus:
        return plain
    leg, ending = moves[0][1].leg, ending_in(focus)
    if (fetched := fetched_by(order)) is not None:
        return _fetch_words(order, leg, *fetched, plain)
    if leg.may_leave_table:
        hint = "It takes the objective off the table." if ending == LeaveTable() else ""
        return replace(plain, hint=hint or "Click your own edge to take the objective home.")
    destination = next(iter(destinations_of(order)), None)
    troops = destination.squad if destination else troops_of(order)
    if troops is None or troops == leg.squad:
        has_a_lift_to_give = Load() in leg.endings and order.is_picked and not order.is_touched
        hint = "Click a squad to fetch it, or drag to move." if has_a_lift_to_give else plain.hint
        return replace(plain, hint=hint)
    battle = leg.battle
    hint = f"Click where they should stand, or drag {battle.squad_name(leg.squad)} to keep them aboard."
    if ending in (Unload(), Drop()) and not order.suggested:
        hint = f"Click where they should stand. {_ADJUST} Ctrl-click where it goes on to."
    if destination and order.is_finished:
        hint = _outcome(order, leg, destination) or hint
    words = replace(plain, question=_question(battle, _sent_with(order, leg, troops)), hint=hint)
    return _keeping_aboard(order, leg, troops, words) if _only_carries(order, leg) else words


def _only_carries(order: Order, leg: Leg) -> bool:
    """Return whether a transport that ends on the table does no more with its passengers than carry them."""
    is_plain = all(ending_in(part) in (None, PlainMove()) for part in order.moves)
    stays_away = leg.arrives and not order.moves[0].routes
    return is_plain and not (stays_away or leg.unit.traits.is_gate)


def _keeping_aboard(order: Order, leg: Leg, troops: SquadId, words: OrderWords) -> OrderWords:
    """Return the words for an order that unloads nobody, so that its button answers the question."""
    name = and_list([leg.battle.squad_name(squad) for squad in leg.unloadable_squads() or [troops]])
    if any(isinstance(part.answer, Shots) and part.answer.shots for part in order.volleys):
        return replace(words, button="Keep aboard and fire")
    words = replace(words, button="Keep them aboard", summary=f"Keep {name} aboard")
    if not goes_anywhere(order.moves[0]):
        return replace(words, title=f"Wait, with {name} aboard")
    verb = "Fly" if leg.unit.is_aircraft else "Move"
    return replace(words, title=f"{verb} here, with {name} aboard")


def _sent_with(order: Order, leg: Leg, troops: SquadId) -> list[SquadId]:
    """Return the squads that a click sends: some troops, and those beside them that are not told to stay."""
    aboard, after = leg.unloadable_squads(), order.after
    if troops not in aboard and (garrison := after.garrison_of(troops)) is not None:
        return [squad for squad in riders_of(leg) if after.garrison_of(squad) == garrison] or [troops]
    if troops not in aboard or leg.unit.traits.is_gate:
        return [troops]
    return [
        squad
        for squad in aboard
        if squad == troops or not isinstance(order.wishes.get(key_of(PromptKind.DISEMBARK, squad)), Pick)
    ]


def _question(battle: Battle, squads: list[SquadId]) -> str:
    first = battle.squads[squads[0]]
    does = "do" if len(squads) > 1 or len(first.models) > 1 else "does"
    article = "" if first.letter else "the "
    return f"where {does} {article}{names_of(battle, squads)} go?"


def _outcome(order: Order, leg: Leg, destination: Destination) -> str:
    """Return a sentence on the garrison that passengers enter, or on why they fall short. It may be empty."""
    after: Battle = order.after
    squad, target, carrier = destination.squad, destination.shape(after), after.squad_name(leg.squad)
    if (inside := after.garrison_of(squad)) is not None:
        return f"They go straight into {garrisons.title(after, inside)}. {_ADJUST}"
    gap, is_down = shortfall_of(after, destination), bool(after.on_table(squad))
    if is_down and not gap:
        return ""
    if not is_down and _needs_another_gate(order, squad):
        return (
            f"{carrier} has no room for them all (4.1). It waits on the ground: land another gate beside it."
        )
    reach = half_of(after.rules, leg.unit.move) + Approach(leg.battle, leg.movers[0], destination).reach()
    away = origin_of(leg).distance(target)
    if away > reach:
        reason = f"That is {inches(away, reach)} away, and a drop reaches {inches(round(reach, 1))}."
    elif leg.unit.is_aircraft and hot_zones(leg.battle.position, leg.side).distance(target) <= 0:
        reason = f"{carrier} may not land that near the enemy (5.3)."
    elif is_down:
        reason = "They can get no nearer this turn."
    elif leg.unit.is_aircraft:
        reason = f"{carrier} finds nowhere to land that is near enough (5.2)."
    else:
        reason = f"{carrier} cannot get near enough in a half move (4.3)."
    if is_down:
        return f"{reason} They get out {inches(gap)} short."
    where = "in holding" if gates.is_in_holding(after, squad) else "aboard"
    is_on_its_way = after.is_on_table(leg.movers[0]) and after.state.turn < after.last_turn
    if is_on_its_way and after.origin(leg.movers[0]).distance(target) <= reach:
        return f"{reason} They stay {where}, near enough to get there next turn."
    return (
        f"{reason} They stay {where}, and it will take more than another turn."
        if is_on_its_way
        else f"{reason} They stay {where}."
    )


def _needs_another_gate(order: Order, squad: SquadId) -> bool:
    """Return whether a gate stops for a squad in holding that is too large to come out of it alone."""
    after: Battle = order.after
    has_stopped = ending_in(order.moves[0]) == Unload()
    return has_stopped and gates.is_in_holding(after, squad) and not gates.exit_gates(after, squad)


def _fetch_words(order: Order, leg: Leg, squad: SquadId, carrier: ModelId, plain: OrderWords) -> OrderWords:
    battle, after = start_of(order), order.after
    name, transport = battle.squad_name(squad), battle.name(carrier)
    question = f"fetch {name} with {transport}"
    if not order.is_finished or not after.on_table(squad):
        leaves = any(ending_in(part) == LeaveTable() for part in order.moves)
        is_unspent = squad not in battle.state.activated
        hint = "It loads them in place of their own move and shots." if is_unspent else "It loads them."
        hint = "It loads them, and takes the objective off the table." if leaves else f"{hint} {_ADJUST}"
        return replace(plain, question=question, hint=hint)
    if not after.is_on_table(carrier):
        return plain
    gap, reach = (
        transports.gap_to(after, squad, carrier),
        transports.embark_reach(after, carrier, after.on_table(squad)[0]),
    )
    if not transports.can_load_or_unload(after, carrier):
        away = origin_of(leg).distance(battle.origin(battle.on_table(squad)[0]))
        limit = half_of(battle.rules, leg.unit.move) + reach
        reason = f"They are {inches(away, limit)} away, and it can load within {inches(limit)} (4.3)."
        if away <= limit:
            hint = (
                f"It has nowhere to stop within {inches(reach)} of them all (4.4.3), so it only goes nearer."
            )
            return replace(plain, question=question, hint=hint)
        return replace(plain, question=question, hint=f"{reason} It heads for them, to load next turn.")
    if transports.seats_in(after, carrier, squad) < len(after.on_table(squad)):
        hint = f"{transport} cannot hold them all (4.1). It waits there: fetch them with another too."
    else:
        hint = f"It cannot stop within {inches(reach)} of them all (4.4.3). "
        hint += f"It waits {inches(gap, reach)} off, and they can walk to it."
    return replace(plain, question=question, hint=hint)
