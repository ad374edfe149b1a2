"""What stands beside a rule in the reference: its live diagrams, and its chart of odds."""

from contextlib import suppress
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.rule_values import RuleValues
from game.errors import InputError
from game.teach.diagrams import diagrams_for
from game.teach.dice_charts import charts_for
from game.ui.battle.panels.report import draw_report_panel, report_height
from game.ui.stat_card import OpenRule
from game.ui.teach.diagram import DiagramView
from game.ui.widgets import Column, Ui, last, trimmed

_TABS_HEIGHT = 32
_CANNOT_BE_SHOWN = "This diagram cannot be shown, because its position is impossible under these house rules."


class RuleFigures:
    """The tabs beside one rule, with its diagrams and its charts of odds. It is false if there are none."""

    def __init__(self, rule: str, rules: RuleValues | None) -> None:
        self.rule, self._rules = rule, rules
        self._definitions, self._charts = diagrams_for(rule), charts_for(rule, rules)
        self._titles = [definition.title for definition in self._definitions]
        self._titles += ["The odds", "More odds"][: len(self._charts)]
        self._open_tab(0)

    def __bool__(self) -> bool:
        return bool(self._titles)

    def draw(self, ui: Ui, rect: FRect, open_rule: OpenRule) -> None:
        tabs = FRect(rect.topleft, (rect.w, _TABS_HEIGHT))
        body = FRect(rect.x, tabs.bottom + 10, rect.w, rect.h - _TABS_HEIGHT - 10)
        room = trimmed(tabs, right=max(tabs.w - 170 * len(self._titles), 90))
        ui.choice("figure", room, list(enumerate(self._titles)), self._tab, self._open_tab)
        if self.diagram:
            ui.button("diagram/reset", last(tabs, 80), "Reset", partial(self._open_tab, self._tab), size=13)
            self.diagram.draw(ui, body)
        elif self._tab < len(self._definitions):
            ui.add("diagram/problem", body, label=_CANNOT_BE_SHOWN)
            ui.paragraph(_CANNOT_BE_SHOWN, Column(body.x, body.y, body.w, body), 14, palette.WARN)
        else:
            report = self._charts[self._tab - len(self._definitions)]
            body.h = min(body.h, report_height(ui, body.w, report))
            draw_report_panel(ui, report, 0, open_rule, body, "chart")

    def _open_tab(self, index: int) -> None:
        self._tab = index
        self.diagram: DiagramView | None = None
        if index < len(self._definitions):
            with suppress(InputError):
                self.diagram = DiagramView(self._definitions[index], self._rules)
