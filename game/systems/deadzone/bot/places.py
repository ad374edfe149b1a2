"""What each cube is worth to one model, in VP, as a place to end its activation."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from math import fsum

from game.systems.deadzone.bot.evaluation import Evaluation
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway
from game.systems.deadzone.rules.actions.melee import Fight
from game.systems.deadzone.rules.actions.movement import Climb, MoveAction, Teleport
from game.systems.deadzone.rules.actions.shooting import Shoot, weapons_for
from game.systems.deadzone.rules.army.forces import Skill
from game.systems.deadzone.rules.queries.centre import centre
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import HALVES, Action, Aggression, State
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.state import ModelState
from game.table.cubes import Square, centre_of

_NEXT_ROUND_WEIGHT = 0.7  # the fraction of next round's gain that counts in this round
_DELAY = 0.8  # the fraction of a gain that is left after each short action on the way to it
_FIRST_ON_CENTRE = 0.7  # the fraction of the centre's VP that counts for the first model there
_SECOND_ON_CENTRE = 0.25  # the fraction that counts for each further model
_MIN_THREAT = 0.3  # the fraction of an enemy's attack that counts even if it has a better target
_CROWDING_VP = 0.12  # the VP lost for each friend in the cube, since area fire hits them all
_RAGE = 0.04  # the fraction that being enraged adds to the future value of a model with no gun


class PlaceValues:
    """Puts a value on each square as a place for one model to end its activation. See `worth`."""

    def __init__(self, evaluation: Evaluation, model: ModelId) -> None:
        self.evaluation, self.battle, self.model = evaluation, evaluation.battle, model
        self.centre = centre(self.battle)
        self.danger = cache(self._danger)

    def worth(self, square: Square, aggression: Aggression) -> float:
        """Return the VP that it is worth for the model to end in a square, at some step of aggression."""
        evaluation = self.evaluation
        later = (
            0.0 if evaluation.is_last_round else self._next_round_worth(square) + self._rage_worth(aggression)
        )
        return (
            self._centre_worth(square)
            + _NEXT_ROUND_WEIGHT * later
            - evaluation.difficulty.caution * self.danger(square)
            - _CROWDING_VP * len({*self.battle.fighters(square, evaluation.side)} - {self.model})
            - evaluation.suppression_loss(self.model, aggression)
            + evaluation.error(f"{self.model}/{square}") / 8
        )

    @cached_property
    def goals(self) -> dict[Square, tuple[float, Square]]:
        """For each square, the worth of the best goal less the cost of the journey there, and that goal."""
        found: dict[Square, tuple[float, Square]] = {}
        queue = sorted((-self._goal_worth(square), square, square) for square in self.battle.cubes.squares)
        while queue:
            loss, square, goal = heappop(queue)
            if square not in found:
                found[square] = -loss, goal
                for other, halves in _steps_from(self.battle.setup, self.model, square):
                    heappush(queue, (loss * _DELAY**halves, other, goal))
        return found

    def best_attack_gain(self, square: Square) -> float:
        """Return the gain of the model's best attack from a square.

        In an enemy's cube, that is the Fight for moving in.
        """
        there = self._fresh_battle.moved(self.model, square)
        attacks = (
            attack
            for enemy in there.enemy_models(self.evaluation.side)
            for attack in _attacks(there, self.model, enemy)
        )
        return max([0.0, *map(self.evaluation.gain, attacks)])

    @cached_property
    def _fresh_battle(self) -> Battle:
        """The position with the model alert, and with none of its actions used."""
        return self.battle.with_aggression(self.model, Aggression.ALERT).replace_turn(done=())

    def _goal_worth(self, square: Square) -> float:
        return self.best_attack_gain(square) + self._centre_worth(square)

    def _next_round_worth(self, square: Square) -> float:
        """Return what the model could gain next round from a square.

        In melee it can go nowhere, and has lost the dice for moving in.
        """
        is_held = self.battle.fighters(square, 1 - self.evaluation.side)
        return self._goal_worth(square) * _DELAY if is_held else self.goals[square][0]

    def _centre_worth(self, square: Square) -> float:
        if square not in self.centre:
            return 0.0
        holders = {
            model
            for centre_square in self.centre
            for model in self.battle.fighters(centre_square, self.evaluation.side)
        }
        return self.battle.setup.mission.centre_vp * (
            _SECOND_ON_CENTRE if holders - {self.model} else _FIRST_ON_CENTRE
        )

    def _rage_worth(self, aggression: Aggression) -> float:
        """Return what being enraged or berserk is worth.

        Rage suits a model with no gun, but a berserk one cannot choose where it goes.
        """
        if aggression <= Aggression.ALERT:
            return 0.0
        share = -aggression / 2 if self.battle.profile(self.model).weapons else _RAGE
        if aggression is Aggression.BERSERK:
            share -= 2 * _RAGE
        return self.evaluation.future_value(self.model) * share

    def _danger(self, square: Square) -> float:
        """Return the VP that enemies could gain by attacking the model in a square.

        An enemy that already has a good target adds little, since it would have attacked someone.
        """
        there = self._fresh_battle.moved(self.model, square)
        threats = (
            (self._threat(there, enemy, self.model), alternative)
            for enemy, alternative in self._other_targets.items()
        )
        return fsum(max(threat - alternative, threat * _MIN_THREAT) for threat, alternative in threats)

    @cached_property
    def _other_targets(self) -> dict[ModelId, float]:
        """For each enemy that can still act, the gain of its best attack on any other model."""
        battle, side = self.battle, self.evaluation.side
        friends = [friend for friend in battle.models_on_board(side) if friend != self.model]
        return {
            enemy: max((self._threat(battle, enemy, friend) for friend in friends), default=0)
            for enemy in battle.models_on_board(1 - side)
            if not self.evaluation.is_spent(enemy) and battle.aggression(enemy) is not Aggression.SUPPRESSED
        }

    def _threat(self, battle: Battle, enemy: ModelId, victim: ModelId) -> float:
        """Return the gain of an enemy's best attack on a victim, from where it is or by moving in."""
        halves = HALVES
        if battle.has(enemy, Skill.FAST):
            halves += 1
        if battle.aggression(enemy) is Aggression.PINNED:
            halves -= 1
        attacks, square = list(_attacks(battle, enemy, victim, is_moving_in=False)), battle.squares[victim]
        if not battle.engaged_with(enemy) and square in _reachable(
            battle.setup, enemy, battle.squares[enemy], halves
        ):
            attacks += _attacks(battle.moved(enemy, square), enemy, victim)
        return max([0.0, *map(self.evaluation.gain, attacks)])


