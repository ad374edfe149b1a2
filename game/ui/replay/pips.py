"""The pips over a replay's timeline: one for each headline, which names it and leads to it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.draw import palette, shapes
from game.draw.palette import with_symbol
from game.engine.events import Headline
from game.engine.replay import Replay
from game.ui.battle.moments.emblems import emblem
from game.ui.widgets import Ui

SIZE = 17
_EMBLEM_SIZE = 12

Watch = Callable[[int, int], None]
"""Plays the step that starts at a position, from the lead-up to one of its events."""


class Pip(NamedTuple):
    """A headline, and where it is in a replay."""

    headline: Headline
    position: int  # where its step starts
    event: int  # its index among that step's events


def pips_of(replay: Replay) -> list[Pip]:
    return [
        Pip(event.headline, position, index)
        for position in range(replay.last)
        for index, event in enumerate(replay.events(position, position + 1))
        if event.headline and event.headline.is_retold
    ]


def draw_pips(
    ui: Ui, row: FRect, pips: Sequence[Pip], wanted: Sequence[float], position: int, watch: Watch
) -> None:
    """Draw some pips in a row, each with a stem down to the x at which it is wanted."""
    xs = spread(wanted, row.left + SIZE / 2, row.right - SIZE / 2, SIZE + 1)
    for index, (pip, x, foot) in enumerate(zip(pips, xs, wanted, strict=True)):
        news, rect = pip.headline, FRect(0, row.y, SIZE, SIZE).move_to(centerx=x)
        title = with_symbol(news.side, news.title)
        tip = "\n".join(filter(None, (title, news.text, "Click to watch it")))
        go_there = partial(watch, pip.position, pip.event)
        is_hovered = ui.add(f"replay/headline {index}", rect, go_there, tip, label=title)
        colour = ui.side_colour(news.side, palette.WARN)
        fill, ink = (colour, palette.INK) if pip.position < position else (palette.INK, colour)
        if is_hovered:
            fill, ink = palette.WHITE, palette.INK
        stem = [(x * ui.scale, rect.centery * ui.scale), (foot * ui.scale, row.bottom * ui.scale)]
        shapes.polyline(ui.surface, stem, colour, ui.scale)
        ui.box(rect, fill, colour, SIZE / 2)
        ui.image(emblem(news.kind, ink, round(_EMBLEM_SIZE * ui.scale)), rect.center)


def spread(wanted: Sequence[float], left: float, right: float, pitch: float) -> list[float]:
    """Move some rising numbers a pitch apart, within two bounds. Too many for that are spaced evenly."""
    pitch = min(pitch, (right - left) / max(len(wanted) - 1, 1))
    runs: list[tuple[float, int]] = []  # the first number of each run of neighbours, and how many it has
    for start in wanted:
        count = 1
        while True:
            start = min(max(start, left), right - (count - 1) * pitch)
            if not runs or runs[-1][0] + runs[-1][1] * pitch <= start:
                break
            first, before = runs.pop()
            start = (first * before + (start - before * pitch) * count) / (before + count)
            count += before
        runs.append((start, count))
    return [first + i * pitch for first, count in runs for i in range(count)]
