"""Printing an army: its list, a card for each unit as Egg Zone plays it, and the keywords (1.5)."""

import io
from collections.abc import Iterator

from fpdf.enums import Align

from game.draw import text
from game.engine.scene import StatCard
from game.files.paper import Pdf
from game.folders import bundled_path
from game.systems.eggzone.files.armies import army_problems
from game.systems.eggzone.files.house import CREDIT
from game.systems.eggzone.rules.army.army_list import Army, ArmyEntry
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.display.stat_card import unit_card
from game.systems.eggzone.rules.house_rules import HouseRules
from game.words import printable

# Millimetres, on a page that is no wider than A4 and no taller than US Letter, so that it prints on either.
_PAGE = 210, 279
_MARGIN, _GAP, _PAD = 12, 4, 3
_CARD_WIDTH = (_PAGE[0] - 2 * _MARGIN - _GAP) / 2
_WEAPON_COLUMN_WIDTHS = 17, 10, 8, 6
_SHARE_OF_SLACK_BEFORE = {Align.L: 0.0, Align.C: 0.5, Align.R: 1.0}
_MEASURED_AT = 80  # pixels: large enough that rounding does not matter
_INK, _GREY, _RULE = 0, 95, 190
_CREDIT = f"Egg Zone, an unofficial fan project. {CREDIT}"


def army_pdf(army: Army, rules: HouseRules) -> bytes:
    """Return a PDF of an army's list, any house rules, a card for each different unit, and their keywords."""
    units: list[Unit] = []
    for _, entry in army.walk():
        if entry.unit(rules) not in units:
            units.append(entry.unit(rules))
    pdf, cards = _ArmyPdf(army.name), [unit_card(unit, rules) for unit in units]
    pdf.roster(army, rules)
    pdf.house_rules(rules)
    pdf.cards(list(zip(cards, (unit.art for unit in units), strict=True)))
    pdf.glossary(cards)
    return bytes(pdf.output())


