"""What an attack is worth, in VP, using the odds that the rules work out."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from math import fsum
from statistics import fmean
from typing import NamedTuple

from game.bot import noise
from game.bot.advice import Strength
from game.engine.odds import Odds
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway, is_watching
from game.systems.deadzone.rules.actions.grenades import ThrowGrenade
from game.systems.deadzone.rules.actions.melee import Fight, melee_test
from game.systems.deadzone.rules.actions.movement import BreakAway, MoveAction
from game.systems.deadzone.rules.actions.shooting import Shoot
from game.systems.deadzone.rules.army.forces import Skill, Stat
from game.systems.deadzone.rules.effects.blast import Blast
from game.systems.deadzone.rules.queries.dice import degree_of_success, opposed_odds
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.roster import unit_of
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import name_of


class Difficulty(NamedTuple):
    """A difficulty is the settings that make one strength of computer player differ from another."""

    error: float  # the fraction by which it may misjudge an attack. It misjudges places in proportion
    caution: float  # the fraction of the enemy's best replies that it expects to suffer
    plans: bool  # whether it plans both halves of an activation together, and which model goes first
    waits: bool  # whether it passes when it has no good attack, so that the enemy acts first


DIFFICULTIES = {
    Strength.EASY: Difficulty(error=0.7, caution=0.0, plans=False, waits=False),
    Strength.NORMAL: Difficulty(error=0.25, caution=0.3, plans=True, waits=False),
    Strength.HARD: Difficulty(error=0.0, caution=0.3, plans=True, waits=True),
}

_VP_PER_POINT = 0.1  # the VP that a model is expected to go on to earn, for each point that it costs
_INJURY_WEIGHT = 0.4  # what an injury is worth, as a fraction of a kill
# The fraction of its future value that a model loses at each step of aggression.
_SUPPRESSION_LOSS = {Aggression.PINNED: 0.2, Aggression.SUPPRESSED: 0.45}
_GRENADE_VP = 0.2  # the VP that a grenade is worth if it is kept for later
_FORBIDDEN = -100.0  # the value of a throw that would hit a friend


class Evaluation:
    """An evaluation puts a value in VP on actions, for one side and one decision.

    The actions that it is given may belong to positions that are only imagined.
    """

    def __init__(self, battle: Battle, side: int, difficulty: Difficulty, seed: str) -> None:
        self.battle, self.side, self.difficulty, self._seed = battle, side, difficulty, seed
        self.is_last_round = battle.state.round == battle.rounds
        self._cache = _shared_cache(battle.setup)
        self._conditions = {
            model: (model, model_state.wounds, battle.aggression(model), self.is_spent(model))
            for model, model_state in battle.models.items()
        }

    def error(self, subject: str) -> float:
        """Return the fraction by which the computer misjudges something.

        It is the same all round, so that the second half of a plan is judged as it was foreseen.
        """
        return self.difficulty.error * noise.error(self._seed, f"{self.battle.state.round}/{subject}")

    def best(self, actions: Iterable[ModelAction]) -> ModelAction | None:
        """Return the allowed action that seems best, or None if none is allowed."""
        return max((action for action in actions if action.verdict), key=self.perceived_gain, default=None)

    def perceived_gain(self, action: ModelAction) -> float:
        """Return what an action seems to be worth: its `gain`, with this difficulty's error."""
        gain = self.gain(action)
        return gain * (1 + self.error(_noise_key(action))) if gain else 0.0

    def gain(self, action: ModelAction) -> float:
        """Return the VP that an action can be expected to gain for the side that takes it."""
        match action:
            case Shoot():
                return self._cached(
                    partial(self._shot_gain, action), action.target, action.tests, action.weapon
                )
            case Fight():
                return self._fight_gain(action)
            case BlazeAway():
                return self._blaze_gain(action)
            case ThrowGrenade():
                return self._throw_gain(action)
            case BreakAway():
                return -self._damage_loss(action.model, action.exchange.damage_odds(0))
            case MoveAction():
                return self._move_gain(action)
        return 0.0

    def suppression_loss(self, model: ModelId, aggression: Aggression) -> float:
        """Return the VP that a model's side loses by its being at some step of aggression."""
        if self.is_spent(model) or self.battle.has(model, Skill.SENTRY):
            return 0.0
        return _SUPPRESSION_LOSS.get(aggression, 0) * self.future_value(model)

    def is_spent(self, model: ModelId) -> bool:
        """Return whether a model will never act again."""
        return self.is_last_round and self.battle.has_marker(model)

    def future_value(self, model: ModelId) -> float:
        """Return the VP that a model can be expected to earn if it lives."""
        return _VP_PER_POINT * self.battle.profile(model).points

    def _damage_loss(self, model: ModelId, damage: Odds) -> float:
        return (self.battle.vp_for_destroying(unit_of(model)) + self.future_value(model)) * (
            damage[-1] + _INJURY_WEIGHT * fsum(damage[1:-1])
        )

    def _loss_from_lowering(self, model: ModelId, steps: int) -> float:
        now = self.battle.aggression(model)
        return self.suppression_loss(model, now.stepped(-steps)) - self.suppression_loss(model, now)

    def _shot_gain(self, shot: Shoot) -> float:
        """Return the value of a shot. The free shot for doubling is taken to be half as good."""
        return self._damage_loss(shot.target, shot.odds) * (
            1 + fsum(opposed_odds(*shot.tests, degree_of_success)[2:]) / 2
        )

    def _fight_gain(self, fight: Fight) -> float:
        def balance() -> float:
            ours, theirs = map(fight.likeliest_exchange.damage_odds, (0, 1))
            return self._damage_loss(fight.target, theirs) - self._damage_loss(fight.model, ours)

        pair = fight.model, fight.target
        tests = [melee_test(fight.battle, model, Stat.FIGHT, "", fight.is_moving_in) for model in pair]
        return self._cached(
            balance, fight.target, self._conditions[fight.model], *tests, *map(fight.battle.aggression, pair)
        )

    def _blaze_gain(self, blaze: BlazeAway) -> float:
        def loss(model: ModelId) -> float:
            _, once, *twice = blaze.degree_odds(model)
            suppression = once * self._loss_from_lowering(model, 1) + fsum(twice) * self._loss_from_lowering(
                model, 2
            )
            return suppression + self._damage_loss(model, blaze.damage_odds(model))

        if blaze.blast:
            return self._blast_gain(blaze.blast)
        return fsum(
            self._victim_weight(blaze.model, model)
            * self._cached(partial(loss, model), model, blaze.attack, blaze.defence(model), blaze.weapon)
            for model in blaze.battle.occupants(blaze.square)
        )

    def _throw_gain(self, throw: ThrowGrenade) -> float:
        battle, blast = throw.battle, throw.blast(throw.battle, throw.square)
        if throw.side in (sides := {battle.side_of(model) for model in blast.victims}):
            return _FORBIDDEN
        if not sides:
            return -_GRENADE_VP
        scattered = [
            self._blast_gain(throw.blast(battle, square, False))
            for square in battle.cubes.around(throw.square)
        ]
        on_target = throw.accuracy[-1]
        cost = 0.0 if self.is_last_round else _GRENADE_VP
        return on_target * self._blast_gain(blast) + (1 - on_target) * fmean(scattered) - cost

    def _blast_gain(self, blast: Blast) -> float:
        def loss(model: ModelId) -> float:
            return self._damage_loss(model, blast.damage_odds(model)) + blast.pin_chance(
                model
            ) * self._loss_from_lowering(model, 1)

        return fsum(
            self._victim_weight(blast.by, model)
            * self._cached(partial(loss, model), model, blast.attack, blast.defence(model))
            for model in blast.victims
        )

    def _move_gain(self, move: MoveAction) -> float:
        """Return the value of the Fight that a move starts, or of the sentry guns' fire that it draws."""
        battle = move.battle
        if move.enemies:
            there = battle.moved(move.model, move.square)
            return max(
                self._fight_gain(Fight(there, move.model, enemy, is_moving_in=True)) for enemy in move.enemies
            )
        return -fsum(
            self.gain(BlazeAway(battle.moved(move.model, move.square), gun, move.square))
            for gun in battle.enemy_models(move.side)
            if battle.has(gun, Skill.SENTRY) and is_watching(battle, gun, move.square)
        )

    def _victim_weight(self, attacker: ModelId, victim: ModelId) -> int:
        """Return the weight of a victim's loss. A friend's counts double, and against the attacker."""
        return -2 if self.battle.side_of(victim) == self.battle.side_of(attacker) else 1

    def _cached(self, work: Callable[[], float], victim: ModelId, *factors: Hashable) -> float:
        """Return `work()`, cached, because the same few rolls come up for cube after cube.

        Besides the victim's condition, `factors` must hold everything that the result depends on.
        """
        if (key := (self._conditions[victim], *factors)) not in self._cache:
            self._cache[key] = work()
        return self._cache[key]


@lru_cache(maxsize=2)
def _shared_cache(setup: Setup) -> dict[Hashable, float]:
    """Return the cache that all evaluations of one game share. It saves time, and changes no answer."""
    return {}


def _noise_key(action: ModelAction) -> str:
    """Return the text that seeds the error in judging an action. Changing it changes how seeded games go."""
    if action.target:
        return f"{action.model}/{action.kind} {action.battle.name(action.target)}"
    preposition = "to" if isinstance(action, MoveAction) else "at"
    return f"{action.model}/{action.kind} {preposition} {name_of(action.square or action.start)}"
