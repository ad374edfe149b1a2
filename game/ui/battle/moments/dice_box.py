"""The box that shows one roll: whose it is, a row of dice for each stage, and the result."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect

from game.draw import palette, shapes
from game.draw.palette import with_symbol
from game.engine.dice import count_of_dice
from game.engine.events import LIT, PASSED, STRUCK, DiceLaid, Event, Removed
from game.table.measure import Point
from game.ui.battle.moments.dice_layout import DiceRow, Die, rows_of
from game.ui.battle.moments.rolls import Entry, Roll
from game.ui.widgets import Column, Ui, trimmed

TUMBLE_STEPS = 10  # the pictures that a row's dice go through before they lie still

_PAD, _GAP, _DIE_GAP = 12, 6, 3
_TITLE_HEIGHT, _HEADING_HEIGHT, _RESULT_HEIGHT = 24, 19, 21
_TITLE_SIZE, _LABEL_SIZE, _HEADING_SIZE, _RESULT_SIZE = 14.5, 13.5, 12, 14.5
_LARGEST_DIE, _SMALLEST_DIE, _DICE_WIDTH = 30, 21, 260  # dice shrink, so that their rows fit this width
_LEAST_WIDTH, _WIDEST_LABEL, _WIDEST_WORDS = 200, 235, 430
_MOST_ROWS, _MOST_RESULTS = 13, 4  # earlier ones give way to a line that counts them
_TINTS = {STRUCK: palette.BAD, LIT: palette.WARN}
_SPIN = 24  # degrees that a tumbling die turns in each step


class RollProgress(NamedTuple):
    """How much of a roll has been shown."""

    place: int  # that of the event being shown
    tumble: int = TUMBLE_STEPS  # the steps that its dice have taken
    is_told: bool = True  # its result may be shown


class DiceBox:
    """Measures a roll once, and draws it as far as it has got. It grows downwards, and keeps its width."""

    def __init__(self, ui: Ui, roll: Roll, total: Entry | None) -> None:
        """`total` is one more result, which sums up the volley so far."""
        self.roll, self.scale = roll, ui.scale
        self._title, self._rows, self._results = roll.title, rows_of(roll), roll.results
        if total:
            self._results.append(total)
        sides = {row.event.stakes.side for row in self._rows if row.event.stakes}
        self._names_sides = bool(sides - {self._title.side})
        longest = max(1.0, *(row.width for row in self._rows))
        self._cell = min(max(math.floor(_DICE_WIDTH / longest), _SMALLEST_DIE), _LARGEST_DIE)
        labels = (
            self._label(row, landed) for row in self._rows if not row.heading for landed in (False, True)
        )
        self._label_width = (
            min(max(ui.width_of(label, _LABEL_SIZE) for label in labels), _WIDEST_LABEL) + _PAD
        )
        words = [
            ui.width_of(self._who, _TITLE_SIZE, True) + ui.width_of(self._whom, _TITLE_SIZE) + 2,
            *(ui.width_of(row.heading, _HEADING_SIZE, True) for row in self._rows),
            *(ui.width_of(_result_of(event), _RESULT_SIZE, True) for _, event in self._results),
        ]
        inner = max(self._label_width + longest * self._cell, min(max(words), _WIDEST_WORDS), _LEAST_WIDTH)
        tallest = max(self.height(RollProgress(place)) for place, _ in roll.entries)
        self.size: Point = math.ceil(inner) + 2 * _PAD, tallest

    def height(self, progress: RollProgress) -> float:
        earlier, rows = self._rows_on_show(progress)
        height = _TITLE_HEIGHT + 2 * _GAP + sum(map(self._height_of, rows))
        if earlier:
            height += _HEADING_HEIGHT
        if results := self._results_on_show(progress):
            height += 2 * _GAP + len(results) * _RESULT_HEIGHT - _GAP / 2
        return height + (_GAP / 2 if rows else 0)

    def draw(self, ui: Ui, rect: FRect, progress: RollProgress, is_still: bool) -> None:
        """Draw the box. With `is_still`, dice that have yet to land are blank, and do not tumble."""
        colour = ui.side_colour(self._title.side)
        ui.box(rect, palette.INK, palette.mix(colour, palette.INK, 0.15), 10)
        column = Column(rect.x + _PAD, rect.y + _GAP, rect.w - 2 * _PAD, rect)
        line = column.take(_TITLE_HEIGHT)
        used = ui.text(self._who, line, _TITLE_SIZE, colour, True)
        ui.text(self._whom, trimmed(line, used), _TITLE_SIZE)
        ui.add("dice/title", line, label=self._who + self._whom)
        earlier, rows = self._rows_on_show(progress)
        if earlier:
            ui.text(_count_of_rows(earlier), column.take(_HEADING_HEIGHT), _HEADING_SIZE, palette.DIM)
        top, labels = column.y, []
        self._draw_matches(ui, column, rows, progress)
        for row in rows:
            line = column.take(self._height_of(row))
            if row.heading:
                ui.text(row.heading, line, _HEADING_SIZE, palette.DIM, True)
                continue
            step = progress.tumble if row.place == progress.place else TUMBLE_STEPS
            labels.append(self._label(row, step >= TUMBLE_STEPS))
            self._draw_label(ui, line, row, labels[-1])
            for number, die in enumerate(row.dice):
                self._draw_die(ui, line, row.event.die_faces, die, number, step, is_still)
        ui.add("dice/rows", FRect(column.x, top, column.width, column.y - top), label="\n".join(labels))
        if results := self._results_on_show(progress):
            self._draw_results(ui, column, results)

    @property
    def _who(self) -> str:
        return with_symbol(self._title.side, self._title.text)

    @property
    def _whom(self) -> str:
        return f" · {self._title.subject}" if self._title.subject else ""

    def _rows_on_show(self, progress: RollProgress) -> tuple[list[DiceRow], list[DiceRow]]:
        """Return the rows that have given way to later ones, and those that are drawn."""
        rows = [row for row in self._rows if row.place <= progress.place]
        return rows[:-_MOST_ROWS], rows[-_MOST_ROWS:]

    def _results_on_show(self, progress: RollProgress) -> list[Event]:
        told = progress.place if progress.is_told else progress.place - 1
        return [event for place, event in self._results if place <= told][-_MOST_RESULTS:]

    def _height_of(self, row: DiceRow) -> float:
        return _HEADING_HEIGHT if row.heading else row.lines * self._cell

    def _label(self, row: DiceRow, has_landed: bool) -> str:
        """Return the words before a row's dice. Until they have landed, the words give nothing away."""
        event = row.event
        if not event.detail:
            words = event.label or "Rolled"  # its text is the result
        elif has_landed:
            words = event.text
        else:
            words = event.label or ("" if isinstance(event.effect, DiceLaid) else event.text)
        return with_symbol(event.stakes.side, words) if self._names_sides and event.stakes else words

    def _draw_matches(self, ui: Ui, column: Column, rows: list[DiceRow], progress: RollProgress) -> None:
        """Tint each column of compared rows in which a die has met its match."""
        y = top = column.y
        for row in rows:
            if not row.is_compared:
                top = y + self._height_of(row)
            y += self._height_of(row)
            if row.is_compared and (row.place < progress.place or progress.tumble >= TUMBLE_STEPS):
                for die in (die for die in row.dice if die.outcome in _TINTS):
                    left, right = (x * self._cell for x in die.column)
                    band = FRect(column.x + self._label_width + left, top, right - left, y - top)
                    ui.box(band.inflate(2, 0), palette.mix(palette.INK, _TINTS[die.outcome], 0.28), None, 5)

    def _draw_label(self, ui: Ui, line: FRect, row: DiceRow, label: str) -> None:
        stakes = row.event.stakes
        colour = ui.sides[stakes.side] if stakes and self._names_sides else palette.TEXT
        ui.text(label, FRect(line.x, line.y, self._label_width - _GAP, self._cell), _LABEL_SIZE, colour)

    def _draw_die(
        self, ui: Ui, line: FRect, faces: int, die: Die, number: int, step: int, is_still: bool
    ) -> None:
        """Draw the die with a number in its row, some steps into its tumble."""
        cell = FRect(0, 0, self._cell, self._cell)
        cell.topleft = line.x + self._label_width + die.x * self._cell, line.y + die.line * self._cell
        pixels, steps_left = round((self._cell - _DIE_GAP) * ui.scale), TUMBLE_STEPS - step
        if steps_left <= 0:
            ui.image(shapes.die(die.face, pixels, die.outcome, faces), cell.center)
            if die.stands_for:
                ui.text(f"×{die.stands_for}", cell.move(cell.w, 0).move_to(w=2 * cell.w), _LABEL_SIZE)
        elif is_still:
            ui.image(shapes.die(0, pixels, PASSED, faces), cell.center)
        else:
            face = (die.face + number * number + steps_left * (2 * number + 1)) % faces + 1
            angle = steps_left * _SPIN * (1 if number % 2 else -1)
            hop = abs(math.sin(steps_left * 0.7 + number)) * steps_left / TUMBLE_STEPS * _GAP
            ui.image(_turned_die(face, pixels, faces, angle % 360), (cell.centerx, cell.centery - hop))

    def _draw_results(self, ui: Ui, column: Column, results: list[Event]) -> None:
        column.y += _GAP
        ui.fill(column.take(1, _GAP - 2), palette.BORDER)
        top = column.y
        for event in results:
            is_harm = bool(event.dealt) or isinstance(event.effect, Removed)
            colour = palette.WARN if is_harm else palette.TEXT
            ui.text(_result_of(event), column.take(_RESULT_HEIGHT), _RESULT_SIZE, colour, True)
        label = "\n".join(map(_result_of, results))
        ui.add("dice/result", FRect(column.x, top, column.width, column.y - top), label=label)


def _result_of(event: Event) -> str:
    return event.result or event.text


def _count_of_rows(rows: list[DiceRow]) -> str:
    dice = [row.event.dice for row in rows if not row.heading]
    return f"{count_of_dice(sum(map(len, dice)))} before these, in the log"


@lru_cache(maxsize=512)
def _turned_die(face: int, pixels: int, faces: int, angle: int) -> pygame.Surface:
    return pygame.transform.rotozoom(shapes.die(face, pixels, PASSED, faces), angle, 0.86)
