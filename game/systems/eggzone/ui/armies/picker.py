"""Each player's choice of army, at set-up."""

from functools import partial

from game.draw import palette
from game.systems.eggzone.files.armies import objections, read_army
from game.systems.eggzone.files.house import standard
from game.systems.eggzone.files.library import ARMIES, QUICK_ARMIES, every_army
from game.systems.eggzone.rules.army.army_limits import is_legal
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.ui.armies.builder import BuilderScreen
from game.systems.eggzone.ui.armies.draft import Draft
from game.systems.eggzone.ui.armies.rows import silhouette
from game.systems.eggzone.ui.armies.shelf import ArmiesScreen
from game.ui.screen import Host
from game.ui.widgets import Column, Ui, split, trimmed

_YOURS = "Yours"


class ArmyPicker:
    def __init__(self, host: Host) -> None:
        self._host, self._next_side = host, 0
        self._files, self.unread = every_army()
        self._offered: list[Army] = []  # from outside the player's folder
        self.sides = [read_army(path, to_mend=True) for path in QUICK_ARMIES]
        self._tabs = [army.faction for army in self.sides]

    @property
    def objection(self) -> str:
        return next(
            (f"{army.name} is not legal: {cause}" for army in self.sides for cause in objections(army)), ""
        )

    @property
    def warning(self) -> str:
        first, second = (army.limit for army in self.sides)
        return f"One army is built for {first} points, and the other for {second}." * (first != second)

    def offer(self, army: Army) -> None:
        """To the player who went to the builder, or to each in turn. A ready-made foe follows in size."""
        self._offered += [army] * (army not in (*self._files.values(), *self._offered))
        self.sides[self._next_side] = army
        self._tabs[self._next_side] = _YOURS if army in self._on(_YOURS) else army.faction
        self._next_side = other = 1 - self._next_side
        if self.sides[other].limit != army.limit and self.sides[other] in self._on(
            faction := self.sides[other].faction
        ):
            self.sides[other] = next(
                (own for own in self._on(faction) if own.limit == army.limit), self.sides[other]
            )

    def refresh(self) -> None:
        """A chosen army follows its file."""
        paths = [
            next((path for path, own in self._files.items() if own == army), None) for army in self.sides
        ]
        self._files, self.unread = every_army()
        self.sides = [
            self._files.get(path, army) if path else army
            for path, army in zip(paths, self.sides, strict=True)
        ]

    def draw(self, ui: Ui, column: Column, side: int) -> None:
        colour, army, heading = palette.SIDES[side], self.sides[side], column.take(24, 6)
        ui.text(f"{palette.SYMBOLS[side]} Player {side + 1}", heading, 15, colour, True)
        ui.link(f"build {side}", heading, "Build or import", partial(self._build, side), 12.5)
        tabs = [*standard().factions, _YOURS]
        for names in (tabs[:3], tabs[3:]):
            for name, cell in zip(names, split(column.take(25, 3), 3, 3), strict=True):
                is_open = name == self._tabs[side]
                if (
                    ui.add(f"armies {side}/{name}", cell, partial(self._tabs.__setitem__, side, name))
                    or is_open
                ):
                    ui.box(cell, palette.RAISED, colour if is_open else None, 6)
                ui.text(name, cell, 12.5, palette.TEXT if is_open else palette.DIM, is_open, "centre")
        column.y += 4
        if not (listed := self._on(self._tabs[side])):
            ui.text("None yet.", column.take(27), 13, palette.DIM)
        for i, other in enumerate(listed):
            twins = sum(own.name == other.name for own in listed[:i])
            pick, accent = partial(self.sides.__setitem__, side, other), colour if other == army else None
            label = f"{other.name} · {other.limit}" + " · not legal" * (
                self._tabs[side] == _YOURS and not is_legal(other)
            )
            ui.button(
                f"army {side}/{other.name}" + "+" * twins,
                column.take(27, 3),
                label,
                pick,
                accent=accent,
                size=13,
            )
        row = column.take(34).move(0, 5)
        used = ui.link(f"edit {side}", row, "Edit", partial(self._edit, side), 12.5)
        ui.text(f"{army.name}: {army.points} points", trimmed(row, right=used + 8), 13.5, colour, True)
        _roster(ui, column, army, side)

    def _on(self, tab: str) -> list[Army]:
        own = [
            army
            for path, army in self._files.items()
            if (_YOURS if ARMIES.is_personal(path) else army.faction) == tab
        ]
        return self._offered * (tab == _YOURS) + own

    def _build(self, side: int) -> None:
        self._next_side = side
        self._host.push(ArmiesScreen(self._host))

    def _edit(self, side: int) -> None:
        army, self._next_side = self.sides[side], side
        path = next((path for path, own in self._files.items() if own == army), None)
        self._host.push(BuilderScreen(self._host, Draft.of_file(army, path)))


def _roster(ui: Ui, column: Column, army: Army, side: int) -> None:
    for group in army.battlegroups:
        row = column.take(28).move(0, 3)
        ui.text(group.name, trimmed(row, right=50), 13, bold=True)
        ui.text(str(group.points), row, 12, palette.DIM, align="right")
        for place, entry in (pair for top in group.entries for pair in top.walk()):
            row = silhouette(ui, trimmed(column.take(23), left=18 * len(place)), entry.card, side)
            commander = f" ★ CV {entry.command_value}" * bool(entry.command_value)
            ui.text(entry.label + commander, row, 12.5, palette.DIM)
