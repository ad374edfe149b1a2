"""The set-up screen of a game that has no `SystemScreens`."""

from pygame import FRect

from game.engine.dice import Dice
from game.engine.game import AnyGame, Game
from game.registry import GameSystem
from game.table.terrain import Table
from game.ui.screen import Host
from game.ui.screens.page import draw_page_frame
from game.ui.screens.setup_frame import SetupFrame
from game.ui.widgets import Ui


class PlainSetupScreen(SetupFrame):
    """Offers the players and the dice, and starts a game from its default set-up."""

    def __init__(self, host: Host, system: GameSystem) -> None:
        super().__init__(host, system.name)
        self._system = system

    def offer_table(self, table: Table) -> None:
        """Do nothing, since the default set-up brings its table."""

    def new_game(self, dice: Dice) -> AnyGame:
        return Game.start(self._system.ruleset, self._system.default_setup(), dice)

    def draw(self, ui: Ui) -> None:
        body = draw_page_frame(self, ui, f"Set up {self._system.title}", 520, 420)
        with ui.scrolling("setup/options", FRect(body.x, body.y, body.w, body.h - 66), 20) as column:
            self.draw_players(ui, column, with_names=False)
            self.draw_dice(ui, column)
        self.draw_footer(ui, FRect(body.x + 20, body.bottom - 58, body.w - 40, 42), "", "", "", ())
