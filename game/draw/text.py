"""Measures, fits and renders text, always at its final size in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path

import pygame

from game.draw import fonts
from game.draw.palette import INK, Colour
from game.folders import font_file
from game.words import printable

letters_without_a_font: dict[str, None] = {}
"""The letters that were to be drawn and that no font has, in the order met. The window tells the player."""


def font(size: int, bold: bool = False) -> pygame.font.Font:
    return _font(font_file(bold), size)


@lru_cache(maxsize=96)
def _font(path: Path, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(path, max(size, 1))


@lru_cache(maxsize=1024)
def render(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """Render one line. Runs in other fonts share the baseline and the height of the game's font."""
    text, usual = printable(text), font(size, bold)
    letters_without_a_font.update(dict.fromkeys(fonts.missing_letters(text)))
    runs = fonts.runs(text if width(text, size, bold) else " ", bold)
    if [run.font for run in runs] == [font_file(bold)]:
        return usual.render(runs[0].text, True, colour)
    image, left = pygame.Surface((width(text, size, bold), usual.get_height()), pygame.SRCALPHA), 0
    for run in runs:
        face = _font(run.font, size)
        if advance := face.size(run.text)[0]:
            image.blit(face.render(run.text, True, colour), (left, usual.get_ascent() - face.get_ascent()))
        left += advance
    return image


@lru_cache(maxsize=256)
def render_outlined(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """Render one line with a dark rim, so that it can be read on busy art."""
    face = render(text, size, colour, bold)
    dark = render(text, size, INK, bold)
    rim = max(round(size / 11), 1)
    image = pygame.Surface((face.width + 2 * rim, face.height + 2 * rim), pygame.SRCALPHA)
    image.fblits((dark, at) for at in product(range(2 * rim + 1), repeat=2))
    image.blit(face, (rim, rim))
    return image


@lru_cache(maxsize=2048)
def width(text: str, size: int, bold: bool = False) -> int:
    return _measure(text, size, bold)


def at_most(lines: Sequence[str], count: int) -> list[str]:
    """Return wrapped lines as no more than a count. The last takes all that is left, to be shortened."""
    return list(lines) if len(lines) <= count else [*lines[: count - 1], " ".join(lines[count - 1 :])]


@lru_cache(maxsize=2048)
def shorten(text: str, size: int, room: int, bold: bool = False) -> str:
    """Return the text, cut short with an ellipsis if it is wider than `room` pixels."""
    if width(text, size, bold) <= room:
        return text
    return text[: _count_that_fits(text, size, room - width("…", size, bold), bold)].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrap_lines(text: str, size: int, room: int, bold: bool = False) -> tuple[str, ...]:
    """Break text into lines of at most `room` pixels: at spaces, or within a word such as a long path."""
    lines = []
    for rest in text.split("\n"):
        while (count := max(_count_that_fits(rest, size, room, bold), 1)) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            lines.append(rest[: space if space > 0 else count])
            rest = rest[space + 1 if space > 0 else count :]
        lines.append(rest)
    return tuple(lines)


def _count_that_fits(text: str, size: int, room: int, bold: bool) -> int:
    """Return how many characters from the start of the text fit in `room` pixels."""
    low, high = 0, min(len(text), 600)
    if _measure(text[:high], size, bold) <= room:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if _measure(text[:middle], size, bold) <= room else (low, middle - 1)
    return low


def _measure(text: str, size: int, bold: bool) -> int:
    return sum(_font(run.font, size).size(run.text)[0] for run in fonts.runs(printable(text), bold))
