"""The places where one leg of a move could end, and what each is worth with each way of ending there."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from game.engine.decisions import Routes
from game.systems.eggzone.bot.evaluation.enemies import EnemySquad
from game.systems.eggzone.bot.evaluation.grid import UNREACHABLE
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.prospects import SquadProspects
from game.systems.eggzone.bot.evaluation.reach import MoveReach
from game.systems.eggzone.bot.evaluation.reaction_fire import ReactionRisk
from game.systems.eggzone.bot.mission.tasks import Requirement
from game.systems.eggzone.bot.shooting import volley_worth
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.movement.endings import (
    Drop,
    Ending,
    Enter,
    Land,
    Load,
    PlainMove,
    Unload,
    finish_of,
)
from game.table.measure import Point, length
from game.table.rays import Flags, Floats

_CANDIDATE_SPACING = 1.6  # inches between the places that are tried
_CONVOY_SLACK = 0.2  # inches past coherency that transports may be apart, if they share a squad
_WORTH_CHECKING = 5  # points that a volley must promise before its exact odds are worked out
_COST_PER_INCH = 0.05  # points, so that of two equal places the nearer wins


class Candidate(NamedTuple):
    """A place and a way to end the move there, valued on the grid before any real path is found."""

    worth: float
    goal: Point
    ending: Ending

    def sort_key(self) -> tuple[float, Point, str]:
        """Order by worth. The rest only settles ties, so that every run chooses alike."""
        return self.worth, self.goal, finish_of(self.ending)


class Destinations:
    """The worth of every place where one leg of a move could end.

    `candidates` proposes places from the grid, and `worth_of` values the real paths that are found to them.
    """

    def __init__(self, evaluation: Evaluation, reach: MoveReach, has_shot: bool) -> None:
        self._evaluation, self._battle, self._grid = evaluation, evaluation.battle, evaluation.grid
        self._reach, self._leg, self._has_shot = reach, reach.leg, has_shot
        self.prospects = SquadProspects(evaluation, self._leg.squad)
        self._place_worth_map = cache(self._place_worth_map_for)

    @cached_property
    def reaction_risk(self) -> ReactionRisk:
        return ReactionRisk(self._evaluation, self._leg, self.prospects)

    def candidates(self) -> Iterator[Candidate]:
        """Yield candidates from the best down. Those with the same ending are kept some way apart."""
        grid, entrances = self._grid, sorted(self._garrison_candidates(), key=Candidate.sort_key)
        maps_by_ending = {
            ending: self.worth_map_before_shots(ending, cells) + self.shots
            for ending, cells in self._endings()
            if cells.any()
        }
        while True:
            bests = (
                Candidate(float(worth_map.max()), grid.centre(int(worth_map.argmax())), ending)
                for ending, worth_map in maps_by_ending.items()
            )
            best = max([*bests, *entrances[-1:]], key=Candidate.sort_key, default=None)
            if best is None or best.worth < UNREACHABLE / 2:
                return
            yield best
            if best.ending in maps_by_ending:
                is_near = grid.distances_to_point(best.goal) < _CANDIDATE_SPACING
                maps_by_ending[best.ending][is_near] = UNREACHABLE
            else:
                entrances.pop()

    def worth_map_before_shots(self, ending: Ending, cells: Flags) -> Floats:
        """Return the worth of moving to each of some cells, leaving out this turn's shots."""
        worth_map = self._place_worth_map(ending) + self.prospects.mission_worth_map(
            self._leg.is_airborne(ending)
        )
        distances, budget = self._reach.distances, self._reach.budget(half=ending != PlainMove())
        risks = self.reaction_risk.least_risks(cells, 1 - distances / max(budget, 1))
        return np.where(cells, worth_map - risks - distances * _COST_PER_INCH, UNREACHABLE)

    def worth_of(self, routes: Routes, ending: Ending) -> float:
        """Return the worth of real paths, which may end short of the candidate that they aimed for."""
        leg, ends = self._leg, [route.path[-1] for route in routes]
        cells = list(map(self._grid.cell, ends))
        path = next(route.path for route in routes if route.piece == self._reach.lead)
        worth = (
            float(self._place_worth_map(ending)[cells].mean())
            + self._volley_worth(routes, ending, cells)
            - _COST_PER_INCH * length(path)
        )
        keeps_still = leg.stays(routes) and (
            not leg.unit.is_aircraft or leg.is_landed != leg.is_airborne(ending)
        )
        risk = 0 if keeps_still else self.reaction_risk.risk(path)
        if keeps_still and self._evaluation.difficulty.place_noise:  # or noise alone would make it move
            worth += self._evaluation.difficulty.place_noise / 2
        return worth + self.prospects.mission_worth_at(ends, leg.is_airborne(ending)) - risk

    def worth_inside(self, garrison: int) -> float:
        """Return the worth of being in a garrison.

        It gets as much noise as the luckiest cell outside, or noise alone would draw infantry into the open.
        """
        return self.prospects.worth_inside(garrison) + self._evaluation.difficulty.place_noise

    def _volley_worth(self, routes: Routes, ending: Ending, cells: list[int]) -> float:
        """Return the worth of its volley after a move.

        That is the grid's estimate, but the strongest player uses the exact odds, with cover and blocking
        models.
        """
        guess, leg = float(self.shots[cells].mean()), self._leg
        if not (
            self._evaluation.difficulty.checks_shots and guess > _WORTH_CHECKING and not leg.stays(routes)
        ):
            return guess
        return min(volley_worth(self._evaluation, self.volley_after(routes, ending)), 1.2 * guess)

    def volley_after(self, routes: Routes, ending: Ending) -> ShootingDecision:
        """Return the volley that the squad would be offered after a move."""
        trips = self._leg.measure(routes)
        assert isinstance(trips, list)
        return ShootingDecision.of_squad(
            self._leg.after_arrival(self._battle, trips, ending), self._leg.squad
        )

    @property
    def shots(self) -> Floats:
        """Return what its volley this turn would be worth from each cell."""
        return self._shots[0]

    def target_from(self, at: Point) -> EnemySquad | None:
        """Return the enemy that it would gain most by shooting from a point, if there is any."""
        cell = self._grid.cell(at)
        targets = [(enemy, worth_map[cell]) for enemy, worth_map in self._shots[1] if worth_map[cell] > 0]
        return max(targets, key=lambda target: target[1])[0] if targets else None

    @cached_property
    def open_ground(self) -> Flags:
        """Return the cells where a plain move could end. Infantry cannot stop in an area (8.5.3)."""
        return (
            self._reach.cells() & self._reach.free_cells & ~(self._grid.in_cover & self._leg.unit.is_infantry)
        )

    @cached_property
    def _shots(self) -> tuple[Floats, list[tuple[EnemySquad, Floats]]]:
        is_getting_out = self._leg.disembarks and not transports.may_shoot_after_disembarking(
            self._battle, self._leg.squad
        )
        if is_getting_out or self._has_shot:
            return self._grid.filled(), []
        return self._evaluation.firepower.shots_now(self._leg.squad, self._reach.moved)

    def _place_worth_map_for(self, ending: Ending) -> Floats:
        """Return each cell's worth apart from the mission, this turn's shots and the way there."""
        prospects, flying = self.prospects, self._leg.is_airborne(ending)
        worth_map = prospects.combat_worth_map(flying) + prospects.cargo_worth_map(
            ending in (Unload(), Drop()), flying
        )
        if ending in (Unload(), Load()) and self._leg.unit.is_aircraft:  # it can lift off again
            worth_map += (
                np.maximum(prospects.combat_worth_map(True) - prospects.combat_worth_map(False), 0) * 0.8
            )
        loading_bonus = self._evaluation.values.vp if ending == Load() else 0.0
        worth_map += loading_bonus + self._evaluation.place_noise(self._leg.squad)
        return worth_map + self._convoy_worth_map(ending)

    def _convoy_worth_map(self, ending: Ending) -> Floats | float:
        """Return a bonus for following the transports that have moved and carry part of the same squad.

        A squad in several transports gets out only if they all stop together (4.4).
        """
        battle, riders = self._battle, self.prospects.riders
        carriers = {carrier for rider in riders for carrier in transports.carriers_of(battle, rider.squad)}
        ahead = [
            carrier
            for carrier in sorted(carriers - {*self._leg.movers})
            if battle.is_on_table(carrier) and battle.models[carrier].squad in battle.state.activated
        ]
        if not ahead or not self._leg.may_stop:
            return 0.0
        gaps = np.min([self._grid.distances_to_point(battle.at(carrier)) for carrier in ahead], axis=0)
        is_in_step = (ending == Unload()) == all(
            transports.can_load_or_unload(battle, carrier) for carrier in ahead
        )
        shares = (1 if is_in_step else 0) - np.maximum(gaps - battle.rules.coherency - _CONVOY_SLACK, 0) / 3
        return np.asarray(self._evaluation.values.vp * shares)

    def _endings(self) -> Iterator[tuple[Ending, Flags]]:
        """Yield each ending that is worth considering, with the cells where it is possible."""
        leg, prospects, reach = self._leg, self.prospects, self._reach
        yield PlainMove(), self.open_ground
        if Unload() in leg.endings:
            has_room = reach.free_cells | leg.unit.is_aircraft
            yield Unload(), reach.cells(half=True) & prospects.stopping_cells & has_room
        if Drop() in leg.endings:
            leeways = [rider.unit.traits.rapid_insertion_leeway for rider in prospects.riders]
            least = min((leeway for leeway in leeways if leeway is not None), default=0)
            yield Drop(), reach.cells(half=True, leeway=least) & reach.free_cells
        if prospects.assignment is None:
            return
        task = prospects.assignment.task
        if Land() in leg.endings and task.requirement is Requirement.LANDING:
            yield Land(), reach.cells(half=True) & prospects.stopping_cells
        if task.passenger is None or Load() not in leg.endings:
            return
        is_loadable = task.passenger in transports.squads_to_load(self._battle, reach.lead) and (
            transports.may_be_fetched(self._battle, task.passenger)
        )
        if is_loadable and self._evaluation.assignments.wants_lift(task.passenger):
            yield Load(), reach.cells(half=True) & prospects.loading_cells(task.passenger)

    def _garrison_candidates(self) -> Iterator[Candidate]:
        """Yield a candidate for each garrison that infantry could enter with this move."""
        if not self._leg.unit.is_infantry:
            return
        leg, terrain, origin = self._leg, self._battle.terrain, self._reach.origin
        on_foot = self._reach.budget() + self._battle.rules.garrison_entry_range
        walkable = garrisons.near(self._battle, origin, on_foot) if leg.may_walk_into_garrison else []
        for ending in leg.endings:
            if isinstance(ending, Enter) and (ending.garrison in walkable or leg.check_door_to_door(ending)):
                goal = terrain.middle(ending.garrison)
                yield Candidate(self.worth_inside(ending.garrison), goal, ending)
