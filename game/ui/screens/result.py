"""The result of a battle."""

from functools import partial
from typing import Any

from pygame import FRect

from game.draw import palette
from game.engine.dice import Dice
from game.engine.game import Game
from game.ui.screen import Host, Screen
from game.ui.screens.rules import RulesScreen
from game.ui.widgets import ENTER, ESCAPE, Column, Ui, centred, split, trimmed


class ResultScreen(Screen):
    is_dialog = True

    def __init__(self, host: Host, game: Game[Any]) -> None:
        super().__init__(host)
        assert game.outcome is not None
        self._game, self._outcome, self._scene = game, game.outcome, game.scene

    def draw(self, ui: Ui) -> None:
        outcome, scene = self._outcome, self._scene
        box = centred(ui.rect, 660, 318 + 30 * len(outcome.tally))
        colour = palette.TEXT if outcome.winner is None else palette.SIDES[outcome.winner]
        ui.box(box, border=colour, radius=14)
        column = Column(box.x + 36, box.y + 26, box.w - 72, box)
        symbol = "" if outcome.winner is None else palette.SYMBOLS[outcome.winner] + " "
        ui.add("result/headline", row := column.take(52), label=outcome.headline)
        ui.text(symbol + outcome.headline, row, 38, colour, True, "centre")
        ui.text(outcome.reason, column.take(24), 15, align="centre")
        ui.text(
            f"{scene.table.name}, turn {scene.turn} of {scene.turns}",
            column.take(22, 18),
            12.5,
            palette.DIM,
            align="centre",
        )
        for side, cell in enumerate(_cells(column.take(30))):
            ui.text(
                f"{palette.SYMBOLS[side]} {scene.sides[side].name}",
                cell,
                14,
                palette.SIDES[side],
                True,
                "centre",
            )
        for i, (label, *figures, rule) in enumerate(outcome.tally):
            ui.text(label, row := column.take(30), 13.5, palette.DIM)
            ui.link(
                f"result/rule {i}",
                row,
                rule,
                partial(self.host.push, RulesScreen(self.host, self._game.ruleset.name, rule)),
            )
            for figure, cell in zip(figures, _cells(row), strict=True):
                ui.text(figure, cell, 14, align="centre")
        ui.fill(column.take(1, 4), palette.BORDER)
        ui.text("Victory points", row := column.take(40, 26), 16, bold=True)
        for side, cell in enumerate(_cells(row)):
            ui.text(str(scene.vp[side]), cell, 24, palette.SIDES[side], True, "centre")
        title, again, table = split(column.take(42), 3)
        ui.button(
            "result/table", table, "Look at the table", self.close, accent=palette.LINK, keys=ENTER + ESCAPE
        )
        ui.button("result/again", again, "Play again", self._again)
        ui.button("result/title", title, "Title screen", self.host.home)

    def _again(self) -> None:
        self.host.play(
            Game.start(self._game.ruleset, self._game.setup, Dice(self.host.new_seed())), is_new=True
        )


def _cells(row: FRect) -> list[FRect]:
    return split(trimmed(row, left=row.w - 330, right=44), 2)
