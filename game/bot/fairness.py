"""Measuring how much each factor decided a series of games: the player, the army, the edge and so on."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from msgspec import UNSET

from game.bot.simulation import GameResult
from game.bot.statistics import WinRecord

Names = tuple[str, str]


@dataclass(frozen=True)
class Factor:
    """Something that differs between the two players, such as the army, and how its two values fared."""

    key: str
    title: str
    names: Names  # the names of its two values
    holders: tuple[int | None, ...]  # for each game, the player who had the first value
    record: WinRecord  # the wins, draws and losses of the first value

    @property
    def records(self) -> list[tuple[str, WinRecord]]:
        return list(zip(self.names, (self.record, self.record.opponents), strict=True))

    def goes_with(self, other: "Factor") -> bool:
        """Return whether two factors always went together, so that their effects cannot be told apart."""
        pairs = zip(self.holders, other.holders, strict=True)
        return len({None if None in pair else pair[0] == pair[1] for pair in pairs} - {None}) == 1


@dataclass(frozen=True)
class Shift:
    """How a factor's values fared when the same seeds were played again under other rules."""

    before: Factor
    after: Factor
    record: WinRecord  # the seeds in which its first value did better, did the same and did worse


def factors(results: Sequence[GameResult], players: Names, armies: Names, edges: Names) -> list[Factor]:
    """Return how the games went by player, army, table side, first activation and seat."""

    def factor(key: str, title: str, names: Names, holder: Callable[[GameResult], int | None]) -> Factor:
        holders = tuple(map(holder, results))
        record = WinRecord.of(
            None if game.winner is None else game.winner == player
            for game, player in zip(results, holders, strict=True)
            if player is not None
        )
        return Factor(key, title, distinct_names(names), holders, record)

    return [
        factor("player", "Player", players, lambda _: 0),
        factor("army", "Army", armies, lambda game: game.armies.index(0)),
        factor("side", "Table side", edges, lambda game: game.north if game.west is UNSET else game.west),
        factor("first", "First player", ("first", "second"), lambda game: game.first),
        factor("seat", "Seat", ("blue", "amber"), lambda game: game.seats.index(0)),
    ]


def shifts(
    before: Sequence[GameResult], after: Sequence[GameResult], players: Names, armies: Names, edges: Names
) -> list[Shift]:
    """Compare two series seed by seed, for each factor. A seed that only one of them finished is left out."""
    earlier = {game.seed: game for game in before}
    after = [game for game in after if game.seed in earlier]
    before = [earlier[game.seed] for game in after]

    def shift(old: Factor, new: Factor) -> Shift:
        scores = zip(map(_score, before, old.holders), map(_score, after, new.holders), strict=True)
        changes = [second - first for first, second in scores if first is not None and second is not None]
        return Shift(old, new, WinRecord.of(change > 0 if change else None for change in changes))

    return list(map(shift, factors(before, players, armies, edges), factors(after, players, armies, edges)))


def _score(game: GameResult, player: int | None) -> int | None:
    """Return 1 if a player won a game, 0 for a draw and -1 for a loss, or None if there is no player."""
    if player is None:
        return None
    if game.winner is None:
        return 0
    return 1 if game.winner == player else -1


def distinct_names(names: Names) -> Names:
    """Return two names, numbered if they are the same."""
    return names if names[0] != names[1] else (f"{names[0]} (1)", f"{names[1]} (2)")


def averages(results: Sequence[GameResult]) -> dict[str, tuple[float, float]]:
    """Return each player's average VP, and average of each line of the tally that every game has."""
    lines: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for game in results:
        lines["VP"].append(game.vp)
        for line in game.tally:
            lines[line.label].append(line.figures)
    return {
        label: (fmean(pair[0] for pair in pairs), fmean(pair[1] for pair in pairs))
        for label, pairs in lines.items()
        if len(pairs) == len(results)
    }
