"""The bar under the table: whose decision it is, and every way to answer."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.engine.answers import Pick
from game.engine.decisions import Choose, Option
from game.engine.game import StandingOrder
from game.engine.verdict import ALLOWED, Verdict
from game.match.computer import ComputerTurn
from game.match.players import describe_player
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.base import button_for
from game.ui.widgets import ENTER, Action, Ui, trimmed

# The screen takes Space itself, since a button cannot tell a tap from a hold.
_SKIP_TIP = "Space skips. Hold it to hurry"


@dataclass(frozen=True)
class _Button:
    id: str
    label: str
    action: Action
    verdict: Verdict = ALLOWED
    keys: tuple[int, ...] = ()
    subject: object = None
    tip: str = ""


@dataclass(frozen=True)
class BarContents:
    """What the bar under the table says."""

    title: str
    words: str
    buttons: tuple[_Button, ...]  # from right to left
    side: int | None = None
    is_waiting: bool = False  # a person has to answer

    @property
    def redraw_key(self) -> Hashable:
        buttons = tuple(
            (button.id, button.label, bool(button.verdict), button.keys) for button in self.buttons
        )
        return self.title, self.words, buttons


def contents_of(session: BattleSession) -> BarContents:
    """Return what the bar should say at this moment."""
    prompt, turn = session.view.prompt, session.match.computer_turn
    if session.playback:
        skip = _Button("skip", "Skip the animation", session.animator.skip, keys=ENTER, tip=_SKIP_TIP)
        return BarContents(
            session.playback.caption, "", (skip,) if session.match.is_hotseat else _pacing_buttons(session)
        )
    if prompt is None:
        outcome = session.view.outcome
        assert outcome is not None
        result = _Button("result", "See the result", session.show_result, keys=ENTER)
        return BarContents(outcome.headline, outcome.reason, (result,))
    if turn:
        return _computer_turn_contents(session, turn, prompt.third_person_title or prompt.title)
    side = session.side if session.view.side is None else session.view.side
    greeting = "Over to you, " if session.view.side is not None and not session.match.is_hotseat else ""
    title = f"{palette.SYMBOLS[side]} {greeting}{session.scene.sides[side].name}: {prompt.title}"
    buttons = *_answer_buttons(session), *_stop_asking_buttons(session, prompt.topic)
    return BarContents(title, prompt.hint, buttons, side, is_waiting=True)


def draw_prompt_bar(ui: Ui, rect: FRect, session: BattleSession, contents: BarContents) -> None:
    """Draw the bar. It is in a side's colour only while it waits for a person."""
    ink = palette.TEXT if contents.side is None else ui.sides[contents.side]
    colour = ink if contents.is_waiting else palette.DIM
    tint = 0.22 if contents.is_waiting and not session.match.is_hotseat else 0.1
    ui.box(rect, palette.mix(palette.PANEL, colour, tint), colour, 9)
    line = FRect(rect.x + 14, rect.y + 7, rect.w - 28, 22)
    row = FRect(rect.x + 10, rect.bottom - 44, rect.w - 20, 36)
    ui.add("prompt", line, label=contents.title)
    ui.text(contents.title, line, 15, ink, True)
    _draw_help_line(
        ui,
        line.move(0, 20),
        session,
        session.instruments.current.hint if session.instruments.current else contents.words,
    )

    can_undo = session.match.can_undo
    ui.button(
        "undo",
        trimmed(row, right=row.w - 62),
        "Undo",
        session.undo if can_undo else None,
        tip="Ctrl+Z" if can_undo else "There is nothing to take back",
        size=13,
    )
    row = trimmed(row, left=68)
    if session.can_hint:
        tip = "What the computer would do, and why. Key: I"
        hint = trimmed(row, right=row.w - 54)
        ui.button("ask hint", hint, "Hint", session.ask_for_hint, tip=tip, keys=(pygame.K_i,), size=13)
        row = trimmed(row, left=60)
    _draw_buttons(ui, trimmed(row, left=8), list(contents.buttons), colour)


def _computer_turn_contents(session: BattleSession, turn: ComputerTurn, title: str) -> BarContents:
    side, intention = session.side, turn.intention
    player = describe_player(session.match.players[side])
    name = f"{palette.SYMBOLS[side]} {session.scene.sides[side].name}, the {player}"
    if turn.error:
        buttons = (
            _Button("computer/default", "Play a simple answer", session.computer.play_now, keys=ENTER),
            _Button(
                "computer/retry", "Let it try again", partial(session.change_players, session.match.players)
            ),
            _Button("players", "Take its seat", session.choose_players),
        )
        return BarContents(f"{name}, could not decide: {title}", turn.error, buttons, side, is_waiting=True)
    if session.hand.is_open:
        words = "It waits while you look at your cards."
    elif intention and intention.reason is not None:
        words = f"{intention.label}. {intention.reason}"
    else:
        words = turn.news or (intention.label if intention else "") or "Thinking…"
    if session.computer.is_paused:
        words = f"Paused. {words}"
    return BarContents(f"{name}: {title}", words, _pacing_buttons(session), side)


