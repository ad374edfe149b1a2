"""The page that lists a game's armies or forces, to start, import, open or delete one."""

from functools import partial
from pathlib import Path
from typing import Generic

import platformdirs
import pygame
from pygame import FRect

from game.draw import palette
from game.files.writing import move_to_old
from game.ui.dialogs import confirm
from game.ui.file_picker import FilePicker
from game.ui.forces.library import Contents, EditableForceLibrary, Priced
from game.ui.screen import Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Column, Ui, last, split, trimmed


class ForceBrowser(Screen, Generic[Contents, Priced]):
    """A page of three columns: the ways to start a force, the player's forces, and the ready-made ones."""

    def __init__(self, library: EditableForceLibrary[Contents, Priced]) -> None:
        super().__init__(library.host)
        self.library = library
        self.resume()

    def resume(self) -> None:
        library = self.library
        files, self._unread = library.read_all()
        self._forces = {path: library.force_in(contents) for path, contents in files.items()}
        self._yours = [path for path in files if library.files.is_personal(path)]
        self._illegal = {path for path, force in self._forces.items() if library.faults(force)}

    def draw(self, ui: Ui) -> None:
        height = 720 if self.library.tabs() else 600  # a game has tabs because it has many ready-made forces
        start, yours, ready = split(draw_page_frame(self, ui, self.library.title, 1200, height), 3, 0)
        with ui.scrolling("forces/start", start, 18) as column:
            self._draw_start(ui, column)
        with ui.scrolling("forces/yours", yours, 18) as column:
            self._draw_yours(ui, column)
        with ui.scrolling("forces/ready", ready, 18) as column:
            self._draw_ready_made(ui, column)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if ctrl and key == pygame.K_v and self.library.takes_pasted_lists:
            self.host.paste()

    def _draw_start(self, ui: Ui, column: Column) -> None:
        ui.text(self.library.new_heading, column.take(24, 6), 15, bold=True)
        for faction in self.library.factions():
            button = column.take(42, 5)
            ui.button(f"new/{faction}", button, faction, partial(self._build, faction), size=15)
            self.library.draw_emblem(ui, button, faction)
        self.library.draw_imports(ui, column, self._browse)

    def _draw_yours(self, ui: Ui, column: Column) -> None:
        ui.text("Yours", column.take(24, 6), 15, bold=True)
        if not self._yours:
            ui.paragraph(self.library.none_yet, column, 13, palette.DIM, gap=8)
        for path in self._yours:
            row = column.take(32, 3)
            self._draw_row(ui, trimmed(row, right=36), path)
            ui.button(f"delete/{path.stem}", last(row, 32), "×", partial(self._delete, path), tip="Delete")
        ui.paragraph("\n".join(self._unread), column, 12, palette.WARN)

    def _draw_ready_made(self, ui: Ui, column: Column) -> None:
        ui.text("Ready-made, to read or to copy", column.take(24), 15, bold=True)
        for tab in self.library.tabs() or [""]:
            column.y += 8
            for path, force in self._forces.items():
                if path not in self._yours and self.library.tab_of(force) == tab:
                    self._draw_row(ui, column.take(28, 3), path)

    def _draw_row(self, ui: Ui, row: FRect, path: Path) -> None:
        force, is_legal = self._forces[path], path not in self._illegal
        is_hovered = ui.add(f"edit/{path.stem}", row, partial(self._edit, path), label=force.name)
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED, None, 6)
        summary, ink = self.library.summary(force, is_legal), palette.DIM if is_legal else palette.BAD
        used = ui.text(summary, trimmed(row, right=10), 12, ink, align="right")
        ui.text(force.name, trimmed(row, 10, used + 18), 13)

    def _build(self, faction: str) -> None:
        self.host.push(self.library.new_editor(faction))

    def _edit(self, path: Path) -> None:
        self.host.push(self.library.editor(self.library.read(path), path))

    def _browse(self) -> None:
        library, start = self.library, platformdirs.user_downloads_path()
        self.host.push(FilePicker(self.host, library.open_title, library.suffixes(), self.host.open, start))

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            move_to_old(path)
            self.resume()

        message = f"Its file is moved to {path.with_name('old')}"
        confirm(self.host, f"Delete {self._forces[path].name}?", message, "Delete", delete)


def edits_dropped_files(screen: Screen) -> bool:
    """Return whether a screen is a browser on which a dropped force is to open in its editor."""
    return isinstance(screen, ForceBrowser) and screen.library.edits_dropped_files
