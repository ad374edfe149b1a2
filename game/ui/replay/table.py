"""A replay's table: what is drawn there, what the camera frames, and what the mouse is on."""

from collections.abc import Hashable
from dataclasses import replace

from pygame import FRect

from game.draw.overlays import draw_marks
from game.draw.trails import draw_trails, names_of_the_fallen
from game.engine.marks import Tone
from game.engine.scene import active_pieces
from game.table.measure import Point
from game.ui.battle.animation.effects import draw_playback
from game.ui.battle.following.event_focus import PlaybackFocus
from game.ui.battle.following.focus import Focus, disc_at, discs_of_pieces, focus_on
from game.ui.battle.following.follower import Follower, Interest
from game.ui.battle.following.framing import usual_ppi
from game.ui.battle.following.landmarks import discs_of_markers
from game.ui.battle.table.board import TablePicture
from game.ui.battle.table.labels import TableLabels
from game.ui.battle.table.off_screen_marker import draw_off_screen_marker
from game.ui.battle.table.pointing import rings_round, zones_of_first
from game.ui.battle.table.small_map import draw_small_map
from game.ui.battle.table.table_below import TableBelow
from game.ui.camera import Camera
from game.ui.replay.controller import ReplayController
from game.ui.screen import TABLE, Host
from game.ui.story.cards import StoryCards, focus_of_trails
from game.ui.widgets import Ui


class ReplayTable:
    """Draws the position or the animation that a controller has reached, through a camera that follows it."""

    def __init__(self, host: Host, controller: ReplayController) -> None:
        self._host, self._controller = host, controller
        self.camera = Camera(controller.scene.table)
        self.follower = Follower(self.camera, host)
        self.labels = TableLabels()
        self._board, self._cards, self._events = TablePicture(), StoryCards(), PlaybackFocus()
        self._at_rest: tuple[Hashable, Focus] = None, Focus()  # a subject, and its focus
        self._drawn_subject: Hashable = None

    @property
    def focus(self) -> Focus:
        """What the event that is being shown is about, or else the activation that led to the position."""
        if playback := self._controller.playback:
            return self._events.of(playback)
        if self._at_rest[0] != self._subject:
            self._at_rest = self._subject, self._focus_at_rest()
        return self._at_rest[1]

    @property
    def is_busy(self) -> bool:
        """Whether the camera is moving, or the terrain's picture has still to catch up."""
        return self.camera.is_moving or self._board.backdrop.is_settling

    def tick(self, seconds: float) -> None:
        self.camera.tick(seconds * (self._controller.pace if self._controller.is_moving else 1))
        self._board.backdrop.tick(seconds)

    def draw(self, ui: Ui, clear: FRect, pointed: tuple[str, ...], mouse: Point | None) -> None:
        """Draw the table over the whole window. `clear` is the part that the panels will leave in view."""
        controller, settings, surface = self._controller, self._host.settings, ui.surface
        scene, playback = controller.scene, controller.playback
        self._aim_camera(ui, clear)
        self._board.backdrop.usual_ppi = usual_ppi(scene.table, surface.size, ui.scale)
        view = self.camera.view
        ui.add(TABLE, ui.rect)
        surface.blit(
            self._board.picture(view, scene, (), 0, settings.grid, playback is None, scars=controller.scars)
        )
        if playback:
            draw_playback(surface, view, playback, settings.reduced_motion)
            self.labels.show_animation(playback)
            return
        draw_trails(surface, view, controller.trails)
        marks = [
            *zones_of_first(scene, pointed),
            *rings_round(scene, pointed, Tone.PLAIN),
            *names_of_the_fallen(view, controller.trails),
        ]
        draw_marks(surface, view, marks, 0)
        self.labels.show_position(view, scene, pointed, mouse, marks)

    def draw_small_map(self, ui: Ui, room: FRect) -> None:
        tokens, markers = self._controller.tokens.values(), self._controller.scene.markers
        draw_small_map(ui, room, self.camera, self._board.backdrop, tokens, markers)

    def draw_moments(self, ui: Ui, room: FRect) -> None:
        """Draw the turn's card, the dice and the banners, in the room that the docked panels have left."""
        controller, camera, focus = self._controller, self.camera, self.focus
        self.follower.follow(ui)
        if report := controller.turn_report:
            controller.commentary.banners.drop_points()
            below = TableBelow(camera, controller.tokens, focus)
            self._cards.draw_turn(ui, below, report, controller.close_turn_report)
        controller.commentary.draw(ui, camera, room, focus, controller.tokens)
        side = controller.chapter.side if controller.chapter else None
        name = "The action" if side is None else controller.scene.sides[side].name
        go_there = self.follower.return_to_action
        colour, models = ui.side_colour(side), discs_of_pieces(controller.tokens, controller.tokens)
        draw_off_screen_marker(ui, camera, focus.essential, lambda _: name, colour, go_there, models)

    def draw_labels(self, ui: Ui) -> None:
        """Draw the words on the table. They come last, so that they can keep clear of every panel."""
        self.labels.draw(ui, self.camera, self.focus)

    @property
    def _subject(self) -> Hashable:
        """A value that changes when there is something new to look at."""
        controller = self._controller
        if playback := controller.playback:
            return playback, self._events.of(playback)
        return controller.position, controller.chapter

    def _aim_camera(self, ui: Ui, clear: FRect) -> None:
        controller, camera, subject = self._controller, self.camera, self._subject
        camera.frame(ui, ui.rect, clear)
        self.follower.watch(
            ui, Interest(self.focus, subject, controller.chapter, controller.playback is not None)
        )
        is_at_start = controller.position == 0 and not controller.is_moving
        if is_at_start and subject != self._drawn_subject and self._host.settings.follow_camera:
            camera.go_to(None)
        self._drawn_subject = subject

    def _focus_at_rest(self) -> Focus:
        """Return a focus on the chapter's trails and news, or with none, on all the models."""
        controller, tokens = self._controller, self._controller.tokens
        if (chapter := controller.chapter) is None:
            return Focus()
        events = controller.replay.events(chapter.start, controller.position)
        news = [event.headline.at for event in events if event.headline and event.headline.at]
        ends = [disc.at for disc in focus_of_trails(controller.trails).wanted]
        acting = discs_of_pieces(active_pieces(tokens), tokens)
        focus = focus_on(
            (*acting, *(disc_at(at, tokens) for at in (*ends, *news))),
            (disc_at(move.path[0], {}) for move in controller.trails.moves),
        )
        focus = focus or focus_on(wanted=discs_of_pieces(tokens, tokens))
        return replace(focus, landmarks=discs_of_markers(controller.scene))
