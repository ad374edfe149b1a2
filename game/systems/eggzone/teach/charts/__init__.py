"""The exact odds of each rule that rolls dice, worked out from the figures that the rules themselves use."""

from game.systems.eggzone.teach.charts import cqb, field_setup, garrisons, shooting, turns, wrecks

CHARTS = {
    number: chart
    for module in (turns, shooting, wrecks, cqb, garrisons, field_setup)
    for number, chart in module.CHARTS.items()
}
