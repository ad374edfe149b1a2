"""The attack runs that are worth trying, judged roughly (6.2). `RunSearch` checks them exactly."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from game.engine.slow_work import Job, Slowly
from game.systems.eggzone.rules.army.units import Arc
from game.systems.eggzone.rules.proposals.shooting.worth import ModelValues, shot_worth
from game.systems.eggzone.rules.queries.attack_runs import RunLines, flight_line
from game.systems.eggzone.rules.queries.fast_movers import marker_site_near
from game.systems.eggzone.rules.queries.shooting.reaction_fire import air_cover, reacting_weapons
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, range_against, weapons_of
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.systems.eggzone.rules.queries.turn import at_start_of_turn
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.exposure import Grid
from game.table.measure import Path, Point, bearing, distance, point_between, step
from game.table.rays import Flags

STAND_OFF = 5  # how many inches short of its target a proposed run attacks
RISK_WEIGHT = 2  # a fast mover that is shot down loses its later runs too
_LONGEST_REACH = 24  # inches: no line is tried further than this from its target
# How far to the side of its target a line may pass, as shares of the weapons' range. Beyond 0.7, no point of
# it would have the target both in range and in the front arc.
_SIDESTEPS = 0, 0.25, -0.25, 0.5, -0.5, 0.68, -0.68
_ARC_MARGIN = 0.2  # inches
_MAIN_WEAPON_SHARE = 0.25  # a weapon that is worth this share of the best one must be in range too
_EDGE_SHARES = 0.1, 0.3, 0.5, 0.7, 0.9  # the places along each table edge for a marker, or a way out
_CELLS_ACROSS = 64  # in the grid on which the cover of AA is worked out
_CLOSE_SHAVE = 0.1  # the share of a weapon's threat that counts if a line only passes near its cover
_MARKER_TARGETS = 3
_DISTANCE_COST = 0.1  # points for each inch to a target, which may have moved by the next turn


class RunTarget(NamedTuple):
    """An enemy model, with about what a run at it is worth, and the range that the run must come within."""

    worth: float
    model: ModelId
    at: Point
    reach: float


class RunSurvey:
    """The targets of a squad of fast movers, the AA that it faces, and the lines that pass between them."""

    def __init__(self, battle: Battle, squad: SquadId) -> None:
        self.values = ModelValues(battle)
        self._battle, self._squad, self._models = battle, squad, battle.members(squad)
        self._anti_aircraft = Job(self._find_anti_aircraft())

    def prepare(self) -> Slowly[None]:
        """Map the cover of the AA ahead of need, so that `exposure` is quick from the first."""
        yield
        yield from self._anti_aircraft.rest()

    @cached_property
    def targets(self) -> list[RunTarget]:
        """Return the enemies that it could harm, the best first. Those hidden in buildings come last."""
        battle = self._battle
        found = map(self.target, battle.models_on_table(1 - battle.squads[self._squad].side))
        return sorted(
            (each for each in found if each.worth or battle.models[each.model].away_from_wall), reverse=True
        )

    def target(self, model: ModelId) -> RunTarget:
        battle, lead, state = self._battle, self._models[0], self._battle.models[model]
        weapons = [weapon for weapon in weapons_of(battle, [lead]) if is_ready_to_fire(battle, weapon)]
        worths = {
            weapon: 0.0 if state.away_from_wall else shot_worth(self.values, weapon, model, state.flying)
            for weapon in weapons
        }
        best = max(worths.values(), default=0.0)
        ranges = [
            range_against(battle, weapon, model)
            for weapon in weapons
            if worths[weapon] >= _MAIN_WEAPON_SHARE * best
        ]
        return RunTarget(best * len(self._models), model, battle.at(model), min([*ranges, _LONGEST_REACH]))

    def exposure(self, runs: Sequence[Path]) -> list[float]:
        """Return about how many points each run would lose to AA."""
        lost = np.zeros(len(runs))
        if runs and self._anti_aircraft.result:
            grid = self._grid
            lines = np.array([flight_line(self._battle.setup.table, *run) for run in runs])
            shares = np.linspace(0, 1, _CELLS_ACROSS)[:, None, None]
            cells = ((lines[:, 0] + shares * (lines[:, -1] - lines[:, 0])) / grid.cell).astype(int)
            rows, columns = cells[..., 1].clip(0, grid.shape[0] - 1), cells[..., 0].clip(0, grid.shape[1] - 1)
            for covered, near, worth in self._anti_aircraft.result:
                near_miss = np.where(near[rows, columns].any(axis=0), _CLOSE_SHAVE * worth, 0)
                lost += np.where(covered[rows, columns].any(axis=0), worth, near_miss)
        return [round(points, 6) for points in lost.tolist()]

    def least_exposed_first(self, runs: Sequence[Path]) -> list[Path]:
        exposure = dict(zip(runs, self.exposure(runs), strict=True))
        return sorted(exposure, key=exposure.__getitem__)

    def runs_at(self, target: RunTarget, starts: Sequence[Point]) -> list[Path]:
        """Return runs, legal or not, with a target in range, ahead and in sight, the most direct first."""
        battle, lead = self._battle, self._models[0]
        runs = [
            run
            for share in _SIDESTEPS
            for start in starts
            if (run := _run_past(start, target, share * target.reach))
            and battle.terrain.contains_disc(run[-1], 0)
        ]
        if (body := battle.position.bodies.get(target.model)) is None:  # only its building can be seen
            return runs
        requests = (SightRequest(battle.body(lead, run[-1], flying=True), [body]) for run in runs)
        return [
            run
            for run, line in zip(runs, sightlines(battle.position, *requests), strict=True)
            if line.visible
        ]

    def ways_out(self, starts: Sequence[Point]) -> list[Path]:
        """Return runs, legal or not, that attack nothing in particular. The shortest come first."""
        pairs = [(start, end) for start in starts for end in self.edge_places() if distance(start, end) > 1]
        return [
            (start, point_between(start, end, 0.5))
            for start, end in sorted(pairs, key=lambda pair: distance(*pair))
        ]

    def edge_places(self) -> Iterator[Point]:
        width, height = self._battle.setup.table.width, self._battle.setup.table.height
        for share in _EDGE_SHARES:
            yield from (
                (width * share, 0.0),
                (width * share, height),
                (0.0, height * share),
                (width, height * share),
            )

    @cached_property
    def _grid(self) -> Grid:
        table = self._battle.setup.table
        return Grid(table.width, table.height, max(table.width, table.height) / _CELLS_ACROSS)

    def _find_anti_aircraft(self) -> Slowly[list[tuple[Flags, Flags, float]]]:
        """Return, for each weapon that could react, the cells it covers, those near them, and its threat."""
        battle, lead, grid = self._battle, self._models[0], self._grid
        found = []
        for weapon in reacting_weapons(battle, self._squad):
            yield
            (covered,) = air_cover(battle, battle.position, [weapon], lead, grid)
            worth = shot_worth(self.values, weapon, lead, flying=True, reaction=True)
            found.append((covered, _with_neighbours(covered), worth))
        return found


@lru_cache(maxsize=4)
def survey_of(battle: Battle, squad: SquadId) -> RunSurvey:
    """Return a squad's survey. It is kept, since each frame of an enemy's drag asks for an interceptor's."""
    return RunSurvey(battle, squad)


