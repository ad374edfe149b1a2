"""The charts of odds that stand beside rules in the reference."""

from functools import cache

from game.engine.marks import Report
from game.teach.subjects import subjects


@cache
def charts_for(number: str) -> tuple[Report, ...]:
    """One or two, or none for a rule that rolls no dice. No two games share a number."""
    return tuple(
        report for own in subjects().values() if number in own.charts for report in own.charts[number]()
    )
