"""The title screen."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pygame
from pygame import FRect

from game import registry
from game.app import house_rules
from game.app.skirmishes import SkirmishesScreen
from game.draw import palette
from game.draw.ground import terrain_picture
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine import saves
from game.errors import InputError
from game.files.watching import FileWatcher
from game.folders import user_path
from game.match import autosave
from game.teach.lessons import syllabus
from game.ui.screen import Host, Screen
from game.ui.screens.controls import ControlsScreen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.saves import LoadScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.system_screens import MenuEntry, title_menu
from game.ui.tables.browser import TablesScreen
from game.ui.teach.learn import LearnScreen
from game.ui.widgets import ENTER, Column, Ui, last, split, trimmed
from game.words import and_list, plural

_CREDIT = "An unofficial fan project. Dropzone Commander is by Hawk Wargames and TTCombat."
_INVITATION = "Learn by doing, on the real table. In about 15 minutes you will be ready for a first battle."
_NUMBER_WORDS = {1: "One", 2: "Two", 3: "Three", 4: "Four", 5: "Five", 6: "Six"}
_LEARN = MenuEntry("learn", "Learn", lambda host: host.push(LearnScreen(host)))
_TABLES = MenuEntry("tables", "Tables", lambda host: host.push(TablesScreen(host)))
_HOUSE_RULES = MenuEntry(
    "house rules",
    "House rules",
    house_rules.open_page,
    "Change any figure of the rules, and keep your own sets.",
)
_LOAD = MenuEntry("load", "Load", lambda host: host.push(LoadScreen(host)))


class TitleScreen(Screen):
    """The first screen: the shared menu, with the main game's `TitleMenu` set into it."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._last_game: Path | None = None
        self._watch = FileWatcher([])
        self.resume()

    def resume(self) -> None:
        root = user_path("autosaves")
        self._last_game = next(iter(autosave.heads(root)), None)
        self._watch = FileWatcher(filter(None, [root, self._last_game]))
        try:
            head = saves.peek(self._last_game) if self._last_game else None
            self._last_summary = head.summary if head else ""
            self._is_unfinished = head is not None and not head.finished
        except InputError:
            self._last_summary, self._is_unfinished = "The last autosave cannot be read", False

    def poll(self) -> bool:
        """Notice a newer autosave, which another window may have written."""
        if has_changed := self._watch.has_changed():
            self.resume()
        return has_changed

    def draw(self, ui: Ui) -> None:
        host = self.host
        ui.surface.blit(_backdrop(ui.surface.size, ui.scale))
        column = Column(ui.rect.w * 0.07, ui.rect.centery - 290, 360, ui.rect)
        ui.text("EGG ZONE", column.take(72), 62, bold=True)
        ui.text("Measure freely. Every rule enforced, and shown.", column.take(24, gap=36), 15, palette.DIM)
        if self._last_game:
            last_game = self._last_game
            entry = MenuEntry("continue", "Continue", lambda host: host.open(last_game))
            self._draw_row(ui, column.take(48, 4), [entry], has_primary=self._is_unfinished)
            ui.paragraph(self._last_summary, column, 12, palette.DIM, gap=12)
        menu = title_menu()
        for index, entries in enumerate(menu.play_rows):
            self._draw_row(
                ui, column.take(48, 8), entries, has_primary=index == 0 and not self._is_unfinished
            )
        self._draw_row(ui, column.take(48, 8), [_skirmishes_entry(), _HOUSE_RULES])
        self._draw_row(ui, column.take(48, 8), [_LEARN, *menu.study_aids])
        self._draw_row(ui, column.take(48, 20), [*menu.libraries, _TABLES, _LOAD])
        rules, controls, settings, leave = split(column.take(38), 4)
        ui.button(
            "rules",
            rules,
            "Rules",
            lambda: host.push(RulesScreen(host, registry.main_system().rulebook)),
            keys=(pygame.K_F1,),
            size=13,
        )
        ui.button("controls", controls, "Controls", lambda: host.push(ControlsScreen(host)), size=13)
        ui.button("settings", settings, "Settings", lambda: host.push(SettingsScreen(host)), size=13)
        ui.button("quit", leave, "Quit", host.quit, size=13)
        ui.text(_CREDIT, FRect(column.x, ui.rect.bottom - 40, ui.rect.w - column.x, 20), 11.5, palette.DIM)
        if not (host.progress.is_offered or host.progress.finished):
            self._offer_the_course(ui)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if ctrl and key == pygame.K_v:
            self.host.paste()

    def _draw_row(self, ui: Ui, row: FRect, entries: Sequence[MenuEntry], has_primary: bool = False) -> None:
        """Draw buttons side by side. With `has_primary`, the first is coloured and Enter presses it."""
        for entry, cell in zip(entries, split(row, len(entries)), strict=True):
            accent, keys = (palette.LINK, ENTER) if has_primary and entry is entries[0] else (None, ())
            action = partial(entry.open, self.host)
            ui.button(entry.id, cell, entry.label, action, accent=accent, tip=entry.tip, keys=keys, size=16)

    def _offer_the_course(self, ui: Ui) -> None:
        host = self.host
        box = FRect(ui.rect.w * 0.07 + 420, ui.rect.centery - 290, 400, 168)
        ui.box(box, palette.PANEL, palette.GOOD, 12)
        column = Column(box.x + 20, box.y + 16, box.w - 40, box)
        ui.text("Never played before?", column.take(30, 2), 20, bold=True)
        ui.paragraph(_INVITATION, column, 14, palette.DIM)
        row = FRect(column.x, box.bottom - 60, column.width, 42)
        ui.button(
            "course",
            trimmed(row, right=128),
            "Start the course",
            self._start_the_course,
            accent=palette.GOOD,
            size=15,
        )
        ui.button("course/no", last(row, 120), "No thanks", partial(host.change_progress, is_offered=True))

    def _start_the_course(self) -> None:
        self.host.change_progress(is_offered=True)
        self.host.push(LearnScreen(self.host))
        self.host.teach(syllabus.sections()[syllabus.COURSE][0])


def _skirmishes_entry() -> MenuEntry:
    titles = [system.title for system in registry.other_systems()]
    count = _NUMBER_WORDS.get(len(titles), len(titles))
    tip = f"{count} smaller {plural('game', len(titles))} on the same table: {and_list(titles)}."
    return MenuEntry("skirmishes", "Skirmishes", lambda host: host.push(SkirmishesScreen(host)), tip)


@lru_cache(maxsize=1)
def _backdrop(size: tuple[int, int], scale: float) -> pygame.Surface:
    """Return a picture of a corner of a battle, which fades out behind the menu."""
    ppi = max(size[0] / 41, size[1] / 30)
    view = Viewport(size, (41.5 - size[0] / ppi, 24 - size[1] / ppi / 2), ppi, scale)
    table, tokens = title_menu().backdrop()
    picture = terrain_picture(table, view)
    draw_tokens(picture, view, tokens)
    fade = pygame.Surface(size, pygame.SRCALPHA)
    fade.fill(palette.BACKDROP)
    pygame.surfarray.pixels_alpha(fade)[:] = np.interp(
        np.linspace(0, 1, size[0]), [0, 0.3, 0.58, 1], [245, 232, 40, 20]
    )[:, None]
    picture.blit(fade)
    return picture