def _with_neighbours(cells: Flags) -> Flags:
    """Return some cells of a grid, and all those that touch them."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1), (3, 3))
    return np.asarray(windows.any(axis=(2, 3)))


def _run_past(start: Point, target: RunTarget, aside: float) -> Path | None:
    """Return the run that passes `aside` inches to one side of a target, or None if it starts too near."""
    gap, short_by = (
        distance(start, target.at),
        max(min(STAND_OFF, target.reach / 2), abs(aside) + _ARC_MARGIN),
    )
    if gap <= abs(aside):
        return None
    to_closest = math.sqrt(gap**2 - aside**2)
    heading = bearing(start, target.at) + math.degrees(math.asin(aside / gap))
    attack = step(start, heading, max(to_closest - short_by, _ARC_MARGIN))
    return (start, attack) if Arc.FRONT.covers(attack, heading, target.at) else None


def best_marker_site(battle: Battle, squad: SquadId, otherwise: Point) -> Slowly[Point]:
    """Return the place on the table's edge that gives a squad its best run next turn, if nobody moves.

    With no target, or no next turn, return `otherwise` or the nearest place to it that has a run open.
    """
    survey = RunSurvey(at_start_of_turn(battle, battle.state.turn + 1), squad)
    yield
    targets = [target for target in survey.targets[:_MARKER_TARGETS] if target.worth]
    if battle.state.turn >= battle.last_turn:
        targets = []
    worths: dict[Path, float] = {}
    for target in targets:
        yield from survey.prepare()
        yield
        runs = survey.runs_at(target, list(survey.edge_places()))
        for run, exposure in zip(runs, survey.exposure(runs), strict=True):
            worths[run] = target.worth - RISK_WEIGHT * exposure - _DISTANCE_COST * distance(run[0], target.at)
    best_first = sorted(worths, key=lambda run: -worths[run])
    sites = (run[0] for run in best_first if RunLines(battle, squad, run[:1]).check(run))
    return next(sites, None) or marker_site_near(battle, squad, otherwise)
