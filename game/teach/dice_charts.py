"""The charts of odds that stand beside rules in the reference."""

from functools import lru_cache

from game.engine.marks import Report
from game.engine.rule_values import RuleValues
from game.teach.subjects import subjects


@lru_cache(maxsize=256)
def charts_for(number: str, rules: RuleValues | None) -> tuple[Report, ...]:
    """Return a rule's charts: one or two, or none if it rolls no dice. No two games share a rule number.

    `rules` are the house rules in force, or None if there are none.
    """
    return tuple(report for subject in subjects().values() for report in subject.charts_under(number, rules))
