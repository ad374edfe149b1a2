"""The ruler and the sight tool, which borrow the mouse at any moment and change nothing."""

from typing import Any, Protocol

from game.engine.marks import Label, Preview, Ring, Stroke, Tone
from game.engine.ruleset import Ruleset
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.table.measure import Point, distance, inches
from game.ui.battle.tools import Tool, Touch


class Showing(Protocol):
    """A game, or a plan."""

    @property
    def ruleset(self) -> Ruleset[Any]: ...
    @property
    def now(self) -> Any: ...
    @property
    def scene(self) -> Scene: ...


class Instrument(Tool):
    hint: str
    span: tuple[Point, Point] | None = None  # the ends of its reading

    def __init__(self, game: Showing) -> None:
        self._shown, self._scene = game, game.scene

    def _snapped(self, touch: Touch) -> Point:
        """Measuring is from centre to centre, of models and of markers."""
        marker = next(
            (marker.at for marker in self._scene.markers if distance(marker.at, touch.at) < 12 * touch.unit),
            None,
        )
        return (self._scene.tokens[touch.piece].at if touch.piece else marker) or touch.at


class Ruler(Instrument):
    hint = "Ruler: drag, or click twice. It snaps to the centres of models. R or Esc puts it away."
    _start: Point | None = None
    _is_stretched = False

    def press(self, touch: Touch) -> Verdict | None:
        is_second_click, self._is_stretched = self._start is not None, False
        self._start = self._start or self._snapped(touch)
        self.hover(touch)
        self._start = None if is_second_click else self._start
        return None

    def drag(self, touch: Touch) -> None:
        self._is_stretched |= (
            self._start is not None and distance(self._start, self._snapped(touch)) > 6 * touch.unit
        )
        self.hover(touch)

    def release(self) -> None:
        self._start = None if self._is_stretched else self._start

    def hover(self, touch: Touch | None) -> None:
        if self._start and touch:
            end = self._snapped(touch)
            far, self.span = distance(self._start, end), (self._start, end)
            marks = (
                Stroke((self._start, end), Tone.WARN, width=2),
                Ring(self._start, far, Tone.WARN, dashed=True),
            )
            self.preview = Preview((*marks, Label(end, inches(far), Tone.WARN, 0.5)))


class SightTool(Instrument):
    hint = "Sight: click a model or any spot, then point at a target. V or Esc puts it away."
    _viewer: str | Point | None = None
    _eye: Point = (0, 0)

    def press(self, touch: Touch) -> Verdict | None:
        self._viewer, self._eye, self.preview = touch.piece or touch.at, self._snapped(touch), Preview()
        eye = Ring(
            self._snapped(touch) if touch.piece else touch.at,
            0.65 if touch.piece is None else self._scene.tokens[touch.piece].radius + 0.2,
            Tone.PLAIN,
        )
        self.guides = (*self._shown.ruleset.field_of_view(self._shown.now, self._viewer), eye)
        return None

    def drag(self, touch: Touch) -> None:
        self.hover(touch)

    def hover(self, touch: Touch | None) -> None:
        if self._viewer and touch:
            target, self.span = touch.piece or touch.at, (self._eye, self._snapped(touch))
            self.preview = (
                Preview()
                if target == self._viewer
                else self._shown.ruleset.sightline(self._shown.now, self._viewer, target)
            )
