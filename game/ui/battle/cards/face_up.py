"""The hand while it is face up: a row of cards along the bottom of the table."""

from collections.abc import Sequence
from functools import lru_cache, partial

from pygame import FRect

from game.engine.answers import Pick
from game.engine.cards import CardReach
from game.match.view import SideView
from game.ui.battle.cards import face
from game.ui.battle.cards.face import CardFace
from game.ui.battle.session import BattleSession
from game.ui.widgets import Ui

_RISE = 12  # how far the card under the mouse is lifted
_GAP, _MARGIN = 8, 12
HEIGHT = face.HEIGHT + _RISE  # the room that the row takes
_NOT_NOW = "Cards are played as a turn opens, and before you activate a battlegroup."


def draw_face_up(ui: Ui, room: FRect, session: BattleSession) -> None:
    """Draw the cards on the bottom edge of some room. They overlap if they must, under the pointed-at one.

    A card takes clicks in the same place whether it is lifted or not, so that it cannot slip from the mouse.
    """
    hand, colour = session.view.hand or (), ui.sides[session.view.side or 0]
    options = {option.card: option for option in session.options if option.card}
    faces = [
        CardFace(
            card, [options.get((slot, i)) for i in range(len(card.uses))], options.get((slot, len(card.uses)))
        )
        for slot, card in enumerate(hand)
    ]
    rects = _card_rects(room, ui.rect.right - _MARGIN, len(hand))
    lifted, part = _pointed_at(ui, faces)
    for slot in sorted(range(len(hand)), key=lambda slot: slot == lifted):
        rect, lit = (rects[slot].move(0, -_RISE), part) if slot == lifted else (rects[slot], None)
        paint = partial(face.paint_face, ui, rect, faces[slot], colour, lit)
        ui.floating_panel(f"card {slot}", rect, (session.redraw_key, hand[slot], colour, lit), paint)
        _add_widgets(ui, rects[slot], session, slot, faces[slot])


def _card_rects(room: FRect, right: float, count: int) -> list[FRect]:
    """Return each card's place. Before they overlap, they spread past the room as far as `right`."""
    pitch = min(face.WIDTH + _GAP, (right - room.left - face.WIDTH) / max(count - 1, 1))
    left = max(room.centerx - (face.WIDTH + pitch * (count - 1)) / 2, room.left)
    top = room.bottom - _GAP - face.HEIGHT
    return [FRect(round(left + i * pitch), top, face.WIDTH, face.HEIGHT) for i in range(count)]


def _part_ids(slot: int, card: CardFace) -> list[str]:
    """Return the ids of the widgets for a card's uses, and last for the whole card's option."""
    return [*(f"hand/{slot}/{use}" for use in range(len(card.options))), f"hand/{slot}/whole"]


def _pointed_at(ui: Ui, faces: Sequence[CardFace]) -> tuple[int | None, int | None]:
    """Return the index of the card that the mouse is on, and that of the part of it, or None for either."""
    hovered = ui.hovered.id if ui.hovered else ""
    for slot, card in enumerate(faces):
        if hovered in (ids := _part_ids(slot, card)):
            return slot, ids.index(hovered)
        if hovered == f"hand/{slot}":
            return slot, None
    return None, None


def _add_widgets(ui: Ui, rect: FRect, session: BattleSession, slot: int, card: CardFace) -> None:
    """Declare what can be clicked on a card, where it is when lifted, and down to where it rests."""
    lifted = rect.move(0, -_RISE)
    *use_ids, whole_id = _part_ids(slot, card)
    ui.add(f"hand/{slot}", rect.union(lifted), label=card.card.name)
    boxes = face.use_rects(lifted, len(use_ids))
    for use, (box, option, (_, words)) in enumerate(zip(boxes, card.options, card.card.uses, strict=True)):
        tips = [words] if face.is_cut_short(ui, box, words) else []
        if option is None and not card.whole_card_option:
            tips.append(_NOT_NOW)
        elif option and not option.verdict:
            tips.append(str(option.verdict))
        action = partial(session.answer, Pick(option.id)) if option else None
        reach = _reach(session.view, slot, use)
        ui.add(use_ids[use], box, action, "\n".join(tips), label=words, subject=reach)
    if option := card.whole_card_option:
        action = partial(session.answer, Pick(option.id))
        ui.add(whole_id, face.button_rect(lifted).inflate(8, 8), action, label=option.label)


@lru_cache(maxsize=128)
def _reach(view: SideView, slot: int, use: int) -> CardReach:
    return view.ruleset.card_reach(view.now, view.side or 0, slot, use)
