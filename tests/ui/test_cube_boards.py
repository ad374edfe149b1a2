from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import pygame
import pytest
from pygame import FRect

from game.draw.ground import draw_annotations, terrain_picture
from game.draw.markers import draw_markers
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine.marks import Cell, Elevation, Label, Report, Row, Tone
from game.engine.scene import Marker, Scene, Side, Token
from game.files.library import MAPS
from game.files.tiled import read_table
from game.table.cubes import centre_of, cubes_of
from game.ui.battle.panels.report import draw_report_panel, report_height
from game.ui.battle.table.status_strip import draw_status
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.instruments import Ruler
from game.ui.screen import Screen
from game.ui.tables.browser import TablesScreen


@pytest.fixture
def scene():
    table, side = MAPS.get("hab-stack"), Side("A side", "", (), ())
    markers = tuple(Marker(own.at, 0, None) for own in table.markers)
    return Scene(table, 1, 6, (), "", (side, side), (0, 0), {}, markers)


def showing(window, draw, **options):
    class Showing(Screen):
        def draw(self, ui):
            draw(ui)

    (driver := window(**options)).app.push(Showing(driver.app))
    driver.app.frame([])
    return driver


def grey(picture):
    return pygame.surfarray.array_red(pygame.transform.grayscale(picture)).astype(int)


def test_each_level_is_lighter_than_the_last_and_markers_leave_the_middle_free(scene):
    picture = terrain_picture(scene.table, view := Viewport.fitting(24, 24, (480, 480)))
    bare = grey(picture)
    shades = [bare[x * 60 + 20 : x * 60 + 40, 200:220].mean() for x in (7, 4, 2, 1)]
    assert all(lower + 15 < higher for lower, higher in combinations(shades, 2))
    draw_annotations(picture, view, scene)
    draw_markers(picture, view, scene.table, scene.markers)
    changed = (grey(picture) != bare)[60:120, 180:240]  # B4, which has a marker
    assert (changed[45:, :15].any(), changed[:, 20:40].any()) == (True, False)


def test_every_mood_and_a_spent_model_look_different_without_colour():
    alert = Token("a", 0, "dz-reb", 0.45, (1.5, 1.5), 0, (2, 2))
    pictures = []
    for token in (*(replace(alert, mood=mood) for mood in range(-2, 3)), replace(alert, spent=True)):
        draw_tokens(picture := pygame.Surface((63, 63)), Viewport.fitting(3, 3, (63, 63)), [token])
        pictures.append(grey(picture))
    assert min((abs(one - other) > 40).sum() for one, other in combinations(pictures, 2)) > 15


@pytest.mark.parametrize(
    ("end", "words"),
    [((1, 10), "B4 to A4: 3 cubes"), ((8, 10), "B4 to C4: 1 cube"), ((-1, 10), "Off the board")],
)
def test_the_ruler_counts_cubes(scene, end, words):
    (ruler := Ruler(SimpleNamespace(scene=scene))).press(TableCursor((3.2, 9.2), None, 0.01, False))
    ruler.hover(TableCursor(end, None, 0.01, False))
    assert [own.text for own in ruler.preview.marks if isinstance(own, Label)] == [words]


def test_the_line_above_the_board_names_the_square_under_the_mouse(window, scene):
    driver = showing(window, lambda ui: draw_status(ui, ui.rect, scene, centre_of((4, 3)), print))
    assert (
        driver.label("status") == "E4: level 1. No cover. An objective. A wall to the north, up to level 2."
    )


@pytest.mark.parametrize("heights", [(0, 1, 2), (0, 1, 2, 3, 4, 0, 0, 1, 2, 0, 0), ()])
def test_a_report_is_as_tall_as_its_side_view_needs(window, heights):
    cells = Cell(1, 1, Tone.BAD, "C", (0, 1), True), Cell(0, 0, Tone.GOOD, "A")
    view = Elevation(heights, ("A1",) * len(heights), cells, (2, 0), ((0.5, 0.5), (2.5, 2.5)), "Words. " * 20)
    report, panel = Report("Frag", "It lands.", (Row("Hit", "50%"),), elevation=view), FRect(20, 20, 300, 0)

    def draw(ui):
        panel.h = report_height(ui, panel.w, report)
        draw_report_panel(ui, report, 0, print, panel)

    driver = showing(window, draw)
    side_view, row = (driver.widget(f"report/{own}").rect for own in ("side view", "row 0"))
    assert (side_view.bottom, row.bottom) == pytest.approx((row.top, panel.bottom - 12), abs=1)


def test_a_board_of_cubes_is_drawn_by_squares_and_reads_back_the_same(window):
    (driver := window()).press("tables", "draw cubes", "tool/level 1")
    document = driver.screen.document
    driver.drag((4, 7), (8, 8))
    driver.press("tool/level 3", (10, 7), "tool/level 2", (10, 7), "tool/cover", (10, 7))
    driver.press("tool/objective", (11, 8), "tool/side wall", (4.4, 6.4))
    cubes = cubes_of(document.table)
    assert {own: level for own, level in cubes.levels.items() if level} == {(1, 2): 1, (2, 2): 1, (3, 2): 2}
    assert (cubes.cover, cubes.walls, document.table.markers[0].at) == (
        {(3, 2)},
        {((1, 1), (1, 2)): 2},
        (10.5, 7.5),
    )
    driver.press("more/level", "tool/select")
    driver.key(pygame.K_RIGHT)
    driver.drag((6.8, 6), (7.7, 9.4))
    assert cubes_of(document.table).walls == {((2, 2), (2, 3)): 3}
    assert (driver.has("warning/0"), read_table(document.file.path)) == (False, document.table)


def test_the_shelf_offers_deadzone_only_boards_of_cubes(window):
    (driver := window()).app.push(TablesScreen(driver.app, cubes=True))
    driver.app.frame([])
    assert [driver.has(own) for own in ("draw cubes", "draw 48", "table/ashfall")] == [True, False, False]
    driver.press("table/hab-stack")
    assert driver.label("preview/summary") == "building ×12, scattered ×10, wall ×8, objective ×4"
