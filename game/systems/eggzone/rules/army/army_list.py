"""Army lists: battlegroups, and their entries (1.11). `army_limits` says whether a list is legal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from game.systems.eggzone.rules.army.capacity import fullness, hold_for, stow
from game.systems.eggzone.rules.army.catalogue import COMMANDER_POINTS, UnitCard
from game.systems.eggzone.rules.army.conversion import convert, price
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.house_rules import HouseRules

EntryPlace = tuple[int, ...]
"""The path to part of a list: a battlegroup's index, then an entry's, then a passenger's, and so on."""

USUAL_LIMITS = (750, 1000, 1250, 1500, 2000)  # game sizes, in points


class Seating(NamedTuple):
    """How an entry's passengers are shared among its transports at the start of a battle."""

    # For each model of each passenger entry, the index of its transport, or None if there is no room.
    places: list[list[int | None]]
    fullness: list[float]  # the share of each transport that is taken, from 0 to 1

    @property
    def has_room(self) -> bool:
        return all(None not in squad for squad in self.places)

    def is_loaded(self, rules: HouseRules) -> bool:
        """Return whether every transport has the least load that it may start with (1.11)."""
        return min(self.fullness) >= rules.least_transport_load / 100


@dataclass(frozen=True)
class ArmyEntry:
    """An entry is one line of an army list: some models of one unit, and the entries that they carry.

    Several transports in one entry share its passengers between them.
    """

    card: UnitCard
    models: int = 1
    options: tuple[str, ...] = ()
    commander: int = 0  # the command value (CV) of the commander bought for it, or 0 for none
    carries: tuple["ArmyEntry", ...] = ()

    def unit(self, rules: HouseRules) -> Unit:
        """Return the unit with its options fitted and the stat changes of section 10 made."""
        return convert(self.card, rules, self.options)

    @property
    def command_value(self) -> int:
        """Return the CV of the entry's commander, famous or bought, or 0 if it has none."""
        return self.card.famous or self.commander

    @property
    def commander_points(self) -> int:
        return COMMANDER_POINTS.get(self.command_value, 0)

    @cached_property
    def points(self) -> int:
        """Return the cost of the entry's models, without its commander or its passengers."""
        return price(self.card, self.options) * self.models

    @property
    def is_one_squad(self) -> bool:
        """Return whether the models form one squad. Auxiliary transports are each a separate squad."""
        return not (self.card.is_auxiliary and self.card.carries)

    def counts_as_a_squad(self, rules: HouseRules) -> bool:
        """Return whether the entry counts toward its battlegroup's limit on squads (1.11)."""
        return not self.card.is_auxiliary if rules.all_auxiliaries_are_free else self.is_one_squad

    @property
    def label(self) -> str:
        return f"{self.models} × {self.card.name}" if self.models > 1 else self.card.name

    @property
    def extras(self) -> list[str]:
        """Return the names of the entry's commander and options, for display."""
        commander = [f"Commander CV {self.command_value}"] if self.command_value else []
        return [*commander, *(option.name for option in self.card.fitted_options(self.options))]

    def seating(self, rules: HouseRules) -> Seating:
        """Share out the passengers, filling each transport before the next.

        They are spread evenly instead if only that gives every transport its least load (1.11).
        """
        return next((way for way in self._seatings if way.is_loaded(rules)), self._seatings[0])

    @property
    def lightest_load(self) -> float:
        """Return the share of the emptiest transport that is taken, with the passengers shared out evenly."""
        return max(min(way.fullness) for way in self._seatings)

    @property
    def seats_everyone(self) -> bool:
        """Return whether all the passengers fit in the transports at once."""
        return self._seatings[0].has_room

    @property
    def has_room(self) -> bool:
        """Return whether the passengers fit (4.1).

        A gate's passengers wait in holding, so each need only be able to pass through it.
        """
        if self.card.traits.is_gate:
            return all(hold_for(passenger.card, self.card.carries) for passenger in self.carries)
        return self.seats_everyone

    def with_passengers(self, *passengers: "ArmyEntry") -> "ArmyEntry":
        """Return a copy of the entry with more passengers."""
        return replace(self, carries=(*self.carries, *passengers))

    def walk(self, place: EntryPlace = ()) -> Iterator[tuple[EntryPlace, "ArmyEntry"]]:
        """Yield this entry and all that it carries, at any depth, each with its place."""
        yield place, self
        for i, passenger in enumerate(self.carries):
            yield from passenger.walk((*place, i))

    @cached_property
    def _seatings(self) -> list[Seating]:
        """The packed and the spread seating, without one that leaves a model out if the other does not."""
        ways = [self._seat_passengers(spread=False), self._seat_passengers(spread=True)]
        return [way for way in ways if way.has_room] or ways[:1]

    def _seat_passengers(self, spread: bool) -> Seating:
        rooms = [dict(self.card.carries) for _ in range(self.models)]

        def seat(passenger: UnitCard) -> int | None:
            order = list(range(self.models))
            if spread:
                order.sort(key=lambda i: fullness(self.card.carries, rooms[i]))
            return next((i for i in order if stow(passenger, rooms[i])), None)

        places = [[seat(entry.card) for _ in range(entry.models)] for entry in self.carries]
        return Seating(places, [fullness(self.card.carries, room) for room in rooms])


