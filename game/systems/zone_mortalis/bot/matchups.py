"""Estimates of what one unit would do to another, from a place where it does not yet stand.

The real rules work out each one, in an imaginary position with only those two units, off the board.
"""

import math
from functools import lru_cache
from math import fsum

from game.engine.odds import mean
from game.engine.verdict import ALLOWED, Verdict
from game.systems.skirmish.rules.queries.casualties import wounds_in_order
from game.systems.skirmish.rules.queries.paths import Approach
from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.systems.skirmish.rules.state.state import ModelState
from game.systems.zone_mortalis.rules.army.attack import wounds_lost
from game.systems.zone_mortalis.rules.proposals.volleys import best_shots_at, expected_points_destroyed
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.charging import ChargeOdds
from game.systems.zone_mortalis.rules.queries.fighting import FightingUnit
from game.systems.zone_mortalis.rules.queries.shooting import ShootingUnit
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, Target
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.roster import roster_of
from game.systems.zone_mortalis.rules.state.setup import Setup
from game.systems.zone_mortalis.rules.state.state import State, Turn
from game.systems.zone_mortalis.rules.steps.catastrophes import fire_attack
from game.table.measure import Point

_OFF_THE_BOARD = -1.0, -1.0  # where there is no cover
_RANGE_STEP = 2  # ranges are rounded up to a multiple of these inches, so that results can be cached
_FRONTAGE = 7  # about as many models as get to strike in a corridor


class _AtRange(ShootingUnit):
    """A shooting unit that sees every target, at a given range."""

    def __init__(self, battle: Battle, unit: UnitId, gap: float) -> None:
        super().__init__(battle, unit)
        self._gap = gap

    def range_to(self, model: ModelId, target: Target) -> float:
        return self._gap

    def _check_shot(self, shot: AimedShot) -> Verdict:
        return self._check_may_fire(self.weapon(shot)) and self._check_range_and_sight(shot)


class _InContact(FightingUnit):
    """A fighting unit whose models can all reach every target."""

    def _check_shot(self, shot: AimedShot) -> Verdict:
        return ALLOWED


class _InTheOpen(ChargeOdds):
    """The odds of a charge over a given distance."""

    def __init__(self, battle: Battle, distance: float) -> None:
        super().__init__(battle, NO_UNIT, ())
        self.approach = Approach(ModelId(""), ((0, 0), (max(distance, 0), 0)))


def points_of(battle: Battle, unit: UnitId) -> float:
    """Return the points value of what is left of a unit. A wounded model counts in proportion."""
    soldiers = ((battle.soldiers[model], battle.models[model].wounds) for model in battle.members(unit))
    return math.fsum(max(soldier.points, 1) * wounds / soldier.profile.wounds for soldier, wounds in soldiers)


def shooting_damage(battle: Battle, unit: UnitId, target: Target, gap: float) -> float:
    """Return the points that a unit would destroy with all its models in sight, at a range of `gap`.

    For an airlock, return the chance of destroying it.
    """
    turn, rounded_gap = battle.turn, _RANGE_STEP * math.ceil(max(gap, 1) / _RANGE_STEP)
    movement = unit in turn.moved, unit in turn.advanced, unit in turn.fell_back
    return _estimate(
        battle.setup, tuple(battle.members(unit)), target, rounded_gap, movement, battle.state.is_dark
    )


def fighting_damage(battle: Battle, unit: UnitId, target: Target) -> float:
    """Return the points that a unit would destroy in one fight, or its chance of destroying an airlock."""
    models = tuple(battle.members(unit))
    return _estimate(battle.setup, models[:_FRONTAGE], target, None)


def fire_damage(battle: Battle, unit: UnitId) -> tuple[float, float]:
    """Return the points that a unit would lose to one turn in a fire, and the chance of losing them all."""
    wounds = wounds_in_order(battle, unit)
    lost = wounds_lost((fire_attack(battle, unit),), wounds)
    return points_of(battle, unit) * mean(lost) / sum(wounds), fsum(lost[sum(wounds) :])


def charge_chance(battle: Battle, distance: float) -> float:
    return _InTheOpen(battle, distance).chance


@lru_cache(maxsize=8192)
def _estimate(
    setup: Setup,
    models: tuple[ModelId, ...],
    target: Target,
    gap: float | None,
    movement: tuple[bool, bool, bool] = (False, False, False),
    is_dark: bool = False,
) -> float:
    """Return the result for `shooting_damage`, or for `fighting_damage` if `gap` is None.

    `movement` says whether the unit has moved, advanced and fallen back.
    """
    roster = roster_of(setup.forces)
    unit = roster.models[models[0]].unit
    victims = () if isinstance(target, AirlockTarget) else roster.units[target].models
    moved, advanced, fell_back = ((unit,) if is_done else () for is_done in movement)

    def lined_up(line: tuple[ModelId, ...], at: Point) -> dict[ModelId, ModelState]:
        return {model: ModelState(roster.models[model].profile.wounds, at) for model in line}

    model_states = lined_up(models, _OFF_THE_BOARD) | lined_up(
        victims, (_OFF_THE_BOARD[0], setup.table.height + 9)
    )
    turn = Turn(moved=moved, advanced=advanced, fell_back=fell_back)
    battle = Battle(setup, State(model_states, turn=turn, is_dark=is_dark))
    attacker: AttackingUnit = _InContact(battle, unit) if gap is None else _AtRange(battle, unit, gap)
    shots = best_shots_at(attacker, target)
    return (
        attacker.odds(shots, target)[1]
        if isinstance(target, AirlockTarget)
        else expected_points_destroyed(attacker, shots, target)
    )
