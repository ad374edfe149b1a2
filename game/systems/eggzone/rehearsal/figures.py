"""A plan in figures: each flight's risks, and a side's totals for comparing one plan with another."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, percent
from game.engine.odds import damage_chart
from game.engine.slow_work import at_once
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.overlays import drops
from game.systems.eggzone.rules.overlays.common import transport_chain
from game.systems.eggzone.rules.overlays.exposure import enemies_that_see
from game.systems.eggzone.rules.overlays.flights import Flight
from game.systems.eggzone.rules.overlays.timetable import PlannedLanding, destinations, first_turns
from game.systems.eggzone.rules.queries.landing import template_radius
from game.systems.eggzone.rules.queries.turn import at_start_of_turn
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import inches, length


@dataclass(frozen=True)
class PlanFigure:
    """One line of the table by which plans are compared."""

    label: str
    text: str
    cost: float  # what the plans are ranked by on this line; lower is better


def flight_marks(battle: Battle, aircraft: ModelId, flight: Flight) -> list[Mark]:
    """Return what is drawn on the table for a flight: its path, the fire on it, and its end."""
    unit, end = battle.unit(aircraft), flight.hops[-1].path[-1]
    flown = [hop for hop in flight.hops if length(hop.path)]
    tone = Tone.BAD if not flight.verdict else Tone.WARN if flight.chance_shot_down else Tone.GOOD
    radius = template_radius(battle.rules, unit.dp) if flight.lands else unit.radius
    text = f"{battle.name(aircraft)}, turn {flight.turn}"
    if flight.chance_shot_down:
        text += f" · {percent(flight.chance_shot_down)} shot down"
    return [
        *(Stroke(hop.path, Tone.OWN, width=2.5, is_arrow=True) for hop in flown),
        *flight.under_fire,
        Ring(end, radius, tone),
        Label(end, text, tone, radius),
    ]


def flight_preview(battle: Battle, aircraft: ModelId, flight: Flight) -> Preview:
    """Return the details shown for the selected flight: its figures, and those of its drop site."""
    rows = []
    if not flight.verdict:
        rows.append(Row(flight.verdict.text, "", flight.verdict.rule, tone=Tone.BAD))
    for hop in flight.hops:
        actions = []
        if flown := length(hop.path):
            actions.append(f"flies {inches(flown, 0)}")
        if flight.lands and hop is flight.hops[-1]:
            actions.append("lands")
        does = " and ".join(actions) or "waits"
        rows.append(
            Row(
                f"Turn {hop.turn}: {does}",
                f"{hop.weapons} AA can react" if hop.weapons else "no AA",
                "5.5",
            )
        )
    rows.append(Row("Shot down on the way", percent(flight.chance_shot_down), "5.5", True))
    marks = [*flight.verdict.marks]
    if flight.verdict and flight.lands and drops.passengers_of(battle, aircraft):
        site = drops.forecast_drop(battle, aircraft, flight.hops[-1].path[-1], flight.turn)
        rows += drops.drop_rows(site)
        marks += drops.drop_marks(site)
    summary = "If the enemy stays where it is, and every weapon that can fires."
    chart = damage_chart(flight.damage, "shot down") if flight.damage[0] < 1 else ()
    return Preview(
        tuple(marks), Report(f"The flight of {battle.name(aircraft)}", summary, tuple(rows), chart)
    )


def points_with_cargo(battle: Battle, aircraft: ModelId) -> int:
    return sum(map(battle.points, [aircraft, *battle.cargo(aircraft)]))


def plan_figures(plan: Plan, side: int) -> list[PlanFigure]:
    """Return a side's figures, as if all its legal flights had been flown and their passengers were out."""
    battle = plan.now
    flights = {
        aircraft: flight
        for aircraft, flight in plan.flights.items()
        if flight.verdict and battle.side_of(aircraft) == side
    }
    after = at_start_of_turn(battle, max([battle.state.turn, *(flight.turn for flight in flights.values())]))
    for aircraft, flight in flights.items():
        end = flight.hops[-1].path[-1]
        after = (
            drops.after_unloading(after, aircraft, end)
            if flight.lands
            else after.with_model(aircraft, at=end, flying=True)
        )
    watchers = [enemies_that_see(after, squad) for squad in after.squads_of(after.models_on_table(side))]
    seen, watcher_count = sum(map(bool, watchers)), len({body.id for bodies in watchers for body in bodies})
    downed = math.fsum(flight.chance_shot_down for flight in flights.values())
    in_the_air = math.fsum(
        flight.chance_shot_down * points_with_cargo(battle, aircraft) for aircraft, flight in flights.items()
    )
    fire = at_once(drops.expected_fire_on(after, after.models_on_table(side)))
    return [
        PlanFigure("Squads in the enemy's sight", f"{seen} of {len(watchers)}", seen),
        PlanFigure("Enemy models that see any", str(watcher_count), watcher_count),
        PlanFigure("Expected aircraft shot down in flight", f"{downed:.2f}", round(downed, 2)),
        PlanFigure("Expected points in them, cargo included", f"{in_the_air:.0f}", round(in_the_air)),
        PlanFigure("Expected points lost to one round of fire", f"{fire.points:.0f}", round(fire.points)),
        *_turns_to_reach(battle, side, flights),
    ]


def _turns_to_reach(battle: Battle, side: int, flights: dict[ModelId, Flight]) -> Iterator[PlanFigure]:
    """Yield the first turn on which the side could reach each of the mission's sites.

    It counts the ground squads that the plan has on the table or drops. Only infantry count for a garrison.
    """
    landings = {
        aircraft: PlannedLanding(flight.hops[-1].path[-1], flight.turn)
        for aircraft, flight in flights.items()
        if flight.lands
    }
    sites, turns = [place for place in destinations(battle, side) if place.is_mission_site], {}
    for model in (battle.members(squad)[0] for squad in battle.squads_of(battle.living_models(side))):
        outermost = transport_chain(battle, model)[0]
        if not battle.unit(model).is_aircraft and (outermost in landings or battle.is_on_table(outermost)):
            turns[model] = first_turns(battle, model, sites, landings.get(outermost))
    for i, place in enumerate(sites):
        is_indoors = bool(place.shape.area)
        able = [
            by_site[i] for model, by_site in turns.items() if battle.unit(model).is_infantry or not is_indoors
        ]
        first = min(filter(None, able), default=None)
        text = f"turn {first}" if first else "never" if able else "nobody planned"
        label = f"{place.name}, by infantry" if is_indoors else place.name
        yield PlanFigure(label, text, first or math.inf)
