"""Saving a game under a name, and picking one to load."""

import os
import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.draw import palette
from game.engine import saves
from game.engine.game import AnyGame
from game.errors import InputError
from game.files.writing import move_to_old, portable_name, where_kept, write_keeping_old
from game.folders import user_path
from game.match import autosave
from game.ui.dialogs import TextDialog, confirm, tell
from game.ui.file_picker import FilePicker
from game.ui.replay.opening import open_replay
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Ui, last, split, trimmed


class SaveDialog(TextDialog):
    """The dialog that asks for a name, and saves a game under it."""

    def __init__(self, host: Host, game: AnyGame, report: Callable[[str], None]) -> None:
        """Ask for the name. `report` is given a sentence to show once the game is saved."""
        scene, now = game.scene, time.strftime("%d %b %H.%M")
        suggestion = _without_forbidden(
            f"{scene.table.name[:30]} {scene.turn_word.lower()} {scene.turn}, {now}"
        )
        super().__init__(
            host,
            "Save the game",
            f"Type a name. It goes in {user_path('saves')}",
            suggestion,
            self._save,
            "Save",
            sanitise=_without_forbidden,
        )
        self._game, self._report = game, report

    def _save(self, name: str) -> None:
        path = user_path("saves", (portable_name(name.strip(" .")) or self._suggestion) + saves.SUFFIX)
        if os.path.lexists(path):
            message = f"{path} already exists. It will be kept in the old folder beside it."
            confirm(self.host, "Replace that save?", message, "Replace", partial(self._write, path))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        try:
            kept = write_keeping_old(path, saves.encode_game(self._game))
        except InputError as error:
            tell(self.host, "The game could not be saved", str(error))
        else:
            self._report(f"Saved as “{path.stem}”.")
            if kept:
                tell(self.host, "Saved", f"{path}{where_kept(kept)}")


class LoadScreen(Screen):
    """The dialog that lists the named saves and the autosaves, to load, replay or delete."""

    is_dialog = True

    def __init__(self, host: Host, in_play: autosave.Autosave | None = None) -> None:
        """List the saves. `in_play` is the autosave of the open battle, which cannot be deleted."""
        super().__init__(host)
        self._in_play = in_play
        self.resume()

    def resume(self) -> None:
        named = sorted(user_path("saves").glob(f"*{saves.SUFFIX}"), key=autosave.modified, reverse=True)
        self._autosaves = autosave.heads(user_path("autosaves"))
        self._sections = {"Saved games": named, "Autosaves": self._autosaves}
        self._summaries: dict[Path, str] = {}

    def draw(self, ui: Ui) -> None:
        with ui.scrolling(
            "load/list", draw_page_frame(self, ui, "Load or replay a game", 820, 620), 20
        ) as column:
            row = column.take(34, 12)
            ui.button("browse", trimmed(row, right=row.w - 130), "Open a file", self._browse, size=13)
            ui.text("You can also drop a save on the window.", trimmed(row, left=144), 12.5, palette.DIM)
            for title, paths in self._sections.items():
                ui.text(title, column.take(28, 2), 15, palette.LINK, True)
                if not paths:
                    ui.text("None yet.", column.take(24), 13, palette.DIM)
                for path in paths:
                    if (row := column.take(54, 6)).colliderect(column.view):
                        self._draw_row(ui, row, path)
                column.y += 12

    def _browse(self) -> None:
        self.host.push(FilePicker(self.host, "Open a save", [saves.SUFFIX], self.host.open, Path.home()))

    def _draw_row(self, ui: Ui, row: FRect, path: Path) -> None:
        is_autosave = path.name == autosave.HEAD
        name = path.parent.name if is_autosave else path.stem
        (watch, delete), row = split(last(row, 166), 2, 6), trimmed(row, right=172)
        ui.button(f"load/replay/{name}", watch, "Replay", partial(open_replay, self.host, path), size=13)
        if self._in_play and self._in_play.folder == path.parent:
            ui.button(f"load/delete/{name}", delete, "Delete", None, tip="This game is open", size=13)
        else:
            ui.button(f"load/delete/{name}", delete, "Delete", partial(self._confirm_delete, path), size=13)
        is_hovered = ui.add(f"load/{name}", row, partial(self.host.open, path))
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED)
        line = FRect(row.x + 14, row.y + 7, row.w - 28, 20)
        if path in self._autosaves[:1]:
            title = "Autosave, last played"
        else:
            title = "Autosave" if is_autosave else path.stem
        ui.text(title, trimmed(line, right=150), 14, bold=True)
        ui.text(_saved_time(path), line, 12, palette.DIM, align="right")
        if path not in self._summaries:
            try:
                self._summaries[path] = saves.peek(path).summary
            except InputError:
                self._summaries[path] = "Cannot be read. Click to see why."
        ui.text(self._summaries[path], line.move(0, 20), 12.5, palette.DIM)

    def _confirm_delete(self, path: Path) -> None:
        file_or_folder = path.parent if path.name == autosave.HEAD else path

        def delete() -> None:
            move_to_old(file_or_folder)
            self.resume()

        old_folder = file_or_folder.parent / "old"
        message = f"{self._summaries[path]}, saved {_saved_time(path)}\nIt is moved to {old_folder}"
        confirm(self.host, "Delete this game?", message, "Delete", delete)


def _saved_time(path: Path) -> str:
    return time.strftime("%d %b %Y, %H:%M:%S", time.localtime(autosave.modified(path)))


def _without_forbidden(name: str) -> str:
    """Return a name without the characters that any common file system refuses."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "", name)
