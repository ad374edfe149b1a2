"""The editor's tools for an interior board: walls, rooms and airlocks, each in one gesture."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Label, Mark, Tone
from game.errors import InputError
from game.files.tiled.map_editor import MapEditor
from game.files.tiled.object_shapes import ObjectShape, ShapeKind
from game.table.airlock_fitting import WALL_DEPTH, fit_airlock
from game.table.measure import Point
from game.table.rooms import floor_plan
from game.table.terrain import Access, TerrainKind, footprint, frame_of
from game.ui.tables.document import TableDocument
from game.ui.tables.gestures import snapped_point
from game.ui.tables.measures import format_number, outlined
from game.ui.tables.tools import EditorTool

_AUTOMATIC_NAME = re.compile(r"([ACL]\d+)?")  # a name that the editor gave, and so may change


class PieceTool(EditorTool, ABC):
    """A tool that makes a whole piece in one click or drag. It previews the piece, and adds it on release."""

    advice = ""  # is shown after a gesture that makes nothing
    depth = WALL_DEPTH  # the thickness of a figure that is only a line

    @abstractmethod
    def _figure(self) -> ObjectShape | None:
        """Return the figure that releasing the button would add, if any."""

    @abstractmethod
    def _map_with(self, made: ObjectShape) -> MapEditor:
        """Return the map with a figure added."""

    def release(self, shift: bool) -> None:
        made = self._figure()
        if self.cancel():
            if made is None:
                raise InputError(self.advice)
            self.document.change(self._map_with(made))

    def marks(self) -> Iterator[Mark]:
        if (made := self._figure()) and (shape := self._shape(made)).area:
            centre, _, long, wide = frame_of(shape)
            yield outlined(shape, Tone.OWN, self.unit, filled=True)
            yield Label(centre, f"{format_number(long)} × {format_number(wide)}″", Tone.OWN, 1)

    @property
    def _ends(self) -> tuple[Point, Point] | None:
        """The two ends of the drag in progress, snapped and kept on the table."""
        if not (self.start and self.at and self.is_dragging):
            return None
        return self._on_table(snapped_point(self.start, self.snap)), self._on_table(
            snapped_point(self.at, self.snap)
        )

    def _on_table(self, point: Point) -> Point:
        """Return the nearest point that is on the table."""
        table = self.document.table
        return min(max(point[0], 0), table.width), min(max(point[1], 0), table.height)

    def _shape(self, made: ObjectShape) -> Shape:
        return footprint(self.document.map_editor.reader.outline(made, self.depth))

    def _figure_through(self, form: ShapeKind, *points: Point) -> ObjectShape:
        """Return a figure, in the map's pixels, through some points in inches."""
        return ObjectShape.through(
            form, [self.document.map_editor.reader.to_pixels(point) for point in points]
        )


class WallTool(PieceTool):
    """A tool that draws a straight wall, along or across the board."""

    hint = "Drag out a straight wall. Esc goes back to selecting."
    advice = "Drag from one end of the wall to the other."

    def _figure(self) -> ObjectShape | None:
        if not (ends := self._ends) or ends[0] == ends[1]:
            return None
        (x, y), (far_x, far_y) = ends
        end = (far_x, y) if abs(far_x - x) >= abs(far_y - y) else (x, far_y)
        # It runs on past each end, so that two make a square corner.
        left, top, right, bottom = (
            shapely.LineString([(x, y), end]).buffer(WALL_DEPTH / 2, cap_style="square").bounds
        )
        return self._figure_through(
            ShapeKind.RECTANGLE, self._on_table((left, top)), self._on_table((right, bottom))
        )

    def _map_with(self, made: ObjectShape) -> MapEditor:
        return self.document.map_editor.with_object(TerrainKind.WALL.value, made)


class RoomTool(PieceTool):
    """A tool that draws the four walls of a rectangular room."""

    hint = "Drag from one corner of a room to the other, for its four walls."
    advice = "Drag from one corner of the room to the opposite one."

    def _figure(self) -> ObjectShape | None:
        if not (ends := self._ends):
            return None
        (x, y), (far_x, far_y) = ends
        if min(abs(far_x - x), abs(far_y - y)) <= WALL_DEPTH:
            return None
        return self._figure_through(
            ShapeKind.POLYLINE, (x, y), (far_x, y), (far_x, far_y), (x, far_y), (x, y)
        )

    def _map_with(self, made: ObjectShape) -> MapEditor:
        return self.document.map_editor.with_object(TerrainKind.WALL.value, made, WALL_DEPTH)


class AirlockTool(PieceTool):
    """A tool that puts an airlock in a wall, or across a gap between walls."""

    hint = "Click a wall, or drag along it for another width. A click in a corridor or a gap closes it off."
    advice = "An airlock goes in a wall, or across a gap between two."

    def __init__(self, document: TableDocument, access: Access) -> None:
        super().__init__(document)
        self._access = access

    def _figure(self) -> ObjectShape | None:
        if self.at is None:
            return None
        start, end = (self.start, self.at) if self.start and self.is_dragging else (self.at, None)
        if (frame := fit_airlock(floor_plan(self.document.table), start, end, self.snap)) is None:
            return None
        (x, y), half = frame.centre, (frame.span / 2, frame.depth / 2)
        quarters, turn = divmod(round(frame.bearing, 6), 90)
        dx, dy = half[::-1] if quarters % 2 else half
        box = self._figure_through(ShapeKind.RECTANGLE, (x - dx, y - dy), (x + dx, y + dy))
        return box.turned(turn, box.centre) if turn else box

    def _map_with(self, made: ObjectShape) -> MapEditor:
        map_editor = self.document.map_editor.with_object(TerrainKind.AIRLOCK.value, made)
        return with_access(map_editor, map_editor.last_edited, self._access)


def with_access(map_editor: MapEditor, chosen: frozenset[int], access: Access) -> MapEditor:
    """Set who can work some airlocks. Each is named to match, as A1, L1 or C1, unless its author named it."""
    letter = access[0].upper()
    for index in sorted(chosen):
        names = [item.source.name for item in map_editor.items]
        if _AUTOMATIC_NAME.fullmatch(names[index]) and not names[index].startswith(letter):
            free = next(name for number in count(1) if (name := f"{letter}{number}") not in names)
            map_editor = map_editor.with_name([index], free)
    return map_editor.with_property(chosen, "access", access.value)
