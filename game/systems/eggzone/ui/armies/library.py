"""Egg Zone's armies, for the pages that list and choose them."""

from collections.abc import Sequence
from pathlib import Path

from pygame import FRect

from game.draw import palette
from game.draw.factions import faction_colour
from game.systems.eggzone.files.armies import army_problems, read_army
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.files.library import ARMIES, every_army
from game.systems.eggzone.files.lists import FOREIGN_SUFFIXES
from game.systems.eggzone.files.sheets.grids import SUFFIXES as SHEET_SUFFIXES
from game.systems.eggzone.rules.army.army_limits import switch_advice
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.ui.armies.builder import BuilderScreen
from game.systems.eggzone.ui.armies.document import ArmyDocument
from game.systems.eggzone.ui.armies.house import HouseScreen, house_notice
from game.systems.eggzone.ui.armies.rows import silhouette
from game.ui.forces.library import EditableForceLibrary
from game.ui.house_rules.picker import HouseRulesPicker
from game.ui.screen import Host
from game.ui.widgets import Action, Column, Ui, split, trimmed


class ArmyLibrary(EditableForceLibrary[Army, Army]):
    """Egg Zone's armies, which are sorted by faction, built to a points limit, and can be imported."""

    title, files, noun = "Armies", ARMIES, "army"
    build_link = "Build or import"
    new_heading = "Build a new one"
    none_yet = "None yet. What you build or import is kept here."
    open_title = "Open an army list"
    takes_pasted_lists = True
    edits_dropped_files = False

    def __init__(self, host: Host, picker: HouseRulesPicker[HouseRules] | None = None) -> None:
        """The armies are judged by the rules of a set-up's `picker`, or else by the last that were picked."""
        super().__init__(host)
        self._picker = picker or HouseRulesPicker(host, STANDARD)

    def read(self, path: Path) -> Army:
        return read_army(path, keep_unknown=True)

    def read_all(self) -> tuple[dict[Path, Army], list[str]]:
        self._picker.refresh()
        return every_army()

    def force_in(self, contents: Army) -> Army:
        return contents

    def faults(self, force: Army) -> list[str]:
        return army_problems(force, self._picker.rules)

    def remedy(self, force: Army) -> str:
        return switch_advice(force, self._picker.rules)

    def mismatch(self, first: Army, second: Army) -> str:
        if first.limit == second.limit:
            return ""
        return f"One army is built for {first.limit} points, and the other for {second.limit}."

    def unevenness(self, force: Army, opponent: Army) -> float:
        return abs(force.limit - opponent.limit)

    def opponent_for(self, force: Army, opponent: Army, ready_made: Sequence[Army]) -> Army:
        """Swap a ready-made opponent for one of the same faction that has the new army's limit."""
        if opponent.limit == force.limit or opponent not in ready_made:
            return opponent
        same_faction = (army for army in ready_made if army.faction == opponent.faction)
        return next((army for army in same_faction if army.limit == force.limit), opponent)

    def factions(self) -> list[str]:
        return list(standard_data().factions)

    def tabs(self) -> list[str]:
        return self.factions()

    def tab_of(self, force: Army) -> str:
        return force.faction

    def new_editor(self, faction: str) -> BuilderScreen:
        return BuilderScreen(self.host, ArmyDocument.blank(faction, self._picker.rules))

    def editor(self, contents: Army, path: Path | None) -> BuilderScreen:
        return BuilderScreen(self.host, ArmyDocument.of_file(contents, self._picker.rules, path))

    def suffixes(self) -> Sequence[str]:
        return *FOREIGN_SUFFIXES, ARMIES.suffix, ".json", *SHEET_SUFFIXES

    def summary(self, force: Army, is_legal: bool) -> str:
        points = f"{force.points} / {force.limit}"
        return points if is_legal else f"not legal · {points}"

    def button_label(self, force: Army, is_players: bool) -> str:
        label = f"{force.name} · {force.limit}"
        return f"{label} · not legal" if self.faults(force) else label

    def button_tip(self, force: Army) -> str:
        return ""

    def draw_emblem(self, ui: Ui, button: FRect, faction: str) -> None:
        cards = standard_data().factions[faction].units
        dropship = next(card for card in cards if card.type.flies and card.is_auxiliary)
        silhouette(ui, trimmed(button.inflate(0, -4), left=10), dropship, colour=faction_colour(faction))

    def draw_imports(self, ui: Ui, column: Column, browse: Action) -> None:
        host = self.host
        ui.text("Import a list", column.take(44).move(0, 4), 15, bold=True)
        left, right = split(column.take(36, 8), 2)
        ui.button("paste", left, "Paste", host.paste, tip="Ctrl+V", size=13)
        ui.button("browse", right, "Open a file", browse, size=13)
        advice = (
            "Typed as you would post it, or a BattleScribe .ros or .rosz. You can also drop it on the window."
        )
        ui.paragraph(advice, column, 12.5, palette.DIM)
        ui.text("Your own figures and cards", column.take(44).move(0, 4), 15, bold=True)
        label = "House data: in use" if house_notice() else "House data"
        ui.button("house data", column.take(36), label, lambda: host.push(HouseScreen(host)), size=13)
        ui.text("The rules that armies must keep to", column.take(44).move(0, 4), 15, bold=True)
        self._picker.draw_button(ui, column.take(36))

    def draw_roster(self, ui: Ui, column: Column, force: Army, side: int) -> None:
        for group in force.battlegroups:
            row = column.take(28).move(0, 3)
            ui.text(group.name, trimmed(row, right=50), 13, bold=True)
            ui.text(str(group.points), row, 12, palette.DIM, align="right")
            for place, entry in (pair for top in group.entries for pair in top.walk()):
                row = silhouette(ui, trimmed(column.take(23), left=18 * len(place)), entry.card, side)
                commander = f" ★ CV {entry.command_value}" if entry.command_value else ""
                ui.text(entry.label + commander, row, 12.5, palette.DIM)
