"""Making battlegroups for a list that names none (1.11)."""

from collections.abc import Iterator, Sequence
from itertools import count

from game.systems.eggzone.rules.army.army_limits import is_within_limits, size_limits_for
from game.systems.eggzone.rules.army.army_list import ArmyBattlegroup, ArmyEntry
from game.systems.eggzone.rules.house_rules import HouseRules

_MAX_TRIES = 5000

Bundle = tuple[ArmyEntry, ...]
"""Squads that should stay together if they can, such as those typed on one line."""


def make_battlegroups(bundles: Sequence[Bundle], limit: int, rules: HouseRules) -> list[ArmyBattlegroup]:
    """Make a battlegroup of each bundle, splitting and joining bundles where that makes the army legal."""
    parts: list[Bundle] = []
    for bundle in bundles:
        if is_within_limits(ArmyBattlegroup("", bundle), limit, rules):
            parts.append(bundle)
        else:
            parts += [(entry,) for entry in bundle]
    singles = [(entry,) for bundle in bundles for entry in bundle]
    most = size_limits_for(limit, rules).battlegroups
    packed = (
        parts
        if len(parts) <= most
        else _pack_legally(parts, limit, rules, most) or _pack_legally(singles, limit, rules, most)
    )
    return [
        ArmyBattlegroup(f"Battlegroup {i}", entries)
        for i, entries in enumerate(packed or _first_fit(parts, limit, rules), 1)
    ]


def _pack_legally(parts: Sequence[Bundle], limit: int, rules: HouseRules, most: int) -> list[Bundle]:
    """Search for a way to join the parts into at most `most` legal battlegroups.

    Return [] if none is found.
    """
    order = sorted(range(len(parts)), key=lambda i: -ArmyBattlegroup("", parts[i]).points)
    tries = count()

    def joined(members: tuple[int, ...]) -> ArmyBattlegroup:
        return ArmyBattlegroup("", tuple(entry for i in members for entry in parts[i]))

    def fill(groups: list[tuple[int, ...]], left: list[int]) -> Iterator[list[tuple[int, ...]]]:
        if not left:
            yield groups
            return
        for members in sorted(dict.fromkeys(groups), key=lambda group: joined(group).points):
            if next(tries) < _MAX_TRIES and (
                not members or is_within_limits(joined((*members, left[0])), limit, rules)
            ):
                at = groups.index(members)
                yield from fill(
                    [*groups[:at], tuple(sorted((*members, left[0]))), *groups[at + 1 :]], left[1:]
                )

    return [joined(members).entries for members in sorted(next(fill([()] * most, order), [])) if members]


def _first_fit(parts: Sequence[Bundle], limit: int, rules: HouseRules) -> list[Bundle]:
    """Join the parts into battlegroups that are each legal, however many that takes."""
    groups: list[Bundle] = []
    for part in parts:
        for i, group in enumerate(groups):
            if is_within_limits(ArmyBattlegroup("", group + part), limit, rules):
                groups[i] = group + part
                break
        else:
            groups.append(part)
    return groups
