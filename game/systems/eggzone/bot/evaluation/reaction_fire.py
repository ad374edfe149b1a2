"""What reaction fire would cost a squad on its way (5.5, 12.6), and the way round it."""

from functools import cached_property
from itertools import pairwise
from math import fsum

import numpy as np

from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.prospects import SquadProspects
from game.systems.eggzone.rules.proposals.shooting.worth import CARGO_AT_RISK
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.table.measure import Path, Point
from game.table.rays import Flags, Floats

_STEPS = np.linspace(0, 1, 13)[:, None]  # the points along a line at which it is tested
_MIN_GAIN_FOR_DETOUR = 2  # points

Coordinates = tuple[Floats | float, Floats | float]  # the x and y of one point, or of many


class ReactionRisk:
    """The points that a squad can expect to lose to reaction fire, on the paths of one leg of its move."""

    def __init__(self, evaluation: Evaluation, leg: Leg, prospects: SquadProspects) -> None:
        self._evaluation, self._grid, self._leg = evaluation, evaluation.grid, leg
        self._prospects = prospects
        self._zones = evaluation.firepower.reaction_zones(leg.squad)

    def risk(self, path: Path) -> float:
        """Return the expected loss on a path, in points."""
        return float(self._cost(list(pairwise(path if len(path) > 1 else (*path, *path))))[0])

    def least_risks(self, cells: Flags, spare: Floats) -> Floats:
        """Estimate the loss on the way to each of some cells.

        That is the loss on a straight line, or less where a share of the move is `spare` for a detour.
        """
        risks = self._grid.filled()
        if self._zones:
            goals = self._grid.xs[cells], self._grid.ys[cells]
            starts = self._starts(*goals)
            at_the_ends = self._cost([(starts, starts), (goals, goals)])
            detour_chance = np.clip(4 * spare[cells], 0, 0.8)
            risks[cells] = detour_chance * at_the_ends + (1 - detour_chance) * self._cost([(starts, goals)])
        return risks

    def safer_waypoint(self, goal: Point, budget: float) -> Point | None:
        """Return a point for an aircraft to go by, if that is safer and within `budget`."""
        grid = self._grid
        if not self._zones or not self._leg.unit.is_aircraft:
            return None
        starts = self._starts(grid.xs, grid.ys)
        detours = np.hypot(grid.xs - starts[0], grid.ys - starts[1]) + grid.distances_to_point(goal)
        cells = np.flatnonzero((detours <= budget - 0.05) & grid.standing_cells(self._leg.unit.type))
        straight = self._cost([(self._starts(*goal), goal)])[0]
        if not len(cells) or straight < _MIN_GAIN_FOR_DETOUR:
            return None
        bends = grid.xs[cells], grid.ys[cells]
        costs = self._cost([(self._starts(*bends), bends), (bends, goal)]) + 0.01 * detours[cells]
        return grid.centre(cells[costs.argmin()]) if costs.min() < straight - _MIN_GAIN_FOR_DETOUR else None

    def _starts(self, xs: Floats | float, ys: Floats | float) -> Coordinates:
        """Return where the path to each of some points begins."""
        battle, leg = self._evaluation.battle, self._leg
        if not leg.enters_table:
            return battle.at(battle.outermost_carrier(leg.movers[0]))
        # Table edges are vertical or horizontal, so the nearest point of each is found by clipping.
        points = np.array(
            [
                [
                    np.clip(coordinate, *sorted(ends))
                    for coordinate, *ends in zip((xs, ys), *line.path, strict=True)
                ]
                for line in battle.entry_edges(leg.side)
            ]
        ).reshape(-1, 2, np.size(xs))
        nearest = np.hypot(points[:, 0] - xs, points[:, 1] - ys).argmin(axis=0)
        x, y = points[nearest, :, np.arange(np.size(xs))].T
        return x, y

    def _cost(self, segments: list[tuple[Coordinates, Coordinates]]) -> Floats:
        """Return the loss on each of some paths. A weapon fires once, however long it sees the squad."""
        if not self._zones:
            return np.zeros(1)
        lines = [self._grid.cells(x + (u - x) * _STEPS, y + (v - y) * _STEPS) for (x, y), (u, v) in segments]
        cells = np.concatenate(np.broadcast_arrays(*lines))
        total = sum(zone[cells].any(axis=0) * damage for zone, damage in self._zones)
        return np.asarray(np.tanh(total / self._evaluation.battle.squad_dp(self._leg.squad)) * self._at_risk)

    @cached_property
    def _at_risk(self) -> float:
        """Return the points at stake: the models, and the tasks that would be lost with them.

        Nearly all of that counts, since reaction fire is mostly a shot that the enemy would not otherwise
        have.
        """
        evaluation = self._evaluation
        worth_of_tasks = fsum(
            prospects.assignment.worth(1) for prospects in self._prospects.with_riders if prospects.assignment
        )
        lost = fsum(map(evaluation.values.target_worth, self._leg.movers)) + CARGO_AT_RISK * worth_of_tasks
        return 0.8 * evaluation.difficulty.caution * lost
