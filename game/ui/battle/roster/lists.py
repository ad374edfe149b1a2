"""The list that takes the roster's place when there are too many options for the prompt bar."""

from collections.abc import Sequence
from functools import partial

from game.draw import palette
from game.draw.tokens import model_picture
from game.engine.answers import Pick
from game.engine.cards import CardTarget
from game.engine.decisions import Option
from game.ui.battle.session import BattleSession
from game.ui.widgets import Column, Ui, trimmed

_ADVICE_HEIGHT = 20
_CHOICE_HEIGHT, _GAP = 28, 3
_PICTURE = 20
_DETAIL_SIZE, _DETAIL_GAP = 11, 5


def choices_height(options: Sequence[Option]) -> float:
    return _ADVICE_HEIGHT + _GAP + (_CHOICE_HEIGHT + _GAP) * len(options) - _GAP


def draw_choices(ui: Ui, column: Column, session: BattleSession, options: Sequence[Option]) -> None:
    """Draw a button for each option, with a picture if it stands for some models."""
    advice = trimmed(column.take(_ADVICE_HEIGHT, _GAP), left=4)
    aim = session.cards.aim
    words = "Let go on one, or on the table." if aim and aim.is_dragged else "Pick one, here or on the table."
    ui.text(words, advice, 11.5, palette.DIM)
    for option in options:
        rect, action = column.take(_CHOICE_HEIGHT, _GAP), partial(session.answer, Pick(option.id))
        if aim and isinstance(option, CardTarget):
            action = partial(session.cards.click_target, option)
        is_drafted = aim is not None and aim.draft is not None and aim.draft.id == option.id
        is_doubtful = isinstance(option, CardTarget) and bool(option.doubt)
        label = f"✓ {option.label}" if is_drafted else option.label
        token = session.scene.tokens.get(option.pieces[0]) if option.pieces else None
        place = trimmed(rect, _PICTURE + 14 if token else 10, 6)
        detail = option.detail if isinstance(option, CardTarget) else ""
        is_cut = ui.width_of(label, 12.5) + _DETAIL_GAP + ui.width_of(detail, _DETAIL_SIZE) > place.w
        tip = f"{option.label} {detail}".strip() if is_cut else ""
        is_hovered = ui.add(f"choice/{option.id}", rect, action, tip, label=option.label, subject=option)
        ui.box(
            rect,
            palette.HOVER if is_hovered and option.verdict else palette.RAISED,
            palette.TEXT if is_drafted else palette.BORDER,
            6,
        )
        if token:
            picture = model_picture(token.art, ui.sides[token.side], _PICTURE * ui.scale)
            ui.image(picture, (rect.x + 7 + _PICTURE / 2, rect.centery))
        ink = palette.DIM if is_doubtful else palette.TEXT
        used = ui.text(label, place, 12.5, ink if option.verdict else palette.FAINT)
        if detail and used + _DETAIL_GAP < place.w:
            ui.text(detail, trimmed(place, used + _DETAIL_GAP), _DETAIL_SIZE, palette.DIM)
    column.y -= _GAP
