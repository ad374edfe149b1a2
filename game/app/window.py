"""The window: its stack of screens, and the loop that turns input into frames."""

import os
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Unpack

import pygame

from game.app import crash, opening
from game.app.spare_time import SpareTime, collect_if_due, put_off_collecting, resume_collecting
from game.app.title import TitleScreen
from game.bot.thinker import Thinker
from game.draw import palette
from game.draw.tokens import sprite
from game.engine.game import AnyGame
from game.errors import InputError
from game.folders import user_path
from game.match.autosave import Autosave
from game.records import replace
from game.sound.mixer import Mixer
from game.table.terrain import Table
from game.teach.lessons.files import Lesson
from game.teach.progress import Progress, read_progress, write_progress
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession
from game.ui.dialogs import tell
from game.ui.font_notice import FontNotice
from game.ui.input import Input
from game.ui.mute_sign import MuteSign
from game.ui.screen import ProgressChanges, Screen, confirm_leaving, side_colours_of
from game.ui.settings import Settings, SettingsChanges, read_settings, write_settings
from game.ui.teach.lesson import open_lesson
from game.ui.tips import draw_tip
from game.ui.widgets import Ui

_MIN_LAYOUT_SIZE = 1100, 640  # in interface units: the scale never leaves the layout less room than this
_MIN_WINDOW_SIZE = 960, 540  # in pixels
_FRAME_RATE = 60
_MAX_LAYOUT_PASSES = 3
_REDRAW_EVENTS = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWDISPLAYCHANGED,
)


def _read_settings_and_progress() -> tuple[Settings, Progress, list[tuple[str, str]]]:
    """Return the settings, the progress, and a title and a message for each file that could not be read."""
    settings, progress, notices = Settings(), Progress(), []
    try:
        settings = read_settings()
    except InputError as error:
        notices.append(("Using the standard settings", str(error)))
    try:
        progress = read_progress()
    except InputError as error:
        notices.append(("Starting the lessons afresh", f"{error}\nThe file will be kept, in the old folder."))
    return settings, progress, notices


def _size_to_open_at(last: tuple[int, int] | None) -> tuple[int, int]:
    """Return the window's last size, or else most of the desktop. The desktop may have shrunk since."""
    desktop = pygame.display.get_desktop_sizes()[0]
    wanted = last or (max(round(desktop[0] * 0.86), 1280), max(round(desktop[1] * 0.86), 720))
    width = max(min(wanted[0], desktop[0]), _MIN_WINDOW_SIZE[0])
    height = max(min(wanted[1], desktop[1]), _MIN_WINDOW_SIZE[1])
    return width, height


def _volume_of(settings: Settings) -> float:
    return 0 if settings.muted else settings.volume


