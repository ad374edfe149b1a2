"""Which model acts next, and its best whole activation.

Only the first action is taken before planning again.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.systems.deadzone.bot import reasons
from game.systems.deadzone.bot.evaluation import Evaluation
from game.systems.deadzone.bot.places import PlaceValues
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.aggression import GetMean
from game.systems.deadzone.rules.actions.area_fire import Declaration
from game.systems.deadzone.rules.actions.menu import ActionMenu
from game.systems.deadzone.rules.actions.movement import BreakAway, MoveAction
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import HALVES, Aggression
from game.systems.deadzone.rules.steps.rounds import PASS, actions_of
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.steps.activation import END

_ACTION_COST = 0.002  # the VP charged for each action, so that the computer takes no pointless ones
_SECOND_ATTACK_WEIGHT = 0.8  # the fraction of a second attack that counts, since its target may be dead
_URGENT_VP = 0.25  # an attack that gains this many VP is not worth delaying


class ActivationPlan(NamedTuple):
    """A plan is the actions that would finish an activation, and their worth in VP."""

    worth: float
    actions: tuple[ModelAction, ...] = ()
    option: str = END  # the id of the option that begins it


def act(evaluation: Evaluation, menu: ActionMenu) -> Advice:
    """Pick the first action of the active model's best plan."""
    places = PlaceValues(evaluation, evaluation.battle.active_model)
    plans = []
    if any(option.id == END and option.verdict for option in menu.options):
        plans.append(_plan_to_stop(places, evaluation.battle))
    plans += _plans(places, menu.actions.values())
    best = max(plans, key=lambda plan: plan.worth)
    return Advice(Pick(best.option), reasons.describe_plan(places, best.actions))


def next_to_act(evaluation: Evaluation, options: list[str]) -> Advice:
    """Pick the model with the best attack.

    If none has a good one, pass or pick the cheapest, so that dearer models see more before they act.
    """
    battle, models = evaluation.battle, [ModelId(option) for option in options if option != PASS]
    if not evaluation.difficulty.plans:
        return Advice(Pick(models[0]), f"{battle.name(models[0])} is next in the roster.")
    attacks = [attack for model in models for attack in _first_actions(evaluation, model)]
    if (attack := max(attacks, key=evaluation.perceived_gain, default=None)) and evaluation.gain(
        attack
    ) >= _URGENT_VP:
        return Advice(
            Pick(attack.model), f"{attack.name} has a good attack, so use it before the enemy acts."
        )
    if evaluation.difficulty.waits and PASS in options:
        return Advice(
            Pick(PASS), "Nobody has a good attack from where they are, so let the enemy move first."
        )
    model = min(models, key=evaluation.future_value)
    return Advice(Pick(model), f"{battle.name(model)} costs least. Dearer models can wait and see more.")


def _first_actions(evaluation: Evaluation, model: ModelId) -> Iterator[ModelAction]:
    """Yield the actions that a model could begin with, after getting up if it is pinned."""
    battle = evaluation.battle
    if battle.aggression(model) is Aggression.PINNED:
        battle = battle.with_aggression(model, Aggression.ALERT)
    return (action for _, action in _choices(evaluation, actions_of(battle, model)))


def _choices(evaluation: Evaluation, actions: Iterable[ModelAction]) -> Iterator[tuple[str, ModelAction]]:
    """Yield each allowed action with its option's id.

    A declaration is replaced by its attack at the best cube.
    """
    for action in actions:
        if not action.verdict:
            continue
        if not isinstance(action, Declaration):
            yield action.id, action
        elif attack := evaluation.best(action.attacks):
            yield action.id, attack


def _plan_to_stop(places: PlaceValues, battle: Battle) -> ActivationPlan:
    return ActivationPlan(places.worth(battle.squares[places.model], battle.aggression(places.model)))


def _plans(places: PlaceValues, actions: Iterable[ModelAction]) -> Iterator[ActivationPlan]:
    """Yield the best plan that begins with each allowed action."""
    evaluation = places.evaluation
    for option, action in _choices(evaluation, actions):
        after, gain = _position_after(action), evaluation.perceived_gain(action)
        rest = _plan_to_stop(places, after)
        # What follows a charge depends on the dice, so it is not planned.
        is_charge = isinstance(action, MoveAction) and action.enemies
        if evaluation.difficulty.plans and after.turn.spent < HALVES and not is_charge:
            share = _SECOND_ATTACK_WEIGHT if gain > 0 else 1
            best = max([rest, *_plans(places, actions_of(after, action.model))], key=lambda plan: plan.worth)
            rest = best._replace(worth=rest.worth + share * (best.worth - rest.worth))
        worth = rest.worth
        if isinstance(action, BreakAway):
            worth = action.chance * worth + (1 - action.chance) * _plan_to_stop(places, action.battle).worth
        yield ActivationPlan(gain + worth - _ACTION_COST, (action, *rest.actions), option)


def _position_after(action: ModelAction) -> Battle:
    """Return the position after an action, as if no die had any effect."""
    turn = action.battle.turn
    battle = action.battle.replace_turn(done=(*turn.done, action.kind), spent=turn.spent + action.halves)
    if isinstance(action, GetMean):
        return battle.with_aggression(action.model, action.after)
    return battle.moved(action.model, action.square) if isinstance(action, MoveAction) else battle
