"""Army building (1.11): the limits that a list must keep to, and warnings about a legal one.

Squad sizes, options and commanders are limited by the stat cards (1.5), and cargo by the transports (4.1).
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from game.records import replace
from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup, ArmyEntry, EntryPlace
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.army.catalogue import UnitCard
from game.systems.eggzone.rules.house_rules import HouseRules
from game.words import and_list, count_of, share_of

_PARTS = {1: "the whole", 2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 6: "a sixth"}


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


def size_limits_for(limit: int, rules: HouseRules) -> ArmySizeLimits:
    """Return the limits on battlegroups and squads for a points limit (1.11.2 to 1.11.4)."""
    if limit <= rules.small_army_points:
        return ArmySizeLimits("1.11.2", rules.small_army_battlegroups, rules.small_army_squads)
    if limit <= rules.medium_army_points:
        return ArmySizeLimits("1.11.3", rules.medium_army_battlegroups, rules.medium_army_squads)
    return ArmySizeLimits("1.11.4", rules.large_army_battlegroups, rules.large_army_squads)


def max_battlegroup_points(limit: int, rules: HouseRules) -> int:
    """Return the most points that one battlegroup may cost, which is a share of the army's limit (1.11.1)."""
    return limit // rules.battlegroup_divisor


def battlegroup_share(rules: HouseRules) -> str:
    """Return that share in words, such as "a third"."""
    return _PARTS[rules.battlegroup_divisor]


def least_load_in_words(rules: HouseRules) -> str:
    """Return how full an auxiliary transport must start (1.11), such as "at least half full"."""
    percentage = rules.least_transport_load
    return "full" if percentage == 100 else f"at least {share_of(percentage)} full"


def is_within_limits(group: ArmyBattlegroup, limit: int, rules: HouseRules) -> bool:
    """Return whether a battlegroup keeps to the limits on its points and its number of squads (1.11)."""
    return (
        group.points <= max_battlegroup_points(limit, rules)
        and group.squad_count(rules) <= size_limits_for(limit, rules).squads
    )


def is_legal(army: Army, rules: HouseRules) -> bool:
    """Return whether an army has no faults, and no imported text that is still not understood."""
    return not army.unmatched and not army_faults(army, rules)


def army_faults(army: Army, rules: HouseRules) -> list[ArmyFinding]:
    """Return every way in which an army breaks the army-building rules (1.11), not just the first."""
    return [
        *_size_faults(army, rules),
        *_check_each_entry(army, _squad_faults),
        *_rarity_faults(army, rules),
        *_army_wide_faults(army),
        *transport_faults(army, rules),
    ]


def switch_advice(army: Army, rules: HouseRules) -> str:
    """Return a sentence that names the switch on Auxiliary units, if that alone would make an army legal."""
    if is_legal(army, rules) or not is_legal(army, _with_free_auxiliaries(rules)):
        return ""
    return (
        "It would be legal if no Auxiliary unit counted as a squad, as in earlier releases. "
        "House rules have a switch for that"
    )


@lru_cache(maxsize=8)
def _with_free_auxiliaries(rules: HouseRules) -> HouseRules:
    return replace(rules, all_auxiliaries_are_free=True)


def transport_faults(army: Army, rules: HouseRules) -> list[ArmyFinding]:
    """Return the faults in how an army's transports and gates are loaded (1.11, 4.1)."""
    return [*_check_each_entry(army, partial(cargo_faults, rules=rules)), *_gate_faults(army, rules)]


