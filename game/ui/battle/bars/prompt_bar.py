"""The bar at the foot of the table: whose decision it is, and every way to answer."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.engine.decisions import Option
from game.ui.battle.bars.button import Button
from game.ui.battle.bars.prompt_contents import BarContents, contents_of, pacing_buttons, skip_button
from game.ui.battle.session import BattleSession
from game.ui.stat_card import RULE_WIDTH
from game.ui.widgets import ENTER, RULE_SIGN, Column, Ui, trimmed

_PAD, _TEXT_PAD, _BUTTON_GAP = 11, 15, 7
_BUTTON_HEIGHT, _BUTTON_SIZE = 38, 13.5
_APART_HEIGHT = 30
_TITLE_SIZE, _TITLE_LINE = 15, 21
_WORDS_SIZE, _WORDS_LINE = 12.5, 16.5
_NARROWEST, _NARROWEST_TEXT = 520, 240
_COMPUTER_WIDTH = 840  # its words change with every decision, and the bar would twitch if it followed them
_ROOMY = 880
_SLACK = 40  # words break only at spaces, so two lines need more than half of the width of one
_WIDTH_STEP = 40
_PILL_WORDS, _PILL_HEIGHT = "Space skips  ·  hold to hurry", 38


@dataclass(frozen=True)
class _Layout:
    """How the bar is arranged. Its words are beside its buttons, or else above them."""

    size: tuple[float, float]
    title: tuple[str, ...]
    words: tuple[str, ...]
    text_width: float
    rows: tuple[tuple[Button, ...], ...]  # from the bottom up, each from right to left
    is_stacked: bool
    apart: Button | None  # one that forfeits something, at the left end, far from where Confirm and Skip go


class PromptBar:
    """The bar, which is only as large as its contents, and the pill that replaces it in an animation."""

    def __init__(self, session: BattleSession) -> None:
        self._session = session
        self._contents: BarContents | None = None  # None while it is a pill
        self._layout: _Layout | None = None
        self._key: Hashable = None
        self._decision: Hashable = None  # the one for which the layout was made

    def arrange(self, ui: Ui, room: FRect, is_watching: bool) -> FRect:
        """Work out what the bar holds, and return where it goes."""
        session = self._session
        contents = self._contents = (
            self._held_contents(is_watching) if session.playback else contents_of(session)
        )
        if contents is None:
            return FRect(0, 0, self._pill_width(ui), _PILL_HEIGHT).move_to(midbottom=room.midbottom)
        decision = session.tool, room.w, ui.scale
        key = decision, session.redraw_key, contents.redraw_key
        layout = self._layout
        if layout and not contents.buttons and key != self._key:
            layout = replace(_arranged(ui, contents, layout.size[0], layout.size[0]), size=layout.size)
        elif layout is None or key != self._key:
            # Within one decision the bar never narrows, so that a drag does not shake its buttons about.
            narrowest = layout.size[0] if layout and decision == self._decision else 0
            was_stacked = layout is not None and layout.is_stacked
            layout, self._decision = _arranged(ui, contents, room.w, narrowest), decision
            if layout.is_stacked and not was_stacked:  # the room that its words had would only hide the table
                layout = _arranged(ui, contents, room.w, 0)
        self._layout, self._key = layout, key
        return FRect((0, 0), layout.size).move_to(midbottom=room.midbottom)

    def _held_contents(self, is_watching: bool) -> BarContents | None:
        """Return what stays of the bar during an animation, or None if it gives way to the pill."""
        if self._session.hand.is_screen_up and not self._session.match.computer_turn:
            return contents_of(self._session)  # the cards can be played meanwhile, so Enter keeps its meaning
        if (held := self._contents) and held.is_computers:  # its words stay while it is seen to act on them
            pacing = pacing_buttons(self._session)
            return replace(held, buttons=(*pacing, *held.buttons[len(pacing) :]))
        if held and not is_watching:  # a brief animation leaves the bar in place, with nothing to answer
            return replace(held, words=_PILL_WORDS, notice=None, buttons=(), is_waiting=False)
        return None

    def draw(self, ui: Ui, rect: FRect) -> None:
        """Draw the bar where `arrange` put it."""
        if self._contents and self._layout:
            ui.floating_panel(
                "prompt", rect, self._key, partial(self._draw_bar, ui, rect, self._contents, self._layout)
            )
        else:
            key = tuple(button.label for button in self._pill_buttons)
            ui.floating_panel("prompt", rect, key, partial(self._draw_pill, ui, rect))

    @property
    def _pill_buttons(self) -> tuple[Button, ...]:
        """The buttons beside the pill's words, which pace the computer if it plays next."""
        session = self._session
        buttons = pacing_buttons(session) if session.match.computer_turn else ()
        return tuple(button for button in buttons if button.id != skip_button(session).id)

    def _pill_width(self, ui: Ui) -> float:
        buttons = sum(_button_width(ui, button) + _BUTTON_GAP for button in self._pill_buttons)
        return ui.width_of(_PILL_WORDS, 13) + 2 * _TEXT_PAD + buttons

    def _draw_pill(self, ui: Ui, rect: FRect) -> None:
        ui.box(rect, radius=10)
        words = FRect(rect.topleft, (ui.width_of(_PILL_WORDS, 13) + 2 * _TEXT_PAD, rect.h))
        skip = skip_button(self._session)
        is_hovered = ui.add(skip.id, words, skip.action, keys=skip.keys, label=_PILL_WORDS, may_repeat=True)
        ui.text(_PILL_WORDS, words, 13, palette.WHITE if is_hovered else palette.DIM, align="centre")
        _draw_row(ui, rect.inflate(-10, -10), self._pill_buttons, palette.DIM)

    def _draw_bar(self, ui: Ui, rect: FRect, contents: BarContents, layout: _Layout) -> None:
        """Draw the bar. It is in a side's colour only while it waits for a person."""
        session = self._session
        ink = ui.side_colour(contents.side)
        colour = ink if contents.is_waiting else palette.DIM
        tint = 0.14 if contents.is_waiting and not session.match.is_hotseat else 0.04
        ui.box(
            rect, palette.mix(palette.PANEL, colour, tint), ink if contents.is_waiting else palette.BORDER, 11
        )
        if not contents.buttons:
            skip = skip_button(session)
            ui.add(skip.id, rect, skip.action, keys=skip.keys, label=_PILL_WORDS, may_repeat=True)
        if contents.is_proposing:  # no button takes Enter yet, but the key must not be lost
            ui.add("early confirm", FRect(rect.topleft, (1, 1)), session.confirm, keys=ENTER)
        top = (
            rect.y + _PAD - 2
            if layout.is_stacked
            else rect.centery - _text_height(layout.title, layout.words) / 2
        )
        if layout.apart:
            height = _text_height(layout.title, layout.words) if layout.is_stacked else _BUTTON_HEIGHT
            middle = top + height / 2 if layout.is_stacked else rect.centery
            _draw_apart(ui, FRect(rect.x, middle - height / 2, rect.w, height), layout.apart)
        column = Column(rect.x + _width_apart(ui, layout.apart) + _TEXT_PAD, top, layout.text_width, rect)
        title = FRect(column.x, column.y, column.width, _TITLE_LINE * len(layout.title))
        ui.add("prompt", title, label=contents.title)
        for line in layout.title:
            ui.text(line, column.take(_TITLE_LINE), _TITLE_SIZE, ink, True)
        self._draw_words(ui, column, contents, layout.words)
        row = FRect(rect.x + _PAD, rect.bottom - _PAD - _BUTTON_HEIGHT, rect.w - 2 * _PAD, _BUTTON_HEIGHT)
        for buttons in layout.rows:
            _draw_row(ui, row, buttons, colour)
            row = row.move(0, -_BUTTON_HEIGHT - _BUTTON_GAP)

    def _draw_words(self, ui: Ui, column: Column, contents: BarContents, lines: Sequence[str]) -> None:
        """Draw the lines under the title. A refusal, with a link to its rule, replaces the usual words."""
        notice = contents.notice
        block = FRect(column.x, column.y, column.width, _WORDS_LINE * max(len(lines), 1))
        ui.add("hint", block, label=contents.words if notice is None else notice.text)
        row, used, ink = block, 0.0, palette.DIM
        if notice is not None:
            ink = palette.TEXT if notice.allowed else palette.BAD
        for line in lines:
            row = column.take(_WORDS_LINE)
            used = ui.text(line, row, _WORDS_SIZE, ink)
        if notice is not None and notice.rule:
            link = FRect(row.topleft, (used + 10 + ui.width_of(RULE_SIGN + notice.rule, 12), row.h))
            ui.rule_link(
                "notice/rule", link, notice.rule, partial(self._session.navigator.open_rule, notice.rule)
            )


