"""The result of a battle: who won, its story, its tally and its charts."""

from pygame import FRect

from game import registry
from game.draw import palette
from game.draw.canvas import Area
from game.draw.charts.score import draw_series
from game.draw.palette import with_symbol
from game.engine.battle_summary import BattleSummary
from game.engine.dice import Dice
from game.engine.game import AnyGame, Game
from game.engine.replay import Replay
from game.engine.story.result import ResultStory
from game.ui.replay.charts import DIALOG_SIZE, ChartsScreen
from game.ui.replay.reading import draw_progress
from game.ui.replay.screen import ReplayScreen
from game.ui.screen import Host, confirm_leaving
from game.ui.screens.plain_setup import PlainSetupScreen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.score import draw_tally
from game.ui.story.result_heading import draw_result_heading
from game.ui.story.result_story import draw_story
from game.ui.widgets import ESCAPE, Column, Ui, centred, last, split, trimmed
from game.ui.window_canvas import WindowCanvas

_PAD = 22
_ROOMY_HEIGHT = 720  # a lower dialog has a smaller heading


class ResultScreen(ChartsScreen):
    """The dialog at the end of a game. It adds tabs for the story and the tally to the charts."""

    def __init__(self, host: Host, game: AnyGame) -> None:
        super().__init__(host, BattleSummary(Replay(game)))
        assert game.outcome is not None
        self._game, self._outcome, self._story = game, game.outcome, ResultStory(self.summary)
        self.tabs, self.tab = {"story": "The story", "result": "The tally", **self.tabs}, "story"

    def draw(self, ui: Ui) -> None:
        box = centred(ui.rect, *DIALOG_SIZE)
        column = Column(box.x + _PAD, box.y, box.w - 2 * _PAD, box)
        column.y += draw_result_heading(ui, box, self._outcome, self.summary.final, box.h >= _ROOMY_HEIGHT)
        row = column.take(30)
        self.draw_tabs(ui, row.inflate(760 - row.w, 0))
        body = FRect(box.x + 4, column.y, box.w - 8, box.bottom - 62 - column.y)
        if self.tab == "story" and self.replay.is_read:
            draw_story(ui, body.inflate(8 - 2 * _PAD, -24), self._story, self._watch_moment)
        elif self.tab == "result":
            self._draw_tally(ui, body)
        else:
            self.draw_chart(ui, body)
        column.y = body.bottom + 2
        self._draw_buttons(ui, column.take(44))

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        """Draw what to do next. Enter does none of it, as it may still be pressed from the last decision."""
        again, others = last(row, 210), trimmed(row, right=234).inflate(0, -6)
        table, title, report, replay, new = split(others, 5)
        ui.button("result/table", table, "Look at the table", self.close, keys=ESCAPE, tip="Key: Esc")
        ui.button("result/title", title, "Title screen", self.host.home)
        ui.button(
            "result/report", report, "Battle report", self.export, tip="A PDF, with a picture of each turn"
        )
        ui.button("result/replay", replay, "Watch the replay", self._watch_replay)
        ui.button(
            "result/new", new, "New battle", self._set_up_another, tip="Choose the armies and the table"
        )
        tip = "The same armies, table and players, with new dice"
        ui.button(
            "result/again", again, "Play again", self._play_again, accent=palette.LINK, tip=tip, size=16
        )

    def _draw_tally(self, ui: Ui, rect: FRect) -> None:
        summary, chart = self.summary, trimmed(rect, left=rect.w * 0.56 + 16, right=22).inflate(0, -56)
        with ui.scrolling("result/tally", trimmed(rect, right=rect.w * 0.44), 22) as column:
            draw_tally(ui, column, summary.final, self._open_rule)
            column.y += 14
            for side in (0, 1) if self.replay.is_read else ():
                title, text, _ = summary.side_summary(side)
                ui.text(with_symbol(side, title), column.take(24), 14, ui.sides[side], True)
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

    def _watch_moment(self, position: int, event: int) -> None:
        self.host.push(screen := ReplayScreen(self.host, self.replay, position))
        screen.controller.watch(position, event)

    def _play_again(self) -> None:
        dice = Dice(self.host.new_seed(), typed=self._game.has_typed_dice)
        again = Game.start(self._game.ruleset, self._game.setup, dice)
        again.players = self._game.players
        self.host.play(again, is_new=True)

    def _set_up_another(self) -> None:
        host, system = self.host, registry.system_of(self._game.ruleset.name)

        def set_up() -> None:
            host.reset_to_title()
            host.push(system.screens.setup(host) if system.screens else PlainSetupScreen(host, system))

        confirm_leaving(host.screens, set_up)
