"""A button at the edge of the view, for something that happens beyond it."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.table.measure import Point
from game.ui.camera import Camera
from game.ui.widgets import Ui

_ARROWS = "↖↑↗", "← →", "↙↓↘"


def beacon(ui: Ui, view: FRect, camera: Camera, at: Point, name: str, colour: palette.Colour) -> None:
    """The view is the player's, so it moves only when they ask."""
    x, y = camera.position_of(at)
    arrow = _ARROWS[1 + (y > view.bottom) - (y < view.top)][1 + (x > view.right) - (x < view.left)]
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
