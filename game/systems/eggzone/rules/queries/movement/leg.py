"""The check on one squad's move (2), from where each model may start to what the squad does at the end.

It covers entering (2.1) and leaving (2.3) the table, disembarking and embarking (4.4), landing (5.2), and
leaving and entering a garrison (7.2, 7.4.2).
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import assert_never

import shapely

from game.engine.answers import Moves, Route
from game.engine.decisions import Routes
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.queries import garrisons, gates, transports
from game.systems.eggzone.rules.queries.infantry import entering
from game.systems.eggzone.rules.queries.landing import can_land, room_radius
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.allowance import allowances, check_distance
from game.systems.eggzone.rules.queries.movement.coherency import surviving_groups
from game.systems.eggzone.rules.queries.movement.endings import (
    Drop,
    Embark,
    Ending,
    Enter,
    Land,
    LeaveTable,
    Load,
    PlainMove,
    Unload,
    ending_of,
)
from game.systems.eggzone.rules.queries.movement.obstacles import Obstacles
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, ends_by_model, model_of
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import TOLERANCE, Point, distance, inches, length, within

_MAX_PATH_POINTS = 2000


@dataclass(frozen=True)
class Trip:
    """A trip is one model's path in a leg, with its length and the worst ground that it crosses."""

    route: Route
    length: float
    ground_type: GroundType
    stays: bool  # the model was already on the table, and at most turns on the spot

    @property
    def model(self) -> ModelId:
        return model_of(self.route)


