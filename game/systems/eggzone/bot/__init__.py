"""The computer's tactics for Egg Zone. `advise` hands each kind of prompt to the module that answers it."""

from typing import Any, TypeVar, assert_never

from game.bot.advice import NO_REASON, Advice, Strength
from game.engine.answers import Pick
from game.engine.decisions import Choose, Decision
from game.systems.eggzone.bot import deployment, garrisons, movement, shooting, turn_order
from game.systems.eggzone.bot.command_cards import CardTactics
from game.systems.eggzone.bot.difficulty import DIFFICULTIES
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.fast_movers import FastMoverTactics
from game.systems.eggzone.field_setup.markers import MarkerDecision
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.terrain import TerrainDecision
from game.systems.eggzone.rules.decisions.attack_run import AttackRunDecision
from game.systems.eggzone.rules.decisions.barricades import BarricadeDecision
from game.systems.eggzone.rules.decisions.command_cards import CardTargetDecision
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId

_D = TypeVar("_D")


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    """Return the computer's answer to a decision, with its reason."""
    kind = decision.prompt.kind
    evaluation = Evaluation(battle, decision.prompt.side, DIFFICULTIES[strength], seed)
    if isinstance(kind, FieldPromptKind):
        return _advise_on_field_setup(evaluation, decision, kind)
    assert isinstance(kind, PromptKind)
    return _advise_on_battle(evaluation, decision, kind) or _default(decision)


def _advise_on_battle(evaluation: Evaluation, decision: Decision[Any], kind: PromptKind) -> Advice | None:
    """Return the answer to a decision of the battle itself, or None to leave it to the rules' default."""
    subject = decision.prompt.subject
    match kind:
        case PromptKind.EDGE:
            return deployment.edge(evaluation)
        case PromptKind.BARRICADE:
            return deployment.barricade(evaluation, _as(BarricadeDecision, decision))
        case PromptKind.INFILTRATE:
            return deployment.deploy(evaluation, _as(PlacementDecision, decision), SquadId(subject))
        case PromptKind.SPARE_ROOM:
            return deployment.spare_room(evaluation, _as(Choose, decision))
        case PromptKind.PRIORITY:
            return turn_order.priority(evaluation)
        case PromptKind.DISCARD:
            return CardTactics(evaluation).discard(_as(Choose, decision))
        case PromptKind.CARDS:
            card = CardTactics(evaluation).play(_as(Choose, decision))
            return card or _default(decision, "No card in hand would do enough just now.")
        case PromptKind.CARD_TARGET:
            return CardTactics(evaluation).target(_as(CardTargetDecision, decision))
        case PromptKind.BATTLEGROUP:
            advice = turn_order.battlegroup(evaluation, _as(Choose, decision))
            battlegroup = BattlegroupId(_as(Pick, advice.answer).option)
            return CardTactics(evaluation).play(_as(Choose, decision), battlegroup) or advice
        case PromptKind.SQUAD:
            return turn_order.squad(evaluation, _as(Choose, decision))
        case (
            PromptKind.MOVE
            | PromptKind.FLY
            | PromptKind.BRING_ON
            | PromptKind.BRING_OUT
            | PromptKind.DISEMBARK
            | PromptKind.MOVE_ON
        ):
            return movement.advise_move(evaluation, _as(SquadMoveDecision, decision))
        case PromptKind.GATE:
            return turn_order.gate(evaluation, SquadId(subject))
        case PromptKind.LET_OUT:
            return turn_order.let_out(evaluation, _as(Choose, decision), ModelId(subject))
        case PromptKind.LOAD:
            return turn_order.load(evaluation, _as(Choose, decision))
        case PromptKind.SHOOT:
            return shooting.shoot(evaluation, _as(ShootingDecision, decision), SquadId(subject))
        case PromptKind.REACT:
            return shooting.react(evaluation, _as(ReactionFireDecision, decision))
        case PromptKind.GARRISON_ORDERS:
            return garrisons.orders(evaluation, _as(Choose, decision), SquadId(subject))
        case PromptKind.PLACE_IN_AREA | PromptKind.MAN_WALLS:
            return garrisons.take_positions(evaluation, _as(PlacementDecision, decision), SquadId(subject))
        case PromptKind.PASS_OBJECTIVE:
            return garrisons.pass_on(evaluation, SquadId(subject))
        case PromptKind.ATTACK_RUN:
            return FastMoverTactics(evaluation, SquadId(subject)).run(_as(AttackRunDecision, decision))
        case PromptKind.FAST_MOVER_MARKERS:
            markers = FastMoverTactics(evaluation, SquadId(subject)).markers(_as(PlacementDecision, decision))
            return markers or _default(
                decision, "It has no target in view for a next run, so any edge will do."
            )

        # For the rest, the answer that the rules propose is good enough.
        case PromptKind.SEARCH:
            return _default(decision, "A search costs the squad nothing.")
        case PromptKind.CQB:
            return _default(decision, "This does the most damage on average.")
        case PromptKind.DAMAGED_BASE:
            return _default(decision, "This base can best spare it.")
        case PromptKind.INTERCEPT if decision.default() in decision.passes():
            return _default(decision, "No line gives it a shot at the enemy's run that is worth the risk.")
        case PromptKind.INTERCEPT:
            return _default(
                decision, "Its weapons are made for aircraft, and the enemy's run is still to strike."
            )
        case PromptKind.KEEP_MODELS:
            return _default(decision, "The parts are equal, and only one can be kept (1.8).")
        case PromptKind.WIPE_OUT:
            return _default(decision, "There is nobody left to fight.")
        case PromptKind.STARTING_GARRISON | PromptKind.SCATTER:
            return _default(decision)
        case _:
            assert_never(kind)


def _advise_on_field_setup(evaluation: Evaluation, decision: Decision[Any], kind: FieldPromptKind) -> Advice:
    match kind:
        case FieldPromptKind.TERRAIN:
            return deployment.terrain(evaluation, _as(TerrainDecision, decision))
        case FieldPromptKind.MARKER:
            return deployment.marker(evaluation, _as(MarkerDecision, decision))
        case FieldPromptKind.COMMAND_CHECK:
            return deployment.command_check(evaluation)
        case FieldPromptKind.ASSASSINATION_TARGET:
            return deployment.assassination_target(evaluation, _as(Choose, decision))
        case FieldPromptKind.ZONE:
            return deployment.zone(evaluation, _as(Choose, decision))
        case FieldPromptKind.DEPLOY:
            if isinstance(decision, PlacementDecision):
                return deployment.deploy(evaluation, decision, SquadId(decision.prompt.subject))
            return _default(decision)  # it cannot start on the table, so it waits at an edge or in reserve

        # For the rest, the answer that the rules propose is good enough.
        case FieldPromptKind.UNIT:
            return _default(decision, "The order hardly matters.")
        case FieldPromptKind.START_ABOARD:
            return _default(decision, "They will get further by staying aboard.")
        case FieldPromptKind.RESERVE_ROUND:
            return _default(decision, "The sooner the reserves come on, the more they can do.")
        case FieldPromptKind.PASS_MARKER:
            return _default(decision)
        case _:
            assert_never(kind)


def _default(decision: Decision[Any], reason: str = NO_REASON) -> Advice:
    return Advice(decision.default(), reason)


def _as(expected: type[_D], value: object) -> _D:
    """Return the value, having checked that it is of the class that this kind of prompt always has."""
    assert isinstance(value, expected), f"expected {expected.__name__}, not {type(value).__name__}"
    return value
