"""What it is worth to have a unit stand somewhere: the mission, its attacks, and the enemy's reply."""

from functools import cached_property
from math import fsum

import numpy as np

from game.systems.skirmish.rules.state.ids import NO_UNIT, UnitId
from game.systems.skirmish.rules.state.squads import ENGAGED
from game.systems.zone_mortalis.bot import matchups, travel
from game.systems.zone_mortalis.bot.assignments import Errand, heart_of, is_character
from game.systems.zone_mortalis.bot.evaluation import Outlook
from game.systems.zone_mortalis.bot.matchups import points_of
from game.systems.zone_mortalis.rules.proposals.volleys import best_at, toll
from game.systems.zone_mortalis.rules.queries.charging import may_charge
from game.systems.zone_mortalis.rules.queries.modifiers import aura_over, is_in_cover
from game.systems.zone_mortalis.rules.queries.shooting import Guns
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import distance, length
from game.table.rays import Floats, clear, norm

LONG_SHOT = 0.15  # a charge with less chance than this is not tried

_AURA = 0.04  # of the points of each unit that is in one
_COVER = 0.75  # of the enemy's fire that still tells
_SCREENED = 0.25  # the same, for a character behind its friends
_ROUND_THE_CORNER = 0.6  # the share of a unit that gets a shot by moving into sight
_REACTION = 0.4  # of a full volley, which is about what a charger has to face


