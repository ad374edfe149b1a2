"""What floats down the two sides of the table: the roster on the left, and the reports on the right."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.engine.decisions import Assign, Choose, Move, Option
from game.engine.marks import Report, Row
from game.engine.scene import StatCard
from game.match.orders.planner import OrderWords
from game.ui.battle.docks.lane import Panel
from game.ui.battle.docks.places import GAP, LANE_WIDTHS, STEADY_PANELS
from game.ui.battle.docks.side_lanes import SideLanes
from game.ui.battle.panels.order import OrderPanel, PointedStep
from game.ui.battle.panels.report import draw_report_panel, report_height
from game.ui.battle.roster.left_panel import LeftPanel
from game.ui.battle.roster.panel import PANEL_ID, TABS_HEIGHT
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.order import OrderTool
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Ui

_WIDTH = LANE_WIDTHS[1]
_MOST_COVERED = 0.25  # the share of the window that all the panels may cover while a move is drafted
_MOVING_ROSTER_SHARE = 0.44  # of the window's height, the most that the roster takes while a move is drafted
_LEAST_HEIGHT = 150  # in a small window, reading the roster and the report matters more than that share
_ROOMY_HEIGHT = 850  # in any lower window, that share would hide what an order risks, and so is waived
_WORKING_RISE = 12  # so that the title of a working is level with its row


class SidePanels(SideLanes):
    """The battle screen's two stacks of panels."""

    def __init__(self, session: BattleSession) -> None:
        super().__init__(self._card_of, session.navigator.open_rule, "C")
        self._session = session
        self.left = LeftPanel(session)
        self.makes_room_for_moves = True  # the panels shrink to their share of the window during a move

    @property
    def acting_piece(self) -> str | None:
        view = self._session.view
        active = self._session.acting_pieces
        return next((piece for piece in (*view.moving, *active) if piece in view.scene.tokens), None)

    def toggle_pin(self) -> None:
        """Pin the card of the model that is pointed at, or else of the one that is acting, or unpin it."""
        self.inspector.pin(self.inspector.piece or self.acting_piece)

    def draw_left(self, ui: Ui, room: FRect, pointed: Sequence[str]) -> None:
        """Draw the roster. It gives way to nothing, so that its rows are always where they were."""
        left, lane = self.left, self.lanes[0]
        lane.draw_tab(ui, room)
        if lane.is_folded:
            return
        left.update(ui, pointed)
        width, height = left.size
        is_ordering = self._session.draft is not None and not isinstance(self._session.decision, Assign)
        if (
            self._is_moving or (is_ordering and not self._session.instruments.current)
        ) and self.makes_room_for_moves:
            most = _MOVING_ROSTER_SHARE * ui.rect.h
            if self._session.draft is None:  # among orders, its rows must keep still for the next click
                most = min(most, max(self.spare_height(ui, width, _WIDTH * _LEAST_HEIGHT), _LEAST_HEIGHT))
            height = min(height, max(most, left.least_height))
        # If it shrank from under the mouse, the next click would fall on the table.
        height = max(height, lane.height_under_the_mouse(ui, TABS_HEIGHT))
        lane.draw(ui, room, [Panel(PANEL_ID, (width, height), left.key, partial(left.draw, ui))], ())

    def draw_right(
        self, ui: Ui, room: FRect, keep_off: Sequence[FRect], is_watching: bool, pointer: FRect | None
    ) -> None:
        """Draw the right stack. It comes last, since its report takes only the room that the rest leave.

        Even its steady panels give way to the `pointer`, which is given while that is on a model.
        """
        session, lane = self._session, self.lanes[1]
        reports = [] if is_watching or session.playback else list(self._reports(ui))
        card = [] if is_watching and not self.inspector.pointed else list(self.card_panel(ui))
        log = list(self.log_panel(ui, session.animator.shown_events, ByIdentity(session.animator.events)))
        if reports or card or log or lane.is_folded:
            lane.draw_tab(ui, room)
        if reports:
            most = max(self.spare_height(ui, _WIDTH), _LEAST_HEIGHT)
            reports[0] = replace(reports[0], size=(_WIDTH, min(reports[0].size[1], most)))
        # A pinned card goes first, so that it keeps still while the mouse is on its way to it.
        panels = card + reports + log if self.inspector.pinned else reports + card + log
        panels = [*self._hint(ui), *([] if lane.is_folded else panels)]
        steady = max((count for count, one in enumerate(panels, 1) if one.id in STEADY_PANELS), default=0)
        if pointer:
            height = sum(panel.size[1] + GAP for panel in panels[:steady])
            is_covered = pointer.colliderect(FRect(room.topleft, (room.w, height)))
            steady, keep_off = (0, [pointer]) if is_covered else (steady, [*keep_off, pointer])
        lane.draw(ui, room, panels, keep_off, steady)
        if reports and not lane.is_folded:
            self._draw_working(ui, room)

    def spare_height(self, ui: Ui, width: float, reserved: float = 0) -> float:
        """Return how tall one more panel can be within the panels' share of the window, less a reserved area.

        The share holds only while a move is drafted. A list of several orders needs more, to be read whole.
        """
        draft = self._session.draft
        is_cramped = draft is not None and ui.rect.h < _ROOMY_HEIGHT
        is_listing = draft is not None and len([order for order in draft.orders if not order.is_idle]) > 1
        if is_cramped or is_listing or not (self._is_moving and self.makes_room_for_moves):
            return math.inf
        covered = sum(rect.w * rect.h for rect in ui.floating_rects.values()) + reserved
        return (_MOST_COVERED * ui.rect.w * ui.rect.h - covered) / width // GAP * GAP

    @property
    def _is_moving(self) -> bool:
        return isinstance(self._session.decision, Move) and not self._session.instruments.current

    def _hint(self, ui: Ui) -> Iterator[Panel]:
        hints = self._session.hints
        if hint := hints.panel:
            draw = partial(hint.draw, ui, hints.take, hints.dismiss)
            yield Panel("advice", (_WIDTH, hint.height(ui, _WIDTH)), hint.redraw_key, draw)

    def _reports(self, ui: Ui) -> Iterator[Panel]:
        session, report = self._session, self._report(ui)
        if report:
            yield self._report_panel(ui, "report", report)
        elif isinstance(tool := session.active_tool, OrderTool) and tool.description.words:
            yield from self._order_panels(ui, tool, tool.description.words)
        if overlay_report := session.overlay.preview.report:
            yield self._report_panel(ui, "overlay report", overlay_report)

    def _order_panels(self, ui: Ui, tool: OrderTool, words: OrderWords) -> Iterator[Panel]:
        """Yield the panel on an order, and then the odds of the part in focus, unless that is a move."""
        panel, focus = (
            OrderPanel(ui, tool, words, self._session.navigator.open_rule, _WIDTH),
            tool.draft.focus,
        )
        yield Panel("report", (_WIDTH, panel.height), panel.key, panel.draw)
        if focus and not self._is_moving and (report := focus.preview.report) and report.chart:
            yield self._report_panel(ui, "odds", report)

    def _report_panel(self, ui: Ui, name: str, report: Report) -> Panel:
        session = self._session
        draw = partial(draw_report_panel, ui, report, session.side, session.navigator.open_rule, name=name)
        return Panel(name, (_WIDTH, report_height(ui, _WIDTH, report)), (report, session.side), draw)

    def _draw_working(self, ui: Ui, room: FRect) -> None:
        """Draw the working of a row or a step that is pointed at, beside it, so that nothing moves."""
        if ui.hovered is None or (working := self._working_of(ui.hovered.subject)) is None:
            return
        panel = self._report_panel(ui, "working", working)
        rect = FRect(room.x - GAP - _WIDTH, ui.hovered.rect.y - _WORKING_RISE, *panel.size)
        rect.h = min(rect.h, room.h)
        rect.clamp_ip(FRect(rect.x, room.y, rect.w, room.h))
        ui.floating_panel(panel.id, rect, panel.key, partial(panel.draw, rect))

    def _working_of(self, subject: object) -> Report | None:
        order = self._session.draft.current if self._session.draft else None
        if isinstance(subject, PointedStep) and order and (part := order.part(subject.part_id)):
            return part.preview.report
        return subject.working if isinstance(subject, Row) else None

    def _report(self, ui: Ui) -> Report | None:
        """Return the report on the option that is pointed at, or else on the draft."""
        decision, report = self._session.decision, self._session.active_tool.preview.report
        if ui.hovered and isinstance(option := ui.hovered.subject, Option):
            return (decision.preview(option) if isinstance(decision, Choose) else option).report or report
        return report

    def _card_of(self, piece: str) -> StatCard:
        view = self._session.view
        return view.ruleset.card(view.now, piece)