@dataclass(frozen=True)
class ArmyBattlegroup:
    """A battlegroup in an army list (1.11)."""

    name: str
    entries: tuple[ArmyEntry, ...] = ()

    @property
    def all_entries(self) -> list[ArmyEntry]:
        """Return all the battlegroup's entries, passengers included."""
        return [entry for top in self.entries for _, entry in top.walk()]

    @property
    def points(self) -> int:
        """Return the battlegroup's cost in points, without its commanders."""
        return sum(entry.points for entry in self.all_entries)

    def squad_count(self, rules: HouseRules) -> int:
        """Return how many squads count toward the battlegroup's limit (1.11)."""
        return sum(entry.counts_as_a_squad(rules) for entry in self.all_entries)


@dataclass(frozen=True)
class AbsentSquad:
    """An entry in an army file whose unit or option the game lacks, as when house data is set aside.

    It takes no part in the army, and is kept so that it can be written back in its place.
    """

    unit: str
    models: int
    options: tuple[str, ...]
    commander: int
    battlegroup: str
    battlegroup_index: int  # finds the battlegroup if it has been renamed
    carrier: str = ""  # the unit that it rides in
    # The units that ride in it, which are listed in its place while it is absent.
    passengers: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """Return the text that stands for this squad in `Army.unmatched`."""
        commander = [f"CV {self.commander}"] if self.commander else []
        return ", ".join([f"{self.models} × {self.unit}", *self.options, *commander])


@dataclass(frozen=True)
class Army:
    """An army list, legal or not. `setup.make_setup` turns two of them into the squads of a battle.

    It is immutable. Its parts are addressed by `EntryPlace`, and the methods that edit it return a new army.
    """

    name: str
    faction: str
    limit: int  # the size of the game, in points
    battlegroups: tuple[ArmyBattlegroup, ...]
    unmatched: tuple[str, ...] = ()  # the text of an imported list that names no known unit
    absent: tuple[AbsentSquad, ...] = ()  # each is kept for as long as its text is in `unmatched`

    @property
    def points(self) -> int:
        """Return the army's cost in points, its commanders included."""
        return sum(entry.points + entry.commander_points for _, entry in self.walk())

    def walk(self) -> Iterator[tuple[EntryPlace, ArmyEntry]]:
        """Yield every entry, passengers included, each with its place."""
        for i, group in enumerate(self.battlegroups):
            for j, entry in enumerate(group.entries):
                yield from entry.walk((i, j))

    def entries_in(self, place: EntryPlace) -> tuple[ArmyEntry, ...]:
        """Return the entries of the battlegroup at a place, or the passengers of the entry there."""
        return self.at(place).carries if len(place) > 1 else self.battlegroups[place[0]].entries

    def at(self, place: EntryPlace) -> ArmyEntry:
        return self.entries_in(place[:-1])[place[-1]]

    def with_groups(self, index: int, *groups: ArmyBattlegroup) -> "Army":
        """Return the army with one battlegroup replaced by any number of others."""
        return replace(
            self, battlegroups=(*self.battlegroups[:index], *groups, *self.battlegroups[index + 1 :])
        )

    def with_entries(self, place: EntryPlace, *entries: ArmyEntry) -> "Army":
        """Return the army with one entry replaced by any number of others.

        If the place is just past the last entry, they are appended.
        """
        parent, index = place[:-1], place[-1]
        siblings = (*self.entries_in(parent)[:index], *entries, *self.entries_in(parent)[index + 1 :])
        if len(parent) > 1:
            return self.with_entries(parent, replace(self.at(parent), carries=siblings))
        return self.with_groups(parent[0], replace(self.battlegroups[parent[0]], entries=siblings))

    def with_appended(self, parent: EntryPlace, *entries: ArmyEntry) -> "Army":
        """Return the army with entries appended to a battlegroup, or to a transport's passengers."""
        return self.with_entries((*parent, len(self.entries_in(parent))), *entries)
