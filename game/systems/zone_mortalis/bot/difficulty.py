"""What sets the computer's three strengths apart. No limit is a time, so answers can be repeated."""

from dataclasses import dataclass

from game.bot.advice import Strength


@dataclass(frozen=True)
class Difficulty:
    """The settings for one strength of computer player."""

    goals_tried: int  # how many goals it finds real paths to, for one move
    move_error: float  # the VP by which it misjudges a move or a charge
    target_error: float  # the share by which it misjudges an objective or a target
    caution: float  # the weight that it gives the enemy's next attacks, where its attacks have 1
    closes_airlocks: bool = True
    advances: bool = True
    deep_strikes: bool = True
    finishes_units: bool = False  # whether it values destroying a whole unit, and freeing an objective


DIFFICULTIES = {
    Strength.EASY: Difficulty(
        goals_tried=2,
        move_error=3.0,
        target_error=0.8,
        caution=0.0,
        closes_airlocks=False,
        advances=False,
        deep_strikes=False,
    ),
    Strength.NORMAL: Difficulty(goals_tried=3, move_error=0.4, target_error=0.25, caution=0.4),
    Strength.HARD: Difficulty(
        goals_tried=6, move_error=0.0, target_error=0.0, caution=0.4, finishes_units=True
    ),
}
