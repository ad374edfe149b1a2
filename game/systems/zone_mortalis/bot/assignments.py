"""Sharing the objectives out between a side's units."""

from functools import cached_property
from itertools import combinations
from math import fsum
from typing import NamedTuple

from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot import travel
from game.systems.zone_mortalis.bot.evaluation import Outlook
from game.systems.zone_mortalis.bot.matchups import points_of
from game.systems.zone_mortalis.bot.travel import Trip
from game.systems.zone_mortalis.rules.army.forces import CHARACTER
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, distance, middle_of

_SPARE = 0.12  # of an objective, each round: what a unit with none is worth as a hunter or an escort
_NEARBY = 14.0  # an enemy that has further to walk is no rival for an objective

Shares = dict[UnitId, int | None]


class Errand(NamedTuple):
    goal: Point
    name: str  # completes “towards ...”
    slack: float  # how far short of the goal will do
    is_objective: bool = False


def is_character(battle: Battle, unit: UnitId) -> bool:
    return CHARACTER in battle.profile(unit).keywords


def heart_of(battle: Battle, unit: UnitId) -> Point:
    """The place of its most central model."""
    places = battle.places_of(unit).values()
    middle = middle_of(places)
    return min(places, key=lambda at: distance(at, middle))


class Postings:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._battle, battle = outlook, outlook.battle, outlook.battle
        self.sites = objectives.sites(battle) if outlook.objective else []
        self._units = [unit for unit in battle.living(outlook.side) if unit not in battle.state.reserves]
        self._weights = {
            unit: points_of(battle, unit) + 3 * len(battle.members(unit))  # since heads are what is counted
            for side in (0, 1)
            for unit in battle.living(side)
        }

    def errand(self, unit: UnitId) -> Errand | None:
        """An objective, or else a unit to keep company, or else an enemy to hunt."""
        battle, side = self._battle, self._outlook.side
        if (site := self._shares.get(unit)) is not None:
            return self.to_site(site)
        squads = [own for own in battle.on_board(side) if not is_character(battle, own)]
        if is_character(battle, unit) and (friend := self.nearest(unit, squads)):
            return Errand(heart_of(battle, friend), battle.name(friend), 3.0)
        if foe := self.nearest(unit, battle.on_board(1 - side)):
            return Errand(heart_of(battle, foe), battle.name(foe), 6.0)
        return None

    def to_site(self, site: int) -> Errand:
        return Errand(self.sites[site], f"objective {site + 1}", objectives.CLAIM - 1, True)

    def way(self, unit: UnitId) -> Trip | None:
        errand = self.errand(unit)
        found = errand and travel.trip(self._battle, unit, errand.goal)
        return found if found and found.path else None

    def nearest(self, unit: UnitId, others: list[UnitId]) -> UnitId | None:
        battle, deck = self._battle, travel.open_to(self._battle, self._outlook.side)
        return min(
            others,
            key=lambda own: travel.walk(battle, unit, heart_of(battle, own), deck).nearest,
            default=None,
        )

    def gain_from(self, unit: UnitId, site: int) -> float:
        """The rounds of an objective that a unit would add by appearing on it."""
        posted = [(self._rounds[own, site], own) for own, given in self._shares.items() if given == site]
        return self._yield(site, [*posted, (self._outlook.rounds_left + 1, unit)]) - self._yield(site, posted)

    @cached_property
    def _shares(self) -> Shares:
        """The unit and objective that add most are paired, and then the next. Then units may swap."""
        shares: Shares = dict.fromkeys(self._units)
        while True:
            idle = [unit for unit, site in shares.items() if site is None]
            steps = [shares | {unit: site} for unit in idle for site in range(len(self.sites))]
            if (best := max([shares, *steps], key=self._worth)) is shares:
                break
            shares = best
        for one, other in combinations(self._units, 2):
            shares = max(shares, shares | {one: shares[other], other: shares[one]}, key=self._worth)
        return shares

    def _worth(self, shares: Shares) -> float:
        posted: dict[int, list[tuple[float, UnitId]]] = {}
        spare = 0.0
        for unit, site in shares.items():
            if site is None:
                spare += _SPARE * self._outlook.rounds_left
            else:
                posted.setdefault(site, []).append((self._rounds[unit, site], unit))
        return spare + fsum(self._yield(site, own) for site, own in posted.items())

    def _yield(self, site: int, posted: list[tuple[float, UnitId]]) -> float:
        """Each unit adds to the chance of holding it, for the rounds from its own arrival."""
        total, weight, chance, rivals = 0.0, 0.0, 0.0, self._rivals[site]
        for rounds, unit in sorted(posted, reverse=True):
            weight += self._weights[unit]
            before, chance = chance, weight / (weight + rivals)
            total += rounds * (chance - before)
        return total * (1 + 0.5 * min(rivals / 100, 1))  # to take one from the enemy counts for more

    @cached_property
    def _rounds(self) -> dict[tuple[UnitId, int], float]:
        """For which each unit could be on each objective."""
        outlook, battle, rounds = self._outlook, self._battle, {}
        for site, at in enumerate(self.sites):
            hazard = battle.hazard_at(at)
            for unit in self._units:
                to_go = max(travel.trip(battle, unit, at).nearest - objectives.CLAIM, 0)
                turns = to_go / travel.pace(battle, unit) + 0.5 * (to_go > 0 and unit in battle.turn.acted)
                comfort = max(1 + outlook.suffering(unit, hazard) / outlook.objective, 0.2) if hazard else 1
                held = max(outlook.rounds_left + 0.2 - turns, 0)
                rounds[unit, site] = held * comfort * outlook.whim(f"{unit} {site}")
        return rounds

    @cached_property
    def _rivals(self) -> list[float]:
        """The weight of the enemy near each objective. A unit near several is split between them."""
        battle, enemy = self._battle, 1 - self._outlook.side
        deck, rivals = travel.open_to(battle, enemy), [0.0] * len(self.sites)
        for foe in battle.on_board(enemy):
            pulls = [max(1 - travel.walk(battle, foe, at, deck).nearest / _NEARBY, 0) for at in self.sites]
            for site, pull in enumerate(pulls):
                rivals[site] += self._weights[foe] * pull / max(fsum(pulls), 1)
        return rivals
