"""What sets the three strengths apart. Every limit is a count, so no answer depends on the clock."""

from dataclasses import dataclass

from game.bot.advice import Strength


@dataclass(frozen=True)
class Skill:
    tries: int  # goals that it finds real paths to, for one move
    blur: float  # the VP by which it misjudges a move or a charge
    whim: float  # the share by which it misjudges an objective or a target
    caution: float  # the weight of the enemy's next attacks, beside its own
    closes_airlocks: bool = True
    advances: bool = True
    deep_strikes: bool = True
    finishes_units: bool = False  # it counts the chance of a unit's last wound, and of freeing an objective


SKILLS = {
    Strength.EASY: Skill(
        tries=2, blur=3.0, whim=0.8, caution=0.0, closes_airlocks=False, advances=False, deep_strikes=False
    ),
    Strength.NORMAL: Skill(tries=3, blur=0.4, whim=0.25, caution=0.4),
    Strength.HARD: Skill(tries=6, blur=0.0, whim=0.0, caution=0.4, finishes_units=True),
}
