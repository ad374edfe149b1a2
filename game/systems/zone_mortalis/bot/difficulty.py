"""What sets the computer's three strengths apart. No limit is a time, so answers can be repeated."""

from dataclasses import dataclass

from game.bot.advice import Strength


@dataclass(frozen=True)
class Skill:
    """The settings for one strength of computer player."""

    tries: int  # how many goals it finds real paths to, for one move
    blur: float  # the VP by which it misjudges a move or a charge
    whim: float  # the share by which it misjudges an objective or a target
    caution: float  # the weight that it gives the enemy's next attacks, where its attacks have 1
    closes_airlocks: bool = True
    advances: bool = True
    deep_strikes: bool = True
    finishes_units: bool = False  # whether it values destroying a whole unit, and freeing an objective


SKILLS = {
    Strength.EASY: Skill(
        tries=2, blur=3.0, whim=0.8, caution=0.0, closes_airlocks=False, advances=False, deep_strikes=False
    ),
    Strength.NORMAL: Skill(tries=3, blur=0.4, whim=0.25, caution=0.4),
    Strength.HARD: Skill(tries=6, blur=0.0, whim=0.0, caution=0.4, finishes_units=True),
}
