"""A picture with things laid over it, of which a frame repaints only the parts that have changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pygame import Rect, Surface

Drawing = Callable[[Surface], object]


@dataclass(eq=False, slots=True)
class Cutout:
    """A picture, or a drawing that keeps within an area of pixels.

    It must always look the same. So keep it for as long as it is wanted, and make a new one for any change.
    """

    area: Rect
    content: Surface | Drawing
    has_lines: bool = False  # a smoothed line is never painted in part, as that may put it on other pixels


def paint(surface: Surface, cutouts: Iterable[Cutout]) -> None:
    """Paint some cutouts, each over those before it."""
    for cutout in cutouts:
        if isinstance(cutout.content, Surface):
            surface.blit(cutout.content, cutout.area)
        else:
            cutout.content(surface)


class Collage:
    """Gathers a frame's cutouts between `start` and `finish`, and paints where they differ from the last's.

    Whoever draws on the surface in any other way must first call `finish`, and then `forget`.
    """

    def __init__(self) -> None:
        self._version = 0  # of the background
        self._gathered: list[Cutout] = []
        self._shown: list[Cutout] = []  # what the surface holds, or nothing if that is not known

    def start(self, picture: Surface, version: int) -> None:
        """Start a frame with an opaque picture that fills the surface. `version` tells when that changes."""
        is_same = self._shown and self._shown[0].content is picture and version == self._version
        self._gathered = self._shown[:1] if is_same else [Cutout(picture.get_rect(), picture)]
        self._version = version

    def add(self, surface: Surface, cutouts: Iterable[Cutout]) -> None:
        """Lay some cutouts on top. If no frame has been started, they are painted at once."""
        if self._gathered:
            self._gathered += cutouts
        else:
            self.forget()
            paint(surface, cutouts)

    def finish(self, surface: Surface) -> None:
        """Bring the surface up to date with any frame that has been started."""
        if not self._gathered:
            return
        before, cutouts = self._shown, self._gathered
        self._shown, self._gathered = [], []  # in case a drawing fails half way
        areas = [cutout.area for cutout in cutouts]
        try:
            for area in _areas_to_repaint(before, cutouts):
                surface.set_clip(area)
                paint(surface, [cutouts[i] for i in area.collidelistall(areas)])
        finally:
            surface.set_clip(None)
        self._shown = cutouts

    def forget(self) -> None:
        """Note that the surface no longer holds the last frame, so that the next is painted whole."""
        self._shown = []


def _areas_to_repaint(before: Sequence[Cutout], after: Sequence[Cutout]) -> list[Rect]:
    """Return areas that hold all that has changed. None overlaps another, or cuts through a line."""
    background, kept = after[0], set(before).intersection(after)
    is_in_order = [each for each in before if each in kept] == [each for each in after if each in kept]
    if background not in kept or not is_in_order:
        return [background.area]
    drawings = [cutout.area for cutout in after if cutout.has_lines]
    areas: list[Rect] = []
    for area in (cutout.area for cutout in (*before, *after) if cutout not in kept):
        joined = area
        while touching := _take_touching(joined, areas) + _take_touching(joined, drawings):
            joined = joined.unionall(touching)
        areas.append(joined)
    return areas


def _take_touching(area: Rect, others: list[Rect]) -> list[Rect]:
    """Remove from a list the rects that overlap an area, and return them."""
    return [others.pop(i) for i in reversed(area.collidelistall(others))]
