"""A lesson on the table: the battle screen itself, with the step above it and the judging below."""

from collections.abc import Iterator
from functools import partial

import shapely
from pygame import FRect
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Pick
from game.engine.decisions import Choose, Option
from game.engine.edits import Edit
from game.engine.events import Moved
from game.engine.marks import Label, Mark, Preview, Stroke, Tone, Zone
from game.engine.ruleset import Topic
from game.engine.verdict import refused
from game.table.measure import Point
from game.teach.lessons.acts import Gesture
from game.teach.lessons.attempt import Attempt
from game.teach.moment import LEARNER, Sighting
from game.teach.subject import name_tags
from game.ui.battle.folds import GAP
from game.ui.battle.foreshowing import button_for, marks_of, option_for
from game.ui.battle.instruments import Ruler, SightTool
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import Session
from game.ui.battle.tools import Tool, Touch, pieces_at
from game.ui.dialogs import confirm
from game.ui.screen import Pointer
from game.ui.teach import panels
from game.ui.teach.sitting import Demonstration, Sitting
from game.ui.widgets import Ui

_SPOT = 1  # inches: the radius of the ring on a spot
_HALO = 0.35
_REARRANGED = "The pieces have been put where this step needs them."


class LessonSession(Session):
    heading, way_back_label = "LESSON", "Leave the lesson"
    gives_hints = False

    def __init__(self, sitting: Sitting, attempt: Attempt) -> None:
        self.sitting, self.attempt = sitting, attempt
        self.demonstration: Demonstration[Gesture] | None = None
        self.coming = ""  # the button that the demonstration is about to press
        super().__init__(sitting.host, attempt.game, way_back=sitting.leave)
        self._open()
        self.notice = refused("", _REARRANGED) if sitting.tutor.is_rearranged else None

    @property
    def options(self) -> tuple[Option, ...]:
        return super().options if self.attempt.verdict is None else ()

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ()

    @property
    def can_undo(self) -> bool:
        return self.attempt.can_undo

    def answer(self, answer: Answer) -> None:
        self.demonstration = None
        self._make(answer)

    def edit(self, edit: Edit) -> None:
        self._make(edit)

    def undo(self) -> None:
        self.attempt.undo()
        self.demonstration, self.playback = None, None
        self._refresh()

    def show_result(self) -> None:
        """The lesson says how it ended."""

    def retry(self) -> None:
        self.attempt.retry()
        self.demonstration, self.sitting.was_shown = None, False
        self._refresh()
        self._open()

    def show_me(self) -> None:
        self.retry()
        self.skip()
        self.sitting.was_shown = True
        self.demonstration = Demonstration(self.attempt.solution(), self._foreshow, self._make)

    def tick(self, seconds: float) -> None:
        if self.playback or not self.demonstration:
            super().tick(seconds)
        elif not self.demonstration.tick(seconds, self.host.settings.animation):
            self.demonstration = None

    def read_the_instrument(self) -> None:
        if self.instrument and (span := self.instrument.span) and self.attempt.verdict is None:
            self._make(Sighting(isinstance(self.instrument, Ruler), *span))

    def _open(self) -> None:
        """Whatever leads up to the step is played out, if there is anything to see."""
        before, seen = self.attempt.opening
        self.playback = None
        if any(event.dice or isinstance(event.effect, Moved) for event in self.events[seen:]):
            self._play_back(before, seen)

    def _make(self, gesture: Gesture | Edit) -> None:
        if isinstance(gesture, Sighting):  # the instrument stays in hand, with its reading
            self.attempt.make(gesture)
        elif self.attempt.verdict is None:
            self._change(partial(self.attempt.make, gesture))
        self.sitting.note_progress()

    def _foreshow(self, gesture: Gesture) -> None:
        if isinstance(gesture, Sighting):
            self.instrument = (Ruler if gesture.is_ruler else SightTool)(self.game)
            self.instrument.press(self._touch(gesture.start))
            self.instrument.hover(self._touch(gesture.end))
            self.coming = "ruler" if gesture.is_ruler else "sight"
        elif isinstance(gesture, Pick):
            self.look(any(own.id == gesture.option and own.card for own in self.options))
            self.coming = button_for(gesture)
            self._point_to(gesture)
        elif isinstance(gesture, Answer):
            self.tool.propose(gesture)
            self.coming = button_for(gesture)
        else:
            self.coming = "referee"

    def _point_to(self, pick: Pick) -> None:
        """An option on the table is marked there, with the preview that pointing at it would bring."""
        if not isinstance(decision := self.game.decision, Choose):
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

    def _touch(self, at: Point) -> Touch:
        return Touch(at, next(iter(pieces_at(self.scene, at, 0)), None), 0)

    def _refresh(self) -> None:
        self.game, verdict = self.attempt.game, self.attempt.verdict
        super()._refresh()
        if verdict is not None and (not verdict or self.side != LEARNER):
            self.tool, self.looking = Tool(), None
        measured = () if verdict is None or verdict else verdict.marks
        self.sketch = (*self._shown(), *measured, *name_tags(self.attempt.step.cast, self.scene))

    def _shown(self) -> Iterator[Mark]:
        for place in self.attempt.step.shown:
            if place.point:
                yield Zone(shapely.Point(place.point).buffer(_SPOT), Tone.GOOD)
                yield Label(place.point, place.name, Tone.GOOD, _SPOT)
            elif place.piece is not None and (outline := self.scene.table.pieces[place.piece].outline):
                yield _halo(shapely.Polygon(outline))
            for token in filter(None, map(self.scene.tokens.get, place.models)):
                yield from [_halo(shapely.Point(token.at).buffer(token.reach + 0.1))] if token.at else ()


