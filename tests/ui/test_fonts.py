"""Names in other scripts are drawn in an installed font, or else the player is told."""

import io
from pathlib import Path

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from game.draw import fonts, text
from game.errors import InputWarning
from game.files.paper import PageText, render_pages
from game.systems.eggzone.files.army_pdf import army_pdf
from game.systems.eggzone.files.lists import read_pasted
from game.systems.eggzone.rules.house_rules import STANDARD
from tests.paths import ROOT

HEBREW, JOINED_ARABIC = "שלום", "\ufe8f\ufe8e\ufe91"  # the second is باب, from left to right


@pytest.fixture(autouse=True)
def one_installed_font(tmp_path, monkeypatch):
    """The machine's fonts are unknown, so it gets one whose letters are solid squares."""
    names = {ord(char): f"u{ord(char):x}" for char in f"戦車{HEBREW}باب{JOINED_ARABIC}"}
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 700), (1000, 700), (1000, 0)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs, builder = dict.fromkeys([".notdef", *names.values()], pen.glyph()), FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path := tmp_path / "squares.ttf")
    monkeypatch.setattr(fonts, "installed_fonts", lambda _: (path,))
    monkeypatch.setattr(text, "letters_without_a_font", {})
    caches = fonts.font_with, fonts._runs, text.render, text.width, text.shorten, text.wrap_lines
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def test_a_letter_that_the_games_font_lacks_comes_from_an_installed_one():
    assert [(run.text, run.font.stem) for run in fonts.runs("3 × 戦車 Ω", False)] == [
        ("3 × ", "Inter-Regular"),
        ("戦車", "squares"),
        (" Ω", "Inter-Regular"),
    ]
    image = text.render("戦車", 20, (255, 255, 255))
    assert (image.width, pygame.mask.from_surface(image).count()) == (40, pytest.approx(40 * 14, rel=0.1))


@pytest.mark.parametrize(
    ("typed", "drawn"), [(f"{HEBREW} wins", f"{HEBREW[::-1]} wins"), ("باب", JOINED_ARABIC)]
)
def test_hebrew_and_arabic_run_from_right_to_left(typed, drawn):
    assert "".join(run.text for run in fonts.runs(typed, False)) == drawn


@pytest.mark.filterwarnings("error::game.errors.InputWarning")
def test_both_kinds_of_pdf_have_the_name():
    army = read_pasted("Name: 戦車\n3 Sabres", rules=STANDARD).army
    for data in (
        army_pdf(army, STANDARD),
        render_pages("A", [[PageText("戦車", (20, 20), 12, "#000000")]], Path("a.pdf")),
    ):
        assert "戦車" in PdfReader(io.BytesIO(data)).pages[0].extract_text()


@pytest.mark.parametrize("name", ["a.pdf", "a.png"])
def test_printing_warns_of_letters_that_no_font_has(name):
    with pytest.warns(InputWarning, match="No installed font.*U\\+0E01"):
        render_pages("A", [[PageText("ก", (20, 20), 12, "#000000")]], Path(name))


def test_the_window_says_so_once_without_getting_in_the_way_of_typing(window):
    driver = window()
    driver.press("armies", "new/UCM", "name")
    driver.write("戦車")
    assert not driver.has("fonts")
    driver.write("ก")
    driver.write("!")
    assert ("U+0E01" in driver.label("fonts"), driver.label("dialog/field")) == (True, "戦車ก!")
    driver.press("fonts/ok", "dialog/ok", "print")
    assert not driver.has("fonts")
    assert "No installed font" in driver.screen.message


def test_the_games_own_words_need_no_installed_font():
    root = ROOT
    sources = [*(root / "game").rglob("*.py"), *(root / "assets").rglob("*.toml")]
    shown = [path for path in sources if "lists" not in path.parts]  # those name the bullets that people type
    assert fonts.missing_letters("".join(path.read_text(encoding="utf-8") for path in shown)) == ""
