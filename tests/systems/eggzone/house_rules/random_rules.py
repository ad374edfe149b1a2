"""Seeded random house rules."""

from random import Random

from game.engine.rule_values import Inches, Switch
from game.systems.eggzone.rules.house_rules import STANDARD


def random_rules(seed):
    """A tenth, a half or all of the values are changed: by a little, to anywhere in range, or to its end."""
    rng, rules, keys = Random(seed), STANDARD, list(STANDARD.settings())
    share = (0.1, 0.5, 1)[seed % 3]
    for key in rng.sample(keys, round(share * len(keys))):
        rules = rules.with_values({key: _another_value(rules, key, rng)})
    return rules


def _another_value(rules, key, rng):
    setting, value = rules.settings()[key], getattr(rules, key)
    if isinstance(setting, Switch):
        return not value
    least, most = rules.range_of(key)
    nudged = value + setting.step * rng.choice([-2, -1, 1, 2])
    wanted = rng.choices([nudged, rng.uniform(least, most), least, most], [5, 3, 1, 1])[0]
    if isinstance(setting, Inches):
        return float(min(max(round(wanted * 4) / 4, least), most))
    return int(min(max(round(wanted), least), most))
