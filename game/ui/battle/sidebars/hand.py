"""A person's cards: face down in a corner, and laid out along the table while they look."""

import math
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.answers import Pick
from game.engine.decisions import Option
from game.engine.scene import HandCard
from game.ui.battle.session import BattleSession
from game.ui.widgets import Column, Ui, split, trimmed

HEIGHT = 74
_CARD_WIDTH, _CARD_HEIGHT = 190, 182
_FOOTER_HEIGHT = 28  # the room for an option that is about the whole card, such as discarding it
_MIN_CARD_WIDTH = 150  # every effect fits at this width. Further cards go in another row
_MAX_LINES = 4
_NOT_NOW = "Cards are played as a turn opens, and before you activate a battlegroup."


def draw_face_down(ui: Ui, rect: FRect, session: BattleSession) -> None:
    side = session.view.side or 0
    hand, colour = session.view.hand or (), ui.sides[side]
    is_hovered = ui.add("hand", rect, session.hand.toggle)
    ui.box(rect, palette.RAISED if is_hovered else palette.PANEL)
    name, is_playable = session.scene.sides[side].name, any(option.card for option in session.options)
    verb = "play" if is_playable else "look"
    label = f"{name}: click, or hold H, to {verb}" if hand else f"{name} holds no cards"
    ui.text(
        label,
        FRect(rect.x + 12, rect.y + 5, rect.w - 24, 18),
        12,
        colour if is_playable and hand else palette.DIM,
    )
    pitch = min(36, (rect.w - 54) / max(len(hand) - 1, 1))
    for i in range(len(hand)):
        back = FRect(rect.x + 12 + i * pitch, rect.y + 26, 30, 40)
        ui.box(back, palette.mix(palette.PANEL, colour, 0.22), colour, 4)
        ui.text(palette.SYMBOLS[side], back, 11, palette.mix(palette.PANEL, colour, 0.7), align="centre")


def draw_face_up(ui: Ui, table: FRect, session: BattleSession) -> None:
    if not (hand := session.view.hand):
        return
    options = {option.card: option for option in session.options if option.card}
    has_footer = any(place >= len(hand[slot].uses) for slot, place in options)
    height = _CARD_HEIGHT + _FOOTER_HEIGHT if has_footer else _CARD_HEIGHT
    per_row = min(len(hand), max(int(table.w // _MIN_CARD_WIDTH), 1))
    rows = math.ceil(len(hand) / per_row)
    strip = FRect(0, 0, min((_CARD_WIDTH + 6) * per_row, table.w - 8), height).move_to(
        midbottom=(table.centerx, table.bottom - 4)
    )
    for slot, card in enumerate(hand):
        row, place = divmod(slot, per_row)
        rect = split(strip, per_row, 6)[place].move(0, (row + 1 - rows) * (height + 6))
        _draw_card(
            ui, rect, session, slot, card, [options.get((slot, use)) for use in range(len(card.uses) + 1)]
        )


def _draw_card(
    ui: Ui, rect: FRect, session: BattleSession, slot: int, card: HandCard, options: list[Option | None]
) -> None:
    """Draw a card. `options` has an entry for each of its uses, and a last one for the whole card."""
    colour = ui.sides[session.view.side or 0]
    *uses, whole_card_option = options
    ui.add(f"hand/{slot}", rect, label=card.name)
    ui.box(rect, palette.INK, colour, 8)
    column = Column(rect.x + 6, rect.y + 5, rect.w - 12, rect)
    ui.text(card.name, trimmed(column.take(22, 2), left=4), 13, bold=True)
    for place, ((heading, words), option) in enumerate(zip(card.uses, uses, strict=True)):
        box = column.take((_CARD_HEIGHT - 34) / len(uses) - 3, 3)
        is_refused = option is not None and not option.verdict
        lines = ui.lines(words, box.w - 12, 11)
        tips = [words] if len(lines) > _MAX_LINES else []
        if option is None:
            tips.append(_NOT_NOW)
        elif is_refused:
            tips.append(str(option.verdict))
        tip = "\n".join(tips).strip()
        is_hovered = ui.add(
            f"hand/{slot}/{place}",
            box,
            partial(session.answer, Pick(option.id)) if option else None,
            tip,
            label=words,
        )
        can_play = option is not None and not is_refused
        ui.box(
            box,
            palette.HOVER if is_hovered and can_play else palette.RAISED,
            colour if is_hovered and can_play else palette.BORDER,
            5,
        )
        inner = Column(box.x + 6, box.y + 3, box.w - 12, box)
        ui.text(heading.upper(), line := inner.take(14), 9.5, palette.FAINT if is_refused else colour, True)
        ui.text("Play" if can_play else "", line, 10.5, palette.LINK, align="right")
        for text in lines[:_MAX_LINES]:
            ui.text(text, inner.take(13), 11, palette.FAINT if is_refused else palette.TEXT)
    if whole_card_option:
        ui.button(
            f"hand/{slot}/whole",
            column.take(_FOOTER_HEIGHT - 3),
            whole_card_option.label,
            partial(session.answer, Pick(whole_card_option.id)),
            size=12,
        )
