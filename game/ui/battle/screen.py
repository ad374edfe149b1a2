"""The battle screen: its layout, and where each input goes."""

from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.overlays import around, draw_labels, draw_marks
from game.draw.tokens import draw_token
from game.engine.answers import Route
from game.engine.decisions import Move, Option
from game.engine.game import Game
from game.engine.marks import Mark, Ring, Tone
from game.engine.scene import Card, Token
from game.engine.verdict import Verdict
from game.table.measure import Point, distance
from game.ui.battle import bars, panels
from game.ui.battle.board import Board, Same
from game.ui.battle.camera import Camera
from game.ui.battle.instruments import Ruler, SightTool
from game.ui.battle.menu import Menu
from game.ui.battle.roster import left_panel
from game.ui.battle.session import Session
from game.ui.battle.tools import AssignTool, Touch
from game.ui.screen import TABLE, Host, Pointer, Screen
from game.ui.screens.saves import LoadScreen, SaveDialog
from game.ui.widgets import Action, Ui

_TOP, _LEFT, _RIGHT, _PROMPT, _GAP, _TAB = 44, 256, 340, 96, 8, 14
_LEAST_LOG = 130
_PAN_STEP = 40  # interface units
_PANS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a), (-1, 0)),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), (1, 0)),
    **dict.fromkeys((pygame.K_UP, pygame.K_w), (0, -1)),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), (0, 1)),
}
_ZOOMS = {
    pygame.K_PLUS: 1,
    pygame.K_EQUALS: 1,
    pygame.K_KP_PLUS: 1,
    pygame.K_MINUS: -1,
    pygame.K_KP_MINUS: -1,
}


