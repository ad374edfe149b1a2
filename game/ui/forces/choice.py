"""Each player's choice of force, at set-up."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Generic

from game.draw import palette
from game.ui.forces.barracks import Barracks, F, L
from game.ui.forces.shelf import ForcesScreen
from game.ui.widgets import Column, Ui, trimmed

_UNEVEN = 1.15  # times the smaller force's points


class ForceChoice(Generic[L, F]):
    def __init__(self, barracks: Barracks[L, F], paths: Sequence[Path]) -> None:
        self._barracks, self._force_in, self._next_side = barracks, barracks.force_in, 0
        self._files, self.unread = barracks.shelf.every(barracks.read)
        self._offered: list[L] = []  # from outside the player's folder
        self._chosen = [barracks.read(path) for path in paths]

    @property
    def sides(self) -> tuple[F, F]:
        return self._force_in(self._chosen[0]), self._force_in(self._chosen[1])

    @property
    def objection(self) -> str:
        faults = (
            f"{force.name} is not legal: {fault}"
            for force in self.sides
            for fault in self._barracks.faults(force)
        )
        return next(faults, "")

    @property
    def warning(self) -> str:
        small, large = sorted(force.points for force in self.sides)
        return f"One force has {large} points, and the other only {small}." * (large > _UNEVEN * small)

    def offer(self, listed: L) -> None:
        """To the player who went to the editor, or to each in turn."""
        self._offered += [listed] * (self._force_in(listed) not in map(self._force_in, self._lists))
        self._chosen[self._next_side], self._next_side = listed, 1 - self._next_side

    def refresh(self) -> None:
        """A chosen force follows its file."""
        paths = [self._path_of(force) for force in self.sides]
        self._files, self.unread = self._barracks.shelf.every(self._barracks.read)
        self._chosen = [
            self._files.get(path, own) if path else own for path, own in zip(paths, self._chosen, strict=True)
        ]

    def draw(self, ui: Ui, column: Column, side: int) -> None:
        barracks, colour, force = self._barracks, palette.SIDES[side], self.sides[side]
        ui.text(f"{palette.SYMBOLS[side]} Player {side + 1}", heading := column.take(24, 6), 15, colour, True)
        ui.link(f"build {side}", heading, "Build or open", partial(self._build, side), 12.5)
        lists = self._lists
        widest = max(
            (ui.width_of(f"{self._force_in(own).name} · 000", 12.5, True) for own in lists), default=0
        )
        for (i, listed), cell in column.grid(
            list(enumerate(lists)), 1 + (2 * widest + 28 < column.width), 30
        ):
            own, pick = self._force_in(listed), partial(self._chosen.__setitem__, side, listed)
            twins = sum(self._force_in(other).name == own.name for other in lists[:i])
            label = f"{own.name} · {'not legal' if barracks.faults(own) else own.points}"
            accent, tip = colour if own == force else None, f"{label}\n{barracks.allegiance(own)}"
            ui.button(
                f"force {side}/{own.name}" + "+" * twins, cell, label, pick, accent=accent, tip=tip, size=12.5
            )
        row = column.take(30).move(0, 5)
        used = ui.link(f"edit {side}", row, "Edit", partial(self._edit, side), 12.5)
        ui.text(f"{force.name}: {force.points} points", trimmed(row, right=used + 8), 13.5, colour, True)
        barracks.draw_roster(ui, column, force, side)

    @property
    def _lists(self) -> list[L]:
        return [*self._files.values(), *self._offered]

    def _path_of(self, force: F) -> Path | None:
        return next((path for path, own in self._files.items() if self._force_in(own) == force), None)

    def _build(self, side: int) -> None:
        self._next_side = side
        self._barracks.host.push(ForcesScreen(self._barracks))

    def _edit(self, side: int) -> None:
        self._next_side, path = side, self._path_of(self.sides[side])
        self._barracks.host.push(self._barracks.editor(self._chosen[side], path))
