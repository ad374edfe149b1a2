"""Deathzap's forces, for the set-up screen to choose between. The game has no editor and no points."""

from collections import Counter
from pathlib import Path

from game.draw import palette
from game.systems.deathzap.files.library import FORCES, QUICK_FORCES
from game.systems.deathzap.rules.forces import Force, Unit
from game.systems.deathzap.rules.scene import stats
from game.ui.forces.editing import portrait
from game.ui.forces.library import ForceLibrary
from game.ui.widgets import Column, Ui


class DeathzapLibrary(ForceLibrary[Force, Force]):
    """Deathzap's forces. A file with an illegal force is refused as it is read."""

    files = FORCES

    def read(self, path: Path) -> Force:
        return FORCES.read(path)

    def read_all(self) -> tuple[dict[Path, Force], list[str]]:
        """List the two forces of the quick game first, in the players' order."""
        forces, unread = super().read_all()
        return {path: forces[path] for path in (*QUICK_FORCES, *forces) if path in forces}, unread

    def force_in(self, contents: Force) -> Force:
        return contents

    def draw_roster(self, ui: Ui, column: Column, force: Force, side: int) -> None:
        for unit, count in Counter(force.units).items():
            _draw_unit(ui, column, unit, count, side)


def _draw_unit(ui: Ui, column: Column, unit: Unit, count: int, side: int) -> None:
    row = portrait(ui, column.take(38, 2), unit.art, side)
    unit_stats = stats(unit, unit.size or len(unit.models), unit.wounds)[1:]
    ui.text(f"{count} × {unit.name}, {unit.grade}", row.move(0, -8), 13, bold=True)
    ui.text(" · ".join(map(" ".join, unit_stats)), row.move(0, 9), 11, palette.DIM)
    for weapon, carried in Counter(weapon for weapons in unit.models for weapon in weapons).items():
        line = column.take(18)
        weapon_stats = f"Shots {str(weapon.shots).title()}, S{weapon.strength} D{weapon.damage}"
        ui.text(f"{carried} × {weapon.name}", line, 12)
        ui.text(weapon_stats, line, 12, palette.DIM, align="right")
    column.y += 10
