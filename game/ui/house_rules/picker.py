"""Choosing the rules to play under, on a set-up screen or in a tool."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from pygame import FRect

from game.draw import palette
from game.engine.rule_values import RuleValues
from game.errors import InputError
from game.files.house_rules import kept_sets
from game.ui.house_rules.differences import change_count, changes_tip, draw_differences
from game.ui.house_rules.one_game import OneGameScreen
from game.ui.house_rules.page import HouseRulesScreen
from game.ui.house_rules.rows import open_paragraph
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import ENTER, Action, Column, Ui, last, trimmed

Rules = TypeVar("Rules", bound=RuleValues)


class HouseRulesPicker(Generic[Rules]):
    """A screen's choice of rules: the standard ones, a set that the player keeps, or some that it is given.

    The screen calls `draw` or `draw_button`, reads `rules`, and calls `refresh` when it resumes. The picker
    starts with the last set that was picked anywhere. If that has gone or cannot be read, `rules` are the
    standard ones and `problem` says why, until the player picks again.
    """

    def __init__(
        self,
        host: Host,
        standard: Rules,
        on_change: Callable[[Rules], object] | None = None,
        given: Rules | None = None,
    ) -> None:
        """`on_change` is called whenever `rules` changes later on. `given` is in place of the last pick."""
        self.host, self.standard, self._library = host, standard, kept_sets(standard)
        self.rules, self.problem = standard if given is None else given, ""
        self._last_pick = host.settings.house_rules
        self._file_name = self._last_pick if given is None else ""  # of the kept set in use
        self._on_change: Callable[[Rules], object] | None = None
        self.refresh()
        self._on_change = on_change

    def refresh(self) -> None:
        """Read the kept sets again. A chosen set changes with its file, and a newer pick elsewhere holds."""
        self.sets, self.unread = self._library.read_all()
        if self._last_pick != self.host.settings.house_rules:
            self._file_name = self._last_pick = self.host.settings.house_rules
            if not self._file_name:
                self._use(self.standard)
        if not self._file_name:
            return
        try:
            if not (paths := self._library.paths_named(self._file_name)):
                raise InputError(f"The file “{self._file_name}” is no longer among your sets")
            self._use(self._library.read(paths[0]))
        except InputError as error:
            self._use(self.standard, f"The house rules that you last chose cannot be used. {error}")

    def pick(self, path: Path | None) -> None:
        """Use a kept set, or the standard rules for None, and remember that for other screens."""
        self._file_name = self._last_pick = path.stem if path else ""
        self.host.change_settings(house_rules=self._file_name)
        if path is None:
            self._use(self.standard)
        self.refresh()

    def offer(self, rules: Rules) -> None:
        """Use some rules on this screen only, without remembering them."""
        if rules != self.rules or self.problem:
            self._file_name = ""
            self._use(rules)

    def is_picked(self, path: Path | None) -> bool:
        """Return whether a kept set is in use, or for None whether the standard rules are."""
        if path is None:
            return self.rules == self.standard and not self.problem
        if self._file_name:
            return path in self._library.paths_named(self._file_name)[:1]
        return self.sets.get(path) == self.rules

    def draw(self, ui: Ui, column: Column) -> None:
        """Draw the button, a link that changes the rules for one game, and the list of changes."""
        self.draw_button(ui, column.take(32, 2))
        label, row = "Change a rule for this game only", column.take(24, 4)
        ui.link(
            "house rules/once",
            trimmed(row, right=row.w - ui.width_of(label, 12.5)),
            label,
            self._change_once,
            12.5,
        )
        ui.paragraph(self.problem, column, 12.5, palette.BAD)
        draw_differences(ui, column, self.rules, partial(open_paragraph, self.host), 12.5)

    def open_page(self, then: Action) -> None:
        """Open the House rules page at the picked set. If one is picked there, call `then`."""

        def use(path: Path | None) -> None:
            self.pick(path)
            then()

        picked = next(filter(self.is_picked, self.sets), None)
        self.host.push(HouseRulesScreen(self.host, self.standard, "Use these rules", use, picked))

    def draw_button(self, ui: Ui, rect: FRect, size: float = 13) -> None:
        """Draw a button that names the rules, lists their changes when pointed at, and opens the choice."""
        if self.problem:
            label, accent = "House rules not found", palette.BAD
            tip = f"{self.problem}\nThe standard rules apply until you choose."
        elif self.rules != self.standard:
            label, accent, tip = self.rules.caption, palette.WARN, changes_tip(self.rules)
        else:
            label, accent, tip = self.rules.caption, None, "Click to choose house rules."
        ui.button("house rules", rect, label, self._choose, accent=accent, tip=tip, size=size)

    def _choose(self) -> None:
        self.refresh()
        self.host.push(_ChoiceDialog(self))

    def _change_once(self) -> None:
        self.host.push(OneGameScreen(self.host, self.rules, self.offer, self.pick))

    def _use(self, rules: Rules, problem: str = "") -> None:
        is_new, self.rules, self.problem = rules != self.rules, rules, problem
        if is_new and self._on_change:
            self._on_change(rules)


class _ChoiceDialog(Screen, Generic[Rules]):
    """The list of sets to pick from, beside what the picked one changes."""

    is_dialog = True

    def __init__(self, picker: HouseRulesPicker[Rules]) -> None:
        super().__init__(picker.host)
        self._picker = picker

    @property
    def house_rules(self) -> Rules:
        return self._picker.rules

    def resume(self) -> None:
        self._picker.refresh()

    def draw(self, ui: Ui) -> None:
        picker = self._picker
        body = draw_page_frame(self, ui, "Which rules?", 760, 520)
        lists = FRect(body.topleft, (body.w, body.h - 60))
        with ui.scrolling("house rules/sets", trimmed(lists, right=lists.w - 330), 20) as column:
            self._draw_set(ui, column, None, picker.standard)
            for path, rules in picker.sets.items():
                self._draw_set(ui, column, path, rules)
            ui.paragraph("\n".join(picker.unread), column, 12, palette.WARN)
        with ui.scrolling("house rules/changes", trimmed(lists, left=330), 20) as column:
            ui.paragraph(picker.problem, column, 13, palette.BAD, gap=8)
            ui.paragraph(picker.rules.caption, column, 15, bold=True, gap=8)
            if not picker.rules.differences():
                ui.paragraph("Every figure is as the rulebook has it.", column, 13, palette.DIM)
            draw_differences(ui, column, picker.rules, partial(open_paragraph, self.host))
        footer = FRect(body.x + 20, body.bottom - 54, body.w - 40, 38)
        edit = partial(picker.open_page, self.close)
        ui.button(
            "house rules/page",
            trimmed(footer, right=footer.w - 290),
            "Make, change or import a set",
            edit,
            size=13,
        )
        ui.button("house rules/done", last(footer, 120), "Done", self.close, accent=palette.LINK, keys=ENTER)

    def _draw_set(self, ui: Ui, column: Column, path: Path | None, rules: Rules) -> None:
        label = f"{rules.name} · {change_count(rules)}" if path else rules.caption
        ui.button(
            f"house rules/set {path.stem}" if path else "house rules/standard",
            column.take(34, 5),
            label,
            partial(self._picker.pick, path),
            accent=palette.LINK if self._picker.is_picked(path) else None,
            size=13,
        )
