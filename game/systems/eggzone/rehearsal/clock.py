"""Which moment of the battle a plan is at, and moving that on."""

from collections.abc import Iterable
from dataclasses import replace

from game.systems.eggzone.field_setup import carrying
from game.systems.eggzone.field_setup.field import Field
from game.systems.eggzone.rehearsal import arranging
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.overlays.drops import riders
from game.systems.eggzone.rules.queries.turn import at_start_of
from game.systems.eggzone.rules.state.changes import including
from game.systems.eggzone.rules.state.state import Phase
from game.table.measure import length


def start_turn(plan: Plan, turn: int) -> Plan:
    battle = at_start_of(plan.now, turn).replace(last_activated=(None, None))
    return replace(
        plan, now=carrying.rested(battle).replace(last_rolled=0) if isinstance(battle, Field) else battle
    )


def having_acted(plan: Plan, squads: Iterable[str]) -> Plan:
    """With the turn under way, and some squads' part in it over."""
    battle = plan.now
    if battle.state.phase is Phase.PRIORITY:
        rolled = {"last_rolled": battle.state.turn} if isinstance(battle, Field) else {}
        battle = battle.replace(phase=Phase.BATTLEGROUP, **rolled)
    for squad in squads:
        battle = battle.replace(activated=including(battle.state.activated, squad))
    return replace(plan, now=battle)


def having_come_on(plan: Plan) -> Plan:
    """Whatever is on the table came on earlier in this turn, and the rest has yet to."""
    return having_acted(plan, plan.now.squads_of(own for side in (0, 1) for own in plan.now.fielded(side)))


def fly_and_unload(plan: Plan, aircraft: str) -> Plan:
    """On to the turn in which it lands. The other flights are flown as far as the start of that turn."""
    flights, turn = plan.flights, min(plan.flights[aircraft].turn, plan.now.setup.scenario.turns)
    passengers = riders(plan.now, aircraft)
    for own, flight in flights.items():
        flown = [hop for hop in flight.hops if hop.turn < turn or own == aircraft]
        if len(flown) == len(flight.hops) and flight.lands:
            plan = arranging.unload(plan, own, flown[-1].path[-1])
        elif any(length(hop.path) for hop in flown):
            plan = arranging.fly_to(plan, own, flown[-1].path)
            ahead = [point for hop in flight.hops[len(flown) :] for point in hop.path[1:] or hop.path]
            plan = replace(plan, waypoints={**plan.waypoints, own: tuple(ahead)}) if ahead else plan
    plan = plan if turn == plan.now.state.turn else start_turn(plan, turn)
    return having_acted(plan, plan.now.squads_of([aircraft, *passengers]))
