"""The army in the builder. Each change is saved at once, and can be undone."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.errors import InputError
from game.files.workfile import Workfile
from game.systems.eggzone.files.armies import LONGEST_NAME, MOST, army_text, is_oversized
from game.systems.eggzone.files.house import in_use
from game.systems.eggzone.files.library import ARMIES
from game.systems.eggzone.rules.army import transport_assignment
from game.systems.eggzone.rules.army.army_limits import Finding, army_faults, army_notices
from game.systems.eggzone.rules.army.army_list import Army, Entry, Group, Place
from game.systems.eggzone.rules.army.catalogue import UnitCard
from game.systems.eggzone.rules.army.transport_assignment import Change
from game.ui.history import History


class Draft:
    def __init__(self, army: Army, source: Path | None = None) -> None:
        self.figures = in_use()
        self.file = Workfile(ARMIES, source, army_text(army).encode())
        self.pinned: UnitCard | None = None  # being read, and not in the army
        self.history = History[Change]()
        self._show(Change(army, (0,)))

    @classmethod
    def blank(cls, faction: str, limit: int = 1500) -> "Draft":
        return cls(Army(f"My {faction} army", faction, limit, (Group("Battlegroup 1"),)))

    @classmethod
    def of_file(cls, army: Army, path: Path | None) -> "Draft":
        is_ready_made = path is not None and not ARMIES.is_personal(path)
        return cls(replace(army, name=f"My {army.name}"[:LONGEST_NAME]) if is_ready_made else army, path)

    @property
    def cards(self) -> tuple[UnitCard, ...]:
        return self.figures.factions[self.army.faction].units

    @property
    def entry(self) -> Entry | None:
        return self.army.at(self.place) if self.place[1:] else None

    def lifts(self, place: Place) -> list[Change]:
        if place not in self._lifts:
            self._lifts[place] = transport_assignment.lifts(self.army, place, self.cards)
        return self._lifts[place]

    def select(self, place: Place) -> None:
        self.place, self.pinned = place, None

    def change(self, army: Army, place: Place | None = None) -> None:
        if is_oversized(army):
            raise InputError(
                f"An army has at most {MOST} battlegroups, lines in one place, or models in a line."
            )
        if army == self.army:
            return
        self.history.record(Change(self.army, self.place))
        self._show(Change(army, place or self.place))
        self.save()

    def undo(self) -> None:
        self._step(self.history.back)

    def redo(self) -> None:
        self._step(self.history.forward)

    def add(self, card: UnitCard) -> None:
        options = tuple(option.name for option in card.fitted(()))
        entry, group = Entry(card, 1 if card.is_auxiliary else card.squad[0], options), self.place[:1]
        self.change(self.army.adding(group, entry), (*group, len(self.army.inside(group))))

    def add_group(self) -> None:
        groups = self.army.battlegroups
        names = (f"Battlegroup {len(groups) + extra + 1}" for extra in range(len(groups) + 1))
        name = next(name for name in names if all(group.name != name for group in groups))
        self.change(self.army.with_groups(len(groups), Group(name)), (len(groups),))

    def remove(self, place: Place) -> None:
        if place[1:]:
            self.change(transport_assignment.removed(self.army, place), place[:1])
        else:
            last = [Group("Battlegroup 1")] * (len(self.army.battlegroups) == 1)
            self.change(self.army.with_groups(place[0], *last), (max(place[0] - 1, 0),))

    def save(self) -> None:
        self.file.save(self.army.name, army_text(self.army).encode())

    def _step(self, step: Callable[[Change], Change | None]) -> None:
        if change := step(Change(self.army, self.place)):
            self._show(change)
            self.save()

    def _show(self, change: Change) -> None:
        self.army = change.army
        self.faults: list[Finding] = army_faults(self.army)
        self.notices: list[Finding] = army_notices(self.army)
        self._lifts: dict[Place, list[Change]] = {}
        self.select(change.place)