class BattleScreen(Screen):
    def __init__(self, host: Host, game: Game[Any], is_new: bool = False) -> None:
        super().__init__(host)
        self.session = Session(host, game, is_new)
        self.camera = Camera(self.session.scene.table)
        self._board = Board()
        self._rect, self._view = FRect(0, 0, 1, 1), self.camera.view((100, 100), 1)
        self._is_folded = [False, False]
        self._touch: Touch | None = None
        self._inspected: tuple[str, Same] | None = None  # a piece, for as long as the decision lasts
        self._cards: tuple[Same, dict[str, Card]] = Same(None), {}
        self._panning_from: Point | None = None
        self._is_dragging = False
        self._pointer = Pointer((0, 0))
        self._stack: set[str] = set()  # the models under the mouse
        self._depth = 0

    def position_of(self, point: Point) -> Point:
        """Where a point of the table is, in interface units."""
        x, y = self._view.to_pixels(point)
        return self._rect.x + x / self._view.scale, self._rect.y + y / self._view.scale

    # Drawing

    def draw(self, ui: Ui) -> None:
        session, whole = self.session, ui.rect
        left = FRect(0, _TOP, _TAB + (_LEFT + _GAP) * (not self._is_folded[0]), whole.h - _TOP)
        right = FRect(0, _TOP, _TAB + (_RIGHT + _GAP) * (not self._is_folded[1]), left.h).move_to(
            right=whole.right
        )
        prompt = FRect(left.right, whole.bottom - _PROMPT - _GAP, right.left - left.right, _PROMPT + _GAP)
        self._draw_table(ui, FRect(left.right, _TOP, prompt.w, prompt.top - _TOP))

        tool, playback = session.tool, session.playback
        moment = Same(tool), Same(session.instrument), len(playback.waiting) if playback else None
        top = FRect(0, 0, whole.w, _TOP)
        ui.kept(
            "top",
            top,
            (moment, session.save_trouble),
            partial(bars.top_bar, ui, top, session, self._open_menu),
        )
        ui.kept(
            "prompt",
            prompt,
            (
                moment,
                tuple((offer.id, offer.label, bool(offer.verdict)) for offer in tool.offers),
                Same(session.notice),
            ),
            partial(bars.prompt_bar, ui, FRect(prompt.topleft, (prompt.w, _PROMPT)), session),
        )
        aiming = (tool.rows, tool.weapon) if isinstance(tool, AssignTool) else None
        ui.kept(
            "left",
            left,
            (moment, aiming, tuple(session.game.orders.items())),
            partial(self._draw_left, ui, left),
        )
        self._draw_right(ui, right)

    def _draw_table(self, ui: Ui, rect: FRect) -> None:
        session, area = self.session, ui.pixels(rect)
        view = self._view = self.camera.view(area.size, ui.scale)
        self._rect, surface = rect, ui.surface.subsurface(area)
        ui.add(TABLE, rect)
        grid, tool, side = self.host.settings.grid, session.in_hand, session.side
        if playback := session.playback:
            surface.blit(self._board.picture(view, playback.scene, (), side, grid, with_tokens=False))
            playback.draw(surface, view)
            if playback.event and playback.event.dice:
                panels.dice_banner(ui, rect, playback.event, playback.progress)
            return
        surface.blit(self._board.picture(view, session.scene, tool.guides, side, grid, with_tokens=True))
        marks = [*self._highlights(ui), *tool.preview.marks]
        draw_marks(surface, view, marks, side)
        ghosts = [_ghost(session.scene.tokens[route.piece], route) for route in session.tool.ghosts]
        for ghost in ghosts:
            draw_token(surface, view, ghost, opacity=225)
        if handle := tool.handle(ui.scale / view.ppi):
            for colour, radius in ((palette.INK, 5.5), (palette.WHITE, 4)):
                pygame.draw.aacircle(surface, colour, view.to_pixels(handle), radius * ui.scale)
        planned = [around(view, ghost.at, ghost.radius) for ghost in ghosts if ghost.at]
        draw_labels(surface, view, marks, side, planned * 3 + self._board.occupied)  # the plan matters most

    def _highlights(self, ui: Ui) -> list[Mark]:
        """Rings on what can be picked, and whatever the widget or the refusal in view is about."""
        session, subject = self.session, ui.hovered.subject if ui.hovered else None
        marks = list(subject.marks if isinstance(subject, Option | Verdict) else ())
        marks += session.notice.marks if session.notice is not None else ()
        pointed = (
            subject.pieces if isinstance(subject, Option) else subject if isinstance(subject, tuple) else ()
        )
        if isinstance(subject, tuple) and subject:
            self._inspected = subject[0], Same(session.tool)
        if self._touch and self._touch.piece in session.scene.tokens and not self._is_dragging:
            pointed = (*pointed, self._touch.piece)
        is_choice = not isinstance(session.game.decision, Move)
        pickable = [
            piece for option in session.options if option.verdict and is_choice for piece in option.pieces
        ]
        for pieces, tone in ((pickable, Tone.OWN), (pointed, Tone.PLAIN)):
            tokens = [session.scene.tokens[piece] for piece in pieces]
            marks += [
                Ring(token.at, token.radius + 0.3, tone, dashed=tone is Tone.OWN)
                for token in tokens
                if token.at
            ]
        return marks

    def _draw_left(self, ui: Ui, rect: FRect) -> None:
        self._fold_tab(ui, 0, FRect(rect.right - _TAB, rect.y, _TAB, rect.h))
        if not self._is_folded[0]:
            left_panel(ui, FRect(rect.x + _GAP, rect.y + _GAP, _LEFT, rect.h - 2 * _GAP), self.session)

    def _draw_right(self, ui: Ui, rect: FRect) -> None:
        session = self.session
        ui.fill(tab := FRect(rect.topleft, (_TAB, rect.h)), palette.BACKDROP)
        self._fold_tab(ui, 1, tab)
        if self._is_folded[1]:
            return
        card, report = self._card(), None if session.playback else session.in_hand.preview.report
        room = rect.h - _GAP - _LEAST_LOG
        report_height = min(panels.report_height(ui, _RIGHT, report) + _GAP, room * 0.7) if report else 0
        card_height = min(panels.card_height(card) + _GAP, room - report_height) if card else 0
        events, open_rule, y = session.shown_events, session.open_rule, rect.y

        def place(name: str, height: float, key: Any, draw: Any) -> None:
            nonlocal y
            slot, y = FRect(rect.x + _TAB, y, _RIGHT + _GAP, height), y + height
            inner = FRect(slot.x, slot.y + _GAP, _RIGHT, height - _GAP * (1 + (name == "log")))
            ui.kept(name, slot, key, lambda: draw(inner))

        if card:
            place(
                "card", card_height, Same(card), lambda inner: panels.card_panel(ui, inner, card, open_rule)
            )
        if report:
            place(
                "report",
                report_height,
                report,
                lambda inner: panels.report_panel(ui, inner, report, session.side, open_rule),
            )
        place(
            "log",
            rect.bottom - y,
            (Same(session.events), len(events)),
            lambda inner: panels.log_panel(ui, inner, events, open_rule),
        )

    def _fold_tab(self, ui: Ui, which: int, rect: FRect) -> None:
        key, tab = (
            (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET)[which],
            FRect(0, 0, _TAB, 56).move_to(center=rect.center),
        )
        is_hovered = ui.add(
            f"fold {which}",
            tab,
            partial(self._fold, which),
            f"Fold or unfold this panel. Key: {'[]'[which]}",
            (key,),
        )
        arrow = "‹›"[which != self._is_folded[which]]
        ui.text(arrow, tab, 18, palette.WHITE if is_hovered else palette.DIM, align="centre")

    def _card(self) -> Card | None:
        """Of the model last pointed at, else of the one that is acting."""
        session, tokens = self.session, self.session.scene.tokens
        decision = session.game.decision
        acting = [
            *(decision.pieces if isinstance(decision, Move) else ()),
            *(key for key, token in tokens.items() if token.active),
        ]
        pointed = [self._inspected[0]] if self._inspected and self._inspected[1] == Same(session.tool) else []
        piece = next((piece for piece in (*pointed, *acting) if piece in tokens), None)
        if piece is None or session.playback:
            return None
        if self._cards[0] != Same(session.scene):
            self._cards = Same(session.scene), {}
        if piece not in self._cards[1]:
            self._cards[1][piece] = session.game.ruleset.card(session.game.now, piece)
        return self._cards[1][piece]

    # Input

    def is_busy(self) -> bool:
        return self.session.playback is not None or self._board.is_settling

    def tick(self, seconds: float) -> None:
        self._board.tick(seconds)
        self.session.tick(seconds)

    def press(self, pointer: Pointer) -> None:
        touch, session = self._touch_at(pointer), self.session
        is_idle_ground = (
            touch.piece is None and not session.instrument and not isinstance(session.game.decision, Move)
        )
        if pointer.button != pygame.BUTTON_LEFT or is_idle_ground:
            self._panning_from = touch.at
        if pointer.button == pygame.BUTTON_LEFT:
            self._is_dragging = not session.playback and not is_idle_ground
            session.press(touch)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        session, self._pointer = self.session, pointer
        touch = self._touch = self._touch_at(pointer) if is_over_table else None
        if touch and self._panning_from:
            self.camera.pan(self._panning_from[0] - touch.at[0], self._panning_from[1] - touch.at[1])
            self._view = self.camera.view(self._view.size, self._view.scale)
        elif touch and self._is_dragging and not session.playback:
            session.in_hand.drag(touch)
        elif not session.playback:
            session.in_hand.hover(touch)
            if touch and touch.piece:
                self._inspected = touch.piece, Same(session.tool)

    def release(self, pointer: Pointer) -> None:
        self._panning_from, self._is_dragging = None, False
        self.session.in_hand.release()

    def wheel(self, at: Point, dx: float, dy: float, ctrl: bool) -> None:
        unit = _PAN_STEP * self._view.scale / self._view.ppi
        if self.host.settings.wheel == "pan" and not ctrl:
            self.camera.pan(dx * unit, -dy * unit)
        else:
            self.camera.pan(dx * unit, 0)
            self.camera.zoom_at(self._touch_at(Pointer(at)).at, 1.15 ** min(max(dy, -8), 8))

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        session, host, unit = self.session, self.host, _PAN_STEP * self._view.scale / self._view.ppi
        with_ctrl: dict[int, Action] = {
            pygame.K_z: session.undo,
            pygame.K_s: lambda: host.push(SaveDialog(host, session.game)),
            pygame.K_o: lambda: host.push(LoadScreen(host)),
        }
        alone: dict[int, Action] = {
            pygame.K_ESCAPE: self._escape,
            pygame.K_F1: session.open_rule,
            pygame.K_r: partial(session.toggle, Ruler),
            pygame.K_v: partial(session.toggle, SightTool),
            pygame.K_TAB: self._point_deeper,
            pygame.K_HOME: self.camera.show_all,
            pygame.K_0: self.camera.show_all,
        }
        if action := (with_ctrl if ctrl else alone).get(key):
            action()
        elif key in _PANS:
            self.camera.pan(_PANS[key][0] * unit, _PANS[key][1] * unit)
        elif key in _ZOOMS:
            self.camera.zoom_at(self._touch.at if self._touch else self.camera.centre, 1.25 ** _ZOOMS[key])
        elif not session.playback:
            session.in_hand.key(key, shift)

    def _point_deeper(self) -> None:
        self._depth += 1
        self.move(self._pointer, self._touch is not None)

    def _escape(self) -> None:
        session, self.session.notice = self.session, None
        if session.playback:
            session.skip()
        elif session.instrument:
            session.instrument = None
        elif not session.tool.cancel():
            self._open_menu()

    def _open_menu(self) -> None:
        self.host.push(Menu(self.session))

    def _fold(self, which: int) -> None:
        self._is_folded[which] = not self._is_folded[which]

    def _touch_at(self, pointer: Pointer) -> Touch:
        view = self._view
        at, unit = (
            view.to_table(
                ((pointer.at[0] - self._rect.x) * view.scale, (pointer.at[1] - self._rect.y) * view.scale)
            ),
            view.scale / view.ppi,
        )
        under = [
            (not token.active, gap + token.radius / 2, key)
            for key, token in self.session.scene.tokens.items()
            if token.at and (gap := distance(token.at, at)) <= token.radius + 2 * unit
        ]
        stack = [key for *_, key in sorted(under)]
        if set(stack) != self._stack:
            self._stack, self._depth = set(stack), 0
        return Touch(at, stack[self._depth % len(stack)] if stack else None, unit, pointer.shift)


def _ghost(token: Token, route: Route) -> Token:
    return replace(token, at=route.path[-1], facing=route.facing, flying=token.can_fly, spent=False)
