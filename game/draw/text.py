"""Text, always rendered at its final size in pixels."""

from functools import lru_cache
from itertools import product

import pygame

from game.draw.palette import INK, Colour
from game.folders import font_file
from game.words import printable


@lru_cache(maxsize=64)
def font(size: int, bold: bool = False) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_file(bold), max(size, 1))


@lru_cache(maxsize=1024)
def render(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    text = printable(text)
    return font(size, bold).render(text if width(text, size, bold) else " ", True, colour)


@lru_cache(maxsize=256)
def outlined(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """With a dark rim, to be read on busy art."""
    face, dark, rim = (
        render(text, size, colour, bold),
        render(text, size, INK, bold),
        max(round(size / 11), 1),
    )
    image = pygame.Surface((face.width + 2 * rim, face.height + 2 * rim), pygame.SRCALPHA)
    image.fblits((dark, at) for at in product(range(2 * rim + 1), repeat=2))
    image.blit(face, (rim, rim))
    return image


@lru_cache(maxsize=2048)
def width(text: str, size: int, bold: bool = False) -> int:
    return font(size, bold).size(printable(text))[0]


@lru_cache(maxsize=2048)
def shortened(text: str, size: int, room: int, bold: bool = False) -> str:
    if width(text, size, bold) <= room:
        return text
    return text[: _fitting(text, size, room - width("…", size, bold), bold)].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrapped(text: str, size: int, room: int, bold: bool = False) -> tuple[str, ...]:
    """Broken at spaces, or within a word such as a long path."""
    lines = []
    for rest in text.split("\n"):
        while (count := max(_fitting(rest, size, room, bold), 1)) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            lines.append(rest[: space if space > 0 else count])
            rest = rest[space + 1 if space > 0 else count :]
        lines.append(rest)
    return tuple(lines)


def _fitting(text: str, size: int, room: int, bold: bool) -> int:
    """How many characters fit."""
    measure, low, high = font(size, bold).size, 0, min(len(text), 600)
    if measure(printable(text[:high]))[0] <= room:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if measure(printable(text[:middle]))[0] <= room else (low, middle - 1)
    return low
