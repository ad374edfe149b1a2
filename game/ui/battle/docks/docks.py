"""All the panels that are docked round a battle's table."""

from functools import partial

from pygame import FRect

from game.table.measure import Point
from game.ui.battle.bars import coach_bar, overlay_bar
from game.ui.battle.bars.prompt_bar import PromptBar
from game.ui.battle.bars.top_bar_contents import top_bar_key, top_bar_of
from game.ui.battle.cards.face_down import draw_face_down
from game.ui.battle.cards.layout import lay_out
from game.ui.battle.docks.places import GAP, SMALL_MAP_SIZE, Places
from game.ui.battle.docks.side_panels import SidePanels
from game.ui.battle.docks.watching import Watching
from game.ui.battle.panels.key import Entries, draw_key, entries_for
from game.ui.battle.session import BattleSession
from game.ui.battle.table.small_map import SMALL_MAP
from game.ui.battle.table.status_strip import draw_status, status_height
from game.ui.battle.table.view import TableView
from game.ui.widgets import Ui

_POINTER = 24  # interface units round the mouse that the panels on a pointed model leave clear


class Docks:
    """The docked panels of a session. In each frame, `arrange` comes before the table and `draw` after."""

    def __init__(self, session: BattleSession) -> None:
        self.session = session
        self.sides = SidePanels(session)
        self._prompt, self._watching = PromptBar(session), Watching(session)
        self._places, self._prompt_rect = Places(FRect()), FRect()
        self._heading_room = 0.0
        # The prompt's height when its decision began. A refusal makes it taller, but must not move the table.
        self._first_prompt_height = 0.0
        self._measured_tool: object = None
        self._key_subject: object = None
        self._key_entries: Entries = {}

    def arrange(self, ui: Ui) -> FRect:
        """Set room aside for the panels, and return the part of the window that they leave clear."""
        session = self.session
        self._watching.update()
        places = self._places = Places(ui.rect, self.sides.is_folded)
        self._prompt_rect = self._arrange_prompt(ui, places.prompt)
        self._heading_room = self._heading_height(ui, places.middle.w)
        if self._measured_tool is not session.tool and not session.playback:
            self._measured_tool, self._first_prompt_height = session.tool, self._prompt_rect.h
        clear = places.clear(self._room_above, self._first_prompt_height)
        if session.hand.is_open:
            rest = lay_out(self._between_panels, ui.rect, session.cards.count).rest
            return FRect(rest.topleft, (rest.w, min(rest.h, clear.h)))
        return clear

    def draw(self, ui: Ui, table: TableView, pointed: tuple[str, ...], mouse: Point | None) -> FRect:
        """Draw the panels, and return the room between them, down to the prompt.

        `pointed` is the pieces that the mouse is on, and `mouse` is where it is on the table.
        """
        session, places = self.session, self._places
        top_bar = top_bar_of(ui, session, self.sides.toggle_log, self.sides.shows_log)
        notices_height = top_bar.draw(ui, places.top_bar, top_bar_key(session))
        self._draw_heading(ui, places.middle)
        room = places.middle.move(0, self._heading_room)
        if session.overlay.is_open:
            session.overlay.draw_floating(ui, room)
        draw_status(
            ui, room.move(0, self._overlay_room), session.shown_scene, mouse, session.navigator.open_rule
        )
        self._draw_prompt(ui, self._prompt_rect)
        table.draw_small_map(ui, places.small_map)
        self._draw_hand(ui, places.hand)
        keep_off = table.follower.keep_off()
        if not self._watching.is_on:
            left = places.lane(0, self._prompt_rect, notices_height)
            self.sides.draw_left(ui, left, pointed)
        is_drafted = any(route.piece in pointed for route in session.tool.ghosts)
        self.sides.inspector.point_at(session.scene, () if is_drafted or session.playback else pointed)
        # What comes up for a model must not lie over it, and take the click that was meant for it.
        pointer = FRect(0, 0, _POINTER, _POINTER).move_to(center=ui.mouse) if mouse and pointed else None
        self.sides.draw_right(ui, places.lane(1, self._prompt_rect), keep_off, self._watching.is_on, pointer)
        if not self._watching.is_on:
            self._draw_key(ui, table)
        return self._between_panels

    @property
    def _between_panels(self) -> FRect:
        between = self._places.clear(self._room_above)
        between.h = self._prompt_rect.top - between.top
        return between

    @property
    def _overlay_room(self) -> float:
        return overlay_bar.HEIGHT + GAP if self.session.overlay.is_open else 0

    @property
    def _room_above(self) -> float:
        """The height that is kept between the top bar and the clear part of the window."""
        return self._heading_room + self._overlay_room + status_height(self.session.shown_scene)

    def _heading_height(self, ui: Ui, width: float) -> float:
        """Return the height to keep for `_draw_heading`. It is the same whatever the coach is saying."""
        return coach_bar.HEIGHT + GAP if self.session.coach else 0

    def _draw_heading(self, ui: Ui, room: FRect) -> None:
        if (coach := self.session.coach) and not self._watching.is_on:
            coach.draw(ui, room, self.session.navigator.open_rule)

    def _arrange_prompt(self, ui: Ui, room: FRect) -> FRect:
        return self._prompt.arrange(ui, room, self._watching.is_on)

    def _draw_prompt(self, ui: Ui, rect: FRect) -> None:
        self._prompt.draw(ui, rect)

    def _draw_key(self, ui: Ui, table: TableView) -> None:
        """Name the guides on the table. The towers are named in the set-up, and while an aircraft moves."""
        session = self.session
        if session.playback or session.hand.is_open or self.sides.is_folded[0]:
            return
        tool, scene = session.active_tool, session.scene
        is_flying = tool.lead in scene.tokens and scene.tokens[tool.lead].can_fly
        has_towers = bool(scene.towers) and (scene.is_setting_up or is_flying)
        entries = entries_for((*tool.guides, *tool.preview.marks), has_towers)
        if tool.subject == self._key_subject and (tool.is_held or tool.is_busy):
            entries = self._key_entries | entries  # marks come and go in a drag, and the key would flicker
        self._key_subject, self._key_entries = tool.subject, entries
        if entries:
            small_map = ui.floating_rects[SMALL_MAP]
            height = min(self.sides.spare_height(ui, SMALL_MAP_SIZE), small_map.top)
            room = FRect(small_map.x, small_map.top - GAP - height, SMALL_MAP_SIZE, height)
            essential = [table.camera.rect_at_rest(disc) for disc in table.focus.essential]
            draw_key(ui, room, entries, session.side, essential)

    def _draw_hand(self, ui: Ui, rect: FRect) -> None:
        """Draw the cards face down. Against the computer they stay, to be looked at while it plays."""
        session = self.session
        if session.cards.count and not (self._watching.is_on and session.match.is_hotseat):
            ui.floating_panel("hand", rect, session.redraw_key, partial(draw_face_down, ui, rect, session))
