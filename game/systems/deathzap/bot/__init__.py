"""Tactics for Deathzap."""

from typing import Any

from game.bot.advice import Advice, Strength
from game.engine.answers import Pick
from game.engine.decisions import Decision
from game.systems.deathzap.bot import movement, shooting
from game.systems.deathzap.bot.evaluation import SKILLS, Judge
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.deployment import Deployment
from game.systems.deathzap.rules.movement import MarchOrder
from game.systems.deathzap.rules.shooting import Targeting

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
            return movement.move(judge, order)
        case Deployment() as deployment, _:
            return movement.deploy(judge, deployment)
        case Targeting() as targeting, _:
            return shooting.pick_target(judge, targeting)
        case _, ["unit", "shoot"]:
            return shooting.next_to_shoot(judge, units)
        case _, ["unit", _]:
            unit = max(units, key=lambda own: battle.profile(own).wounds)
            return Advice(Pick(unit), "The toughest unit goes first, and the rest fit in round it.")
        case _, ["first", _]:
            return Advice(Pick("second"), "Whoever moves second can pick its ranges and its lines of sight.")
        case _, [topic, *_] if topic in _USUAL:
            return Advice(decision.default(), _USUAL[topic])
    return Advice(decision.default(), "Nothing much hangs on it.")
