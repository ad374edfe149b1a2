"""The Forces page: start one, copy one, or open one."""

from functools import partial
from pathlib import Path
from typing import Any

import platformdirs
from pygame import FRect

from game.draw import palette
from game.files.writing import set_aside
from game.folders import personal
from game.ui.dialogs import confirm
from game.ui.file_picker import FilePicker
from game.ui.forces.barracks import Barracks
from game.ui.screen import Screen
from game.ui.screens.page import page
from game.ui.widgets import Column, Ui, last, split, trimmed


class ForcesScreen(Screen):
    def __init__(self, barracks: Barracks[Any, Any]) -> None:
        super().__init__(barracks.host)
        self._barracks, self._shelf = barracks, barracks.shelf
        self.resume()

    def resume(self) -> None:
        lists, self._unread = self._shelf.every(self._barracks.read)
        self._forces = {path: self._barracks.force_in(listed) for path, listed in lists.items()}
        self._yours = [path for path in self._forces if self._shelf.is_personal(path)]

    def draw(self, ui: Ui) -> None:
        start, yours, ready = split(page(self, ui, self._barracks.title, 1200, 600), 3, 0)
        with ui.scrolling("forces/start", start, 18) as column:
            self._start(ui, column)
        with ui.scrolling("forces/yours", yours, 18) as column:
            ui.text("Yours", column.take(24, 6), 15, bold=True)
            ui.paragraph(
                "None yet. What you build is kept here." * (not self._yours), column, 13, palette.DIM
            )
            for path in self._yours:
                self._row(ui, trimmed(row := column.take(36, 4), right=40), path)
                ui.button(
                    f"delete/{path.stem}", last(row, 36), "×", partial(self._delete, path), tip="Delete"
                )
            ui.paragraph("\n".join(self._unread), column, 12, palette.WARN)
        with ui.scrolling("forces/ready", ready, 18) as column:
            ui.text("Ready-made, to read or to copy", column.take(24, 6), 15, bold=True)
            for path in (path for path in self._forces if path not in self._yours):
                self._row(ui, column.take(36, 4), path)

    def _start(self, ui: Ui, column: Column) -> None:
        ui.text("Start an empty one", column.take(24, 6), 15, bold=True)
        for faction in self._barracks.factions():
            ui.button(f"new/{faction}", column.take(36, 4), faction, partial(self._build, faction))
        ui.text("Bring your own", column.take(44).move(0, 4), 15, bold=True)
        ui.button("browse", column.take(36, 8), "Open a file", self._browse, size=13)
        advice = f"Drop one on the window, or keep it in {personal(self._shelf.players_folder)}"
        ui.paragraph(self._barracks.about_files + advice, column, 12.5, palette.DIM)

    def _row(self, ui: Ui, row: FRect, path: Path) -> None:
        force = self._forces[path]
        is_hovered = ui.add(f"edit/{path.stem}", row, partial(self._edit, path), label=force.name)
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED, None, 6)
        facts, ink = (
            ("not legal", palette.BAD)
            if self._barracks.faults(force)
            else (f"{force.points} points", palette.DIM)
        )
        used = ui.text(facts, trimmed(row, right=10), 12, ink, align="right")
        ui.text(force.name, trimmed(row, 10, used + 18), 13.5)

    def _build(self, faction: str) -> None:
        self.host.push(self._barracks.builder(faction))

    def _edit(self, path: Path) -> None:
        self.host.push(self._barracks.editor(self._barracks.read(path), path))

    def _browse(self) -> None:
        start = platformdirs.user_downloads_path()
        self.host.push(FilePicker(self.host, "Open a force", self._shelf.suffixes, self.host.open, start))

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            set_aside(path)
            self.resume()

        title, message = (
            f"Delete {self._forces[path].name}?",
            f"Its file is moved to {path.with_name('old')}",
        )
        confirm(self.host, title, message, "Delete", delete)
