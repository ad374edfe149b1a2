"""The computer's choices in shooting, charging and fighting."""

from typing import NamedTuple

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.marks import percent
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps.activation import END
from game.systems.zone_mortalis.bot.assignments import Assignments
from game.systems.zone_mortalis.bot.evaluation import Evaluation
from game.systems.zone_mortalis.bot.matchups import fighting_damage, points_of
from game.systems.zone_mortalis.bot.place_value import MIN_CHARGE_CHANCE, PlaceValue
from game.systems.zone_mortalis.rules.decisions.attacks import HOLD, AttackDecision
from game.systems.zone_mortalis.rules.decisions.movement import PileInDecision
from game.systems.zone_mortalis.rules.proposals.formation import BoardingFormation
from game.systems.zone_mortalis.rules.proposals.volleys import best_shots_at, expected_points_destroyed
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.charging import ChargeOdds, may_be_charged, overwatch_of
from game.systems.zone_mortalis.rules.queries.movement import Charge, distance_after_quake
from game.systems.zone_mortalis.rules.queries.targets import AirlockTarget, Target, target_id
from game.systems.zone_mortalis.rules.steps import charging
from game.words import count_of, with_verb

_USUAL_ROLL = 7
_NO_TARGET = "There is no enemy to hurt, and nothing to gain by forcing an airlock."
_NO_CHARGE = "No charge is likely enough to gain more than Overwatch and the fight would cost."


class ScoredTarget(NamedTuple):
    """A target that could be attacked, with what the attack is worth and why."""

    worth: float
    target: Target
    reason: str


class ScoredCharge(NamedTuple):
    """A unit that could be charged, with what the charge is worth and why."""

    worth: float
    target: UnitId
    reason: str


def next_to_attack(evaluation: Evaluation, attackers: list[AttackingUnit]) -> Advice:
    """Pick the first unit that has a target worth attacking, when shooting or striking airlocks."""
    for attacker in attackers:
        if scores := _ranked_targets(evaluation, attacker):
            name, target = attacker.battle.name(attacker.unit), attacker.name_of(scores[0].target)
            return Advice(Pick(attacker.unit), with_verb(name, f"has a target worth attacking: {target}."))
    return Advice(Pick(END), _NO_TARGET)


def next_to_charge(evaluation: Evaluation, units: list[UnitId]) -> Advice:
    """Pick the unit with the best charge, or end the phase if none is worth making."""
    charges = {unit: score for unit in units if (score := _best_charge(evaluation, unit))}
    if not charges:
        return Advice(Pick(END), _NO_CHARGE)
    unit = max(charges, key=charges.__getitem__)
    target = evaluation.battle.name(charges[unit].target)
    return Advice(
        Pick(unit), f"Its charge on {target} promises most, so it goes before others block the way."
    )


def next_to_fight(evaluation: Evaluation, units: list[UnitId]) -> Advice:
    """Pick the unit that would do most damage."""
    battle = evaluation.battle

    def damage(unit: UnitId) -> float:
        return max((fighting_damage(battle, unit, enemy) for enemy in battle.engaged_with(unit)), default=0)

    return Advice(Pick(max(units, key=damage)), "It hits hardest, so it should strike before it is struck.")


def attack(evaluation: Evaluation, decision: AttackDecision) -> Advice:
    """Choose a volley in which each model attacks the best target that it can."""
    if scores := _ranked_targets(evaluation, decision.attacker):
        return Advice(decision.aim_by_priority([score.target for score in scores]), scores[0].reason)
    return Advice(Pick(HOLD), _NO_TARGET)


def declare_charge(evaluation: Evaluation, unit: UnitId) -> Advice:
    """Choose the target of a unit's charge, or decline to charge."""
    score = _best_charge(evaluation, unit)
    return Advice(Pick(score.target), score.reason) if score else Advice(Pick(charging.STAY), _NO_CHARGE)


def pile_in(evaluation: Evaluation, decision: PileInDecision) -> Advice:
    """Accept the proposed pile-in or consolidation, unless it would give up an objective."""
    answer, battle = decision.default(), evaluation.battle
    if not isinstance(answer, Moves):
        return Advice(answer, "No enemy is near enough to be worth leaving this place for.")
    if evaluation.objectives_value(battle.after_moving(answer.routes)) < evaluation.objectives_value(battle):
        return Advice(decision.passes()[0], "Closing in would give up an objective.")
    return Advice(answer, "Close in, to have as many models as possible within reach of the enemy.")


