"""The list of what a set of house rules changes."""

from pygame import FRect

from game.draw import palette
from game.engine.rule_values import RuleValues, Setting, Switch, Value
from game.ui.stat_card import RULE_WIDTH, OpenRule, rule_link
from game.ui.widgets import Column, Ui
from game.words import count_of

_MOST_IN_A_TIP = 12


def change_count(rules: RuleValues) -> str:
    """Return how much a set changes, such as "3 changes"."""
    count = len(rules.differences())
    return count_of(count, "change") if count else "no changes"


def in_a_sentence(setting: Setting, value: Value) -> str:
    """Return a value as it is to follow other words. A switch's reading is then quoted."""
    return f"“{setting.show(value)}”" if isinstance(setting, Switch) else setting.show(value)


def changes_tip(rules: RuleValues) -> str:
    """Return the changes as a tooltip, one to a line, and counting any that would make it too long."""
    lines = [str(change) for change in rules.differences()]
    rest = [f"and {len(lines) - _MOST_IN_A_TIP} more"] if len(lines) > _MOST_IN_A_TIP else []
    return "\n".join(lines[:_MOST_IN_A_TIP] + rest)


def draw_differences(
    ui: Ui, column: Column, rules: RuleValues, open_rule: OpenRule | None = None, size: float = 13
) -> None:
    """Draw each value that is not standard, with the usual one, and with its paragraph if that can open."""
    for change in rules.differences():
        top, show = column.y, change.setting.show
        words = Column(column.x, top, column.width - (RULE_WIDTH if open_rule else 0), column.view)
        ui.paragraph(change.setting.label, words, size)
        row = words.take(size * 1.45, size * 0.6)
        used = ui.text(show(change.value), row, size, palette.WARN, bold=True) + 8
        usually = FRect(row.x + used, row.y, column.width - used, row.h)
        ui.text(f"usually {in_a_sentence(change.setting, change.standard)}", usually, size - 1, palette.DIM)
        area = FRect(column.x, top, column.width, words.y - top)
        ui.add(f"difference/{change.key}", area, label=str(change))
        if open_rule:
            first = FRect(column.x, top, column.width, size * 1.45)
            rule_link(ui, f"difference/{change.key}/rule", first, change.setting.rule, open_rule)
        column.y = words.y
