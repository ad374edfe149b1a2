"""A lesson on the table: the battle screen itself, with the step above it and the verdict below."""

from collections.abc import Iterator
from functools import partial

import shapely
from pygame import FRect
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Pick
from game.engine.decisions import Choose, Option
from game.engine.edits import Edit
from game.engine.events import Moved
from game.engine.marks import Label, Mark, Preview, Ring, Stroke, Tone, Zone
from game.engine.verdict import refused
from game.match.answer_preview import marks_of, option_for
from game.table.measure import Point
from game.teach.lessons.actions import Gesture
from game.teach.lessons.attempt import Attempt
from game.teach.lessons.match import LessonMatch
from game.teach.moment import LEARNER, ToolUse
from game.ui.battle.docks.docks import Docks
from game.ui.battle.docks.places import GAP, hung_from
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.base import BattleTool, TableCursor, button_for, pieces_at
from game.ui.battle.tools.instruments import Ruler, SightTool
from game.ui.dialogs import confirm
from game.ui.screen import Pointer
from game.ui.teach import panels
from game.ui.teach.controller import Demonstration, LessonController
from game.ui.widgets import Ui

_SPOT_RADIUS = 1  # in inches, of the circle that marks a spot
_HALO_WIDTH = 0.35  # in inches, of the band that highlights a piece
_FEW_MODELS = 12  # with no more than this on the table, the step's words may speak of any of them
_REARRANGED = "The pieces have been put where this step needs them."


class LessonSession(BattleSession):
    """The session for one step of a lesson. It adds retrying, and demonstrating the solution."""

    heading, exit_label = "LESSON", "Leave the lesson"
    match: LessonMatch

    def __init__(self, controller: LessonController, attempt: Attempt) -> None:
        self.controller, self.attempt = controller, attempt
        self.demonstration: Demonstration[Gesture] | None = None
        self.next_button = ""  # the button that the demonstration is about to press
        host = controller.host
        super().__init__(host, LessonMatch(attempt, host.thinker, host.new_seed()), on_exit=controller.leave)
        self._play_opening()
        self.notice = refused("", _REARRANGED) if controller.tutor.is_rearranged else None

    @property
    def options(self) -> tuple[Option, ...]:
        return super().options if self.attempt.verdict is None else ()

    @property
    def marked_places(self) -> tuple[Mark, ...]:
        models = [Ring(token.at, token.reach, Tone.PLAIN) for token in self.scene.tokens.values() if token.at]
        return (*self.sketch, *models) if len(models) <= _FEW_MODELS else self.sketch

    def answer(self, answer: Answer) -> None:
        self.demonstration = None
        self._perform(answer)

    def edit(self, edit: Edit) -> None:
        self._perform(edit)

    def undo(self) -> None:
        self.demonstration = None
        self.take_back()

    def show_result(self) -> None:
        """Do nothing, since the lesson itself says how it ended."""

    def retry(self) -> None:
        self.match.retry()
        self.demonstration, self.controller.was_shown = None, False
        self._refresh()
        self._play_opening()

    def show_me(self) -> None:
        """Start the step again, and demonstrate its solution."""
        self.retry()
        self.animator.skip()
        self.controller.was_shown = True
        self.demonstration = Demonstration(self.attempt.solution(), self._preview, self._perform)

    def tick_demonstration(self, seconds: float) -> None:
        if self.demonstration and not self.demonstration.tick(seconds, self.host.settings.animation):
            self.demonstration = None

    def submit_measurement(self) -> None:
        """Pass what the ruler or the sight tool is measuring to the attempt, whose task that may be."""
        instrument = self.instruments.current
        if instrument and instrument.span and self.attempt.verdict is None:
            self._perform(ToolUse(isinstance(instrument, Ruler), *instrument.span))

    def _play_opening(self) -> None:
        """Animate whatever leads up to the step, if there is anything to see."""
        before, seen = self.attempt.opening
        self.animator.playback = None
        if any(event.dice or isinstance(event.effect, Moved) for event in self.view.events[seen:]):
            self.animator.play(before, self.scene, seen)

    def _perform(self, gesture: Gesture | Edit) -> None:
        if isinstance(gesture, ToolUse):  # the instrument stays in hand, with its reading
            self.attempt.make(gesture)
        elif self.attempt.verdict is None:
            self._apply_change(partial(self.match.make, gesture))
        self.controller.note_progress()

    def _preview(self, gesture: Gesture) -> None:
        if isinstance(gesture, ToolUse):
            instrument = Ruler(self.view) if gesture.is_ruler else SightTool(self.view)
            self.instruments.current = instrument
            instrument.press(self._cursor_at(gesture.start))
            instrument.hover(self._cursor_at(gesture.end))
            self.next_button = "ruler" if gesture.is_ruler else "sight"
        elif isinstance(gesture, Pick):
            self.hand.show(any(option.id == gesture.option and option.card for option in self.options))
            self.next_button = button_for(gesture)
            self._point_to(gesture)
        elif isinstance(gesture, Answer):
            self.tool.propose(gesture)
            self.next_button = button_for(gesture)
        else:
            self.next_button = "referee"

    def _point_to(self, pick: Pick) -> None:
        """Mark an option on the table, with the preview that pointing at it would bring."""
        if not isinstance(decision := self.view.decision, Choose):
            return
        option = option_for(pick, decision)
        if option is None or not (option.area or option.pieces):
            return
        marks = marks_of(option, self.scene, Tone.GOOD)
        if area := option.area:  # only outlined, since the preview's tints have meanings
            rim = tuple((x, y) for x, y in shapely.get_coordinates(area.convex_hull))
            marks = (Stroke(rim, Tone.PLAIN, width=4),)
        preview = decision.preview(option)
        self.tool.preview = Preview((*preview.marks, *marks), preview.report)

    def _cursor_at(self, at: Point) -> TableCursor:
        return TableCursor(at, next(iter(pieces_at(self.scene, at, 0)), None), 0)

    def _refresh(self) -> None:
        verdict = self.attempt.verdict
        super()._refresh()
        if verdict is not None and (not verdict or self.side != LEARNER):
            self.tool = BattleTool()
            self.hand.hide()
        measured = () if verdict is None or verdict else verdict.marks
        self.sketch = (*self._step_marks(), *measured)
        places = self.attempt.step.places.values()
        self.named_terrain = frozenset(place.piece for place in places if place.piece is not None)

    def _step_marks(self) -> Iterator[Mark]:
        for place in self.attempt.step.shown:
            if place.point:
                yield Zone(shapely.Point(place.point).buffer(_SPOT_RADIUS), Tone.GOOD)
                yield Label(place.point, place.name, Tone.GOOD, _SPOT_RADIUS)
            elif place.piece is not None and (outline := self.scene.table.pieces[place.piece].outline):
                yield _halo(shapely.Polygon(outline))
            for token in filter(None, map(self.scene.tokens.get, place.models)):
                if token.at:
                    yield _halo(shapely.Point(token.at).buffer(token.reach + 0.1))


