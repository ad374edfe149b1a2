"""Making an army from a parsed list, and reporting each guess on the way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from game.errors import InputError
from game.systems.eggzone.files.armies import MAX_COUNT, MAX_NAME_LENGTH, MAX_POINTS, is_oversized
from game.systems.eggzone.files.lists.boarding import (
    SpareTransports,
    count_cargo_faults,
    force_aboard,
    seat_squads,
)
from game.systems.eggzone.files.lists.grouping import make_battlegroups
from game.systems.eggzone.files.lists.mentions import Chain, ImportedArmy, ListSection, Mention, ParsedList
from game.systems.eggzone.files.lists.names import words_of
from game.systems.eggzone.rules.army.army_limits import size_limits_for
from game.systems.eggzone.rules.army.army_list import USUAL_LIMITS, Army, ArmyBattlegroup, ArmyEntry
from game.systems.eggzone.rules.house_rules import HouseRules

MAX_SQUADS = 200

# A section under one of these is a pool: its transports serve the whole army.
_POOL_HEADINGS = {"auxiliary", "auxiliaries", "transport", "transports", "gates"}


def assemble(parsed: ParsedList, limit: int | None, rules: HouseRules, source: str) -> ImportedArmy:
    """Make an army from a parsed list. `limit` overrules the list's points limit."""
    mentions = [mention for section in parsed.sections for mention in section.mentions]
    if not mentions:
        raise InputError(f"{source}: no unit of any faction is named in it")
    too_large = InputError(
        f"{source}: too large for an army (over {MAX_SQUADS} squads, or {MAX_COUNT} of one thing)"
    )
    for mention in mentions:
        if (mention.models or 1) * mention.squads > MAX_COUNT:
            raise InputError(f"{too_large}: see “{mention.line.text:.80}”")
    if (
        sum(mention.squads * section.copies for section in parsed.sections for mention in section.mentions)
        > MAX_SQUADS
    ):
        raise too_large
    for section in parsed.sections:
        _drop_zeros(section)
    assembly = _Assembly(parsed, limit, rules)
    army = assembly.army()
    if is_oversized(army):
        raise too_large
    return ImportedArmy(army, tuple(parsed.lines), tuple(dict.fromkeys(assembly.guesses)))


