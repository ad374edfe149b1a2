"""The page on which the rules are changed for one game, without making a set of them."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from pygame import FRect

from game.draw import palette
from game.engine.rule_values import RuleValues
from game.ui.editors import draw_undo_buttons, undo_on_key
from game.ui.house_rules.document import OneGameDocument
from game.ui.house_rules.naming import ask_to_keep
from game.ui.house_rules.values_panel import SWITCHES, ValuesPanel
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import ENTER, Ui, last, split, trimmed

Rules = TypeVar("Rules", bound=RuleValues)


class OneGameScreen(Screen, Generic[Rules]):
    """Opens at the switches. Each change goes to `use` at once, and no kept set is touched."""

    is_dialog = True

    def __init__(
        self, host: Host, rules: Rules, use: Callable[[Rules], object], use_kept: Callable[[Path], object]
    ) -> None:
        """`use_kept` is given the new set's file, if the player keeps these rules after all."""
        super().__init__(host)
        self._document: OneGameDocument[Rules] = OneGameDocument(rules, lambda: use(self.house_rules))
        self._panel, self._use_kept = ValuesPanel(host, type(rules)(), SWITCHES), use_kept

    @property
    def house_rules(self) -> Rules:
        return self._document.rules

    def draw(self, ui: Ui) -> None:
        body = draw_page_frame(self, ui, "The rules for this game only", 1120, 760)
        self._panel.draw(ui, FRect(body.topleft, (body.w, body.h - 58)), self._document)
        footer = FRect(body.x + 16, body.bottom - 50, body.w - 32, 38)
        undo, redo = split(trimmed(footer, right=footer.w - 150), 2, 5)
        draw_undo_buttons(ui, self._document, undo, redo)
        keep = self._keep if self.house_rules.differences() else None
        ui.button("keep", last(trimmed(footer, right=128), 150), "Keep as a set", keep, size=13)
        ui.button("done", last(footer, 120), "Done", self.close, accent=palette.LINK, keys=ENTER)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        undo_on_key(self._document, key, ctrl, shift)

    def _keep(self) -> None:
        def use(path: Path) -> None:
            self._use_kept(path)
            self.close()

        ask_to_keep(self.host, "Keep these rules as a set", self.house_rules, use)
