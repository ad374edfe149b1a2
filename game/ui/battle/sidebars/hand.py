"""A person's cards: face down in a corner, and laid out along the table while they look."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.answers import Pick
from game.engine.decisions import Option
from game.engine.scene import HandCard
from game.ui.battle.session import Session
from game.ui.widgets import Column, Ui, split, trimmed

HEIGHT = 74
_CARD = 190, 182
_FOOT = 28  # for an option that is about the whole card
_NARROWEST = 150  # at which every effect fits. More cards go in a second row
_LINES = 4
_NOT_NOW = "Cards are played as a turn opens, and before you activate a battlegroup."


def draw_face_down(ui: Ui, rect: FRect, session: Session) -> None:
    side = session.view.side or 0
    hand, colour = session.view.hand or (), palette.SIDES[side]
    is_hovered = ui.add("hand", rect, session.hand.toggle)
    ui.box(rect, palette.RAISED if is_hovered else palette.PANEL)
    name, is_playable = session.scene.sides[side].name, any(option.card for option in session.options)
    label = (
        f"{name}: click, or hold H, to " + ("play" if is_playable else "look")
        if hand
        else f"{name} holds no cards"
    )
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


def draw_face_up(ui: Ui, table: FRect, session: Session) -> None:
    if not (hand := session.view.hand):
        return
    options = {option.card: option for option in session.options if option.card}
    has_foot = any(place >= len(hand[slot].uses) for slot, place in options)
    height = _CARD[1] + _FOOT if has_foot else _CARD[1]
    across = min(len(hand), max(int(table.w // _NARROWEST), 1))
    rows = -(-len(hand) // across)
    strip = FRect(0, 0, min((_CARD[0] + 6) * across, table.w - 8), height).move_to(
        midbottom=(table.centerx, table.bottom - 4)
    )
    for slot, card in enumerate(hand):
        row, place = divmod(slot, across)
        rect = split(strip, across, 6)[place].move(0, (row + 1 - rows) * (height + 6))
        _card(ui, rect, session, slot, card, [options.get((slot, use)) for use in range(len(card.uses) + 1)])


def _card(
    ui: Ui, rect: FRect, session: Session, slot: int, card: HandCard, options: list[Option | None]
) -> None:
    colour, (*uses, whole) = palette.SIDES[session.view.side or 0], options
    ui.add(f"hand/{slot}", rect, label=card.name)
    ui.box(rect, palette.INK, colour, 8)
    column = Column(rect.x + 6, rect.y + 5, rect.w - 12, rect)
    ui.text(card.name, trimmed(column.take(22, 2), left=4), 13, bold=True)
    for place, ((heading, words), option) in enumerate(zip(card.uses, uses, strict=True)):
        box = column.take((_CARD[1] - 34) / len(uses) - 3, 3)
        is_refused = option is not None and not option.verdict
        lines = ui.lines(words, box.w - 12, 11)
        tips = [words] if len(lines) > _LINES else []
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
        is_live = option is not None and not is_refused
        ui.box(
            box,
            palette.HOVER if is_hovered and is_live else palette.RAISED,
            colour if is_hovered and is_live else palette.BORDER,
            5,
        )
        inner = Column(box.x + 6, box.y + 3, box.w - 12, box)
        ui.text(heading.upper(), line := inner.take(14), 9.5, palette.FAINT if is_refused else colour, True)
        ui.text("Play" if is_live else "", line, 10.5, palette.LINK, align="right")
        for text in lines[:_LINES]:
            ui.text(text, inner.take(13), 11, palette.FAINT if is_refused else palette.TEXT)
    if whole:
        ui.button(
            f"hand/{slot}/whole",
            column.take(_FOOT - 3),
            whole.label,
            partial(session.answer, Pick(whole.id)),
            size=12,
        )
