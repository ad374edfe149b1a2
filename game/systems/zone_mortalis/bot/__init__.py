"""Tactics for Zone Mortalis. Each kind of decision goes to its own module."""

from typing import Any

from game.bot.advice import Advice, Strength
from game.engine.answers import Pick
from game.engine.decisions import Choose, Decision
from game.systems.zone_mortalis.bot import attacks, deployment, movement
from game.systems.zone_mortalis.bot.difficulty import SKILLS
from game.systems.zone_mortalis.bot.evaluation import Outlook
from game.systems.zone_mortalis.rules.decisions.attacks import Volley
from game.systems.zone_mortalis.rules.decisions.movement import PileInOrder, WalkOrder
from game.systems.zone_mortalis.rules.decisions.placement import DeepStrike, Deployment
from game.systems.zone_mortalis.rules.queries.fighting import Blades
from game.systems.zone_mortalis.rules.queries.shooting import Guns
from game.systems.zone_mortalis.rules.state.battle import Battle

VIEW = Battle

# For these the rules' own proposal is the right one. They go by the first word of a prompt's key.
_USUAL = {
    "edge": "On a fair board, either end is as good as the other.",
    "first": "Whoever goes first gets to the objectives first.",
    "charge": "One target is enough, since each that is named fires Overwatch.",
    "close": "This brings as many models as possible into the fight.",
    "casualty": "The game gives up the cheapest model that keeps the unit together.",
}


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    outlook = Outlook(battle, decision.prompt.side, SKILLS[strength], seed)
    topic = decision.prompt.key.split()[0]
    return _advice(outlook, decision) or Advice(
        decision.default(), _USUAL.get(topic, "Nothing much hangs on it.")
    )


def _advice(outlook: Outlook, decision: Decision[Any]) -> Advice | None:
    match decision:
        case WalkOrder():
            return movement.Manoeuvre(outlook, decision).advice()
        case Volley():
            return attacks.attack(outlook, decision)
        case PileInOrder():
            return attacks.close_in(outlook, decision)
        case Deployment():
            return deployment.deploy(outlook, decision)
        case DeepStrike():
            return deployment.deep_strike(outlook, decision)
        case Choose():
            return _choice(outlook, decision)
    return None


def _choice(outlook: Outlook, decision: Choose) -> Advice | None:
    units = [own.id for own in decision.options if own.verdict and own.id in outlook.battle.units]
    match decision.prompt.key.split():
        case ["unit", "deploy"]:
            return deployment.next_to_deploy(outlook, units)
        case ["unit", "move"]:
            return movement.next_to_move(outlook, units)
        case ["unit", "shoot"]:
            return attacks.next_to_attack(outlook, [Guns(outlook.battle, unit) for unit in units])
        case ["unit", "force"]:
            return attacks.next_to_attack(outlook, [Blades(outlook.battle, unit) for unit in units])
        case ["unit", "charge"]:
            return attacks.next_to_charge(outlook, units)
        case ["unit", "fight"]:
            return attacks.next_to_fight(outlook, units)
        case ["unit", "arrive"]:
            return Advice(Pick(units[0]), "A unit scores nothing while it is in reserve.")
        case ["charge", unit]:
            return attacks.declare(outlook, unit)
    return None
