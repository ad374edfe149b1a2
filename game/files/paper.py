"""Printing pages of lines, shapes, pictures and text as a PDF or one tall PNG. Lengths are in millimetres."""

import io
import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF
from PIL import Image, ImageDraw, ImageFont

from game.draw import fonts
from game.errors import InputError
from game.folders import font_file
from game.table.measure import Point
from game.words import printable

PAGE = 279, 210  # fits both A4 and US Letter

_DOTS_PER_MM = 8
MM_PER_POINT = 25.4 / 72
_BASELINE = 0.36  # below the middle of a line, as a share of the font's size


class PageLine(NamedTuple):
    """A line through some points on a page."""

    points: tuple[Point, ...]
    colour: str
    width: float


class PagePolygon(NamedTuple):
    """A filled polygon on a page."""

    rings: tuple[tuple[Point, ...], ...]  # the outline, then any holes
    fill: str
    edge: str


class PageText(NamedTuple):
    """One line of text on a page."""

    text: str
    at: Point  # half way up the text, at its left end unless one of the flags below is set
    size: float  # in points
    colour: str
    is_bold: bool = False
    is_centred: bool = False
    is_right_aligned: bool = False  # `at` is its right end

    def left(self, width: float) -> float:
        """Return where the text starts, given its width."""
        if self.is_centred:
            return self.at[0] - width / 2
        return self.at[0] - width if self.is_right_aligned else self.at[0]


class PageImage(NamedTuple):
    """An image on a page."""

    data: bytes  # the contents of an image file
    corner: Point
    size: Point


Page = list[PageLine | PagePolygon | PageText | PageImage]


class Pdf(FPDF):
    """A PDF that uses the game's font, and falls back on installed ones to print any name as it was typed."""

    def __init__(self, title: str, size: tuple[float, float]) -> None:
        for library in ("fpdf", "fontTools"):  # they report each glyph that they lack or drop
            logging.getLogger(library).setLevel(logging.ERROR)
        super().__init__(format=size)
        self.add_font("Inter", "", font_file(False))
        self.add_font("Inter", "B", font_file(True))
        self.alias_nb_pages("")  # or the name {nb} would print as a number
        self.set_title(printable(title))
        self._families = {font_file(False): ("Inter", ""), font_file(True): ("Inter", "B")}

    def use_font(self, path: Path, size: float) -> None:
        """Switch to the game's font or an installed one, which is embedded when it is first used."""
        if path not in self._families:
            self._families[path] = f"installed{len(self._families)}", ""
            self.add_font(*self._families[path], path)
        self.set_font(*self._families[path], size)

    def width_of(self, words: str, size: float, is_bold: bool) -> float:
        total = 0.0
        for run in fonts.runs(printable(words), is_bold):
            self.use_font(run.font, size)
            total += self.get_string_width(run.text)
        return total

    def write_line(self, words: str, left: float, middle: float, size: float, is_bold: bool) -> None:
        """Write one line, in whichever fonts have its letters. `middle` is half way up the text."""
        fonts.warn_of_missing_letters(printable(words))
        for run in fonts.runs(printable(words), is_bold):
            self.use_font(run.font, size)
            self.text(left, middle + _BASELINE * size * MM_PER_POINT, run.text)
            left += self.get_string_width(run.text)


def render_pages(title: str, pages: Sequence[Page], path: Path) -> bytes:
    """Return the pages as the bytes of a PDF or a PNG, whichever the suffix of `path` asks for."""
    if path.suffix.lower() not in (".pdf", ".png"):
        raise InputError(f"{path}: the name must end in .pdf or .png")
    return _pdf(title, pages) if path.suffix.lower() == ".pdf" else _png(pages)


def _pdf(title: str, pages: Sequence[Page]) -> bytes:
    pdf = Pdf(title, PAGE)
    for page in pages:
        pdf.add_page()
        for mark in page:
            if isinstance(mark, PageText):
                pdf.set_text_color(mark.colour)
                left = mark.left(pdf.width_of(mark.text, mark.size, mark.is_bold))
                pdf.write_line(mark.text, left, mark.at[1], mark.size, mark.is_bold)
            elif isinstance(mark, PageLine):
                _pdf_line(pdf, mark)
            elif isinstance(mark, PageImage):
                pdf.image(io.BytesIO(mark.data), *mark.corner, *mark.size)
            else:
                pdf.set_fill_color(mark.fill)
                # Each hole is joined to the outline by a seam, which has no width to fill.
                pdf.polygon([point for ring in mark.rings for point in (*ring, mark.rings[0][0])], style="F")
                for ring in mark.rings:
                    _pdf_line(pdf, PageLine(ring, mark.edge, 0.2))
    return bytes(pdf.output())


def _pdf_line(pdf: Pdf, line: PageLine) -> None:
    pdf.set_draw_color(line.colour)
    pdf.set_line_width(line.width)
    pdf.polyline(line.points)


def _png(pages: Sequence[Page]) -> bytes:
    whole = Image.new("RGB", (PAGE[0] * _DOTS_PER_MM, PAGE[1] * _DOTS_PER_MM * len(pages)))
    data = io.BytesIO()
    for number, page in enumerate(pages):
        whole.paste(_rasterised(page, 2 * _DOTS_PER_MM).reduce(2), (0, number * PAGE[1] * _DOTS_PER_MM))
    whole.save(data, "PNG", dpi=(_DOTS_PER_MM * 25.4,) * 2)
    return data.getvalue()


def _rasterised(page: Page, dots: int) -> Image.Image:
    def scaled(points: Sequence[Point]) -> list[Point]:
        return [(x * dots, y * dots) for x, y in points]

    image = Image.new("RGB", (PAGE[0] * dots, PAGE[1] * dots), "white")
    pen = ImageDraw.Draw(image)
    for mark in page:
        if isinstance(mark, PageText):
            _draw_words(pen, mark, dots)
        elif isinstance(mark, PageLine):
            pen.line(scaled(mark.points), mark.colour, max(round(mark.width * dots), 1))
        elif isinstance(mark, PageImage):
            corner, size = ((round(x), round(y)) for x, y in scaled([mark.corner, mark.size]))
            image.paste(Image.open(io.BytesIO(mark.data)).resize(size), corner)
        else:
            pen.polygon(
                scaled([point for ring in mark.rings for point in (*ring, mark.rings[0][0])]), mark.fill
            )
            for ring in mark.rings:
                pen.line(scaled(ring), mark.edge, round(0.2 * dots))
    return image


def _draw_words(pen: ImageDraw.ImageDraw, words: PageText, dots: int) -> None:
    fonts.warn_of_missing_letters(text := printable(words.text))
    size = round(words.size * MM_PER_POINT * dots)
    runs = [(run.text, _font(run.font, size)) for run in fonts.runs(text, words.is_bold)]
    left = words.left(sum(font.getlength(stretch) for stretch, font in runs) / dots) * dots
    for stretch, font in runs:
        pen.text((left, words.at[1] * dots + _BASELINE * size), stretch, words.colour, font, "ls")
        left += font.getlength(stretch)


@cache
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    # The runs are in drawing order already, and the other layout engine would turn them round again.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
