"""The menu inside a battle."""

from functools import partial

from game.draw import palette
from game.engine.replay import Replay
from game.engine.ruleset import Call
from game.ui.battle.session import Session
from game.ui.dialogs import confirm
from game.ui.replay.screen import ReplayScreen
from game.ui.screen import Screen
from game.ui.screens.controls import ControlsScreen
from game.ui.screens.saves import LoadScreen, SaveDialog
from game.ui.screens.settings import SettingsScreen
from game.ui.widgets import ESCAPE, Column, Ui, centred, split


class Menu(Screen):
    is_dialog = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.host)
        self._session = session

    def draw(self, ui: Ui) -> None:
        host, game = self.host, self._session.game
        box = centred(ui.rect, 340, 460 + 44 * len(game.calls))
        ui.box(box, radius=12)
        column = Column(box.x + 22, box.y + 22, box.w - 44, box)
        ui.button(
            "menu/resume",
            column.take(42, 14),
            "Back to the battle",
            self.close,
            accent=palette.LINK,
            keys=ESCAPE,
        )
        save, load = split(column.take(38, 6), 2, 6)
        ui.button("menu/save", save, "Save", lambda: self._open(SaveDialog(host, game)))
        ui.button("menu/load", load, "Load", lambda: self._open(LoadScreen(host, self._session.autosave)))
        ui.button("menu/players", column.take(38, 6), "Players: person or computer", self._choose_seats)
        ui.button("menu/replay", column.take(38, 6), "Replay and charts", self._replay)
        ui.button("menu/settings", column.take(38, 6), "Settings", lambda: self._open(SettingsScreen(host)))
        label = f"Turn the coach {'off' if host.settings.coach else 'on'}"
        ui.button("menu/coach", column.take(38, 6), label, self._turn_the_coach)
        ui.button("menu/controls", column.take(38, 14), "Controls", lambda: self._open(ControlsScreen(host)))
        for call in game.calls:
            ui.button(f"menu/{call.id}", column.take(38, 6), call.label, partial(self._call, call))
        column.y += 8
        ui.button("menu/title", column.take(38, 6), "Leave for the title screen", host.home)
        ui.button("menu/quit", column.take(38), "Quit", host.quit)

    def _open(self, screen: Screen) -> None:
        self.close()
        self.host.push(screen)

    def _replay(self) -> None:
        replay = Replay(self._session.game)
        self._open(ReplayScreen(self.host, replay, replay.last))

    def _choose_seats(self) -> None:
        self.close()
        self._session.choose_seats()

    def _turn_the_coach(self) -> None:
        self.close()
        self.host.change_settings(coach=not self.host.settings.coach)

    def _call(self, call: Call) -> None:
        self.close()
        # The ruleset's own question is put to two people.
        question = call.question if self._session.is_hotseat else "The game ends here. Undo takes that back."
        confirm(self.host, f"{call.label}?", question, "End the game", partial(self._session.call, call.id))