class _Assembly:
    """The work of seating one list's squads and putting them in battlegroups."""

    def __init__(self, parsed: ParsedList, limit: int | None, rules: HouseRules) -> None:
        # A figure that is not round is what the army costs, and not its limit.
        is_a_limit = parsed.limit and parsed.limit % 50 == 0
        self._limit = limit or (parsed.limit if is_a_limit else None)
        self._parsed, self._rules, self.guesses = parsed, rules, list[str]()
        sections = [section for section in parsed.sections if section.rows]
        pools = [section for section in sections if _is_a_pool(section)]
        if len(pools) == len(sections):  # there is nobody for them to serve
            pools = []
        self._has_headings = any(section.name for section in sections if section not in pools)
        self._bundles: list[tuple[ArmyEntry, ...]] = []  # for a list without headings
        self._groups = [
            group for section in sections if section not in pools for group in self._battlegroups_of(section)
        ]
        for pool in pools:
            self._share_out_pool(pool)

    def army(self) -> Army:
        parsed = self._parsed
        unmatched = tuple(words for line in parsed.lines for words in line.unmatched)
        name = parsed.name[:MAX_NAME_LENGTH].strip() or f"{parsed.faction} list"
        army = Army(name, parsed.faction, 0, tuple(self._groups), unmatched)
        if not (limit := self._limit):
            cost = max(army.points, parsed.limit or 0)
            limit = next((usual for usual in USUAL_LIMITS if usual >= cost), -(-cost // 250) * 250)
            self.guesses.append(f"No limit is given, so it is taken as {min(limit, MAX_POINTS)} points")
        limit = min(limit, MAX_POINTS)
        if self._groups and not self._has_headings:
            self.guesses.append("No battlegroups are named, so the squads are put into some")
            bundles = self._bundles or [(entry,) for entry in self._groups[0].entries]
            army = replace(army, battlegroups=tuple(make_battlegroups(bundles, limit, self._rules)))
        self._report(army)
        return replace(army, limit=limit, battlegroups=_with_unique_names(army.battlegroups))

    def _battlegroups_of(self, section: ListSection) -> list[ArmyBattlegroup]:
        rows = [self._seat_row(chains) for chains in section.rows]
        lines = [line for row_lines, _ in rows for line in row_lines]
        spares = [spare for _, row_spares in rows for spare in row_spares]
        if any(spare.least for spare in spares):
            lines, spares = self._guess_seats(lines, spares)
        else:
            self._bundles = [tuple(row_lines) for row_lines, _ in rows]
        entries = (*lines, *(entry for spare in spares for entry in spare.empty_entries()))
        return [
            ArmyBattlegroup(section.name[: MAX_NAME_LENGTH - 4] or "Battlegroup", entries)
        ] * section.copies

    def _seat_row(
        self, chains: list[Chain], are_plenty: bool = False
    ) -> tuple[list[ArmyEntry], list[SpareTransports]]:
        """Seat one row's squads in its transports. Return its army lines, and the transports left over.

        With `are_plenty`, a transport with no number stands for as many as are needed.
        """
        lines, spares = list[ArmyEntry](), list[SpareTransports]()
        for chain in chains:
            riders = [
                entry
                for mention in chain
                if not _is_a_transport(mention)
                for entry in _squad_entries(mention)
            ]
            several = max(mention.squads for mention in chain)
            transports = [
                _spare_transports(mention, several, are_plenty)
                for mention in chain
                if _is_a_transport(mention)
            ]
            if riders and transports:
                seated, left = seat_squads(riders, transports, self._rules)
                is_legal = not count_cargo_faults(seated, self._rules) and all(
                    line.carries for line in seated
                )
                if is_legal and not any(spare.least for spare in left):
                    lines += seated
                else:
                    lines += force_aboard(riders, transports)
                # A plural with no number, such as "Condors", serves the rest of its row too.
                spares += [spare for spare in left if spare.mention.is_plural and not spare.least]
            else:
                lines, spares = lines + riders, spares + transports
        if lines and not are_plenty:
            lines, spares = self._guess_seats(lines, spares, MAX_COUNT)
        return lines, [spare for spare in spares if spare.least]

    def _share_out_pool(self, pool: ListSection) -> None:
        """Give a pool's transports to the battlegroups.

        The second edition lists transports apart from the battlegroups, and 4.1 ties each to one.
        """
        others, spares = self._seat_row(
            [chain for chains in pool.rows for chain in chains] * pool.copies, are_plenty=True
        )
        self.guesses += [
            f"No number of {spare.mention.card.name} is given, so there are as many as the squads can use"
            for spare in spares
            if spare.most > spare.least
        ]
        for i, group in enumerate(self._groups):
            lines, spares = self._guess_seats(group.entries, spares)
            self._groups[i] = replace(group, entries=tuple(lines))
        for entry in (*others, *(entry for spare in spares for entry in spare.empty_entries())):
            i = min(range(len(self._groups)), key=lambda index: self._groups[index].points)
            self._groups[i] = replace(self._groups[i], entries=(*self._groups[i].entries, entry))
            if self._has_headings:
                self.guesses.append(f"{entry.label} joins {self._groups[i].name}")
        self._bundles = []

    def _guess_seats(
        self, lines: Sequence[ArmyEntry], spares: Sequence[SpareTransports], most: int = 0
    ) -> tuple[list[ArmyEntry], list[SpareTransports]]:
        """Seat squads in spare transports, at most `most` to each, and report the guesses.

        The default limit comes from the rule that squads which share a transport must fit into one
        battlegroup.
        """
        most = most or (
            size_limits_for(self._limit, self._rules).squads
            if self._limit and not self._has_headings
            else MAX_COUNT
        )
        seated, left = seat_squads(lines, spares, self._rules, most)
        self.guesses += [f"Seated as a guess: {_describe(line)}" for line in seated if line not in lines]
        return seated, left

    def _report(self, army: Army) -> None:
        used = {entry.card.name for _, entry in army.walk()}
        for mention in (mention for section in self._parsed.sections for mention in section.mentions):
            card = next((candidate for candidate in mention.cards if candidate.name in used), mention.card)
            entry = mention.entry(mention.models or (1 if _is_a_transport(mention) else card.squad[0]), card)
            words = ", ".join([entry.label, *entry.extras])
            if mention.squads > 1:
                words = f"{mention.squads} squads of {words}"
            if mention.is_plural and not mention.models and _is_a_transport(mention):
                words += ", as many as are needed"
            mention.line.matched.append(words)
            if others := [candidate.name for candidate in mention.cards if candidate != card]:
                mention.line.guessed.append(
                    f"“{mention.words}” is taken as {card.name}, not {' or '.join(others)}"
                )
        for line in self._parsed.lines:
            line.guessed = list(dict.fromkeys(line.guessed))


def _drop_zeros(section: ListSection) -> None:
    """Remove the units with a count of 0, so that they are in neither the army nor the report's matches."""

    def is_bought(mention: Mention) -> bool:
        if is_none := 0 in (mention.models, mention.squads):
            mention.line.guessed.append(f"There are 0 {mention.card.name}, so they are left out")
        return not is_none

    rows = ([kept for chain in chains if (kept := list(filter(is_bought, chain)))] for chains in section.rows)
    section.rows = list(filter(None, rows))


def _is_a_transport(mention: Mention) -> bool:
    return bool(mention.card.carries) or mention.carries_previous


def _is_a_pool(section: ListSection) -> bool:
    is_all_transports = all(
        mention.card.is_auxiliary and mention.card.carries for mention in section.mentions
    )
    return is_all_transports or bool(_POOL_HEADINGS.intersection(words_of(section.name)))


def _spare_transports(mention: Mention, squads: int, are_plenty: bool) -> SpareTransports:
    """Count a mention's transports.

    With no number, a singular is one a squad, and a plural is enough for all.
    """
    if mention.models or not mention.card.is_auxiliary:
        count = (mention.models or mention.card.squad[0]) * mention.squads
        return SpareTransports(mention, count, count)
    return SpareTransports(mention, mention.squads, MAX_COUNT if mention.is_plural or are_plenty else squads)


def _squad_entries(mention: Mention) -> list[ArmyEntry]:
    (fewest, most), squads, models = mention.card.squad, mention.squads, mention.models
    if models is None and fewest < most:
        mention.line.guessed.append(f"No number of {mention.card.name} is given, so the squad has {fewest}")
    if models and models > most and models % most == 0:
        mention.line.guessed.append(
            f"{models} {mention.card.name} are taken as {models // most} squads of {most}"
        )
        squads, models = squads * models // most, most
    first = mention.entry(models or fewest)
    return [first, *[replace(first, commander=0)] * (squads - 1)]


def _describe(line: ArmyEntry) -> str:
    return f"{line.label} ({', '.join(map(_describe, line.carries))})" if line.carries else line.label


def _with_unique_names(groups: Sequence[ArmyBattlegroup]) -> tuple[ArmyBattlegroup, ...]:
    """Number the battlegroups that share a name."""
    totals, seen, named = Counter(group.name for group in groups), Counter[str](), []
    for group in groups:
        seen[group.name] += 1
        named.append(
            replace(group, name=f"{group.name} {seen[group.name]}") if totals[group.name] > 1 else group
        )
    return tuple(named) or (ArmyBattlegroup("Battlegroup 1"),)
