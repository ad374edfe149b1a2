"""The computer opponent. It keeps nothing between decisions, so undo and loading cannot confuse it."""

from collections.abc import Callable
from typing import Any

from game.bot.advice import Advice, Strength
from game.engine.answers import Answer
from game.engine.decisions import Decision
from game.engine.ruleset import View
from game.systems.deadzone import bot
from game.systems.deathzap import bot as deathzap_bot
from game.systems.eggzone import bot as eggzone_bot
from game.systems.zone_mortalis import bot as zone_mortalis_bot

Tactics = Callable[[Decision[Any], Any, Strength, str], Advice]

_TACTICS: dict[type, Tactics] = {
    own.VIEW: own.advise for own in (eggzone_bot, zone_mortalis_bot, deathzap_bot, bot)
}


class Bot:
    def __init__(self, seed: int | str, strength: Strength = Strength.NORMAL) -> None:
        self._seed, self._strength = str(seed), strength

    def advise(self, decision: Decision[Any], now: View) -> Advice:
        """`now` is the position as the deciding side may see it."""
        tactics = next(own for kind, own in _TACTICS.items() if isinstance(now, kind))
        return tactics(decision, now, self._strength, self._seed)

    def answer(self, decision: Decision[Any], now: View) -> Answer:
        return self.advise(decision, now).answer
