"""The hand while it is face up, and what can be clicked and dragged in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.cards import CardReach
from game.match.cards.order import CardPlay
from game.table.measure import Point
from game.ui.battle.cards import face
from game.ui.battle.cards.controller import NOT_NOW, CardController
from game.ui.battle.cards.face import CardFace
from game.ui.battle.cards.layout import RISE, lay_out
from game.ui.battle.session import BattleSession
from game.ui.drag_area import Draggable
from game.ui.widgets import Action, Ui


@dataclass(frozen=True)
class UseHandle(Draggable):
    """The subject of the widget for one use of a card."""

    reach: CardReach


def reach_of(subject: object) -> CardReach | None:
    """Return what a widget's subject could affect, if it is a use of a card."""
    return subject.reach if isinstance(subject, UseHandle) else None


def draw_face_up(ui: Ui, room: FRect, session: BattleSession) -> None:
    """Draw the cards in some room. They overlap if they must, under the pointed-at one.

    A card keeps its place when another is drafted. It takes clicks there whether it is lifted or not, so
    that it cannot slip from the mouse.
    """
    cards, side_colour = session.cards, ui.sides[session.view.side or 0]
    held = len(session.view.hand or ())
    faces = [*(_face_in_hand(session, slot) for slot in range(held)), *map(_drafted_face, cards.drafted)]
    places = session.match.cards.places(session.view.side or 0) if cards.drafted else range(len(faces))
    laid_out = lay_out(room, ui.rect, len(faces)).rects
    rects = [laid_out[place] for place in places]
    pointed, part = (None, None) if cards.aim and cards.aim.is_dragged else _pointed_at(ui, faces)
    aimed = cards.aim.slot if cards.aim else None
    for slot in sorted(range(len(faces)), key=lambda slot: (slot == pointed, slot == aimed, places[slot])):
        rect = rects[slot].move(0, -RISE) if slot in (pointed, aimed) else rects[slot]
        lit = part if slot == pointed else None
        colour = palette.DIM if slot in cards.discards else side_colour
        paint = partial(face.paint_face, ui, rect, faces[slot], colour, lit)
        ui.floating_panel(f"card {slot}", rect, (faces[slot], colour, lit), paint)
        whole = rects[slot].union(rects[slot].move(0, -RISE))
        ui.add(f"hand/{slot}", whole, label=faces[slot].card.name)
        if slot < held:
            _add_uses(ui, whole, cards, slot, faces[slot])
            action: Action = partial(cards.mark, slot)
        else:
            action = partial(cards.withdraw, cards.drafted[slot - held])
        if label := faces[slot].button:
            button = face.button_rect(rects[slot].move(0, -RISE))
            ui.add(f"hand/{slot}/whole", button.union(face.button_rect(rects[slot])), action, label=label)


def _face_in_hand(session: BattleSession, slot: int) -> CardFace:
    cards, card = session.cards, (session.view.hand or ())[slot]
    if slot in cards.discards:
        return CardFace(card, (None,) * len(card.uses), "Keep", "× To be discarded")
    can_play = tuple(
        bool(cards.reach(slot, use).verdict) if cards.may_play else None for use in range(len(card.uses))
    )
    held = cards.aim.use if cards.aim and cards.aim.slot == slot else None
    obstacles = tuple(cards.reach(slot, use).obstacle for use in range(len(card.uses)))
    return CardFace(card, can_play, "Discard" if cards.may_discard else "", held=held, obstacles=obstacles)


def _drafted_face(play: CardPlay) -> CardFace:
    stamp = f"✓ To be played on {play.target.label}" if play.target else "✓ To be played"
    return CardFace(play.card, (None,) * len(play.card.uses), "Take back", stamp, play.use)


def _pointed_at(ui: Ui, faces: Sequence[CardFace]) -> tuple[int | None, int | None]:
    """Return the index of the card that the mouse is on, and that of the part of it, or None for either."""
    hovered = ui.hovered.id if ui.hovered else ""
    for slot, card in enumerate(faces):
        parts = [*(f"hand/{slot}/{use}" for use in range(len(card.can_play))), f"hand/{slot}/whole"]
        if hovered in parts:
            return slot, parts.index(hovered)
        if hovered == f"hand/{slot}":
            return slot, None
    return None, None


def _add_uses(ui: Ui, whole: FRect, cards: CardController, slot: int, card: CardFace) -> None:
    """Declare a card's uses, where they are when it is lifted. `whole` reaches down to where it rests."""

    def drag(use: int, at: Point) -> None:
        if not whole.collidepoint(at):  # so that a hasty click is still a click
            cards.drag(slot, use)

    boxes = face.use_rects(FRect(whole.topleft, (face.WIDTH, face.HEIGHT)), len(card.can_play))
    for use, (box, (heading, words)) in enumerate(zip(boxes, card.card.uses, strict=True)):
        reach = cards.reach(slot, use)
        verdict = reach.verdict if cards.may_play else NOT_NOW
        tips = [words] if face.is_cut_short(ui, box, words) else []
        tips += [] if verdict else [str(verdict)]
        tips += ui.glossary.explain(f"{heading}. {words}").splitlines()
        handle = UseHandle(partial(drag, use), cards.drop, reach)
        click, tip = partial(cards.click, slot, use), "" if cards.aim else "\n".join(tips)
        ui.add(f"hand/{slot}/{use}", box, click, tip, label=words, subject=handle)
