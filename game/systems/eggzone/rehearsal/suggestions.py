"""Suggested drop sites for a goal. Many are scored roughly, and the likeliest are worked out in full."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from game.engine.marks import HeatMap, Row, Tone, percent
from game.systems.eggzone.rehearsal.figures import points_with_cargo
from game.systems.eggzone.rules.overlays import drops
from game.systems.eggzone.rules.overlays.common import transport_chain
from game.systems.eggzone.rules.overlays.exposure import (
    enemies_that_see,
    exposure_map,
    position_without_squad,
)
from game.systems.eggzone.rules.overlays.flights import Flight, air_obstacles, forecast_flight
from game.systems.eggzone.rules.overlays.landings import landable_ground
from game.systems.eggzone.rules.overlays.timetable import Destination, PlannedLanding, first_turns
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.transports import rim_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Path, Point, bearing, distance, inches, length, point_between, step
from game.table.routes import Routes, StartLine
from game.table.terrain import nearest_point

_MAX_SUGGESTIONS = 3
_TRIED = 6, 3  # how many of the quickest sites, and of the best hidden, are worked out in full
_SEARCH_RADIUS = 12  # inches round the goal
_SITE_SPACING = 3.5  # the least inches between the sites that are tried
_DETOURS = -10, -5, 5, 10  # inches to one side of the direct path, at its middle
_MARGIN = 0.05  # inches by which a site is kept inside the ground where the aircraft may land


@dataclass(frozen=True, eq=False)
class Suggestion:
    """A drop site with the flight to it, and the figures by which it is compared with others."""

    path: Path
    flight: Flight
    site: drops.DropSite
    turn: int  # the turn on which the passengers reach the goal
    loss: float  # the points that it can expect to lose, in the air and after landing
    watchers: int  # how many enemy models would see the passengers
    gap: float  # inches from the site to the goal

    @property
    def rows(self) -> tuple[Row, ...]:
        fire, risk = self.site.fire, self.flight.chance_shot_down
        return (
            Row(
                f"Lands on turn {self.flight.turn}, {inches(self.gap, 0)} off",
                f"there on turn {self.turn}",
                strong=True,
            ),
            Row("Shot down on the way", percent(risk), "5.5", tone=Tone.WARN if risk else Tone.PLAIN),
            Row("Enemies that see it, and can shoot", f"{self.watchers}, {len(fire.shooters)}", "3.2"),
            Row("Expected loss, in the air and after", f"{self.loss:.0f} points", "3.4"),
        )


def suggest(battle: Battle, aircraft: ModelId, goal: Destination) -> list[Suggestion]:
    """Return a few drop sites from which an aircraft's passengers can reach a goal.

    The quickest come first, and among equals those with least loss. The safest of all is always included.
    """
    everyone = [
        model for rider in drops.passengers_of(battle, aircraft) for model in (rider, *battle.cargo(rider))
    ]
    passenger = max(everyone, key=lambda model: battle.unit(model).is_infantry)
    counts, grid = exposure_map(
        position_without_squad(battle, aircraft), battle.side_of(aircraft), battle.unit(passenger).height / 2
    )
    seen_by, found = HeatMap(counts, grid.cell, Tone.BAD, ""), []
    for at in _likeliest_sites(battle, aircraft, passenger, goal, seen_by):
        if (way := _safest_flight(battle, aircraft, at)) is None:
            continue
        path, flight = way
        (turn,) = first_turns(battle, passenger, [goal], PlannedLanding(at, flight.turn))
        if turn is not None and not (site := drops.forecast_drop(battle, aircraft, at, flight.turn)).stranded:
            loss = (
                flight.chance_shot_down * points_with_cargo(battle, aircraft)
                + (1 - flight.chance_shot_down) * site.fire.points
            )
            watchers = {
                body.id
                for squad in site.after.squads_of(site.passengers)
                for body in enemies_that_see(site.after, squad)
            }
            found.append(
                Suggestion(
                    path, flight, site, turn, loss, len(watchers), goal.shape.distance(shapely.Point(at))
                )
            )
    found.sort(key=lambda each: (each.turn, round(each.loss), each.watchers, each.flight.turn, each.gap))
    safest = min(found, key=lambda each: round(each.loss), default=None)
    return (
        found[:_MAX_SUGGESTIONS]
        if safest is None or safest in found[:_MAX_SUGGESTIONS]
        else [*found[: _MAX_SUGGESTIONS - 1], safest]
    )


def _likeliest_sites(
    battle: Battle, aircraft: ModelId, passenger: ModelId, goal: Destination, seen_by: HeatMap
) -> list[Point]:
    """Return the sites that look quickest or best hidden, judged by straight lines and full moves."""
    side, terrain, move = battle.side_of(aircraft), battle.terrain, battle.unit(aircraft).move
    ground, here = landable_ground(battle, aircraft).buffer(-_MARGIN), battle.models[aircraft].at
    if ground.is_empty:
        return []
    left, top, right, bottom = goal.shape.buffer(_SEARCH_RADIUS).bounds
    xs, ys = np.meshgrid(np.arange(left, right), np.arange(top, bottom))
    is_clear = shapely.contains_xy(ground, xs, ys)
    spots: list[Point] = [
        *zip(xs[is_clear].tolist(), ys[is_clear].tolist(), strict=True),
        nearest_point(ground, goal.at),
    ]
    goal_roof = (
        garrison_at(terrain, goal.at)
        if battle.unit(passenger).is_infantry and passenger in drops.passengers_of(battle, aircraft)
        else None
    )
    pace = max(battle.unit(model).move for model in transport_chain(battle, passenger)[1:]) or 1
    rules, half = battle.rules, half_of(battle.rules, 1)

    def rough_score(at: Point) -> tuple[int, int, float]:
        flown = distance(here or battle.nearest_entry(side, at), at)
        gap = goal.shape.distance(shapely.Point(at))
        walk = math.ceil(max((gap - goal.reach - rules.disembark_range) / pace - half, 0))
        if goal_roof is not None:  # 7.2: they go straight in, or else they walk in on a later turn
            walk = 0 if gap <= goal.reach + rim_of(rules, battle.unit(aircraft)) else max(walk, 1)
        turns = math.ceil(max(flown / move - half, 0)) + walk
        return turns, seen_by.reading(at) or 0, gap

    scores = {at: rough_score(at) for at in spots if roof_under(terrain, at) in (None, goal_roof)}
    picked: list[Point] = []
    for count, order in zip(_TRIED, ((0, 1, 2), (1, 0, 2)), strict=True):
        wanted = len(picked) + count
        for at in sorted(scores, key=lambda at: [scores[at][i] for i in order]):
            if len(picked) < wanted and all(distance(at, other) >= _SITE_SPACING for other in picked):
                picked.append(at)
    return picked


def _safest_flight(battle: Battle, aircraft: ModelId, at: Point) -> tuple[Path, Flight] | None:
    """Return the shortest flight to a site, unless a detour draws less fire and takes no more turns."""
    if (direct := _shortest_path(battle, aircraft, at)) is None:
        return None
    if not (flight := forecast_flight(battle, aircraft, direct)).verdict:
        return None
    ways = [(direct, flight)]
    for path in _detours(battle, aircraft, direct) if flight.chance_shot_down else ():
        if (other := forecast_flight(battle, aircraft, path)).verdict and other.turn == flight.turn:
            ways.append((path, other))
    return min(ways, key=lambda way: (round(way[1].chance_shot_down, 3), length(way[0])))


def _shortest_path(battle: Battle, aircraft: ModelId, at: Point) -> Path | None:
    table, here = battle.setup.table, battle.models[aircraft].at
    space = air_obstacles(battle, aircraft).space(
        GroundType.OPEN, battle.terrain.outline.buffer(1, join_style="mitre")
    )
    starts: tuple[Point | StartLine, ...] = (here,) if here else battle.entry_edges(battle.side_of(aircraft))
    paths = (Routes(space, start, table.width + table.height).to(at) for start in starts)
    return min(filter(None, paths), key=length, default=None)


def _detours(battle: Battle, aircraft: ModelId, direct: Path) -> Iterator[Path]:
    start, end = direct[0], direct[-1]
    for aside in _DETOURS:
        via = step(point_between(start, end, 0.5), bearing(start, end) + 90, aside)
        yield battle.models[aircraft].at or battle.nearest_entry(battle.side_of(aircraft), via), via, end
