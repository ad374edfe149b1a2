"""Telling the player that some letters cannot be drawn."""

from pygame import FRect

from game.draw import fonts, palette, text
from game.ui.widgets import Column, Ui, last

_WIDTH = 620


class FontNotice:
    """A warning strip at the top of the window. It is no dialog, which would swallow what is being typed."""

    def __init__(self) -> None:
        self._known = len(text.letters_without_a_font)  # how many of those letters need no warning

    def draw(self, ui: Ui) -> None:
        if not (letters := "".join(text.letters_without_a_font)[self._known :]):
            return
        words = f"{fonts.missing_letters_message(letters)}, and start the game again."
        height = len(ui.lines(words, _WIDTH - 100, 12.5)) * 12.5 * 1.45 + 20
        box = FRect(0, 0, _WIDTH, height).move_to(midtop=(ui.rect.centerx, 70))
        ui.add("fonts", box, label=words)
        ui.box(box, palette.INK, palette.WARN)
        ui.paragraph(words, Column(box.x + 14, box.y + 10, _WIDTH - 100, box), 12.5)
        ui.button("fonts/ok", last(box.inflate(-24, 30 - height), 60), "OK", self._dismiss, size=13)

    def _dismiss(self) -> None:
        self._known = len(text.letters_without_a_font)
