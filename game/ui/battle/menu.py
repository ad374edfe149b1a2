"""The menu inside a battle."""

from functools import partial

from game.draw import palette
from game.engine.ruleset import Call
from game.ui.battle.confirmations import confirm_call
from game.ui.battle.session import BattleSession
from game.ui.screen import Screen
from game.ui.screens.controls import ControlsScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.system_screens import battle_links
from game.ui.widgets import ESCAPE, Action, Column, Ui, centred, split


class BattleMenu(Screen):
    """The dialog that Esc opens in a battle, to save, load, change settings or end the game."""

    is_dialog = True

    def __init__(self, session: BattleSession) -> None:
        super().__init__(session.host)
        self._session = session

    def draw(self, ui: Ui) -> None:
        host, navigator, calls = self.host, self._session.navigator, self._session.view.calls
        box = centred(ui.rect, 340, 460 + 44 * len(calls))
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
        ui.button("menu/save", save, "Save", partial(self._close_and, navigator.offer_to_save))
        ui.button("menu/load", load, "Load", partial(self._close_and, navigator.offer_to_load))
        ui.button(
            "menu/players",
            column.take(38, 6),
            "Players: person or computer",
            partial(self._close_and, self._session.choose_players),
        )
        briefing, replay = split(column.take(38, 6), 2, 6)
        ui.button("menu/briefing", briefing, "Briefing", partial(self._close_and, navigator.show_briefing))
        ui.button(
            "menu/replay",
            replay,
            "Replay and charts",
            partial(self._close_and, navigator.show_replay),
        )
        links = battle_links(self._session.view.ruleset.name)
        tools = [(link.id, link.label, partial(navigator.follow_link, link)) for link in links]
        tools_row = split(column.take(38, 6), len(links) + 1, 6)
        for (name, label, action), cell in zip(tools, tools_row, strict=False):
            ui.button(f"menu/{name}", cell, label, partial(self._close_and, action))
        toggle_referee = partial(self._close_and, self._session.instruments.toggle_referee)
        ui.button("menu/referee", tools_row[-1], "Referee", toggle_referee)
        label = f"Turn the coach {'off' if host.settings.coach else 'on'}"
        ui.button("menu/coach", column.take(38, 6), label, self._toggle_coach)
        settings, controls = split(column.take(38, 14), 2, 6)
        ui.button("menu/settings", settings, "Settings", lambda: self._open(SettingsScreen(host)))
        ui.button("menu/controls", controls, "Controls", lambda: self._open(ControlsScreen(host)))
        for call in calls:
            ui.button(f"menu/{call.id}", column.take(38, 6), call.label, partial(self._confirm_call, call))
        column.y += 8
        ui.button("menu/title", column.take(38, 6), "Leave for the title screen", host.home)
        ui.button("menu/quit", column.take(38), "Quit", host.quit)

    def _open(self, screen: Screen) -> None:
        self.close()
        self.host.push(screen)

    def _close_and(self, action: Action) -> None:
        self.close()
        action()

    def _toggle_coach(self) -> None:
        self.close()
        self.host.change_settings(coach=not self.host.settings.coach)

    def _confirm_call(self, call: Call) -> None:
        self.close()
        confirm_call(self.host, self._session.match, call, partial(self._session.call, call.id))
