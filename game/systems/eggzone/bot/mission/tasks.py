"""The things that a mission wants done, and what each is worth by how soon a squad gets there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.bot.evaluation.values import PointValues
from game.systems.eggzone.rules.army.units import Unit, UnitType
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.missions.focal_points import point_name
from game.systems.eggzone.rules.queries.missions.measuring import marker_shape
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import Point
from game.table.rays import Floats

_DISCOUNT_PER_TURN = 0.93  # sooner is better even where the score is the same, since plans go wrong
_OVER_THE_EDGE = 0.01  # inches further to go, since getting to the edge is not yet getting off


class Requirement(Enum):
    """The kind of unit that a task needs."""

    GROUND = auto()
    INFANTRY = auto()
    AIR = auto()
    LANDING = auto()

    def is_met_by(self, unit: Unit) -> bool:
        match self:
            case Requirement.GROUND:
                return not unit.is_aircraft
            case Requirement.INFANTRY:
                return unit.is_infantry
            case Requirement.AIR:
                return unit.is_aircraft
            case Requirement.LANDING:
                return unit.type is UnitType.AIRCRAFT


@dataclass(frozen=True, eq=False)
class Task:
    """Something that the mission wants done at one place, such as to claim a focal point.

    `Assignments` gives tasks to squads. A task is worth less the later a squad gets there.
    """

    purpose: str  # words that follow "to" in a hint, such as "claim Focal point 1"
    site: Shape
    reach: float  # how near to the site a model must come
    worth_by_delay: tuple[float, ...]  # points, if a squad is there as this turn ends, or the next, and so on
    requirement: Requirement = Requirement.GROUND
    garrison: int | None = None  # the garrison that the squad must be in
    extra_squad_share: float = 0.2  # what each further squad adds, as a share of the one before
    is_search: bool = False
    enemy_points: float | None = None  # expected there, if the side with more points there wins it
    min_move: float = 0  # the least move that a unit needs for it
    passenger: SquadId | None = None  # the squad that is to be picked up
    stays_aboard: bool = False  # a squad that is carried there does not get out

    @cached_property
    def middle(self) -> Point:
        return self.site.centroid.x, self.site.centroid.y

    def needs_final_step(self, flying: bool) -> bool:
        """Tell whether a squad that is in reach must still enter the garrison, or land."""
        return self.garrison is not None or (self.requirement is Requirement.LANDING and flying)

    def worth(self, delay: float) -> float:
        """Return its worth to a squad that needs `delay` more turns, which may be a fraction."""
        if delay >= self._too_late:
            return 0.0
        sooner, later, *_ = *self.worth_by_delay[int(delay) :], 0.0
        return sooner + (later - sooner) * (delay % 1)

    def worth_for_each(self, delays: Floats) -> Floats:
        """Return `worth` for each of an array of delays."""
        interpolated = np.interp(delays, range(len(self.worth_by_delay) + 1), (*self.worth_by_delay, 0))
        return interpolated * (delays < self._too_late)

    @property
    def _too_late(self) -> float:
        """Return the delay at which it is worth nothing. On the last turn, being nearly there is no use."""
        return len(self.worth_by_delay) if len(self.worth_by_delay) > 1 else 0.5


def worth_at_each_delay(
    values: PointValues, vp: Callable[[int], float], share: float = 1
) -> tuple[float, ...]:
    """Return a task's worth in points for each delay up to the game's end.

    `vp` gives its worth in VP, from the number of turns that would be left on arriving.
    """
    turns_left = values.turns_left
    return tuple(
        values.vp * share * vp(turns_left - delay) * _DISCOUNT_PER_TURN**delay
        for delay in range(turns_left + 1)
    )


def scenario_tasks(values: PointValues, side: int) -> Iterator[Task]:
    """Yield a side's tasks in a scenario: focal points, objectives and intel."""
    yield from _focal_point_tasks(values, side)
    yield from _objective_tasks(values)
    # A find is worth more, the sooner it is made.
    per_search = values.battle.rules.intel_per_search
    intel_worth = worth_at_each_delay(
        values,
        lambda turns_left: 1.2 * per_search + 0.2 * turns_left if turns_left else 0,
        values.vp_per_intel,
    )
    for building, owner in values.battle.state.intel_markers:
        if owner == side:
            yield Task(
                f"gather the intel in {garrisons.title(values.battle, building)}",
                values.battle.terrain.shapes[building],
                values.battle.rules.garrison_entry_range,
                intel_worth,
                Requirement.INFANTRY,
                building,
                extra_squad_share=0,
            )