def cargo_faults(entry: ArmyEntry, rules: HouseRules) -> Iterator[tuple[str, str]]:
    """Yield a rule number and a message for each fault in what one entry's transports carry.

    The passengers must be of the right class and must fit (4.1). An auxiliary transport, other than a gate,
    must also start with the least load (1.11).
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
    elif not (entry.is_one_squad or card.traits.is_gate or entry.seating(rules).is_loaded(rules)):
        share = entry.lightest_load
        yield "1.11", f"each {card.name} must start {least_load_in_words(rules)}, and one is {share:.0%} full"


def army_warnings(army: Army, rules: HouseRules) -> list[ArmyFinding]:
    """Return notices about an army: a switch that would make it legal, and what is legal but surprising."""
    warnings = {}
    if text := switch_advice(army, rules):
        warnings[text] = ArmyFinding("1.11", text)
    if army.limit > rules.large_army_points:
        text = f"The rules stop at {rules.large_army_points} points, so the limits for that size apply"
        warnings[text] = ArmyFinding("1.11.4", text)
    for place, entry in army.walk():
        texts = [
            f"{entry.card.short}: {text}" for text in unit_warnings(entry.card, entry.unit(rules).disabled)
        ]
        if not entry.unit(rules).move and len(place) == 2:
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


def _size_faults(army: Army, rules: HouseRules) -> Iterator[ArmyFinding]:
    """Check the army's points, its number of battlegroups, and the size of each (1.11.1 to 1.11.4)."""
    limits = size_limits_for(army.limit, rules)
    count = sum(bool(group.entries) for group in army.battlegroups)
    if not count:
        yield ArmyFinding("1.11", "The army has no squads yet")
    if army.points > army.limit:
        yield ArmyFinding("1.11", f"The army costs {army.points} points, over its limit of {army.limit}")
    if count > limits.battlegroups:
        yield ArmyFinding(limits.rule, f"{count} battlegroups, and the limit is {limits.battlegroups}")
    for i, group in enumerate(army.battlegroups):
        if group.points > max_battlegroup_points(army.limit, rules):
            text = f"{group.name} costs {group.points}, over {battlegroup_share(rules)} of {army.limit}"
            yield ArmyFinding("1.11.1", text, (i,))
        if (squads := group.squad_count(rules)) > limits.squads:
            counted = _auxiliaries_counted(group, rules)
            text = f"{group.name} has {squads} squads{counted}, and the limit is {limits.squads}"
            yield ArmyFinding(limits.rule, text, (i,))


def _auxiliaries_counted(group: ArmyBattlegroup, rules: HouseRules) -> str:
    """Return a clause that names the Auxiliary units among a battlegroup's squads, or "" if it has none."""
    counted = [entry for entry in group.all_entries if entry.counts_as_a_squad(rules)]
    names = dict.fromkeys(entry.card.short for entry in counted if entry.card.is_auxiliary)
    return f", counting the Auxiliary {and_list(names)}" if names else ""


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


def _max_rare_squads(limit: int, rules: HouseRules) -> int:
    if limit < rules.rare_medium_points:
        return rules.rare_squads
    return rules.rare_squads_medium if limit < rules.rare_large_points else rules.rare_squads_large


def _rarity_faults(army: Army, rules: HouseRules) -> Iterator[ArmyFinding]:
    """Check that no famous commander is taken twice, and no Rare unit too often."""
    most = _max_rare_squads(army.limit, rules)
    squads = Counter[str]()
    for _, entry in army.walk():
        squads[entry.card.name] += 1 if entry.is_one_squad else entry.models
    last_entries = {entry.card.name: (place, entry.card) for place, entry in army.walk()}
    for name, (place, card) in last_entries.items():
        if card.famous is not None and squads[name] > 1:
            yield ArmyFinding("1.5", f"There is only one {card.short}", place)
        elif card.traits.is_rare and squads[name] > most:
            taken = count_of(squads[name], "squad")
            text = f"{name} is Rare: {taken}, and the limit at {army.limit} points is {most}"
            yield ArmyFinding("1.11", text, place)


def _gate_faults(army: Army, rules: HouseRules) -> Iterator[ArmyFinding]:
    """Check that the squads in holding make up the least load of all the auxiliary gates, or more."""
    gates = [entry for _, entry in army.walk() if entry.card.traits.is_gate]
    room = sum(
        max(gate.card.carries.values(), default=0) * gate.models for gate in gates if gate.card.is_auxiliary
    )
    waiting = sum(
        min(passenger.card.carried_as.values(), default=0) * passenger.models
        for gate in gates
        for passenger in gate.carries
    )
    if 100 * waiting < rules.least_transport_load * room:
        text = f"The gates have room for {room}, and what starts in holding takes {waiting}"
        yield ArmyFinding("1.11", f"{text}, under {share_of(rules.least_transport_load)}")


def _army_wide_faults(army: Army) -> Iterator[ArmyFinding]:
    """Check that every squad of a unit has made the same choice of its army-wide options."""
    first_choice: dict[str, set[str]] = {}
    for place, entry in army.walk():
        taken = {option.name for option in entry.card.fitted_options(entry.options) if option.army_wide}
        if first_choice.setdefault(entry.card.name, taken) != taken:
            yield ArmyFinding("1.5", f"All the army's {entry.card.name} must be of one kind", place)
