"""What a player is shown while planning a move (2): its reach, its paths, and what they would cost."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import shapely

from game.engine.decisions import Routes
from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, Zone
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.army.units import Arc, UnitType
from game.systems.eggzone.rules.proposals.paths import LegPathfinder
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.infantry.entering import check_transport_is_by
from game.systems.eggzone.rules.queries.landing import hot_zones, template_radius
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.coherency import (
    coherency_of,
    coherent_groups,
    is_last_exempt_activation,
)
from game.systems.eggzone.rules.queries.movement.endings import Load, PlainMove, Unload, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg, Trip
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, weapon_of, weapons_of
from game.systems.eggzone.rules.state.ids import ModelId, WeaponRef, ends_by_model, model_of, paths_by_model
from game.systems.eggzone.rules.state.position import DIFFICULT, roof_under
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Path, inches, step
from game.table.terrain import path_shape
from game.words import and_list

_NEAR_GARRISON = 3  # a garrison that a transport misses by fewer inches than this gets a warning


def silenced_by(leg: Leg, trips: list[Trip]) -> list[WeaponRef]:
    """Return the weapons that a move would take past their move-and-fire limits (1.9)."""
    before, after = leg.battle, leg.after_arrival(leg.battle, trips, PlainMove())
    return [
        weapon
        for weapon in weapons_of(after, leg.movers)
        if weapon_of(after, weapon).move_fire is not None
        and is_ready_to_fire(before, weapon)
        and not is_ready_to_fire(after, weapon)
    ]


class MovePreview:
    """A move preview makes the marks and the report that a player sees while planning one leg."""

    def __init__(self, leg: Leg, pathfinder: LegPathfinder, risk: Callable[[Routes], Preview]) -> None:
        """Prepare to preview a leg. `risk` previews the reaction fire that some routes would draw."""
        self._risk = risk
        self._leg, self._pathfinder, self._battle = leg, pathfinder, leg.battle
        self._radius = leg.unit.radius

    def guides(self, model: ModelId, prefix: Path) -> Iterator[Mark]:
        """Yield the marks that stay put during a drag: reach, hot landing zones, exits and transports."""
        leg, pathfinder, battle = self._leg, self._pathfinder, self._battle
        yield Zone(pathfinder.reachable_region(model, prefix), Tone.OWN)
        has_half = pathfinder.move_left(model, GroundType.OPEN, half=True) < pathfinder.move_left(
            model, GroundType.OPEN
        )
        if has_half and (leg.can_stop or leg.boardable_transports):
            yield Zone(pathfinder.reachable_region(model, prefix, half=True), Tone.OWN)
        if leg.unit.type is UnitType.AIRCRAFT:
            yield Zone(hot_zones(battle.position, leg.side), Tone.BAD, hatched=True)
        if leg.may_leave_table:
            yield from (Stroke(line.path, Tone.GOOD, width=5) for line in battle.entry_edges(leg.side))
        for carrier in leg.boardable_transports:
            reach = transports.embark_reach(battle, carrier, model)
            yield Ring(battle.at(carrier), reach, Tone.GOOD, dashed=True)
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
        costs = [*self._shooting_rows(trips), *self._cost_rows(trips, stops)]
        rows = (*self._limit_rows(furthest, stops), *costs)
        if stops and leg.unit.is_aircraft:
            marks += self._landing_marks(furthest)
        risk = self._risk(draft)
        if risk.report is None and not leg.unit.is_aircraft:
            return Preview(tuple(marks), Report("If you move here", "", rows) if rows else None)
        if risk.report is None:
            return Preview(
                tuple(marks), Report("If you fly this path", "No AA weapon can react to it.", rows)
            )
        rows = (*risk.report.rows, *costs, *self._bail_out_rows(furthest))
        return Preview((*marks, *risk.marks), replace(risk.report, rows=rows))

    def notes(self, routes: Routes, stops: bool) -> list[Row]:
        """Return the rows on a move that is settled, other than those on its shooting and on reaction fire.

        `stops` says that it ends with loading or unloading.
        """
        trips = self._leg.measure(routes)
        if isinstance(trips, Verdict) or all(trip.stays for trip in trips):
            return []
        furthest = max(trips, key=lambda trip: trip.length)
        rows = self._cost_rows(trips, stops)
        if limits := tuple(self._limit_rows(furthest, stops)):
            rows.append(replace(limits[-1], strong=False, working=Report("How far it may move", "", limits)))
        return rows

    def bail_out_notes(self, routes: Routes) -> list[Row]:
        """Return the warnings about what would become of the passengers, if a flight were shot down."""
        trips = self._leg.measure(routes)
        return (
            [] if isinstance(trips, Verdict) else [row for trip in trips for row in self._bail_out_rows(trip)]
        )

    def _cost_rows(self, trips: list[Trip], stops: bool) -> list[Row]:
        routes, furthest = tuple(trip.route for trip in trips), max(trips, key=lambda trip: trip.length)
        rows = [*self._straggler_rows(routes), *self._regrouping_rows(routes)]
        if stops and self._leg.unit.is_aircraft:
            rows += self._roof_rows(furthest)
        rows += self._shared_transport_rows(trips)
        if stops:
            rows += [*self._garrison_rows(furthest), *self._loading_rows(trips)]
        return rows

    def _straggler_rows(self, routes: Routes) -> Iterator[Row]:
        limit = inches(coherency_of(self._battle, self._leg.squad))
        for route in self._leg.stragglers(routes):
            name = self._battle.name(model_of(route))
            yield Row(f"{name} is over {limit} from the rest", "lost", "1.8", tone=Tone.BAD)

    def _limit_rows(self, trip: Trip, stops: bool) -> Iterator[Row]:
        """Yield the steps by which the limit of a move is worked out, unless it is simply the full move."""
        limits = allowances(self._battle, trip.model, trip.ground_type, stops or self._leg.disembarks)
        for limit in limits if len(limits) > 1 else ():
            reason = limit.reason[0].upper() + limit.reason[1:]
            yield Row(reason, inches(limit.inches), limit.rule, strong=limit is limits[-1])

    def _regrouping_rows(self, draft: Routes) -> Iterator[Row]:
        """Warn a split squad that this is its last move free of coherency, if it would still be apart."""
        battle, squad = self._battle, self._leg.squad
        groups = coherent_groups(ends_by_model(draft), coherency_of(battle, squad))
        if is_last_exempt_activation(battle, squad) and len(groups) > 1:
            yield Row("Still apart: its next move must end in coherency", "", "1.8", tone=Tone.WARN)

    def _shooting_rows(self, trips: list[Trip]) -> Iterator[Row]:
        if transports.may_shoot_after_disembarking(self._battle, self._leg.squad):
            penalty = self._battle.rules.hovercraft_penalty
            yield Row("It may still shoot", f"+{penalty} to hit" if penalty else "", "10.5")
            return
        if self._leg.disembarks:
            yield Row(
                "No shooting after disembarking",
                "",
                "4.2" if self._leg.garrison_left is None else "7.4.2",
                tone=Tone.WARN,
            )
            return
        weapons = (weapon_of(self._battle, weapon) for weapon in silenced_by(self._leg, trips))
        for name, limit in {weapon.name: weapon.move_fire or 0 for weapon in weapons}.items():
            yield Row(f"Silences the {name}", f"limit {inches(limit)}", "1.9", tone=Tone.WARN)

    def _bail_out_rows(self, trip: Trip) -> Iterator[Row]:
        battle, terrain = self._battle, self._battle.terrain
        if any(
            battle.unit(passenger).type is UnitType.SKIMMER for passenger in battle.passengers(trip.model)
        ):
            piece = terrain.first_within(terrain.of_kind(*DIFFICULT), path_shape(trip.route.path), 0)
            if piece is not None:
                text = f"Skimmers that bail out over {terrain.pieces[piece].title} may lose their move"
                yield Row(text, "", "2.2.3", tone=Tone.WARN)

    def _roof_rows(self, trip: Trip) -> Iterator[Row]:
        """Warn that passengers unloaded on a roof cannot get down, unless they are infantry."""
        terrain = self._battle.terrain
        roof = roof_under(terrain, trip.route.path[-1])
        if roof is not None and self._leg.unloadable_squads() and self._leg.landing_verdict(trip):
            yield Row(
                f"Unloaded here, only infantry can get off {terrain.pieces[roof].title}",
                "",
                "2.2.1",
                tone=Tone.WARN,
            )

    def _shared_transport_rows(self, trips: list[Trip]) -> Iterator[Row]:
        """Warn that a squad in several transports gets out of them all together, or not at all."""
        leg, battle = self._leg, self._battle
        for squad in leg.unloadable_squads() if leg.may_stop else ():
            others = [
                carrier for carrier in transports.carriers_of(battle, squad) if carrier not in leg.movers
            ]
            waiting = [
                battle.name(carrier)
                for carrier in others
                if not transports.can_load_or_unload(battle, carrier, squad)
            ]
            name = battle.squad_name(squad)
            if waiting:
                yield Row(f"To unload {name}, {and_list(waiting)} must stop too", "", "4.4.1", tone=Tone.WARN)
            elif others and not leg.check(as_moves(tuple(trip.route for trip in trips), Unload())):
                yield Row(f"It cannot stop here, so none of {name} can get out", "", "4.4.1", tone=Tone.WARN)

    def _garrison_rows(self, trip: Trip) -> Iterator[Row]:
        """Say which garrisons the infantry aboard could enter, or else how far the nearest is (7.2)."""
        leg, rules = self._leg, self._battle.rules
        has_infantry = any(leg.battle.squads[squad].unit.is_infantry for squad in leg.unloadable_squads())
        if not has_infantry or (leg.unit.is_aircraft and not leg.landing_verdict(trip)):
            return
        after, stop = leg.after_arrival(leg.battle, [trip], Unload()), shapely.Point(trip.route.path[-1])
        reach = transports.rim_of(rules, leg.unit) + rules.garrison_entry_range + _NEAR_GARRISON
        nearby = sorted(garrisons.near(after, stop, reach), key=lambda i: after.terrain.gap(i, stop))
        verdicts = {i: check_transport_is_by(after, trip.model, i) for i in nearby}
        if in_range := [garrisons.title(after, i) for i in nearby if verdicts[i]]:
            yield Row(f"Its infantry are in range to enter {and_list(in_range)}", "", "7.2", tone=Tone.GOOD)
        elif nearby and not rules.passengers_walk_in:
            miss = verdicts[nearby[0]]
            yield Row(f"Its infantry could not enter. {miss.text}", "", miss.rule, tone=Tone.WARN)

    def _loading_rows(self, trips: list[Trip]) -> Iterator[Row]:
        leg, battle = self._leg, self._battle
        if Load() not in leg.endings or not leg.check(as_moves(tuple(trip.route for trip in trips), Load())):
            return
        for squad in (squad for squad, verdict in leg.loading_verdicts(trips).items() if verdict):
            if squad in battle.state.activated:
                yield Row(f"It can load {battle.squad_name(squad)}", "", "4.4.1")
            else:
                text = f"It can load {battle.squad_name(squad)}, in place of that squad's own move and shots"
                yield Row(text, "", "4.4.1", tone=Tone.WARN)

    def _landing_marks(self, trip: Trip) -> list[Mark]:
        verdict, radius = (
            self._leg.landing_verdict(trip),
            template_radius(self._leg.battle.rules, self._leg.unit.dp),
        )
        at, tone = trip.route.path[-1], Tone.GOOD if verdict else Tone.BAD
        return [*verdict.marks, Ring(at, radius, tone), Label(at, verdict.text, tone, radius)]

    def _front_arcs(self, draft: Routes) -> Iterator[Mark]:
        """Yield ticks at the edges of each model's front arc, if its facing matters to any weapon."""
        if any(weapon.arc is not Arc.ALL for weapon in self._leg.unit.armament):
            for route in draft:
                for angle in Arc.FRONT.limits:
                    tick = tuple(
                        step(route.path[-1], route.facing + angle, self._radius + extra) for extra in (0, 0.9)
                    )
                    yield Stroke(tick, Tone.PLAIN, width=1)
