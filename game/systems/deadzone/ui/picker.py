"""The force picker."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.draw.factions import side_colours
from game.draw.palette import SideColours
from game.systems.deadzone.files.catalogue import GAME
from game.systems.deadzone.rules.army.forces import Force
from game.systems.deadzone.ui.budget import ask_for_budget
from game.systems.deadzone.ui.document import DeadzoneForceDocument
from game.systems.deadzone.ui.panel import GAP, PickerPanel
from game.ui.editors import Editor, undo_on_key
from game.ui.forces.editing import draw_buttons
from game.ui.screen import Host
from game.ui.screens.links import open_rule
from game.ui.widgets import Ui, centred, last, trimmed
from game.words import count_of

TakeToSetup = Callable[[Force, int], object]
"""Takes a force to the set-up, with the budget that it was picked for."""

_BAR = 58


class PickerScreen(Editor):
    """Deadzone's force editor: a `PickerPanel` under a bar with the name and the budget."""

    document: DeadzoneForceDocument

    def __init__(self, host: Host, document: DeadzoneForceDocument, fight: TakeToSetup) -> None:
        super().__init__(host)
        self.document, self._fight = document, fight
        self._panel = PickerPanel(document, partial(open_rule, host, GAME))

    @property
    def side_colours(self) -> SideColours:
        return side_colours(self.document.force.faction, "")

    def draw(self, ui: Ui) -> None:
        whole = centred(ui.rect.inflate(8, 8), 1500, 10_000)
        self._draw_bar(ui, FRect(whole.topleft, (whole.w, _BAR)))
        self._panel.draw(ui, FRect(whole.x, whole.y + _BAR + GAP, whole.w, whole.h - _BAR - GAP))

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if key == pygame.K_F1:
            open_rule(self.host, GAME, "D2.1")
        else:
            undo_on_key(self.document, key, ctrl, shift)

    def _draw_bar(self, ui: Ui, rect: FRect) -> None:
        host, document, force = self.host, self.document, self.document.force
        ui.box(rect)
        fight = partial(self._fight, force, document.budget)
        row = draw_buttons(ui, rect.inflate(-20, -24), self, document.faults, fight)
        ask = partial(ask_for_budget, host, document.budget, partial(setattr, document, "budget"))
        ui.button(
            "budget", last(row, 160), f"Budget: {document.budget}", ask, tip="Click to change it", size=13
        )
        facts = f"{force.faction} · {count_of(len(force.models), 'model')}"
        self.draw_name(ui, trimmed(row, 4, 180), facts, document.rename)
