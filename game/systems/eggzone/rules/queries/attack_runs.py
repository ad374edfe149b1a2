"""The straight line that a squad of fast movers flies (6.2): which lines are legal, and finding one.

A run is a path of two points, its start and its point of attack.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from game.engine.answers import Route
from game.engine.decisions import Routes
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.queries.movement.overflight import check_overflight, pieces_above
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import Path, Point, bearing, distance, inches, point_between, step, within
from game.table.terrain import Table, Terrain, nearest_point, per_terrain

_SHORTEST_APPROACH = 0.5  # the inches that a proposed run flies before it attacks
_EXIT_SPACING = 0.25  # the inches between the points of a table edge that the search tries to leave by
_CLEARANCE = 0.01  # the inches that the search leaves between a base and high terrain


def flight_line(table: Table, start: Point, attack: Point) -> Path:
    """Return a run's start, its point of attack, and the point where it leaves the table."""
    # For each axis, how far off the table edge is, as a multiple of the distance from start to attack.
    to_edges = [
        ((size if end > begin else 0) - begin) / (end - begin)
        for begin, end, size in zip(start, attack, (table.width, table.height), strict=True)
        if end != begin
    ]
    return start, attack, point_between(start, attack, max(min(to_edges), 1))


def flights_along(battle: Battle, squad: SquadId, run: Path) -> Routes:
    """Return a route for each model of a squad, along the whole line of a run."""
    line = flight_line(battle.setup.table, *run)
    return tuple(Route(model, line, bearing(*run)) for model in battle.members(squad))


def at_point_of_attack(battle: Battle, squad: SquadId, run: Path) -> Battle:
    """Return the battle with a squad in the air at a run's point of attack."""
    for model in battle.members(squad):
        battle = battle.with_model(model, at=run[-1], facing=bearing(*run), flying=True)
    return battle


class RunLines:
    """The runs that a squad could fly from some markers. `check` judges one, and `toward` finds one."""

    def __init__(self, battle: Battle, squad: SquadId, markers: Sequence[Point] = ()) -> None:
        """Start from the squad's own markers, unless others are given."""
        self.markers = tuple(markers or battle.fast_mover_markers(squad))
        self._terrain, self._table = battle.terrain, battle.setup.table
        self._start_range, self._ceiling = battle.rules.run_start_range, battle.rules.flight_ceiling
        self._radius = battle.squads[squad].unit.radius

    def check(self, run: Path) -> Verdict:
        """Check that a run starts near a marker, leaves by another edge, and crosses nothing too high."""
        start, attack = run
        if not all(map(math.isfinite, (*start, *attack))) or within(distance(start, attack), 0):
            return refused("1.7", "That line cannot be measured")
        if not (self._terrain.contains_disc(start, 0) and self._terrain.contains_disc(attack, 0)):
            return refused("6.2", "The run must start and attack on the table")
        reach = self._start_range
        near_markers = [marker for marker in self.markers if within(distance(marker, start), reach)]
        if not near_markers:
            gap = min(distance(marker, start) for marker in self.markers)
            text = f"It would start {inches(gap, reach)} from a marker, over {inches(reach)}"
            return refused("6.2", text, gap, reach)
        line = flight_line(self._table, start, attack)
        exits = _edges_at(self._table, line[-1])
        if not any(exits - _edges_at(self._table, marker) for marker in near_markers):
            return refused("6.2", "The run must leave by another table edge than its marker's")
        return check_overflight(self._terrain, self._ceiling, line, self._radius)

    def starts(self) -> list[Point]:
        """Return the starts that are worth trying: the markers, and then points round each."""
        return [*self.markers, *(start for marker in self.markers for start in self._starts_round(marker))]

    def across(self) -> Path | None:
        """Return a legal run as near the table's middle as it can go, or None if no run is open."""
        return self.toward((self._table.width / 2, self._table.height / 2), 0)

    def toward(self, target: Point, stand_off: float) -> Path | None:
        """Return a legal run that attacks `stand_off` inches short of a target, or None if no run is open.

        If high terrain bars every line through the target, it takes the line that passes nearest.
        """
        return next(filter(self.check, self._runs_toward(target, stand_off)), None)

    def _runs_toward(self, target: Point, stand_off: float) -> Iterator[Path]:
        def run(start: Point, passing: Point) -> Path:
            approach = max(distance(start, passing) - stand_off, _SHORTEST_APPROACH)
            return start, nearest_point(self._terrain.outline, step(start, bearing(start, passing), approach))

        yield from (run(start, target) for start in self.starts())
        lines = np.concatenate(
            [
                _open_lines(self._terrain, self._ceiling, self._radius, marker, start)
                for marker in self.markers
                for start in (marker, *self._starts_round(marker))
            ]
        )
        goal = shapely.Point(target)
        for line in lines[np.argsort(shapely.distance(lines, goal), kind="stable")]:
            passing = line.interpolate(max(line.project(goal), _SHORTEST_APPROACH))
            yield run(line.coords[0], (passing.x, passing.y))

    def _starts_round(self, marker: Point) -> list[Point]:
        ring = (step(marker, 45 * eighth, self._start_range) for eighth in range(8))
        return [start for start in ring if start != marker and self._terrain.contains_disc(start, 0)]


@per_terrain
def _open_lines(terrain: Terrain, ceiling: float, radius: float, marker: Point, start: Point) -> np.ndarray:
    """Return lines from a start to the edges that its marker is not on, which cross nothing too high."""
    exits = _exits(terrain, frozenset(_edges_at(terrain.table, marker)))
    lines = np.asarray(shapely.linestrings(np.stack(np.broadcast_arrays(start, exits), axis=1)))
    too_high = terrain.merged(pieces_above(terrain, ceiling))
    return np.compress(~shapely.dwithin(too_high, lines, radius + _CLEARANCE), lines)


@per_terrain
def _exits(terrain: Terrain, own_edges: frozenset[int]) -> np.ndarray:
    """Return points all along the table's edges, apart from those that lie only on some of them."""
    rim = shapely.get_coordinates(shapely.segmentize(terrain.outline.exterior, _EXIT_SPACING)).tolist()
    return np.array([(x, y) for x, y in rim if _edges_at(terrain.table, (x, y)) - own_edges])


def _edges_at(table: Table, point: Point) -> set[int]:
    """Return the indexes of the table edges that a point lies on."""
    x, y = point
    return {i for i, gap in enumerate((x, y, table.width - x, table.height - y)) if within(gap, 0)}