def _attacks(
    battle: Battle, model: ModelId, enemy: ModelId, is_moving_in: bool = True
) -> Iterator[ModelAction]:
    """Yield a model's main attack on one enemy, if it could make it with a fresh activation."""
    attack: ModelAction
    if battle.squares[model] == battle.squares[enemy]:
        attack = Fight(battle, model, enemy, is_moving_in)
    elif battle.engaged_with(model):
        return
    elif weapons_for(battle, model, Action.SHOOT):
        attack = Shoot(battle, model, enemy)
    elif weapons_for(battle, model, Action.BLAZE_AWAY):
        attack = BlazeAway(battle, model, battle.squares[enemy])
    else:
        return
    if attack.check():
        yield attack


@lru_cache(maxsize=1 << 13)
def _steps_from(setup: Setup, model: ModelId, square: Square) -> list[tuple[Square, int]]:
    """Return each square that a model could step to on an empty board, with its cost in halves."""
    alone = Battle(setup, State({model: ModelState(1, centre_of(square))}))
    steps: list[MoveAction] = [
        move_type(alone, model, to) for to in alone.cubes.around(square) for move_type in (MoveAction, Climb)
    ]
    if alone.has(model, Skill.TELEPORT):
        steps += [Teleport(alone, model, to) for to in alone.cubes.squares]
    return [(step.square, step.halves) for step in steps if step.check_terrain() and step.check()]


@lru_cache(maxsize=1 << 13)
def _reachable(setup: Setup, model: ModelId, square: Square, halves: int) -> frozenset[Square]:
    onward = (
        _reachable(setup, model, to, halves - cost)
        for to, cost in _steps_from(setup, model, square)
        if cost <= halves
    )
    return frozenset({square}.union(*onward))
