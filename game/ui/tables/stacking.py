"""The editor's tools for a board of cubes. Each fills whole squares, or whole sides of them."""

from collections.abc import Iterator

import shapely

from game.engine.marks import Label, Mark, Tone
from game.files.tiled.figures import Figure, Form
from game.files.tiled.survey import WALL_THICKNESS
from game.files.tiled.workshop import Workshop
from game.table.cubes import BLOCKS, COVER, CUBE, Square, centre_of, cubes_of, name_of, side_between
from game.table.measure import between, distance
from game.table.terrain import Kind, Purpose
from game.ui.tables.document import TableDocument
from game.ui.tables.fitting_out import Fitter
from game.ui.tables.measures import outlined, shape_of


class _Stacker(Fitter):
    advice = "Click a square of the board."
    depth = WALL_THICKNESS

    def marks(self) -> Iterator[Mark]:
        if (made := self._figure()) and (squares := self._squares):
            shape = self._shape(made) if made.form is not Form.POINT else shapely.Point(centre_of(squares[1]))
            yield outlined(shape, Tone.OWN, self.unit, filled=True)
            yield Label(
                centre_of(squares[1]), " to ".join(map(name_of, dict.fromkeys(squares))), Tone.OWN, 1.5
            )

    @property
    def _squares(self) -> tuple[Square, Square] | None:
        """Where the press began, and where the mouse is."""
        cubes = cubes_of(self.draft.table)
        first, last = (own and cubes.square_at(own) for own in (self.start or self.at, self.at))
        return (first, last) if first and last else None

    def _in_place_of(self, kinds: tuple[str, ...], made: Figure) -> Workshop:
        """Without whatever of those kinds it would hide."""
        map_editor, room = self.draft.map_editor, self._shape(made).buffer(self.depth)
        return map_editor.without(
            [
                index
                for index, item in enumerate(map_editor.items)
                if item.source.kind in kinds and room.contains(shape_of(map_editor.survey, item))
            ]
        )


class CoverTool(_Stacker):
    hint = "Click a square, or drag over several. Esc goes back to selecting."

    def _figure(self) -> Figure | None:
        if not (squares := self._squares):
            return None
        (left, right), (top, bottom) = (sorted(own[axis] for own in squares) for axis in (0, 1))
        corners = (left * CUBE, top * CUBE), ((right + 1) * CUBE, (bottom + 1) * CUBE)
        return self._through(Form.RECTANGLE, *corners)

    def _added(self, made: Figure) -> Workshop:
        return self._in_place_of(COVER, made).added(Kind.SCATTERED.value, made)


class BlockTool(CoverTool):
    def __init__(self, draft: TableDocument, level: int) -> None:
        super().__init__(draft)
        self._level = level

    def _added(self, made: Figure) -> Workshop:
        map_editor = self._in_place_of(BLOCKS, made).added(Kind.BUILDING.value, made)
        return map_editor.with_property(map_editor.made, "height", self._level * CUBE)


class SideWallTool(_Stacker):
    hint = "Click near the side of a square, for a wall one level above the higher of its two floors."

    def _side(self) -> tuple[Square, Square] | None:
        if not (self.at and (squares := self._squares)):
            return None
        at = self.at
        column, row = square = squares[1]
        beside = (
            own for own in cubes_of(self.draft.table).around(square) if column == own[0] or row == own[1]
        )
        return min(
            ((square, other) for other in beside),
            key=lambda side: distance(at, between(*side_between(*side), 0.5)),
            default=None,
        )

    def _figure(self) -> Figure | None:
        return self._through(Form.POLYLINE, *side_between(*side)) if (side := self._side()) else None

    def _added(self, made: Figure) -> Workshop:
        floor = max(cubes_of(self.draft.table).levels[own] for own in self._side() or ())
        map_editor = self._in_place_of((Kind.WALL,), made).added(Kind.WALL.value, made)
        return map_editor.with_property(map_editor.made, "height", (floor + 1) * CUBE)


class ObjectiveTool(_Stacker):
    hint = "Click a square that is to score. Esc goes back to selecting."

    def _figure(self) -> Figure | None:
        return self._through(Form.POINT, centre_of(squares[1])) if (squares := self._squares) else None

    def _added(self, made: Figure) -> Workshop:
        return self.draft.map_editor.added(Purpose.OBJECTIVE.value, made)
