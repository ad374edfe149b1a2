"""The computer player for Zone Mortalis. `advise` passes each kind of decision to the module for it."""

from typing import Any, assert_never

from game.bot.advice import Advice, Strength
from game.engine.answers import Pick
from game.engine.decisions import Decision
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.systems.skirmish.rules.steps.activation import able_units
from game.systems.zone_mortalis.bot import attacks, deployment, movement
from game.systems.zone_mortalis.bot.difficulty import DIFFICULTIES
from game.systems.zone_mortalis.bot.evaluation import Evaluation
from game.systems.zone_mortalis.rules.decisions.attacks import AttackDecision
from game.systems.zone_mortalis.rules.decisions.movement import PileInDecision, WalkDecision
from game.systems.zone_mortalis.rules.decisions.placement import DeepStrike, Deployment
from game.systems.zone_mortalis.rules.queries.fighting import FightingUnit
from game.systems.zone_mortalis.rules.queries.shooting import ShootingUnit
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.prompts import PromptKind, kind_of


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    """Return the computer's answer to a decision, with its reason."""
    evaluation = Evaluation(battle, decision.prompt.side, DIFFICULTIES[strength], seed)
    units = able_units(battle, decision.options)
    match kind := kind_of(decision.prompt):
        case PromptKind.UNIT_TO_DEPLOY:
            return deployment.next_to_deploy(evaluation, units)
        case PromptKind.DEPLOY:
            assert isinstance(decision, Deployment)
            return deployment.deploy(evaluation, decision)
        case PromptKind.UNIT_TO_MOVE:
            return movement.next_to_move(evaluation, units)
        case PromptKind.MOVE:
            assert isinstance(decision, WalkDecision)
            return movement.MovePlanner(evaluation, decision).advice()
        case PromptKind.UNIT_TO_ARRIVE:
            return Advice(Pick(units[0]), "A unit scores nothing while it is in reserve.")
        case PromptKind.ARRIVE:
            assert isinstance(decision, DeepStrike)
            return deployment.deep_strike(evaluation, decision)
        case PromptKind.UNIT_TO_SHOOT:
            return attacks.next_to_attack(evaluation, [ShootingUnit(battle, unit) for unit in units])
        case PromptKind.UNIT_TO_CHARGE:
            return attacks.next_to_charge(evaluation, units)
        case PromptKind.CHARGE_TARGET:
            return attacks.declare_charge(evaluation, UnitId(decision.prompt.subject))
        case PromptKind.UNIT_TO_FIGHT:
            return attacks.next_to_fight(evaluation, units)
        case PromptKind.PILE_IN | PromptKind.CONSOLIDATE:
            assert isinstance(decision, PileInDecision)
            return attacks.pile_in(evaluation, decision)
        case PromptKind.UNIT_TO_FORCE_AIRLOCK:
            return attacks.next_to_attack(evaluation, [FightingUnit(battle, unit) for unit in units])
        case PromptKind.SHOOT | PromptKind.OVERWATCH | PromptKind.FIGHT | PromptKind.FORCE_AIRLOCK:
            assert isinstance(decision, AttackDecision)
            return attacks.attack(evaluation, decision)

        # For the rest, the answer that the rules propose is the right one.
        case PromptKind.EDGE:
            return Advice(decision.default(), "On a fair board, either end is as good as the other.")
        case SharedPromptKind.FIRST_TURN:
            return Advice(decision.default(), "Whoever goes first gets to the objectives first.")
        case PromptKind.MORE_CHARGE_TARGETS:
            return Advice(
                decision.default(), "One target is enough, since each that is named fires Overwatch."
            )
        case PromptKind.CHARGE_MOVE:
            return Advice(decision.default(), "This brings as many models as possible into the fight.")
        case SharedPromptKind.CASUALTY:
            return Advice(
                decision.default(), "The game gives up the cheapest model that keeps the unit together."
            )
        case _:
            assert_never(kind)
