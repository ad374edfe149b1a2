"""The exact odds of each rule that rolls dice, worked out from the figures that the rules themselves use."""

from functools import cache

from game.engine.marks import Report
from game.teach.dice_charts import cqb, field_setup, garrisons, shooting, turns, wrecks

_CHARTS = turns.CHARTS | shooting.CHARTS | wrecks.CHARTS | cqb.CHARTS | garrisons.CHARTS | field_setup.CHARTS


@cache
def charts_for(number: str) -> tuple[Report, ...]:
    """One or two, or none for a rule that rolls no dice."""
    return tuple(_CHARTS[number]()) if number in _CHARTS else ()
