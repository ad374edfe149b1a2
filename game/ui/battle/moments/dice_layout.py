"""Where each die of a roll lies in its row. Places are measured in dice, so that any size of die will do."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from game.engine.events import PASSED, DiceLaid, Event
from game.ui.battle.moments.rolls import Entry, Roll

MOST_COLUMNS = 14  # compared rows that would be wider are counted
_DICE_PER_LINE = 10
_MOST_LINES = 3  # a longer row is counted, with one die and a number for each face
_COUNTED_WIDTH = 2.4  # of a die with its number
_COLUMN_GAP = 0.25


class Die(NamedTuple):
    """One die in a row, or several equal ones."""

    face: int
    outcome: int
    x: float
    line: int = 0
    stands_for: int | None = None  # how many dice it counts, if the row is too long to show them all
    column: tuple[float, float] = 0, 0  # the two sides of its face's column, if its row is compared


class DiceRow(NamedTuple):
    """A row of dice, or with none, a heading for the rows below it."""

    place: int  # that of its event in the log
    event: Event
    dice: tuple[Die, ...] = ()
    heading: str = ""
    is_compared: bool = False

    @property
    def lines(self) -> int:
        return self.dice[-1].line + 1 if self.dice else 1

    @property
    def width(self) -> float:
        return max((die.x + (_COUNTED_WIDTH if die.stands_for else 1) for die in self.dice), default=0)


def rows_of(roll: Roll) -> list[DiceRow]:
    """Lay out a roll. Rows that are compared have their equal faces in the same columns."""
    stages = [(stage, list(entries)) for stage, entries in groupby(roll.rows, _stage_of)]
    has_stages = sum(1 for stage, _ in stages if stage) > 1
    rows: list[DiceRow] = []
    for stage, entries in stages:
        if stage and has_stages:
            rows.append(DiceRow(*entries[0], heading=stage))
        laid = entries[0].event.effect
        if isinstance(laid, DiceLaid) and len(entries) > 1 and not laid.is_counted:
            rows += _lined_up(entries)
        else:
            rows += map(_on_its_own, entries)
    return rows


def _stage_of(entry: Entry) -> str:
    return entry.event.effect.stage if isinstance(entry.event.effect, DiceLaid) else ""


def _sorted_dice(event: Event) -> list[tuple[int, int]]:
    """Return each die's face and outcome, lowest first."""
    outcomes = event.successes or (PASSED,) * len(event.dice)
    return sorted(zip(event.dice, outcomes, strict=False))


def _on_its_own(entry: Entry) -> DiceRow:
    """Lay out one row, highest first."""
    dice = _sorted_dice(entry.event)[::-1]
    if not dice and not isinstance(entry.event.effect, DiceLaid):
        return DiceRow(*entry, heading=entry.event.label)
    if len(dice) > _DICE_PER_LINE * _MOST_LINES:
        counts = enumerate(Counter(dice).items())
        return DiceRow(*entry, tuple(Die(*die, i * _COUNTED_WIDTH, 0, count) for i, (die, count) in counts))
    lines = max(math.ceil(len(dice) / _DICE_PER_LINE), 1)
    across = math.ceil(len(dice) / lines)
    return DiceRow(*entry, tuple(Die(*die, i % across, i // across) for i, die in enumerate(dice)))


def _lined_up(entries: Sequence[Entry]) -> list[DiceRow]:
    """Lay out rows that are compared, with a column for each face."""
    counts = [Counter(event.dice) for _, event in entries]
    faces = sorted({face for count in counts for face in count})
    widths: list[float] = [max(count[face] for count in counts) + _COLUMN_GAP for face in faces]
    is_counted = sum(widths) > MOST_COLUMNS + _COLUMN_GAP * len(faces)
    if is_counted:
        widths = [_COUNTED_WIDTH] * len(faces)
    starts = {face: sum(widths[:i]) for i, face in enumerate(faces)}
    rows = []
    for entry in entries:
        dice: list[Die] = []
        for face, same in groupby(_sorted_dice(entry.event), lambda die: die[0]):
            outcomes = [outcome for _, outcome in same]
            left = starts[face]
            column = left, left + widths[faces.index(face)] - _COLUMN_GAP
            if is_counted:
                dice.append(Die(face, outcomes[0], left, 0, len(outcomes), column))
            else:
                dice += (Die(face, outcome, left + i, column=column) for i, outcome in enumerate(outcomes))
        rows.append(DiceRow(*entry, tuple(dice), is_compared=True))
    return rows
