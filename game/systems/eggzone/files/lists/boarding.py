"""Seating a list's squads in its transports, where it does not say who rides in what (4.1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from game.systems.eggzone.files.armies import MAX_COUNT
from game.systems.eggzone.files.lists.mentions import Mention
from game.systems.eggzone.rules.army.army_limits import cargo_faults
from game.systems.eggzone.rules.army.army_list import ArmyBattlegroup, ArmyEntry
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.army.transport_assignment import transports_needed
from game.systems.eggzone.rules.house_rules import HouseRules


@dataclass(frozen=True)
class SpareTransports:
    """Some transports of one kind that have nobody in them yet."""

    mention: Mention
    least: int  # how many the list has for certain
    most: int  # how many it may have, as when it gives a plural and no number

    @property
    def is_inner(self) -> bool:
        """Whether other transports carry these, so that they must be loaded first."""
        return bool(self.mention.card.carried_as) and not self.mention.card.traits.is_gate

    def without(self, count: int) -> "SpareTransports":
        """Return what is left once `count` are taken. Any commander goes with the first that are taken."""
        return SpareTransports(
            replace(self.mention, commander=0), max(self.least - count, 0), self.most - count
        )

    def empty_entries(self) -> list[ArmyEntry]:
        """Return the army line, if any, for those that the list has even though nobody rides in them."""
        return [self.mention.entry(self.least)] if self.least else []


def seat_squads(
    lines: Sequence[ArmyEntry],
    spares: Sequence[SpareTransports],
    rules: HouseRules,
    most_squads: int = MAX_COUNT,
) -> tuple[list[ArmyEntry], list[SpareTransports]]:
    """Try a few ways to fill the transports, and return the best one's lines and the transports left over."""
    tried = (
        _Boarding(lines, _merge_alike(spares), rules, most_squads, share, big_first)
        for big_first, share in product((False, True), repeat=2)
    )
    best = min(tried, key=_Boarding.cost)
    return best.lines, best.spares


def force_aboard(riders: Sequence[ArmyEntry], spares: Sequence[SpareTransports]) -> list[ArmyEntry]:
    """Put the riders inside whether or not they fit, since the list says so.

    The army's check then objects.
    """
    lines = list(riders)
    for spare in sorted(spares, key=lambda spare: not spare.is_inner):
        card = max(
            spare.mention.cards,
            key=lambda candidate: sum(bool(hold_for(line.card, candidate.carries)) for line in lines),
        )
        inside = [line for line in lines if hold_for(line.card, card.carries)] or lines
        count = min(max(transports_needed(card, inside), spare.least), spare.most)
        lines = [
            *(line for line in lines if line not in inside),
            spare.mention.entry(count, card).with_passengers(*inside),
        ]
    return lines


def count_cargo_faults(lines: Sequence[ArmyEntry], rules: HouseRules) -> int:
    return sum(any(cargo_faults(entry, rules)) for line in lines for _, entry in line.walk())


def count_on_foot(lines: Sequence[ArmyEntry]) -> int:
    """Count the squads that could ride in a transport, and do not."""
    return sum(bool(line.card.carried_as) for line in lines)


def _merge_alike(spares: Sequence[SpareTransports]) -> list[SpareTransports]:
    """Merge identical transports, so that two lines of one Condor can share a squad as a pair can."""
    pool: dict[object, SpareTransports] = {}
    for spare in spares:
        key = (
            tuple(card.name for card in spare.mention.cards),
            tuple(spare.mention.options),
            spare.mention.commander,
        )
        if (same := pool.get(key)) and spare.mention.card.is_auxiliary and not spare.mention.commander:
            pool[key] = SpareTransports(
                same.mention, same.least + spare.least, min(same.most + spare.most, MAX_COUNT * MAX_COUNT)
            )
        else:
            pool[object() if same else key] = spare
    return list(pool.values())


class _Boarding:
    """One attempt to seat the squads, which leaves its result in `lines` and `spares`.

    With `share`, a squad tries the transports in use before a spare one. With `big_first`, the bulkiest
    squads are seated first.
    """

    def __init__(
        self,
        lines: Sequence[ArmyEntry],
        spares: Sequence[SpareTransports],
        rules: HouseRules,
        most_squads: int,
        share: bool,
        big_first: bool,
    ) -> None:
        self._lines, self.spares = dict(enumerate(lines)), list(spares)
        self._rules = rules
        self._most_squads = most_squads  # in one transport
        for is_inner in (True, False):
            for key in sorted(self._lines, key=self._bulk, reverse=True) if big_first else list(self._lines):
                if not self._lines[key].card.carried_as or (share and self._share_transport(key)):
                    continue
                if not self._load_spare(key, is_inner) and not is_inner:
                    self._share_transport(key)
        self._spread_loads()

    @property
    def lines(self) -> list[ArmyEntry]:
        return list(self._lines.values())

    def cost(self) -> tuple[int, ...]:
        """Return a score for the attempt, where lower is better."""
        points = sum(entry.points for line in self.lines for _, entry in line.walk())
        return (
            sum(spare.least for spare in self.spares) + count_cargo_faults(self.lines, self._rules),
            count_on_foot(self.lines),
            points,
        )

    def _bulk(self, key: int) -> int:
        return self._lines[key].models * min(self._lines[key].card.carried_as.values(), default=0)

    def _load_spare(self, key: int, is_inner: bool) -> bool:
        """Put a squad into whichever spare transports it fills best. Return whether any could take it."""
        rider, offers = self._lines[key], []
        for i, spare in enumerate(self.spares):
            if spare.is_inner != is_inner or not spare.most:
                continue
            for card in spare.mention.cards:
                needed = transports_needed(card, [rider])
                count = min(needed, spare.most) if card.traits.is_gate else needed
                if 0 < count <= spare.most:
                    transport = spare.mention.entry(count if card.is_auxiliary else spare.most, card)
                    offers.append((i, transport.with_passengers(rider)))
        if offers:
            i, load = max(offers, key=lambda offer: (offer[1].card.is_auxiliary, offer[1].lightest_load))
            self._lines[key], self.spares[i] = load, self.spares[i].without(load.models)
        return bool(offers)

    def _share_transport(self, key: int) -> bool:
        """Put a squad into the free room of a transport that is in use. Return whether any had room."""
        for other, host in self._lines.items():
            fuller = _with_rider(host, self._lines[key]) if other != key and host.carries else None
            if fuller and ArmyBattlegroup("", (fuller,)).squad_count(self._rules) <= self._most_squads:
                self._lines[other] = fuller
                del self._lines[key]
                return True
        return False

    def _spread_loads(self) -> None:
        """Give leftover transports a share of what others of their kind carry, if that is a legal load."""
        for (i, _), key in product(enumerate(self.spares), self._lines):
            spare, line = self.spares[i], self._lines[key]
            if spare.least and line.carries and not line.is_one_squad and line.card in spare.mention.cards:
                wider = replace(line, models=line.models + spare.least)
                if wider.models <= MAX_COUNT and not any(cargo_faults(wider, self._rules)):
                    self._lines[key], self.spares[i] = wider, spare.without(spare.least)


def _with_rider(host: ArmyEntry, rider: ArmyEntry) -> ArmyEntry | None:
    """Return the host with the rider aboard it or a transport inside it, or None if there is no room."""
    if host.with_passengers(rider).seats_everyone:
        return host.with_passengers(rider)
    for i, passenger in enumerate(host.carries):
        if passenger.carries and (fuller := _with_rider(passenger, rider)):
            return replace(host, carries=(*host.carries[:i], fuller, *host.carries[i + 1 :]))
    return None
