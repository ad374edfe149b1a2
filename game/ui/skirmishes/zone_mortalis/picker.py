"""Each player's choice of force, at set-up."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.draw import palette
from game.files.library import FORCES, QUICK_FORCES
from game.files.zone_mortalis.factions import faction_doubt
from game.files.zone_mortalis.forces import ForceList, read_force_list
from game.rules.zone_mortalis.forces import Force
from game.rules.zone_mortalis.restrictions import force_faults
from game.ui.screen import Host
from game.ui.skirmishes.zone_mortalis import rows
from game.ui.skirmishes.zone_mortalis.draft import ForceDraft
from game.ui.skirmishes.zone_mortalis.editor import ForceEditor
from game.ui.skirmishes.zone_mortalis.shelf import ForcesScreen
from game.ui.widgets import Column, Ui, trimmed

_UNEVEN = 1.15  # times the smaller force's points


class ForcePicker:
    def __init__(self, host: Host, fight: Callable[[ForceList], object]) -> None:
        self._host, self._fight, self._next_side = host, fight, 0
        self._files, self.unread = FORCES.every(read_force_list)
        self._offered: list[ForceList] = []  # from outside the player's folder
        self._chosen = [read_force_list(FORCES.find(name)) for name in QUICK_FORCES]

    @property
    def sides(self) -> tuple[Force, Force]:
        return self._chosen[0].force, self._chosen[1].force

    @property
    def objection(self) -> str:
        faults = (
            f"{force.name} is not legal: {fault}" for force in self.sides for fault in force_faults(force)
        )
        return next(faults, "")

    @property
    def warning(self) -> str:
        small, large = sorted(force.points for force in self.sides)
        if large > _UNEVEN * small:
            return f"One force has {large} points, and the other only {small}."
        return next(filter(None, (faction_doubt(force.faction) for force in self.sides)), "")

    def offer(self, listed: ForceList) -> None:
        """To the player who went to the editor, or to each in turn."""
        self._offered += [listed] * all(own.force != listed.force for own in self._lists)
        self._chosen[self._next_side], self._next_side = listed, 1 - self._next_side

    def refresh(self) -> None:
        """A chosen force follows its file."""
        paths = [self._path_of(listed) for listed in self._chosen]
        self._files, self.unread = FORCES.every(read_force_list)
        self._chosen = [
            self._files.get(path, own) if path else own for path, own in zip(paths, self._chosen, strict=True)
        ]

    def draw(self, ui: Ui, column: Column, side: int) -> None:
        colour, force, heading = palette.SIDES[side], self.sides[side], column.take(24, 6)
        ui.text(f"{palette.SYMBOLS[side]} Player {side + 1}", heading, 15, colour, True)
        ui.link(f"build {side}", heading, "Build or open", partial(self._build, side), 12.5)
        lists = self._lists
        for (i, listed), cell in column.grid(list(enumerate(lists)), 2, 30):
            own, pick = listed.force, partial(self._chosen.__setitem__, side, listed)
            twins = sum(other.force.name == own.name for other in lists[:i])
            label = f"{own.name} · {'not legal' if force_faults(own) else own.points}"
            accent, tip = colour if own == force else None, f"{label}\n{rows.allegiance(own)}"
            ui.button(
                f"force {side}/{own.name}" + "+" * twins, cell, label, pick, accent=accent, tip=tip, size=12.5
            )
        row = column.take(30).move(0, 5)
        used = ui.link(f"edit {side}", row, "Edit", partial(self._edit, side), 12.5)
        ui.text(f"{force.name}: {force.points} points", trimmed(row, right=used + 8), 13.5, colour, True)
        tip = "A charged unit makes reaction fire on a roll of at most this (Z6.3)."
        ui.add(f"initiative {side}", row := column.take(22), tip=tip, label=rows.allegiance(force))
        ui.text(rows.allegiance(force), row, 12.5)
        rows.draw_roster(ui, column, force, side)

    @property
    def _lists(self) -> list[ForceList]:
        return [*self._files.values(), *self._offered]

    def _path_of(self, listed: ForceList) -> Path | None:
        return next((path for path, own in self._files.items() if own.force == listed.force), None)

    def _build(self, side: int) -> None:
        self._next_side = side
        self._host.push(ForcesScreen(self._host, self._fight))

    def _edit(self, side: int) -> None:
        listed, self._next_side = self._chosen[side], side
        self._host.push(
            ForceEditor(self._host, ForceDraft.of_file(listed, self._path_of(listed)), self._fight)
        )