def _arranged(ui: Ui, contents: BarContents, widest: float, narrowest: float) -> _Layout:
    """Return the layout for some contents.

    A refusal does not change the width, so the buttons stay where they are and the bar grows upwards.
    """
    apart = next((button for button in contents.buttons if _forfeits(button)), None)
    in_rows, inset = [button for button in contents.buttons if button is not apart], _width_apart(ui, apart)
    buttons = sum(_button_width(ui, button) + _BUTTON_GAP for button in in_rows)
    title, words = ui.width_of(contents.title, _TITLE_SIZE, True), ui.width_of(contents.words, _WORDS_SIZE)
    padding = inset + 2 * _TEXT_PAD + _PAD
    wanted: float
    if contents.is_computers:
        wanted, is_stacked = _COMPUTER_WIDTH, False
    elif is_stacked := max(title, words / 2 + _SLACK, _NARROWEST_TEXT) + buttons + padding > widest:
        wanted = max(title + padding, buttons + padding - inset, words / 2 + _SLACK + padding)
    else:
        is_long = words + buttons + padding > _ROOMY  # and so goes on two lines
        wanted = max(title, words / 2 + _SLACK if is_long else words, _NARROWEST_TEXT) + buttons + padding
    width = min(max(_WIDTH_STEP * math.ceil(wanted / _WIDTH_STEP), narrowest, _NARROWEST), widest)
    text_width = width - inset - 2 * _TEXT_PAD if is_stacked else width - padding - buttons + _BUTTON_GAP
    title_lines = ui.lines(contents.title, text_width + 1, _TITLE_SIZE, True)
    if contents.notice is None:
        lines = ui.lines(contents.words, text_width + 1, _WORDS_SIZE)
    else:
        lines = ui.lines(contents.notice.text, text_width - RULE_WIDTH - 10, _WORDS_SIZE)
    rows = _in_rows(ui, in_rows, width - 2 * _PAD)
    text_height = _text_height(title_lines, lines)
    if is_stacked:
        height = text_height + len(rows) * (_BUTTON_HEIGHT + _BUTTON_GAP) + 2 * _PAD - 2
    else:
        height = max(text_height + _PAD, _BUTTON_HEIGHT + 2 * _PAD)
    return _Layout((width, height), title_lines, lines, text_width + 1, rows, is_stacked, apart)


