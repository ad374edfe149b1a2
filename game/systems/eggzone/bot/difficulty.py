"""What sets the three strengths apart. Every limit is a count, so no answer depends on the clock."""

from dataclasses import dataclass

from game.bot.advice import Strength


@dataclass(frozen=True)
class Difficulty:
    """The settings that decide how well the computer plays. `DIFFICULTIES` has one for each strength."""

    max_tries: int  # how many places it finds real paths to, for one move
    place_noise: float  # the most points by which it misjudges a place
    choice_noise: float  # the share by which it misjudges a task or a target
    caution: float  # the weight of the enemy's fire, where that of its own fire is 1
    vp_weight: float  # the share of its army that it would give up for one VP
    plays_cards: bool = False
    plans_order: bool = False  # it chooses the order of its battlegroups, and when to shoot before moving
    uses_empty_aircraft: bool = False  # it sends them to turn focal points neutral, and to give air cover
    checks_shots: bool = False  # it asks the rules for the exact odds from each place that it tries


DIFFICULTIES = {
    Strength.EASY: Difficulty(max_tries=3, place_noise=80, choice_noise=0.9, caution=0.2, vp_weight=0.12),
    Strength.NORMAL: Difficulty(
        max_tries=3, place_noise=32, choice_noise=0.45, caution=1.2, vp_weight=0.15, plays_cards=True
    ),
    Strength.HARD: Difficulty(
        max_tries=8,
        place_noise=0,
        choice_noise=0,
        caution=0.65,
        vp_weight=0.2,
        plays_cards=True,
        plans_order=True,
        uses_empty_aircraft=True,
        checks_shots=True,
    ),
}
