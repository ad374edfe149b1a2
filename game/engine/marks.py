"""What the rules ask to have shown: shapes on the table and a report beside it."""

from dataclasses import dataclass
from enum import Enum, auto

from shapely.geometry.base import BaseGeometry as Shape

from game.table.measure import Path, Point


class Tone(Enum):
    OWN = auto()  # the colour of the side that is deciding
    GOOD = auto()
    WARN = auto()
    BAD = auto()
    PLAIN = auto()
    SHADE = auto()


@dataclass(frozen=True)
class Zone:
    shape: Shape
    tone: Tone
    hatched: bool = False
    filled: bool = True


@dataclass(frozen=True)
class Stroke:
    path: Path
    tone: Tone
    dashed: bool = False
    width: float = 1.5


@dataclass(frozen=True)
class Ring:
    at: Point
    radius: float
    tone: Tone
    dashed: bool = False


@dataclass(frozen=True)
class Label:
    at: Point
    text: str
    tone: Tone
    clearance: float = 0.0  # inches to keep between the point and the text


Mark = Zone | Stroke | Ring | Label


@dataclass(frozen=True)
class Row:
    label: str
    value: str = ""
    rule: str = ""
    strong: bool = False
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Bar:
    label: str
    chance: float
    decisive: bool = False


@dataclass(frozen=True)
class Report:
    title: str
    summary: str = ""
    rows: tuple[Row, ...] = ()
    chart: tuple[Bar, ...] = ()


@dataclass(frozen=True)
class Preview:
    marks: tuple[Mark, ...] = ()
    report: Report | None = None


def percent(chance: float) -> str:
    """Never 0% or 100% for what could go either way."""
    return "<1%" if 1e-12 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
