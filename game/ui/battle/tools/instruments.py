"""The ruler and the sight tool, which borrow the mouse at any moment and change nothing."""

from typing import Protocol

import shapely

from game.engine.marks import Label, Preview, Ring, Stroke, Tone, Zone
from game.engine.ruleset import AnyRuleset, Position
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.table.cubes import Cubes, centre_of, cubes_of, name_of, outline_of
from game.table.measure import Point, distance, inches
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.words import count_of


class Measurable(Protocol):
    """A position that an instrument can work on: a side's view of a game, or a rehearsal's plan."""

    @property
    def ruleset(self) -> AnyRuleset: ...
    @property
    def now(self) -> Position: ...
    @property
    def scene(self) -> Scene: ...


class Instrument(BattleTool):
    """A tool that borrows the mouse from the decision's tool, and leaves the draft as it is."""

    hint: str  # the instructions that the prompt bar shows
    span: tuple[Point, Point] | None = None  # the two ends of what it is measuring

    def __init__(self, source: Measurable) -> None:
        self._source, self._scene = source, source.scene

    def _snapped(self, cursor: TableCursor) -> Point:
        """Return the centre of the model or marker under the mouse, or else the mouse's point."""
        marker = next(
            (
                marker.at
                for marker in self._scene.markers
                if distance(marker.at, cursor.at) < 12 * cursor.unit
            ),
            None,
        )
        return (self._scene.tokens[cursor.piece].at if cursor.piece else marker) or cursor.at


class Ruler(Instrument):
    """The instrument that measures between two points, in inches or in cubes."""

    hint = "Ruler: drag, or click twice. It snaps to the centres of models. R or Esc puts it away."
    _start: Point | None = None
    _was_dragged = False

    def __init__(self, source: Measurable) -> None:
        super().__init__(source)
        if source.scene.table.is_cubes:
            self.hint = "Ruler: drag, or click twice. It counts cubes, upwards too. R or Esc puts it away."

    def press(self, cursor: TableCursor) -> Verdict | None:
        is_second_click, self._was_dragged = self._start is not None, False
        self._start = self._start or self._snapped(cursor)
        self.hover(cursor)
        if is_second_click:
            self._start = None
        return None

    def drag(self, cursor: TableCursor) -> None:
        if self._start is not None and distance(self._start, self._snapped(cursor)) > 6 * cursor.unit:
            self._was_dragged = True
        self.hover(cursor)

    def release(self) -> bool:
        if self._was_dragged:
            self._start = None
        return False

    def hover(self, cursor: TableCursor | None) -> None:
        if self._start and cursor:
            end = self._snapped(cursor)
            table, self.span = self._scene.table, (self._start, end)
            self.preview = (
                _measure_cubes(cubes_of(table), *self.span) if table.is_cubes else _measure_inches(*self.span)
            )


def _measure_inches(start: Point, end: Point) -> Preview:
    length = distance(start, end)
    marks = Stroke((start, end), Tone.WARN, width=2), Ring(start, length, Tone.WARN, dashed=True)
    return Preview((*marks, Label(end, inches(length), Tone.WARN, 0.5)))


def _measure_cubes(cubes: Cubes, start: Point, end: Point) -> Preview:
    """Measure in cubes, and outline all that are no farther away, as the ring does in inches."""
    first, last = cubes.square_at(start), cubes.square_at(end)
    if first is None or last is None:
        return Preview((Stroke((start, end), Tone.WARN, dashed=True), Label(end, "Off the board", Tone.WARN)))
    length = cubes.range(first, last)
    within = shapely.union_all(
        [outline_of(square) for square in cubes.squares if cubes.range(first, square) <= length]
    )
    words = f"{name_of(first)} to {name_of(last)}: {count_of(length, 'cube')}"
    return Preview(
        (
            Zone(within, Tone.WARN, filled=False),
            *(Zone(outline_of(square, 0.1), Tone.WARN) for square in {first, last}),
            Stroke((centre_of(first), centre_of(last)), Tone.WARN, width=2),
            Label(centre_of(last), words, Tone.WARN, 1.2),
        )
    )


class SightTool(Instrument):
    """The instrument that shows what a model or a spot can see."""

    hint = "Sight: click a model or any spot, then point at a target. V or Esc puts it away."
    _viewer: str | Point | None = None
    _eye: Point = (0, 0)

    def press(self, cursor: TableCursor) -> Verdict | None:
        self._viewer, self._eye, self.preview = cursor.piece or cursor.at, self._snapped(cursor), Preview()
        eye = Ring(
            self._snapped(cursor) if cursor.piece else cursor.at,
            0.65 if cursor.piece is None else self._scene.tokens[cursor.piece].radius + 0.2,
            Tone.PLAIN,
        )
        self.guides = (*self._source.ruleset.field_of_view(self._source.now, self._viewer), eye)
        return None

    def drag(self, cursor: TableCursor) -> None:
        self.hover(cursor)

    def hover(self, cursor: TableCursor | None) -> None:
        if self._viewer and cursor:
            target, self.span = cursor.piece or cursor.at, (self._eye, self._snapped(cursor))
            self.preview = (
                Preview()
                if target == self._viewer
                else self._source.ruleset.sightline(self._source.now, self._viewer, target)
            )