class _ArmyPdf(Pdf):
    def __init__(self, title: str) -> None:
        super().__init__(title, _PAGE)
        self.set_margins(_MARGIN, _MARGIN)
        self.set_auto_page_break(True, _MARGIN + 3)
        self.c_margin = 0
        self.add_page()

    def footer(self) -> None:
        self.set_xy(_MARGIN, -_MARGIN)
        self._write(f"{_CREDIT} · page {self.page_no()}", self.epw, 6, _GREY, align=Align.C)

    def roster(self, army: Army, rules: HouseRules) -> None:
        self._write(army.name, self.epw, 20, bold=True)
        self._write(f"{army.faction} · {army.points} of {army.limit} points", self.epw, 10, _GREY)
        for fault in army_problems(army, rules):
            self._write(f"Not legal: {fault}", self.epw, 9, bold=True)
        for group in (group for group in army.battlegroups if group.entries):
            self.ln(2.5)
            self._row(group.name, group.points, 0, bold=True)
            for depth, words, points in (row for entry in group.entries for row in _roster_rows(entry, 1)):
                self._row(words, points, depth)
        self.ln(6)

    def house_rules(self, rules: HouseRules) -> None:
        """Name the set that the list and the cards are under, and list what it changes, if anything."""
        if not (changes := rules.differences()):
            return
        if self.will_page_break(15):
            self.add_page()
        self._write(rules.caption, self.epw, 12, bold=True)
        for change in changes:
            self._write(f"{change.setting.rule}  {change}", self.epw, 8)
        self.ln(6)

    def cards(self, cards: list[tuple[StatCard, str]]) -> None:
        for first in range(0, len(cards), 2):
            pair = cards[first : first + 2]
            height = max(self._card(card, art, 0, is_drawn=False) for card, art in pair)
            if self.will_page_break(height):
                self.add_page()
            top = self.y
            for i, (card, art) in enumerate(pair):
                left = _MARGIN + i * (_CARD_WIDTH + _GAP)
                self.set_draw_color(_INK)
                self.rect(left, top, _CARD_WIDTH, height, round_corners=True, corner_radius=2)
                self.set_y(top)
                self._card(card, art, left + _PAD, is_drawn=True)
            self.set_y(top + height + _GAP)

    def glossary(self, cards: list[StatCard]) -> None:
        terms = dict(meaning for card in cards for meaning in card.glossary.meanings(card.wording))
        if terms and self.will_page_break(25):
            self.add_page()
        self._write("Keywords" if terms else "", self.epw, 12, bold=True)
        for name, meaning in sorted(terms.items()):
            if self.will_page_break(8):
                self.add_page()
            top = self.y
            self._write(name, 28, 8, bold=True)
            self.set_xy(_MARGIN + 28, top)
            self._write(meaning, self.epw - 28, 8)
            self.ln(0.6)

    def _row(self, words: str, points: int, depth: int, bold: bool = False) -> None:
        if self.will_page_break(10):
            self.add_page()
        top = self.y
        self._write(str(points), self.epw, 9, bold=bold, align=Align.R)
        self.set_xy(_MARGIN + 5 * min(depth, 8), top)
        self._write(words, self.epw - 5 * min(depth, 8) - 15, 9, bold=bold)
        self.set_x(_MARGIN)

    def _card(self, card: StatCard, art: str, left: float, is_drawn: bool) -> float:
        """Draw a unit's card, or only measure it if `is_drawn` is false. Return its height."""
        top, width, y = self.y, _CARD_WIDTH - 2 * _PAD, self.y + _PAD

        def put(
            words: str,
            x: float,
            cell_width: float,
            size: float,
            shade: int = _INK,
            bold: bool = False,
            align: Align = Align.L,
        ) -> float:
            if is_drawn:
                self.set_xy(left + x, y)
            return self._write(words, cell_width, size, shade, bold, align, is_drawn)

        def cells(row: tuple[str, ...], size: float, shade: int) -> float:
            for i, words in enumerate(row[1:]):
                put(
                    words,
                    width - sum(_WEAPON_COLUMN_WIDTHS[i:]),
                    _WEAPON_COLUMN_WIDTHS[i],
                    size,
                    shade,
                    align=Align.R,
                )
            return put(row[0], 0, width - sum(_WEAPON_COLUMN_WIDTHS), size, shade)

        if is_drawn and (picture := bundled_path("assets", "art", f"{art}.svg")).is_file():
            self.image(io.BytesIO(picture.read_bytes()), left + width - 11, y - 1, 12, 12)
        y += put(card.title, 0, width - 12, 10.5, bold=True)
        y += put(card.subtitle, 0, width - 12, 7.5, _GREY) + 2
        widths = [13.0] * (len(card.stats) - 1) + [width - 13 * (len(card.stats) - 1)]
        y += max(put(name.upper(), 13 * i, widths[i], 6, _GREY) for i, (name, _) in enumerate(card.stats))
        y += (
            max(
                put(value, 13 * i, widths[i], 10 if widths[i] == 13 else 8, bold=True)
                for i, (_, value) in enumerate(card.stats)
            )
            + 1.5
        )
        if card.weapons:
            y += cells(tuple(name.upper() for name in card.columns), 6, _GREY)
        for row, small_print, _ in card.weapons:
            if is_drawn:
                self.set_draw_color(_RULE)
                self.line(left, y, left + width, y)
            y += 0.4
            y += cells(row, 8, _INK)
            y += put(small_print, 0, width, 6.5, _GREY) + 0.6
        for note in card.notes:
            y += put(note.label, 0, width, 7)
        if printed := ", ".join(f"{name.lower()} {figure} ({rule})" for name, figure, rule in card.originals):
            y += put(f"Second edition: {printed}", 0, width, 6.5, _GREY)
        return y + _PAD - top

    def _write(
        self,
        words: str,
        width: float,
        size: float,
        shade: int = _INK,
        bold: bool = False,
        align: Align = Align.L,
        is_drawn: bool = True,
    ) -> float:
        """Write wrapped text at the present position, unless `is_drawn` is false. Return its height."""
        lines, height, left = self._wrapped(printable(words), width, size, bold), size * 0.47, self.x
        self.set_text_color(shade)
        for line in lines if is_drawn else ():
            if self.will_page_break(height):
                self.add_page()
            slack = width - self.width_of(line, size, bold)
            self.write_line(
                line, left + slack * _SHARE_OF_SLACK_BEFORE[align], self.y + height / 2, size, bold
            )
            self.set_xy(left, self.y + height)
        return len(lines) * height

    def _wrapped(self, words: str, width: float, size: float, bold: bool) -> list[str]:
        """Break text into lines. The PDF library would use one font's widths, and a name may need several."""
        natural = text.width(words, _MEASURED_AT, bold)
        if not natural or (printed := self.width_of(words, size, bold)) <= width:
            return [words]
        return list(text.wrap_lines(words, _MEASURED_AT, int(width * natural / printed), bold))


def _roster_rows(entry: ArmyEntry, depth: int) -> Iterator[tuple[int, str, int]]:
    """Yield the depth, words and points of an army line, its commander and its passengers."""
    options = [option.name for option in entry.card.fitted_options(entry.options)]
    label = f"{entry.label} ({', '.join(options)})" if options else entry.label
    yield depth, label, entry.points
    if entry.command_value:
        yield depth + 1, f"Commander CV {entry.command_value}, counted for the army", entry.commander_points
    for rider in entry.carries:
        yield from _roster_rows(rider, depth + 1)
