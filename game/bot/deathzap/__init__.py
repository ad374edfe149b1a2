"""Tactics for Deathzap."""

from typing import Any

from game.bot.advice import Advice, Strength
from game.bot.deathzap import placing, targets
from game.bot.deathzap.judge import SKILLS, Judge
from game.engine.answers import Pick
from game.engine.decisions import Decision
from game.rules.deathzap.battle import Battle
from game.rules.deathzap.deployment import Deployment
from game.rules.deathzap.movement import MarchOrder
from game.rules.deathzap.shooting import Targeting

VIEW = Battle

# For these the rules' own proposal is the right one. They go by the first word of a prompt's key.
_USUAL = {
    "edge": "On a fair table, any edge is as good as another.",
    "casualty": "The game gives up the weakest weapon that keeps the squad together.",
}


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    judge = Judge(battle, decision.prompt.side, SKILLS[strength], seed)
    units = [own.id for own in decision.options if own.verdict and own.id in battle.units]
    match decision, decision.prompt.key.split():
        case MarchOrder() as order, _:
            return placing.move(judge, order)
        case Deployment() as deployment, _:
            return placing.deploy(judge, deployment)
        case Targeting() as targeting, _:
            return targets.pick_target(judge, targeting)
        case _, ["unit", "shoot"]:
            return targets.next_to_shoot(judge, units)
        case _, ["unit", _]:
            unit = max(units, key=lambda own: battle.profile(own).wounds)
            return Advice(Pick(unit), "The toughest unit goes first, and the rest fit in round it.")
        case _, ["first", _]:
            return Advice(Pick("second"), "Whoever moves second can pick its ranges and its lines of sight.")
        case _, [topic, *_] if topic in _USUAL:
            return Advice(decision.default(), _USUAL[topic])
    return Advice(decision.default(), "Nothing much hangs on it.")
