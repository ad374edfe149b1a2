"""The exact odds of a blast in the void, with those whom it throws into space (Z9.2)."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from game.engine.odds import Odds, total
from game.systems.zone_mortalis.rules.army.attack import Attack

_Tally = dict[tuple[int, int], float]
"""The chance of each pair: the wounds lost, and the tests to take."""


def holds_on(strength: int) -> int:
    """The most that its die may show. A 6 always fails."""
    return min(strength, 5)


@lru_cache(maxsize=1024)
def wounds_lost(attacks: tuple[Attack, ...], wounds: tuple[int, ...], risks: tuple[float, ...]) -> Odds:
    """The models are in the order in which they are picked, each with its chance of failing a test."""
    ends, tally = list(accumulate(wounds)), {(0, 0): 1.0}
    for attack in attacks:
        after: _Tally = defaultdict(float)
        for chance in attack.shots.odds:
            for key, weight in tally.items():
                after[key] += chance * weight
            tally = _one_shot(tally, attack, ends)
        tally = after
    odds = [0.0] * (ends[-1] + 1)
    for (lost, tests), weight in tally.items():
        slain = sum(end <= lost for end in ends)
        tested = [risk for risk in risks[slain:] if risk][:tests]
        for thrown, chance in enumerate(total((1 - risk, risk) for risk in tested)):
            odds[ends[slain + thrown - 1] if thrown else lost] += weight * chance
    return tuple(odds)


def _one_shot(tally: _Tally, attack: Attack, ends: Sequence[int]) -> _Tally:
    after: _Tally = defaultdict(float)
    results = [
        (attack.hits - attack.chance, 0),
        *((attack.chance * own, i) for i, own in enumerate(attack.damage.odds) if own),
    ]
    for (lost, tests), weight in tally.items():
        after[lost, tests] += weight * (1 - attack.hits)
        end = next((end for end in ends if end > lost), lost)
        for chance, damage in results:
            is_shaken = attack.is_blast and lost + damage < end
            after[min(lost + damage, end), min(tests + is_shaken, len(ends))] += weight * chance
    return after
