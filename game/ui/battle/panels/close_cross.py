"""The cross that closes a panel."""

from pygame import FRect

from game.draw import palette
from game.ui.widgets import Action, Ui


def draw_close_cross(ui: Ui, widget_id: str, rect: FRect, close: Action, tip: str = "") -> None:
    is_hovered = ui.add(widget_id, rect, close, tip)
    ui.text("×", rect, 17, palette.WHITE if is_hovered else palette.DIM, align="centre")