class App:
    """The window, which holds a stack of screens and is their `Host`.

    `run` loops until the player quits. Tests and tools call `frame` themselves, with events that they make.
    """

    def __init__(
        self,
        size: tuple[int, int] | None = None,
        seed: int | None = None,
        thinker: Thinker | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Open the window. `clock` times double-clicks and sounds, so that a script can set its own pace."""
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        pygame.display.init()  # only `run` opens the audio device, so tests and tools are silent
        self.settings, self.progress, notices = _read_settings_and_progress()
        size = self._first_size = size or _size_to_open_at(self.settings.window)
        self.window = pygame.Window("Egg Zone", size, allow_high_dpi=True, resizable=True)
        self.window.minimum_size = _MIN_WINDOW_SIZE
        self.window.set_icon(sprite("ucm-dropship", 0, palette.SIDES[0], 22, 315, flying=True))
        pygame.key.set_repeat(300, 40)
        self.ui = Ui()
        self.thinker = thinker or Thinker()
        self.clock = clock
        self.mixer = Mixer(_volume_of(self.settings), clock)
        self.mute_sign = MuteSign()
        self.is_running = True
        self._seed = seed
        self._needs_redraw = True
        self._input = Input(self, self.ui, self.window, clock)
        self._font_notice = FontNotice()
        self._spare_time = SpareTime()
        self._question: object = None  # what the top screen asked when it was last drawn
        self._dropped: list[Path] | None = None  # the files so far, while a drop is arriving
        self._dropped_lines: list[str] = []  # X11 sends dropped text a line at a time
        self._asked_before_quitting: Screen | None = None
        self._unsaved_settings: SettingsChanges = {}
        self._last_size = size
        self._has_warned_of_progress = False
        self.screens: list[Screen] = [TitleScreen(self)]
        for title, message in notices:
            tell(self, title, message)

    # What screens may ask for

    def push(self, screen: Screen) -> None:
        self._set_screens([*self.screens, screen])

    def close(self, screen: Screen) -> None:
        self._set_screens([other for other in self.screens if other is not screen])
        self.screens[-1].resume()

    def home(self) -> None:
        confirm_leaving(self.screens, self.reset_to_title)

    def reset_to_title(self) -> None:
        self._set_screens([TitleScreen(self)])

    def play(self, game: AnyGame, is_new: bool = False) -> None:
        def start() -> None:
            root = user_path("autosaves")
            autosave = Autosave(root) if is_new else Autosave.resumed(root, game)
            session = BattleSession.for_game(self, game, autosave)
            self._set_screens([BattleScreen(session)])
            is_unplayed = game.scene.is_setting_up and not any(step.inputs for step in game.steps)
            if is_new and is_unplayed:  # a branch of a replay or a rehearsal is new too
                session.navigator.show_briefing(is_opening=True)

        confirm_leaving(self.screens, start)

    def teach(self, lesson: Lesson, step: int | None = None) -> None:
        open_lesson(self, lesson, step)

    def open(self, *paths: Path) -> None:
        opening.open_files(self, paths)

    def paste(self) -> None:
        opening.open_text(self, pygame.scrap.get_text())

    def set_up_on(self, table: Table) -> None:
        opening.set_up_on(self, table)

    def change_settings(self, **changes: Unpack[SettingsChanges]) -> None:
        self.settings = replace(self.settings, **changes)
        self.mixer.set_volume(_volume_of(self.settings))
        self._unsaved_settings |= changes
        try:
            write_settings(self._unsaved_settings)
            self._unsaved_settings = {}
        except InputError as error:
            tell(self, "The settings could not be saved", f"{error}\nThey apply until you quit.")

    def toggle_mute(self) -> None:
        self.change_settings(muted=not self.settings.muted)
        self.mute_sign.show(self.settings)

    def change_progress(self, **changes: Unpack[ProgressChanges]) -> None:
        self.progress = replace(self.progress, **changes)
        try:
            self.progress = write_progress(self.progress)
        except InputError as error:
            if not self._has_warned_of_progress:  # once is enough, since it changes at every step
                tell(self, "Your progress could not be saved", f"{error}\nIt is remembered until you quit.")
            self._has_warned_of_progress = True

    def new_seed(self) -> int:
        return secrets.randbits(48) if self._seed is None else self._seed

    def quit(self) -> None:
        confirm_leaving(self.screens, self._stop)
        self._asked_before_quitting = self.screens[-1] if self.is_running else None

    # The loop

    def run(self) -> None:
        clock = pygame.Clock()
        with closing(self.mixer):
            while self.is_running:
                is_idle = not (self._needs_redraw or self.mute_sign.words or self.screens[-1].is_busy())
                # The wait has a limit only so that Python gets to see a Ctrl-C.
                events = [pygame.event.wait(1000), *pygame.event.get()] if is_idle else pygame.event.get()
                if is_idle and all(event.type == pygame.NOEVENT for event in events):
                    collect_if_due()
                started = time.monotonic()
                try:
                    self.frame(events, 0 if is_idle else min(clock.get_time() / 1000, 0.05))
                except Exception as error:
                    crash.recover(self, error)
                self.mixer.prepare()  # after a frame, so that the window never waits for it
                clock.tick(_FRAME_RATE if time.monotonic() - started < 1 / _FRAME_RATE else 0)

    def frame(self, events: Iterable[pygame.Event], seconds: float = 0) -> bool:
        """Do all of one frame: `respond`, and then `use_spare_time`. Return whether anything was drawn."""
        was_drawn = self.respond(events, seconds)
        self.use_spare_time()
        return was_drawn

    def use_spare_time(self) -> None:
        """Give what is left of the frame to the top screen's slow work, which the next frame will show."""
        self._spare_time.fill(self.screens[-1].work)

    def respond(self, events: Iterable[pygame.Event], seconds: float = 0) -> bool:
        """Handle some events, let time pass, and draw. Return whether anything had to be drawn."""
        was_drawn, events = False, list(events)
        self._spare_time.start_frame(is_hurried=bool(events) or self.screens[-1].is_in_motion)
        for event, following in zip(events, [*events[1:], None], strict=False):
            if event.type == pygame.MOUSEMOTION and following and following.type == pygame.MOUSEMOTION:
                continue
            if self._needs_redraw:  # input must meet the widgets of the present, not of the last frame
                was_drawn = self._draw()
            try:
                self._needs_redraw |= self._input.settle()  # a screen may have come up by itself
                self._handle(event)
                self._needs_redraw |= self._input.settle()
            except InputError as error:
                tell(self, "That cannot be done", str(error))
        self._needs_redraw |= self.screens[-1].poll()
        self._needs_redraw |= self.mute_sign.tick(seconds)
        if self.screens[-1].is_busy():
            self.screens[-1].tick(seconds)
            self._needs_redraw = True
        if self._needs_redraw:
            was_drawn = self._draw()
        if was_drawn:
            self.window.flip()
            self._input.frame_shown()
        return was_drawn

    def _set_screens(self, screens: list[Screen]) -> None:
        self.screens, self._needs_redraw = screens, True
        resume_collecting()
        self.ui.hovered = None  # the next screen may have a widget of the same id elsewhere
        self.ui.clear_panel_cache()

    def _draw(self) -> bool:
        surface, ui = self.window.get_surface(), self.ui
        density = surface.width / self.window.size[0]
        natural = max(min(surface.width / 1500, surface.height / 900), 0.9 * density)
        scale = min(
            natural * self.settings.ui_scale,
            surface.width / _MIN_LAYOUT_SIZE[0],
            surface.height / _MIN_LAYOUT_SIZE[1],
        )
        if surface.size != self._last_size:
            self._last_size = surface.size
            ui.clear_panel_cache()
        asked_before, self._question = self._question, self.screens[-1].question
        if self._question != asked_before:
            resume_collecting()
        if self._question != asked_before and ui.hovered and ui.hovered.subject is not None:
            ui.hovered = None  # the button under the mouse may keep its id, and now stand for something else
        lowest_visible = max(i for i, screen in enumerate(self.screens) if not screen.is_dialog)
        # A scroll position, or the widget under the mouse, may settle only once the screen is laid out.
        for _ in range(_MAX_LAYOUT_PASSES):
            ui.begin(surface, scale)
            for depth, screen in list(enumerate(self.screens))[lowest_visible:]:
                ui.sides = side_colours_of(self.screens[lowest_visible : depth + 1])
                ui.glossary = screen.glossary
                if screen.is_dialog:
                    ui.veil()
                elif not screen.covers_the_window:
                    ui.surface.fill(palette.BACKDROP)
                screen.draw(ui)
            self._font_notice.draw(ui)
            self.mute_sign.draw(ui)
            ui.painter.end()
            before, ui.hovered = ui.hovered, self._input.under_mouse()
            if not ui.needs_another_pass and (before and before.id) == (ui.hovered and ui.hovered.id):
                break
        draw_tip(ui)
        self._input.frame_drawn()
        self._needs_redraw = False
        return True

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                if self.screens[-1] is not self._asked_before_quitting:  # one click sends both events
                    self.quit()
            case pygame.DROPBEGIN:
                self._dropped, self._dropped_lines = [], []
            case pygame.DROPFILE if self._dropped is not None:  # spreadsheets may need one another
                self._dropped.append(Path(event.file))
            case pygame.DROPFILE:
                self.open(Path(event.file))
            case pygame.DROPCOMPLETE:
                dropped, self._dropped = self._dropped or [], None
                lines, self._dropped_lines = self._dropped_lines, []
                self.open(*dropped)
                if lines:
                    opening.open_text(self, "\n".join(lines))
            case pygame.DROPTEXT if self._dropped is not None:
                self._dropped_lines.append(event.text)
            case pygame.DROPTEXT:
                opening.open_text(self, event.text)
            case kind if kind in _REDRAW_EVENTS:
                self.ui.clear_panel_cache()
            case _:
                if event.type == pygame.MOUSEBUTTONDOWN:  # it may begin a drag
                    put_off_collecting()
                if not self._input.handle(event):
                    return
        self._needs_redraw = True

    def _stop(self) -> None:
        self.is_running = False
        if self.window.size != self._first_size and not self._input.is_fullscreen:
            self.change_settings(window=self.window.size)
