"""What the rules ask to have shown: shapes on the table and a report beside it."""

from dataclasses import dataclass
from enum import Enum, auto

from shapely.geometry.base import BaseGeometry as Shape

from game.table.exposure import Counts
from game.table.measure import Path, Point


class Tone(Enum):
    """What a mark or a row means. The window picks the colour."""

    OWN = auto()  # the colour of the side that is deciding
    GOOD = auto()
    WARN = auto()
    BAD = auto()
    PLAIN = auto()
    SHADE = auto()


@dataclass(frozen=True)
class Caption:
    """What a mark means. Marks with the same caption share a row of the key beside the table."""

    words: str
    explanation: str  # a sentence or two, shown while the words are pointed at


@dataclass(frozen=True)
class Zone:
    """A mark that shades or outlines an area."""

    shape: Shape
    tone: Tone
    hatched: bool = False
    filled: bool = True
    caption: Caption | None = None


@dataclass(frozen=True)
class Stroke:
    """A mark that draws a line along a path."""

    path: Path
    tone: Tone
    dashed: bool = False
    width: float = 1.5
    is_arrow: bool = False
    caption: Caption | None = None


@dataclass(frozen=True)
class Ring:
    """A mark that draws a circle."""

    at: Point
    radius: float
    tone: Tone
    dashed: bool = False
    caption: Caption | None = None


@dataclass(frozen=True)
class Label:
    """A mark that writes some words beside a point."""

    at: Point
    text: str
    tone: Tone
    clearance: float = 0.0  # inches to keep between the point and the text
    is_tag: bool = False  # a name, which stays just above its point and gives way to every other label
    piece: str = ""  # if this piece's squad has a name tag, the words go on the end of that instead
    caption: Caption | None = None


@dataclass(frozen=True, eq=False)
class HeatMap:
    """A heat map: a count for each cell of a grid that starts at the table's corner.

    A count below 0 means that the cell has none.
    """

    counts: Counts  # by row and column
    cell: float
    tone: Tone
    caption: str  # the words that follow a count

    def reading(self, at: Point) -> int | None:
        """Return the count at a point, or None where there is none."""
        row, column = int(at[1] // self.cell), int(at[0] // self.cell)
        is_on = 0 <= row < self.counts.shape[0] and 0 <= column < self.counts.shape[1]
        return int(self.counts[row, column]) if is_on and self.counts[row, column] >= 0 else None


Mark = Zone | Stroke | Ring | Label | HeatMap


@dataclass(frozen=True)
class Picture:
    """The small picture of a unit, in its side's colour."""

    art: str
    side: int


@dataclass(frozen=True)
class Row:
    """One line of a report: a label, its value, and the rule behind it."""

    label: str
    value: str = ""
    rule: str = ""
    strong: bool = False
    tone: Tone = Tone.PLAIN
    note: str = ""  # a few quieter words after the label
    picture: Picture | None = None
    working: "Report | None" = None  # how its figure comes about, which is shown while it is pointed at
    topic: str = ""  # what it shares with the rows that it replaces, when a plan changes a little
    is_pending: bool = False  # the rows on its topic are still being worked out
    is_assurance: bool = False  # it claims safety, so it is withdrawn as soon as the plan changes
    is_essential: bool = False  # it says what an order does, so it is shown however little room there is


@dataclass(frozen=True)
class Section:
    """Some rows of a report, under a heading."""

    heading: str
    tone: Tone
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Bar:
    """One bar of a chart of odds."""

    label: str
    chance: float
    decisive: bool = False  # it is highlighted, as for the destruction of the target
    heat: float | None = None  # from 0 to 1, if it takes its colour from a heat map of danger


@dataclass(frozen=True)
class Cell:
    """Something to show in one cube of a side view."""

    column: int
    level: int
    tone: Tone = Tone.PLAIN  # its tint, or none if plain
    label: str = ""
    models: tuple[int, ...] = ()  # the side of each that stands in it
    is_burst: bool = False


@dataclass(frozen=True)
class Elevation:
    """A row of cubes, seen from the side."""

    heights: tuple[int, ...]  # the height of each column's solid block, in levels
    names: tuple[str, ...]  # the name of each column
    cells: tuple[Cell, ...] = ()
    walls: tuple[int, ...] = ()  # the level of the top of the wall after each column, or 0
    sight: tuple[Point, Point] | None = None  # a line, in columns from the left edge and levels up
    caption: str = ""


@dataclass(frozen=True)
class Report:
    """The panel beside the table that explains a plan: its figures, rules and odds."""

    title: str
    summary: str = ""
    rows: tuple[Row, ...] = ()
    chart: tuple[Bar, ...] = ()
    elevation: Elevation | None = None
    picture: Picture | None = None  # of the unit that it is about
    sections: tuple[Section, ...] = ()

    @property
    def is_pending(self) -> bool:
        """Whether some of its rows are still being worked out."""
        return any(row.is_pending for section in self.sections for row in section.rows)


@dataclass(frozen=True)
class Preview:
    """What to show for something that is planned or pointed at: marks on the table, and a report."""

    marks: tuple[Mark, ...] = ()
    report: Report | None = None


def percent(chance: float) -> str:
    """Write a chance as a percentage, but never as 0% or 100% if it could go either way."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"
