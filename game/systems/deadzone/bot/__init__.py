"""Deadzone's computer player."""

from typing import Any, assert_never

from game.bot.advice import Advice, Strength
from game.engine.answers import Pick
from game.engine.decisions import Decision
from game.systems.deadzone.bot import planning, reasons
from game.systems.deadzone.bot.evaluation import DIFFICULTIES, Evaluation
from game.systems.deadzone.rules.actions.menu import ActionMenu
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.prompts import PromptKind


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    """Return the computer's answer to a decision, with its reason."""
    evaluation = Evaluation(battle, decision.prompt.side, DIFFICULTIES[strength], seed)
    match kind := PromptKind(decision.prompt.kind):
        case PromptKind.MODEL_TO_ACTIVATE:
            return planning.next_to_act(
                evaluation, [option.id for option in decision.options if option.verdict]
            )
        case PromptKind.ACTION:
            assert isinstance(decision, ActionMenu)
            return planning.act(evaluation, decision)
        case (
            PromptKind.BLAZE_AWAY_CUBE
            | PromptKind.THROW_CUBE
            | PromptKind.FREE_SHOT
            | PromptKind.ENEMY_TO_FIGHT
        ):
            assert isinstance(decision, ActionMenu)
            if attack := evaluation.best(decision.actions.values()):
                return Advice(Pick(attack.id), f"{reasons.describe_action(attack)}.")
            return Advice(decision.default(), "No enemy is left in range and sight.")

        # For the rest, the answer that the rules propose is the right one.
        case PromptKind.EDGE:
            return Advice(decision.default(), "On a fair board, either edge is as good as the other.")
        case PromptKind.DEPLOY:
            return Advice(decision.default(), "Spread out, so that one grenade cannot catch them all.")
        case PromptKind.DEFENCE:
            return Advice(decision.default(), "This roll has the better balance of harm done and harm taken.")
        case _:
            assert_never(kind)
