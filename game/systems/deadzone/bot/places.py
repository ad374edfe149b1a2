"""What each cube is worth to one model, in VP, as a place to end its activation."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from math import fsum

from game.systems.deadzone.bot.evaluation import Judge
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway
from game.systems.deadzone.rules.actions.melee import Fight
from game.systems.deadzone.rules.actions.movement import Climb, Move, Teleport
from game.systems.deadzone.rules.actions.shooting import Shoot, weapons_for
from game.systems.deadzone.rules.army.forces import Skill
from game.systems.deadzone.rules.queries.centre import centre
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import HALVES, Action, Aggression, State
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.state import Figure
from game.table.cubes import Square, centre_of

_LATER = 0.7  # what next round's gain is worth now
_DELAY = 0.8  # what is left of a gain for each short action on the way to it
_CENTRE, _SECOND = 0.7, 0.25  # shares of the centre's VP, for the first model there and for another
_ANYWAY = 0.3  # of an enemy's attack, that counts even if it has a better one
_CROWD = 0.12  # VP for each friend in the cube, since area fire hits them all
_RAGE = 0.04  # of a model's use: what being enraged adds, if it has no Shoot to lose


class Places:
    def __init__(self, judge: Judge, model: ModelId) -> None:
        self.judge, self.battle, self.model = judge, judge.battle, model
        self.centre = centre(self.battle)
        self.danger = cache(self._danger)

    def worth(self, square: Square, aggression: Aggression) -> float:
        judge = self.judge
        later = 0.0 if judge.is_last_round else self._prospect(square) + self._temper(aggression)
        return (
            self._holding(square)
            + _LATER * later
            - judge.wits.caution * self.danger(square)
            - _CROWD * len({*self.battle.fighters(square, judge.side)} - {self.model})
            - judge.cowed(self.model, aggression)
            + judge.error(f"{self.model}/{square}") / 8
        )

    @cached_property
    def goals(self) -> dict[Square, tuple[float, Square]]:
        """From each square, the best place to make for, and what is left of its worth after the journey."""
        found: dict[Square, tuple[float, Square]] = {}
        queue = sorted((-self._promise(own), own, own) for own in self.battle.cubes.squares)
        while queue:
            loss, square, goal = heappop(queue)
            if square not in found:
                found[square] = -loss, goal
                for other, halves in _ways(self.battle.setup, self.model, square):
                    heappush(queue, (loss * _DELAY**halves, other, goal))
        return found

    def opening(self, square: Square) -> float:
        """Its best attack from there. In an enemy's cube, that is the Fight for moving in."""
        there = self._alert.moved(self.model, square)
        attacks = (own for foe in there.enemies(self.judge.side) for own in _attacks(there, self.model, foe))
        return max([0.0, *map(self.judge.gain, attacks)])

    @cached_property
    def _alert(self) -> Battle:
        return self.battle.with_aggression(self.model, Aggression.ALERT).this_turn(done=())

    def _promise(self, square: Square) -> float:
        return self.opening(square) + self._holding(square)

    def _prospect(self, square: Square) -> float:
        """In melee it is going nowhere, and has lost the dice for moving in."""
        is_held = self.battle.fighters(square, 1 - self.judge.side)
        return self._promise(square) * _DELAY if is_held else self.goals[square][0]

    def _holding(self, square: Square) -> float:
        if square not in self.centre:
            return 0.0
        there = {model for own in self.centre for model in self.battle.fighters(own, self.judge.side)}
        return self.battle.setup.mission.centre_vp * (_SECOND if there - {self.model} else _CENTRE)

    def _temper(self, aggression: Aggression) -> float:
        """Rage suits a model with no gun. A berserk one goes where it must, and not where it should."""
        if aggression <= Aggression.ALERT:
            return 0.0
        share = -aggression / 2 if self.battle.profile(self.model).weapons else _RAGE
        return self.judge.use(self.model) * (share - 2 * _RAGE * (aggression is Aggression.BERSERK))

    def _danger(self, square: Square) -> float:
        """An enemy that has a good target already adds little, since it would have attacked someone."""
        there = self._alert.moved(self.model, square)
        threats = ((self._threat(there, foe, self.model), other) for foe, other in self._distractions.items())
        return fsum(max(own - other, own * _ANYWAY) for own, other in threats)

    @cached_property
    def _distractions(self) -> dict[ModelId, float]:
        """For each enemy that can still act, its best attack on any other model."""
        battle, side = self.battle, self.judge.side
        friends = [own for own in battle.models_on_board(side) if own != self.model]
        return {
            foe: max((self._threat(battle, foe, own) for own in friends), default=0)
            for foe in battle.models_on_board(1 - side)
            if not self.judge.is_spent(foe) and battle.aggression(foe) is not Aggression.SUPPRESSED
        }

    def _threat(self, battle: Battle, foe: ModelId, victim: ModelId) -> float:
        """Its best attack, from where it is or by moving in."""
        halves = HALVES + battle.has(foe, Skill.FAST) - (battle.aggression(foe) is Aggression.PINNED)
        attacks, square = list(_attacks(battle, foe, victim, is_moving_in=False)), battle.squares[victim]
        if not battle.engaged_with(foe) and square in _reach(battle.setup, foe, battle.squares[foe], halves):
            attacks += _attacks(battle.moved(foe, square), foe, victim)
        return max([0.0, *map(self.judge.gain, attacks)])


def _attacks(battle: Battle, model: ModelId, foe: ModelId, is_moving_in: bool = True) -> Iterator[Deed]:
    """Its main attack on one enemy, if it could make that with a fresh activation."""
    attack: Deed
    if battle.squares[model] == battle.squares[foe]:
        attack = Fight(battle, model, foe, is_moving_in)
    elif battle.engaged_with(model):
        return
    elif weapons_for(battle, model, Action.SHOOT):
        attack = Shoot(battle, model, foe)
    elif weapons_for(battle, model, Action.BLAZE_AWAY):
        attack = BlazeAway(battle, model, battle.squares[foe])
    else:
        return
    if attack.check():
        yield attack


@lru_cache(maxsize=1 << 13)
def _ways(setup: Setup, model: ModelId, square: Square) -> list[tuple[Square, int]]:
    """Each step that it could take on an empty board, with the halves of an activation that it costs."""
    alone = Battle(setup, State({model: Figure(1, centre_of(square))}))
    steps: list[Move] = [
        kind(alone, model, own) for own in alone.cubes.around(square) for kind in (Move, Climb)
    ]
    if alone.has(model, Skill.TELEPORT):
        steps += [Teleport(alone, model, own) for own in alone.cubes.squares]
    return [(step.square, 1 + step.is_long) for step in steps if step.check_way() and step.check()]


@lru_cache(maxsize=1 << 13)
def _reach(setup: Setup, model: ModelId, square: Square, halves: int) -> frozenset[Square]:
    onward = (
        _reach(setup, model, to, halves - cost) for to, cost in _ways(setup, model, square) if cost <= halves
    )
    return frozenset({square}.union(*onward))
