"""The things that a mission wants done, and what each is worth by how soon a squad gets there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.bot.evaluation.values import Stakes
from game.systems.eggzone.rules.army.units import Unit, UnitType
from game.systems.eggzone.rules.queries import garrisons, objectives
from game.systems.eggzone.rules.queries.focal_points import AIR_COVER, CLAIM, point_name
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.state import Status
from game.systems.eggzone.rules.steps.searching import REACH
from game.table.measure import Point
from game.table.rays import Floats

_HASTE = 0.93  # sooner is better even where the score is the same, since plans go wrong
_OVER_THE_EDGE = 0.01  # inches further to go, since getting to the edge is not yet getting off


class Needs(Enum):
    GROUND = auto()
    INFANTRY = auto()
    AIR = auto()
    LANDING = auto()

    def are_met_by(self, unit: Unit) -> bool:
        if self is Needs.LANDING:
            return unit.type is UnitType.AIRCRAFT
        return unit.is_infantry if self is Needs.INFANTRY else unit.is_aircraft == (self is Needs.AIR)


@dataclass(frozen=True, eq=False)
class Errand:
    deed: str  # follows "to"
    site: Shape
    reach: float
    by_delay: tuple[float, ...]  # its worth if the squad is there as this turn ends, or the next, and so on
    needs: Needs = Needs.GROUND
    indoors: int | None = None  # the garrison that it must be in
    crowding: float = 0.2  # what a further squad adds, beside the one before
    is_a_search: bool = False
    outweigh: float | None = None  # the enemy's points there, where it goes to the side with more
    least_move: float = 0
    client: str = ""  # the squad that is to be picked up
    stays_aboard: bool = False  # a squad that is carried there does not get out

    @cached_property
    def middle(self) -> Point:
        return self.site.centroid.x, self.site.centroid.y

    def takes_a_further_step(self, flying: bool) -> bool:
        """Whether a squad in reach must still enter, or land."""
        return self.indoors is not None or (self.needs is Needs.LANDING and flying)

    def worth(self, delay: float) -> float:
        if delay >= self._too_late:
            return 0.0
        sooner, later, *_ = *self.by_delay[int(delay) :], 0.0
        return sooner + (later - sooner) * (delay % 1)

    def worths(self, delays: Floats) -> Floats:
        return np.interp(delays, range(len(self.by_delay) + 1), (*self.by_delay, 0)) * (
            delays < self._too_late
        )

    @property
    def _too_late(self) -> float:
        """On the last turn, to be nearly there is nothing."""
        return len(self.by_delay) if len(self.by_delay) > 1 else 0.5


def by_delay(stakes: Stakes, vp: Callable[[int], float], share: float = 1) -> tuple[float, ...]:
    """`vp` is given the turns that would be left on arriving."""
    left = stakes.turns_left
    return tuple(stakes.vp * share * vp(left - delay) * _HASTE**delay for delay in range(left + 1))


def of_the_scenario(stakes: Stakes, side: int) -> Iterator[Errand]:
    yield from _focal_points(stakes, side)
    yield from _objectives(stakes)
    for building, owner in stakes.battle.state.intel_markers:
        if owner == side:
            yield Errand(
                f"gather the intel in {garrisons.title(stakes.battle, building)}",
                stakes.battle.terrain.shapes[building],
                garrisons.ENTRY,
                by_delay(stakes, lambda left: (0.6 + 0.1 * left) * (left > 0)),
                Needs.INFANTRY,
                building,
                crowding=0,
            )


def for_empty_aircraft(stakes: Stakes, side: int) -> Iterator[Errand]:
    """9.4.5, 9.4.7"""
    battle, count = stakes.battle, len(stakes.battle.setup.scenario.focal_points)
    for i, (point, loyalty) in enumerate(zip(battle.focal_points, battle.state.loyalty, strict=True)):
        site = garrisons.site_of(battle, point)
        if loyalty == 1 - side and stakes.nearest_troops(1 - side, site) > CLAIM + 3:
            worth = by_delay(stakes, lambda left: 0.25 * min(left + 1, 3))
            yield Errand(f"turn {point_name(i)} neutral", site, CLAIM, worth, Needs.LANDING, crowding=0)
        if i < count and stakes.turns_left <= 1:
            worth = by_delay(stakes, lambda left: 1.2 / count * 0.3**left)
            yield Errand(f"give {point_name(i)} air cover", site, AIR_COVER, worth, Needs.AIR, crowding=0.6)


def homeward(stakes: Stakes, side: int) -> Errand:
    """2.3"""
    edges = shapely.MultiLineString([line.path for line in stakes.battle.entries(side)])
    worth = by_delay(stakes, lambda left: 1.6 + 0.2 * left)
    # A journey of several stages often goes quicker than it is reckoned, and homeward is safer anyway.
    late = (0.6 * worth[-1], 0.3 * worth[-1]) if stakes.turns_left else ()
    return Errand(
        "carry the objective off the table", edges, -_OVER_THE_EDGE, (*worth, *late), stays_aboard=True
    )


def _focal_points(stakes: Stakes, side: int) -> Iterator[Errand]:
    """9.4: half a VP for each turn that it is held, or kept from the enemy."""
    battle, scoring_turns = stakes.battle, stakes.battle.setup.scenario.turns - 1
    for i, (point, loyalty) in enumerate(zip(battle.focal_points, battle.state.loyalty, strict=True)):
        site = garrisons.site_of(battle, point)
        enemy = stakes.nearest_troops(1 - side, site)
        if loyalty == side:  # it stays loyal, so a guard is worth only what might come
            verb, rate = "guard", float(np.interp(enemy, (CLAIM + 6, 25), (0.6, 0.2)))
        else:
            verb, rate = ("contest", 0.6) if enemy <= CLAIM else ("claim", 0.6 if loyalty is None else 0.8)
        worth = by_delay(stakes, lambda left: min(left + 1, scoring_turns), rate)
        yield Errand(f"{verb} {point_name(i)}", site, CLAIM, worth, crowding=0.25)


def _objectives(stakes: Stakes) -> Iterator[Errand]:
    """9.2: a squad searches from the turn after it arrives, and needs about two more to get home."""
    battle = stakes.battle
    for i, objective in enumerate(battle.state.objectives):
        name, garrison = objectives.name(i), garrison_at(battle.terrain, objective.at)
        if objective.status is Status.HIDDEN:
            deed, worth = f"search for {name}", by_delay(stakes, lambda left: 3 * (1 - 0.7**left))
        elif objective.status is Status.LYING:
            deed, worth = f"pick up {name}", by_delay(stakes, lambda left: min(1.6 + 0.5 * left, 3))
        else:
            continue
        is_hidden = objective.status is Status.HIDDEN
        if garrison is not None and garrisons.is_building(battle, garrison):
            site, reach, needs = battle.terrain.shapes[garrison], garrisons.ENTRY, Needs.INFANTRY
        else:
            site, garrison, needs = shapely.Point(objective.at), None, Needs.GROUND
            reach = REACH if is_hidden else objectives.PICK_UP
        yield Errand(deed, site, reach, worth, needs, garrison, 0.5 if is_hidden else 0.1, is_hidden)
