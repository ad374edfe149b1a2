"""Keeping a caption or a card off the models and markers of the table below it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pygame import FRect

from game.engine.scene import Token
from game.table.measure import Point
from game.ui.battle.following.focus import Disc, Focus, discs_of_pieces
from game.ui.battle.table.free_place import free_place
from game.ui.camera import Camera
from game.ui.widgets import Ui

_PAN_STEP = 24  # interface units that the view may be dragged before a box looks at what is under it
_LEAST_GAP = 6  # interface units from a panel. Any nearer, and the box seems to cut off the end of it


class TableBelow(NamedTuple):
    """The table that a box goes over: how it is seen, what is on it, and what matters most there."""

    camera: Camera
    tokens: Mapping[str, Token]
    focus: Focus

    def rects_of(self, discs: Iterable[Disc]) -> list[FRect]:
        """Return where some discs will be once the camera has stopped. Mere points are left out."""
        return [self.camera.rect_at_rest(disc) for disc in discs if disc.radius]


class Perch:
    """The place of one box over the table. Once it has a place, it moves only if it is in the way."""

    def __init__(self) -> None:
        self.rect = FRect()
        self._asked_for: object = None
        self._checked_for: object = None

    def place(self, ui: Ui, below: TableBelow, size: Point, near: Point) -> FRect:
        """Return a place near a position, clear of the panels and of what is essential.

        If it can, it is also clear of what can be picked, and then of every other model and marker.
        """
        focus, (centre, ppi) = below.focus, below.camera.goal
        essential = below.rects_of(focus.essential)
        asked_for = size, ui.rect.size
        panels = (rect.inflate(2 * _LEAST_GAP, 2 * _LEAST_GAP) for rect in ui.floating_rects.values())
        is_placed = asked_for == self._asked_for and not self._covers(*panels, *essential)
        view = ppi, [round(inches * ppi / ui.scale / _PAN_STEP) for inches in centre]
        checked_for = view, focus.wanted, focus.landmarks
        if is_placed and checked_for == self._checked_for:
            return self.rect
        self._asked_for, self._checked_for = asked_for, checked_for
        wanted = below.rects_of(focus.wanted)
        others = below.rects_of([*discs_of_pieces(below.tokens, below.tokens), *focus.landmarks])
        if not is_placed or self._covers(*wanted, *others):
            in_view = filter(ui.rect.colliderect, others)
            self.rect = free_place(ui, size, near, essential, wanted=wanted, bystanders=in_view)
        return self.rect

    def _covers(self, *rects: FRect) -> bool:
        return self.rect.collidelist(rects) >= 0
