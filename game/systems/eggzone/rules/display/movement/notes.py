"""The rows of a report on a move (2): its limits, and warnings about where it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from game.engine.decisions import Routes
from game.engine.marks import Report, Row, Tone
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.infantry.entering import check_transport_is_by
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.coherency import (
    coherency_of,
    coherent_groups,
    is_last_exempt_activation,
)
from game.systems.eggzone.rules.queries.movement.endings import Load, PlainMove, Unload, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg, Trip
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, weapon_of, weapons_of
from game.systems.eggzone.rules.state.ids import SquadId, WeaponRef, ends_by_model, model_of
from game.systems.eggzone.rules.state.position import DIFFICULT, roof_under
from game.table.measure import inches
from game.table.terrain import path_shape
from game.words import and_list

_NEAR_GARRISON = 3  # a garrison that a transport misses by fewer inches than this gets a warning
_WAITS_FOR_PARTNER = "waits for partner"  # the topic of a row on a squad that is in several transports
_UNUSUAL_LIMITS = "2.2.3", "1.9"  # difficult ground, and a weapon that has fired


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


def too_far_to_fire(weapon: str, limit: float) -> Row:
    """Return the row on a weapon, by its name, that a move takes past its move-and-fire limit (1.9)."""
    note = f"after moving over {inches(limit)}" if limit else "after moving"
    return Row(f"No {weapon} shot", rule="1.9", note=note)


class MoveNotes:
    """What there is to say about the routes of one leg, other than the fire that they would draw."""

    def __init__(self, leg: Leg) -> None:
        self._leg, self._battle = leg, leg.battle

    def for_an_order(self, routes: Routes, stops: bool, unloaded: Sequence[SquadId]) -> list[Row]:
        """Return the warnings about a move, and its limit if anything unusual cuts it short.

        `stops` says that it ends with loading or unloading. `unloaded` is all that the order lets out.
        """
        trips = self._leg.measure(routes)
        if isinstance(trips, Verdict) or self._leg.stays(routes):
            return []
        rows = self.cost_rows(trips, stops, unloaded)
        if not stops:  # the order unloads nobody here, so it waits for no other transport
            rows = [row for row in rows if row.topic != _WAITS_FOR_PARTNER]
        limits = tuple(self.limit_rows(max(trips, key=lambda trip: trip.length), stops))
        if limits and limits[-1].rule in _UNUSUAL_LIMITS:
            working = Report("How far it may move", "", limits)
            rows.append(replace(limits[-1], strong=False, tone=Tone.WARN, working=working))
        return rows

    def if_shot_down(self, routes: Routes) -> list[Row]:
        """Return the warnings about what would become of the passengers, if a flight were shot down."""
        trips = self._leg.measure(routes)
        return (
            [] if isinstance(trips, Verdict) else [row for trip in trips for row in self.bail_out_rows(trip)]
        )

    def cost_rows(self, trips: list[Trip], stops: bool, unloaded: Sequence[SquadId] = ()) -> list[Row]:
        routes, furthest = tuple(trip.route for trip in trips), max(trips, key=lambda trip: trip.length)
        rows = [*self._straggler_rows(routes), *self._regrouping_rows(routes)]
        if stops and self._leg.unit.is_aircraft:
            rows += self._roof_rows(furthest)
        rows += self._shared_transport_rows(trips, unloaded)
        if stops:
            rows += [*self._garrison_rows(furthest), *self._loading_rows(trips)]
        return rows

    def _straggler_rows(self, routes: Routes) -> Iterator[Row]:
        limit = inches(coherency_of(self._battle, self._leg.squad))
        for route in self._leg.stragglers(routes):
            name = self._battle.name(model_of(route))
            yield Row(f"{name} is over {limit} from the rest", "lost", "1.8", tone=Tone.BAD)

    def limit_rows(self, trip: Trip, stops: bool) -> Iterator[Row]:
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

    def shooting_rows(self, trips: list[Trip]) -> Iterator[Row]:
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
            yield replace(too_far_to_fire(name, limit), tone=Tone.WARN)

    def bail_out_rows(self, trip: Trip) -> Iterator[Row]:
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

    def _shared_transport_rows(self, trips: list[Trip], unloaded: Sequence[SquadId]) -> Iterator[Row]:
        """Warn that a squad in several transports gets out of them all together, or not at all."""
        leg, battle = self._leg, self._battle
        for squad in leg.unloadable_squads() if leg.may_stop else ():
            if squad in unloaded:
                continue
            others = [
                carrier for carrier in transports.carriers_of(battle, squad) if carrier not in leg.movers
            ]
            waiting = [
                battle.name(carrier)
                for carrier in others
                if not transports.can_load_or_unload(battle, carrier, squad)
            ]
            name = battle.squad_name(squad)
            can_stop_here = others and leg.check(as_moves(tuple(trip.route for trip in trips), Unload()))
            if waiting and can_stop_here:
                words = f"To unload {name}, {and_list(waiting)} must stop too"
                yield Row(words, rule="4.4.1", tone=Tone.WARN, topic=_WAITS_FOR_PARTNER)
            elif others and not (waiting or can_stop_here):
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
