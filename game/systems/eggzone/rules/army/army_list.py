"""Army lists. Nothing here asks whether one is legal: see `army_rules`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from game.systems.eggzone.rules.army.capacity import fullness, hold_for, stow
from game.systems.eggzone.rules.army.catalogue import COMMANDER_POINTS, UnitCard
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.army.units import Unit

Place = tuple[int, ...]
"""A battlegroup's index, then a line's in it, then a passenger's in that, and so on down."""

USUAL_LIMITS = (750, 1000, 1250, 1500, 2000)


class Seating(NamedTuple):
    places: list[list[int | None]]  # by passenger and model: its transport, or None if there is no room
    fullness: list[float]  # by transport

    @property
    def has_room(self) -> bool:
        return all(None not in squad for squad in self.places)

    @property
    def is_half_full(self) -> bool:
        return min(self.fullness) >= 0.5


@dataclass(frozen=True)
class Entry:
    """One line of a list. Several transports on one line share what it carries."""

    card: UnitCard
    models: int = 1
    options: tuple[str, ...] = ()
    commander: int = 0  # command value
    carries: tuple["Entry", ...] = ()

    @cached_property
    def unit(self) -> Unit:
        return convert(self.card, self.options)

    @property
    def command_value(self) -> int:
        return self.card.famous or self.commander

    @property
    def commander_points(self) -> int:
        return COMMANDER_POINTS.get(self.command_value, 0)

    @property
    def points(self) -> int:
        """Without its commander, or what it carries."""
        return self.unit.points * self.models

    @property
    def is_one_squad(self) -> bool:
        """Auxiliary transports are each a squad of their own."""
        return not (self.card.is_auxiliary and self.card.carries)

    @property
    def label(self) -> str:
        return f"{self.models} × " * (self.models > 1) + self.card.name

    @property
    def extras(self) -> list[str]:
        commander = [f"Commander CV {self.command_value}"] * bool(self.command_value)
        return [*commander, *(option.name for option in self.card.fitted(self.options))]

    @cached_property
    def seating(self) -> Seating:
        """Each transport is filled before the next, unless only an even spread makes all half full."""
        packed = self._seated(spread=False)
        spread = packed if packed.is_half_full else self._seated(spread=True)
        return spread if spread.has_room and spread.is_half_full else packed

    @property
    def has_room(self) -> bool:
        """What waits in holding need only be able to pass through the gate."""
        if self.card.traits.is_gate:
            return all(hold_for(rider.card, self.card.carries) for rider in self.carries)
        return self.seating.has_room

    def carrying(self, *riders: "Entry") -> "Entry":
        return replace(self, carries=(*self.carries, *riders))

    def walk(self, place: Place = ()) -> Iterator[tuple[Place, "Entry"]]:
        yield place, self
        for i, passenger in enumerate(self.carries):
            yield from passenger.walk((*place, i))

    def _seated(self, spread: bool) -> Seating:
        rooms = [dict(self.card.carries) for _ in range(self.models)]

        def seat(passenger: UnitCard) -> int | None:
            order = sorted(range(self.models), key=lambda i: spread * fullness(self.card.carries, rooms[i]))
            return next((i for i in order if stow(passenger, rooms[i])), None)

        places = [[seat(rider.card) for _ in range(rider.models)] for rider in self.carries]
        return Seating(places, [fullness(self.card.carries, room) for room in rooms])


@dataclass(frozen=True)
class Group:
    name: str
    entries: tuple[Entry, ...] = ()

    @property
    def everyone(self) -> list[Entry]:
        return [entry for top in self.entries for _, entry in top.walk()]

    @property
    def points(self) -> int:
        return sum(entry.points for entry in self.everyone)

    @property
    def squads(self) -> int:
        """That count toward its limit."""
        return sum(not entry.card.is_auxiliary for entry in self.everyone)


@dataclass(frozen=True)
class AbsentSquad:
    """A line of an army file whose unit or option the game lacks for now, as when house data is set aside.

    It takes no part in the army, and is kept so that it can be written back in its place.
    """

    unit: str
    models: int
    options: tuple[str, ...]
    commander: int
    battlegroup: str
    battlegroup_index: int  # in case that is renamed
    carrier: str = ""  # the unit that it rides in
    passengers: tuple[str, ...] = ()  # the units that ride in it, which stand in its place meanwhile

    @property
    def words(self) -> str:
        """How it is listed among what is not understood."""
        commander = [f"CV {self.commander}"] if self.commander else []
        return ", ".join([f"{self.models} × {self.unit}", *self.options, *commander])


@dataclass(frozen=True)
class Army:
    name: str
    faction: str
    limit: int
    battlegroups: tuple[Group, ...]
    unmatched: tuple[str, ...] = ()  # words of an imported list that name no unit
    absent: tuple[AbsentSquad, ...] = ()  # each counts for as long as its words are among those

    @property
    def points(self) -> int:
        return sum(entry.points + entry.commander_points for _, entry in self.walk())

    def walk(self) -> Iterator[tuple[Place, Entry]]:
        for i, group in enumerate(self.battlegroups):
            for j, entry in enumerate(group.entries):
                yield from entry.walk((i, j))

    def inside(self, place: Place) -> tuple[Entry, ...]:
        """The lines of a battlegroup, or the passengers of a line."""
        return self.at(place).carries if place[1:] else self.battlegroups[place[0]].entries

    def at(self, place: Place) -> Entry:
        return self.inside(place[:-1])[place[-1]]

    def with_groups(self, index: int, *groups: Group) -> "Army":
        """With any number of battlegroups in place of one."""
        return replace(
            self, battlegroups=(*self.battlegroups[:index], *groups, *self.battlegroups[index + 1 :])
        )

    def with_entries(self, place: Place, *entries: Entry) -> "Army":
        """With any number of lines in place of one. A place just past the last is a new one."""
        holder, index = place[:-1], place[-1]
        lines = (*self.inside(holder)[:index], *entries, *self.inside(holder)[index + 1 :])
        if holder[1:]:
            return self.with_entries(holder, replace(self.at(holder), carries=lines))
        return self.with_groups(holder[0], replace(self.battlegroups[holder[0]], entries=lines))

    def adding(self, holder: Place, *entries: Entry) -> "Army":
        return self.with_entries((*holder, len(self.inside(holder))), *entries)
