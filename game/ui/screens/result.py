"""The result of a battle, and its charts."""

from pygame import FRect

from game.draw import palette
from game.draw.canvas import Area
from game.draw.charts.score import draw_series
from game.engine.battle_summary import BattleSummary
from game.engine.dice import Dice
from game.engine.game import AnyGame, Game
from game.engine.replay import Replay
from game.ui.replay.charts import DIALOG_SIZE, ChartsScreen
from game.ui.replay.reading import draw_progress
from game.ui.replay.screen import ReplayScreen
from game.ui.screen import Host
from game.ui.screens.rules import RulesScreen
from game.ui.screens.score import draw_tally
from game.ui.widgets import ENTER, ESCAPE, Column, Ui, centred, split, trimmed
from game.ui.window_canvas import WindowCanvas


class ResultScreen(ChartsScreen):
    """The dialog at the end of a game. It adds a tab with the winner and the tally to the charts."""

    def __init__(self, host: Host, game: AnyGame) -> None:
        super().__init__(host, BattleSummary(Replay(game)))
        assert game.outcome is not None
        self._game, self._outcome = game, game.outcome
        self.tabs, self.tab = {"result": "Result", **self.tabs}, "result"

    def draw(self, ui: Ui) -> None:
        outcome, scene, box = self._outcome, self.summary.final, centred(ui.rect, *DIALOG_SIZE)
        colour = palette.TEXT if outcome.winner is None else ui.sides[outcome.winner]
        ui.box(box, border=colour, radius=14)
        column = Column(box.x + 26, box.y + 14, box.w - 52, box)
        symbol = "" if outcome.winner is None else palette.SYMBOLS[outcome.winner] + " "
        ui.add("result/headline", row := column.take(48), label=outcome.headline)
        ui.text(symbol + outcome.headline, row, 36, colour, True, "centre")
        where = f"{scene.table.name}, {scene.when.lower()}."
        ui.text(f"{outcome.reason} {where}", column.take(24, 10), 15, align="centre")
        row = column.take(32)
        self.draw_tabs(ui, row.inflate(640 - row.w, 0))
        body = FRect(box.x + 4, column.y, box.w - 8, box.bottom - 66 - column.y)
        if self.tab == "result":
            self._draw_result(ui, body)
        else:
            self.draw_chart(ui, body)
        column.y = body.bottom + 4
        title, again, report, replay, table = split(column.take(42), 5)
        ui.button(
            "result/table", table, "Look at the table", self.close, accent=palette.LINK, keys=ENTER + ESCAPE
        )
        ui.button("result/replay", replay, "Watch the replay", self._watch_replay)
        ui.button(
            "result/report", report, "Battle report", self.export, tip="A PDF, with a picture of each turn"
        )
        ui.button("result/again", again, "Play again", self._play_again)
        ui.button("result/title", title, "Title screen", self.host.home)

    def _draw_result(self, ui: Ui, rect: FRect) -> None:
        summary, chart = self.summary, trimmed(rect, left=rect.w * 0.56 + 16, right=22).inflate(0, -56)
        with ui.scrolling("result/tally", trimmed(rect, right=rect.w * 0.44), 22) as column:
            draw_tally(ui, column, summary.final, self._open_rule)
            column.y += 14
            for side in (0, 1) if self.replay.is_read else ():
                title, text, _ = summary.side_summary(side)
                ui.text(f"{palette.SYMBOLS[side]} {title}", column.take(24), 14, ui.sides[side], True)
                ui.paragraph(text, column, 13.5, palette.DIM, gap=12)
        if self.replay.is_read:
            shown = [summary.victory_points, *summary.tallies[:1]]
            for i, series in enumerate(shown):
                area = Area(*chart).row(i * chart.h / 2, chart.h / len(shown))
                draw_series(WindowCanvas(ui), area, summary, series)
        else:
            draw_progress(ui, centred(chart, 320, 22), self.replay)

    def _open_rule(self, number: str) -> None:
        self.host.push(RulesScreen(self.host, self._game.ruleset.name, number))

    def _watch_replay(self) -> None:
        self.host.push(ReplayScreen(self.host, self.replay))

    def _play_again(self) -> None:
        dice = Dice(self.host.new_seed(), typed=self._game.has_typed_dice)
        again = Game.start(self._game.ruleset, self._game.setup, dice)
        again.players = self._game.players
        self.host.play(again, is_new=True)
