"""Where the box of dice goes: beside the target, clear of whoever shoots, and still through a volley."""

from collections.abc import Mapping, Sequence

import pygame
from pygame import FRect

from game.draw import palette, shapes
from game.engine.scene import Token
from game.table.measure import Point, distance, point_between
from game.ui.battle.following.focus import Disc, disc_at
from game.ui.battle.moments.banner import banner_place
from game.ui.battle.moments.rolls import Roll
from game.ui.battle.table.free_place import free_place
from game.ui.battle.table.table_below import Perch, TableBelow
from game.ui.camera import Camera
from game.ui.story.turn_card import TURN_CARD
from game.ui.widgets import Ui

_TARGET_MARGIN = 1.2  # inches round a target that are left for its explosion
_FURTHEST = 170  # how far from its target the box may go, so as to cover no model at all
_MOST_BYSTANDERS = 24  # the nearest other models, which it covers only if it must
_MOST_LINES = 8  # the lines of fire that it tries to keep off
_LINE_SHARES = (0.25, 0.5, 0.75)  # the points along a line of fire that it keeps off


class DicePlace:
    """The place for one volley's boxes. It moves with the table, and otherwise only if it is in the way."""

    def __init__(
        self, volley: Sequence[Roll], size: Point, tokens: Mapping[str, Token], last: "DicePlace | None"
    ) -> None:
        """Make a place, which is that of the `last` box if that will do."""
        self.volley, self._size = volley, size
        targets = [disc for roll in volley for disc in _targets_of(roll, tokens)]
        lines = [line for roll in volley for line in roll.lines_of_fire]
        self._anchor = targets[0].at if targets else None
        self._involved = [*targets, *(disc_at(start, tokens) for start, _ in lines)]
        self._better_clear = [
            *(Disc(at, radius + _TARGET_MARGIN) for at, radius in targets),
            *(
                Disc(point_between(*line, share), 0.1)
                for line in lines[:_MOST_LINES]
                for share in _LINE_SHARES
            ),
        ]
        self._perch = Perch()  # for dice that are about no part of the table
        self._offset: Point | None = None  # from the anchor to the box's corner
        self.corner: Point | None = last.corner if last else None  # where in the window the box last was

    def rect(self, ui: Ui, room: FRect, below: TableBelow) -> FRect:
        """Return the box's place. If the table is crowded, it covers what matters least."""
        if self._anchor is None:
            # With a turn's card up as well, the middle of the table would be all panels.
            near = room.midbottom if TURN_CARD in ui.floating_rects else room.center
            return self._perch.place(ui, below, self._size, near)
        camera, tokens, focus = below
        anchor = camera.position_of(self._anchor)
        essential = [camera.rect_of(disc) for disc in (*focus.essential, *self._involved)]
        models = {token.at for token in tokens.values()}
        keep_off = essential + [camera.rect_of(disc) for disc in focus.wanted if disc.at in models]
        rect = self._kept_place(anchor)
        if rect is None or not ui.rect.contains(rect) or not _is_clear(ui, rect, keep_off):
            roomy = [*keep_off, banner_place(ui, room), *map(camera.rect_of, self._better_clear)]
            bystanders = _bystanders(camera, anchor, tokens)
            rect = free_place(ui, self._size, anchor, roomy + bystanders)
            if not _is_near(rect, anchor):
                rect = free_place(ui, self._size, anchor, roomy)
            for needed in (keep_off, essential):
                if not _is_clear(ui, rect, needed):
                    rect = free_place(ui, self._size, anchor, needed)
        self._offset, self.corner = (rect.x - anchor[0], rect.y - anchor[1]), rect.topleft
        return rect

    def _kept_place(self, anchor: Point) -> FRect | None:
        if self._offset:
            return FRect((anchor[0] + self._offset[0], anchor[1] + self._offset[1]), self._size)
        if self.corner and _is_near(rect := FRect(self.corner, self._size), anchor):
            return rect
        return None


def draw_pointer(ui: Ui, camera: Camera, box: FRect, roll: Roll, tokens: Mapping[str, Token]) -> None:
    """Draw a dotted line from a box of dice to its nearest target, unless it would cross a panel."""
    struck = [disc_at(end, tokens) for _, end in roll.lines_of_fire]  # in a building, the wall that is hit
    if not (targets := [camera.rect_of(disc) for disc in struck or _targets_of(roll, tokens)]):
        return
    target = min(targets, key=lambda rect: distance(rect.center, box.center))
    start = _nearest_point(box.inflate(-8, -8), target.center)
    if (gap := distance(start, target.center)) <= target.w / 2:
        return
    end = point_between(target.center, start, target.w / 2 / gap)
    if not any(panel.clipline(start, end) for panel in ui.floating_rects.values()):
        pixels = [(x * ui.scale, y * ui.scale) for x, y in (start, end)]
        shapes.polyline(ui.surface, pixels, palette.TEXT, 1.5 * ui.scale, dash=2.5 * ui.scale)
        pygame.draw.aacircle(ui.surface, palette.TEXT, pixels[1], 2.5 * ui.scale)


def _targets_of(roll: Roll, tokens: Mapping[str, Token]) -> list[Disc]:
    if roll.title.at and roll.title.radius:
        return [Disc(roll.title.at, roll.title.radius)]
    return [disc_at(at, tokens) for at in roll.targets]


def _bystanders(camera: Camera, near: Point, tokens: Mapping[str, Token]) -> list[FRect]:
    rects = (camera.rect_of((token.at, token.reach)) for token in tokens.values() if token.at)
    return sorted(rects, key=lambda rect: distance(rect.center, near))[:_MOST_BYSTANDERS]


def _is_clear(ui: Ui, rect: FRect, keep_off: Sequence[FRect]) -> bool:
    return rect.collidelist([*keep_off, *ui.floating_rects.values()]) < 0


def _is_near(rect: FRect, to: Point) -> bool:
    return distance(_nearest_point(rect, to), to) <= _FURTHEST


def _nearest_point(rect: FRect, to: Point) -> Point:
    return min(max(to[0], rect.left), rect.right), min(max(to[1], rect.top), rect.bottom)
