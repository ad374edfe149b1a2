"""Tactics for Egg Zone, with a scenario or the field set-up. Each kind of decision goes to its own module."""

from typing import Any

from game.bot.advice import Advice, Strength
from game.engine.answers import Pick
from game.engine.decisions import Choose, Decision
from game.systems.eggzone.bot import deployment, garrisons, shooting, turn_order
from game.systems.eggzone.bot.command_cards import CardTactics
from game.systems.eggzone.bot.difficulty import DIFFICULTIES
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.fast_movers import FastMoverTactics
from game.systems.eggzone.bot.movement import MovePlanner
from game.systems.eggzone.field_setup.markers import MarkerOrder
from game.systems.eggzone.field_setup.terrain import TerrainOrder
from game.systems.eggzone.rules.decisions.attack_run import AttackRun
from game.systems.eggzone.rules.decisions.barricades import BarricadeOrder
from game.systems.eggzone.rules.decisions.movement import MoveOrder
from game.systems.eggzone.rules.decisions.placement import Placement
from game.systems.eggzone.rules.decisions.reaction_fire import Reaction
from game.systems.eggzone.rules.decisions.shooting import Volley
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.steps.command_cards.playing import CardTarget

VIEW = Battle

# For these the rules' own proposal is the right one.
_USUAL = {
    "search": "A search costs the squad nothing.",
    "cards": "No card in hand would do enough just now.",
    "cqb": "This does the most damage on average.",
    "base": "This base can best spare it.",
    "intercept": "Its weapons are made for aircraft, and the enemy's run is still to strike.",
    "aboard": "They will get further by staying aboard.",
    "markers": "It has no target in view for a next run, so any edge will do.",
    "keep": "The parts are equal, and only one can be kept (1.8).",
    "reserve round": "The sooner the reserves come on, the more they can do.",
    "unit": "The order hardly matters.",
    "wipe-out": "There is nobody left to fight.",
}


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    evaluation = Evaluation(battle, decision.prompt.side, DIFFICULTIES[strength], seed)
    topic, _, subject = decision.prompt.key.rpartition(" ")
    if subject not in battle.squads and subject not in battle.models:
        topic, subject = decision.prompt.key, ""
    advice = _advice(evaluation, decision, topic, subject)
    return advice or Advice(decision.default(), _USUAL.get(topic, "Nothing much hangs on it."))


def _advice(evaluation: Evaluation, decision: Decision[Any], topic: str, subject: str) -> Advice | None:
    match decision:
        case MoveOrder():
            return _move(evaluation, decision)
        case Reaction():
            return shooting.react(evaluation, decision)
        case Volley():
            return shooting.shoot(evaluation, decision, subject)
        case AttackRun():
            return FastMoverTactics(evaluation, subject).run(decision)
        case CardTarget():
            return CardTactics(evaluation).target(decision)
        case BarricadeOrder():
            return deployment.barricade(evaluation, decision)
        case TerrainOrder():
            return deployment.terrain(evaluation, decision)
        case MarkerOrder():
            return deployment.marker(evaluation, decision)
        case Placement() if topic in ("deploy", "infiltrate"):
            return deployment.deploy(evaluation, decision, subject)
        case Placement() if topic in ("walls", "place"):
            return garrisons.take_positions(evaluation, decision, subject)
        case Placement() if topic == "markers":
            return FastMoverTactics(evaluation, subject).markers(decision)
        case Choose():
            return _choice(evaluation, decision, topic, subject)
    return None


def _move(evaluation: Evaluation, order: MoveOrder) -> Advice | None:
    leg, options = order.leg, {option.id for option in order.options}
    if leg.disembarks and leg.leaves is None:  # a gate's squad is in the gate only for this decision
        evaluation = evaluation.for_battle(evaluation.battle.replace(models=leg.battle.models))
    if leg.disembarks and (leg.leaves is not None or leg.squad in leg.battle.state.active):
        options.discard("stay")  # it was picked so as to come out, and would only be picked again
    has_shot = leg.battle.has_fired(leg.squad) and "shoot" not in options  # 1.9: there is no second volley
    return MovePlanner(evaluation, order.formation, has_shot).advice(options)


def _choice(evaluation: Evaluation, decision: Choose, topic: str, subject: str) -> Advice | None:
    match topic:
        case "priority":
            return turn_order.priority(evaluation)
        case "battlegroup":
            advice = turn_order.battlegroup(evaluation, decision)
            assert isinstance(advice.answer, Pick)
            return CardTactics(evaluation).play(decision, advice.answer.option) or advice
        case "squad":
            return turn_order.squad(evaluation, decision)
        case "gate":
            gate = turn_order.best_gate(evaluation, subject, gain_only=False)
            return Advice(Pick(gate), "It can do most from this one.") if gate else None
        case "let out":
            return turn_order.let_out(evaluation, decision, subject)
        case "load":
            return turn_order.load(evaluation, decision)
        case "cards":
            return CardTactics(evaluation).play(decision)
        case "discard":
            return CardTactics(evaluation).discard(decision)
        case "garrison":
            return garrisons.orders(evaluation, decision, subject)
        case "pass":
            return garrisons.pass_on(evaluation, subject)
        case "edge":
            return deployment.edge(evaluation)
        case "command check":
            return deployment.command_check(evaluation)
        case "target":
            return deployment.assassination_target(evaluation, decision)
        case "zone":
            return deployment.zone(evaluation, decision)
    return None
