"""Tactics for Deadzone."""

from typing import Any

from game.bot.advice import Advice, Strength
from game.engine.answers import Pick
from game.engine.decisions import Decision
from game.systems.deadzone.bot import planning, reasons
from game.systems.deadzone.bot.evaluation import SKILLS, Judge
from game.systems.deadzone.rules.actions.menu import Menu
from game.systems.deadzone.rules.state.battle import Battle

VIEW = Battle

# For these the rules' own proposal is the right one. They go by the first word of a prompt's key.
_USUAL = {
    "edge": "On a fair board, either edge is as good as the other.",
    "deploy": "Spread out, so that one grenade cannot catch them all.",
    "defend": "This roll has the better balance of harm done and harm taken.",
}


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    judge = Judge(battle, decision.prompt.side, SKILLS[strength], seed)
    topic = decision.prompt.key.split()[0]
    if topic == "model":
        return planning.next_to_act(judge, [own.id for own in decision.options if own.verdict])
    if not isinstance(decision, Menu):
        return Advice(decision.default(), _USUAL.get(topic, "Nothing much hangs on it."))
    if topic == "act":
        return planning.act(judge, decision)
    # A free shot, a foe to fight, or the cube for an attack that has been declared.
    if attack := judge.best(decision.deeds.values()):
        return Advice(Pick(attack.id), f"{reasons.step(attack)}.")
    return Advice(decision.default(), "No enemy is left in range and sight.")
