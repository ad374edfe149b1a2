"""What the prompt bar says and offers on the card screen, and while a card is held."""

from functools import partial
from typing import NamedTuple

import pygame

from game.engine.cards import CardTime
from game.match.cards.order import Ending
from game.ui.battle.bars.button import Button
from game.ui.battle.cards.aim import CardAim
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.base import button_for
from game.ui.widgets import ENTER
from game.words import count_of

_PASS_KEYS = (pygame.K_p,)
_HOW_TO_PLAY = "Drag a half onto its target: Global anywhere, Sphere only near your commander or scouts."


class CardPrompt(NamedTuple):
    """The bar's question, the words under it, and its buttons from right to left."""

    question: str
    words: str
    buttons: tuple[Button, ...]


def card_prompt(session: BattleSession) -> CardPrompt | None:
    """Return what the bar says about the cards, or None if it has something else to say."""
    time, turn = session.match.card_time, session.match.computer_turn
    if aim := session.cards.aim:
        return _aiming(session, aim)
    if time is None:
        return None
    if turn:
        is_brief = session.hand.is_open and not (time.has_enemy_drawn or turn.error)
        if not is_brief or session.computer.is_paused:
            return None
        return CardPrompt("play any cards", _HOW_TO_PLAY, (Button("cards/wait", "Done", None, keys=ENTER),))
    if not session.hand.is_open:
        return _face_down(session, time)
    return _discarding(session, time) if session.cards.may_discard else _playing(session)


def _face_down(session: BattleSession, time: CardTime) -> CardPrompt:
    """Return the prompt that the other person may see. It goes by how many cards there are, and no more."""
    cards, held = session.cards, len(session.view.hand or ())
    draws = time.draws(held) if cards.may_discard else 0
    label = "Look at them" if held or not draws else f"Draw {draws} and look"
    buttons = [Button("cards/look", label, cards.turn_up, keys=ENTER)]
    if held and draws:
        tip = "Discard nothing, and see the new cards with the old"
        buttons.append(Button("cards/draw", f"Draw {draws} and look", cards.draw, tip=tip))
    label = "Done" if session.match.cards.drafting_side is not None else "Play none"
    tip = "Discard nothing, draw, and play no cards. Key: P" if cards.may_discard else ""
    buttons.append(
        Button(_pass_id(session), label, partial(cards.finish, Ending.DONE), keys=_PASS_KEYS, tip=tip)
    )
    is_watched = session.match.is_hotseat and not session.match.is_practice
    words = f"Have {_enemy(session)} look away." if is_watched else ""
    if session.match.cards.why_asked_again(session.side):
        return CardPrompt("back to your cards", f"{words} Then look, to see why.".strip(), tuple(buttons))
    return CardPrompt("your cards", words, tuple(buttons))


def _discarding(session: BattleSession, time: CardTime) -> CardPrompt:
    cards, keys = session.cards, (*ENTER, *_PASS_KEYS)
    marked = len(cards.discards)
    draws = time.draws(len(session.view.hand or ()) - marked)
    if marked or draws:
        label = f"Draw {count_of(draws, 'card')}"
        if marked:
            label = f"Discard {marked} and draw {draws}" if draws else f"Discard {marked}"
        words = "Mark any to discard. Playing a card draws too."
        return CardPrompt(
            "discard and draw", words, (Button(_pass_id(session), label, cards.draw, keys=keys),)
        )
    done = Button(_pass_id(session), "Keep them, play none", partial(cards.finish, Ending.DONE), keys=keys)
    later = _after_their_plays(session) if time.has_enemy_drawn else _later(session)
    return CardPrompt("discard or play any cards", _HOW_TO_PLAY, (done, later))


def _playing(session: BattleSession) -> CardPrompt:
    cards, keys = session.cards, (*ENTER, *_PASS_KEYS)
    done = partial(cards.finish, Ending.DONE)
    if session.match.cards.drafting_side is None:
        usual = _HOW_TO_PLAY if session.view.hand else "You have no cards left."
        words = session.match.cards.why_asked_again(session.side) or usual
        return CardPrompt("play any cards", words, (Button(_pass_id(session), "Done", done, keys=keys),))
    words = f"They are played once {_enemy(session)} has drawn." if cards.drafted else _HOW_TO_PLAY
    if any(play.draws_cards for play in cards.drafted):  # whoever draws cards wants to see them
        buttons = _later(session, ENTER), Button(_pass_id(session), "Play only these", done, keys=_PASS_KEYS)
    else:
        buttons = Button(_pass_id(session), "Done", done, keys=keys), _later(session)
    return CardPrompt("play any cards", words, buttons)


def _later(session: BattleSession, keys: tuple[int, ...] = ()) -> Button:
    """Return the button that has the player asked again, once the enemy has drawn."""
    action = partial(session.cards.finish, Ending.ASK_AGAIN)
    if session.cards.drafted:
        tip = f"Once {_enemy(session)} has drawn, these are played and you may choose more"
        return Button("cards/later", "Play these, choose more later", action, keys=keys, tip=tip)
    tip = f"See how many cards {_enemy(session)} discards before you play any"
    return Button("cards/later", "Decide after they draw", action, keys=keys, tip=tip)


def _after_their_plays(session: BattleSession) -> Button:
    """Return the button with which the second player keeps their hand, and sees the first one's plays."""
    tip = f"Discard nothing, and see what {_enemy(session)} plays before you choose"
    return Button("cards/later", "Decide after they play", session.cards.draw, tip=tip)


def _aiming(session: BattleSession, aim: CardAim) -> CardPrompt:
    cards, question = session.cards, f"play {aim.card.name}"
    if aim.is_dragged:
        where = "a marked target, or on its name at the left" if aim.reach.targets else "the table"
        waiting = Button("cards/play", "Play", None, keys=ENTER)
        return CardPrompt(question, f"Let go on {where}.", (waiting,))
    keep = Button("cards/keep", "Keep the card", cards.cancel, tip="Esc")
    if aim.draft is None:
        play = Button("cards/play", "Play", None, keys=ENTER)
        return CardPrompt(question, "No target is a good one. Click one if you want to.", (play, keep))
    play = Button("cards/play", f"Play on {aim.draft.label}", cards.confirm, keys=ENTER)
    return CardPrompt(question, f"{aim.draft.doubt or 'Or click another target'}.", (play, keep))


def _pass_id(session: BattleSession) -> str:
    """Return the id by which hints and lessons point at the pending decision's pass."""
    assert session.view.decision is not None
    return button_for(session.view.decision.passes()[0])


def _enemy(session: BattleSession) -> str:
    return session.scene.sides[1 - session.side].name
