"""A printed page that is drawn on as the window is."""

from collections.abc import Sequence

from game.draw import text
from game.draw.canvas import Align, Area, Inks
from game.draw.palette import Colour, css
from game.files.paper import PAGE, Line, Page, Patch, Picture, Words
from game.table.measure import Point

_UNIT = 0.235  # millimetres to an interface unit
_FINE = 8  # text is measured this much larger, since a font's sizes are whole numbers
WHOLE = Area(0, 0, PAGE[0] / _UNIT, PAGE[1] / _UNIT)


class PaperCanvas:
    inks = Inks(
        text=(17, 22, 28),
        dim=(92, 100, 110),
        rule=(212, 217, 223),
        bar=(176, 186, 198),
        good=(18, 122, 76),
        bad=(176, 0, 32),
        sides=((11, 92, 173), (184, 92, 0)),
    )

    def __init__(self) -> None:
        self.page: Page = []

    def box(self, area: Area, colour: Colour) -> None:
        corners = (area.x, area.y), (area.right, area.y), (area.right, area.bottom), (area.x, area.bottom)
        self.polygon(corners, colour)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        self.page.append(Line(tuple(map(_placed, points)), css(colour), width * _UNIT))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self.page.append(Patch((tuple(map(_placed, (*points, points[0]))),), css(colour), css(colour)))

    def text(
        self, words: str, area: Area, size: float, colour: Colour, bold: bool = False, align: Align = "left"
    ) -> float:
        words = text.shortened(words, round(size * _FINE), round(area.w * _FINE) + 1, bold)
        x = {"left": area.x, "centre": area.x + area.w / 2, "right": area.right}[align]
        at, points = _placed((x, area.y + area.h / 2)), size * _UNIT * 72 / 25.4
        self.page.append(Words(words, at, points, css(colour), bold, align == "centre", align == "right"))
        return text.width(words, round(size * _FINE), bold) / _FINE

    def lines(self, words: str, width: float, size: float) -> Sequence[str]:
        return text.wrapped(words, round(size * _FINE), round(width * _FINE))

    def picture(self, data: bytes, area: Area) -> None:
        self.page.append(Picture(data, _placed((area.x, area.y)), _placed((area.w, area.h))))


def _placed(point: Point) -> Point:
    return point[0] * _UNIT, point[1] * _UNIT
