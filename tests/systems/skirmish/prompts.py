"""Reaching each kind of prompt from a staged position, to see what the computer makes of it."""

from game.bot.advice import Strength
from game.bot.bot import Bot

MOST_ANSWERS = 12


def reason_given_for(kind, stage):
    """Take the default answers until a kind of prompt is asked, and return the computer's reason there."""
    for _ in range(MOST_ANSWERS):
        decision = stage.game.decision
        if decision.prompt.kind is kind:
            return Bot(0, Strength.HARD).advise(decision, stage.now).reason
        stage.accept()
    raise AssertionError(f"“{kind}” was never asked")