class Prospect:
    """One unit in a position that might come about. No model is lost between the outlook's and this one."""

    def __init__(self, outlook: Outlook, battle: Battle, unit: UnitId) -> None:
        self._outlook, self.battle, self._unit = outlook, battle, unit
        self._foes, self.engaged = battle.on_board(1 - outlook.side), battle.engaged_with(unit)

    def worth(self, errand: Errand | None) -> float:
        """Before it shoots and charges."""
        attacks = self.volley[0] + self.charge[0]
        return (
            self.standing()
            + attacks
            + self._outlook.exposure(self.battle)
            + self._auras()
            + self.progress(errand)
        )

    def standing(self) -> float:
        """Once it has done both."""
        outlook = self._outlook
        fight = self._fight(self.engaged, self._unit in self.battle.turn.charged) if self.engaged else 0.0
        return outlook.holdings(self.battle) + fight - outlook.skill.caution * self.danger

    def progress(self, errand: Errand | None) -> float:
        """A turn saved on the way to an objective is about a round more on it."""
        if errand is None:
            return 0.0
        outlook, battle, unit = self._outlook, self.battle, self._unit
        way = travel.trip(battle, unit, errand.goal)
        to_go = 0.7 * max(way.nearest - errand.slack, 0) + 0.3 * max(way.average - errand.slack, 0)
        turns = to_go / travel.pace(battle, unit)
        if way.barrier is not None and not self.engaged:
            guns, target = Guns(battle, unit), AirlockTarget(way.barrier)
            turns -= 0.9 * guns.odds(best_at(guns, target), target)[1]
        rate = outlook.objective if errand.is_objective else 0.5 * outlook.vp
        return -turns * rate * (1.0 if outlook.rounds_left > 1 else 0.1)

    @cached_property
    def volley(self) -> tuple[float, UnitId]:
        """The worth of its best one, and at whom."""
        guns = Guns(self.battle, self._unit)
        in_view = (foe for foe in self._foes if np.isfinite(self._gaps[foe]).any())
        aimed = ((foe, shots) for foe in in_view if (shots := best_at(guns, foe)))
        volleys = ((self._outlook.loss(foe, toll(guns, shots, foe)), foe) for foe, shots in aimed)
        return max(volleys, default=(0.0, NO_UNIT))

    @cached_property
    def charge(self) -> tuple[float, UnitId]:
        battle, unit, charges = self.battle, self._unit, [(0.0, NO_UNIT)]
        for foe in self._foes if may_charge(battle, unit) else ():
            gap = float(self._gaps[foe].min())
            if np.isfinite(gap) and (chance := matchups.charge_chance(battle, gap - ENGAGED)) >= LONG_SHOT:
                reaction = self._outlook.loss(unit, _REACTION * matchups.shooting(battle, foe, unit, gap))
                charges.append((chance * self._fight([foe], True) - reaction, foe))
        return max(charges)

    @cached_property
    def danger(self) -> float:
        """What the enemies that are not fighting could do to it in their next turn."""
        outlook, battle = self._outlook, self.battle
        if outlook.has_last_word and outlook.rounds_left == 1:
            return 0.0
        threats = (self._threat(foe) for foe in self._foes if not battle.engaged_with(foe))
        return outlook.loss(self._unit, fsum(threats))

    def _threat(self, foe: UnitId) -> float:
        battle, unit, move = self.battle, self._unit, self.battle.profile(foe).move
        gaps, heart = self._gaps[foe], heart_of(battle, foe)
        if np.isfinite(gap := float(gaps.min())):
            share = max(float(np.isfinite(gaps).any(axis=0).mean()), _ROUND_THE_CORNER)
        else:
            path = travel.walk(battle, unit, heart, travel.open_to(battle, 1 - self._outlook.side)).path
            if len(path) < 2:
                return 0.0
            doors = [along for along, _ in travel.closed_on(battle, path, battle.deck)]
            in_sight = min([distance(*path[:2]), *doors])  # from its last corner, or its last airlock
            reach = move + 0.7 * max(distance(heart, at) for at in battle.places_of(foe).values()) + 1
            if length(path) - in_sight > reach:
                return 0.0
            gap, share = length(path) - (reach - move), _ROUND_THE_CORNER * (0.7 if doors else 1)
        share *= (not self.engaged) * (_COVER if is_in_cover(battle, unit) else 1)
        share *= _SCREENED if self._is_screened(foe) else 1
        blows = matchups.charge_chance(battle, gap - move - ENGAGED) * matchups.fighting(battle, foe, unit)
        return share * matchups.shooting(battle, foe, unit, gap - move) + 0.7 * blows

    def _is_screened(self, foe: UnitId) -> bool:
        battle, unit = self.battle, self._unit
        if not is_character(battle, unit):
            return False
        at, heart = heart_of(battle, unit), heart_of(battle, foe)
        friends = (battle.at(own) for own in battle.enemies(1 - self._outlook.side))
        return any(distance(own, heart) < distance(at, heart) and distance(own, at) < 6 for own in friends)

    def _fight(self, foes: list[UnitId], strikes_first: bool) -> float:
        """This turn's blows, and some of the next's."""
        outlook, battle, unit = self._outlook, self.battle, self._unit
        dealt = {foe: matchups.fighting(battle, unit, foe) for foe in foes}
        victim = max(foes, key=lambda foe: outlook.loss(foe, dealt[foe]))
        felled = min(dealt[victim] / points_of(battle, victim), 1) * (0.8 if strikes_first else 0.4)
        taken = fsum(
            matchups.fighting(battle, foe, unit)
            * (1 - felled * (foe == victim))
            / max(len(battle.engaged_with(foe)), 1)
            for foe in foes
        )
        return outlook.loss(victim, 1.3 * dealt[victim]) - outlook.loss(unit, 1.3 * taken)

    def _auras(self) -> float:
        battle = self.battle
        units = battle.on_board(self._outlook.side) if battle.profile(self._unit).aura else [self._unit]
        return _AURA * fsum(points_of(battle, unit) for unit in units if aura_over(battle, unit))

    @cached_property
    def _gaps(self) -> dict[UnitId, Floats]:
        """From each of its models, by row, to each of an enemy unit's. Infinite where a wall is between."""
        battle, found = self.battle, {}
        own = np.array(list(battle.places_of(self._unit).values()))
        for foe in self._foes:
            others = np.array(list(battle.places_of(foe).values()))
            starts, ends = own.repeat(len(others), axis=0), np.tile(others, (len(own), 1))
            gaps = norm(starts - ends) - battle.profile(self._unit).radius - battle.profile(foe).radius
            found[foe] = np.where(clear(starts, ends, battle.deck.edges), gaps, np.inf).reshape(len(own), -1)
        return found
