"""From what a list says to an army, noting each guess on the way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from game.errors import InputError
from game.systems.eggzone.files.armies import LONGEST_NAME, MOST, MOST_POINTS, is_oversized
from game.systems.eggzone.files.lists.boarding import Spare, board, crammed, faults_in
from game.systems.eggzone.files.lists.grouping import grouped
from game.systems.eggzone.files.lists.mentions import Chain, Imported, Listing, Mention, Section
from game.systems.eggzone.files.lists.names import words_of
from game.systems.eggzone.rules.army.army_limits import band_for
from game.systems.eggzone.rules.army.army_list import USUAL_LIMITS, Army, Entry, Group

MAX_SQUADS = 200

_POOLS = {
    "auxiliary",
    "auxiliaries",
    "transport",
    "transports",
    "gates",
}  # headings that serve the whole army


def assemble(listing: Listing, limit: int | None, source: str) -> Imported:
    mentions = [mention for section in listing.sections for mention in section.mentions]
    if not mentions:
        raise InputError(f"{source}: no unit of any faction is named in it")
    too_large = InputError(
        f"{source}: too large for an army (over {MAX_SQUADS} squads, or {MOST} of one thing)"
    )
    for mention in mentions:
        if (mention.models or 1) * mention.squads > MOST:
            raise InputError(f"{too_large}: see “{mention.line.text:.80}”")
    if (
        sum(own.squads * section.copies for section in listing.sections for own in section.mentions)
        > MAX_SQUADS
    ):
        raise too_large
    for section in listing.sections:
        _drop_zeros(section)
    assembly = _Assembly(listing, limit)
    army = assembly.army()
    if is_oversized(army):
        raise too_large
    return Imported(army, tuple(listing.lines), tuple(dict.fromkeys(assembly.guesses)))


class _Assembly:
    def __init__(self, listing: Listing, limit: int | None) -> None:
        is_a_total = not listing.limit or listing.limit % 50
        self._limit = limit or (None if is_a_total else listing.limit)
        self._listing, self.guesses = listing, list[str]()
        sections = [section for section in listing.sections if section.rows]
        pools = [section for section in sections if _is_a_pool(section) and sections[1:]]
        pools *= len(pools) < len(sections)
        self._has_headings = any(section.name for section in sections if section not in pools)
        self._bundles: list[tuple[Entry, ...]] = []  # for a list without headings
        self._groups = [
            group for section in sections if section not in pools for group in self._section(section)
        ]
        for pool in pools:
            self._share_out(pool)

    def army(self) -> Army:
        listing = self._listing
        unmatched = tuple(words for line in listing.lines for words in line.unmatched)
        name = listing.name[:LONGEST_NAME].strip() or f"{listing.faction} list"
        army = Army(name, listing.faction, 0, tuple(self._groups), unmatched)
        if not (limit := self._limit):
            cost = max(army.points, listing.limit or 0)
            limit = next((usual for usual in USUAL_LIMITS if usual >= cost), -(-cost // 250) * 250)
            self.guesses.append(f"No limit is given, so it is taken as {min(limit, MOST_POINTS)} points")
        limit = min(limit, MOST_POINTS)
        if self._groups and not self._has_headings:
            self.guesses.append("No battlegroups are named, so the squads are put into some")
            army = replace(
                army,
                battlegroups=tuple(
                    grouped(self._bundles or [(own,) for own in self._groups[0].entries], limit)
                ),
            )
        self._report(army)
        return replace(army, limit=limit, battlegroups=_numbered(army.battlegroups))

    def _section(self, section: Section) -> list[Group]:
        rows = [self._row(chains) for chains in section.rows]
        lines, spares = [line for own, _ in rows for line in own], [spare for _, own in rows for spare in own]
        if any(spare.least for spare in spares):
            lines, spares = self._guess_seats(lines, spares)
        else:
            self._bundles = [tuple(own) for own, _ in rows]
        entries = (*lines, *(entry for spare in spares for entry in spare.empty()))
        return [Group(section.name[: LONGEST_NAME - 4] or "Battlegroup", entries)] * section.copies

    def _row(self, chains: list[Chain], are_plenty: bool = False) -> tuple[list[Entry], list[Spare]]:
        lines, spares = list[Entry](), list[Spare]()
        for chain in chains:
            riders = [entry for own in chain if not _is_a_transport(own) for entry in _squads(own)]
            several = max(own.squads for own in chain)
            transports = [_spare(own, several, are_plenty) for own in chain if _is_a_transport(own)]
            if riders and transports:
                seated, left = board(riders, transports)
                is_sound = not faults_in(seated) and all(line.carries for line in seated)
                lines += (
                    seated if is_sound and not any(own.least for own in left) else crammed(riders, transports)
                )
                spares += [
                    own for own in left if own.mention.is_plural and not own.least
                ]  # a plural serves its whole line
            else:
                lines, spares = lines + riders, spares + transports
        if lines and not are_plenty:
            lines, spares = self._guess_seats(lines, spares, MOST)
        return lines, [own for own in spares if own.least]

    def _share_out(self, pool: Section) -> None:
        """The second edition lists transports apart from the battlegroups, and 4.1 ties each to one."""
        others, spares = self._row(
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
        for entry in (*others, *(entry for spare in spares for entry in spare.empty())):
            i = min(range(len(self._groups)), key=lambda own: self._groups[own].points)
            self._groups[i] = replace(self._groups[i], entries=(*self._groups[i].entries, entry))
            self.guesses += [f"{entry.label} joins {self._groups[i].name}"] * self._has_headings
        self._bundles = []

    def _guess_seats(
        self, lines: Sequence[Entry], spares: Sequence[Spare], most: int = 0
    ) -> tuple[list[Entry], list[Spare]]:
        """Squads that share a transport will have to fit into one battlegroup."""
        most = most or (band_for(self._limit).squads if self._limit and not self._has_headings else MOST)
        seated, left = board(lines, spares, most)
        self.guesses += [f"Seated as a guess: {_in_words(line)}" for line in seated if line not in lines]
        return seated, left

    def _report(self, army: Army) -> None:
        used = {entry.card.name for _, entry in army.walk()}
        for mention in (own for section in self._listing.sections for own in section.mentions):
            card = next((own for own in mention.cards if own.name in used), mention.card)
            entry = mention.entry(mention.models or (1 if _is_a_transport(mention) else card.squad[0]), card)
            words = f"{mention.squads} squads of " * (mention.squads > 1) + ", ".join(
                [entry.label, *entry.extras]
            )
            is_open = mention.is_plural and not mention.models and _is_a_transport(mention)
            mention.line.matched.append(words + ", as many as are needed" * is_open)
            if others := [own.name for own in mention.cards if own != card]:
                mention.line.guessed.append(
                    f"“{mention.words}” is taken as {card.name}, not {' or '.join(others)}"
                )
        for line in self._listing.lines:
            line.guessed = list(dict.fromkeys(line.guessed))


def _drop_zeros(section: Section) -> None:
    """A unit with a count of 0 is in neither the army nor the report's matches."""

    def is_bought(mention: Mention) -> bool:
        if is_none := 0 in (mention.models, mention.squads):
            mention.line.guessed.append(f"There are 0 {mention.card.name}, so they are left out")
        return not is_none

    rows = ([kept for chain in chains if (kept := list(filter(is_bought, chain)))] for chains in section.rows)
    section.rows = list(filter(None, rows))


