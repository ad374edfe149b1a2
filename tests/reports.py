"""Reads the figures out of the reports and previews that the player is shown."""

from game.engine.marks import Label


def rows_of(report):
    """Return each row's value, by its label."""
    return {row.label: row.value for row in report.rows}


def bars_of(report):
    """Return each bar's chance, by its label."""
    return {bar.label: bar.chance for bar in report.chart}


def labels_of(marks):
    return [mark.text for mark in marks if isinstance(mark, Label)]


def option_report(stage, option_id):
    return next(option.report for option in stage.game.decision.options if option.id == option_id)


def overlay_report(stage, overlay_id, model):
    overlay = next(overlay for overlay in stage.game.ruleset.overlays if overlay.id == overlay_id)
    return overlay.look(stage.now, model).report
