"""Army building (1.11): the limits that a list must keep to, and warnings about a legal one.

Squad sizes, options and commanders are limited by the stat cards (1.5), and cargo by the transports (4.1).
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup, ArmyEntry, EntryPlace
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.army.catalogue import UnitCard
from game.systems.eggzone.rules.house_rules import STANDARD

_MAX_POINTS_IN_RULES = 2000


class ArmySizeLimits(NamedTuple):
    """The army-building limits for one range of game sizes (1.11.2 to 1.11.4)."""

    rule: str
    battlegroups: int  # the most battlegroups in the army
    squads: int  # the most squads in each battlegroup


class ArmyFinding(NamedTuple):
    """A fault in an army list, or a warning about it, with its rule and the part of the list concerned."""

    rule: str
    text: str
    place: EntryPlace = ()  # empty if it concerns the whole army

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})"


def size_limits_for(limit: int) -> ArmySizeLimits:
    """Return the limits on battlegroups and squads for a points limit (1.11.2 to 1.11.4)."""
    if limit <= 1250:
        return ArmySizeLimits("1.11.2", 4, 2)
    if limit <= 1500:
        return ArmySizeLimits("1.11.3", 5, 3)
    return ArmySizeLimits("1.11.4", 5, 4)


def max_battlegroup_points(limit: int) -> int:
    """Return the most points that one battlegroup may cost: a third of the army's limit (1.11.1)."""
    return limit // 3


def is_within_limits(group: ArmyBattlegroup, limit: int) -> bool:
    """Return whether a battlegroup keeps to the limits on its points and its number of squads (1.11)."""
    return (
        group.points <= max_battlegroup_points(limit) and group.squad_count <= size_limits_for(limit).squads
    )


def is_legal(army: Army) -> bool:
    """Return whether an army has no faults, and no imported text that is still not understood."""
    return not army.unmatched and not army_faults(army)


def army_faults(army: Army) -> list[ArmyFinding]:
    """Return every way in which an army breaks the army-building rules (1.11), not just the first."""
    squad_faults = *_check_each_entry(army, _squad_faults), *_rarity_faults(army), *_army_wide_faults(army)
    return [*_size_faults(army), *squad_faults, *transport_faults(army)]


def transport_faults(army: Army) -> list[ArmyFinding]:
    """Return the faults in how an army's transports and gates are loaded (1.11, 4.1)."""
    return [*_check_each_entry(army, cargo_faults), *_gate_faults(army)]


def cargo_faults(entry: ArmyEntry) -> Iterator[tuple[str, str]]:
    """Yield a rule number and a message for each fault in what one entry's transports carry.

    The passengers must be of the right class and must fit (4.1). An auxiliary transport, other than a gate,
    must also start at least half full.
    """
    card = entry.card
    if misfits := [
        passenger for passenger in entry.carries if hold_for(passenger.card, card.carries) is None
    ]:
        for passenger in misfits:
            yield "4.1", f"{card.name} has no hold for {passenger.card.name}"
    elif not entry.has_room:
        yield (
            "4.1",
            f"{' and '.join(passenger.label for passenger in entry.carries)} do not fit in {entry.label}",
        )
    elif not (entry.is_one_squad or card.traits.is_gate or entry.seating.is_half_full):
        share = min(entry.seating.fullness)
        yield "1.11", f"each {card.name} must start at least half full, and one is {share:.0%} full"


def army_warnings(army: Army) -> list[ArmyFinding]:
    """Return warnings about things in an army that are legal, but that a player might not expect."""
    warnings = {}
    if army.limit > _MAX_POINTS_IN_RULES:
        text = f"The rules stop at {_MAX_POINTS_IN_RULES} points, so the limits for that size apply"
        warnings[text] = ArmyFinding("1.11.4", text)
    for place, entry in army.walk():
        texts = [
            f"{entry.card.short}: {text}" for text in unit_warnings(entry.card, entry.unit(STANDARD).disabled)
        ]
        if not entry.unit(STANDARD).move and len(place) == 2:
            texts.append(f"{entry.card.short} cannot move, so without a transport it stays at its table edge")
        for text in texts:
            warnings.setdefault(text, ArmyFinding("1.5", text, place))
    return list(warnings.values())


def unit_warnings(card: UnitCard, disabled: tuple[str, ...]) -> list[str]:
    """Return warnings about a unit that the game cannot play in full, with those in `disabled` last."""
    warnings = []
    if card.depends_on:
        warnings.append(
            f"of little use without its card's {card.depends_on} rule, which the game does not apply"
        )
    return [*warnings, *disabled]