def _halo(shape: Shape) -> Zone:
    return Zone(shape.buffer(_HALO_WIDTH) - shape, Tone.GOOD)


class LessonDocks(Docks):
    """The panels of a lesson: its instructions in the coach's place, and its verdict in the prompt's."""

    session: LessonSession

    def __init__(self, session: LessonSession) -> None:
        super().__init__(session)
        step = session.attempt.step
        if "log" in step.script.point_at:
            self.sides.toggle_log()
        if "card" in step.script.point_at:
            shown = (model for place in step.shown for model in place.models)
            self.sides.inspector.pin(self.sides.acting_piece or next(shown, None))

    def _heading_height(self, ui: Ui, width: float) -> float:
        return panels.instructions_height(ui, min(width, panels.WIDEST), self.session.controller) + GAP

    def _draw_heading(self, ui: Ui, room: FRect) -> None:
        session, width = self.session, min(room.w, panels.WIDEST)
        rect = hung_from(room, (width, panels.step_height(ui, width, session.attempt.step.script)))
        draw = partial(panels.draw_instructions, ui, rect, session.controller, session.retry, session.show_me)
        ui.floating_panel("lesson", rect, None, draw)

    def _arrange_prompt(self, ui: Ui, room: FRect) -> FRect:
        session, verdict = self.session, self.session.attempt.verdict
        if verdict is None or session.playback:
            return super()._arrange_prompt(ui, room)
        size = panels.outcome_size(ui, room.w, session.controller, verdict)
        return FRect((0, 0), size).move_to(midbottom=room.midbottom)

    def _draw_prompt(self, ui: Ui, rect: FRect) -> None:
        session, verdict = self.session, self.session.attempt.verdict
        if verdict is None or session.playback:
            super()._draw_prompt(ui, rect)
        else:
            draw = partial(panels.draw_outcome, ui, rect, session.controller, verdict, session.retry)
            ui.floating_panel(
                "prompt", rect, (verdict.allowed, verdict.text, session.controller.was_shown), draw
            )


class TableLesson(BattleScreen):
    """The battle screen for a lesson, with the step above the table and the verdict below it."""

    session: LessonSession

    def __init__(self, controller: LessonController, attempt: Attempt) -> None:
        session = LessonSession(controller, attempt)
        super().__init__(session, LessonDocks(session))
        before = controller.screen
        # Keep the last step's view of the table, if this step is on the same one.
        if isinstance(before, TableLesson) and before.session.attempt.game.setup is attempt.game.setup:
            self.table.carry_on_from(before.table)
            self.session.animator.soundtrack.camera = self.table.camera

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        session = self.session
        if session.demonstration:
            ui.spotlight([] if session.playback else [session.next_button])
        elif not session.playback and (session.attempt.verdict is None or not session.attempt.step.solution):
            ui.spotlight(session.attempt.step.script.point_at)

    def poll(self) -> bool:
        # A last step that is only to be read is finished as soon as it is seen.
        if self.session.controller.tutor.is_at_the_end:
            self.session.controller.note_progress()
        return False

    def is_busy(self) -> bool:
        return super().is_busy() or self.session.demonstration is not None

    def tick(self, seconds: float) -> None:
        if self.session.demonstration and not self.session.playback:
            self.table.tick(seconds)
            self.session.tick_demonstration(seconds)
        else:
            super().tick(seconds)

    def press(self, pointer: Pointer) -> None:
        if not self.session.playback:
            self.session.demonstration = None
        super().press(pointer)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        if not self.session.demonstration:
            super().move(pointer, is_over_table)
            self.session.submit_measurement()

    def _escape(self) -> None:
        if self.session.demonstration:
            self.session.retry()
        else:
            super()._escape()

    def _go_back(self) -> None:
        confirm(
            self.host,
            "Leave the lesson?",
            "The steps that you have done are remembered.",
            "Leave",
            self.close,
        )