def _ranked_targets(evaluation: Evaluation, attacker: AttackingUnit) -> list[ScoredTarget]:
    """Return the targets that are worth attacking, the best first."""
    targets = filter(attacker.can_attack, attacker.targets)
    scores = (
        _score_airlock_target(evaluation, attacker, target)
        if isinstance(target, AirlockTarget)
        else _score_unit_target(evaluation, attacker, target)
        for target in targets
    )
    return sorted(
        (score for score in scores if score.worth > 0),
        key=lambda score: (score.worth, target_id(score.target)),
        reverse=True,
    )


def _score_unit_target(evaluation: Evaluation, attacker: AttackingUnit, target: UnitId) -> ScoredTarget:
    battle, shots = attacker.battle, best_shots_at(attacker, target)
    points = expected_points_destroyed(attacker, shots, target)
    worth = evaluation.loss_value(target, points)
    reason = f"Aim at {battle.name(target)}, for {_format_points(points)} of harm"
    if evaluation.difficulty.finishes_units:
        claims = (objectives.models_claiming(battle, at) for at in objectives.sites(battle))
        is_holding = any(battle.soldiers[model].unit == target for claimants in claims for model in claimants)
        share, destroys = min(points / points_of(battle, target), 1), attacker.odds(shots, target)[-1]
        objective_value = evaluation.objective * share if is_holding else 0.0
        worth += 0.5 * (evaluation.kill * destroys + objective_value)
        if destroys >= 0.1:
            reason += f" and a chance of {percent(destroys)} to destroy the unit"
        if is_holding:
            reason += ". It is claiming an objective"
    return ScoredTarget(worth * evaluation.error_factor(f"{attacker.unit} {target}"), target, f"{reason}.")


def _score_airlock_target(
    evaluation: Evaluation, attacker: AttackingUnit, target: AirlockTarget
) -> ScoredTarget:
    battle, airlock = attacker.battle, target.airlock
    journey, destroys = (
        Assignments(evaluation).journey_for(attacker.unit),
        attacker.odds(best_shots_at(attacker, target), target)[-1],
    )
    bars_the_way = journey is not None and journey.barrier == airlock and evaluation.rounds_left > 1
    spread = evaluation.spread_value(battle, airlock)
    why = evaluation.spread_reason(battle, airlock) if spread > 0 else "to clear the short way on"
    reason = f"Force {attacker.name_of(target)} {why}. The chance is {percent(destroys)}."
    shortcut_value = 0.7 * evaluation.vp if bars_the_way else 0.0
    return ScoredTarget(destroys * (shortcut_value + spread), target, reason)


def _best_charge(evaluation: Evaluation, unit: UnitId) -> ScoredCharge | None:
    battle = evaluation.battle
    targets = (
        enemy for enemy in battle.units_on_board(1 - evaluation.side) if may_be_charged(battle, unit, enemy)
    )
    charges = (ChargeOdds(battle, unit, [enemy]) for enemy in targets)
    scores = (_score_charge(evaluation, odds) for odds in charges if odds.chance >= MIN_CHARGE_CHANCE)
    return max((score for score in scores if score.worth > 0), default=None)


def _score_charge(evaluation: Evaluation, odds: ChargeOdds) -> ScoredCharge:
    battle, unit, (target,) = odds.battle, odds.unit, odds.targets
    charge = Charge(battle, unit, [target], distance_after_quake(battle, max(odds.needed, _USUAL_ROLL)))
    after = battle.after_moving(BoardingFormation(charge).charge_routes(charge)).with_charger(unit)
    shooter = overwatch_of(battle, target, unit)
    overwatch_loss = expected_points_destroyed(shooter, best_shots_at(shooter, unit), unit)
    gain = (
        PlaceValue(evaluation, after, unit).after_attacks()
        - PlaceValue(evaluation, battle, unit).after_attacks()
    )
    gain += evaluation.error_points(f"{unit} {target}") / 2
    arrives = odds.chance * max(1 - overwatch_loss / points_of(battle, unit), 0)
    cost = (
        f"Overwatch should cost {_format_points(overwatch_loss)}"
        if overwatch_loss
        else "there is no Overwatch to fear"
    )
    reason = f"The charge reaches {battle.name(target)} {percent(odds.chance)} of the time, and {cost}."
    return ScoredCharge(arrives * gain - evaluation.loss_value(unit, overwatch_loss), target, reason)


def _format_points(points: float) -> str:
    return f"about {count_of(round(points), 'point')}" if points >= 1 else "under a point"
