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
from game.ui.house_rules.differences import change_count, draw_differences
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import ENTER, Column, Ui, last, trimmed

Rules = TypeVar("Rules", bound=RuleValues)


class HouseRulesPicker(Generic[Rules]):
    """A screen's choice of rules: the standard ones, a set that the player keeps, or some that it is given.

    The screen draws it with `draw_button`, reads `rules`, and calls `refresh` when it resumes. It starts with
    the last set that was picked anywhere. If that has gone or cannot be read, `rules` are the standard ones
    and `problem` says why, until the player picks again.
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
        self._file_name = host.settings.house_rules if given is None else ""  # of the kept set in use
        self._on_change: Callable[[Rules], object] | None = None
        self.refresh()
        self._on_change = on_change

    def refresh(self) -> None:
        """Read the kept sets again. A chosen set changes with its file."""
        self.sets, self.unread = self._library.read_all()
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
        self._file_name = path.stem if path else ""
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

    def draw_button(self, ui: Ui, rect: FRect, size: float = 13) -> None:
        """Draw a button that names the rules, lists their changes when pointed at, and opens the choice."""
        changes = self.rules.differences()
        if self.problem:
            label, accent = "House rules not found", palette.BAD
            tip = f"{self.problem}\nThe standard rules apply until you choose."
        elif self.rules != self.standard:
            label, accent, tip = self.rules.caption, palette.WARN, "\n".join(map(str, changes[:12]))
            tip += f"\nand {len(changes) - 12} more" if len(changes) > 12 else ""
        else:
            label, accent, tip = self.rules.caption, None, "Click to choose house rules."
        ui.button("house rules", rect, label, self._choose, accent=accent, tip=tip, size=size)

    def _choose(self) -> None:
        self.refresh()
        self.host.push(_ChoiceDialog(self))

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
            draw_differences(ui, column, picker.rules)
        footer = FRect(body.x + 20, body.bottom - 54, body.w - 40, 38)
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
