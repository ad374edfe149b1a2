"""Drawing on a printed page with the same calls that draw in the window."""

from collections.abc import Sequence

from game.draw import palette, text
from game.draw.canvas import Align, Area, ChartColours
from game.draw.factions import on_paper
from game.draw.palette import Colour, SideColours, css
from game.files.paper import PAGE, Page, PageImage, PageLine, PagePolygon, PageText
from game.table.measure import Point

_MM_PER_UNIT = 0.235
_MEASURING_SCALE = 8  # text is measured this much larger, since a font's sizes are whole numbers
WHOLE_PAGE = Area(0, 0, PAGE[0] / _MM_PER_UNIT, PAGE[1] / _MM_PER_UNIT)


class PaperCanvas:
    """A canvas that records what is drawn on it, in interface units, as the marks of a `page`."""

    _INKS = ChartColours(
        text=(17, 22, 28),
        dim=(92, 100, 110),
        rule=(212, 217, 223),
        bar=(176, 186, 198),
        good=(18, 122, 76),
        bad=(176, 0, 32),
        sides=palette.SIDES,
    )

    def __init__(self, sides: SideColours) -> None:
        self.inks = self._INKS._replace(sides=(on_paper(sides[0]), on_paper(sides[1])))
        self.page: Page = []

    def box(self, area: Area, colour: Colour) -> None:
        corners = (area.x, area.y), (area.right, area.y), (area.right, area.bottom), (area.x, area.bottom)
        self.polygon(corners, colour)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        self.page.append(PageLine(tuple(map(_in_millimetres, points)), css(colour), width * _MM_PER_UNIT))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self.page.append(
            PagePolygon((tuple(map(_in_millimetres, (*points, points[0]))),), css(colour), css(colour))
        )

    def text(
        self, words: str, area: Area, size: float, colour: Colour, bold: bool = False, align: Align = "left"
    ) -> float:
        words = text.shorten(
            words, round(size * _MEASURING_SCALE), round(area.w * _MEASURING_SCALE) + 1, bold
        )
        x = {"left": area.x, "centre": area.x + area.w / 2, "right": area.right}[align]
        at, points = _in_millimetres((x, area.y + area.h / 2)), size * _MM_PER_UNIT * 72 / 25.4
        self.page.append(PageText(words, at, points, css(colour), bold, align == "centre", align == "right"))
        return text.width(words, round(size * _MEASURING_SCALE), bold) / _MEASURING_SCALE

    def lines(self, words: str, width: float, size: float) -> Sequence[str]:
        return text.wrap_lines(words, round(size * _MEASURING_SCALE), round(width * _MEASURING_SCALE))

    def picture(self, data: bytes, area: Area) -> None:
        self.page.append(
            PageImage(data, _in_millimetres((area.x, area.y)), _in_millimetres((area.w, area.h)))
        )


def _in_millimetres(point: Point) -> Point:
    return point[0] * _MM_PER_UNIT, point[1] * _MM_PER_UNIT
