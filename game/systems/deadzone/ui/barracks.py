"""Deadzone's forces, for the pages that list and choose them."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from game.draw import palette
from game.engine.verdict import Verdict
from game.systems.deadzone.files.catalogue import catalogue
from game.systems.deadzone.files.library import DEADZONE_FORCES
from game.systems.deadzone.rules.army import limits
from game.systems.deadzone.rules.army.forces import Force
from game.systems.deadzone.ui.draft import PickerDraft
from game.systems.deadzone.ui.picker import Fight, PickerScreen
from game.ui.forces.barracks import Barracks
from game.ui.forces.editing import portrait
from game.ui.screen import Host
from game.ui.widgets import Column, Ui, trimmed
from game.words import counted


class DeadzoneBarracks(Barracks[Force, Force]):
    title, shelf = "Deadzone forces", DEADZONE_FORCES

    def __init__(self, host: Host, fight: Fight) -> None:
        super().__init__(host)
        self.budget, self._fight = catalogue().mission().budget, fight

    def read(self, path: Path) -> Force:
        return self.shelf.read(path)

    def force_in(self, listed: Force) -> Force:
        return listed

    def faults(self, force: Force) -> list[Verdict]:
        return limits.force_faults(force, catalogue().terms(self.budget))

    def factions(self) -> Iterable[str]:
        return catalogue().factions

    def builder(self, faction: str) -> PickerScreen:
        return PickerScreen(self.host, PickerDraft.blank(faction, self.budget), self._fight)

    def editor(self, listed: Force, path: Path | None) -> PickerScreen:
        return PickerScreen(self.host, PickerDraft.of_file(listed, self.budget, path), self._fight)

    def draw_roster(self, ui: Ui, column: Column, force: Force, side: int) -> None:
        column.y += 6
        for i, (model, count) in enumerate(Counter(force.models).items()):
            profile, words = model.profile, f"{count} × {model.profile.name}"
            tip = ", ".join(skill.capitalize() for skill in profile.skills)
            ui.add(f"roster {side}/{i}", row := column.take(38), tip=tip, label=words)
            row = portrait(ui, row, profile.art, side)
            used = ui.text(
                str(count * limits.cost(force, model)), row.move(0, -7), 12, palette.DIM, align="right"
            )
            ui.text(words, trimmed(row, right=used + 6).move(0, -7), 12.5)
            kit = [
                profile.role.capitalize(),
                *(own.name for own in profile.weapons if own.name.lower() != profile.name.lower()),
            ]
            if grenades := profile.grenades + model.grenades:
                kit.append(counted(grenades, "grenade"))
            ui.text(" · ".join(kit), row.move(0, 8), 11, palette.DIM)
