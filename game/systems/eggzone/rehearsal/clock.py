"""Changing the turn that a plan is at, and which squads have activated in it."""

from collections.abc import Iterable
from dataclasses import replace

from game.records import append_unique
from game.systems.eggzone.field_setup import carrying
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.rehearsal import arranging
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.overlays.drops import passengers_of
from game.systems.eggzone.rules.queries.turn import at_start_of_turn
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.state import Phase
from game.table.measure import length


def start_turn(plan: Plan, turn: int) -> Plan:
    """Return the plan at the very start of a turn, before any roll or activation."""
    battle = at_start_of_turn(plan.now, turn).replace(last_activated=(None, None))
    if isinstance(battle, FieldPosition):
        battle = carrying.with_markers_reset(battle).replace(last_rolled=0)
    return replace(plan, now=battle)


def mark_activated(plan: Plan, squads: Iterable[SquadId]) -> Plan:
    """Return the plan with its turn under way, and some squads marked as activated."""
    battle = plan.now
    if battle.state.phase is Phase.PRIORITY:
        battle = battle.replace(phase=Phase.BATTLEGROUP)
        if isinstance(battle, FieldPosition):
            battle = battle.replace(last_rolled=battle.state.turn)
    for squad in squads:
        battle = battle.replace(activated=append_unique(battle.state.activated, squad))
    return replace(plan, now=battle)


def mark_arrivals_activated(plan: Plan) -> Plan:
    """Mark every squad on the table as activated, as if it had come on earlier in this turn."""
    return mark_activated(
        plan, plan.now.squads_of(model for side in (0, 1) for model in plan.now.models_on_table(side))
    )


def fly_and_unload(plan: Plan, aircraft: ModelId) -> Plan:
    """Skip to the turn in which an aircraft lands, and unload it there.

    The other flights are flown as far as the start of that turn.
    """
    flights, turn = plan.flights, min(plan.flights[aircraft].turn, plan.now.last_turn)
    passengers = passengers_of(plan.now, aircraft)
    for flier, flight in flights.items():
        flown = [hop for hop in flight.hops if hop.turn < turn or flier == aircraft]
        if len(flown) == len(flight.hops) and flight.lands:
            plan = arranging.unload(plan, flier, flown[-1].path[-1])
        elif any(length(hop.path) for hop in flown):
            plan = arranging.fly_to(plan, flier, flown[-1].path)
            ahead = [point for hop in flight.hops[len(flown) :] for point in hop.path[1:] or hop.path]
            if ahead:
                plan = replace(plan, waypoints={**plan.waypoints, flier: tuple(ahead)})
    if turn != plan.now.state.turn:
        plan = start_turn(plan, turn)
    return mark_activated(plan, plan.now.squads_of([aircraft, *passengers]))
