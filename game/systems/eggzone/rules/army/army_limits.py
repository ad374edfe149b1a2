"""What an army must keep to (1.5, 1.11, 4.1), and what its player should know."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.systems.eggzone.rules.army.army_list import Army, Entry, Group, Place
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.army.catalogue import UnitCard

_LARGEST_GAME = 2000


class Band(NamedTuple):
    rule: str
    battlegroups: int
    squads: int  # in each


class Finding(NamedTuple):
    rule: str
    text: str
    place: Place = ()

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})"


def band_for(limit: int) -> Band:
    if limit <= 1250:
        return Band("1.11.2", 4, 2)
    return Band("1.11.3", 5, 3) if limit <= 1500 else Band("1.11.4", 5, 4)


def most_for_a_battlegroup(limit: int) -> int:
    """1.11.1"""
    return limit // 3


def is_within_limits(group: Group, limit: int) -> bool:
    return group.points <= most_for_a_battlegroup(limit) and group.squads <= band_for(limit).squads


def is_legal(army: Army) -> bool:
    return not army.unmatched and not army_faults(army)


def army_faults(army: Army) -> list[Finding]:
    """Every breach, not just the first."""
    squads = *_by_line(army, _squad_faults), *_rarity_faults(army), *_army_wide_faults(army)
    return [*_size_faults(army), *squads, *transport_faults(army)]


def transport_faults(army: Army) -> list[Finding]:
    return [*_by_line(army, cargo_faults), *_gate_faults(army)]


def cargo_faults(entry: Entry) -> Iterator[tuple[str, str]]:
    card = entry.card
    if misfits := [rider for rider in entry.carries if hold_for(rider.card, card.carries) is None]:
        for rider in misfits:
            yield "4.1", f"{card.name} has no hold for {rider.card.name}"
    elif not entry.has_room:
        yield "4.1", f"{' and '.join(rider.label for rider in entry.carries)} do not fit in {entry.label}"
    elif not (entry.is_one_squad or card.traits.is_gate or entry.seating.is_half_full):
        share = min(entry.seating.fullness)
        yield "1.11", f"each {card.name} must start at least half full, and one is {share:.0%} full"


def army_notices(army: Army) -> list[Finding]:
    """Legal, but not what a player might expect."""
    notices = {}
    if army.limit > _LARGEST_GAME:
        text = f"The rules stop at {_LARGEST_GAME} points, so the limits for that size apply"
        notices[text] = Finding("1.11.4", text)
    for place, entry in army.walk():
        texts = [f"{entry.card.short}: {text}" for text in unit_notices(entry.card, entry.unit.disabled)]
        if not entry.unit.move and len(place) == 2:
            texts.append(f"{entry.card.short} cannot move, so without a transport it stays at its table edge")
        for text in texts:
            notices.setdefault(text, Finding("1.5", text, place))
    return list(notices.values())


def unit_notices(card: UnitCard, disabled: tuple[str, ...]) -> list[str]:
    needs = f"of little use without its card's {card.depends_on} rule, which the game does not apply"
    return [*[needs] * bool(card.depends_on), *disabled]


def _by_line(army: Army, check: Callable[[Entry], Iterator[tuple[str, str]]]) -> Iterator[Finding]:
    for place, entry in army.walk():
        for rule, text in check(entry):
            yield Finding(rule, f"{army.battlegroups[place[0]].name}: {text}", place)


def _size_faults(army: Army) -> Iterator[Finding]:
    band, count = band_for(army.limit), sum(bool(group.entries) for group in army.battlegroups)
    if not count:
        yield Finding("1.11", "The army has no squads yet")
    if army.points > army.limit:
        yield Finding("1.11", f"The army costs {army.points} points, over its limit of {army.limit}")
    if count > band.battlegroups:
        yield Finding(band.rule, f"{count} battlegroups, and the limit is {band.battlegroups}")
    for i, group in enumerate(army.battlegroups):
        if group.points > most_for_a_battlegroup(army.limit):
            yield Finding("1.11.1", f"{group.name} costs {group.points}, over a third of {army.limit}", (i,))
        if group.squads > band.squads:
            yield Finding(
                band.rule, f"{group.name} has {group.squads} squads, and the limit is {band.squads}", (i,)
            )


def _squad_faults(entry: Entry) -> Iterator[tuple[str, str]]:
    card, (fewest, most) = entry.card, entry.card.squad
    if entry.is_one_squad and not fewest <= entry.models <= most:
        sizes = str(most) if fewest == most else f"{fewest} to {most}"
        yield "1.5", f"a squad of {card.name} has {sizes} model{'s' * (most > 1)}, not {entry.models}"
    if card.famous and entry.commander not in (0, card.famous):
        yield "1.5", f"{card.short} is CV {card.famous}, not {entry.commander}"
    elif entry.commander and not (card.famous or card.can_command(entry.options)):
        yield "1.5", f"{card.name} cannot carry a commander"
    for group in card.option_groups:
        if len(taken := [option.name for option in group if option.name in entry.options]) > 1:
            yield "1.5", f"{card.name} takes only one of {' and '.join(taken)}"


def _rarity_faults(army: Army) -> Iterator[Finding]:
    most, squads = 1 if army.limit < 1000 else 2 if army.limit < 2000 else 3, Counter[str]()
    for _, entry in army.walk():
        squads[entry.card.name] += 1 if entry.is_one_squad else entry.models
    for name, (place, card) in {entry.card.name: (place, entry.card) for place, entry in army.walk()}.items():
        if card.famous is not None and squads[name] > 1:
            yield Finding("1.5", f"There is only one {card.short}", place)
        elif card.traits.is_rare and squads[name] > most:
            text = f"{name} is Rare: {squads[name]} squads, and the limit at {army.limit} points is {most}"
            yield Finding("1.11", text, place)


def _gate_faults(army: Army) -> Iterator[Finding]:
    """What waits in holding may exceed what the auxiliary gates can pass, but must come to half of it."""
    gates = [entry for _, entry in army.walk() if entry.card.traits.is_gate]
    room = sum(
        max(gate.card.carries.values(), default=0) * gate.models for gate in gates if gate.card.is_auxiliary
    )
    waiting = sum(
        min(rider.card.carried_as.values(), default=0) * rider.models
        for gate in gates
        for rider in gate.carries
    )
    if 2 * waiting < room:
        yield Finding(
            "1.11", f"The gates have room for {room}, and what starts in holding takes {waiting}, under half"
        )


def _army_wide_faults(army: Army) -> Iterator[Finding]:
    first: dict[str, set[str]] = {}
    for place, entry in army.walk():
        taken = {option.name for option in entry.card.fitted(entry.options) if option.army_wide}
        if first.setdefault(entry.card.name, taken) != taken:
            yield Finding("1.5", f"All the army's {entry.card.name} must be of one kind", place)
