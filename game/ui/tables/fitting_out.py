"""The editor's tools for an interior board: walls, rooms and airlocks, each in one gesture."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Label, Mark, Tone
from game.errors import InputError
from game.files.tiled.figures import Figure, Form
from game.files.tiled.workshop import Workshop
from game.table.fitting import WALL_DEPTH, fitted_airlock
from game.table.measure import Point
from game.table.rooms import floor_plan
from game.table.terrain import Access, Kind, footprint, frame_of
from game.ui.tables.document import TableDocument
from game.ui.tables.gestures import snapped_point
from game.ui.tables.measures import figure, outlined
from game.ui.tables.tools import Tool

_BRIEF_NAME = re.compile(r"([ACL]\d+)?")  # one that the editor gave, and so may change


class Fitter(Tool, ABC):
    """It shows what it would add, and adds it when the button is let go."""

    advice = ""  # for a gesture that makes nothing
    depth = WALL_DEPTH  # of a line

    @abstractmethod
    def _figure(self) -> Figure | None: ...

    @abstractmethod
    def _added(self, made: Figure) -> Workshop: ...

    def release(self, shift: bool) -> None:
        made = self._figure()
        if self.cancel():
            if made is None:
                raise InputError(self.advice)
            self.draft.change(self._added(made))

    def marks(self) -> Iterator[Mark]:
        if (made := self._figure()) and (shape := self._shape(made)).area:
            centre, _, long, wide = frame_of(shape)
            yield outlined(shape, Tone.OWN, self.unit, filled=True)
            yield Label(centre, f"{figure(long)} × {figure(wide)}″", Tone.OWN, 1)

    @property
    def _ends(self) -> tuple[Point, Point] | None:
        """Of the drag."""
        if not (self.start and self.at and self.is_dragging):
            return None
        return self._within(snapped_point(self.start, self.snap)), self._within(
            snapped_point(self.at, self.snap)
        )

    def _within(self, point: Point) -> Point:
        table = self.draft.table
        return min(max(point[0], 0), table.width), min(max(point[1], 0), table.height)

    def _shape(self, made: Figure) -> Shape:
        return footprint(self.draft.map_editor.survey.outline(made, self.depth))

    def _through(self, form: Form, *points: Point) -> Figure:
        return Figure.through(form, [self.draft.map_editor.survey.to_pixels(point) for point in points])


class WallTool(Fitter):
    hint = "Drag out a straight wall. Esc goes back to selecting."
    advice = "Drag from one end of the wall to the other."

    def _figure(self) -> Figure | None:
        if not (ends := self._ends) or ends[0] == ends[1]:
            return None
        (x, y), (far_x, far_y) = ends
        end = (far_x, y) if abs(far_x - x) >= abs(far_y - y) else (x, far_y)
        # It runs on past each end, so that two make a square corner.
        left, top, right, bottom = (
            shapely.LineString([(x, y), end]).buffer(WALL_DEPTH / 2, cap_style="square").bounds
        )
        return self._through(Form.RECTANGLE, self._within((left, top)), self._within((right, bottom)))

    def _added(self, made: Figure) -> Workshop:
        return self.draft.map_editor.added(Kind.WALL.value, made)


class RoomTool(Fitter):
    hint = "Drag from one corner of a room to the other, for its four walls."
    advice = "Drag from one corner of the room to the opposite one."

    def _figure(self) -> Figure | None:
        if not (ends := self._ends):
            return None
        (x, y), (far_x, far_y) = ends
        if min(abs(far_x - x), abs(far_y - y)) <= WALL_DEPTH:
            return None
        return self._through(Form.POLYLINE, (x, y), (far_x, y), (far_x, far_y), (x, far_y), (x, y))

    def _added(self, made: Figure) -> Workshop:
        return self.draft.map_editor.added(Kind.WALL.value, made, WALL_DEPTH)


class AirlockTool(Fitter):
    hint = "Click a wall, or drag along it for another width. A click in a corridor or a gap closes it off."
    advice = "An airlock goes in a wall, or across a gap between two."

    def __init__(self, draft: TableDocument, access: Access) -> None:
        super().__init__(draft)
        self._access = access

    def _figure(self) -> Figure | None:
        if self.at is None:
            return None
        start, end = (self.start, self.at) if self.start and self.is_dragging else (self.at, None)
        if (frame := fitted_airlock(floor_plan(self.draft.table), start, end, self.snap)) is None:
            return None
        (x, y), half = frame.centre, (frame.span / 2, frame.depth / 2)
        quarters, turn = divmod(round(frame.bearing, 6), 90)
        dx, dy = half[::-1] if quarters % 2 else half
        box = self._through(Form.RECTANGLE, (x - dx, y - dy), (x + dx, y + dy))
        return box.turned(turn, box.centre) if turn else box

    def _added(self, made: Figure) -> Workshop:
        map_editor = self.draft.map_editor.added(Kind.AIRLOCK.value, made)
        return with_access(map_editor, map_editor.made, self._access)


def with_access(map_editor: Workshop, chosen: frozenset[int], access: Access) -> Workshop:
    """Each is named for it, as A1, L1 or C1, unless it has a name of its author's."""
    letter = access[0].upper()
    for index in sorted(chosen):
        names = [item.source.name for item in map_editor.items]
        if _BRIEF_NAME.fullmatch(names[index]) and not names[index].startswith(letter):
            free = next(name for number in count(1) if (name := f"{letter}{number}") not in names)
            map_editor = map_editor.renamed([index], free)
    return map_editor.with_property(chosen, "access", access.value)
