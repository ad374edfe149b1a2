"""What every game between two sides has: pairs of figures, conceding, and a winner."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from game.engine.ruleset import Call, Position
from game.engine.scene import Outcome, TallyRow
from game.words import with_verb

T = TypeVar("T")
Pair = tuple[int, int]

CONCESSIONS = {"concede 0": 0, "concede 1": 1}
"""The side that concedes, by the id of the call."""


class ScoreLine(NamedTuple):
    """One line of the score."""

    label: str
    figures: Pair
    rule: str
    is_vp: bool = False
    source: str = ""  # what its VP are for, or the VP that its figures go towards: "air cover"


def for_side(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    """Return a pair with one side's entry replaced."""
    return (pair[0], value) if side else (value, pair[1])


def add_for_side(figures: Pair, side: int, amount: int = 1) -> Pair:
    """Return a pair with one side's figure raised."""
    return for_side(figures, side, figures[side] + amount)


def tally(lines: Iterable[ScoreLine]) -> tuple[TallyRow, ...]:
    """Return the lines of the score as a scene holds them."""
    return tuple(TallyRow(*line) for line in lines)


def victory_points(lines: Iterable[ScoreLine]) -> Pair:
    return totals_of([line for line in lines if line.is_vp])


def totals_of(lines: list[ScoreLine]) -> Pair:
    """Return each side's total over some lines of the score."""
    return sum(line.figures[0] for line in lines), sum(line.figures[1] for line in lines)


def endings(now: Position) -> list[Call]:
    """Return the ways to stop early: scoring the game as it stands, or either side conceding."""
    concessions = [
        Call(
            call, with_verb(now.side_name(side), "concedes"), f"{now.side_name(1 - side)} will win the game."
        )
        for call, side in CONCESSIONS.items()
    ]
    return [
        Call("score", "Score the game now", "Both players must agree to end the game as it stands."),
        *concessions,
    ]


def won_by(now: Position, winner: int | None, reason: str) -> Outcome:
    """Return the outcome in which a side wins, or with None, a draw."""
    return Outcome(winner, "A draw" if winner is None else with_verb(now.side_name(winner), "wins"), reason)


def leading_side(figures: Pair) -> int | None:
    """Return the side with the higher figure, or None if they are level."""
    if figures[0] == figures[1]:
        return None
    return 0 if figures[0] > figures[1] else 1
