"""Statistics for how sure one can be of a win rate."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, fsum, lgamma, log, sqrt

_Z = 1.959964  # standard deviations that hold 95%
_SIGNIFICANCE = 0.05


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for a proportion.

    Unlike the usual plus or minus, it holds for few tries and near 0 or 1.
    """
    if not tries:
        return 0.0, 1.0
    middle, spread = hits + _Z**2 / 2, _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4)
    whole = tries + _Z**2
    return (middle - spread) / whole if hits else 0.0, (middle + spread) / whole if hits < tries else 1.0


@dataclass(frozen=True)
class WinRecord:
    """One side's wins, draws and losses over a series of games."""

    wins: int
    draws: int
    losses: int

    @staticmethod
    def of(wins: Iterable[bool | None]) -> "WinRecord":
        """Count some results, where True is a win, False a loss and None a draw."""
        games = list(wins)
        return WinRecord(games.count(True), games.count(None), games.count(False))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def opponents(self) -> "WinRecord":
        """The same games, from the other side."""
        return WinRecord(self.losses, self.draws, self.wins)

    @property
    def rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    @property
    def p_value(self) -> float:
        """The chance of a fair coin splitting the decided games at least so unevenly: the sign test."""
        tosses = self.wins + self.losses
        scale = lgamma(tosses + 1) - tosses * log(2)
        tail = fsum(
            exp(scale - lgamma(heads + 1) - lgamma(tosses - heads + 1))
            for heads in range(min(self.wins, self.losses) + 1)
        )
        return min(1.0, 2 * tail)

    @property
    def is_beyond_chance(self) -> bool:
        return self.p_value < _SIGNIFICANCE
