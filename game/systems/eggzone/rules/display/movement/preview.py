"""What a player is shown while planning a move (2): its reach, its paths, and what they would cost."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from game.engine.decisions import Routes
from game.engine.marks import Label, Mark, Preview, Report, Ring, Stroke, Tone, Zone
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.army.units import Arc, UnitType
from game.systems.eggzone.rules.display import captions
from game.systems.eggzone.rules.display.markers import air_cover_guides
from game.systems.eggzone.rules.display.movement.notes import MoveNotes
from game.systems.eggzone.rules.proposals.movement.paths import LegPathfinder
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.landing import hot_zones, template_radius
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, Unload
from game.systems.eggzone.rules.queries.movement.leg import Leg, Trip
from game.systems.eggzone.rules.state.ids import ModelId, paths_by_model
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Path, step


class MovePreview:
    """A move preview makes the marks and the report that a player sees while planning one leg."""

    def __init__(self, leg: Leg, pathfinder: LegPathfinder, risk: Callable[[Routes], Preview]) -> None:
        """Prepare to preview a leg. `risk` previews the reaction fire that some routes would draw."""
        self._risk, self._notes = risk, MoveNotes(leg)
        self._leg, self._pathfinder, self._battle = leg, pathfinder, leg.battle
        self._radius = leg.unit.radius

    def guides(self, model: ModelId, prefix: Path) -> Iterator[Mark]:
        """Yield the marks that stay put during a drag: reach, hot landing zones, exits and transports."""
        leg, pathfinder, battle = self._leg, self._pathfinder, self._battle
        yield Zone(pathfinder.reachable_region(model, prefix), Tone.OWN, caption=captions.REACH)
        has_half = pathfinder.move_left(model, GroundType.OPEN, half=True) < pathfinder.move_left(
            model, GroundType.OPEN
        )
        if has_half and (leg.can_stop or leg.boardable_transports):
            yield Zone(
                pathfinder.reachable_region(model, prefix, half=True), Tone.OWN, caption=captions.HALF_REACH
            )
        if leg.unit.type is UnitType.AIRCRAFT:
            yield Zone(
                hot_zones(battle.position, leg.side), Tone.BAD, hatched=True, caption=captions.HOT_ZONE
            )
            yield from air_cover_guides(battle)
        if leg.may_leave_table:
            for line in battle.entry_edges(leg.side):
                yield Stroke(line.path, Tone.GOOD, width=5, caption=captions.EXIT)
        for carrier in leg.boardable_transports:
            reach = transports.embark_reach(battle, carrier, model)
            yield Ring(battle.at(carrier), reach, Tone.GOOD, dashed=True, caption=captions.BOARDING)
        for carrier in transports.carriers_of(battle, leg.squad):
            if not battle.is_alive(carrier):
                yield Ring(battle.at(carrier), battle.unit(carrier).radius, Tone.BAD, dashed=True)

    def preview(self, draft: Routes) -> Preview:
        """Return the draft's paths to draw, and a report on its limits, its costs and its risks."""
        leg, trips = self._leg, self._leg.measure(draft)
        marks = list(self._front_arcs(draft))
        if isinstance(trips, Verdict) or all(trip.stays for trip in trips):
            return Preview(tuple(marks))
        furthest = max(trips, key=lambda trip: trip.length)
        stops = leg.can_stop and bool(leg.distance_verdict(furthest, Unload()))
        distance_verdict = leg.distance_verdict(furthest, Unload() if stops else PlainMove())
        marks += [Stroke(trip.route.path, Tone.OWN, width=2.5) for trip in trips]
        marks += self._battle.move_marks(paths_by_model(draft))
        for route in leg.stragglers(draft):
            marks.append(Ring(route.path[-1], self._radius + 0.2, Tone.BAD))
            marks.append(Label(route.path[-1], "Out of coherency", Tone.BAD, self._radius))
        tone = Tone.OWN if distance_verdict else Tone.BAD
        marks.append(Label(furthest.route.path[-1], distance_verdict.text, tone, self._radius))
        costs = [*self._notes.shooting_rows(trips), *self._notes.cost_rows(trips, stops)]
        rows = (*self._notes.limit_rows(furthest, stops), *costs)
        if stops and leg.unit.is_aircraft:
            marks += self._landing_marks(furthest)
        risk = self._risk(draft)
        if risk.report is None and not leg.unit.is_aircraft:
            return Preview(tuple(marks), Report("If you move here", "", rows) if rows else None)
        if risk.report is None:
            return Preview(
                tuple(marks), Report("If you fly this path", "No AA weapon can react to it.", rows)
            )
        rows = (*risk.report.rows, *costs, *self._notes.bail_out_rows(furthest))
        return Preview((*marks, *risk.marks), replace(risk.report, rows=rows))

    def _landing_marks(self, trip: Trip) -> list[Mark]:
        """Return the template, where an aircraft could land. Where it could not, the button says why."""
        at, radius = trip.route.path[-1], template_radius(self._battle.rules, self._leg.unit.dp)
        if not (verdict := self._leg.landing_verdict(trip)):
            return []
        return [*verdict.marks, Ring(at, radius, Tone.GOOD), Label(at, verdict.text, Tone.GOOD, radius)]

    def _front_arcs(self, draft: Routes) -> Iterator[Mark]:
        """Yield ticks at the edges of each model's front arc, if its facing matters to any weapon."""
        if any(weapon.arc is not Arc.ALL for weapon in self._leg.unit.armament):
            for route in draft:
                for angle in Arc.FRONT.limits:
                    tick = tuple(
                        step(route.path[-1], route.facing + angle, self._radius + extra) for extra in (0, 0.9)
                    )
                    yield Stroke(tick, Tone.PLAIN, width=1)
