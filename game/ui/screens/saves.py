"""Saving a game under a name, and picking one to load."""

import re
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from game.draw import palette
from game.engine import autosave, saves
from game.engine.game import Game
from game.errors import InputError
from game.folders import personal
from game.ui.dialogs import TextDialog, confirm, tell
from game.ui.file_picker import FilePicker
from game.ui.replay.opening import open_replay
from game.ui.screen import Host, Screen
from game.ui.screens.page import page
from game.ui.widgets import Ui, last, trimmed


class SaveDialog(TextDialog):
    def __init__(self, host: Host, game: Game[Any]) -> None:
        scene, now = game.scene, time.strftime("%d %b %H.%M")
        suggestion = _safe(f"{scene.table.name[:30]} {scene.turn_word.lower()} {scene.turn}, {now}")
        super().__init__(
            host,
            "Save the game",
            f"Type a name. It goes in {personal('saves')}",
            suggestion,
            self._save,
            "Save",
        )
        self._game = game

    def type(self, characters: str) -> None:
        super().type(_safe(characters))

    def _save(self, name: str) -> None:
        path = personal("saves", (name.strip(" .") or self._suggestion) + saves.SUFFIX)
        with suppress(OSError):  # writing will say what is wrong
            if path.exists():
                confirm(
                    self.host,
                    "Replace that save?",
                    f"{path} already exists.",
                    "Replace",
                    partial(self._write, path),
                )
                return
        self._write(path)

    def _write(self, path: Path) -> None:
        try:
            saves.save(self._game, path)
        except OSError as error:
            tell(self.host, "The game could not be saved", f"{path}: {error.strerror or error}")
        else:
            tell(self.host, "Saved", str(path))


class LoadScreen(Screen):
    is_dialog = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        named = sorted(personal("saves").glob(f"*{saves.SUFFIX}"), key=_modified, reverse=True)
        self._sections = {"Saved games": named, "Autosaves": autosave.heads(personal("autosaves"))}
        self._summaries: dict[Path, str] = {}

    def draw(self, ui: Ui) -> None:
        with ui.scrolling("load/list", page(self, ui, "Load or replay a game", 820, 620), 20) as column:
            row = column.take(34, 12)
            ui.button("browse", trimmed(row, right=row.w - 130), "Open a file", self._browse, size=13)
            ui.text("You can also drop a save on the window.", trimmed(row, left=144), 12.5, palette.DIM)
            for title, paths in self._sections.items():
                ui.text(title, column.take(28, 2), 15, palette.LINK, True)
                if not paths:
                    ui.text("None yet.", column.take(24), 13, palette.DIM)
                for path in paths:
                    if (row := column.take(54, 6)).colliderect(column.view):
                        self._row(ui, row, path)
                column.y += 12

    def _browse(self) -> None:
        self.host.push(FilePicker(self.host, "Open a save", [saves.SUFFIX], self.host.open, Path.home()))

    def _row(self, ui: Ui, row: FRect, path: Path) -> None:
        is_autosave = path.name == autosave.HEAD
        name, watch, row = (
            path.parent.name if is_autosave else path.stem,
            last(row, 90),
            trimmed(row, right=96),
        )
        ui.button(f"load/replay/{name}", watch, "Replay", partial(open_replay, self.host, path), size=13)
        is_hovered = ui.add(f"load/{name}", row, partial(self.host.open, path))
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED)
        line = FRect(row.x + 14, row.y + 7, row.w - 28, 20)
        ui.text("Autosave" if is_autosave else path.stem, trimmed(line, right=150), 14, bold=True)
        ui.text(
            time.strftime("%d %b %Y, %H:%M", time.localtime(_modified(path))),
            line,
            12,
            palette.DIM,
            align="right",
        )
        if path not in self._summaries:
            try:
                self._summaries[path] = saves.peek(path).summary
            except InputError:
                self._summaries[path] = "Cannot be read. Click to see why."
        ui.text(self._summaries[path], line.move(0, 20), 12.5, palette.DIM)


def _safe(name: str) -> str:
    """Without the characters that some file system refuses."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "", name)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