def empty_aircraft_tasks(values: PointValues, side: int) -> Iterator[Task]:
    """Yield tasks for aircraft with nobody to carry.

    They fetch objectives (9.2.3), turn focal points neutral (9.4.5) and give air cover (9.4.7).
    """
    battle, count = values.battle, len(values.battle.setup.scenario.focal_points)
    claim_range = battle.rules.claim_range
    for task in _objective_tasks(values):
        if task.garrison is None and not task.is_search:
            yield replace(task, requirement=Requirement.LANDING, extra_squad_share=0)
    for i, (point, loyalty) in enumerate(zip(battle.focal_points, battle.state.loyalty, strict=True)):
        site = marker_shape(battle, point)
        if loyalty == 1 - side and values.distance_to_troops(1 - side, site) > claim_range + 3:
            rate = _vp_per_turn(values, i) / 2
            worth = worth_at_each_delay(values, lambda turns_left: min(turns_left + 1, 3), rate)
            yield Task(
                f"turn {point_name(i)} neutral",
                site,
                claim_range,
                worth,
                Requirement.LANDING,
                extra_squad_share=0,
            )
        if i < count and values.turns_left <= 1:
            worth = worth_at_each_delay(
                values, lambda turns_left: 1.2 / count * 0.3**turns_left, battle.rules.air_cover_vp
            )
            yield Task(
                f"give {point_name(i)} air cover",
                site,
                battle.rules.air_cover_range,
                worth,
                Requirement.AIR,
                extra_squad_share=0.6,
            )


def extraction_task(values: PointValues, side: int) -> Task:
    """Return the task of carrying an objective off the table (2.3)."""
    edges = shapely.MultiLineString([line.path for line in values.battle.entry_edges(side)])
    gain = max(values.gain_by_extracting(side), 0)
    worth = worth_at_each_delay(values, lambda turns_left: 1.6 + 0.2 * turns_left, gain)
    # A journey of several stages is often quicker than estimated, and heading home is safer anyway.
    late = (0.6 * worth[-1], 0.3 * worth[-1]) if values.turns_left else ()
    return Task(
        "carry the objective off the table", edges, -_OVER_THE_EDGE, (*worth, *late), stays_aboard=True
    )


def _focal_point_tasks(values: PointValues, side: int) -> Iterator[Task]:
    """Yield a task for each focal point: it pays for each turn that it is held or denied (9.4)."""
    battle, claim_range = values.battle, values.battle.rules.claim_range
    scoring_turns = max(battle.last_turn - battle.rules.first_scoring_turn + 1, 0)
    for i, (point, loyalty) in enumerate(zip(battle.focal_points, battle.state.loyalty, strict=True)):
        site = marker_shape(battle, point)
        enemy_distance = values.distance_to_troops(1 - side, site)
        if loyalty == side:  # it stays loyal, so a guard is worth only what might come
            verb, rate = (
                "guard",
                float(np.interp(enemy_distance, (claim_range + 6, claim_range + 22), (1.2, 0.4))),
            )
        elif enemy_distance <= claim_range:
            verb, rate = "contest", 1.2
        else:
            verb, rate = "claim", 1.2 if loyalty is None else 1.6
        rate *= _vp_per_turn(values, i)
        worth = worth_at_each_delay(values, lambda turns_left: min(turns_left + 1, scoring_turns), rate)
        yield Task(f"{verb} {point_name(i)}", site, claim_range, worth, extra_squad_share=0.25)


def _vp_per_turn(values: PointValues, index: int) -> float:
    """Return the VP that a focal point gives in a turn. One that a search has found gives intel (9.3.2)."""
    if index < len(values.battle.setup.scenario.focal_points):
        return values.vp_per_point
    return values.vp_per_intel * values.battle.rules.found_point_intel


def _objective_tasks(values: PointValues) -> Iterator[Task]:
    """Yield a task for each objective that is hidden or lying on the table (9.2).

    A squad searches from the turn after it arrives, and needs about two more turns to get home.
    """
    battle = values.battle
    for i, objective in enumerate(battle.state.objectives):
        name, garrison = objectives.objective_name(i), garrison_at(battle.terrain, objective.at)
        scale = values.objective_scale(objective)
        if objective.status is ObjectiveStatus.HIDDEN:
            purpose = f"search for {name}"
            worth = worth_at_each_delay(values, lambda turns_left: 3 * (1 - 0.7**turns_left), scale)
        elif objective.status is ObjectiveStatus.LYING:
            purpose = f"pick up {name}"
            worth = worth_at_each_delay(values, lambda turns_left: min(1.6 + 0.5 * turns_left, 3), scale)
        else:
            continue
        is_hidden = objective.status is ObjectiveStatus.HIDDEN
        if garrison is not None and garrisons.is_building(battle, garrison):
            site = battle.terrain.shapes[garrison]
            reach: float = battle.rules.garrison_entry_range
            requirement = Requirement.INFANTRY
        else:
            site, garrison, requirement = shapely.Point(objective.at), None, Requirement.GROUND
            reach = battle.rules.search_range if is_hidden else objectives.pick_up_range(battle, objective.at)
        yield Task(
            purpose,
            site,
            reach,
            worth,
            requirement,
            garrison,
            extra_squad_share=0.5 if is_hidden else 0.1,
            is_search=is_hidden,
        )
