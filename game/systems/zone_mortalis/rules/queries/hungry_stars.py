"""The exact odds of a blast in the void, counting the models that it throws into space (Z9.2)."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from game.engine.odds import Odds, total
from game.systems.zone_mortalis.rules.army.attack import Attack

_Tally = dict[tuple[int, int], float]
"""The chance of each pair: the wounds lost, and the tests to take."""


def highest_roll_to_hold_on(strength: int) -> int:
    """Return the highest roll with which a model holds on. A 6 always fails."""
    return min(strength, 5)


@lru_cache(maxsize=1024)
def wounds_lost(attacks: tuple[Attack, ...], wounds: tuple[int, ...], risks: tuple[float, ...]) -> Odds:
    """Return the chance of each total of wounds lost, counting those of models thrown into space.

    `wounds` and `risks` have an entry for each model, in the order in which they take damage. A risk is the
    model's chance of failing a test.
    """
    death_totals, tally = list(accumulate(wounds)), {(0, 0): 1.0}
    for attack in attacks:
        after: _Tally = defaultdict(float)
        for chance in attack.shots.odds:
            for key, weight in tally.items():
                after[key] += chance * weight
            tally = _after_one_shot(tally, attack, death_totals)
        tally = after
    odds = [0.0] * (death_totals[-1] + 1)
    for (lost, tests), weight in tally.items():
        slain = sum(death_total <= lost for death_total in death_totals)
        tested = [risk for risk in risks[slain:] if risk][:tests]
        for thrown, chance in enumerate(total((1 - risk, risk) for risk in tested)):
            odds[death_totals[slain + thrown - 1] if thrown else lost] += weight * chance
    return tuple(odds)


def _after_one_shot(tally: _Tally, attack: Attack, death_totals: Sequence[int]) -> _Tally:
    after: _Tally = defaultdict(float)
    results = [
        (attack.hit_chance - attack.chance, 0),
        *((attack.chance * chance, damage) for damage, chance in enumerate(attack.damage.odds) if chance),
    ]
    for (lost, tests), weight in tally.items():
        after[lost, tests] += weight * (1 - attack.hit_chance)
        death_total = next((death_total for death_total in death_totals if death_total > lost), lost)
        for chance, damage in results:
            # A model that survives a hit from a blast must test to hold on.
            must_test = attack.is_blast and lost + damage < death_total
            tests_due = min(tests + 1 if must_test else tests, len(death_totals))
            after[min(lost + damage, death_total), tests_due] += weight * chance
    return after
