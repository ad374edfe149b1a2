"""Battlegroups for a list that names none (1.11)."""

from collections.abc import Iterator, Sequence
from itertools import count

from game.systems.eggzone.rules.army.army_limits import band_for, is_within_limits
from game.systems.eggzone.rules.army.army_list import Entry, Group

_TRIES = 5000

Bundle = tuple[Entry, ...]


def grouped(bundles: Sequence[Bundle], limit: int) -> list[Group]:
    """One for each line of the list, with lines split and joined where that makes them legal."""
    parts = [
        part
        for bundle in bundles
        for part in (
            [bundle] if is_within_limits(Group("", bundle), limit) else [(entry,) for entry in bundle]
        )
    ]
    singles = [(entry,) for bundle in bundles for entry in bundle]
    most = band_for(limit).battlegroups
    packed = parts if len(parts) <= most else _packed(parts, limit, most) or _packed(singles, limit, most)
    return [Group(f"Battlegroup {i}", own) for i, own in enumerate(packed or _first_fit(parts, limit), 1)]


def _packed(parts: Sequence[Bundle], limit: int, most: int) -> list[Bundle]:
    order = sorted(range(len(parts)), key=lambda i: -Group("", parts[i]).points)
    tries = count()

    def joined(members: tuple[int, ...]) -> Group:
        return Group("", tuple(entry for i in members for entry in parts[i]))

    def fill(groups: list[tuple[int, ...]], left: list[int]) -> Iterator[list[tuple[int, ...]]]:
        if not left:
            yield groups
            return
        for members in sorted(dict.fromkeys(groups), key=lambda own: joined(own).points):
            if next(tries) < _TRIES and (not members or is_within_limits(joined((*members, left[0])), limit)):
                at = groups.index(members)
                yield from fill(
                    [*groups[:at], tuple(sorted((*members, left[0]))), *groups[at + 1 :]], left[1:]
                )

    return [joined(members).entries for members in sorted(next(fill([()] * most, order), [])) if members]


def _first_fit(parts: Sequence[Bundle], limit: int) -> list[Bundle]:
    """Where nothing is legal: each battlegroup keeps its own limits, and there are too many."""
    groups: list[Bundle] = []
    for part in parts:
        at = next(
            (i for i, own in enumerate(groups) if is_within_limits(Group("", own + part), limit)), len(groups)
        )
        groups[at : at + 1] = [sum(groups[at : at + 1], ()) + part]
    return groups
