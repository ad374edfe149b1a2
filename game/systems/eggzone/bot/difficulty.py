"""What sets the three strengths apart. Every limit is a count, so no answer depends on the clock."""

from dataclasses import dataclass

from game.bot.advice import Strength


@dataclass(frozen=True)
class Skill:
    tries: int  # places that it finds real paths to, for one move
    blur: float  # points by which it misjudges a place
    whim: float  # the share by which it misjudges an errand or a target
    caution: float  # the weight of the enemy's fire, beside its own
    zeal: float  # the share of its army that it would give for a VP
    plays_cards: bool = False
    times_its_squads: bool = (
        False  # it chooses the order of its battlegroups, and when to shoot before moving
    )
    uses_empty_aircraft: bool = False  # to turn focal points neutral, and for air cover
    checks_its_shots: bool = False  # by the rules, from each place that it tries


SKILLS = {
    Strength.EASY: Skill(tries=3, blur=80, whim=0.9, caution=0.2, zeal=0.12),
    Strength.NORMAL: Skill(tries=3, blur=32, whim=0.45, caution=1.2, zeal=0.15, plays_cards=True),
    Strength.HARD: Skill(
        tries=8,
        blur=0,
        whim=0,
        caution=0.65,
        zeal=0.2,
        plays_cards=True,
        times_its_squads=True,
        uses_empty_aircraft=True,
        checks_its_shots=True,
    ),
}
