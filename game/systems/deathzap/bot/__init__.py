"""Deathzap's computer player."""

from typing import Any, assert_never

from game.bot.advice import Advice, Strength
from game.engine.answers import Pick
from game.engine.decisions import Decision
from game.systems.deathzap.bot import movement, shooting
from game.systems.deathzap.bot.evaluation import DIFFICULTIES, Evaluation
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.deployment import Deployment
from game.systems.deathzap.rules.movement import DeathzapMoveDecision
from game.systems.deathzap.rules.prompts import PromptKind, kind_of
from game.systems.deathzap.rules.shooting import TargetDecision
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.systems.skirmish.rules.steps.activation import GO_SECOND, able_units


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    """Return the computer's answer to a decision, with its reason."""
    evaluation = Evaluation(battle, decision.prompt.side, DIFFICULTIES[strength], seed)
    units = able_units(battle, decision.options)
    match kind := kind_of(decision.prompt):
        case PromptKind.UNIT_TO_DEPLOY | PromptKind.UNIT_TO_MOVE:
            toughest = max(units, key=lambda unit: battle.profile(unit).wounds)
            return Advice(Pick(toughest), "The toughest unit goes first, and the rest fit in round it.")
        case PromptKind.DEPLOY:
            assert isinstance(decision, Deployment)
            return movement.deploy(evaluation, decision)
        case SharedPromptKind.FIRST_TURN:
            return Advice(Pick(GO_SECOND), "Whoever moves second can pick its ranges and its lines of sight.")
        case PromptKind.MOVE:
            assert isinstance(decision, DeathzapMoveDecision)
            return movement.move(evaluation, decision)
        case PromptKind.UNIT_TO_SHOOT:
            return shooting.next_to_shoot(evaluation, units)
        case PromptKind.SHOOT:
            assert isinstance(decision, TargetDecision)
            return shooting.pick_target(evaluation, decision)

        # For the rest, the answer that the rules propose is the right one.
        case PromptKind.EDGE:
            return Advice(decision.default(), "On a fair table, any edge is as good as another.")
        case SharedPromptKind.CASUALTY:
            return Advice(
                decision.default(), "The game gives up the weakest weapon that keeps the squad together."
            )
        case _:
            assert_never(kind)
