"""The columns on either side of the table: what goes in them, and how tall."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import FRect

from game.engine.decisions import Choose, Option
from game.engine.scene import StatCard
from game.ui.battle.session import BattleSession
from game.ui.battle.sidebars import hand
from game.ui.battle.sidebars.card import card_height, draw_card_panel
from game.ui.battle.sidebars.folding import GAP, WIDTHS, FoldingPanels
from game.ui.battle.sidebars.left_panel import draw_left_panel
from game.ui.battle.sidebars.log import draw_log_panel
from game.ui.battle.sidebars.report import draw_report_panel, report_height
from game.ui.battle.tools.assign import AssignTool
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Column, Ui, trimmed

_MIN_LOG_HEIGHT = 130


class Sidebars(FoldingPanels):
    """The battle screen's two columns: the roster and the hand on the left, and the reports on the right."""

    def __init__(self, session: BattleSession) -> None:
        super().__init__()
        self._session = session
        # The piece last pointed at, and the tool at the time.
        self._inspected: tuple[str, ByIdentity] | None = None
        self._cached_card: tuple[str, ByIdentity, StatCard] | None = None

    def draw(self, ui: Ui, rect: FRect, pointed: tuple[str, ...]) -> None:
        session, tool = self._session, self._session.tool
        if pointed:
            self._inspected = pointed[0], ByIdentity(tool)
        left, right = self.draw_tabs(ui, rect)
        if left:
            aiming = (tool.rows, tool.weapon) if isinstance(tool, AssignTool) else None
            key, slot = (session.redraw_key, aiming, tuple(session.match.orders.items())), left
            if session.view.hand is not None:
                corner = FRect(slot.x, slot.bottom - hand.HEIGHT - GAP, slot.w, hand.HEIGHT + GAP)
                slot = FRect(slot.topleft, (slot.w, slot.h - hand.HEIGHT - GAP))
                box = FRect(corner.x + GAP, corner.y, corner.w - GAP, hand.HEIGHT)
                ui.floating_panel(
                    "hand", corner, session.redraw_key, partial(hand.draw_face_down, ui, box, session)
                )
            box = trimmed(slot, left=GAP).inflate(0, -2 * GAP)
            ui.floating_panel("left", slot, key, partial(draw_left_panel, ui, box, session))
        if right:
            self._draw_right(ui, right)

    def _draw_right(self, ui: Ui, rect: FRect) -> None:
        """Draw the right column. The report gets its room first, then the card, and the log gets the rest."""
        session, width, column = self._session, WIDTHS[1], Column(rect.x, rect.y, rect.w, rect)
        card = None if session.playback else self._stat_card()
        report = None if session.playback else session.active_tool.preview.report
        if ui.hovered and isinstance(option := ui.hovered.subject, Option):
            decision = session.view.decision
            report = (decision.preview(option) if isinstance(decision, Choose) else option).report or report
        room = rect.h - GAP - _MIN_LOG_HEIGHT
        report_room = min(report_height(ui, width, report) + GAP, room * 0.7) if report else 0
        if (overlay := None if session.playback else session.overlay.preview.report) is not None:
            card = None  # the overlay's report takes its place

        def place(
            name: str, height: float, key: Hashable, draw: Callable[[FRect], None], below: float = 0
        ) -> None:
            slot = column.take(height)
            ui.floating_panel(
                name, slot, key, partial(draw, FRect(slot.x, slot.y + GAP, width, height - GAP - below))
            )

        open_rule, events = session.navigator.open_rule, session.animator.shown_events
        if card:
            height = min(card_height(ui, width - GAP, card) + GAP, room - report_room)
            place("card", height, ByIdentity(card), partial(draw_card_panel, ui, card, open_rule))
        if overlay:
            height = min(report_height(ui, width, overlay) + GAP, room - report_room)
            draw = partial(draw_report_panel, ui, overlay, session.side, open_rule, name="overlay report")
            place("overlay report", height, overlay, draw)
        if report:
            place(
                "report",
                report_room,
                report,
                partial(draw_report_panel, ui, report, session.side, open_rule),
            )
        key = ByIdentity(session.animator.events), len(events)
        place("log", rect.bottom - column.y, key, partial(draw_log_panel, ui, events, open_rule), below=GAP)

    def _stat_card(self) -> StatCard | None:
        """Return the stat card of the model last pointed at, or else of the one that is acting."""
        session, view, tokens = self._session, self._session.view, self._session.scene.tokens
        pointed = (
            self._inspected[:1] if self._inspected and self._inspected[1] == ByIdentity(session.tool) else ()
        )
        active = (key for key, token in tokens.items() if token.active)
        piece = next((piece for piece in (*pointed, *view.moving, *active) if piece in tokens), None)
        if piece is None:
            return None
        if self._cached_card is None or self._cached_card[:2] != (piece, ByIdentity(session.scene)):
            self._cached_card = piece, ByIdentity(session.scene), view.ruleset.card(view.now, piece)
        return self._cached_card[2]
