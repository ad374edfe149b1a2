"""What sets the three strengths apart. Every limit is a count, so no answer depends on the clock."""

from dataclasses import dataclass

from game.bot.advice import Strength


@dataclass(frozen=True)
class Skill:
    tries: int  # places that it finds real paths to, for one move
    blur: float  # points by which it misjudges a place
    whim: float  # the share by which it misjudges an errand or a target
    caution: float  # the weight of the enemy's fire, beside its own
    plays_cards: bool
    times_its_squads: bool  # it chooses the order of its battlegroups, and when to shoot before moving
    uses_empty_aircraft: bool  # to turn focal points neutral, and for air cover
    checks_its_shots: bool  # by the rules, from each place that it tries


SKILLS = {
    Strength.EASY: Skill(3, 80, 0.9, 0.2, False, False, False, False),
    Strength.NORMAL: Skill(3, 32, 0.45, 1.0, True, False, False, False),
    Strength.HARD: Skill(8, 0, 0, 0.6, True, True, True, True),
}
