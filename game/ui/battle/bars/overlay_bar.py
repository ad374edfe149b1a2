"""The buttons for the overlays, as a row or as a grid, and the overlay that is on."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Generic

import pygame
from pygame import FRect

from game.draw import palette
from game.engine.marks import HeatMap, Label, Mark, Preview, Report, Tone
from game.engine.ruleset import Overlay, PositionT
from game.engine.slow_work import Job
from game.table.measure import Point
from game.ui.battle.docks.places import hung_from
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Column, Ui

HEIGHT = 36
_PAD = 4
_GRID_COLUMNS, _GRID_ROW, _GRID_PAD = 3, 24, 7


class OverlayBar(Generic[PositionT]):
    """The buttons that pick an overlay, and the `preview` of the one that is picked."""

    def __init__(self, overlays: Sequence[Overlay[PositionT]]) -> None:
        self.overlays = overlays
        self.threat = next((overlay for overlay in overlays if overlay.id == "threat"), None)
        self.chosen: Overlay[PositionT] | None = None
        self.is_open = False  # whether the battle screen shows the row
        self.preview = Preview()
        self._cache_key: object = None
        self._shown: Overlay[PositionT] | None = None  # the overlay that `preview` is of
        self._job: Job[Preview] | None = None

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def toggle(self, overlay: Overlay[PositionT]) -> None:
        self.chosen = None if overlay is self.chosen else overlay

    def toggle_bar(self) -> None:
        """Open the row with the enemy's threat switched on, or close it and switch everything off."""
        self.is_open = bool(self.overlays) and not self.is_open
        self.chosen = self.threat if self.is_open else None

    def update(self, now: PositionT, piece: str | None) -> None:
        """Work out the overlay for a piece, unless nothing has changed since the last time.

        A slow one is left to `work`. Its last picture stays until then, so that the table does not flicker.
        """
        if self._job and self._job.is_done:
            self.preview, self._job = self._job.result, None
        if (key := (self.chosen, ByIdentity(now), piece)) == self._cache_key:
            return
        chosen = self.chosen if piece else None
        if chosen and piece and chosen.look_slowly:
            self._job = Job(chosen.look_slowly(now, piece))
            if chosen is not self._shown:
                self.preview = Preview((), Report(chosen.title, "Working it out…"))
        else:
            self.preview, self._job = chosen.look(now, piece) if chosen and piece else Preview(), None
        self._cache_key, self._shown = key, chosen

    def work(self) -> bool:
        """Do a piece of a slow overlay, and return whether there was any. The next `update` shows it."""
        if self._job is None or self._job.is_done:
            return False
        self._job.advance()
        return True

    def labels(self, pointed: Point | None) -> list[Mark]:
        """Return the overlay's labels and the count under the mouse, so that colour is not the only cue."""
        marks: list[Mark] = [mark for mark in self.preview.marks if isinstance(mark, Label)]
        for heat in (mark for mark in self.preview.marks if isinstance(mark, HeatMap)):
            if pointed and (count := heat.reading(pointed)) is not None:
                marks.append(
                    Label(pointed, f"{count} {heat.caption}", heat.tone if count else Tone.PLAIN, 0.6)
                )
        return marks

    def draw_floating(self, ui: Ui, room: FRect) -> None:
        """Draw the row as a panel at the top of some room."""
        rect = hung_from(room, (min(sum(self._widths(ui)) + _PAD, room.w), HEIGHT))

        def draw() -> None:
            ui.box(rect, radius=10)
            self._draw_buttons(ui, rect.inflate(-2 * _PAD, -2 * _PAD))

        ui.floating_panel("overlays", rect, self.chosen, draw)

    @property
    def grid_height(self) -> float:
        return math.ceil(len(self.overlays) / _GRID_COLUMNS) * (_GRID_ROW + _PAD) - _PAD + 2 * _GRID_PAD

    def draw_grid(self, ui: Ui, rect: FRect) -> None:
        """Draw the buttons as a panel of several rows, with the keys 1 to 9 for them."""

        def draw() -> None:
            ui.box(rect, radius=10)
            column = Column(rect.x + _GRID_PAD, rect.y + _GRID_PAD, rect.w - 2 * _GRID_PAD, rect)
            for i, (overlay, cell) in enumerate(column.grid(self.overlays, _GRID_COLUMNS, _GRID_ROW, _PAD)):
                self._draw_button(ui, cell, overlay, 12, pygame.K_1 + i)

        ui.floating_panel("overlays", rect, self.chosen, draw)

    def _widths(self, ui: Ui) -> list[float]:
        return [ui.width_of(overlay.title, 12, True) + 28 for overlay in self.overlays]

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        widths = self._widths(ui)
        spare, cell = (row.w + _PAD - sum(widths)) / len(widths), FRect(row.x - _PAD, row.y, 0, row.h)
        for overlay, width in zip(self.overlays, widths, strict=True):
            cell = FRect(cell.right + _PAD, row.y, width + spare - _PAD, row.h)
            self._draw_button(ui, cell, overlay, 12 if spare > -12 else 11)

    def _draw_button(
        self, ui: Ui, cell: FRect, overlay: Overlay[PositionT], size: float, key: int | None = None
    ) -> None:
        ui.button(
            f"overlay/{overlay.id}",
            cell,
            overlay.title,
            partial(self.toggle, overlay),
            accent=palette.WARN if overlay is self.chosen else None,
            tip=f"{overlay.explanation} Key: {pygame.key.name(key)}" if key else overlay.explanation,
            keys=(key,) if key else (),
            size=size,
        )
