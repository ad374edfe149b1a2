"""What each style of label looks like. The pictures are cached, so callers must not draw on them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.draw import palette, shapes, text
from game.draw.labels.label import Wording
from game.draw.palette import Colour
from game.draw.viewport import Viewport

_NOTE_ICON_SIZE = 16  # interface units, as are the other sizes
_TAG_TEXT, _SMALL_TAG_TEXT = 13, 11
_SMALL_TAG_ZOOM = 20  # interface units to an inch, below which large tags would swamp the models
_PILL_TEXT, _PILL_WIDTH = 12, 330
_DIMMING = 185, 185, 185  # what a dimmed picture's red, green and blue are multiplied by
_NOTE_TEXT, _NOTE_WIDTH, _NOTE_LINE, _NOTE_PADDING = 12, 270, 18, 8


class NoteLine(NamedTuple):
    """One entry in a note, with the picture of the badge that it explains, if any."""

    words: str
    icon: pygame.Surface | None = None


class TagFigure(NamedTuple):
    """Some words that a draft adds to a squad's name tag, such as the chance to kill it."""

    piece: str  # any one of the squad
    words: str
    colour: Colour
    is_filled: bool


def tag_text_size(view: Viewport, is_crowded: bool = False) -> int:
    """Return the size in pixels of the words on name tags and signs."""
    is_small = is_crowded or view.ppi < _SMALL_TAG_ZOOM * view.scale
    return round((_SMALL_TAG_TEXT if is_small else _TAG_TEXT) * view.scale)


@lru_cache(maxsize=64)
def pill(words: str, colour: Colour, scale: float) -> Wording:
    """Return a draft's label: as many lines as it needs, in an outlined box."""
    size = round(_PILL_TEXT * scale)
    wrapped = text.wrap_lines(words, size, round(_PILL_WIDTH * scale), True)
    lines = [text.render(line, size, colour, True) for line in wrapped]
    width, height = max(line.width for line in lines) + 1.4 * size, (1.3 * len(lines) + 0.55) * size
    picture = _plate((width, height), palette.INK, colour, 0.92 * size, scale)
    _stack(picture, lines, 1.3 * size)
    return Wording(words, picture)


@lru_cache(maxsize=512)
def tag(words: str, size: int, colour: Colour, is_filled: bool) -> Wording:
    """Return a name tag. A filled one stands out from the rest."""
    fill, ink = (colour, palette.INK) if is_filled else (palette.INK, colour)
    line, height = text.render(words, size, ink, True), round(1.55 * size)
    picture = _plate((line.width + size, height), fill, colour, height / 2, size / 12)
    _stack(picture, [line], 0)
    return Wording(words, picture)


@lru_cache(maxsize=128)
def tag_with_figure(name: Wording, figure: TagFigure, size: int) -> Wording:
    """Return a name tag with a figure joined to its end, in a compartment of its own."""
    fill, ink = (figure.colour, palette.INK) if figure.is_filled else (palette.RAISED, figure.colour)
    line, (width, height) = text.render(figure.words, size, ink, True), name.picture.size
    picture = _plate((width + line.width + 0.9 * size, height), fill, figure.colour, height / 2, size / 12)
    picture.blit(name.picture)
    picture.blit(line, line.get_rect(midleft=(width + 0.35 * size, height // 2)))
    return Wording(f"{name.text} · {figure.words}", picture)


@lru_cache(maxsize=128)
def sign(words: str, size: int, colour: Colour) -> Wording:
    """Return a line of words on a dark plate with no outline, which is quieter than a name tag."""
    line = text.render(words, size, colour, True)
    picture = _plate((line.width + 0.8 * size, line.height + 2), palette.INK, None, size / 4, 0)
    _stack(picture, [line], 0)
    return Wording(words, picture)


@lru_cache(maxsize=512)
def caption(title: str, figures: str, size: int) -> Wording:
    """Return a title over some figures, either of which may be empty, to be written straight on the art."""
    parts = [(words, bold) for words, bold in ((title, True), (figures, False)) if words]
    lines = [text.render_outlined(words, size, palette.TEXT, bold) for words, bold in parts]
    pitch = 1.25 * size
    width, height = max(line.width for line in lines), lines[0].height + pitch * (len(lines) - 1)
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    _stack(picture, lines, pitch)
    return Wording(" · ".join(words for words, _ in parts), picture)


@lru_cache(maxsize=256)
def plain(words: str, size: int, colour: Colour, bold: bool, angle: int = 0) -> Wording:
    """Return bare words, turned anticlockwise by some right angle."""
    return Wording(words, pygame.transform.rotate(text.render(words, size, colour, bold), angle))


@lru_cache(maxsize=16)
def note(title: str, entries: tuple[NoteLine, ...], colour: Colour, scale: float) -> Wording:
    """Return a box that explains something: a title, and then some entries, each wrapped to fit."""
    size, pitch, padding = (round(units * scale) for units in (_NOTE_TEXT, _NOTE_LINE, _NOTE_PADDING))
    rows: list[tuple[pygame.Surface | None, int, pygame.Surface]] = [
        (None, 0, text.render(title, size, colour, True))
    ]
    for words, icon in entries:
        indent = max(icon.width, round(_NOTE_ICON_SIZE * scale)) + padding * 3 // 4 if icon else 0
        for i, line in enumerate(text.wrap_lines(words, size, round(_NOTE_WIDTH * scale) - indent)):
            rows.append((None if i else icon, indent, text.render(line, size, palette.TEXT)))
    width = max(indent + image.width for _, indent, image in rows) + 2 * padding
    picture = _plate((width, len(rows) * pitch + padding), palette.INK, colour, padding, scale)
    for i, (icon, indent, image) in enumerate(rows):
        middle = padding // 2 + i * pitch + pitch // 2
        picture.blit(image, image.get_rect(midleft=(padding + indent, middle)))
        if icon:
            picture.blit(icon, icon.get_rect(midleft=(padding, middle)))
    return Wording("\n".join([title, *(entry.words for entry in entries)]), picture)


@lru_cache(maxsize=128)
def dimmed(picture: pygame.Surface) -> pygame.Surface:
    """Return a label's picture, made darker."""
    copy = picture.copy()
    copy.fill(_DIMMING, special_flags=pygame.BLEND_RGB_MULT)
    return copy


def _plate(
    size: tuple[float, float], fill: Colour, border: Colour | None, radius: float, scale: float
) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    shapes.box(picture, picture.get_rect(), fill, border, round(radius), max(round(scale), 1))
    return picture


def _stack(picture: pygame.Surface, lines: Sequence[pygame.Surface], pitch: float) -> None:
    """Draw some lines one under another, in the middle of a picture."""
    x, y = picture.get_rect().center
    for row, line in enumerate(lines):
        picture.blit(line, line.get_rect(center=(x, y + (row - (len(lines) - 1) / 2) * pitch)))
