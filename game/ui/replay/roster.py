"""A replay's roster: one army at a time, over a line on its cards."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.ui.battle.cards.art import card_back
from game.ui.battle.docks.lane import Panel
from game.ui.battle.roster.army import ArmyRoster
from game.ui.battle.roster.panel import (
    PAD,
    PANEL_ID,
    TABS_HEIGHT,
    WIDTH,
    GroupPeek,
    army_key,
    draw_list,
    draw_tabs,
    tabs_rect,
)
from game.ui.replay.controller import ReplayController
from game.ui.widgets import Column, Ui
from game.words import count_of

_CARD_HEIGHT, _CARD_ROOM = 18, 30  # of the picture beside the hand's words
_HAND_SIZE, _HAND_LINE = 11.5, 16
_HAND_WIDTH = WIDTH - _CARD_ROOM - PAD
_SECRET_TIP = "Hands stay face down until a game is played to its end, since any other could be resumed."


class ReplayRoster:
    """Shows the army whose activation is on show with that group open, or the army whose tab was clicked."""

    def __init__(self, controller: ReplayController, pick_piece: Callable[[str], object]) -> None:
        self._controller, self._pick_piece = controller, pick_piece
        self._army = ArmyRoster(controller.scene, 0, pick_piece)
        self._side = 0
        self._opened = frozenset[str]()
        self._chapter: Hashable = None  # the one for which the side was last chosen
        self._peek = GroupPeek()
        self._measured: tuple[Hashable, float] = None, 0.0  # a cache key, and the panel's height

    def panel(self, ui: Ui, pointed: tuple[str, ...]) -> Panel:
        """Return the panel for this frame. `pointed` are the pieces that the mouse is on, on the table."""
        controller, chapter = self._controller, self._controller.chapter
        if chapter != self._chapter:
            self._chapter = chapter
            self._opened = frozenset([chapter.group] if chapter else ())
            if chapter and chapter.side is not None:
                self._side = chapter.side
        self._army = ArmyRoster(controller.scene, self._side, self._pick_piece, pointed=pointed)
        key = army_key(self._army), self._opened, ui.scale
        if self._measured[0] != key:
            army = self._army.height(ui, WIDTH - 2 * PAD, self._opened)
            self._measured = key, TABS_HEIGHT + army + 2 * PAD + self._hand_height(ui)
        return Panel(PANEL_ID, (WIDTH, self._measured[1]), key, partial(self._draw, ui))

    def draw_beside(self, ui: Ui) -> None:
        """Open the group that is pointed at, beside the panel."""
        if rect := ui.floating_rects.get(PANEL_ID):
            self._peek.draw(ui, rect, self._army, self._opened)

    def _draw(self, ui: Ui, rect: FRect) -> None:
        ui.box(rect)
        tabs = tabs_rect(rect)
        footer = FRect(0, 0, rect.w, self._hand_height(ui)).move_to(bottomleft=rect.bottomleft)
        draw_tabs(ui, tabs, self._army.scene, self._side, self._show_side)
        draw_list(ui, FRect(rect.x, tabs.bottom, rect.w, footer.top - tabs.bottom), self._army, self._opened)
        if footer.h:
            self._draw_hand(ui, footer)

    def _show_side(self, side: int) -> None:
        self._side = side

    @property
    def _hand_words(self) -> str:
        """What may be told of the side's cards, which is nothing in a game without any."""
        hand = self._army.scene.sides[self._side].hand
        if not hand:
            return "" if hand is None else "No cards"
        names = self._controller.replay.open_hand(self._controller.position, self._side)
        return ", ".join(names) if names else f"{count_of(len(hand), 'card')}, face down"

    def _hand_height(self, ui: Ui) -> float:
        lines = ui.lines(self._hand_words, _HAND_WIDTH, _HAND_SIZE)
        return len(lines) * _HAND_LINE + 2 * PAD if lines else 0

    def _draw_hand(self, ui: Ui, rect: FRect) -> None:
        tip = "The cards in hand" if self._controller.replay.is_played_out else _SECRET_TIP
        ui.add(f"replay/hand {self._side}", rect, tip=tip, label=self._hand_words)
        ui.hairline(rect.x + PAD, rect.y, rect.w - 2 * PAD, palette.BORDER)
        back = card_back(ui.sides[self._side], round(_CARD_HEIGHT * ui.scale), 0)
        ui.image(back, (rect.x + (_CARD_ROOM + PAD) / 2, rect.y + PAD + _HAND_LINE / 2))
        column = Column(rect.x + _CARD_ROOM, rect.y + PAD, _HAND_WIDTH, rect)
        for line in ui.lines(self._hand_words, _HAND_WIDTH, _HAND_SIZE):
            ui.text(line, column.take(_HAND_LINE), _HAND_SIZE, palette.DIM)
