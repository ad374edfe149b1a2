"""What the prompt bar says, and which buttons it offers."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import pygame

from game.draw.palette import with_symbol
from game.engine.answers import Pick
from game.engine.decisions import Choose, Option
from game.engine.game import StandingOrder
from game.engine.verdict import Verdict, refused
from game.match.computer import ComputerTurn
from game.match.players import describe_player
from game.ui.battle.bars.button import Button
from game.ui.battle.bars.card_prompt import card_prompt
from game.ui.battle.bars.chips import chips_of
from game.ui.battle.bars.order_buttons import order_buttons
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.base import button_for
from game.ui.battle.tools.order import OrderTool
from game.ui.by_identity import ByIdentity
from game.ui.widgets import ENTER

# The screen takes Space itself, since a button cannot tell a tap from a hold.
_SKIP_TIP = "Hold Space to hurry"
_NOTHING_DRAFTED = refused("", "Nothing is chosen yet. Click your choice on the table, or press its button")


@dataclass(frozen=True)
class BarContents:
    """What the bar says."""

    title: str
    words: str
    buttons: tuple[Button, ...]  # from right to left
    side: int | None = None
    is_waiting: bool = False  # a person has to answer
    is_computers: bool = False  # it tells what the computer is doing
    notice: Verdict | None = None  # a refusal or news, which takes the place of the words
    is_proposing: bool = False  # what Enter will do is still being worked out

    @property
    def redraw_key(self) -> Hashable:
        buttons = tuple(
            (button.id, button.label, bool(button.verdict), button.keys) for button in self.buttons
        )
        return self.title, self.words, buttons, ByIdentity(self.notice), self.is_proposing


def contents_of(session: BattleSession) -> BarContents:
    """Return what the bar should say while no animation plays."""
    contents, instrument = _decision_contents(session), session.instruments.current
    return replace(
        contents,
        words=instrument.hint if instrument else contents.words,
        buttons=(*contents.buttons, *_hint_and_undo(session)),
        notice=session.refusal,
    )


def skip_button(session: BattleSession) -> Button:
    """Return the button that skips an animation. Against the computer it does not take Enter."""
    if session.match.is_hotseat:
        return Button("skip", "Space skips", session.animator.skip, keys=ENTER, tip=_SKIP_TIP)
    return Button("skip", "Space skips", session.scheduler.skip_ahead, tip=_SKIP_TIP)


def _hint_and_undo(session: BattleSession) -> Iterator[Button]:
    if session.can_hint:
        tip = "What the computer would do, and why. Key: I"
        yield Button("ask hint", "Hint", session.ask_for_hint, keys=(pygame.K_i,), tip=tip)
    if session.cards.has_draft:
        yield Button("undo", "Undo", session.undo, tip="Take back your last choice of a card. Key: Ctrl+Z")
    elif session.has_drafted_orders:
        yield Button("undo", "Undo", session.undo, tip="Take back the order being drafted. Key: Ctrl+Z")
    elif session.match.can_undo:
        yield Button(
            "undo", "Undo", session.undo, tip=lambda: f"Take back: {session.match.undo_words()}. Key: Ctrl+Z"
        )
    else:
        yield Button("undo", "Undo", None, tip="There is nothing to take back")


def _decision_contents(session: BattleSession) -> BarContents:
    prompt, turn = session.view.prompt, session.match.computer_turn
    if prompt is None:
        outcome = session.view.outcome
        assert outcome is not None
        result = Button("result", "See the result", session.show_result, keys=ENTER)
        return BarContents(outcome.headline, outcome.reason, (result,))
    if (cards := card_prompt(session)) and (holder := session.view.side) is not None:
        title = with_symbol(holder, f"{session.scene.sides[holder].name}: {cards.question}")
        return BarContents(title, cards.words, cards.buttons, holder, is_waiting=True)
    if turn:
        return _computer_turn_contents(session, turn, prompt.third_person_title or prompt.title)
    side = session.side if session.view.side is None else session.view.side
    greeting = "Over to you, " if session.view.side is not None and not session.match.is_hotseat else ""
    question, hint = prompt.title, prompt.hint
    if isinstance(tool := session.tool, OrderTool) and (order := tool.draft.current):
        if words := tool.description.words:
            question, hint = words.question, words.hint
        buttons = *order_buttons(session, tool, order), *_buttons_to_end_the_go(session, tool)
        if session.hints.panel and session.hints.panel.is_drafted:  # Enter takes the hint
            buttons = tuple(replace(button, keys=()) for button in buttons)
    else:
        buttons = *_answer_buttons(session), *_stop_asking_buttons(session, prompt.topic)
    title = with_symbol(side, f"{greeting}{session.scene.sides[side].name}: {question}")
    is_proposing = session.draft is not None and session.draft.is_proposing
    return BarContents(title, hint, buttons, side, is_waiting=True, is_proposing=is_proposing)


def _buttons_to_end_the_go(session: BattleSession, tool: OrderTool) -> Iterator[Button]:
    """Yield the pass of a decision of who acts, such as ending the battlegroup, while nothing is drafted."""
    prompt = session.view.prompt
    if prompt and prompt.picks_who_acts and not tool.draft.is_touched:
        shown = (option for option in session.options if option.has_button and not option.card)
        yield from (_option_button(session, option, ()) for option in shown if option.is_pass)


def _option_button(session: BattleSession, option: Option, keys: tuple[int, ...]) -> Button:
    action = partial(session.answer, Pick(option.id))
    return Button(f"option/{option.id}", option.label, action, option.verdict, keys, option)


def _computer_turn_contents(session: BattleSession, turn: ComputerTurn, title: str) -> BarContents:
    side, intention = session.side, turn.intention
    player = describe_player(session.match.players[side])
    name = with_symbol(side, f"{session.scene.sides[side].name}, the {player}")
    if turn.error:
        buttons = (
            Button("computer/default", "Play a simple answer", session.computer.play_now, keys=ENTER),
            Button(
                "computer/retry", "Let it try again", partial(session.change_players, session.match.players)
            ),
            Button("players", "Take its seat", session.choose_players),
        )
        return BarContents(f"{name}, could not decide: {title}", turn.error, buttons, side, is_waiting=True)
    if session.hand.is_open and not session.hand.is_screen_up:
        words = "It waits while you look at your cards."
    elif intention and intention.reason is not None:
        words = f"{intention.label} {intention.reason}"
    else:
        words = turn.news or (intention.label if intention else "") or "Thinking…"
    if session.computer.is_paused:
        words = f"Paused. {words}"
    heading = f"{name}, is {turn.activity}" if turn.activity else f"{name}: {title}"
    return BarContents(heading, words, pacing_buttons(session), side, is_computers=True)


def pacing_buttons(session: BattleSession) -> tuple[Button, ...]:
    """Return the buttons that pace the computer.

    None takes Enter, which a moment later would answer for the player.
    """
    computer = session.computer
    return (
        skip_button(session),
        Button(
            "pause", "Resume" if computer.is_paused else "Pause", computer.toggle_pause, keys=(pygame.K_k,)
        ),
        Button("players", "Players", session.choose_players),
    )


def _answer_buttons(session: BattleSession) -> tuple[Button, ...]:
    """Return a button for every way to answer, from right to left. The primary one takes Enter."""
    decision = session.view.decision
    is_choice = isinstance(decision, Choose)
    # A card is picked in the hand, and so has no button here.
    shown = [option for option in session.options if option.has_button and not option.card]
    if decision and decision.prompt.is_listed:  # the left panel has the rest
        shown = [option for option in shown if option.is_pass or option is shown[0]]
    keys = {option.id: (pygame.K_p,) for option in shown if option.is_pass}
    if is_choice:
        keys |= _number_keys(session, [option for option in shown if not option.is_pass])
    options = [_option_button(session, option, keys.get(option.id, ())) for option in shown]
    offers = [
        Button(
            f"offer/{offer.id}",
            offer.label,
            partial(session.take_offer, offer.id),
            offer.verdict,
            (),
            offer.verdict,
        )
        for offer in session.tool.offers
    ]
    if is_choice:  # an option that is drafted has its offer's button instead
        drafted = {button_for(offer.answer) for offer in session.tool.offers}
        options = [button for button in options if button.id not in drafted]
    buttons = offers + (options[::-1] if is_choice else options)
    if session.hints.panel and session.hints.panel.is_drafted:  # Enter takes the hint
        return tuple(buttons)
    if session.draft and session.draft.is_proposing:  # which of them takes Enter is known a moment later
        return tuple(buttons)
    if (primary := _primary_of(session, offers, options)) is None:
        primary = Button("confirm", "Confirm", partial(session.refuse, _NOTHING_DRAFTED), _NOTHING_DRAFTED)
        buttons.insert(0, primary)
    return tuple(
        replace(button, keys=(*button.keys, *ENTER)) if button is primary else button for button in buttons
    )


def _primary_of(session: BattleSession, offers: list[Button], options: list[Button]) -> Button | None:
    """Return the button that takes Enter. It never forfeits anything, or throws a drafted move away."""
    decision, tool = session.view.decision, session.tool
    likely = [button for button, offer in zip(offers, tool.offers, strict=True) if offer.is_likely]
    harmless = {button_for(Pick(option.id)): option for option in session.options if not option.forfeits}
    if isinstance(decision, Choose):
        prepared = session.draft.start.decision if session.draft and not session.draft.orders else None
        default = button_for((prepared or decision).default())
        others = [button for button in options if button.id in harmless] if default in harmless else []
        others.sort(key=lambda button: button.id != default)
    elif tool.ghosts and (likely or any(len(route.path) > 1 for route in tool.ghosts)):
        others = []
    else:
        others = [button for button in options if button.id in harmless and harmless[button.id].is_pass]
    last_resort = next(iter(likely or offers), None)  # if it is refused, pressing it says why
    return next((button for button in (*likely, *others) if button.verdict), last_resort)


def _number_keys(session: BattleSession, options: list[Option]) -> dict[str, tuple[int]]:
    """Return the number keys of the first nine options, by id. A battlegroup has the number of its chip."""
    ids = [option.id for option in options]
    chip_ids = [chip.group.id for chip in chips_of(session.scene.sides[session.side])]
    in_order = chip_ids if set(ids) <= set(chip_ids) else ids
    return {name: (pygame.K_1 + place,) for place, name in enumerate(in_order[:9]) if name in ids}


def _stop_asking_buttons(session: BattleSession, topic_id: str) -> Iterator[Button]:
    """Yield a button that sets the standing order on the prompt's topic, if only one order is possible."""
    for topic in session.match.topics_for(session.side):
        if topic.id != topic_id or (topic.accept and topic.decline):
            continue
        order = StandingOrder.ACCEPT if topic.accept else StandingOrder.DECLINE
        tip = f"Sets {topic.title} to {topic.accept or topic.decline} for your side. The roster sets it back."
        yield Button(
            "stop asking", "Stop asking", partial(session.give_order, session.side, topic_id, order), tip=tip
        )
