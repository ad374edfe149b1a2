"""The box that shows a roll over the table, as rows of dice with equal faces lined up in columns."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from pygame import FRect

from game.draw import palette, shapes
from game.engine.events import LIT, PASSED, STRUCK, DiceLaid, Event
from game.ui.widgets import Action, Column, Ui, trimmed

_PAD, _TITLE_HEIGHT, _HEADING_HEIGHT, _STAGE_GAP = 12, 24, 20, 6
_LARGEST_DIE, _SMALLEST_DIE = 36, 12  # the side of the square that a die is drawn in
_TUMBLE_SHARE = 0.4  # the share of a row's time for which its dice tumble
_TINTS = {STRUCK: palette.BAD, LIT: palette.WARN}


class Roll(NamedTuple):
    """The rows of dice that belong to one roll, such as to hit, to wound and to save."""

    title: Event | None  # the line of the log that it comes under
    rows: tuple[Event, ...]


def last_roll(events: Sequence[Event], since: int = 0) -> Roll | None:
    """Return the latest roll among some events, unless none of its rows is as late as `since`."""
    if not any(isinstance(event.effect, DiceLaid) for event in events[since:]):
        return None
    start = next((i for i in reversed(range(len(events))) if _starts_a_roll(events[i])), since)
    title = next((event for event in reversed(events[:start]) if event.text and not event.detail), None)
    return Roll(title, tuple(event for event in events[start:] if isinstance(event.effect, DiceLaid)))


def _starts_a_roll(event: Event) -> bool:
    return isinstance(event.effect, DiceLaid) and event.effect.clears


def _without_result(row: Event) -> str:
    """Return a row's text up to its colon, after which it would give away what the tumbling dice will show.

    Saves hold only the whole text, so the two parts cannot be had separately.
    """
    return row.text.partition(":")[0]


class _Stage:
    """The rows under one heading.

    Rows that are compared are lined up by face, and a single row is only sorted, and may wrap.
    """

    def __init__(self, heading: str, rows: Sequence[Event]) -> None:
        self.heading, self.rows = heading, rows
        counts = [Counter(row.dice) for row in rows]
        faces = sorted({face for count in counts for face in count})
        # These are measured in dice: the width of each face's column, where it starts, and the whole width.
        self.widths = {face: max(count[face] for count in counts) for face in faces}
        self.starts = {
            face: sum(self.widths[lower] + 0.3 for lower in faces[:i]) for i, face in enumerate(faces)
        }
        self.span = sum(self.widths.values()) + 0.3 * (len(faces) - 1)

    @property
    def is_compared(self) -> bool:
        """Whether its rows are compared with each other face by face."""
        laid = self.rows[0].effect
        return len(self.rows) > 1 and not (isinstance(laid, DiceLaid) and laid.is_counted)

    def is_lined_up(self, dice_per_line: float) -> bool:
        return self.is_compared and self.span <= dice_per_line

    def line_count(self, row: Event, dice_per_line: float) -> int:
        return 1 if self.is_lined_up(dice_per_line) else max(math.ceil(len(row.dice) / int(dice_per_line)), 1)

    def place(self, row: Event, index: int, dice_per_line: float) -> tuple[float, int]:
        """Return the column and line of a row's die, by its place in sorted order."""
        if not self.is_lined_up(dice_per_line):
            line, column = divmod(index, int(dice_per_line))
            return column, line
        faces = sorted(row.dice)
        face = faces[index]
        return self.starts[face] + index - faces.index(face), 0


