"""The table under the rehearsal's panels: what is drawn on it, and when its camera moves."""

from collections.abc import Iterable, Iterator, Sequence

from pygame import FRect

from game.draw.labels.label import PlacedLabel
from game.engine.marks import Mark, Ring, Tone
from game.systems.eggzone.rules.overlays.common import transport_chain
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.ui.rehearsal.picture import draw_plan
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.table.measure import Point
from game.table.terrain import TerrainKind
from game.ui.battle.following.focus import Disc, Focus, discs_of_pieces, focus_on
from game.ui.battle.following.follower import framer_for, may_ease
from game.ui.battle.table.board import TablePicture
from game.ui.battle.table.labels import TableLabels
from game.ui.battle.table.off_screen_marker import draw_off_screen_marker
from game.ui.battle.table.small_map import draw_small_map
from game.ui.battle.tools.base import TableCursor, pieces_at
from game.ui.camera import Camera
from game.ui.screen import TABLE, Host, Pointer
from game.ui.widgets import Ui

_RING_GAP = 0.35  # inches between a model and the ring that highlights it


class PlanView:
    """Draws a plan through a camera, which shows the whole table until it is asked to show something else."""

    def __init__(self, host: Host, editor: PlanEditor) -> None:
        self._host, self._editor = host, editor
        self.camera, self._board, self._labels = (
            Camera(editor.plan.scene.table),
            TablePicture(),
            TableLabels(),
        )
        # The camera does as it was asked only once the panels are drawn, since it must keep clear of them.
        self._to_reveal: Sequence[Disc] = ()
        self._to_frame = Focus()

    @property
    def labels(self) -> list[PlacedLabel]:
        """The words that were last drawn on the table, each with its `text` and its `rect` in pixels."""
        return self._labels.placed

    @property
    def focus(self) -> Focus:
        """The picked squad, or whatever carries it, and the end of its flight."""
        return focus_on((*self._squad_discs, *self._flight_end))

    @property
    def is_busy(self) -> bool:
        return self.camera.is_moving or self._board.backdrop.is_settling

    def tick(self, seconds: float) -> None:
        self.camera.tick(seconds)
        self._board.backdrop.tick(seconds)

    def cursor_at(self, pointer: Pointer) -> TableCursor:
        editor, at, unit = self._editor, self.camera.point_at(pointer.at), self.camera.unit
        under = pieces_at(editor.plan.scene, at, unit)
        piece = editor.model if editor.model in under else next(iter(under), None)
        return TableCursor(at, piece, unit, pointer.shift)

    def reveal(self, discs: Iterable[Disc]) -> None:
        """Bring some places into view. The camera stays where it is if they are in view already."""
        self._to_reveal = tuple(discs)

    def reveal_picked(self) -> None:
        self.reveal(self._squad_discs or self._flight_end)

    def frame_picked(self) -> None:
        """Go close to the picked squad and its flight. If it has no place yet, show the whole table."""
        self._to_frame = self.focus
        if not self._to_frame:
            self.camera.go_to(None)

    def keep_off(self) -> list[FRect]:
        """Return the rects that the side panels must give way to. The camera gives way first, if asked."""
        if self._to_reveal or self._to_frame:
            return []
        return [self.camera.rect_at_rest(disc) for disc in self.focus.essential]

    def draw(
        self,
        ui: Ui,
        clear: FRect,
        overlay: tuple[Mark, ...],
        marks: Iterable[Mark],
        pointed: tuple[str, ...],
        mouse: Point | None,
    ) -> None:
        """Draw the table over the whole window. `clear` is the part that the panels will leave in view."""
        editor, plan, settings = self._editor, self._editor.plan, self._host.settings
        self.camera.eases = may_ease(settings)
        view = self.camera.frame(ui, ui.rect, clear)
        ui.add(TABLE, ui.rect)
        marks = [*self._highlights(pointed), *marks]
        marks = draw_plan(ui.surface, view, self._board, plan, editor.side, settings.grid, overlay, marks)
        landmarks = (*garrisons.all_garrisons(plan.now), *plan.now.terrain.of_kind(TerrainKind.FOREST))
        self._labels.show_position(
            view, plan.scene, pointed, mouse, marks, editor.side, landmarks, self._flight_end
        )

    def draw_small_map(self, ui: Ui, room: FRect) -> None:
        scene, backdrop = self._editor.plan.scene, self._board.backdrop
        draw_small_map(
            ui, room, self.camera, backdrop, scene.tokens.values(), scene.markers, "the picked squad"
        )

    def move_camera(self, ui: Ui) -> None:
        """Move the camera as it was asked to, now that the docked panels are drawn."""
        if not (self._to_frame or self._to_reveal):
            return
        framer, start = framer_for(ui, self.camera), self.camera.goal
        if self._to_frame:
            goal = framer.best_framing(self._to_frame, start)
        elif framer.share_in_view(self._to_reveal, start) < 1:
            goal = framer.nearest_framing(self._to_reveal, start)
        else:
            goal = None
        if goal:
            self.camera.go_to(goal)
        self._to_reveal, self._to_frame, ui.needs_another_pass = (), Focus(), True

    def draw_off_screen_marker(self, ui: Ui) -> None:
        if discs := self._squad_discs:
            battle = self._editor.plan.now
            name = battle.squad_name(battle.models[self._editor.model].squad)
            draw_off_screen_marker(
                ui, self.camera, discs, lambda _: name, ui.sides[self._editor.side], self.frame_picked
            )

    def draw_labels(self, ui: Ui) -> None:
        """Draw the words on the table. They come last, so that they can keep clear of every panel."""
        self._labels.draw(ui, self.camera, focus_on(self._squad_discs))

    @property
    def _picked_pieces(self) -> Sequence[str]:
        """The models of the picked squad or, if it is aboard, of its outermost transport's."""
        battle, model = self._editor.plan.now, self._editor.model
        return battle.members(battle.models[transport_chain(battle, model)[0]].squad) if model else ()

    @property
    def _squad_discs(self) -> list[Disc]:
        return list(discs_of_pieces(self._picked_pieces, self._editor.plan.scene.tokens))

    @property
    def _flight_end(self) -> list[Disc]:
        plan, aircraft = self._editor.plan, self._editor.aircraft
        if aircraft is None or aircraft not in plan.waypoints:
            return []
        return [Disc(plan.waypoints[aircraft][-1], plan.now.unit(aircraft).radius)]

    def _highlights(self, pointed: tuple[str, ...]) -> Iterator[Mark]:
        editor = self._editor
        yield from (mark for breach in editor.breaches for mark in breach.marks)
        yield from editor.flight.marks
        for pieces, tone in ((self._picked_pieces, Tone.OWN), (pointed, Tone.PLAIN)):
            for token in filter(None, map(editor.plan.scene.tokens.get, pieces)):
                if token.at:
                    yield Ring(token.at, token.reach + _RING_GAP, tone, dashed=token.id != editor.model)
