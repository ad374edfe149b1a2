"""The editor's tools for a board of cubes. Each fills whole squares, or whole sides of them."""

from collections.abc import Iterator

import shapely

from game.engine.marks import Label, Mark, Tone
from game.files.tiled.map_editor import MapEditor
from game.files.tiled.map_reader import WALL_THICKNESS
from game.files.tiled.object_shapes import ObjectShape, ShapeKind
from game.table.cubes import BLOCKS, COVER, CUBE, Square, centre_of, cubes_of, name_of, side_between
from game.table.measure import distance, point_between
from game.table.terrain import MarkerPurpose, TerrainKind
from game.ui.tables.document import TableDocument
from game.ui.tables.interior_tools import PieceTool
from game.ui.tables.measures import outlined, shape_of


class _SquareTool(PieceTool):
    """A tool that works on the squares of a board of cubes."""

    advice = "Click a square of the board."
    depth = WALL_THICKNESS

    def marks(self) -> Iterator[Mark]:
        if (made := self._figure()) and (squares := self._squares):
            shape = (
                self._shape(made)
                if made.kind is not ShapeKind.POINT
                else shapely.Point(centre_of(squares[1]))
            )
            yield outlined(shape, Tone.OWN, self.unit, filled=True)
            yield Label(
                centre_of(squares[1]), " to ".join(map(name_of, dict.fromkeys(squares))), Tone.OWN, 1.5
            )

    @property
    def _squares(self) -> tuple[Square, Square] | None:
        """The square in which the press began, and the one under the mouse."""
        cubes = cubes_of(self.document.table)
        first, last = (point and cubes.square_at(point) for point in (self.start or self.at, self.at))
        return (first, last) if first and last else None

    def _map_without_hidden(self, kinds: tuple[str, ...], made: ObjectShape) -> MapEditor:
        """Return the map without the pieces of some kinds that a new figure would hide."""
        map_editor, room = self.document.map_editor, self._shape(made).buffer(self.depth)
        return map_editor.without(
            [
                index
                for index, item in enumerate(map_editor.items)
                if item.source.kind in kinds and room.contains(shape_of(map_editor.reader, item))
            ]
        )


class CoverTool(_SquareTool):
    """A tool that fills a rectangle of squares with cover."""

    hint = "Click a square, or drag over several. Esc goes back to selecting."

    def _figure(self) -> ObjectShape | None:
        if not (squares := self._squares):
            return None
        (left, right), (top, bottom) = (sorted(square[axis] for square in squares) for axis in (0, 1))
        corners = (left * CUBE, top * CUBE), ((right + 1) * CUBE, (bottom + 1) * CUBE)
        return self._figure_through(ShapeKind.RECTANGLE, *corners)

    def _map_with(self, made: ObjectShape) -> MapEditor:
        return self._map_without_hidden(COVER, made).with_object(TerrainKind.SCATTERED.value, made)


class BlockTool(CoverTool):
    """A tool that fills a rectangle of squares with a block of some level."""

    def __init__(self, document: TableDocument, level: int) -> None:
        super().__init__(document)
        self._level = level

    def _map_with(self, made: ObjectShape) -> MapEditor:
        map_editor = self._map_without_hidden(BLOCKS, made).with_object(TerrainKind.BUILDING.value, made)
        return map_editor.with_property(map_editor.last_edited, "height", self._level * CUBE)


class SideWallTool(_SquareTool):
    """A tool that puts a wall between two squares."""

    hint = "Click near the side of a square, for a wall one level above the higher of its two floors."

    def _side(self) -> tuple[Square, Square] | None:
        """Return the two squares whose shared side is nearest the mouse."""
        if not (self.at and (squares := self._squares)):
            return None
        at = self.at
        column, row = square = squares[1]
        beside = (
            other
            for other in cubes_of(self.document.table).around(square)
            if column == other[0] or row == other[1]
        )
        return min(
            ((square, other) for other in beside),
            key=lambda side: distance(at, point_between(*side_between(*side), 0.5)),
            default=None,
        )

    def _figure(self) -> ObjectShape | None:
        return (
            self._figure_through(ShapeKind.POLYLINE, *side_between(*side)) if (side := self._side()) else None
        )

    def _map_with(self, made: ObjectShape) -> MapEditor:
        floor = max(cubes_of(self.document.table).levels[square] for square in self._side() or ())
        map_editor = self._map_without_hidden((TerrainKind.WALL,), made).with_object(
            TerrainKind.WALL.value, made
        )
        return map_editor.with_property(map_editor.last_edited, "height", (floor + 1) * CUBE)


class ObjectiveTool(_SquareTool):
    """A tool that marks a square as an objective."""

    hint = "Click a square that is to score. Esc goes back to selecting."

    def _figure(self) -> ObjectShape | None:
        return (
            self._figure_through(ShapeKind.POINT, centre_of(squares[1]))
            if (squares := self._squares)
            else None
        )

    def _map_with(self, made: ObjectShape) -> MapEditor:
        return self.document.map_editor.with_object(MarkerPurpose.OBJECTIVE.value, made)