def _pacing_buttons(session: BattleSession) -> tuple[_Button, ...]:
    """Return the buttons that pace the computer.

    None takes Enter, which a moment later would answer for the player.
    """
    computer = session.computer
    return (
        _Button("skip", "Skip ahead", session.scheduler.skip_ahead, tip=_SKIP_TIP),
        _Button(
            "pause", "Resume" if computer.is_paused else "Pause", computer.toggle_pause, keys=(pygame.K_k,)
        ),
        _Button("players", "Players", session.choose_players),
    )


def _draw_help_line(ui: Ui, line: FRect, session: BattleSession, text: str) -> None:
    """Draw the line under the title. A refusal, with a link to its rule, replaces the usual text."""
    if (notice := session.notice) is not None:
        if notice.rule:
            open_rule = partial(session.navigator.open_rule, notice.rule)
            line = trimmed(line, right=ui.link("notice/rule", line, notice.rule, open_rule) + 10)
        text = notice.text
    ui.add("hint", line, tip=text if ui.width_of(text, 12.5) > line.w else "", label=text)
    ui.text(text, line, 12.5, palette.DIM if notice is None else palette.BAD)


def _answer_buttons(session: BattleSession) -> tuple[_Button, ...]:
    """Return a button for every way to answer, from right to left. The primary one takes Enter."""
    decision = session.view.decision
    is_choice = isinstance(decision, Choose)
    # A card is picked in the hand, and so has no button here.
    shown = [option for option in session.options if option.has_button and not option.card]
    if decision and decision.prompt.is_listed:  # the left panel has the rest
        shown = [option for option in shown if option.is_pass or option is shown[0]]
    keys = {option.id: (pygame.K_p,) for option in shown if option.is_pass}
    if is_choice:
        numbered = [option for option in shown if not option.is_pass][:9]
        keys |= {option.id: (pygame.K_1 + i,) for i, option in enumerate(numbered)}
    options = [
        _Button(
            f"option/{option.id}",
            option.label,
            partial(session.answer, Pick(option.id)),
            option.verdict,
            keys.get(option.id, ()),
            option,
        )
        for option in shown
    ]
    offers = [
        _Button(
            f"offer/{offer.id}",
            offer.label,
            partial(session.take_offer, offer.id),
            offer.verdict,
            (),
            offer.verdict,
        )
        for offer in session.tool.offers
    ]
    likely = [button for button, offer in zip(offers, session.tool.offers, strict=True) if offer.is_likely]
    passes = [button for button, option in zip(options, shown, strict=True) if option.is_pass or is_choice]
    defaults = [
        button for button in options if decision and is_choice and button.id == button_for(decision.default())
    ]
    primary = next((button for button in [*likely, *defaults, *passes] if button.verdict), None)
    buttons = options[::-1] + offers if is_choice else offers + options
    if session.hints.panel and session.hints.panel.is_drafted:  # Enter takes the hint
        return tuple(buttons)
    primary = buttons[0] if len(buttons) == 1 else primary
    return tuple(
        replace(button, keys=(*button.keys, *ENTER)) if button is primary else button for button in buttons
    )


def _stop_asking_buttons(session: BattleSession, topic_id: str) -> Iterator[_Button]:
    """Yield a button that sets the standing order on the prompt's topic, if only one order is possible."""
    for topic in session.match.topics_for(session.side):
        if topic.id != topic_id or (topic.accept and topic.decline):
            continue
        order = StandingOrder.ACCEPT if topic.accept else StandingOrder.DECLINE
        tip = f"Sets {topic.title} to {topic.accept or topic.decline} for your side. The roster sets it back."
        yield _Button(
            "stop asking", "Stop asking", partial(session.give_order, session.side, topic_id, order), tip=tip
        )


def _draw_buttons(ui: Ui, row: FRect, buttons: list[_Button], colour: palette.Colour) -> None:
    """Draw buttons from the right, in the order given, narrowing them all alike if they must."""
    while sum(widths := [_button_width(ui, button) for button in buttons]) + 6 * len(buttons) > row.w:
        # A refused option is in the roster too, so it is the first to give up its room.
        refused = [button for button in buttons if not button.verdict and isinstance(button.subject, Option)]
        if not refused:
            break
        buttons = [button for button in buttons if button is not refused[0]]
    room = row.w - 6 * (len(buttons) - 1)
    padding = min(max((room - sum(widths)) / len(buttons), 0), 24)
    squeeze = min(room / sum(widths), 1)
    right = row.right
    for button, width in zip(buttons, widths, strict=True):
        rect = FRect(0, row.y, width * squeeze + padding, row.h).move_to(right=right)
        ui.button(
            button.id,
            rect,
            button.label,
            button.action,
            accent=colour if ENTER[0] in button.keys else None,
            tip=_tip_for(button, is_squeezed=squeeze < 1),
            keys=button.keys,
            size=13 if squeeze == 1 else 12,
            dimmed=not button.verdict,
            subject=button.subject,
        )
        right = rect.left - 6


def _tip_for(button: _Button, is_squeezed: bool) -> str:
    if not button.verdict:
        return str(button.verdict)
    if button.tip:
        return button.tip
    if is_squeezed:  # its label may be cut short
        return button.label
    return next((f"Key: {pygame.key.name(key).upper()}" for key in button.keys if key not in ENTER), "")


def _button_width(ui: Ui, button: _Button) -> float:
    label = f"{button.label} ⏎" if ENTER[0] in button.keys else button.label
    return ui.width_of(label, 13, True) + 14
