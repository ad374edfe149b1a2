"""The result of a battle."""

from typing import Any

from game.draw import palette
from game.engine.dice import Dice
from game.engine.game import Game
from game.ui.screen import Host, Screen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.score import TALLY_ROW, draw_tally
from game.ui.widgets import ENTER, ESCAPE, Column, Ui, centred, split


class ResultScreen(Screen):
    is_dialog = True

    def __init__(self, host: Host, game: Game[Any]) -> None:
        super().__init__(host)
        assert game.outcome is not None
        self._game, self._outcome, self._scene = game, game.outcome, game.scene

    def draw(self, ui: Ui) -> None:
        outcome, scene = self._outcome, self._scene
        box = centred(ui.rect, 660, 314 + TALLY_ROW * len(scene.tally))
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
        draw_tally(ui, column, scene, self._open_rule)
        column.y += 22
        title, again, table = split(column.take(42), 3)
        ui.button(
            "result/table", table, "Look at the table", self.close, accent=palette.LINK, keys=ENTER + ESCAPE
        )
        ui.button("result/again", again, "Play again", self._again)
        ui.button("result/title", title, "Title screen", self.host.home)

    def _open_rule(self, number: str) -> None:
        self.host.push(RulesScreen(self.host, self._game.ruleset.name, number))

    def _again(self) -> None:
        dice = Dice(self.host.new_seed(), typed=self._game.has_typed_dice)
        self.host.play(Game.start(self._game.ruleset, self._game.setup, dice), is_new=True)
