"""The canvas that charts are drawn on, so that the window and a printed page can show the same chart."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from game.draw import palette
from game.draw.palette import Colour, with_symbol
from game.table.measure import Point

Align = Literal["left", "centre", "right"]
LEADING = 1.45  # the height of a paragraph's line, as a multiple of its text's size


class Area(NamedTuple):
    """An area is a rectangle on a canvas, in interface units from the top left."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Area":
        return Area(self.x + left, self.y + top, self.w - left - right, self.h - top - bottom)

    def row(self, down: float, height: float) -> "Area":
        """Return a strip of the full width, which starts `down` below the top."""
        return Area(self.x, self.y + down, self.w, height)

    def part(self, across: float, width: float) -> "Area":
        """Return a strip of the full height, which starts `across` from the left."""
        return Area(self.x + across, self.y, width, self.h)

    def columns(self, count: int, gap: float = 0) -> list["Area"]:
        width = (self.w - gap * (count - 1)) / count
        return [self.part(i * (width + gap), width) for i in range(count)]


class ChartColours(NamedTuple):
    """The colours that a chart is drawn in, which differ between the screen and paper."""

    text: Colour
    dim: Colour
    rule: Colour
    bar: Colour
    good: Colour
    bad: Colour
    sides: tuple[Colour, Colour]


ON_SCREEN = ChartColours(
    palette.TEXT, palette.DIM, palette.BORDER, palette.BAR, palette.GOOD, palette.BAD, palette.SIDES
)


class Canvas(Protocol):
    """A canvas is anything that a chart can be drawn on: part of the window, or a page of a PDF."""

    inks: ChartColours

    def box(self, area: Area, colour: Colour) -> None: ...

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None: ...

    def polygon(self, points: Sequence[Point], colour: Colour) -> None: ...

    def text(
        self, words: str, area: Area, size: float, colour: Colour, bold: bool = False, align: Align = "left"
    ) -> float:
        """Draw one line, centred in the area's height and shortened to its width. Return the width used."""

    def lines(self, words: str, width: float, size: float) -> Sequence[str]:
        """Break some words into lines that fit a width."""


def paragraph(canvas: Canvas, words: str, area: Area, size: float, colour: Colour) -> float:
    """Draw words wrapped to the area's width, and return the height used."""
    lines = canvas.lines(words, area.w, size)
    for i, line in enumerate(lines):
        canvas.text(line, area.row(i * size * LEADING, size * LEADING), size, colour)
    return len(lines) * size * LEADING


def underline(canvas: Canvas, area: Area) -> None:
    canvas.line([(area.x, area.bottom), (area.right, area.bottom)], canvas.inks.rule)


def side_title(canvas: Canvas, area: Area, side: int, name: str, size: float = 15) -> float:
    """Draw a side's symbol and name in its colour, and return the width used."""
    return canvas.text(with_symbol(side, name), area, size, canvas.inks.sides[side], True)
