"""The places that one leg of a move could end at, and what each is worth by how the move finishes there."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from game.engine.decisions import Routes
from game.systems.eggzone.bot.evaluation.enemies import Foe
from game.systems.eggzone.bot.evaluation.grid import NEVER
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.prospects import Prospects
from game.systems.eggzone.bot.evaluation.reach import Reach
from game.systems.eggzone.bot.evaluation.reaction_fire import Flight
from game.systems.eggzone.bot.mission.tasks import Needs
from game.systems.eggzone.bot.shooting import volley_worth
from game.systems.eggzone.rules.decisions.shooting import Volley
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.movement.leg import DROP, ENTER, LAND, LOAD, MOVE, UNLOAD
from game.table.measure import Point, length
from game.table.rays import Flags, Floats
from game.table.terrain import nearest_point

_APART = 1.6  # between the places that are tried
_TOGETHER = 3.2  # between transports that share a squad, for it to come out coherent
_WORTH_CHECKING = 5  # points
_PER_INCH = 0.05  # points, so that of two equal places the nearer wins


class Wish(NamedTuple):
    worth: float
    goal: Point
    finish: str


class Places:
    def __init__(self, outlook: Outlook, reach: Reach, has_shot: bool) -> None:
        self._outlook, self._battle, self._chart = outlook, outlook.battle, outlook.chart
        self._reach, self._leg, self._has_shot = reach, reach.leg, has_shot
        self.prospects = Prospects(outlook, self._leg.squad)
        self._to_be_at = cache(self._worth_of_being_at)

    @cached_property
    def flight(self) -> Flight:
        return Flight(self._outlook, self._leg, self.prospects)

    def wishes(self) -> Iterator[Wish]:
        """The best first, and no two alike."""
        chart, doors = self._chart, sorted(self._doors())
        rows = {
            finish: self.to_go_to(finish, cells) + self.shots
            for finish, cells in self._finishes()
            if cells.any()
        }
        while True:
            bests = (
                Wish(float(row.max()), chart.centre(int(row.argmax())), own) for own, row in rows.items()
            )
            wish = max([*bests, *doors[-1:]], default=None)
            if wish is None or wish.worth < NEVER / 2:
                return
            yield wish
            if wish.finish in rows:
                rows[wish.finish][chart.span(wish.goal) < _APART] = NEVER
            else:
                doors.pop()

    def to_go_to(self, finish: str, cells: Flags) -> Floats:
        """Without this turn's shots."""
        worths = self._to_be_at(finish) + self.prospects.mission(self._leg.is_airborne(finish))
        distances, budget = self._reach.distances, self._reach.budget(half=finish != MOVE)
        risks = self.flight.least_risks(cells, 1 - distances / max(budget, 1))
        return np.where(cells, worths - risks - distances * _PER_INCH, NEVER)

    def worth_of(self, routes: Routes, finish: str) -> float:
        """Of real paths, which may end short of the wish."""
        leg, ends = self._leg, [route.path[-1] for route in routes]
        cells, path = (
            list(map(self._chart.cell, ends)),
            next(own.path for own in routes if own.piece == self._reach.lead),
        )
        worth = (
            float(self._to_be_at(finish)[cells].mean())
            + self._volley(routes, finish, cells)
            - _PER_INCH * length(path)
        )
        keeps_still = leg.stays(routes) and (
            not leg.unit.is_aircraft or leg.is_landed != leg.is_airborne(finish)
        )
        risk = 0 if keeps_still else self.flight.risk(path)
        if keeps_still and self._outlook.skill.blur:  # or the blur alone would have it fidget
            worth += self._outlook.skill.blur / 2
        return worth + self.prospects.mission_at(ends, leg.is_airborne(finish)) - risk

    def worth_inside(self, garrison: int) -> float:
        """With as much blur as the luckiest cell outside, or that alone would draw infantry into the open."""
        return self.prospects.inside(garrison) + self._outlook.skill.blur

    def _volley(self, routes: Routes, finish: str, cells: list[int]) -> float:
        """The chart's guess, or for the strongest player the exact odds, with cover and blocking models."""
        guess, leg = float(self.shots[cells].mean()), self._leg
        if not (self._outlook.skill.checks_its_shots and guess > _WORTH_CHECKING and not leg.stays(routes)):
            return guess
        return min(volley_worth(self._outlook, self.volley_after(routes, finish)), 1.2 * guess)

    def volley_after(self, routes: Routes, finish: str) -> Volley:
        trips = self._leg.measure(routes)
        assert isinstance(trips, list)
        return Volley.of_squad(self._leg.arrived(self._battle, trips, finish), self._leg.squad)

    @property
    def shots(self) -> Floats:
        return self._shots[0]

    def target_from(self, at: Point) -> Foe | None:
        cell = self._chart.cell(at)
        return max(
            (pair for pair in self._shots[1] if pair[1][cell] > 0),
            key=lambda pair: pair[1][cell],
            default=[None],
        )[0]

    @cached_property
    def open_ground(self) -> Flags:
        """Where a plain move could end. Infantry that stop in an area must enter it (8.5.3)."""
        return self._reach.cells() & self._reach.free & ~(self._chart.in_cover & self._leg.unit.is_infantry)

    @cached_property
    def _shots(self) -> tuple[Floats, list[tuple[Foe, Floats]]]:
        is_getting_out = self._leg.disembarks and not transports.is_storming(self._battle, self._leg.squad)
        if is_getting_out or self._has_shot:
            return self._chart.filled(), []
        return self._outlook.firepower.shots_now(self._leg.squad, self._reach.moved)

    def _worth_of_being_at(self, finish: str) -> Floats:
        """All but the mission, this turn's shots and the way there."""
        own, flying = self.prospects, self._leg.is_airborne(finish)
        worths = own.bearing(flying) + own.cargo(finish in (UNLOAD, DROP), flying)
        if finish in (UNLOAD, LOAD) and self._leg.unit.is_aircraft:  # it can lift off again
            worths += np.maximum(own.bearing(True) - own.bearing(False), 0) * 0.8
        worths += self._outlook.stakes.vp * (finish == LOAD) + self._outlook.blur(self._leg.squad)
        return worths + self._keeping_company(finish)

    def _keeping_company(self, finish: str) -> Floats | float:
        """4.4: a squad in several transports gets out only if all stop together, so they follow the first."""
        battle, riders = self._battle, self.prospects.riders
        carriers = {own for rider in riders for own in transports.carriers_of(battle, rider.squad)}
        ahead = [
            own
            for own in sorted(carriers - {*self._leg.movers})
            if battle.is_on_table(own) and battle.models[own].squad in battle.state.activated
        ]
        if not ahead or not self._leg.may_stop:
            return 0.0
        gaps = np.min([self._chart.span(battle.at(own)) for own in ahead], axis=0)
        is_in_step = (finish == UNLOAD) == all(transports.is_open(battle, own) for own in ahead)
        return np.asarray(self._outlook.stakes.vp * (is_in_step - np.maximum(gaps - _TOGETHER, 0) / 3))

    def _finishes(self) -> Iterator[tuple[str, Flags]]:
        """Each with the cells where it is open."""
        leg, own, reach = self._leg, self.prospects, self._reach
        yield MOVE, self.open_ground
        if UNLOAD in leg.finishes:
            yield UNLOAD, reach.cells(half=True) & own.stops & (reach.free | leg.unit.is_aircraft)
        if DROP in leg.finishes:
            leeways = [rider.unit.traits.drops_from for rider in own.riders]
            yield (
                DROP,
                reach.cells(True, min((own for own in leeways if own is not None), default=0)) & reach.free,
            )
        if own.posting is None:
            return
        errand = own.posting.errand
        if LAND in leg.finishes and errand.needs is Needs.LANDING:
            yield LAND, reach.cells(half=True) & own.stops
        is_loadable = LOAD in leg.finishes and errand.client in transports.riders_for(
            self._battle, reach.lead
        )
        if is_loadable and self._outlook.postings.wants_a_lift(errand.client):
            yield LOAD, reach.cells(half=True) & own.stops & (self._chart.gaps(errand.site) <= errand.reach)

    def _doors(self) -> Iterator[Wish]:
        terrain, origin = self._battle.terrain, self._reach.origin
        if self._leg.unit.is_infantry:
            for garrison in garrisons.near(
                self._battle, origin, max(self._reach.budget() + garrisons.ENTRY, 3)
            ):
                if (finish := f"{ENTER}{garrison}") in self._leg.finishes:
                    goal = nearest_point(
                        terrain.shapes[garrison], nearest_point(origin, terrain.middle(garrison))
                    )
                    yield Wish(self.worth_inside(garrison), goal, finish)
