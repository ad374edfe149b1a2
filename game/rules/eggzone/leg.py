"""One leg of one squad's move: where each model may start, and the verdict on any set of paths."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from game.engine.answers import Moves, Route
from game.engine.decisions import Routes
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.rules.eggzone import transports
from game.rules.eggzone.allowance import check_distance
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.coherency import keepable
from game.rules.eggzone.landing import can_land, template_radius
from game.rules.eggzone.passage import Passage
from game.rules.eggzone.position import roof_under
from game.rules.eggzone.state import Going
from game.table.measure import TOLERANCE, Point, distance, inches, length, within

MOVE, LAND, UNLOAD, LOAD, EMBARK = "move", "land", "unload", "load", "embark "
_MOST_BENDS = 2000


@dataclass(frozen=True)
class Trip:
    """One model's path, measured."""

    route: Route
    length: float
    going: Going
    stays: bool  # it was on the table, and at most turns on the spot


class Leg:
    def __init__(self, battle: Battle, squad: str, movers: list[str], may_stop: bool = True) -> None:
        self.battle = battle
        self.squad = squad
        self.movers = movers
        self.may_stop = may_stop and bool(battle.squads[squad].unit.carries)  # 4.4.1: one stop in a move
        self.unit = battle.squads[squad].unit
        self.side = battle.squads[squad].side
        self.disembarks = any(battle.models[model].aboard for model in movers)
        self.enters = any(
            battle.models[model].at is None and not battle.models[model].aboard for model in movers
        )
        self.arrives = self.disembarks or self.enters
        self._passages: dict[tuple[int | None, str | None], Passage] = {}
        self._measured: tuple[Routes, list[Trip] | Verdict] | None = None

    @cached_property
    def finishes(self) -> list[str]:
        """What the squad could do at the end of this leg, if it ends in the right place."""
        battle, finishes = self.battle, [MOVE, LAND] if self.unit.is_aircraft else [MOVE]
        if self.may_stop and self.riders():
            finishes.append(UNLOAD)
        if self.may_stop and any(transports.riders_for(battle, model) for model in self.movers):
            finishes.append(LOAD)
        if not self.disembarks and transports.once_a_turn(battle, self.squad):
            finishes += [EMBARK + carrier for carrier in transports.transports_for(battle, self.squad)]
        return finishes

    @cached_property
    def can_stop(self) -> bool:
        """Whether it has anyone to load or unload."""
        return UNLOAD in self.finishes or LOAD in self.finishes

    @cached_property
    def boardable(self) -> list[str]:
        """The transports that the squad could get into, if it came near enough."""
        carriers = [finish.removeprefix(EMBARK) for finish in self.finishes if finish.startswith(EMBARK)]
        return [carrier for carrier in carriers if transports.is_open(self.battle, carrier)]

    @property
    def is_landed(self) -> bool:
        return self.unit.is_aircraft and not self.arrives and not self.battle.models[self.movers[0]].flying

    def stays(self, routes: Routes) -> bool:
        return not self.arrives and all(within(length(route.path), 0) for route in routes)

    def stragglers(self, routes: Routes) -> Routes:
        """1.8: the routes of the models that would be lost."""
        if not routes or self.stays(routes):
            return ()
        kept = keepable(self.battle, self.squad, {route.piece: route.path[-1] for route in routes})[0]
        return tuple(route for route in routes if route.piece not in kept)

    def riders(self) -> list[str]:
        """The squads aboard that could still be unloaded this turn."""
        aboard = self.battle.squads_of(
            rider for model in self.movers for rider in self.battle.passengers(model)
        )
        return [squad for squad in aboard if transports.may_be_unloaded(self.battle, squad)]

    def passage(self, model: str, start: Point) -> Passage:
        now = self.battle.models[model]
        is_entering = now.at is None and now.aboard is None
        roof = None if self.unit.is_aircraft or is_entering else roof_under(self.battle.terrain, start)
        if (roof, now.aboard) not in self._passages:
            edge = self.battle.edge(self.side) if is_entering else None
            body = self.battle.body(model, start)
            self._passages[roof, now.aboard] = Passage(self.battle.position, body, roof, now.aboard, edge)
        return self._passages[roof, now.aboard]

    def measure(self, routes: Routes) -> list[Trip] | Verdict:
        """The trips, or why the paths are illegal whatever their length and however they finish."""
        if self._measured is None or self._measured[0] != routes:
            self._measured = routes, self._measure(routes)
        return self._measured[1]

    def check(self, moves: Moves) -> Verdict:
        if moves.finish not in self.finishes:
            return refused("4.4.1", f"{self.battle.squad_name(self.squad)} cannot finish a move that way now")
        trips = self.measure(moves.routes)
        if isinstance(trips, Verdict):
            return trips
        return first_refusal(self._conditions(trips, moves.finish))

    def distance_verdict(self, trip: Trip, finish: str) -> Verdict:
        stays_down = finish == LAND and not self.flies(trip, finish)
        half = self.disembarks or not (finish == MOVE or stays_down)
        return check_distance(self.battle, trip.route.piece, trip.length, trip.going, half)

    def landing_verdict(self, trip: Trip) -> Verdict:
        return can_land(
            self.battle.position, trip.route.path[-1], self.unit.dp, self.side, ignoring=self.movers
        )

    def flies(self, trip: Trip, finish: str) -> bool:
        """Whether an aircraft moves through the air, lifts off or lands, and so may be reacted to."""
        was_flying = self.battle.models[trip.route.piece].flying
        return self.unit.is_aircraft and (not trip.stays or was_flying != (finish == MOVE))

    def lands(self, trip: Trip, finish: str) -> bool:
        return finish != MOVE and self.flies(trip, finish)

    def arrived(self, battle: Battle, trips: list[Trip], finish: str) -> Battle:
        """A battle with the models at the ends of their paths."""
        for trip in trips:
            model, before = trip.route.piece, self.battle.models[trip.route.piece]
            battle = battle.with_model(
                model,
                at=trip.route.path[-1],
                facing=trip.route.facing % 360,
                flying=self.unit.is_aircraft and finish == MOVE,
                aboard=None,
                moved=before.moved + trip.length,
                going=max(before.going, trip.going),
                halved=before.halved or self.disembarks or self.lands(trip, finish),
            )
        return battle

    def _conditions(self, trips: list[Trip], finish: str) -> Iterator[Verdict]:
        for trip in trips:
            yield self.distance_verdict(trip, finish)
            model, path = trip.route.piece, trip.route.path
            if not trip.stays or self.flies(trip, finish):
                yield self.passage(model, path[0]).check_end(path[-1], landing=self.lands(trip, finish))
            if self.lands(trip, finish):
                yield self.landing_verdict(trip)
        yield from self._apart(trips, finish)
        if finish == LOAD:
            after = self.arrived(self.battle, trips, finish)
            verdicts = [
                transports.can_embark(after, squad, model)
                for model in self.movers
                for squad in transports.riders_for(after, model)
            ]
            yield max(verdicts, key=bool)
        elif finish.startswith(EMBARK):
            yield transports.can_embark(
                self.arrived(self.battle, trips, finish), self.squad, finish.removeprefix(EMBARK)
            )

    def _apart(self, trips: list[Trip], finish: str) -> Iterator[Verdict]:
        """Squadmates pass through one another, but may not end so, nor land under one another's template."""
        radius = self.unit.radius
        ends = [(trip.route.piece, trip.route.path[-1]) for trip in trips]
        ends += [
            (model, self.battle.at(model))
            for model in self.battle.on_table(self.squad)
            if model not in self.movers
        ]
        is_landing = any(self.lands(trip, finish) for trip in trips)
        needed = radius + template_radius(self.unit.dp) + 2 * TOLERANCE if is_landing else 2 * radius
        for (a, here), (b, there) in combinations(ends, 2):
            if not within(needed, gap := distance(here, there)):
                trouble = "would be under each other's landing templates" if is_landing else "would overlap"
                text = (
                    f"{self.battle.name(a)} and {self.battle.name(b)} {trouble}, by {inches(needed - gap, 0)}"
                )
                yield refused("5.2" if is_landing else "2.2", text, gap, needed)

    def _measure(self, routes: Routes) -> list[Trip] | Verdict:
        if sorted(route.piece for route in routes) != sorted(self.movers):
            return refused("1.9", f"Every model of {self.battle.squad_name(self.squad)} needs one path")
        trips = []
        for route in routes:
            numbers = [route.facing, *(number for point in route.path for number in point)]
            if not 0 < len(route.path) <= _MOST_BENDS or not all(map(math.isfinite, numbers)):
                return refused("1.7", "That path cannot be measured")
            if not (verdict := self._check_start(route.piece, route.path[0])):
                return verdict
            if self.battle.models[route.piece].at is not None and within(length(route.path), 0):
                trips.append(Trip(route, 0.0, Going.ROAD, stays=True))
                continue
            passage = self.passage(route.piece, route.path[0])
            if not (verdict := passage.check_path(route.path)):
                return verdict
            trips.append(Trip(route, length(route.path), passage.going(route.path), stays=False))
        return trips

    def _check_start(self, model: str, start: Point) -> Verdict:
        battle, now = self.battle, self.battle.models[model]
        if now.aboard:
            far, reach = (
                distance(start, battle.at(now.aboard)),
                transports.disembark_reach(battle, now.aboard, model),
            )
            if not within(far, reach):
                text = f"It would start {inches(far, reach)} from its transport, over {inches(reach)}"
                return refused("4.4.3", text, far, reach)
        elif now.at is None:
            if not within(far := abs(start[1] - battle.edge(self.side).start[1]), 0):
                return refused("2.1", f"{battle.name(model)} must enter from its own table edge", far, 0)
        elif not within(far := distance(start, now.at), 0):
            return refused("1.7", f"The path must start where {battle.name(model)} stands", far, 0)
        return ALLOWED
