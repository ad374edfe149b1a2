"""The Armies page: start one, import one, or open one."""

from functools import partial
from pathlib import Path

import platformdirs
import pygame
from pygame import FRect

from game.draw import palette
from game.files.writing import set_aside
from game.systems.eggzone.files.house import standard
from game.systems.eggzone.files.library import ARMIES, every_army
from game.systems.eggzone.files.lists import FOREIGN_SUFFIXES
from game.systems.eggzone.files.sheets.grids import SUFFIXES as SHEET_SUFFIXES
from game.systems.eggzone.rules.army.army_limits import is_legal
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.ui.armies.builder import BuilderScreen
from game.systems.eggzone.ui.armies.draft import Draft
from game.systems.eggzone.ui.armies.house import HouseScreen, house_notice
from game.systems.eggzone.ui.armies.rows import silhouette
from game.ui.dialogs import confirm
from game.ui.file_picker import FilePicker
from game.ui.screen import Host, Screen
from game.ui.screens.page import page
from game.ui.widgets import Column, Ui, last, split, trimmed


class ArmiesScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.resume()

    def resume(self) -> None:
        armies, self._unread = every_army()
        self._yours = {path: army for path, army in armies.items() if ARMIES.is_personal(path)}
        self._ready = {path: army for path, army in armies.items() if path not in self._yours}
        self._illegal = {path for path, army in armies.items() if not is_legal(army)}

    def draw(self, ui: Ui) -> None:
        start, yours, ready = split(page(self, ui, "Armies", 1200, 720), 3, 0)
        with ui.scrolling("armies/start", start, 18) as column:
            self._start(ui, column)
        with ui.scrolling("armies/yours", yours, 18) as column:
            ui.text("Yours", column.take(24, 6), 15, bold=True)
            ui.paragraph(
                "None yet. What you build or import is kept here." * (not self._yours),
                column,
                13,
                palette.DIM,
                gap=8,
            )
            for path, army in self._yours.items():
                row = column.take(32, 3)
                self._row(ui, trimmed(row, right=36), path, army)
                ui.button(
                    f"delete/{path.stem}", last(row, 32), "×", partial(self._delete, path, army), tip="Delete"
                )
            ui.paragraph("\n".join(self._unread), column, 12, palette.WARN)
        with ui.scrolling("armies/ready", ready, 18) as column:
            ui.text("Ready-made, to read or to copy", column.take(24), 15, bold=True)
            for faction in standard().factions:
                column.y += 8
                for path, army in self._ready.items():
                    if army.faction == faction:
                        self._row(ui, column.take(28, 3), path, army)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if ctrl and key == pygame.K_v:
            self.host.paste()

    def _start(self, ui: Ui, column: Column) -> None:
        host = self.host
        ui.text("Build a new one", column.take(24, 6), 15, bold=True)
        for name, faction in standard().factions.items():
            ui.button(f"new/{name}", row := column.take(42, 5), name, partial(self._build, name), size=15)
            silhouette(
                ui,
                trimmed(row.inflate(0, -4), left=10),
                next(card for card in faction.units if card.type.flies and card.is_auxiliary),
            )
        ui.text("Import a list", column.take(44).move(0, 4), 15, bold=True)
        paste, browse = split(column.take(36, 8), 2)
        ui.button("paste", paste, "Paste", host.paste, tip="Ctrl+V", size=13)
        ui.button("browse", browse, "Open a file", self._browse, size=13)
        advice = (
            "Typed as you would post it, or a BattleScribe .ros or .rosz. You can also drop it on the window."
        )
        ui.paragraph(advice, column, 12.5, palette.DIM)
        ui.text("Your own figures and cards", column.take(44).move(0, 4), 15, bold=True)
        label = "House data" + ": in use" * bool(house_notice())
        ui.button("house data", column.take(36), label, lambda: host.push(HouseScreen(host)), size=13)

    def _row(self, ui: Ui, row: FRect, path: Path, army: Army) -> None:
        is_hovered = ui.add(f"edit/{path.stem}", row, partial(self._edit, path, army), label=army.name)
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED, None, 6)
        facts = "not legal · " * (path in self._illegal) + f"{army.points} / {army.limit}"
        used = ui.text(
            facts,
            trimmed(row, right=10),
            12,
            palette.BAD if path in self._illegal else palette.DIM,
            align="right",
        )
        ui.text(army.name, trimmed(row, 10, used + 18), 13)

    def _build(self, faction: str) -> None:
        self.host.push(BuilderScreen(self.host, Draft.blank(faction)))

    def _edit(self, path: Path, army: Army) -> None:
        self.host.push(BuilderScreen(self.host, Draft.of_file(army, path)))

    def _browse(self) -> None:
        suffixes, start = (
            (*FOREIGN_SUFFIXES, ARMIES.suffix, ".json", *SHEET_SUFFIXES),
            platformdirs.user_downloads_path(),
        )
        self.host.push(FilePicker(self.host, "Open an army list", suffixes, self.host.open, start))

    def _delete(self, path: Path, army: Army) -> None:
        def delete() -> None:
            set_aside(path)
            self.resume()

        confirm(
            self.host,
            f"Delete {army.name}?",
            f"Its file is moved to {path.with_name('old')}",
            "Delete",
            delete,
        )
