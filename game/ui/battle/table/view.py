"""The table's part of the screen: what is drawn there, and what the mouse is on."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pygame import BUTTON_LEFT, FRect

from game.draw import palette
from game.draw.labels.label import PlacedLabel
from game.draw.markers import place_markers
from game.draw.trails import draw_trails, names_of_the_fallen
from game.engine.answers import Route
from game.engine.decisions import Choose, Option
from game.engine.marks import Mark, Tone
from game.engine.scene import Token
from game.engine.slow_work import Job
from game.engine.verdict import Verdict
from game.table.measure import Point
from game.ui.battle.animation.effects import draw_playback, draw_volley
from game.ui.battle.cards.arrow import draw_arrow
from game.ui.battle.cards.face_up import draw_face_up, reach_of
from game.ui.battle.following.action import BattleAction
from game.ui.battle.following.focus import Disc, Focus, disc_at_end, discs_of_pieces
from game.ui.battle.following.follower import Follower
from game.ui.battle.following.framing import usual_ppi
from game.ui.battle.session import BattleSession
from game.ui.battle.table.board import TablePicture
from game.ui.battle.table.draft import DraftPicture
from game.ui.battle.table.labels import TableLabels, terrain_on_offer
from game.ui.battle.table.off_screen_marker import draw_off_screen_marker
from game.ui.battle.table.pointing import PieceStack, rings_round, zones_of_first
from game.ui.battle.table.small_map import draw_small_map
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.ui.battle.tools.dice import DiceTool
from game.ui.battle.tools.order import OrderTool
from game.ui.battle.tools.order.ghosts import ghost_at
from game.ui.camera import Camera
from game.ui.screen import TABLE, Pointer
from game.ui.widgets import Ui


class TableView:
    """Draws the table through a camera, and turns the mouse's position into a `TableCursor`."""

    def __init__(self, session: BattleSession) -> None:
        self.camera = Camera(session.scene.table)
        self.follower = Follower(self.camera, session.host)
        self.board = TablePicture(has_markers=False)
        self._action = BattleAction(session)
        self._session = session
        self._stack = PieceStack()
        self._labels = TableLabels(may_lag=True)
        self._last_tool: object = None
        self._are_guides_late = False
        self._guides: tuple[Mark, ...] = ()  # those on show
        self._painting: tuple[tuple[Mark, ...], Job[None]] | None = None  # the next, and the work on them

    @property
    def labels(self) -> list[PlacedLabel]:
        """The words that were last drawn on the table, each with its `text` and its `rect` in pixels."""
        return self._labels.placed

    @property
    def focus(self) -> Focus:
        """What the event that is being shown, or else the present decision, is about."""
        return self._action.focus

    @property
    def is_busy(self) -> bool:
        """Whether the camera is moving, or the terrain, the guides or the labels have still to catch up."""
        is_late = self._labels.is_behind or self._are_guides_late
        return self.camera.is_moving or self.board.backdrop.is_settling or is_late

    def tick(self, seconds: float) -> None:
        self.camera.tick(seconds)
        self.board.backdrop.tick(seconds)

    def carry_on_from(self, other: "TableView") -> None:
        """Take over another screen's view of the same table."""
        self.camera, self.follower, self.board = other.camera, other.follower, other.board
        self.camera.is_held = False

    def cursor_at(self, pointer: Pointer) -> TableCursor:
        at, unit = self.camera.point_at(pointer.at), self.camera.unit
        return TableCursor(
            at, self._stack.piece_at(self._session.scene, at, unit), unit, pointer.shift, pointer.ctrl
        )

    def target_tagged_at(self, at: Point) -> tuple[str, Point] | None:
        """Return the piece whose odds are written over a point of the table, with its place, if any."""
        pixel, tokens = self.camera.view.to_pixels(at), self._session.scene.tokens
        for placed in self.labels:
            token = tokens.get(placed.label.target)
            if token and token.at and token.side != self._session.side and placed.rect.collidepoint(pixel):
                return token.id, token.at
        return None

    def pressed_cursor(self, pointer: Pointer) -> TableCursor:
        """Return the cursor of a press. One on a target's odds is on that target.

        A model, a ghost or terrain to be shelled comes first, if it is under the odds.
        """
        cursor, draft = self.cursor_at(pointer), self._session.draft
        tool = self._session.active_tool
        is_shelling = isinstance(tool, OrderTool) and tool.aimer.is_on_a_target(cursor)
        is_taken = cursor.piece or is_shelling or (draft and ghost_at(draft, cursor.at))
        tagged = None if is_taken or self._session.instruments.current else self.target_tagged_at(cursor.at)
        return replace(cursor, piece=tagged[0], at=tagged[1]) if tagged else cursor

    def press(self, pointer: Pointer) -> None:
        """Hold the table still. If it has only just moved, put it back as it was when the press was aimed."""
        session, picture = self._session, self.follower.aiming_picture
        picture.moved(pointer.at)
        is_aimed = pointer.button == BUTTON_LEFT and not (session.playback or session.match.computer_turn)
        earlier = picture.earlier_framing() if is_aimed else None
        if earlier and picture.has_mouse_moved and self.cursor_at(pointer).piece:
            # A mouse that has gone to a model, where there was only ground, has kept up with the camera.
            then = self.camera.point_at(pointer.at, earlier)
            earlier = earlier if PieceStack().piece_at(session.scene, then, self.camera.unit) else None
        self.follower.press(earlier)

    def point_at_next_piece(self) -> None:
        """Make the next of the models under the mouse the one that it is on."""
        self._stack.go_deeper()

    def draw(self, ui: Ui, clear: FRect, pointed: tuple[str, ...], mouse: Point | None) -> None:
        """Draw the table over the whole window. `clear` is the part that the panels will leave in view."""
        session, action, board = self._session, self._action, self.board
        self.camera.frame(ui, ui.rect, clear)
        self.follower.watch(ui, action.interest)
        board.backdrop.usual_ppi = usual_ppi(session.scene.table, ui.size, ui.scale)
        view = self.camera.view
        ui.add(TABLE, ui.rect)
        grid, tool, side = session.host.settings.grid, session.active_tool, session.side
        scars = session.animator.scars
        onto = ui.surface if view.ppi != self.camera.view_at_rest.ppi else None  # in the middle of a zoom
        if playback := session.playback:
            picture = board.picture(view, playback.scene, (), side, grid, False, scars=scars, onto=onto)
            if not onto:
                ui.surface.blit(picture)
            draw_playback(ui.surface, view, playback, session.host.settings.reduced_motion)
            self._labels.show_animation(playback)
            self._are_guides_late = False
            return
        scene, overlay = session.scene, session.overlay.preview.marks
        guides = self._guides_to_show(tool, (*overlay, *tool.guides))
        picture = board.picture(view, scene, guides, side, grid, True, overlay, scars, onto)
        if not onto:
            ui.painter.lay_background(picture, board.version)
        if volley := session.animator.volley:
            draw_volley(ui.surface, view, volley)
        marks = [
            *session.sketch,
            *self._highlights(ui.hovered and ui.hovered.subject, pointed),
            *tool.preview.marks,
        ]
        if recap := session.story.recap:
            marks += names_of_the_fallen(self.camera.view_at_rest, recap.trails)
            if not self.camera.is_moving:  # they come up as it arrives, and leave its frames light
                draw_trails(ui.surface, view, recap.trails)
        ghosts = [_ghost(scene.tokens[route.piece], route) for route in tool.ghosts or session.tool.ghosts]
        planned = [Disc(ghost.at, ghost.radius) for ghost in ghosts if ghost.at]
        if handle := tool.handle(self.camera.unit):
            planned.append(Disc(handle, 0))
        markers = place_markers(view, scene.table, scene.markers, [*scene.tokens.values(), *ghosts])
        ui.painter.lay(DraftPicture(view, scene, side, marks, ghosts, handle, markers).cutouts())
        marks = [*marks, *session.overlay.labels(mouse)]
        terrain = {*session.named_terrain, *terrain_on_offer(scene, session.options, tool)}
        self._labels.show_position(view, scene, pointed, mouse, marks, side, terrain, planned, markers)

    def _guides_to_show(self, tool: BattleTool, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        """Return the tool's guides, or none while they are slow to draw and `work` has yet to paint them.

        They wait out a decision's first frame, and any move of the camera.
        """
        is_new_subject, self._last_tool = tool.subject != self._last_tool, tool.subject
        if is_new_subject or self.camera.is_moving:
            self._guides, self._painting = (), None
        if not tool.guides:
            self._guides = tool.guides
        elif tool.guides is not self._guides and not self.camera.is_moving:
            if self._painting is None or self._painting[0] is not tool.guides:
                job = Job(self.board.prepare(self.camera.view, marks, self._session.side))
                self._painting = tool.guides, job
            elif self._painting[1].is_done:
                self._guides = tool.guides
        self._are_guides_late = self._guides is not tool.guides
        return self._guides

    def work(self) -> bool:
        """Paint a little of the guides that are about to be shown. Return whether there was any to do."""
        if self._painting is None or self._painting[1].is_done:
            return False
        self._painting[1].advance()
        return True

    def draw_small_map(self, ui: Ui, room: FRect) -> None:
        scene, tokens = self._session.shown_scene, self._session.shown_tokens
        draw_small_map(ui, room, self.camera, self.board.backdrop, tokens.values(), scene.markers)

    def draw_off_screen_marker(self, ui: Ui) -> None:
        """Point to whatever is essential and out of view, in the colour of the side that acts."""
        session = self._session
        event = session.playback.event if session.playback else None
        side = session.side if event is None or event.side is None else event.side
        name_of, colour = partial(self._action.name_of, side=side), ui.sides[side]
        if session.hints.panel and session.hints.panel.is_drafted:
            colour = palette.GOOD
        go_there = self.follower.return_to_action
        draw_off_screen_marker(
            ui, self.camera, self.focus.essential, name_of, colour, go_there, self._models()
        )

    def _models(self) -> Iterator[Disc]:
        """Yield the discs of every model and ghost on the table."""
        session, tokens = self._session, self._session.shown_tokens
        yield from discs_of_pieces(tokens, tokens)
        for route in () if session.playback else session.tool.ghosts:
            yield disc_at_end(route, tokens)

    def draw_labels(self, ui: Ui) -> None:
        """Draw the words on the table. They come last, so that they can keep clear of every panel."""
        self._labels.draw(ui, self.camera, self.focus)

    def draw_cards_or_dice(self, ui: Ui, rect: FRect) -> None:
        """Draw the open hand, or the real dice that are being typed in, within a part of the window."""
        session = self._session
        if session.hand.is_open:
            draw_face_up(ui, rect, session)
        elif isinstance(session.tool, DiceTool) and not session.playback:
            session.tool.draw(ui, rect)

    def draw_dragged_card(self, ui: Ui) -> None:
        if (aim := self._session.cards.aim) and aim.is_dragged:
            draw_arrow(ui, aim, ui.sides[self._session.view.side or 0])

    def draw_moments(self, ui: Ui, rect: FRect) -> None:
        """Draw the dice, the banners and the caption, within a part of the window."""
        session = self._session
        session.animator.commentary.draw(ui, self.camera, rect, self.focus, session.shown_tokens)

    def _highlights(self, subject: object, pointed: tuple[str, ...]) -> Iterator[Mark]:
        """Yield rings on what can be picked or is pointed at, and the shapes behind any refusal in view."""
        session = self._session
        if session.cards.aim:  # its own marks say what can be picked
            yield from subject.marks if isinstance(subject, Option) else ()
            return
        if reach := reach_of(subject):
            yield from reach.marks
        elif session.hand.is_open and not session.tool.guides:
            yield from session.scene.sides[session.view.side or 0].influence
        for play in session.cards.drafted if session.hand.is_open else ():
            yield from play.target.marks if play.target else ()
        yield from zones_of_first(session.scene, pointed)
        for source in (subject, session.refusal):
            if isinstance(source, Option | Verdict):
                yield from source.marks
        options = decision.options if isinstance(decision := session.decision, Choose) else ()
        pickable = tuple(piece for option in options if option.verdict for piece in option.pieces)
        yield from rings_round(session.scene, pickable, Tone.OWN)
        yield from rings_round(session.scene, pointed, Tone.PLAIN)


def _ghost(token: Token, route: Route) -> Token:
    return replace(token.in_the_open(), at=route.path[-1], facing=route.facing, flying=token.can_fly)
