"""The face of one command card."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from game.draw import palette
from game.draw.palette import Colour, mix
from game.draw.text import at_most
from game.engine.cards import HandCard
from game.engine.decisions import Option
from game.ui.battle.cards.art import illustration
from game.ui.widgets import Column, Ui

WIDTH, HEIGHT = 166, 236
_FRAME = 4
_TITLE_HEIGHT, _ART_HEIGHT = 24, 54
_HEADING_HEIGHT, _LINE_HEIGHT, _TEXT_SIZE = 19, 13.5, 12
_TEXT_MARGIN = 6
_REFUSED = mix(palette.FAINT, palette.DIM, 0.5)
_BUTTON_SIZE = 76, 19


@dataclass(frozen=True)
class CardFace:
    """A card, with the options that it can be used for now."""

    card: HandCard
    options: Sequence[Option | None]  # one for each of its uses
    whole_card_option: Option | None  # such as discarding it


def use_rects(rect: FRect, count: int) -> list[FRect]:
    """Return where each of a card's uses is written."""
    top = rect.y + _TITLE_HEIGHT + _ART_HEIGHT
    height = (rect.bottom - _FRAME - top) / count
    return [FRect(rect.x + _FRAME, top + i * height, rect.w - 2 * _FRAME, height) for i in range(count)]


def button_rect(rect: FRect) -> FRect:
    """Return where a card has the button for its whole-card option."""
    return FRect((0, 0), _BUTTON_SIZE).move_to(center=(rect.centerx, _art_rect(rect).bottom - 6))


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
    area = ui.pixels(art)
    ui.surface.blit(illustration(card.emblems, colour, area.size, card.is_hostile), area)
    for i, (box, (heading, words), option) in enumerate(zip(boxes, card.uses, face.options, strict=True)):
        ui.hairline(box.x, box.y, box.w, mix(colour, palette.INK, 0.45))
        _paint_use(ui, box, heading, words, option, colour, i == pointed)
    if face.whole_card_option:
        button = button_rect(rect)
        is_hovered = pointed == len(card.uses)
        ui.box(button, palette.TEXT if is_hovered else palette.RAISED, palette.TEXT, 7)
        ink = palette.INK if is_hovered else palette.TEXT
        ui.text(face.whole_card_option.label, button, 11.5, ink, True, "centre")


def _paint_use(
    ui: Ui, box: FRect, heading: str, words: str, option: Option | None, colour: Colour, is_pointed: bool
) -> None:
    is_refused = option is not None and not option.verdict
    can_play = option is not None and not is_refused
    if is_pointed and can_play:
        ui.box(box.inflate(-2, -4).move(0, 0.5), mix(palette.INK, colour, 0.24), None, 5)
    column = Column(box.x + _TEXT_MARGIN, box.y + 3, box.w - 2 * _TEXT_MARGIN, box)
    line = column.take(_HEADING_HEIGHT - 2, 1)
    ui.text(heading.upper(), line, 10, palette.FAINT if is_refused else colour, True)
    if can_play:
        pill = FRect(line.right - 34, line.y + 0.5, 36, line.h - 1)
        ui.box(pill, colour if is_pointed else palette.INK, colour, 7)
        ui.text("Play", pill, 10, palette.INK if is_pointed else palette.TEXT, True, "centre")
    elif is_refused:
        ui.text("Cannot play", line, 10, palette.FAINT, align="right")
    for text in at_most(ui.lines(words, column.width, _TEXT_SIZE), _most_lines(box)):
        ui.text(text, column.take(_LINE_HEIGHT), _TEXT_SIZE, _REFUSED if is_refused else palette.TEXT)


def _most_lines(box: FRect) -> int:
    return max(int((box.h - _HEADING_HEIGHT - 3) // _LINE_HEIGHT), 1)
