"""The Forces page: start one, copy one, or open one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs
from pygame import FRect

from game.draw import palette
from game.files.library import FORCES
from game.files.writing import set_aside
from game.files.zone_mortalis.catalogue import catalogue
from game.files.zone_mortalis.forces import ForceList, read_force_list
from game.folders import personal
from game.rules.zone_mortalis.restrictions import force_faults
from game.ui.dialogs import confirm
from game.ui.file_picker import FilePicker
from game.ui.screen import Host, Screen
from game.ui.screens.page import page
from game.ui.skirmishes.zone_mortalis.draft import ForceDraft
from game.ui.skirmishes.zone_mortalis.editor import ForceEditor
from game.ui.widgets import Column, Ui, last, split, trimmed


class ForcesScreen(Screen):
    def __init__(self, host: Host, fight: Callable[[ForceList], object]) -> None:
        super().__init__(host)
        self._fight = fight
        self.resume()

    def resume(self) -> None:
        self._lists, self._unread = FORCES.every(read_force_list)
        self._yours = [path for path in self._lists if FORCES.is_personal(path)]

    def draw(self, ui: Ui) -> None:
        start, yours, ready = split(page(self, ui, "Zone Mortalis forces", 1200, 600), 3, 0)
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
            for path in (path for path in self._lists if path not in self._yours):
                self._row(ui, column.take(36, 4), path)

    def _start(self, ui: Ui, column: Column) -> None:
        ui.text("Start an empty one", column.take(24, 6), 15, bold=True)
        for faction in dict.fromkeys(catalogue().factions.values()):
            ui.button(f"new/{faction}", column.take(36, 4), faction, partial(self._build, faction))
        ui.text("Bring your own", column.take(44).move(0, 4), 15, bold=True)
        ui.button("browse", column.take(36, 8), "Open a file", self._browse, size=13)
        advice = (
            "A force file can have profiles and weapons of its own. "
            f"Drop one on the window, or keep it in {personal(FORCES.players_folder)}"
        )
        ui.paragraph(advice, column, 12.5, palette.DIM)

    def _row(self, ui: Ui, row: FRect, path: Path) -> None:
        force = self._lists[path].force
        is_hovered = ui.add(f"edit/{path.stem}", row, partial(self._edit, path), label=force.name)
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED, None, 6)
        facts, ink = (
            ("not legal", palette.BAD) if force_faults(force) else (f"{force.points} points", palette.DIM)
        )
        used = ui.text(facts, trimmed(row, right=10), 12, ink, align="right")
        ui.text(force.name, trimmed(row, 10, used + 18), 13.5)

    def _build(self, faction: str) -> None:
        self.host.push(ForceEditor(self.host, ForceDraft.blank(faction), self._fight))

    def _edit(self, path: Path) -> None:
        self.host.push(ForceEditor(self.host, ForceDraft.of_file(read_force_list(path), path), self._fight))

    def _browse(self) -> None:
        start = platformdirs.user_downloads_path()
        self.host.push(FilePicker(self.host, "Open a force", FORCES.suffixes, self.host.open, start))

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            set_aside(path)
            self.resume()

        title, message = (
            f"Delete {self._lists[path].force.name}?",
            f"Its file is moved to {path.with_name('old')}",
        )
        confirm(self.host, title, message, "Delete", delete)
