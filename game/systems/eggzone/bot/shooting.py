"""What the computer shoots at, in volleys and in reaction fire. It chooses by the exact odds."""

import math
from functools import cache

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.engine.marks import percent
from game.engine.odds import Odds, mean
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.transports import is_about_to_be_picked_up
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.proposals.shooting.concentration import concentrate_fire
from game.systems.eggzone.rules.proposals.shooting.holding_fire import LIMITED_SHOT_WORTH
from game.systems.eggzone.rules.proposals.shooting.volleys import (
    can_harm,
    damage_by_target,
    volley_value,
)
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.ids import SquadId, TargetId

_HOLD = Pick("hold")


def shoot(evaluation: Evaluation, volley: ShootingDecision, squad: SquadId) -> Advice:
    """Choose a squad's shots, or hold fire if it has none worth taking or a transport is coming for it."""
    if is_about_to_be_picked_up(evaluation, squad):
        return Advice(
            _HOLD, "Hold fire: a transport is coming for it, and a squad that has fired cannot embark."
        )
    plan = _choose_aims(evaluation, volley, volley.safe_aims)
    return _advise_fire(evaluation, volley, plan, "Nothing in reach is worth a shot.")


def react(evaluation: Evaluation, reaction: ReactionFireDecision) -> Advice:
    """Advise on reaction fire. A weapon fires once a turn, so it reacts only if no better shot is likely."""
    battle, worth_of = reaction.battle, evaluation.values.target_worth
    aims = [aim for aim in reaction.safe_aims if can_harm(aim)]
    squads = battle.squads_of(aim.shooter for aim in aims)
    by_squad = {squad: [aim for aim in aims if battle.models[aim.shooter].squad == squad] for squad in squads}
    reacting = [
        aim
        for squad, squad_aims in by_squad.items()
        if volley_value(battle, _choose_aims(evaluation, reaction, squad_aims), worth_of)
        >= _worth_of_waiting(evaluation, reaction, squad)
        for aim in squad_aims
    ]
    plan = _choose_aims(evaluation, reaction, reacting)
    # Weapons that add next to nothing to a likely kill keep their shots.
    while len(plan) > 1 and (rest := [aim for aim in plan if aim.weapon != plan[-1].weapon]):
        if volley_value(battle, rest, worth_of) < 0.93 * volley_value(battle, plan, worth_of):
            break
        plan = rest
    return _advise_fire(
        evaluation, reaction, plan, "Hold fire: these weapons should get a better shot later this turn."
    )


def volley_worth(evaluation: Evaluation, volley: ShootingDecision) -> float:
    """Return the points that the computer's choice of shots would destroy on average."""
    return volley_value(
        volley.battle, _choose_aims(evaluation, volley, volley.safe_aims), evaluation.values.target_worth
    )


def main_target_name(evaluation: Evaluation, volley: ShootingDecision) -> str:
    """Return the name of the volley's most valuable target, or "" if it has none."""
    taken = damage_by_target(volley.battle, _choose_aims(evaluation, volley, volley.safe_aims))
    return name_of(volley.battle, _main_target(evaluation, taken)) if taken else ""


def _choose_aims(evaluation: Evaluation, volley: ShootingDecision, choices: list[Aim]) -> list[Aim]:
    """Choose which shots to fire. Until the last turn, a Limited weapon waits for a shot that is worth it."""
    battle = volley.battle
    worth_of = cache(
        lambda target: evaluation.values.priority(target) * evaluation.noise_factor(f"shoot {target}")
    )
    is_last_turn = not evaluation.values.turns_left
    choices = [
        aim
        for aim in choices
        if is_last_turn
        or weapon_of(battle, aim.weapon).traits.uses_per_game is None
        or volley_value(battle, [aim], worth_of) >= LIMITED_SHOT_WORTH
    ]
    return concentrate_fire(battle, choices, worth_of)


def _advise_fire(
    evaluation: Evaluation, volley: ShootingDecision, plan: list[Aim], reason_to_hold: str
) -> Advice:
    if not plan:
        return Advice(_HOLD, reason_to_hold)
    plan = _proposal_if_equal(evaluation, volley, plan)
    taken = damage_by_target(volley.battle, plan)
    main_target = _main_target(evaluation, taken)
    kill, damage = taken[main_target][-1], mean(taken[main_target])
    if kill >= 0.1:
        odds = f"{percent(kill)} to destroy it"
    else:
        odds = f"{damage:.1f} damage on average" if damage >= 0.1 else "only a long shot"
    name = name_of(volley.battle, main_target)
    if main_target in evaluation.values.cargo:
        name += ", with its passengers"
    rest = " Weapons that would add less to that go elsewhere." if len(taken) > 1 else ""
    return Advice(volley.shots_of(plan), f"The best target is {name}: {odds}.{rest}")


def _proposal_if_equal(evaluation: Evaluation, volley: ShootingDecision, plan: list[Aim]) -> list[Aim]:
    """Return the rules' proposal if it fires the same weapons for the same worth, and otherwise the plan."""
    proposal = volley.aims_for(volley.opening())
    worths = (volley_value(volley.battle, aims, evaluation.values.target_worth) for aims in (plan, proposal))
    has_same_weapons = {aim.weapon for aim in plan} == {aim.weapon for aim in proposal}
    return proposal if has_same_weapons and math.isclose(*worths) else plan


def _main_target(evaluation: Evaluation, taken: dict[TargetId, Odds]) -> TargetId:
    """Return the target that loses most points on average, given the odds of damage to each."""

    def points_lost(target: TargetId) -> float:
        dp = len(taken[target]) - 1
        return mean(taken[target]) / dp * evaluation.values.target_worth(target)

    return max(taken, key=points_lost)


def _worth_of_waiting(evaluation: Evaluation, reaction: ReactionFireDecision, squad: SquadId) -> float:
    """Return what a squad could expect from its weapons in the rest of the turn, if it did not react."""
    battle, unit = evaluation.battle, evaluation.battle.squads[squad].unit
    if squad in battle.state.activated or unit.traits.is_fast:
        return 0.0
    if evaluation.assignments.wants_lift(squad):
        return evaluation.values.vp / 3
    # The mover counts where it will be. One that lands will have let its passengers out.
    for model, path in reaction.paths.items():
        battle = (
            battle.without([model]) if reaction.lands else battle.with_model(model, at=path[-1], aboard=None)
        )
    near = evaluation.grid.distances_to_point(battle.at(battle.on_table(squad)[0])) <= unit.move / 2 + 1
    return 0.6 * float(evaluation.for_battle(battle).firepower.shots_now(squad, 0)[0][near].max())
