"""Tactics for Egg Zone, with a scenario or the field set-up."""

from random import Random
from typing import Any

from game.bot.advice import Advice, Strength
from game.bot.random_player import RandomPlayer
from game.engine.decisions import Decision
from game.rules.eggzone.battle import Battle

VIEW = Battle


def advise(decision: Decision[Any], battle: Battle, strength: Strength, seed: str) -> Advice:
    rng = Random(f"{seed}/{decision.prompt.key}/{battle.state.turn}/{battle.state.activated}")
    return Advice(RandomPlayer(rng.getrandbits(32)).answer(decision), "It is one of the legal answers.")
