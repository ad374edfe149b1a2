"""The row of overlays above the table, and the one that is on."""

from collections.abc import Sequence
from functools import partial
from typing import Generic

from pygame import FRect

from game.draw import palette
from game.engine.marks import HeatMap, Label, Mark, Preview, Tone
from game.engine.ruleset import Overlay, PositionT
from game.table.measure import Point
from game.ui.battle.docks.places import hung_from
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Ui

HEIGHT = 36
_PAD = 4


class OverlayBar(Generic[PositionT]):
    """The buttons that pick an overlay, and the `preview` of the one that is picked."""

    def __init__(self, overlays: Sequence[Overlay[PositionT]]) -> None:
        self.overlays = overlays
        self.threat = next((overlay for overlay in overlays if overlay.id == "threat"), None)
        self.chosen: Overlay[PositionT] | None = None
        self.is_open = False  # whether the battle screen shows the row
        self.preview = Preview()
        self._cache_key: object = None

    def toggle(self, overlay: Overlay[PositionT]) -> None:
        self.chosen = None if overlay is self.chosen else overlay

    def toggle_bar(self) -> None:
        """Open the row with the enemy's threat switched on, or close it and switch everything off."""
        self.is_open = bool(self.overlays) and not self.is_open
        self.chosen = self.threat if self.is_open else None

    def update(self, now: PositionT, piece: str | None) -> None:
        """Work out the overlay for a piece, unless nothing has changed since the last time."""
        if (key := (self.chosen, ByIdentity(now), piece)) != self._cache_key:
            self._cache_key = key
            self.preview = self.chosen.look(now, piece) if self.chosen and piece else Preview()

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
            self._draw_buttons(ui, rect.inflate(-2 * _PAD, -2 * _PAD), ())

        ui.floating_panel("overlays", rect, self.chosen, draw)

    def draw(self, ui: Ui, rect: FRect, keys: Sequence[int] = ()) -> None:
        self._draw_buttons(ui, FRect(rect.x, rect.y + 8, rect.w, 28), keys)

    def _widths(self, ui: Ui) -> list[float]:
        return [ui.width_of(overlay.title, 12, True) + 28 for overlay in self.overlays]

    def _draw_buttons(self, ui: Ui, row: FRect, keys: Sequence[int]) -> None:
        widths = self._widths(ui)
        spare, cell = (row.w + _PAD - sum(widths)) / len(widths), FRect(row.x - _PAD, row.y, 0, row.h)
        for i, (overlay, width) in enumerate(zip(self.overlays, widths, strict=True)):
            cell = FRect(cell.right + _PAD, row.y, width + spare - _PAD, row.h)
            ui.button(
                f"overlay/{overlay.id}",
                cell,
                overlay.title,
                partial(self.toggle, overlay),
                accent=palette.WARN if overlay is self.chosen else None,
                tip=f"{overlay.explanation} Key: {i + 1}" if keys else overlay.explanation,
                keys=tuple(keys[i : i + 1]),
                size=12 if spare > -12 else 11,
            )
