"""The charts of odds that stand beside rules in the reference."""

from functools import cache

from game.engine.marks import Report
from game.teach.subjects import subjects


@cache
def charts_for(number: str) -> tuple[Report, ...]:
    """Return a rule's charts: one or two, or none if it rolls no dice. No two games share a rule number."""
    return tuple(
        report
        for subject in subjects().values()
        if number in subject.charts
        for report in subject.charts[number]()
    )
