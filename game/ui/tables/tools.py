"""The base of the table editor's tools, the tool that selects and reshapes, and the tool that draws."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Label, Mark, Ring, Stroke, Tone, Zone
from game.files.tiled.map_reader import WALL_THICKNESS
from game.files.tiled.object_shapes import ObjectShape, ShapeKind
from game.table.airlock_fitting import WALL_DEPTH
from game.table.measure import Point, distance
from game.table.terrain import MarkerPurpose, TerrainKind, footprint
from game.ui.tables.document import TableDocument
from game.ui.tables.gestures import Drag, Figures, Handle, SelectedItems, snapped_point
from game.ui.tables.measures import distances, format_number, outlined, shape_of

_GRIP = 8  # interface units within which a click takes hold of a handle
_USUAL_SIZES = {
    TerrainKind.BUILDING: (5, 5),
    TerrainKind.SCATTERED: (3, 2),
    TerrainKind.WALL: (6, 0.4),
    TerrainKind.ROAD: (12, 3),
    TerrainKind.IMPASSABLE: (4, 3),
}
_THICKNESS = {TerrainKind.WALL: WALL_THICKNESS, TerrainKind.ROAD: 3}


class EditorTool:
    """What the mouse does on the table in the editor.

    Points are in inches. The screen sets `unit` (the inches in an interface unit) and `snap` before each
    call.
    """

    hint = ""

    def __init__(self, document: TableDocument) -> None:
        self.document, self.unit, self.snap = document, 0.1, 0.0
        self.start: Point | None = None  # where the drag in progress began
        self.at: Point | None = None  # where the mouse is

    @property
    def is_dragging(self) -> bool:
        return bool(self.start and self.at and distance(self.start, self.at) > 3 * self.unit)

    def press(self, at: Point, shift: bool) -> None:
        self.start = self.at = at

    def release(self, shift: bool) -> None:
        self.start = None

    def marks(self) -> Iterator[Mark]:
        """Yield what the tool draws on the table."""
        yield from ()

    def cancel(self) -> bool:
        """Drop the gesture in progress, and return whether there was one."""
        was_pressed, self.start = self.start is not None, None
        return was_pressed


class SelectTool(EditorTool):
    """The tool that selects pieces, and moves, resizes and turns them."""

    hint = "Click or box pieces, and drag them or their handles. Shift selects more, or ignores the snap."

    def __init__(self, document: TableDocument) -> None:
        super().__init__(document)
        self._drag: Drag | None = None

    @property
    def selection(self) -> SelectedItems:
        return SelectedItems(self.document.map_editor.reader, self.document.selected)

    @property
    def handles(self) -> list[Handle]:
        return [] if self.is_dragging else self.selection.handles(self.unit)

    def press(self, at: Point, shift: bool) -> None:
        super().press(at, shift)
        document, handle, under = self.document, self._handle_at(at), self._item_at(at)
        if not handle and under is not None and (shift or under not in document.selected):
            document.selected = document.selected ^ {under} if shift else frozenset({under})
        if handle:
            self._drag = handle.drag
        else:
            self._drag = self.selection.move if under in document.selected else None

    def release(self, shift: bool) -> None:
        figures, box, document = self._figures(), self._selection_box(), self.document
        was_pressed = self.cancel()
        if figures:
            document.change(document.map_editor.with_shapes(figures))
        elif was_pressed and not self._drag and (box or not shift):
            reader = document.map_editor.reader
            boxed = frozenset(
                i for i, item in enumerate(reader.items) if box and box.contains(shape_of(reader, item))
            )
            document.selected = boxed | document.selected if shift else boxed

    def remove_corner(self, at: Point) -> bool:
        """Remove the corner at a point, and return whether there was one that could go."""
        handle = self._handle_at(at)
        if handle and handle.removed:
            self.document.change(self.document.map_editor.with_shapes(handle.removed))
        return bool(handle and handle.removed)

    def marks(self) -> Iterator[Mark]:
        reader, figures = self.document.map_editor.reader, self._figures()
        shapes = [shape_of(reader, reader.items[i], figures.get(i)) for i in self.document.selected]
        yield from (outlined(shape, Tone.OWN, self.unit, filled=bool(figures)) for shape in shapes)
        if figures:
            yield from distances(reader, shapely.GeometryCollection(shapes), self.document.selected)
        if len(figures) == 1 and (dragged := next(iter(figures.values()))).kind is not ShapeKind.POINT:
            left, top, right, bottom = dragged.box
            width, depth = reader.to_inches((right - left, bottom - top))
            words = f"{format_number(width)} × {format_number(depth)}″"
            if round(dragged.rotation, 2):
                words += f", {format_number(dragged.rotation)}°"
            yield Label(reader.to_inches(dragged.centre), words, Tone.OWN)
        if box := self._selection_box():
            yield Zone(box, Tone.PLAIN, filled=False)
        elif (
            self.at
            and not self.start
            and (under := self._item_at(self.at)) not in (None, *self.document.selected)
        ):
            yield outlined(shape_of(reader, reader.items[under or 0]), Tone.PLAIN, self.unit)

    def _figures(self) -> Figures:
        """Return the figures that the drag in progress would give."""
        return (
            self._drag(self.start, self.at, self.snap)
            if self._drag and self.start and self.at and self.is_dragging
            else {}
        )

    def _selection_box(self) -> shapely.Polygon | None:
        """Return the box that is being dragged out to select pieces."""
        return (
            shapely.box(*self.start, *self.at)
            if self.start and self.at and self.is_dragging and not self._drag
            else None
        )

    def _handle_at(self, at: Point) -> Handle | None:
        near = [
            handle
            for handle in self.selection.handles(self.unit)
            if distance(handle.at, at) <= _GRIP * self.unit
        ]
        return min(near, key=lambda handle: distance(handle.at, at), default=None)

    def _item_at(self, at: Point) -> int | None:
        """Return the index of the smallest item at a point, since a larger one can be reached elsewhere."""
        reader, point = self.document.map_editor.reader, shapely.Point(at)
        shapes = ((i, shape_of(reader, item)) for i, item in enumerate(reader.items))
        near = [
            (shape.area, i)
            for i, shape in shapes
            if shape.dwithin(point, (3 if shape.area else 12) * self.unit)
        ]
        return min(near)[1] if near else None


class DrawTool(EditorTool):
    """The tool that draws one kind of piece or marker, in one form."""

    def __init__(self, document: TableDocument, kind: TerrainKind | MarkerPurpose, form: ShapeKind) -> None:
        super().__init__(document)
        self.kind, self.form = kind, ShapeKind.POINT if isinstance(kind, MarkerPurpose) else form
        self.corners: list[Point] = []
        if self.form.has_corners:
            self.hint = (
                "Click each corner. Enter or a click on the last one finishes, and Backspace takes one back."
            )
        elif self.form is ShapeKind.POINT:
            self.hint = "Click to place one. Esc goes back to selecting."
        else:
            self.hint = "Click to place one, or drag out its size. Esc goes back to selecting."

    def release(self, shift: bool) -> None:
        points, at = self._points(), self.at
        if not (self.cancel_drag() and at):
            return
        if not self.form.has_corners:
            self._add(points)
        elif any(
            distance(corner, at) <= _GRIP * self.unit or corner == points[-1]
            for corner in (*self.corners[-1:], *self.corners[:1])
        ):
            is_closed = (
                self.form is ShapeKind.POLYLINE
                and self.corners[2:]
                and distance(self.corners[0], at) < distance(self.corners[-1], at)
            )
            if is_closed:
                self.corners.append(self.corners[0])
            self.finish()
        else:
            self.corners = points

    def cancel_drag(self) -> bool:
        return super().cancel()

    def cancel(self) -> bool:
        had_any, self.corners = bool(self.corners), []
        return self.cancel_drag() or had_any

    def finish(self) -> None:
        """Add the polygon or line, if it has corners enough."""
        fewest = 3 if self.form is ShapeKind.POLYGON else 2
        if len(self.corners) >= fewest:
            corners, self.corners = self.corners, []
            self._add(corners)

    def marks(self) -> Iterator[Mark]:
        reader, points = self.document.map_editor.reader, self._points()
        if not points:
            return
        if self.form is ShapeKind.POINT:
            shape: Shape = shapely.Point(points[0])
        else:
            shape = footprint(reader.outline(self._figure(points), self._thickness or 0))
        yield outlined(shape, Tone.OWN, self.unit, filled=True)
        if self.form.has_corners:
            if len(points) > 1:
                yield Stroke(tuple(points), Tone.OWN)
            yield from (Ring(point, 3 * self.unit, Tone.OWN) for point in points)
            if len(points) > 1:
                yield Label(points[-1], f"{format_number(distance(*points[-2:]))}″", Tone.OWN)
        else:
            yield from distances(reader, shape, ())
            if shape.area:
                left, top, right, bottom = shapely.MultiPoint(points).bounds
                yield Label(
                    ((left + right) / 2, (top + bottom) / 2),
                    f"{format_number(right - left)} × {format_number(bottom - top)}″",
                    Tone.OWN,
                )

    @property
    def _thickness(self) -> float | None:
        if self.form is not ShapeKind.POLYLINE:
            return None
        return WALL_DEPTH if self.document.table.is_interior else _THICKNESS.get(TerrainKind(self.kind), 2)

    def _points(self) -> list[Point]:
        """Return the points of the figure so far, the mouse's included."""
        if self.at is None:
            return self.corners
        at = snapped_point(self.at, self.snap)
        if self.form.has_corners or self.form is ShapeKind.POINT:
            return [*self.corners, at]
        if self.start and self.is_dragging:
            return [snapped_point(self.start, self.snap), at]
        width, depth = _USUAL_SIZES.get(TerrainKind(self.kind), (6, 5))
        x, y = snapped_point((self.at[0] - width / 2, self.at[1] - depth / 2), self.snap)
        return [(x, y), (x + width, y + depth)]

    def _figure(self, points: list[Point]) -> ObjectShape:
        return ObjectShape.through(
            self.form, [self.document.map_editor.reader.to_pixels(point) for point in points]
        )

    def _add(self, points: list[Point]) -> None:
        self.document.change(
            self.document.map_editor.with_object(self.kind.value, self._figure(points), self._thickness)
        )
