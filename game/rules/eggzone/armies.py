"""Army lists, and the rules that they must keep (1.11, 4.1)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from game.engine.verdict import Verdict, refused
from game.rules.eggzone.conversion import COMMANDER_POINTS, UnitCard, convert
from game.rules.eggzone.units import Unit


@dataclass(frozen=True)
class Entry:
    """One line of a list. Several transports on one line share what it carries."""

    card: UnitCard
    models: int = 1
    options: tuple[str, ...] = ()
    commander: int = 0  # command value
    carries: tuple["Entry", ...] = ()

    @property
    def points(self) -> int:
        return convert(self.card, self.options).points * self.models

    @property
    def is_one_squad(self) -> bool:
        """Auxiliary transports are each a squad of their own."""
        return not (self.card.auxiliary and self.card.carries)

    def with_cargo(self) -> Iterator["Entry"]:
        yield self
        for passenger in self.carries:
            yield from passenger.with_cargo()


@dataclass(frozen=True)
class Group:
    name: str
    entries: tuple[Entry, ...]

    @property
    def everyone(self) -> list[Entry]:
        return [entry for top in self.entries for entry in top.with_cargo()]

    @property
    def points(self) -> int:
        return sum(entry.points for entry in self.everyone)


@dataclass(frozen=True)
class Army:
    name: str
    faction: str
    limit: int
    battlegroups: tuple[Group, ...]

    @property
    def points(self) -> int:
        commanders = [entry.commander for group in self.battlegroups for entry in group.everyone]
        return sum(group.points for group in self.battlegroups) + sum(
            COMMANDER_POINTS.get(cv, 0) for cv in commanders
        )


def hold_for(passenger: Unit, room: Mapping[str, int]) -> str | None:
    """The class of hold that has room for one model, if any has (4.1)."""
    return next((kind for kind, size in passenger.carried_as.items() if room.get(kind, 0) >= size), None)


def stow(passenger: Unit, room: dict[str, int]) -> bool:
    """Take one model's room, if it is there."""
    if (kind := hold_for(passenger, room)) is not None:
        room[kind] -= passenger.carried_as[kind]
    return kind is not None


def seats(transport: Entry) -> list[list[int | None]]:
    """By carried entry and model: which of the transports it starts in, or None if there is no room."""
    rooms = [dict(transport.card.carries) for _ in range(transport.models)]
    return [
        [
            next((i for i, room in enumerate(rooms) if stow(entry.card, room)), None)
            for _ in range(entry.models)
        ]
        for entry in transport.carries
    ]


def army_faults(army: Army) -> list[Verdict]:
    """Every breach, not just the first."""
    most_groups, most_squads = (4, 2) if army.limit <= 1250 else (5, 3) if army.limit <= 1500 else (5, 4)
    band = "1.11.2" if army.limit <= 1250 else "1.11.3" if army.limit <= 1500 else "1.11.4"
    faults = []
    if army.points > army.limit:
        faults.append(refused("1.11", f"The army costs {army.points} points, over its limit of {army.limit}"))
    if len(army.battlegroups) > most_groups:
        faults.append(refused(band, f"{len(army.battlegroups)} battlegroups, and the limit is {most_groups}"))
    for group in army.battlegroups:
        if 3 * group.points > army.limit:
            faults.append(
                refused("1.11.1", f"{group.name} costs {group.points}, over a third of {army.limit}")
            )
        if (squads := sum(not entry.card.auxiliary for entry in group.everyone)) > most_squads:
            faults.append(refused(band, f"{group.name} has {squads} squads, and the limit is {most_squads}"))
        for entry in group.everyone:
            faults += [refused(rule, f"{group.name}: {text}") for rule, text in _entry_faults(entry)]
    everyone = [entry for group in army.battlegroups for entry in group.everyone]
    return [*faults, *_rarity_faults(everyone, army.limit), *_gate_faults(everyone)]


def _rarity_faults(everyone: list[Entry], limit: int) -> Iterator[Verdict]:
    most, squads = 1 if limit < 1000 else 2 if limit < 2000 else 3, Counter[str]()
    for entry in everyone:
        if entry.card.traits.is_rare:
            squads[entry.card.name] += 1 if entry.is_one_squad else entry.models
    for name, count in squads.items():
        if count > most:
            yield refused(
                "1.11", f"{name} is Rare: {count} squads, and the limit at {limit} points is {most}"
            )


def _gate_faults(everyone: list[Entry]) -> Iterator[Verdict]:
    """What waits in holding may exceed what the gates can pass, but must come to half of it."""
    room = waiting = 0
    for gate in (entry for entry in everyone if entry.card.traits.is_gate):
        room += max(gate.card.carries.values(), default=0) * gate.models
        waiting += sum(
            min(rider.card.carried_as.values(), default=0) * rider.models for rider in gate.carries
        )
    if 2 * waiting < room:
        yield refused(
            "1.11", f"The gates have room for {room}, and what starts in holding takes {waiting}, under half"
        )


def _entry_faults(entry: Entry) -> Iterator[tuple[str, str]]:
    card, (fewest, most) = entry.card, entry.card.squad
    if entry.is_one_squad and not fewest <= entry.models <= most:
        yield "1.5", f"a squad of {card.name} has {fewest} to {most} models, not {entry.models}"
    if entry.commander and not (card.may_command or card.traits.may_command):
        yield "1.5", f"a {card.name} cannot carry a commander"
    if card.traits.is_gate:
        for passenger in entry.carries:
            if hold_for(passenger.card, card.carries) is None:
                yield "4.1", f"{passenger.card.name} cannot pass through a {card.name}"
        return
    used = [0.0] * entry.models
    for passenger, places in zip(entry.carries, seats(entry), strict=True):
        if None in places:
            yield "4.1", f"{passenger.models} {passenger.card.name} do not fit in {entry.models} {card.name}"
            return
        kind = hold_for(passenger.card, card.carries) or ""
        for place in places:
            used[place or 0] += passenger.card.carried_as[kind] / card.carries[kind]
    if card.auxiliary and card.carries and min(used) < 0.5 - 1e-9:
        yield "1.11", f"each {card.name} must start at least half full"