def _is_a_transport(mention: Mention) -> bool:
    return bool(mention.card.carries) or mention.holds_the_last


def _is_a_pool(section: Section) -> bool:
    is_all_transports = all(own.card.is_auxiliary and own.card.carries for own in section.mentions)
    return is_all_transports or bool(_POOLS.intersection(words_of(section.name)))


def _spare(mention: Mention, squads: int, are_plenty: bool) -> Spare:
    """With no count, a singular is one for each squad, and a plural is as many as are needed."""
    if mention.models or not mention.card.is_auxiliary:
        count = (mention.models or mention.card.squad[0]) * mention.squads
        return Spare(mention, count, count)
    return Spare(mention, mention.squads, MOST if mention.is_plural or are_plenty else squads)


def _squads(mention: Mention) -> list[Entry]:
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


def _in_words(line: Entry) -> str:
    return f"{line.label} ({', '.join(map(_in_words, line.carries))})" if line.carries else line.label


def _numbered(groups: Sequence[Group]) -> tuple[Group, ...]:
    """So that no two have one name."""
    totals, seen, named = Counter(group.name for group in groups), Counter[str](), []
    for group in groups:
        seen[group.name] += 1
        named.append(
            replace(group, name=f"{group.name} {seen[group.name]}") if totals[group.name] > 1 else group
        )
    return tuple(named) or (Group("Battlegroup 1"),)
