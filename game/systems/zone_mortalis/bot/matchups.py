"""What one unit would do to another from a place where it does not yet stand.

The rules work out each figure, with both units taken off the board to a firing range.
"""

import math
from functools import lru_cache
from math import fsum

from game.engine.odds import mean
from game.engine.verdict import ALLOWED, Verdict
from game.systems.skirmish.rules.queries.casualties import wounds_in_order
from game.systems.skirmish.rules.queries.paths import Approach
from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.systems.skirmish.rules.state.state import Figure
from game.systems.zone_mortalis.rules.army.attack import wounds_lost
from game.systems.zone_mortalis.rules.proposals.volleys import best_at, toll
from game.systems.zone_mortalis.rules.queries.arms import Arms
from game.systems.zone_mortalis.rules.queries.charging import ChargeOdds
from game.systems.zone_mortalis.rules.queries.fighting import Blades
from game.systems.zone_mortalis.rules.queries.shooting import Guns
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, Target
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.roster import muster_of
from game.systems.zone_mortalis.rules.state.setup import Setup
from game.systems.zone_mortalis.rules.state.state import State, Turn
from game.systems.zone_mortalis.rules.steps.catastrophes import fire_on
from game.table.measure import Point

_OFF_THE_BOARD = -1.0, -1.0  # where there is no cover
_BAND = 2  # inches. Ranges are rounded up to this, so that few figures are needed
_FRONTAGE = 7  # about as many models as get to strike in a corridor


class _AtRange(Guns):
    def __init__(self, battle: Battle, unit: UnitId, gap: float) -> None:
        super().__init__(battle, unit)
        self._gap = gap

    def range_to(self, model: ModelId, target: Target) -> float:
        return self._gap

    def _check(self, shot: AimedShot) -> Verdict:
        return self._check_readiness(self.weapon(shot)) and self._check_reach(shot)


class _InContact(Blades):
    def _check(self, shot: AimedShot) -> Verdict:
        return ALLOWED


class _InTheOpen(ChargeOdds):
    def __init__(self, battle: Battle, way: float) -> None:
        super().__init__(battle, NO_UNIT, ())
        self.approach = Approach(ModelId(""), ((0, 0), (max(way, 0), 0)))


def points_of(battle: Battle, unit: UnitId) -> float:
    """What is left of it."""
    soldiers = ((battle.soldiers[own], battle.models[own].wounds) for own in battle.members(unit))
    return math.fsum(max(own.points, 1) * wounds / own.profile.wounds for own, wounds in soldiers)


def shooting(battle: Battle, unit: UnitId, target: Target, gap: float) -> float:
    """The points destroyed with every model in sight, or the chance of destroying an airlock."""
    turn, band = battle.turn, _BAND * math.ceil(max(gap, 1) / _BAND)
    deeds = unit in turn.moved, unit in turn.advanced, unit in turn.fell_back
    return _figure(battle.setup, tuple(battle.members(unit)), target, band, deeds, battle.state.is_dark)


def fighting(battle: Battle, unit: UnitId, target: Target) -> float:
    """The same, for one round of blows."""
    models = tuple(battle.members(unit))
    return _figure(battle.setup, models[:_FRONTAGE], target, None)


def burning(battle: Battle, unit: UnitId) -> tuple[float, float]:
    """The points lost to one turn in a fire, and the chance that it is all of them."""
    wounds = wounds_in_order(battle, unit)
    lost = wounds_lost((fire_on(battle, unit),), wounds)
    return points_of(battle, unit) * mean(lost) / sum(wounds), fsum(lost[sum(wounds) :])


def charge_chance(battle: Battle, way: float) -> float:
    return _InTheOpen(battle, way).chance


@lru_cache(maxsize=8192)
def _figure(
    setup: Setup,
    models: tuple[ModelId, ...],
    target: Target,
    gap: float | None,
    deeds: tuple[bool, bool, bool] = (False, False, False),
    is_dark: bool = False,
) -> float:
    muster = muster_of(setup.forces)
    unit, victims = (
        muster.models[models[0]].unit,
        () if isinstance(target, AirlockTarget) else muster.units[target].models,
    )
    moved, advanced, fell_back = ((unit,) * is_done for is_done in deeds)

    def lined_up(line: tuple[ModelId, ...], at: Point) -> dict[ModelId, Figure]:
        return {own: Figure(muster.models[own].profile.wounds, at) for own in line}

    figures = lined_up(models, _OFF_THE_BOARD) | lined_up(
        victims, (_OFF_THE_BOARD[0], setup.table.height + 9)
    )
    turn = Turn(moved=moved, advanced=advanced, fell_back=fell_back)
    battle = Battle(setup, State(figures, turn=turn, is_dark=is_dark))
    arms: Arms = _InContact(battle, unit) if gap is None else _AtRange(battle, unit, gap)
    shots = best_at(arms, target)
    return arms.odds(shots, target)[1] if isinstance(target, AirlockTarget) else toll(arms, shots, target)
