"""The session of a lesson's step: its marks on the table, retrying, and demonstrating the solution."""

from collections.abc import Iterator
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Pick
from game.engine.decisions import Choose, Option
from game.engine.edits import Edit
from game.engine.events import Moved
from game.engine.marks import Label, Mark, Preview, Ring, Stroke, Tone, Zone
from game.engine.verdict import Verdict, refused
from game.match.answer_preview import marks_of, option_for
from game.match.orders.order import Order
from game.table.measure import Point
from game.teach.lessons.actions import Gesture
from game.teach.lessons.attempt import Attempt
from game.teach.lessons.match import LessonMatch
from game.teach.lessons.solution_orders import SolutionOrders, orders_for
from game.teach.moment import LEARNER, ToolUse
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.base import BattleTool, TableCursor, button_for, pieces_at
from game.ui.battle.tools.instruments import Ruler, SightTool
from game.ui.battle.tools.order import OrderTool
from game.ui.teach.controller import Demonstration, LessonController
from game.ui.widgets import Action

_SPOT_RADIUS = 1  # in inches, of the circle that marks a spot
_HALO_WIDTH = 0.35  # in inches, of the band that highlights a piece
_FEW_MODELS = 12  # with no more than this on the table, the step's words may speak of any of them
_REARRANGED = "The pieces have been put where this step needs them."
_DRAFTED_AGAIN = "Your order stopped where the last step ended. The rest of it is drafted here."

_Shown = Gesture | Edit | SolutionOrders
"""One move of a demonstration."""


class LessonSession(BattleSession):
    """The session for one step of a lesson. It adds retrying, and demonstrating the solution."""

    heading, exit_label = "LESSON", "Leave the lesson"
    match: LessonMatch

    def __init__(self, controller: LessonController, attempt: Attempt, left_over: tuple[Order, ...]) -> None:
        self.controller, self.attempt = controller, attempt
        self.demonstration: Demonstration[_Shown] | None = None
        self.next_button = ""  # the button that the demonstration is about to press
        host, tutor = controller.host, controller.tutor
        match = LessonMatch(attempt, host.thinker, host.new_seed(), tutor.can_carry_on, left_over)
        super().__init__(host, match, on_exit=controller.leave)
        self._play_opening()
        self.notice = refused("", _REARRANGED) if tutor.is_rearranged else None
        if self.has_drafted_orders:
            self.notice = Verdict(True, text=_DRAFTED_AGAIN)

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

    def carry_out_orders(self) -> None:
        self.demonstration = None
        super().carry_out_orders()

    def edit(self, edit: Edit) -> None:
        self._perform(edit)

    def undo(self) -> None:
        self.demonstration = None
        super().undo()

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
        self.demonstration = Demonstration(self._solution(), self._preview, self._perform)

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

    def _solution(self) -> Iterator[_Shown]:
        """Yield the moves of the solution, as orders wherever a player would give those."""
        while self.attempt.verdict is None and (rest := self.attempt.rest_of_solution):
            orders = orders_for(self.draft, rest) if self.draft else None
            yield orders or rest[0].gesture

    def _perform(self, gesture: _Shown) -> None:
        if isinstance(gesture, ToolUse):  # the instrument stays in hand, with its reading
            self.attempt.make(gesture)
            self.controller.note_progress()
        elif isinstance(gesture, SolutionOrders):
            self._apply_change(partial(self.match.run_orders, gesture.carried_out))
        elif self.attempt.verdict is None:
            self._apply_change(partial(self.match.make, gesture))

    def _apply_change(self, change: Action) -> None:
        super()._apply_change(change)
        self.controller.note_progress()

    def _submit_cards(self, change: Action) -> None:
        self.demonstration = None
        if self.attempt.verdict is None:
            super()._submit_cards(change)
        self.controller.note_progress()

    def _preview(self, gesture: _Shown) -> None:
        if isinstance(gesture, SolutionOrders):
            assert isinstance(self.tool, OrderTool)
            for order in gesture.drafted:
                self.tool.adopt(order)
            focus = self.tool.draft.focus
            self.next_button = button_for(focus.answer) if focus else ""
        elif isinstance(gesture, ToolUse):
            instrument = Ruler(self.view) if gesture.is_ruler else SightTool(self.view)
            self.instruments.current = instrument
            instrument.press(self._cursor_at(gesture.start))
            instrument.hover(self._cursor_at(gesture.end))
            self.next_button = "ruler" if gesture.is_ruler else "sight"
        elif isinstance(gesture, Pick):
            self.hand.show_for_hint(
                any(option.id == gesture.option and option.card for option in self.options)
            )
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
