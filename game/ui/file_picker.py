"""Choosing a file to open, for those who cannot drop one on the window."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import platformdirs
from pygame import FRect

from game.draw import palette
from game.folders import user_path
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.text_field import TextField
from game.ui.widgets import ENTER, Ui, split, trimmed

_LONGEST_PATH = 500


class FilePicker(Screen):
    """A page for browsing folders. It shows the files with some suffixes, and gives `done` the one chosen."""

    is_dialog = True

    def __init__(
        self, host: Host, title: str, suffixes: Collection[str], done: Callable[[Path], object], start: Path
    ) -> None:
        super().__init__(host)
        self._title, self._suffixes, self._done = title, suffixes, done
        self._field = TextField(_LONGEST_PATH)
        self._places = {
            "Home": Path.home(),
            "Desktop": platformdirs.user_desktop_path(),
            "Documents": platformdirs.user_documents_path(),
            "Downloads": platformdirs.user_downloads_path(),
            "Egg Zone": user_path(),
        }
        self._enter(start if start.is_dir() else Path.home())

    def draw(self, ui: Ui) -> None:
        body = draw_page_frame(self, ui, self._title, 760, 620)
        top = FRect(body.x + 16, body.y + 10, body.w - 32, 30)
        for (name, place), cell in zip(self._places.items(), split(top, len(self._places)), strict=True):
            ui.button(
                f"files/place {name}",
                cell,
                name,
                partial(self._enter, place) if place.is_dir() else None,
                size=12.5,
            )
        row = top.move(0, 38)
        ui.button(
            "files/up",
            trimmed(row, right=row.w - 60),
            "Up",
            partial(self._enter, self._folder.parent),
            size=12.5,
        )
        ui.text(str(self._folder), trimmed(row, left=70), 12.5, palette.DIM)
        row = row.move(0, 38)
        self._field.draw(ui, "files/typed", trimmed(row, right=98), "Type part of a name, or a whole path")
        ui.button(
            "files/open", trimmed(row, left=row.w - 90), "Open", self._take_typed, keys=ENTER, size=12.5
        )
        with ui.scrolling(
            f"files/list {self._folder}",
            FRect(body.x, row.bottom + 4, body.w, body.bottom - row.bottom - 4),
            16,
        ) as column:
            if not (shown := self._shown()):
                ui.paragraph(
                    self._error or f"No {', '.join(self._suffixes)} file here.", column, 13, palette.DIM
                )
            for path, is_folder in shown:
                if not (row := column.take(28)).colliderect(column.view):
                    continue
                if ui.add(f"files/{path.name}", row, partial(self._take, path)):
                    ui.box(row, palette.HOVER, None, 5)
                ui.text(
                    f"{path.name}/" if is_folder else path.name,
                    trimmed(row, left=8),
                    13,
                    palette.LINK if is_folder else palette.TEXT,
                )

    @property
    def _typed(self) -> str:
        """The field's text, without the quotes that Windows puts round a copied path."""
        return self._field.text.strip().strip('"')

    def _shown(self) -> list[tuple[Path, bool]]:
        """Return the entries that match what is typed, and whether each is a folder."""
        return [
            (path, is_folder)
            for path, is_folder in self._entries
            if self._typed.casefold() in path.name.casefold()
        ]

    def _enter(self, folder: Path) -> None:
        self._folder, self._error = folder, ""
        self._field.clear()
        try:
            entries = [(path, os.path.isdir(path)) for path in folder.iterdir() if path.name[0] != "."]  # noqa: PTH112 - never raises
        except OSError as error:
            entries, self._error = [], f"This folder cannot be read: {error.strerror}"
        wanted = [
            (path, is_folder)
            for path, is_folder in entries
            if is_folder or path.suffix.lower() in self._suffixes
        ]
        self._entries = sorted(wanted, key=lambda entry: (not entry[1], entry[0].name.casefold()))

    def _take_typed(self) -> None:
        if self._typed:
            shown = self._shown()
            self._take(shown[0][0] if shown else self._folder / os.path.expanduser(self._typed))  # noqa: PTH111 - never raises

    def _take(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
        else:
            self.close()
            self._done(path)
