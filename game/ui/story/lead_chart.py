"""A chart of who was ahead all through a battle, over pictures of what each side lost in each turn."""

import math
from itertools import groupby

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.story.result import ResultStory
from game.ui.story.pictures import draw_model
from game.ui.widgets import Column, Ui, split, trimmed

_AXIS_HEIGHT, _MARGIN, _LABEL_WIDTH, _TAIL = 18, 18, 58, 16
_LOSS_ROWS = 30, 56  # the least and the greatest height of one
_PICTURE = 21
_LOWEST_WITH_LOSSES = 150


def draw_lead(ui: Ui, rect: FRect, story: ResultStory) -> None:
    """Draw the lead and the losses, side by side for each turn. A low rect has only the lead."""
    if not (turns := story.summary.turns):
        return
    has_losses = bool(story.losses) and rect.h >= _LOWEST_WITH_LOSSES
    loss_row = min(max(0.21 * rect.h, _LOSS_ROWS[0]), _LOSS_ROWS[1])
    column = Column(rect.x + _LABEL_WIDTH, rect.y, rect.w - _LABEL_WIDTH, rect)
    plot = column.take(rect.h - _AXIS_HEIGHT - (2 * (loss_row + 3) if has_losses else 0), 3)
    _draw_strip(ui, plot, len(turns), "Lead", palette.DIM)
    _draw_plot(ui, plot, story)
    for side in (0, 1) if has_losses else ():
        row = column.take(loss_row, 3)
        _draw_strip(ui, row, len(turns), with_symbol(side, "Lost"), ui.sides[side])
        for turn, cell in zip(turns, _cells(row, len(turns)), strict=True):
            losses = (loss for i in range(turn.start, turn.end) for loss in story.losses.get(i, ()))
            arts = [loss.squad.art for loss in losses if loss.squad.side == side for _ in loss.pieces]
            _draw_crowd(ui, cell, arts, side)
    for turn, cell in zip(turns, _cells(column.take(_AXIS_HEIGHT - 3), len(turns)), strict=True):
        ui.text(turn.title if cell.w > 60 else str(turn.number), cell, 11, palette.DIM, align="centre")


def _draw_crowd(ui: Ui, cell: FRect, arts: list[str], side: int) -> None:
    """Draw some models' pictures in a cell, in two lines if they need them and it has the height."""
    is_split = len(arts) * _PICTURE > cell.w - 8 and cell.h >= 2 * _PICTURE
    half = math.ceil(len(arts) / 2)
    lines = [arts[:half], arts[half:]] if is_split else [arts]
    for row, line in enumerate(lines):
        stride = min(_PICTURE + 2, (cell.w - _PICTURE - 8) / max(len(line) - 1, 1))
        y = cell.y + cell.h * (row + 0.5) / len(lines)
        for i, art in enumerate(line):
            draw_model(ui, art, side, (cell.centerx + (i - (len(line) - 1) / 2) * stride, y), _PICTURE)


def _cells(row: FRect, turns: int) -> list[FRect]:
    """Return each turn's part of a row. A tail is left after the last, to show how it ended."""
    return split(trimmed(row, right=_TAIL), turns, 0)


def _draw_strip(ui: Ui, rect: FRect, turns: int, label: str, colour: palette.Colour) -> None:
    ui.box(rect, palette.PANEL, None, 6)
    ui.text(label, FRect(rect.x - _LABEL_WIDTH, rect.y, _LABEL_WIDTH, rect.h), 12, colour)
    for cell in _cells(rect, turns):
        ui.fill(FRect(cell.right, cell.y, 1.2, cell.h), palette.RAISED)


def _draw_plot(ui: Ui, plot: FRect, story: ResultStory) -> None:
    """Draw the first side's lead above a line and the second's below it, and mark the turning point."""
    lead, turns = story.lead, story.summary.turns
    lefts = {
        position: cell.x + cell.w * (position - turn.start) / (turn.end - turn.start)
        for turn, cell in zip(turns, _cells(plot, len(turns)), strict=True)
        for position in range(turn.start, turn.end + 1)
    }
    high, low = max(*lead.figures, 0), min(*lead.figures, 0)
    unit = (plot.h - 2 * _MARGIN) / (high - low or 1)
    zero = plot.y + _MARGIN + high * unit if high or low else plot.centery
    for figure, run in groupby(enumerate(lead.figures, lead.start), lambda entry: entry[1]):
        positions = [position for position, _ in run]
        left, right = lefts.get(positions[0], plot.x), lefts.get(positions[-1] + 1, plot.right)
        if figure:
            colour, level = ui.sides[0 if figure > 0 else 1], zero - figure * unit
            bar = FRect(left, min(level, zero), right - left, abs(figure) * unit)
            ui.fill(bar, palette.mix(palette.PANEL, colour, 0.38))
            ui.fill(FRect(left, level - 1, right - left, 2.2), colour)
    ui.fill(FRect(plot.x, zero, plot.w, 1.2), palette.FAINT)
    for side, (most, y) in enumerate(((high, plot.y), (-low, plot.bottom - _MARGIN))):
        name = story.summary.final.sides[side].name
        words = f"{name} ahead, by up to {most} {lead.measure}" if most else f"{name} never ahead"
        ui.text(with_symbol(side, words), FRect(plot.x + 8, y, plot.w - 16, _MARGIN), 11, ui.sides[side])
    if (position := story.turning_point.position) is not None and position + 1 in lefts:
        centre = lefts[position + 1] * ui.scale, zero * ui.scale
        for colour, radius in ((palette.INK, 7), (palette.WHITE, 5)):
            pygame.draw.aacircle(ui.surface, colour, centre, radius * ui.scale)
