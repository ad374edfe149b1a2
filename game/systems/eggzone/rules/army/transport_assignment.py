"""Changing who rides in what, so that an army's transports stay right (1.11, 4.1)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.systems.eggzone.rules.army.army_limits import cargo_faults, transport_faults
from game.systems.eggzone.rules.army.army_list import Army, Entry, Place
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.army.catalogue import UnitCard


class Change(NamedTuple):
    army: Army
    place: Place  # where the line that it was about now is


def fewest(card: UnitCard, riders: Sequence[Entry]) -> int:
    """How many of a transport hold them all, or 0 if no number would."""
    if not all(hold_for(rider.card, card.carries) for rider in riders):
        return 0
    counts = range(1, sum(rider.models for rider in riders) + 1)
    return next((n for n in counts if Entry(card, n, carries=tuple(riders)).seating.has_room), 0)


def carriers(army: Army, place: Place) -> list[Entry]:
    """From the inside out."""
    return [army.at(place[:depth]) for depth in range(len(place) - 1, 1, -1)]


def lifts(army: Army, place: Place, cards: Sequence[UnitCard]) -> list[Change]:
    """Each legal way to carry a line, in new transports or its battlegroup's spare room, best first."""
    entry, bare, group = army.at(place), _taken_out(army, place), place[:1]
    hosts = [own for own, line in bare.walk() if own[:1] == group and line.card.carries]
    on_sale = [card for card in cards if card.is_auxiliary and card.carries and not card.depends_on]
    ranked, allowed = [], len(transport_faults(bare))
    for depth, load in _loads(entry, on_sale):
        for holder in [group] * bool(depth) + hosts:
            tried, at = _put(bare, holder, load, place)
            way = Change(tried, (*at, *[0] * depth))
            chain = carriers(*way)
            if all(line.has_room for line in chain) and len(transport_faults(way.army)) <= allowed:
                is_queued = not chain[0].seating.has_room  # for a gate
                is_snug = not depth or min(chain[0].seating.fullness) == 1
                is_swift = chain[-1].unit.is_aircraft or chain[-1].unit.traits.is_hovercraft
                ranked.append(((not is_swift, is_queued, not is_snug, way.army.points, chain[0].models), way))
    return [way for _, way in sorted(ranked, key=lambda pair: pair[0])]


def on_foot(army: Army, place: Place, group: int | None = None) -> Change:
    """Out of its transports, in its own battlegroup or another."""
    return _put(_taken_out(army, place), (place[0] if group is None else group,), army.at(place), place)


def moved(army: Army, place: Place, group: int) -> Change:
    """To another battlegroup, with the transports that carry nothing else."""
    top = place
    while top[2:] and len(army.inside(top[:-1])) == 1 and not army.at(top[:-1]).is_one_squad:
        top = top[:-1]
    army, now = on_foot(army, top, group)
    return Change(army, (*now, *place[len(top) :]))


def removed(army: Army, place: Place) -> Army:
    """A transport's passengers stay in the battlegroup."""
    return _taken_out(army, place).adding(place[:1], *army.at(place).carries)


def resized(army: Army, place: Place, models: int, cards: Sequence[UnitCard]) -> Change:
    """Its transports follow in number, or else in kind."""
    changed = army.with_entries(place, replace(army.at(place), models=models))
    kept = Change(_refitted(changed, place[:-1]), place)
    if place[2:] and len(transport_faults(kept.army)) > len(transport_faults(army)):
        return next(iter(lifts(changed, place, cards)), kept)
    return kept


def _loads(entry: Entry, on_sale: Sequence[UnitCard], depth: int = 0) -> Iterator[tuple[int, Entry]]:
    """The line bare, in each transport that it would half fill, and so on outward."""
    yield depth, entry
    if depth < 2 and not (depth and entry.card.traits.is_gate):
        for card in on_sale:
            if (count := fewest(card, [entry])) and not any(
                cargo_faults(load := Entry(card, count).carrying(entry))
            ):
                yield from _loads(load, on_sale, depth + 1)


def _put(army: Army, holder: Place, entry: Entry, was: Place) -> Change:
    """A line that stays in its battlegroup keeps its place in the order."""
    lines = army.inside(holder)
    index = min(was[1], len(lines)) if holder == was[:1] else len(lines)
    return Change(army.with_entries((*holder, index), entry, *lines[index : index + 1]), (*holder, index))


def _taken_out(army: Army, place: Place) -> Army:
    return _refitted(army.with_entries(place), place[:-1])


def _refitted(army: Army, holder: Place) -> Army:
    """With as many of each auxiliary transport, from this one outward, as its cargo needs."""
    while holder[1:]:
        line = army.at(holder)
        if not line.is_one_squad:
            count = fewest(line.card, line.carries) or line.models
            army = army.with_entries(holder, *[replace(line, models=count)] * bool(line.carries))
        holder = holder[:-1]
    return army
