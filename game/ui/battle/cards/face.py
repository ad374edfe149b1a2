"""The face of one command card."""

from dataclasses import dataclass

from pygame import FRect

from game.draw import palette
from game.draw.palette import Colour, mix
from game.draw.text import at_most
from game.engine.cards import HandCard
from game.ui.battle.cards.art import illustration
from game.ui.widgets import Column, Ui, trimmed

WIDTH, HEIGHT = 208, 218
_FRAME = 4
_TITLE_HEIGHT, _ART_HEIGHT = 24, 52
_HEADING_HEIGHT, _LINE_HEIGHT, _TEXT_SIZE = 19, 14.5, 12.5
_TEXT_MARGIN, _STAMP_LINE = 6, 15
_REFUSED = mix(palette.FAINT, palette.DIM, 0.5)
_BUTTON_SIZE = 66, 24


@dataclass(frozen=True)
class CardFace:
    """A card, with what can be done with it now."""

    card: HandCard
    can_play: tuple[bool | None, ...]  # for each of its uses, or None while it is no time to play
    button: str = ""  # the label of the button on its picture, if it has one
    stamp: str = ""  # what is to become of it, such as being discarded
    held: int | None = None  # the use that is being aimed, or has been drafted
    obstacles: tuple[str, ...] = ()  # for each use, why it cannot be played


def use_rects(rect: FRect, count: int) -> list[FRect]:
    """Return where each of a card's uses is written."""
    top = rect.y + _TITLE_HEIGHT + _ART_HEIGHT
    height = (rect.bottom - _FRAME - top) / count
    return [FRect(rect.x + _FRAME, top + i * height, rect.w - 2 * _FRAME, height) for i in range(count)]


def button_rect(rect: FRect) -> FRect:
    """Return where a card has the button for discarding it, or for taking it back."""
    return FRect((0, 0), _BUTTON_SIZE).move_to(midright=(rect.right - _FRAME - 4, _art_rect(rect).centery))


def _art_rect(rect: FRect) -> FRect:
    return FRect(rect.x + _FRAME, rect.y + _TITLE_HEIGHT, rect.w - 2 * _FRAME, _ART_HEIGHT)


def is_cut_short(ui: Ui, box: FRect, words: str) -> bool:
    """Return whether a use has more words than its box shows."""
    return len(ui.lines(words, box.w - 2 * _TEXT_MARGIN, _TEXT_SIZE)) > _most_lines(box)


def paint_face(ui: Ui, rect: FRect, face: CardFace, colour: Colour, pointed: int | None) -> None:
    """Paint a card. `pointed` is the index of the use under the mouse, or one more for its button."""
    card = face.card
    ui.box(rect, colour, mix(colour, palette.INK, 0.6), 9)
    title = FRect(rect.x + 9, rect.y + 2, rect.w - 16, _TITLE_HEIGHT - 2)
    ui.text(card.name, title, 13, palette.INK, True)
    art, boxes = _art_rect(rect), use_rects(rect, len(card.uses))
    ui.box(art.unionall(boxes), palette.INK, None, 6)
    _paint_art(ui, art, face, colour)
    for i, (box, use, can_play) in enumerate(zip(boxes, card.uses, face.can_play, strict=True)):
        ui.hairline(box.x, box.y, box.w, mix(colour, palette.INK, 0.45))
        is_passed_over = bool(face.stamp) and i != face.held
        _paint_use(ui, box, use, can_play, _REFUSED if is_passed_over else colour, i in (pointed, face.held))
        if can_play is False:
            line = FRect(box.x, box.y + 2, box.w - _TEXT_MARGIN, _HEADING_HEIGHT - 2)
            ui.text(face.obstacles[i], line, 10, palette.DIM, align="right")
    if face.button:
        button = button_rect(rect)
        is_hovered = pointed == len(card.uses)
        ui.box(button, palette.TEXT if is_hovered else palette.RAISED, palette.TEXT, 7)
        ink = palette.INK if is_hovered else palette.TEXT
        ui.text(face.button, button, 11.5, ink, True, "centre")


def _paint_art(ui: Ui, art: FRect, face: CardFace, colour: Colour) -> None:
    """Paint the picture, or in its place the stamp. Either keeps clear of the button."""
    free = trimmed(art, right=_BUTTON_SIZE[0] + 8 if face.button else 0)
    ui.fill(art, mix(colour, palette.INK, 0.8))
    if face.stamp:
        lines = at_most(ui.lines(face.stamp, free.w - _TEXT_MARGIN, _TEXT_SIZE, True), 2)
        column = Column(free.x + _TEXT_MARGIN, free.centery - len(lines) * _STAMP_LINE / 2, free.w, free)
        for line in lines:
            ui.text(line, column.take(_STAMP_LINE), _TEXT_SIZE, palette.WHITE, True)
    else:
        area = ui.pixels(free)
        ui.surface.blit(illustration(face.card.emblems, colour, area.size, face.card.is_hostile), area)


def _paint_use(
    ui: Ui, box: FRect, use: tuple[str, str], can_play: bool | None, colour: Colour, is_pointed: bool
) -> None:
    (heading, words), is_refused = use, can_play is False
    if is_pointed and not is_refused:
        ui.box(box.inflate(-2, -3).move(0, 0.5), mix(palette.INK, colour, 0.24), None, 5)
    column = Column(box.x + _TEXT_MARGIN, box.y + 2, box.w - 2 * _TEXT_MARGIN, box)
    line = column.take(_HEADING_HEIGHT - 2, 1)
    ui.text(heading.upper(), line, 10, palette.FAINT if is_refused else colour, True)
    if can_play:
        pill = FRect(line.right - 34, line.y + 0.5, 36, line.h - 1)
        ui.box(pill, colour if is_pointed else palette.INK, colour, 7)
        ui.text("Play", pill, 10, palette.INK if is_pointed else palette.TEXT, True, "centre")
    ink = _REFUSED if is_refused or colour == _REFUSED else palette.TEXT
    for text in at_most(ui.lines(words, column.width, _TEXT_SIZE), _most_lines(box)):
        ui.text(text, column.take(_LINE_HEIGHT), _TEXT_SIZE, ink)


def _most_lines(box: FRect) -> int:
    return max(int((box.h - _HEADING_HEIGHT - 2) // _LINE_HEIGHT), 1)