class Leg:
    """A leg is one stretch of a squad's move. A transport that stops to load or unload has two (4.4.1).

    Make one for the models that are about to move. `endings` lists what they could do at the end, `check`
    gives the verdict on a set of paths with an ending, and `after_arrival` returns the battle afterwards.
    """

    def __init__(self, battle: Battle, squad: SquadId, movers: list[ModelId], may_stop: bool = True) -> None:
        self.garrison_left = battle.models[movers[0]].inside  # the garrison that they are leaving, or None
        self.battle_before_leaving = battle
        if self.garrison_left is not None:
            for model in movers:  # like passengers, they have no fixed point to start from
                battle = battle.with_model(model, at=None)
        self.battle = battle
        self.squad = squad
        self.movers = movers
        self.may_stop = may_stop and bool(battle.squads[squad].unit.carries)  # 4.4.1: one stop in a move
        self.unit = battle.squads[squad].unit
        self.side = battle.squads[squad].side
        # A squad disembarks from a transport or a garrison, or enters from off the table. Either is arriving.
        self.disembarks = self.garrison_left is not None or any(
            battle.models[model].aboard for model in movers
        )
        self.enters_table = not self.disembarks and any(battle.models[model].at is None for model in movers)
        self._is_whole_squad = movers == battle.members(squad)
        # It may leave the table only with an objective (2.3).
        self.may_leave_table = (
            self._is_whole_squad and not self.enters_table and objectives.may_leave_table(battle, movers)
        )
        self.arrives = self.disembarks or self.enters_table
        self._obstacles: dict[tuple[int | None, ModelId | None], Obstacles] = {}
        self._door_to_door_verdicts: dict[Ending, Verdict | None] = {}
        # Each frame of a drag asks the same things several times, to preview a draft and to make its buttons.
        self._last_landing: tuple[Point, Verdict] | None = None
        self._last_measured: tuple[Routes, list[Trip] | Verdict] | None = None
        self._last_checked: tuple[Moves, Verdict] | None = None

    @cached_property
    def endings(self) -> list[Ending]:
        """Return what the squad could do at the end of this leg, if it ended in the right place."""
        battle = self.battle
        endings: list[Ending] = [PlainMove()]
        if self.unit.type is UnitType.AIRCRAFT:
            endings.append(Land())
        if self.may_stop and self.unloadable_squads():
            endings.append(Unload())
        if self.may_stop and self.unit.is_aircraft and self._leeways:
            endings.append(Drop())
        if self.may_stop and any(transports.squads_to_load(battle, model) for model in self.movers):
            endings.append(Load())
        if (self.garrison_left is not None or not self.disembarks) and transports.check_once_a_turn(
            battle, self.squad
        ):
            endings += [Embark(carrier) for carrier in transports.transports_for(battle, self.squad)]
        if self.unit.is_infantry:
            endings += [
                Enter(garrison)
                for garrison in garrisons.all_garrisons(battle)
                if garrison != self.garrison_left
            ]
        if self.may_leave_table:
            endings.append(LeaveTable())
        return endings

    @cached_property
    def _leeways(self) -> list[float]:
        """Return how far past a half move each passenger squad with Rapid Insertion may be dropped."""
        leeways = (
            self.battle.squads[squad].unit.traits.rapid_insertion_leeway for squad in self.unloadable_squads()
        )
        return [leeway for leeway in leeways if leeway is not None]

    @cached_property
    def can_stop(self) -> bool:
        """Return whether this is a transport with a squad that it could stop to load or unload."""
        return Unload() in self.endings or Load() in self.endings

    @cached_property
    def boardable_transports(self) -> list[ModelId]:
        """Return the transports that the squad could embark in, if it came near enough."""
        carriers = [ending.carrier for ending in self.endings if isinstance(ending, Embark)]
        return [carrier for carrier in carriers if transports.can_load_or_unload(self.battle, carrier)]

    @property
    def is_landed(self) -> bool:
        """Return whether this is an aircraft that starts the leg on the ground."""
        return self.unit.is_aircraft and not self.arrives and not self.battle.models[self.movers[0]].flying

    def stays(self, routes: Routes) -> bool:
        """Return whether some routes leave every model where it already stands."""
        return not self.arrives and all(within(length(route.path), 0) for route in routes)

    def stragglers(self, routes: Routes) -> Routes:
        """Return the routes of the models that would be removed for ending out of coherency (1.8)."""
        if not routes or self.stays(routes):
            return ()
        kept = surviving_groups(self.battle, self.squad, ends_by_model(routes))[0]
        return tuple(route for route in routes if route.piece not in kept)

    def unloadable_squads(self) -> list[SquadId]:
        """Return the squads that could still be unloaded this turn, from aboard or from holding."""
        aboard = self.battle.squads_of(
            passenger for model in self.movers for passenger in self.battle.passengers(model)
        )
        waiting = gates.waiting_for(self.battle, self.movers[0]) if self.unit.traits.is_gate else []
        return [squad for squad in aboard if transports.may_be_unloaded(self.battle, squad)] + waiting

    def loading_verdicts(self, trips: list[Trip]) -> dict[SquadId, Verdict]:
        """Return a verdict on loading each squad that there is room for after these trips, nearest first."""
        after, verdicts = self.after_arrival(self.battle, trips, Load()), dict[SquadId, Verdict]()
        pairs = [(squad, model) for model in self.movers for squad in transports.squads_to_load(after, model)]
        for squad, model in sorted(pairs, key=lambda pair: transports.gap_to(after, *pair)):
            if not verdicts.get(squad) and (
                (verdict := transports.can_load(after, squad, model)) or squad not in verdicts
            ):
                verdicts[squad] = verdict
        return verdicts

    def obstacles_for(self, model: ModelId, start: Point) -> Obstacles:
        """Return the obstacles that a model faces if it starts from a point."""
        current = self.battle.models[model]
        is_bailing_vehicle = self._bails_out and not self.unit.is_infantry  # none is left on a roof (5.6)
        is_on_the_ground = self.enters_table or self.garrison_left is not None or is_bailing_vehicle
        roof = None if self.unit.is_aircraft or is_on_the_ground else roof_under(self.battle.terrain, start)
        if (roof, current.aboard) not in self._obstacles:
            edges = self.battle.entry_edges(self.side) if self.enters_table or self.may_leave_table else ()
            body = self.battle.body(model, start)
            self._obstacles[roof, current.aboard] = Obstacles(
                self.battle.position, body, roof, current.aboard, edges, self.garrison_left
            )
        return self._obstacles[roof, current.aboard]

    def measure(self, routes: Routes) -> list[Trip] | Verdict:
        """Return the routes as trips, or a refusal if they are illegal whatever their length and ending."""
        if self._last_measured is None or self._last_measured[0] != routes:
            self._last_measured = routes, self._measure(routes)
        return self._last_measured[1]

    def check(self, moves: Moves) -> Verdict:
        """Check a whole move: each model's start, path, distance and end, and then the squad's ending."""
        if self._last_checked is None or self._last_checked[0] != moves:
            self._last_checked = moves, self._check(moves)
        return self._last_checked[1]

    def _check(self, moves: Moves) -> Verdict:
        ending = ending_of(moves.finish)
        if ending is None or ending not in self.endings:
            return refused("4.4.1", f"{self.battle.squad_name(self.squad)} cannot finish a move that way now")
        if not moves.routes and (verdict := self.check_door_to_door(ending)) is not None:
            return verdict
        trips = self.measure(moves.routes)
        if isinstance(trips, Verdict):
            return trips
        return first_refusal(self._conditions(trips, ending))

    def check_door_to_door(self, ending: Ending) -> Verdict | None:
        """Check going straight between a transport and a garrison, or two garrisons (7.2, 7.4.2).

        Return None if the ending is no such thing for this squad.
        """
        if ending not in self._door_to_door_verdicts:
            self._door_to_door_verdicts[ending] = self._judge_door_to_door(ending)
        return self._door_to_door_verdicts[ending]

    def _judge_door_to_door(self, ending: Ending) -> Verdict | None:
        match ending:
            case Enter(garrison) if self.garrison_left is not None:
                return entering.can_enter_from_garrison(self.battle_before_leaving, self.squad, garrison)
            case Enter(garrison) if self.disembarks:
                return entering.can_enter_from_transport(self.battle_before_leaving, self.movers, garrison)
            case Embark(carrier) if self.garrison_left is not None:
                return transports.can_embark(self.battle_before_leaving, self.squad, carrier)
        return None

    def is_airborne(self, ending: Ending) -> bool:
        """Return whether the squad is in the air after an ending."""
        return self.unit.type is UnitType.SMALL_AIRCRAFT or (
            self.unit.is_aircraft and isinstance(ending, (PlainMove, Drop, LeaveTable))
        )

    def distance_verdict(self, trip: Trip, ending: Ending) -> Verdict:
        """Check a trip's length, against half movement if it embarks, disembarks or lands (4.3, 5.2)."""
        stays_down = isinstance(ending, Land) and not self.flies(trip, ending)
        allows_full_move = isinstance(ending, (PlainMove, LeaveTable, Enter)) or stays_down
        half = self.disembarks or not allows_full_move
        leeway = max(self._leeways) if isinstance(ending, Drop) else 0
        return check_distance(self.battle, trip.model, trip.length, trip.ground_type, half, leeway)

    def landing_verdict(self, trip: Trip) -> Verdict:
        """Check that an aircraft may land at the end of a trip (5.2, 5.3)."""
        at = trip.route.path[-1]
        if self._last_landing is None or self._last_landing[0] != at:
            self._last_landing = (
                at,
                can_land(self.battle.position, at, self.unit, self.side, ignoring=self.movers),
            )
        return self._last_landing[1]

    def flies(self, trip: Trip, ending: Ending) -> bool:
        """Return whether an aircraft flies, lifts off or lands, and so may draw reaction fire (5.5)."""
        was_flying = self.battle.models[trip.model].flying
        return self.unit.is_aircraft and (not trip.stays or was_flying != self.is_airborne(ending))

    def exposed_routes(self, trips: list[Trip], ending: Ending) -> Routes:
        """Return the routes to which the enemy may react: flights (5.5), and infantry on the move (12.6)."""
        return tuple(
            trip.route
            for trip in trips
            if self.flies(trip, ending) or (self.unit.is_infantry and not trip.stays)
        )

    def lands(self, trip: Trip, ending: Ending) -> bool:
        return not self.is_airborne(ending) and self.flies(trip, ending)

    def after_arrival(self, battle: Battle, trips: list[Trip], ending: Ending) -> Battle:
        """Return a battle with the models at the ends of their trips, and their movement recorded."""
        for trip in trips:
            model, before = trip.model, self.battle.models[trip.model]
            battle = battle.with_model(
                model,
                at=trip.route.path[-1],
                facing=trip.route.facing % 360,
                flying=self.is_airborne(ending),
                aboard=None,
                inside=None,
                away_from_wall=False,
                moved=before.moved + trip.length,
                ground_type=max(before.ground_type, trip.ground_type),
                halved=before.halved or self.disembarks or self.lands(trip, ending),
                leeway=0.0 if self.lands(trip, ending) else before.leeway,
            )
            if self.enters_table:  # 2.1: being placed at the edge is never more than a model's whole move
                whole = allowances(battle, model, trip.ground_type)[-1].inches
                battle = battle.with_model(model, moved=min(battle.models[model].moved, whole))
        return battle

    def _conditions(self, trips: list[Trip], ending: Ending) -> Iterator[Verdict]:
        """Yield every verdict that measured trips and their ending must pass."""
        for trip in trips:
            yield self.distance_verdict(trip, ending)
            model, path = trip.model, trip.route.path
            if isinstance(ending, LeaveTable):
                yield self._check_on_edge(model, path[-1], "leave by")
            elif not trip.stays or self.flies(trip, ending):
                yield self.obstacles_for(model, path[0]).check_end(path[-1], landing=self.lands(trip, ending))
            if self.lands(trip, ending):
                yield self.landing_verdict(trip)
        if not isinstance(ending, LeaveTable):
            yield from self._check_spacing(trips, ending)
        yield from self._ending_conditions(trips, ending)

    def _ending_conditions(self, trips: list[Trip], ending: Ending) -> Iterator[Verdict]:
        """Yield the verdicts on what the squad does once it has arrived."""
        match ending:
            case Load():
                # If no squad can be loaded, this is the refusal of the nearest.
                yield max(self.loading_verdicts(trips).values(), key=bool)
            case Embark() if self.garrison_left is not None:
                yield refused(
                    "7.4.2", "A squad goes straight from its garrison to a transport, or not at all"
                )
            case Embark(carrier):
                yield transports.can_embark(
                    self.after_arrival(self.battle, trips, ending), self.squad, carrier
                )
            case Enter(garrison):
                yield self._may_enter(trips, garrison)
            case PlainMove():
                yield self.check_areas_reached(trips)
            case PlainMove() | Land() | Unload() | Drop() | LeaveTable():
                pass
            case _:
                assert_never(ending)

    def check_areas_reached(self, trips: list[Trip]) -> Verdict:
        """Check that infantry end no plain move in an area that has room for them (8.5.3).

        Those that bail out have little choice of ground, so they may stop in one that they cannot enter.
        """
        if not (self.unit.is_infantry and self._is_whole_squad):
            return ALLOWED
        for area in sorted(self._areas_reached(trips)):
            title = garrisons.title(self.battle, area)
            if verdict := self._may_enter(trips, area):
                return refused("8.5.3", f"Infantry that stop in {title} must enter it")
            if not self._bails_out and entering.has_room(self.battle_before_leaving, self.squad, area):
                text = f"Infantry may stop in {title} only to enter it. {verdict.text}"
                return refused("8.5.3", text, verdict.measured, verdict.limit, *verdict.marks)
        return ALLOWED

    @property
    def may_walk_into_garrison(self) -> bool:
        """Return whether the squad may enter a garrison at the end of its own move.

        One that leaves a transport or a garrison goes straight in or not at all, unless it bails out (4.5).
        By option, any passenger may walk in.
        """
        by_option = self.battle.rules.passengers_walk_in and self.garrison_left is None
        return not self.disembarks or self._bails_out or by_option

    @property
    def _bails_out(self) -> bool:
        carrier = self.battle.models[self.movers[0]].aboard
        return carrier is not None and not self.battle.is_alive(carrier)

    def _may_enter(self, trips: list[Trip], garrison: int) -> Verdict:
        """Check that the squad may enter a garrison from the ends of its trips (7.2, 7.4.2)."""
        straight_in = None if self.may_walk_into_garrison else self.check_door_to_door(Enter(garrison))
        if straight_in is not None and not straight_in:
            return straight_in
        return entering.can_enter(self.after_arrival(self.battle, trips, PlainMove()), self.squad, garrison)

    def _areas_reached(self, trips: list[Trip]) -> set[int]:
        reached = (garrison_at(self.battle.terrain, trip.route.path[-1]) for trip in trips if not trip.stays)
        return {i for i in reached if i is not None and not garrisons.is_building(self.battle, i)}

    def _check_on_edge(self, model: ModelId, at: Point, verb: str) -> Verdict:
        """Check that a point is on the table edge by which the side enters (2.1) and leaves (2.3)."""
        if within(gap := distance(at, self.battle.nearest_entry(self.side, at)), 0):
            return ALLOWED
        return refused(
            "2.1" if self.enters_table else "2.3",
            f"{self.battle.name(model)} must {verb} its own table edge",
            gap,
            0,
        )

    def _check_spacing(self, trips: list[Trip], ending: Ending) -> Iterator[Verdict]:
        """Yield a refusal for each two squadmates that end overlapping, or under a landing template.

        They may pass through one another on the way.
        """
        radius = self.unit.radius
        ends = [(trip.model, trip.route.path[-1]) for trip in trips]
        ends += [
            (model, self.battle.at(model))
            for model in self.battle.on_table(self.squad)
            if model not in self.movers
        ]
        is_landing = any(self.lands(trip, ending) for trip in trips)
        template = room_radius(self.battle.rules, self.unit)
        needed = radius + template + 2 * TOLERANCE if is_landing else 2 * radius
        for (a, here), (b, there) in combinations(ends, 2):
            if not within(needed, gap := distance(here, there)):
                problem = "would be under each other's landing templates" if is_landing else "would overlap"
                text = (
                    f"{self.battle.name(a)} and {self.battle.name(b)} {problem}, by {inches(needed - gap, 0)}"
                )
                yield refused("5.2" if is_landing else "2.2", text, gap, needed)

    def _measure(self, routes: Routes) -> list[Trip] | Verdict:
        if sorted(route.piece for route in routes) != sorted(self.movers):
            return refused("1.9", f"Every model of {self.battle.squad_name(self.squad)} needs one path")
        trips = []
        for route in routes:
            model = model_of(route)
            numbers = [route.facing, *(number for point in route.path for number in point)]
            if not 0 < len(route.path) <= _MAX_PATH_POINTS or not all(map(math.isfinite, numbers)):
                return refused("1.7", "That path cannot be measured")
            if not (verdict := self._check_start(model, route.path[0])):
                return verdict
            if self.battle.models[model].at is not None and within(length(route.path), 0):
                trips.append(Trip(route, 0.0, GroundType.ROAD, stays=True))
                continue
            obstacles = self.obstacles_for(model, route.path[0])
            if not (verdict := obstacles.check_path(route.path)):
                return verdict
            trips.append(Trip(route, length(route.path), obstacles.ground_type_of(route.path), stays=False))
        return trips

    def _check_start(self, model: ModelId, start: Point) -> Verdict:
        """Check that a path starts at the model, its transport (4.4.3), garrison (7.4.2) or edge (2.1)."""
        battle, current = self.battle, self.battle.models[model]
        if current.aboard:
            gap = distance(start, battle.at(current.aboard))
            reach = transports.disembark_reach(battle, current.aboard, model)
            if not within(gap, reach):
                text = f"It would start {inches(gap, reach)} from its transport, over {inches(reach)}"
                return refused("4.4.3", text, gap, reach)
            is_standing = battle.is_alive(current.aboard) and not battle.models[current.aboard].flying
            level = roof_under(battle.terrain, battle.at(current.aboard))
            if is_standing and not self.unit.is_aircraft and roof_under(battle.terrain, start) != level:
                return refused("2.2.1", "It must get out on the same level as its transport")
        elif self.garrison_left is not None:
            gap = battle.terrain.gap(self.garrison_left, shapely.Point(start))
            reach = battle.rules.exit_range
            if not within(gap, reach):
                text = f"It would start {inches(gap, reach)} from its garrison, over {inches(reach)}"
                return refused("7.4.2", text, gap, reach)
        elif current.at is None:
            return self._check_on_edge(model, start, "enter from")
        elif not within(gap := distance(start, current.at), 0):
            return refused("1.7", f"The path must start where {battle.name(model)} stands", gap, 0)
        return ALLOWED
