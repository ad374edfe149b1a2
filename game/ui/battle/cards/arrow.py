"""The arrow from a card that is being dragged to the mouse."""

import math

import pygame

from game.draw import palette, shapes
from game.table.measure import Point
from game.ui.battle.cards.aim import CardAim
from game.ui.battle.cards.face import use_rects
from game.ui.widgets import Ui

_STEPS = 24
_ARCH = 0.2  # how far it bows upwards, as a share of its width
_HEAD_LENGTH, _HEAD_ANGLE = 15, math.radians(30)
_WIDTH, _OUTLINE = 3.5, 3


def draw_arrow(ui: Ui, aim: CardAim, colour: palette.Colour) -> None:
    """Draw the arrow. It is solid where letting go would play the card, and dashed anywhere else."""
    card = ui.floating_rects.get(f"card {aim.slot}")
    if card is None or card.collidepoint(ui.mouse):
        return
    curve = [(x * ui.scale, y * ui.scale) for x, y in _curve(_start(card, aim, ui.mouse), ui.mouse)]
    is_on_target = aim.play_at(ui.hovered) is not None
    ink, head = palette.WHITE if is_on_target else colour, _head(curve[-2], curve[-1], ui.scale)
    for line in (curve, head):
        shapes.polyline(ui.surface, line, palette.INK, (_WIDTH + _OUTLINE) * ui.scale)
    shapes.polyline(ui.surface, curve, ink, _WIDTH * ui.scale, 0 if is_on_target else 9 * ui.scale)
    shapes.polyline(ui.surface, head, ink, _WIDTH * ui.scale)


def _start(card: pygame.FRect, aim: CardAim, mouse: Point) -> Point:
    """Return the point on the card's edge that faces the mouse, beside the use that is held if it can."""
    use = use_rects(card, len(aim.card.uses))[aim.use]
    if card.left <= mouse[0] <= card.right:
        return card.midtop if mouse[1] < card.top else card.midbottom
    return card.left if mouse[0] < card.left else card.right, use.centery


def _curve(start: Point, end: Point) -> list[Point]:
    first, last = pygame.Vector2(start), pygame.Vector2(end)
    bend = first.lerp(last, 0.5) - (0, abs(last.x - first.x) * _ARCH)
    shares = (step / _STEPS for step in range(_STEPS + 1))
    points = (first.lerp(bend, share).lerp(bend.lerp(last, share), share) for share in shares)
    return [(point.x, point.y) for point in points]


def _head(before: Point, tip: Point, scale: float) -> list[Point]:
    back, length = math.atan2(before[1] - tip[1], before[0] - tip[0]), _HEAD_LENGTH * scale
    left, right = (
        (tip[0] + length * math.cos(angle), tip[1] + length * math.sin(angle))
        for angle in (back - _HEAD_ANGLE, back + _HEAD_ANGLE)
    )
    return [left, tip, right]