def _forfeits(button: Button) -> str:
    return button.subject.forfeits if isinstance(button.subject, Option) else ""


def _width_apart(ui: Ui, button: Button | None) -> float:
    """Return the width that a button takes at the bar's left end, up to the line that sets it apart."""
    return ui.width_of(button.label, _WORDS_SIZE, True) + 18 + 2 * _PAD if button else 0


def _draw_apart(ui: Ui, band: FRect, button: Button) -> None:
    """Draw a button at the left end of a band across the bar, with a line after it."""
    width = _width_apart(ui, button)
    rect = FRect(band.x + _PAD, band.centery - _APART_HEIGHT / 2, width - 2 * _PAD, _APART_HEIGHT)
    ui.button(
        button.id,
        rect,
        button.label,
        button.action,
        tip=_tip_for(ui, button),
        keys=button.keys,
        size=_WORDS_SIZE,
        dimmed=not button.verdict,
        subject=button.subject,
    )
    ui.fill(FRect(band.x + width, band.y, 1.2, band.h), palette.BORDER)


def _text_height(title: Sequence[str], words: Sequence[str]) -> float:
    return _TITLE_LINE * len(title) + _WORDS_LINE * len(words)


def _in_rows(ui: Ui, buttons: Sequence[Button], width: float) -> tuple[tuple[Button, ...], ...]:
    """Break some buttons into as many rows of a width as they need."""
    rows: list[list[Button]] = []
    room = 0.0
    for button in buttons:
        if (needed := _button_width(ui, button)) > room:
            rows.append([])
            room = width
        rows[-1].append(button)
        room -= needed + _BUTTON_GAP
    return tuple(map(tuple, rows))


def _draw_row(ui: Ui, row: FRect, buttons: Sequence[Button], colour: palette.Colour) -> None:
    for button in buttons:
        rect = trimmed(row, left=max(row.w - _button_width(ui, button), 0))
        ui.button(
            button.id,
            rect,
            button.label,
            button.action,
            accent=colour if ENTER[0] in button.keys else None,
            tip=_tip_for(ui, button),
            keys=button.keys,
            size=_BUTTON_SIZE,
            dimmed=not button.verdict,
            subject=button.subject,
        )
        row = trimmed(row, right=rect.w + _BUTTON_GAP)


def _tip_for(ui: Ui, button: Button) -> str:
    if not button.verdict:
        return str(button.verdict)
    if callable(button.tip):
        return button.tip() if ui.hovered and ui.hovered.id == button.id else ""
    keys = (f"Key: {pygame.key.name(key).upper()}" for key in button.keys if key not in ENTER)
    return button.tip or ". ".join(filter(None, (_forfeits(button), next(keys, ""))))


def _button_width(ui: Ui, button: Button) -> float:
    label = f"{button.label} ⏎" if ENTER[0] in button.keys else button.label
    return ui.width_of(label, _BUTTON_SIZE, True) + 22
