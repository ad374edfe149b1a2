"""Edits to an army list that keep its transports legal (1.11, 4.1), such as moving or resizing a squad."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.systems.eggzone.rules.army.army_limits import cargo_faults, transport_faults
from game.systems.eggzone.rules.army.army_list import Army, ArmyEntry, EntryPlace
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.army.catalogue import UnitCard
from game.systems.eggzone.rules.army.conversion import is_hovercraft
from game.systems.eggzone.rules.house_rules import HouseRules


class ArmyChange(NamedTuple):
    """An army after an edit to one entry, and where that entry is afterwards."""

    army: Army
    place: EntryPlace


def transports_needed(card: UnitCard, passengers: Sequence[ArmyEntry]) -> int:
    """Return how many of a transport it takes to hold some passengers, or 0 if no number would."""
    if not all(hold_for(passenger.card, card.carries) for passenger in passengers):
        return 0
    counts = range(1, sum(passenger.models for passenger in passengers) + 1)
    return next((n for n in counts if ArmyEntry(card, n, carries=tuple(passengers)).seats_everyone), 0)


def carriers_at(army: Army, place: EntryPlace) -> list[ArmyEntry]:
    """Return the transports that carry the entry at a place, from the innermost to the outermost."""
    return [army.at(place[:depth]) for depth in range(len(place) - 1, 1, -1)]


def transport_choices(
    army: Army, place: EntryPlace, cards: Sequence[UnitCard], rules: HouseRules
) -> list[ArmyChange]:
    """Return each legal way to carry an entry, in new transports or its battlegroup's spare room.

    The best comes first. New transports are chosen from `cards`.
    """
    entry, without_entry, group = army.at(place), _take_out(army, place), place[:1]
    transports = [at for at, other in without_entry.walk() if at[:1] == group and other.card.carries]
    on_sale = [card for card in cards if card.is_auxiliary and card.carries and not card.depends_on]
    faults_before = len(transport_faults(without_entry, rules))
    ranked = []
    for depth, load in _ways_to_load(entry, on_sale, rules):
        parents = [group, *transports] if depth else transports
        for parent in parents:
            edited, at = _insert(without_entry, parent, load, place)
            change = ArmyChange(edited, (*at, *[0] * depth))
            chain = carriers_at(*change)
            if (
                all(carrier.has_room for carrier in chain)
                and len(transport_faults(edited, rules)) <= faults_before
            ):
                inner, outer = chain[0], chain[-1]
                is_swift = outer.card.type.flies or is_hovercraft(outer.card)
                queues_for_gate = not inner.seats_everyone
                wastes_room = depth > 0 and inner.lightest_load != 1
                rank = (not is_swift, queues_for_gate, wastes_room, edited.points, inner.models)
                ranked.append((rank, change))
    return [change for _, change in sorted(ranked, key=lambda pair: pair[0])]


def put_on_foot(army: Army, place: EntryPlace, group: int | None = None) -> ArmyChange:
    """Take an entry out of its transports, and leave it in its battlegroup or put it in another."""
    return _insert(_take_out(army, place), (place[0] if group is None else group,), army.at(place), place)


def move_entry(army: Army, place: EntryPlace, group: int) -> ArmyChange:
    """Move an entry to another battlegroup, with the transports that carry nothing else."""
    outermost = place
    while (
        len(outermost) > 2
        and len(army.entries_in(outermost[:-1])) == 1
        and not army.at(outermost[:-1]).is_one_squad
    ):
        outermost = outermost[:-1]
    army, new_place = put_on_foot(army, outermost, group)
    return ArmyChange(army, (*new_place, *place[len(outermost) :]))


def remove_entry(army: Army, place: EntryPlace) -> Army:
    """Remove an entry. If it is a transport, its passengers stay in the battlegroup."""
    return _take_out(army, place).with_appended(place[:1], *army.at(place).carries)


def resize_entry(
    army: Army, place: EntryPlace, models: int, cards: Sequence[UnitCard], rules: HouseRules
) -> ArmyChange:
    """Change an entry's number of models, and the number of its transports to match.

    If that adds a fault, other transports are chosen from `cards`.
    """
    changed = army.with_entries(place, replace(army.at(place), models=models))
    kept = ArmyChange(_resize_transports(changed, place[:-1]), place)
    if len(place) > 2 and len(transport_faults(kept.army, rules)) > len(transport_faults(army, rules)):
        return next(iter(transport_choices(changed, place, cards, rules)), kept)
    return kept


def _ways_to_load(
    entry: ArmyEntry, on_sale: Sequence[UnitCard], rules: HouseRules, depth: int = 0
) -> Iterator[tuple[int, ArmyEntry]]:
    """Yield the entry alone, then in each transport that it may start in, then each of those in another.

    Each comes with the number of transports that have been wrapped round the entry.
    """
    yield depth, entry
    if depth < 2 and not (depth and entry.card.traits.is_gate):
        for card in on_sale:
            if count := transports_needed(card, [entry]):
                load = ArmyEntry(card, count).with_passengers(entry)
                if not any(cargo_faults(load, rules)):
                    yield from _ways_to_load(load, on_sale, rules, depth + 1)


def _insert(army: Army, parent: EntryPlace, entry: ArmyEntry, old_place: EntryPlace) -> ArmyChange:
    """Add an entry to a battlegroup or a transport. One that stays in its battlegroup keeps its position."""
    siblings = army.entries_in(parent)
    index = min(old_place[1], len(siblings)) if parent == old_place[:1] else len(siblings)
    return ArmyChange(
        army.with_entries((*parent, index), entry, *siblings[index : index + 1]), (*parent, index)
    )


def _take_out(army: Army, place: EntryPlace) -> Army:
    return _resize_transports(army.with_entries(place), place[:-1])


def _resize_transports(army: Army, place: EntryPlace) -> Army:
    """Give each auxiliary transport, from a place outward, as many models as its cargo needs.

    One that has no cargo left is removed.
    """
    while len(place) > 1:
        transport = army.at(place)
        if not transport.is_one_squad:
            count = transports_needed(transport.card, transport.carries) or transport.models
            replacements = [replace(transport, models=count)] if transport.carries else []
            army = army.with_entries(place, *replacements)
        place = place[:-1]
    return army
