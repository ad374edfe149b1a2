"""What an attack is worth, in VP, by the rules' own odds."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from math import fsum
from statistics import fmean
from typing import NamedTuple

from game.bot import noise
from game.bot.advice import Strength
from game.engine.odds import Odds
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway, is_watching
from game.systems.deadzone.rules.actions.grenades import Throw
from game.systems.deadzone.rules.actions.melee import Fight, melee_test
from game.systems.deadzone.rules.actions.movement import BreakAway, Move
from game.systems.deadzone.rules.actions.shooting import Shoot
from game.systems.deadzone.rules.army.forces import Skill, Stat
from game.systems.deadzone.rules.effects.blast import Blast
from game.systems.deadzone.rules.queries.dice import degree, opposed
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.roster import unit_of
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import name_of


class Wits(NamedTuple):
    error: float  # the share by which it may misjudge an attack. It misjudges places in proportion
    caution: float  # the share of the enemy's best replies that it expects to suffer
    plans: bool  # both halves of an activation together, and who goes first
    waits: bool  # for the enemy to act, when it has no good attack


SKILLS = {
    Strength.EASY: Wits(error=0.7, caution=0.0, plans=False, waits=False),
    Strength.NORMAL: Wits(error=0.25, caution=0.3, plans=True, waits=False),
    Strength.HARD: Wits(error=0.0, caution=0.3, plans=True, waits=True),
}

_POINT = 0.1  # VP, for what a model would have gone on to do
_INJURY = 0.4  # of a kill
_COWED = {Aggression.PINNED: 0.2, Aggression.SUPPRESSED: 0.45}  # of what a model would go on to do
_GRENADE = 0.2  # VP, for keeping it
_FORBIDDEN = -100.0


class Judge:
    """Lasts for one decision. The deeds that it is given may be from positions that are only imagined."""

    def __init__(self, battle: Battle, side: int, wits: Wits, seed: str) -> None:
        self.battle, self.side, self.wits, self._seed = battle, side, wits, seed
        self.is_last_round = battle.state.round == battle.rounds
        self._known = _memo(battle.setup)
        self._conditions = {
            model: (model, figure.wounds, battle.aggression(model), self.is_spent(model))
            for model, figure in battle.models.items()
        }

    def error(self, subject: str) -> float:
        """The same all round, so that a plan's second half is judged as it was foreseen."""
        return self.wits.error * noise.error(self._seed, f"{self.battle.state.round}/{subject}")

    def best(self, deeds: Iterable[Deed]) -> Deed | None:
        return max((deed for deed in deeds if deed.verdict), key=self.opinion, default=None)

    def opinion(self, deed: Deed) -> float:
        gain = self.gain(deed)
        return gain and gain * (1 + self.error(_noise_key(deed)))

    def gain(self, deed: Deed) -> float:
        """To the side that does it."""
        match deed:
            case Shoot():
                return self._once(partial(self._shot, deed), deed.target, deed.tests, deed.weapon)
            case Fight():
                return self._fight(deed)
            case BlazeAway():
                return self._blaze(deed)
            case Throw():
                return self._throw(deed)
            case BreakAway():
                return -self._toll(deed.model, deed.exchange.damage(0))
            case Move():
                return self._arrival(deed)
        return 0.0

    def cowed(self, model: ModelId, aggression: Aggression) -> float:
        """What its side loses by that."""
        if self.is_spent(model) or self.battle.has(model, Skill.SENTRY):
            return 0.0
        return _COWED.get(aggression, 0) * self.use(model)

    def is_spent(self, model: ModelId) -> bool:
        """Whether it will never act again."""
        return self.is_last_round and self.battle.has_marker(model)

    def use(self, model: ModelId) -> float:
        return _POINT * self.battle.profile(model).points

    def _toll(self, model: ModelId, damage: Odds) -> float:
        return (self.battle.bounty(unit_of(model)) + self.use(model)) * (
            damage[-1] + _INJURY * fsum(damage[1:-1])
        )

    def _drop(self, model: ModelId, steps: int) -> float:
        now = self.battle.aggression(model)
        return self.cowed(model, now.stepped(-steps)) - self.cowed(model, now)

    def _shot(self, shot: Shoot) -> float:
        """The free shot for doubling is taken to be half as good."""
        return self._toll(shot.target, shot.odds) * (1 + fsum(opposed(*shot.tests, degree)[2:]) / 2)

    def _fight(self, fight: Fight) -> float:
        def balance() -> float:
            ours, theirs = map(fight.likeliest.damage, (0, 1))
            return self._toll(fight.target, theirs) - self._toll(fight.model, ours)

        pair = fight.model, fight.target
        tests = [melee_test(fight.battle, own, Stat.FIGHT, "", fight.is_moving_in) for own in pair]
        return self._once(
            balance, fight.target, self._conditions[fight.model], *tests, *map(fight.battle.aggression, pair)
        )

    def _blaze(self, blaze: BlazeAway) -> float:
        def loss(model: ModelId) -> float:
            _, once, *twice = blaze.degrees(model)
            cowed = once * self._drop(model, 1) + fsum(twice) * self._drop(model, 2)
            return cowed + self._toll(model, blaze.damage(model))

        if blaze.blast:
            return self._blast(blaze.blast)
        return fsum(
            self._sign(blaze.model, model)
            * self._once(partial(loss, model), model, blaze.attack, blaze.defence(model), blaze.weapon)
            for model in blaze.battle.occupants(blaze.square)
        )

    def _throw(self, throw: Throw) -> float:
        battle, blast = throw.battle, throw.blast(throw.battle, throw.square)
        if throw.side in (sides := {battle.side_of(model) for model in blast.victims}):
            return _FORBIDDEN
        if not sides:
            return -_GRENADE
        strays = [self._blast(throw.blast(battle, own, False)) for own in battle.cubes.around(throw.square)]
        aim = throw.accuracy[-1]
        return aim * self._blast(blast) + (1 - aim) * fmean(strays) - _GRENADE * (not self.is_last_round)

    def _blast(self, blast: Blast) -> float:
        def loss(model: ModelId) -> float:
            return self._toll(model, blast.damage(model)) + blast.pinning(model) * self._drop(model, 1)

        return fsum(
            self._sign(blast.by, model)
            * self._once(partial(loss, model), model, blast.attack, blast.defence(model))
            for model in blast.victims
        )

    def _arrival(self, move: Move) -> float:
        """The Fight that it starts, or the fire of the sentry guns that it wakes."""
        battle = move.battle
        if move.foes:
            there = battle.moved(move.model, move.square)
            return max(self._fight(Fight(there, move.model, foe, is_moving_in=True)) for foe in move.foes)
        return -fsum(
            self.gain(BlazeAway(battle.moved(move.model, move.square), gun, move.square))
            for gun in battle.enemies(move.side)
            if battle.has(gun, Skill.SENTRY) and is_watching(battle, gun, move.square)
        )

    def _sign(self, attacker: ModelId, victim: ModelId) -> int:
        """Harm to a friend counts double."""
        return -2 if self.battle.side_of(victim) == self.battle.side_of(attacker) else 1

    def _once(self, work: Callable[[], float], victim: ModelId, *factors: Hashable) -> float:
        """The same few rolls come up from cube after cube. The factors are all else that matters."""
        if (key := (self._conditions[victim], *factors)) not in self._known:
            self._known[key] = work()
        return self._known[key]


@lru_cache(maxsize=2)
def _memo(setup: Setup) -> dict[Hashable, float]:
    """It saves time, and changes no answer."""
    return {}


def _noise_key(deed: Deed) -> str:
    """Return the text that seeds the error in judging a deed. Changing it changes how seeded games go."""
    if deed.target:
        return f"{deed.model}/{deed.action} {deed.battle.name(deed.target)}"
    preposition = "to" if isinstance(deed, Move) else "at"
    return f"{deed.model}/{deed.action} {preposition} {name_of(deed.square or deed.start)}"
