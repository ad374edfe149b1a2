"""A button at the edge of the view, for something that happens beyond it."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.table.measure import Point
from game.ui.camera import Camera
from game.ui.widgets import Ui

_ARROWS = "↖↑↗", "← →", "↙↓↘"


def draw_off_screen_marker(
    ui: Ui, view: FRect, camera: Camera, at: Point, name: str, colour: palette.Colour
) -> None:
    """Draw the button if a point is out of view. The camera moves there only when the player asks."""
    x, y = camera.position_of(at)
    arrow = _ARROWS[_third(y, view.top, view.bottom)][_third(x, view.left, view.right)]
    if arrow != " ":
        label = f"{arrow} {name}  F"
        rect = FRect(0, 0, ui.width_of(label, 13, True) + 28, 32).move_to(center=(x, y))
        ui.button(
            "beacon",
            rect.clamp(view.inflate(-16, -16)),
            label,
            partial(setattr, camera, "centre", at),
            accent=colour,
            tip="Bring it into view",
            keys=(pygame.K_f,),
            size=13,
        )


def _third(value: float, low: float, high: float) -> int:
    """Return 0 for a value below a range, 1 for one within it, and 2 for one above it."""
    if value < low:
        return 0
    return 2 if value > high else 1
