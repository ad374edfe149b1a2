"""The frame that the plain pages share."""

from pygame import FRect

from game.draw import palette
from game.ui.screen import Screen
from game.ui.widgets import ESCAPE, Ui, centred, trimmed


def draw_page_frame(screen: Screen, ui: Ui, title: str, width: float, height: float) -> FRect:
    """Draw a titled box with a Back button, and return the room inside it."""
    box = centred(ui.rect, width, height)
    ui.box(box, radius=12)
    heading = FRect(box.x + 24, box.y + 16, box.w - 48, 36)
    ui.text(title, trimmed(heading, right=110), 22, bold=True)
    ui.button("back", trimmed(heading, left=heading.w - 100), "Back", screen.leave, keys=ESCAPE, tip="Esc")
    ui.fill(FRect(box.x + 1, box.y + 66, box.w - 2, 1), palette.BORDER)
    return FRect(box.x + 4, box.y + 68, box.w - 8, box.h - 72)
