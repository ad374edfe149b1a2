"""The marker for a test which shows that values of the house rules change a ruling."""

import pytest

from game.systems.eggzone.rules.house_rules import STANDARD


def changes(usually, **changed):
    """Run a test under the standard rules, and again with each of some values changed in turn.

    Each keyword is a key, with its new value and the result that follows: `hot_zone=(6, "5.3")`. The test
    takes `rules`, which suits `Stage(**rules)` and `HouseRules(**rules)`, and the result `expected`.
    """
    cases = [pytest.param({}, usually, id="standard")]
    for key, (value, result) in changed.items():
        assert value != getattr(STANDARD, key), f"{value} is the standard {key}"
        assert result != usually, f"{key} must change the result"
        cases.append(pytest.param({key: value}, result, id=f"{key}={value}"))

    def mark(test):
        test.changed_keys = tuple(changed)
        return pytest.mark.parametrize(("rules", "expected"), cases)(test)

    return mark
