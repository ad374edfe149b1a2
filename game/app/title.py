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
from game.draw.factions import side_colours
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
from game.ui.widgets import ENTER, Column, Ui, split
from game.words import and_list

_CREDIT = "An unofficial fan project. Dropzone Commander is by Hawk Wargames and TTCombat."
_INVITATION = "New here? About 15 minutes, and you are ready for a battle."
_SKIP_TIP = "Stop offering the course. It stays under Learn."
_COURSE_ID = "course"
_WIDTH, _ROW_HEIGHT, _GAP = 420, 49, 6
_FIXED_HEIGHT = 306  # the name, the next step and the small buttons
_LEARN = MenuEntry("learn", "Learn", lambda host: host.push(LearnScreen(host)))
_TABLES = MenuEntry("tables", "Tables", lambda host: host.push(TablesScreen(host)))
_HOUSE_RULES = MenuEntry(
    "house rules",
    "House rules",
    house_rules.open_page,
    "Change any figure of the rules, and keep your own sets.",
)
_LOAD = MenuEntry("load", "Load", lambda host: host.push(LoadScreen(host)))
_RULES = MenuEntry(
    "rules", "Rules", lambda host: host.push(RulesScreen(host, registry.main_system().rulebook))
)
_CONTROLS = MenuEntry("controls", "Controls", lambda host: host.push(ControlsScreen(host)))
_SETTINGS = MenuEntry("settings", "Settings", lambda host: host.push(SettingsScreen(host)))
_QUIT = MenuEntry("quit", "Quit", lambda host: host.quit())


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
        menu, next_step = title_menu(), self._next_step()
        ui.surface.blit(_backdrop(ui.surface.size, ui.scale))
        others = [*self._last_game_entry(), *menu.battles, _skirmishes_entry()]
        others = [entry for entry in others if entry.id != next_step.id]
        height = _FIXED_HEIGHT + (_ROW_HEIGHT + _GAP) * len(others)
        column = Column(ui.rect.w * 0.07, max((ui.rect.h - 30 - height) / 2, 4), _WIDTH, ui.rect)
        ui.text("EGG ZONE", column.take(66), 60, bold=True)
        ui.text("Measure freely. Every rule enforced, and shown.", column.take(22, gap=18), 15, palette.DIM)
        self._draw_large(ui, lead := column.take(70, 14), next_step, is_next_step=True)
        if next_step.id == _COURSE_ID:
            decline = partial(self.host.change_progress, is_offered=True)
            ui.link(
                "course/no",
                FRect(lead.x, lead.y + 8, lead.w - 14, 24),
                "Skip",
                decline,
                12.5,
                palette.INK,
                _SKIP_TIP,
            )
        for entry in others:
            self._draw_large(ui, column.take(_ROW_HEIGHT, _GAP), entry)
        column.y += 8
        self._draw_small(ui, column.take(32, _GAP), [_LEARN, _RULES, *menu.study_aids])
        self._draw_small(ui, column.take(32, _GAP), [*menu.planning_pages, _TABLES, _HOUSE_RULES])
        self._draw_small(ui, column.take(32), [_LOAD, _CONTROLS, _SETTINGS, _QUIT])
        ui.text(_CREDIT, FRect(column.x, ui.rect.bottom - 28, ui.rect.w - column.x, 20), 11.5, palette.DIM)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if ctrl and key == pygame.K_v:
            self.host.paste()
        elif key == pygame.K_F1:
            _RULES.open(self.host)

    def _next_step(self) -> MenuEntry:
        """Return what to lead with: an unfinished game, or the course for a newcomer, or else a battle."""
        if self._is_unfinished:
            return self._last_game_entry()[0]
        progress = self.host.progress
        to_do = [lesson for lesson in syllabus.course_ids() if lesson not in progress.finished]
        if self._last_game or progress.is_offered or not to_do:
            return title_menu().battles[0]
        if progress.finished or progress.steps:
            return MenuEntry(
                _COURSE_ID, "Go on learning", _open_the_course, "The course, from where you left it."
            )
        return MenuEntry(_COURSE_ID, "Learn to play", _open_the_course, _INVITATION)

    def _last_game_entry(self) -> list[MenuEntry]:
        """Return the button for the last game, if there has been one."""
        if (last_game := self._last_game) is None:
            return []
        label = "Continue" if self._is_unfinished else "Open the last game"
        return [MenuEntry("continue", label, lambda host: host.open(last_game), self._last_summary)]

    def _draw_large(self, ui: Ui, rect: FRect, entry: MenuEntry, is_next_step: bool = False) -> None:
        """Draw a button with a line on what it is for. The next step's is coloured, and Enter presses it."""
        inside, about_size = rect.inflate(-32, 0), 13 if is_next_step else 12.5
        tip = entry.about if ui.width_of(entry.about, about_size) > inside.w else ""
        keys, label = (ENTER, f"{entry.label} ⏎") if is_next_step else ((), entry.label)
        is_hovered = ui.add(
            entry.id, rect, partial(entry.open, self.host), tip, keys, f"{label}\n{entry.about}"
        )
        if is_next_step:
            ui.box(rect, palette.mix(palette.LINK, palette.WHITE, 0.2 if is_hovered else 0), None, 9)
            ui.text(label, FRect(inside.x, rect.y + 9, inside.w, 30), 22, palette.INK, True)
            ui.text(entry.about, FRect(inside.x, rect.y + 40, inside.w, 20), about_size, palette.INK)
        else:
            ui.box(rect, palette.HOVER if is_hovered else palette.RAISED, palette.BORDER, 8)
            ui.text(label, FRect(inside.x, rect.y + 5, inside.w, 22), 16, bold=True)
            ui.text(entry.about, FRect(inside.x, rect.y + 26, inside.w, 18), about_size, palette.DIM)

    def _draw_small(self, ui: Ui, row: FRect, entries: Sequence[MenuEntry]) -> None:
        for entry, cell in zip(entries, split(row, len(entries), _GAP), strict=True):
            ui.button(entry.id, cell, entry.label, partial(entry.open, self.host), tip=entry.about, size=13)


def _open_the_course(host: Host) -> None:
    """Open the first lesson of the course that is still to do, over the Learn page."""
    course = syllabus.sections()[syllabus.COURSE]
    host.push(LearnScreen(host))
    host.teach(next(lesson for lesson in course if lesson.id not in host.progress.finished))


def _skirmishes_entry() -> MenuEntry:
    titles = [system.title for system in registry.other_systems()]
    about = f"For one or two. {and_list(titles)}."
    return MenuEntry("skirmishes", "Skirmishes", lambda host: host.push(SkirmishesScreen(host)), about)


@lru_cache(maxsize=1)
def _backdrop(size: tuple[int, int], scale: float) -> pygame.Surface:
    """Return a picture of a corner of a battle, which fades out behind the menu."""
    ppi = max(size[0] / 41, size[1] / 30)
    corner = 41.5 - size[0] / ppi, 24 - size[1] / ppi / 2
    view = Viewport(size, corner, ppi, scale, side_colours(*title_menu().backdrop_factions))
    table, tokens = title_menu().backdrop()
    picture = terrain_picture(table, view)
    draw_tokens(picture, view, tokens)
    fade = pygame.Surface(size, pygame.SRCALPHA)
    fade.fill(palette.BACKDROP)
    pygame.surfarray.pixels_alpha(fade)[:] = np.interp(
        np.linspace(0, 1, size[0]), [0, 0.33, 0.58, 1], [245, 232, 40, 20]
    )[:, None]
    picture.blit(fade)
    return picture
