"""Zone Mortalis's forces, for the pages that list and choose them."""

from collections.abc import Callable, Iterable
from pathlib import Path

from game.engine.verdict import Verdict
from game.systems.zone_mortalis.files.catalogue import catalogue
from game.systems.zone_mortalis.files.forces import ForceList, read_force_list
from game.systems.zone_mortalis.files.library import FORCES
from game.systems.zone_mortalis.rules.army.forces import Force
from game.systems.zone_mortalis.rules.army.restrictions import force_faults
from game.systems.zone_mortalis.ui import rows
from game.systems.zone_mortalis.ui.document import BoardingForceDocument
from game.systems.zone_mortalis.ui.editor import ForceEditor
from game.ui.forces.library import EditableForceLibrary
from game.ui.screen import Host
from game.ui.widgets import Column, Ui


class BoardingLibrary(EditableForceLibrary[ForceList, Force]):
    """Zone Mortalis's forces. A file holds a `ForceList`: a force, and any profiles that it defines."""

    title, files = "Zone Mortalis forces", FORCES
    about_files = "A force file can have profiles and weapons of its own. "

    def __init__(self, host: Host, fight: Callable[[ForceList], object]) -> None:
        super().__init__(host)
        self._fight = fight

    def read(self, path: Path) -> ForceList:
        return read_force_list(path)

    def force_in(self, contents: ForceList) -> Force:
        return contents.force

    def faults(self, force: Force) -> list[Verdict]:
        return force_faults(force)

    def factions(self) -> Iterable[str]:
        return dict.fromkeys(catalogue().factions.values())

    def new_editor(self, faction: str) -> ForceEditor:
        return ForceEditor(self.host, BoardingForceDocument.blank(faction), self._fight)

    def editor(self, contents: ForceList, path: Path | None) -> ForceEditor:
        return ForceEditor(self.host, BoardingForceDocument.of_file(contents, path), self._fight)

    def allegiance(self, force: Force) -> str:
        return rows.allegiance(force)

    def draw_roster(self, ui: Ui, column: Column, force: Force, side: int) -> None:
        tip = "A charged unit makes reaction fire on a roll of at most this (Z6.3)."
        ui.add(f"initiative {side}", row := column.take(22), tip=tip, label=rows.allegiance(force))
        ui.text(rows.allegiance(force), row, 12.5)
        rows.draw_roster(ui, column, force, side)