def _check_each_entry(
    army: Army, check: Callable[[ArmyEntry], Iterator[tuple[str, str]]]
) -> Iterator[ArmyFinding]:
    """Run a check on every entry, and put the battlegroup's name before each fault."""
    for place, entry in army.walk():
        for rule, text in check(entry):
            yield ArmyFinding(rule, f"{army.battlegroups[place[0]].name}: {text}", place)


def _size_faults(army: Army) -> Iterator[ArmyFinding]:
    """Check the army's points, its number of battlegroups, and the size of each (1.11.1 to 1.11.4)."""
    limits = size_limits_for(army.limit)
    count = sum(bool(group.entries) for group in army.battlegroups)
    if not count:
        yield ArmyFinding("1.11", "The army has no squads yet")
    if army.points > army.limit:
        yield ArmyFinding("1.11", f"The army costs {army.points} points, over its limit of {army.limit}")
    if count > limits.battlegroups:
        yield ArmyFinding(limits.rule, f"{count} battlegroups, and the limit is {limits.battlegroups}")
    for i, group in enumerate(army.battlegroups):
        if group.points > max_battlegroup_points(army.limit):
            yield ArmyFinding(
                "1.11.1", f"{group.name} costs {group.points}, over a third of {army.limit}", (i,)
            )
        if group.squad_count > limits.squads:
            yield ArmyFinding(
                limits.rule,
                f"{group.name} has {group.squad_count} squads, and the limit is {limits.squads}",
                (i,),
            )


def _squad_faults(entry: ArmyEntry) -> Iterator[tuple[str, str]]:
    """Check a squad's size, commander and options against its stat card (1.5)."""
    card, (fewest, most) = entry.card, entry.card.squad
    if entry.is_one_squad and not fewest <= entry.models <= most:
        sizes = str(most) if fewest == most else f"{fewest} to {most}"
        noun = "models" if most > 1 else "model"
        yield "1.5", f"a squad of {card.name} has {sizes} {noun}, not {entry.models}"
    if card.famous and entry.commander not in (0, card.famous):
        yield "1.5", f"{card.short} is CV {card.famous}, not {entry.commander}"
    elif entry.commander and not (card.famous or card.can_command(entry.options)):
        yield "1.5", f"{card.name} cannot carry a commander"
    for group in card.option_groups:
        if len(taken := [option.name for option in group if option.name in entry.options]) > 1:
            yield "1.5", f"{card.name} takes only one of {' and '.join(taken)}"


def _max_rare_squads(limit: int) -> int:
    if limit < 1000:
        return 1
    return 2 if limit < 2000 else 3


def _rarity_faults(army: Army) -> Iterator[ArmyFinding]:
    """Check that no famous commander is taken twice, and no Rare unit too often."""
    most = _max_rare_squads(army.limit)
    squads = Counter[str]()
    for _, entry in army.walk():
        squads[entry.card.name] += 1 if entry.is_one_squad else entry.models
    last_entries = {entry.card.name: (place, entry.card) for place, entry in army.walk()}
    for name, (place, card) in last_entries.items():
        if card.famous is not None and squads[name] > 1:
            yield ArmyFinding("1.5", f"There is only one {card.short}", place)
        elif card.traits.is_rare and squads[name] > most:
            text = f"{name} is Rare: {squads[name]} squads, and the limit at {army.limit} points is {most}"
            yield ArmyFinding("1.11", text, place)


def _gate_faults(army: Army) -> Iterator[ArmyFinding]:
    """Check that the squads in holding would half fill the auxiliary gates. They may overfill them."""
    gates = [entry for _, entry in army.walk() if entry.card.traits.is_gate]
    room = sum(
        max(gate.card.carries.values(), default=0) * gate.models for gate in gates if gate.card.is_auxiliary
    )
    waiting = sum(
        min(passenger.card.carried_as.values(), default=0) * passenger.models
        for gate in gates
        for passenger in gate.carries
    )
    if 2 * waiting < room:
        yield ArmyFinding(
            "1.11", f"The gates have room for {room}, and what starts in holding takes {waiting}, under half"
        )


def _army_wide_faults(army: Army) -> Iterator[ArmyFinding]:
    """Check that every squad of a unit has made the same choice of its army-wide options."""
    first_choice: dict[str, set[str]] = {}
    for place, entry in army.walk():
        taken = {option.name for option in entry.card.fitted_options(entry.options) if option.army_wide}
        if first_choice.setdefault(entry.card.name, taken) != taken:
            yield ArmyFinding("1.5", f"All the army's {entry.card.name} must be of one kind", place)
