"""What reaction fire would cost a squad on its way (5.5, 12.6), and the way round it."""

from functools import cached_property
from itertools import pairwise
from math import fsum

import numpy as np

from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.prospects import Prospects
from game.systems.eggzone.bot.evaluation.values import CARGO_AT_RISK
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.table.measure import Path, Point
from game.table.rays import Flags, Floats

_STEPS = np.linspace(0, 1, 13)[:, None]
_WORTH_A_BEND = 2  # points

Ends = tuple[Floats | float, Floats | float]


class Flight:
    def __init__(self, outlook: Outlook, leg: Leg, prospects: Prospects) -> None:
        self._outlook, self._chart, self._leg = outlook, outlook.chart, leg
        self._prospects = prospects
        self._guns = outlook.firepower.gauntlet(leg.squad)

    def risk(self, path: Path) -> float:
        """In points."""
        return float(self._cost(list(pairwise(path if len(path) > 1 else path * 2)))[0])

    def least_risks(self, cells: Flags, spare: Floats) -> Floats:
        """For some cells: of going straight there, or less where the move has a share to spare for a bend."""
        risks = self._chart.filled()
        if self._guns:
            goals = self._chart.xs[cells], self._chart.ys[cells]
            starts = self._starts(*goals)
            at_the_ends, hope = (
                self._cost([(starts, starts), (goals, goals)]),
                np.clip(4 * spare[cells], 0, 0.8),
            )
            risks[cells] = hope * at_the_ends + (1 - hope) * self._cost([(starts, goals)])
        return risks

    def way_round(self, goal: Point, budget: float) -> Point | None:
        """A point to go by, if that is safer than the straight way and not too far."""
        chart = self._chart
        if not self._guns or not self._leg.unit.is_aircraft:
            return None
        starts = self._starts(chart.xs, chart.ys)
        detours = np.hypot(chart.xs - starts[0], chart.ys - starts[1]) + chart.span(goal)
        cells = np.flatnonzero((detours <= budget - 0.05) & chart.standable(self._leg.unit.type))
        straight = self._cost([(self._starts(*goal), goal)])[0]
        if not len(cells) or straight < _WORTH_A_BEND:
            return None
        bends = chart.xs[cells], chart.ys[cells]
        costs = self._cost([(self._starts(*bends), bends), (bends, goal)]) + 0.01 * detours[cells]
        return chart.centre(cells[costs.argmin()]) if costs.min() < straight - _WORTH_A_BEND else None

    def _starts(self, xs: Floats | float, ys: Floats | float) -> Ends:
        """Where the way to each of some points begins."""
        battle, leg = self._outlook.battle, self._leg
        if not leg.enters:
            return battle.at(battle.outermost(leg.movers[0]))
        # Table edges are upright or level, so the nearest point of each is found by clipping.
        points = np.array(
            [
                [np.clip(own, *sorted(ends)) for own, *ends in zip((xs, ys), *line.path, strict=True)]
                for line in battle.entries(leg.side)
            ]
        ).reshape(-1, 2, np.size(xs))
        nearest = np.hypot(points[:, 0] - xs, points[:, 1] - ys).argmin(axis=0)
        x, y = points[nearest, :, np.arange(np.size(xs))].T
        return x, y

    def _cost(self, legs: list[tuple[Ends, Ends]]) -> Floats:
        """Of each of some ways. A weapon fires once, however long it has the squad in its sights."""
        if not self._guns:
            return np.zeros(1)
        lines = [self._chart.cells(x + (u - x) * _STEPS, y + (v - y) * _STEPS) for (x, y), (u, v) in legs]
        cells = np.concatenate(np.broadcast_arrays(*lines))
        damage = sum(zone[cells].any(axis=0) * own for zone, own in self._guns)
        return np.asarray(np.tanh(damage / self._outlook.battle.strength(self._leg.squad)) * self._at_risk)

    @cached_property
    def _at_risk(self) -> float:
        """Reaction fire is mostly a shot that the enemy would not have had. It can end errands too."""
        outlook = self._outlook
        errands = fsum(own.posting.worth(1) for own in self._prospects.party if own.posting)
        lost = fsum(map(outlook.stakes.of_target, self._leg.movers)) + CARGO_AT_RISK * errands
        return 0.8 * outlook.skill.caution * lost