def _halo(shape: Shape) -> Zone:
    return Zone(shape.buffer(_HALO) - shape, Tone.GOOD)


class TableLesson(BattleScreen):
    session: LessonSession

    def __init__(self, sitting: Sitting, attempt: Attempt) -> None:
        super().__init__(LessonSession(sitting, attempt))
        if (
            isinstance(before := sitting.screen, TableLesson)
            and before.session.game.setup is attempt.game.setup
        ):
            self.table.camera, self.table.board = before.table.camera, before.table.board

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        session = self.session
        if session.demonstration:
            ui.spotlight([session.coming] * (not session.playback))
        elif not session.playback and (session.attempt.verdict is None or not session.attempt.step.solution):
            ui.spotlight(session.attempt.step.script.point_at)

    def poll(self) -> bool:
        if self.session.sitting.tutor.is_at_the_end:  # one that is only to be read is finished by being seen
            self.session.sitting.note_progress()
        return False

    def is_busy(self) -> bool:
        return super().is_busy() or self.session.demonstration is not None

    def press(self, pointer: Pointer) -> None:
        self.session.demonstration = None if not self.session.playback else self.session.demonstration
        super().press(pointer)

    def move(self, pointer: Pointer, is_over_table: bool) -> None:
        if not self.session.demonstration:
            super().move(pointer, is_over_table)
            self.session.read_the_instrument()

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

    def _draw_heading(self, ui: Ui, room: FRect) -> float:
        session, sitting = self.session, self.session.sitting
        rect = FRect(room.topleft, (room.w, panels.brief_height(ui, room.w, sitting) + GAP))
        box = FRect(rect.x, rect.y + GAP, rect.w, rect.h - GAP)
        ui.kept("lesson", rect, None, partial(panels.brief, ui, box, sitting, session.retry, session.show_me))
        return rect.h

    def _draw_prompt(self, ui: Ui, rect: FRect, bar: FRect) -> None:
        session, verdict = self.session, self.session.attempt.verdict
        if verdict is None or session.playback:
            super()._draw_prompt(ui, rect, bar)
        else:
            draw = partial(panels.outcome, ui, bar, session.sitting, verdict, session.retry)
            ui.kept("prompt", rect, (verdict.allowed, verdict.text, session.sitting.was_shown), draw)
