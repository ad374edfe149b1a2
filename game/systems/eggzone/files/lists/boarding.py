"""Seating a list's squads in its transports, where it does not say who rides in what (4.1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from game.systems.eggzone.files.armies import MOST
from game.systems.eggzone.files.lists.mentions import Mention
from game.systems.eggzone.rules.army.army_limits import cargo_faults
from game.systems.eggzone.rules.army.army_list import Entry, Group
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.army.transport_assignment import fewest


@dataclass(frozen=True)
class Spare:
    """Transports with nobody in them yet."""

    mention: Mention
    least: int  # that the list has for certain
    most: int

    @property
    def is_inner(self) -> bool:
        """Whether it is one that others carry, and so is loaded first."""
        return bool(self.mention.card.carried_as) and not self.mention.card.traits.is_gate

    def less(self, count: int) -> "Spare":
        """A commander goes with the first that are taken."""
        return Spare(replace(self.mention, commander=0), max(self.least - count, 0), self.most - count)

    def empty(self) -> list[Entry]:
        return [self.mention.entry(self.least)] * bool(self.least)


def board(
    lines: Sequence[Entry], spares: Sequence[Spare], most_squads: int = MOST
) -> tuple[list[Entry], list[Spare]]:
    """The best of a few ways to fill them, and the transports that are left over."""
    tried = (
        _Boarding(lines, _pooled(spares), most_squads, share, big_first)
        for big_first, share in product((False, True), repeat=2)
    )
    best = min(tried, key=_Boarding.cost)
    return best.lines, best.spares


def crammed(riders: Sequence[Entry], spares: Sequence[Spare]) -> list[Entry]:
    """Inside, whether or not they fit, since the list says that they are. The army's check then objects."""
    lines = list(riders)
    for spare in sorted(spares, key=lambda spare: not spare.is_inner):
        card = max(
            spare.mention.cards, key=lambda own: sum(bool(hold_for(line.card, own.carries)) for line in lines)
        )
        inside = [line for line in lines if hold_for(line.card, card.carries)] or lines
        count = min(max(fewest(card, inside), spare.least), spare.most)
        lines = [
            *(line for line in lines if line not in inside),
            spare.mention.entry(count, card).carrying(*inside),
        ]
    return lines


def faults_in(lines: Sequence[Entry]) -> int:
    return sum(any(cargo_faults(entry)) for line in lines for _, entry in line.walk())


def on_foot(lines: Sequence[Entry]) -> int:
    """How many could ride, and do not."""
    return sum(bool(line.card.carried_as) for line in lines)


def _pooled(spares: Sequence[Spare]) -> list[Spare]:
    """Two lines of one Condor can share a squad, as one line of two can."""
    pool: dict[object, Spare] = {}
    for spare in spares:
        key = (
            tuple(card.name for card in spare.mention.cards),
            tuple(spare.mention.options),
            spare.mention.commander,
        )
        if (same := pool.get(key)) and spare.mention.card.is_auxiliary and not spare.mention.commander:
            pool[key] = Spare(
                same.mention, same.least + spare.least, min(same.most + spare.most, MOST * MOST)
            )
        else:
            pool[object() if same else key] = spare
    return list(pool.values())


class _Boarding:
    def __init__(
        self, lines: Sequence[Entry], spares: Sequence[Spare], most_squads: int, share: bool, big_first: bool
    ) -> None:
        self._lines, self.spares = dict(enumerate(lines)), list(spares)
        self._most_squads = most_squads  # in one transport
        for is_inner in (True, False):
            for key in sorted(self._lines, key=lambda own: -big_first * self._bulk(own)):
                if not self._lines[key].card.carried_as or (share and self._squeeze(key)):
                    continue
                if not self._load(key, is_inner) and not is_inner:
                    self._squeeze(key)
        self._spread()

    @property
    def lines(self) -> list[Entry]:
        return list(self._lines.values())

    def cost(self) -> tuple[int, ...]:
        points = sum(entry.points for line in self.lines for _, entry in line.walk())
        return sum(spare.least for spare in self.spares) + faults_in(self.lines), on_foot(self.lines), points

    def _bulk(self, key: int) -> int:
        return self._lines[key].models * min(self._lines[key].card.carried_as.values(), default=0)

    def _load(self, key: int, is_inner: bool) -> bool:
        """Into whichever spare transports it fills best."""
        rider, offers = self._lines[key], []
        for i, spare in enumerate(self.spares):
            for card in spare.mention.cards if spare.is_inner == is_inner and spare.most else ():
                needed = fewest(card, [rider])
                count = min(needed, spare.most) if card.traits.is_gate else needed
                if 0 < count <= spare.most:
                    offers.append(
                        (
                            i,
                            spare.mention.entry(count if card.is_auxiliary else spare.most, card).carrying(
                                rider
                            ),
                        )
                    )
        if offers:
            i, load = max(
                offers, key=lambda offer: (offer[1].card.is_auxiliary, min(offer[1].seating.fullness))
            )
            self._lines[key], self.spares[i] = load, self.spares[i].less(load.models)
        return bool(offers)

    def _squeeze(self, key: int) -> bool:
        """Into the spare room of a transport that is already in use."""
        for other, host in self._lines.items():
            fuller = _with_rider(host, self._lines[key]) if other != key and host.carries else None
            if fuller and Group("", (fuller,)).squads <= self._most_squads:
                self._lines[other] = fuller
                del self._lines[key]
                return True
        return False

    def _spread(self) -> None:
        """Transports that are left over take a share of their own kind's load, if that half fills them."""
        for (i, _), key in product(enumerate(self.spares), self._lines):
            spare, line = self.spares[i], self._lines[key]
            if spare.least and line.carries and not line.is_one_squad and line.card in spare.mention.cards:
                wider = replace(line, models=line.models + spare.least)
                if wider.models <= MOST and not any(cargo_faults(wider)):
                    self._lines[key], self.spares[i] = wider, spare.less(spare.least)


def _with_rider(host: Entry, rider: Entry) -> Entry | None:
    if host.carrying(rider).seating.has_room:
        return host.carrying(rider)
    for i, passenger in enumerate(host.carries):
        if passenger.carries and (fuller := _with_rider(passenger, rider)):
            return replace(host, carries=(*host.carries[:i], fuller, *host.carries[i + 1 :]))
    return None
