"""Discarding and playing the cards that the computer would."""

from dataclasses import dataclass, field

import pygame

from counting.choices import Computer
from counting.gestures import Table
from counting.hands import Hands
from game.engine.cards import HandCard
from game.engine.game import AnyGame, Game
from game.match.answer_preview import option_for
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.table.measure import Point
from game.ui.battle.session import BattleSession

_BEFORE_A_BATTLEGROUP = PromptKind.BATTLEGROUP, PromptKind.CARD_TARGET


@dataclass
class Play:
    """One use of a card, with the id of its target if it has one."""

    card: HandCard
    use: int
    target: str = ""


@dataclass
class Intentions:
    """What one side has still to do with its cards."""

    discards: list[HandCard] = field(default_factory=list)
    plays: list[Play] = field(default_factory=list)


def give_cards(hands: Hands, computer: Computer) -> bool:
    """Go through a turn's card screens, or play cards before a battlegroup. Return whether there were any."""
    session, hands.purpose = hands.window.session, "Cards"
    if not (session.match.card_time or session.cards.may_play):
        return False
    intentions, inputs_before = intentions_in(hands.window.game, computer), hands.inputs.total()
    while session.match.card_time or (session.cards.may_play and intentions[session.side].plays):
        _give_one_input(hands, intentions[session.view.side or 0])
    is_interrupted = _is_opening(hands.window.game)  # by a question that one of the cards has raised
    if not is_interrupted and any(side.discards or side.plays for side in intentions):
        hands.miss("cards were left unplayed")
    return hands.inputs.total() > inputs_before


def intentions_in(game: AnyGame, computer: Computer) -> tuple[Intentions, Intentions]:
    """Return what the computer does for each side at the card decisions that come next."""
    assert game.decision is not None
    trial, intentions = Game(game.ruleset, game.setup, game.step), (Intentions(), Intentions())
    is_still_due = _is_opening if game.decision.prompt.is_about_cards else _is_before_a_battlegroup
    while (decision := trial.decision) and is_still_due(trial):
        side, kind = decision.prompt.side, decision.prompt.kind
        answer = computer.answer_in(trial)
        option, hand = option_for(answer, decision), trial.scene.sides[side].hand or ()
        if option and kind is PromptKind.CARD_TARGET:
            intentions[side].plays[-1].target = option.id
        elif option and option.card and kind is PromptKind.DISCARD:
            intentions[side].discards.append(hand[option.card[0]])
        elif option and option.card:
            intentions[side].plays.append(Play(hand[option.card[0]], option.card[1]))
        elif kind is PromptKind.BATTLEGROUP:
            break
        trial.answer(answer)
    return intentions


def _is_opening(game: AnyGame) -> bool:
    """Return whether either side may still discard, or play cards to open the turn."""
    return any(game.ruleset.card_time(game.now, side) for side in (0, 1))


def _is_before_a_battlegroup(game: AnyGame) -> bool:
    return game.decision is not None and game.decision.prompt.kind in _BEFORE_A_BATTLEGROUP


def _give_one_input(hands: Hands, intentions: Intentions) -> None:
    session = hands.window.session
    hand = session.view.hand or ()
    if not session.hand.is_open and not intentions.discards and hands.window.has("cards/draw"):
        hands.click("cards/draw")
    elif not session.hand.is_open:
        hands.click("cards/look" if session.match.card_time else "hand")
    elif intentions.discards and session.cards.may_discard:
        hands.click(f"hand/{hand.index(intentions.discards.pop())}/whole")
    elif intentions.plays and _can_be_played(session, intentions.plays[0]):
        play = intentions.plays.pop(0)
        use = f"hand/{hand.index(play.card)}/{play.use}"
        if play.target:
            hands.drag_a_card(use, f"choice/{play.target}", _spot_of(hands, play))
        else:
            hands.click(use)
    elif intentions.plays and not session.cards.may_discard:  # it depends on what a drafted play will do
        hands.click("cards/later")
    else:
        hands.key(pygame.K_p)


def _spot_of(hands: Hands, play: Play) -> Point | None:
    """Return a point of the table at which the mouse is on a card's target, if that is a squad in view."""
    session, table = hands.window.session, Table(hands.window)
    targets = session.cards.reach((session.view.hand or ()).index(play.card), play.use).targets
    pieces = next(target.pieces for target in targets if target.id == play.target)
    spots = filter(None, map(table.spot_of, pieces))
    return next((spot for spot in spots if table.cursor(spot).piece in pieces), None)


def _can_be_played(session: BattleSession, play: Play) -> bool:
    hand = session.view.hand or ()
    if play.card not in hand:
        return False
    reach = session.cards.reach(hand.index(play.card), play.use)
    return bool(reach.verdict) and play.target in ("", *(target.id for target in reach.targets))
