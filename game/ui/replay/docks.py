"""The panels that are docked round a replay's table."""

from collections.abc import Sequence

from pygame import FRect

from game.engine.scene import StatCard
from game.table.measure import Point
from game.ui.battle.bars.top_bar import TopBar
from game.ui.battle.docks.places import Places
from game.ui.battle.docks.side_lanes import SideLanes
from game.ui.battle.table.status_strip import draw_status, status_height
from game.ui.by_identity import ByIdentity
from game.ui.replay.controller import ReplayController
from game.ui.replay.roster import ReplayRoster
from game.ui.replay.table import ReplayTable
from game.ui.replay.transport import Transport
from game.ui.stat_card import OpenRule
from game.ui.widgets import Action, Scroll, Ui


class ReplayDocks:
    """The top bar, the side panels, the small map and the transport controls."""

    def __init__(
        self, controller: ReplayController, table: ReplayTable, open_rule: OpenRule, play_on: Action
    ) -> None:
        self._controller, self._table, self._open_rule = controller, table, open_rule
        self.sides = SideLanes(self._card_of, open_rule)
        self.roster = ReplayRoster(controller, self._look_at)
        self.transport = Transport(controller, play_on)
        self._log_position: int | None = None  # the position to which the log was last scrolled

    def clear(self, ui: Ui) -> FRect:
        """Return the part of the window that the panels leave clear."""
        above = status_height(self._controller.scene)
        return Places(ui.rect, self.sides.is_folded).clear(above, self.transport.height)

    def draw(self, ui: Ui, top_bar: TopBar, pointed: tuple[str, ...], mouse: Point | None) -> FRect:
        """Draw the panels, and return the room between them.

        `pointed` is the pieces that the mouse is on, and `mouse` is where it is on the table.
        """
        controller, places = self._controller, Places(ui.rect, self.sides.is_folded)
        notices_height = top_bar.draw(ui, places.top_bar, ByIdentity(controller.scene))
        draw_status(ui, places.middle, controller.scene, mouse, self._open_rule)
        transport = self.transport.draw(ui, places)
        self._table.draw_small_map(ui, places.small_map)
        keep_off = self._table.follower.keep_off()
        left, lane = places.lane(0, transport, notices_height), self.sides.lanes[0]
        lane.draw_tab(ui, left)
        if not lane.is_folded:
            lane.draw(ui, left, [self.roster.panel(ui, pointed if mouse else ())], ())
        self.sides.inspector.point_at(controller.scene, pointed)
        if mouse and self.sides.inspector.pointed:  # a card must not come up under the mouse
            keep_off = [*keep_off, FRect(ui.mouse, (1, 1))]
        self._draw_right(ui, places.lane(1, transport), keep_off)
        return self.clear(ui)

    def _draw_right(self, ui: Ui, room: FRect, keep_off: Sequence[FRect]) -> None:
        controller, sides, lane = self._controller, self.sides, self.sides.lanes[1]
        panels = list(sides.card_panel(ui))
        if sides.shows_log:
            if self._log_position != controller.position:  # a new `Scroll` goes to the end of the log
                self._log_position, ui.scrolls["log"] = controller.position, Scroll()
            panels += sides.log_panel(ui, controller.shown_events, (controller.replay, controller.position))
        if panels or lane.is_folded:
            lane.draw_tab(ui, room)
        lane.draw(ui, room, [] if lane.is_folded else panels, keep_off)

    def _card_of(self, piece: str) -> StatCard:
        return self._controller.replay.card(self._controller.position, piece)

    def _look_at(self, piece: str) -> None:
        """Bring a piece to the middle, unless the whole table is in view."""
        camera, token = self._table.camera, self._controller.tokens.get(piece)
        if camera.zoom > 1 and token and token.at:
            camera.look_at(token.at)
