"""A lesson on the table: the battle screen itself, with the step above it and the verdict below."""

from functools import partial

from pygame import FRect

from game.match.orders.order import Order
from game.teach.lessons.attempt import Attempt
from game.ui.battle.docks.docks import Docks
from game.ui.battle.docks.places import GAP, hung_from
from game.ui.battle.screen import BattleScreen
from game.ui.dialogs import confirm
from game.ui.screen import Pointer
from game.ui.teach import panels
from game.ui.teach.controller import LessonController
from game.ui.teach.session import LessonSession
from game.ui.widgets import Ui


class LessonDocks(Docks):
    """The panels of a lesson: its instructions in the coach's place, and its verdict in the prompt's."""

    session: LessonSession

    def __init__(self, session: LessonSession) -> None:
        super().__init__(session)
        self.sides.makes_room_for_moves = False  # the table is small, and the words speak of the panels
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
        before = controller.screen
        left_over: tuple[Order, ...] = ()
        if isinstance(before, TableLesson) and controller.tutor.has_carried_on:
            left_over = before.session.match.left_over
        session = LessonSession(controller, attempt, left_over)
        super().__init__(session, LessonDocks(session))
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
