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
from game.systems.deadzone.ui.document import DeadzoneForceDocument
from game.systems.deadzone.ui.picker import PickerScreen, TakeToSetup
from game.ui.forces.editing import portrait
from game.ui.forces.library import EditableForceLibrary
from game.ui.screen import Host
from game.ui.widgets import Column, Ui, trimmed
from game.words import count_of


class DeadzoneLibrary(EditableForceLibrary[Force, Force]):
    """Deadzone's forces, which are judged against the `budget` that is chosen at set-up."""

    title, files = "Deadzone forces", DEADZONE_FORCES

    def __init__(self, host: Host, fight: TakeToSetup) -> None:
        super().__init__(host)
        self.budget, self._fight = catalogue().mission().budget, fight

    def read(self, path: Path) -> Force:
        return self.files.read(path)

    def force_in(self, contents: Force) -> Force:
        return contents

    def faults(self, force: Force) -> list[Verdict]:
        return limits.force_faults(force, catalogue().force_limits(self.budget))

    def factions(self) -> Iterable[str]:
        return catalogue().factions

    def new_editor(self, faction: str) -> PickerScreen:
        return PickerScreen(self.host, DeadzoneForceDocument.blank(faction, self.budget), self._fight)

    def editor(self, contents: Force, path: Path | None) -> PickerScreen:
        return PickerScreen(
            self.host, DeadzoneForceDocument.of_file(contents, self.budget, path), self._fight
        )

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
                *(weapon.name for weapon in profile.weapons if weapon.name.lower() != profile.name.lower()),
            ]
            if grenades := profile.grenades + model.grenades:
                kit.append(count_of(grenades, "grenade"))
            ui.text(" · ".join(kit), row.move(0, 8), 11, palette.DIM)