class DiceRows:
    """The box over the table that shows one roll."""

    def __init__(self, roll: Roll, shown: int | None = None, progress: float = 1.0) -> None:
        """Lay out every row of a roll, of which only the first `shown` are drawn.

        `progress` is how far the animation of the last of those has got, from 0 to 1.
        """
        self._title, self._rows = roll
        self._shown_count, self._is_tumbling = (
            len(roll.rows) if shown is None else shown,
            progress < _TUMBLE_SHARE,
        )
        self._spin = int(progress * 20)
        stages = groupby(roll.rows, lambda row: row.effect.stage if isinstance(row.effect, DiceLaid) else "")
        self._stages = [_Stage(heading, list(rows)) for heading, rows in stages]

    def draw(self, ui: Ui, table: FRect, dismiss: Action | None = None) -> None:
        room = table.inflate(-16, -16)
        label_width = min(max(ui.width_of(row.text, 13) for row in self._rows) + 14, room.w * 0.42)
        width = max(room.w - 2 * _PAD - label_width, _LARGEST_DIE)
        sizes = range(_LARGEST_DIE, _SMALLEST_DIE - 1, -2)
        die_size = next((size for size in sizes if self._fits(size, width / size, room.h)), _SMALLEST_DIE)
        dice_per_line = width / die_size
        used = min(max(stage.span for stage in self._stages) * die_size, width)
        headings = (ui.width_of(stage.heading, 12, True) for stage in self._stages)
        inner = min(max(label_width + used, *headings, 340), room.w - 2 * _PAD)
        box = FRect(0, room.y, inner + 2 * _PAD, self._height(die_size, dice_per_line, self._shown_count))
        box.centerx = room.centerx
        if dismiss:  # otherwise a click is the table's
            ui.add("dice rows", box, dismiss, label="\n".join(row.text for row in self._rows))
        ui.box(box, palette.INK, palette.FAINT, 10)
        column = Column(box.x + _PAD, box.y + _PAD / 2, inner, box)
        self._draw_title(ui, column.take(_TITLE_HEIGHT), "Click to close" if dismiss else "")
        rows_left = self._shown_count
        for stage in self._stages:
            if rows_left > 0:
                is_last = rows_left <= len(stage.rows)
                self._draw_stage(
                    ui, column, stage, stage.rows[:rows_left], is_last, label_width, die_size, dice_per_line
                )
            rows_left -= len(stage.rows)

    def _fits(self, die_size: float, dice_per_line: float, height: float) -> bool:
        """Return whether dice of a size fit. Lining the rows up is worth making the dice small."""
        is_lined_up = all(stage.is_lined_up(dice_per_line) for stage in self._stages if stage.is_compared)
        return is_lined_up and self._height(die_size, dice_per_line, len(self._rows)) <= height

    def _height(self, die_size: float, dice_per_line: float, count: int) -> float:
        height = _TITLE_HEIGHT + _PAD * 1.0
        for stage in self._stages:
            if count > 0:
                lines = sum(stage.line_count(row, dice_per_line) for row in stage.rows[:count])
                height += _HEADING_HEIGHT + _STAGE_GAP + lines * die_size
            count -= len(stage.rows)
        return height

    def _draw_title(self, ui: Ui, line: FRect, hint: str) -> None:
        line = trimmed(line, right=ui.text(hint, line, 11, palette.FAINT, align="right") + 8)
        if title := self._title:
            ui.text(title.text, line, 14, palette.TEXT if title.side is None else ui.sides[title.side], True)

    def _draw_stage(
        self,
        ui: Ui,
        column: Column,
        stage: _Stage,
        rows: Sequence[Event],
        is_last: bool,
        label_width: float,
        die_size: float,
        dice_per_line: float,
    ) -> None:
        ui.text(stage.heading, column.take(_HEADING_HEIGHT), 12, palette.DIM, True)
        landed = len(rows) - 1 if is_last and self._is_tumbling else len(rows)
        if stage.is_lined_up(dice_per_line):
            outcomes = {pair for row in rows[:landed] for pair in zip(row.dice, row.successes, strict=False)}
            for face, outcome in sorted(outcomes):
                if outcome in _TINTS and face in rows[0].dice:
                    left, tint = column.x + label_width + stage.starts[face] * die_size, _TINTS[outcome]
                    band = FRect(
                        left - 1, column.y - 1, stage.widths[face] * die_size + 2, landed * die_size + 2
                    )
                    ui.box(band, palette.mix(palette.INK, tint, 0.2), palette.mix(palette.INK, tint, 0.55), 5)
        for i, row in enumerate(rows):
            block, has_landed = column.take(stage.line_count(row, dice_per_line) * die_size), i < landed
            colour = ui.sides[row.stakes.side] if row.stakes else palette.TEXT
            words = row.text if has_landed else _without_result(row)
            ui.text(words, FRect(block.x, block.y, label_width - 8, die_size), min(13, die_size - 2), colour)
            for j, (face, outcome) in enumerate(sorted(zip(row.dice, row.successes, strict=False))):
                x, y = stage.place(row, j, dice_per_line)
                if not has_landed:
                    face, outcome = (face + j * j + self._spin) % row.die_faces + 1, PASSED
                image = shapes.die(face, round((die_size - 3) * ui.scale), outcome, row.die_faces)
                ui.image(
                    image, (block.x + label_width + (x + 0.5) * die_size, block.y + (y + 0.5) * die_size)
                )
        column.y += _STAGE_GAP


def rows_on_show(
    shown: Sequence[Event], waiting: Sequence[Event] = (), progress: float = 1.0, since: int = 0
) -> DiceRows | None:
    """Return the rows to draw, if any.

    The first of the `waiting` events is being played, and those after it only take up room.
    """
    if (roll := last_roll([*shown, *waiting[:1]], since)) is None:
        return None
    if not (waiting and isinstance(waiting[0].effect, DiceLaid)):
        return DiceRows(roll)
    coming = takewhile(lambda event: not _starts_a_roll(event), waiting[1:])
    whole = (*roll.rows, *(event for event in coming if isinstance(event.effect, DiceLaid)))
    return DiceRows(Roll(roll.title, whole), len(roll.rows), progress)
