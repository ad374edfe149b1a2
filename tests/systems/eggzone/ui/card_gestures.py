"""Gives Egg Zone's card decisions their answers through the window, with as few inputs as a person needs."""

from dataclasses import dataclass, field

import pygame

from game.bot.snapshot import advice_for, take_snapshot
from game.engine.game import Game
from game.match.answer_preview import option_for
from game.systems.eggzone.rules.decisions.prompts import PromptKind


@dataclass
class _Wishes:
    discards: list = field(default_factory=list)  # cards
    plays: list = field(default_factory=list)  # each a card, a use, and the id of any target


def card_answers(game, bot):
    """Return a bot's answers to the card decisions that come next, for both sides, without changing the game.

    They are those of the whole opening of a turn, or else any that it plays before its next battlegroup.
    """
    copy, answers = _copy_of(game), []
    is_opening = game.decision.prompt.is_about_cards
    kinds = (PromptKind.DISCARD, PromptKind.CARDS) if is_opening else (PromptKind.BATTLEGROUP,)
    while copy.decision and copy.decision.prompt.kind in (*kinds, PromptKind.CARD_TARGET):
        answer = advice_for(take_snapshot(copy), bot).answer
        if copy.decision.prompt.kind is PromptKind.BATTLEGROUP and not option_for(answer, copy.decision).card:
            break
        answers.append(answer)
        copy.answer(answer)
    return answers


def give_card_answers(driver, answers):
    """Give some answers, as `card_answers` returns them, and return the number of clicks, drags and keys.

    The answers of a side that the computer plays are left to it.
    """
    wishes, session, inputs = _wishes_in(driver.game, answers), driver.session, 0
    while session.match.card_time or (session.cards.may_play and wishes[session.side].plays):
        _give_one_input(driver, wishes[session.view.side])
        driver.wait()
        inputs += 1
    return inputs


def _give_one_input(driver, wishes):
    session = driver.session
    cards, hand, time = session.cards, session.view.hand, session.match.card_time
    if not session.hand.is_open:
        driver.click("cards/look" if time else "hand")
    elif wishes.discards and cards.may_discard:
        driver.click(f"hand/{hand.index(wishes.discards.pop())}/whole")
    elif wishes.plays and _can_play(session, *wishes.plays[0]):
        card, use, target = wishes.plays.pop(0)
        if target:
            drag_to_list(driver, f"hand/{hand.index(card)}/{use}", target)
        else:
            driver.click(f"hand/{hand.index(card)}/{use}")
    elif wishes.plays and not cards.may_discard:  # it depends on what a drafted play will do
        driver.click("cards/later")
    else:
        driver.key(pygame.K_p)


def _can_play(session, card, use, target):
    if card not in session.view.hand:
        return False
    reach = session.cards.reach(session.view.hand.index(card), use)
    return bool(reach.verdict) and target in (None, *(each.id for each in reach.targets))


def drag_to_list(driver, use, target):
    """Drag a use of a card onto a target's row, which appears in the roster's place as the drag begins."""
    start, row = driver.pixel(use), f"choice/{target}"
    driver.post(pygame.MOUSEMOTION, pos=start)
    driver.now += 1
    driver.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel("panel/left"))
    scroll = driver.app.ui.scrolls["choices"]
    for turn in (1, -1):  # a long list is scrolled with the wheel: to its top, and then down
        while not driver.has(row) and (scroll.offset > 0 if turn == 1 else scroll.offset < scroll.max_offset):
            driver.post(pygame.MOUSEWHEEL, x=0, y=turn)
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel(row))
    driver.post(pygame.MOUSEBUTTONUP, pos=driver.pixel(row), button=pygame.BUTTON_LEFT)
    driver.clicks += 1


def _wishes_in(game, answers):
    """Return what each side discards and plays in some answers."""
    copy, wishes = _copy_of(game), (_Wishes(), _Wishes())
    for answer in answers:
        prompt, option = copy.decision.prompt, option_for(answer, copy.decision)
        own, hand = wishes[prompt.side], copy.scene.sides[prompt.side].hand
        if prompt.kind is PromptKind.CARD_TARGET:
            own.plays[-1][2] = option.id
        elif option.card and prompt.kind is PromptKind.DISCARD:
            own.discards.append(hand[option.card[0]])
        elif option.card:
            own.plays.append([hand[option.card[0]], option.card[1], None])
        copy.answer(answer)
    return wishes


def _copy_of(game):
    return Game(game.ruleset, game.setup, game.step)
