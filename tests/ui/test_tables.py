import shutil
from random import Random

import pygame
import pytest
from PIL import Image

from game.engine.marks import Label
from game.files.tiled import read_table
from game.table.terrain import footprint
from game.ui.tables.editor import EditorScreen
from tests.paths import TESTS
from tests.soaking import soaked

SAMPLES = TESTS / "cases" / "maps"
STEPS = 70
HUT = '<map width="48" height="48" tilewidth="9" tileheight="9"><objectgroup>{}</objectgroup></map>'.format(
    '<object id="1" name="Hut" type="building" x="90" y="90" width="36" height="36"/>'
)


@pytest.fixture
def editor(window):
    (driver := window(size=(1600, 1000))).press("tables", "draw 48")
    return driver


def boxes(driver):
    return [
        tuple(round(side, 2) for side in footprint(piece.outline).bounds)
        for piece in driver.screen.document.table.pieces
    ]


def type_in(driver, name, words):
    driver.click(f"set/{name}")
    driver.write(words)
    driver.enter()


def handle(driver, name):
    return next(own.at for own in driver.screen.tool.handles if own.id == name)


def test_a_piece_is_drawn_moved_resized_turned_and_deleted_and_each_step_undone(editor):
    editor.click("tool/building")
    editor.drag((10.1, 9.9), (16.1, 14.1))
    editor.key(pygame.K_ESCAPE)
    steps = [boxes(editor)]
    editor.drag((12, 12), (14.1, 11))
    steps.append(boxes(editor))
    editor.drag(handle(editor, "size 1 1"), (20.1, 13))
    steps.append(boxes(editor))
    editor.drag(handle(editor, "turn"), (25, 11.3))
    steps.append(boxes(editor))
    assert steps == [[(10, 10, 16, 14)], [(12, 9, 18, 13)], [(12, 9, 20, 13)], [(14, 7, 18, 15)]]
    editor.key(pygame.K_DELETE)
    assert boxes(editor) == []
    for step in reversed(steps):
        editor.key(pygame.K_z, pygame.KMOD_LCTRL)
        assert boxes(editor) == step


def test_every_kind_is_placed_and_the_saved_table_is_played(editor, home):
    for i, kind in enumerate(
        ("building", "area", "forest", "scattered", "impassable", "difficult", "objective", "focal", "intel")
    ):
        editor.press(f"tool/{kind}", (4 + 5 * i, 6 + 8 * (i % 2)))
    for y, kind in ((20, "wall"), (22, "road")):
        editor.press(f"tool/{kind}", (5, y), (15, y))
        editor.enter()
    assert boxes(editor)[-2:] == [(5, 19.8, 15, 20.2), (5, 20.5, 15, 23.5)]
    editor.press("tool/select", (4, 6), "more/height", "size/large", "armoured/True")
    type_in(editor, "name", "Keep & <Co>")
    type_in(editor, "west", "2,25")
    editor.press((40, 40), "mirror/turned", (24, 30), "ground/sand", "name")
    editor.write("Club")
    editor.enter()
    table = read_table(home / "maps" / "club.tmx")
    keep, twin = (piece for piece in table.pieces if piece.kind == "building")
    assert (keep.name, keep.height, keep.size, keep.armoured, twin.name) == (
        "Keep & <Co>",
        7,
        "large",
        True,
        "Keep & <Co> 2",
    )
    assert (footprint(keep.outline).bounds[0], footprint(twin.outline).bounds[2]) == (2.25, 45.75)
    assert (
        len({piece.kind for piece in table.pieces}),
        len(table.pieces),
        len(table.markers),
        table.ground,
    ) == (8, 16, 6, "sand")
    editor.press("play", "start")
    assert editor.game.setup.table == table


def test_a_polygon_is_drawn_and_its_corners_are_moved_added_and_removed(editor):
    editor.press("tool/forest", "form/polygon", (10, 10), (20, 10), (30, 30))
    editor.key(pygame.K_BACKSPACE)
    editor.press((10, 20), (10, 10), "tool/select")
    editor.drag((20, 10), (22, 8))
    editor.drag((10, 15), (6, 15))
    assert editor.screen.document.table.pieces[0].outline == ((10, 10), (22, 8), (10, 20), (6, 15))
    editor.drag((10, 10), None, pygame.BUTTON_RIGHT)
    assert editor.screen.document.table.pieces[0].outline == ((22, 8), (10, 20), (6, 15))


def test_a_drag_shows_the_distances_to_edges_and_neighbours(editor):
    editor.press("tool/building", (10.5, 10.5), (30.5, 10.5), "tool/select")
    editor.post(pygame.MOUSEBUTTONDOWN, pos=editor.pixel((10, 10)), button=1)
    editor.point((16, 9))
    assert [mark.text for mark in editor.screen.tool.marks() if isinstance(mark, Label)] == [
        "14″",
        "7″",
        "9″",
        "5 × 5″",
    ]


def test_a_photo_is_scaled_to_the_table_and_stays_out_of_play_until_asked(editor, tmp_path, home):
    photo = Image.new("RGB", (300, 100), "#0000ff")
    photo.paste("#ff0000", (150, 0, 300, 100))
    photo.save(tmp_path / "photo.png")
    editor.post(pygame.DROPFILE, file=str(tmp_path / "photo.png"))
    editor.press("photo/share/1.0", "table size/72×48")
    west, east = (editor.picture().get_at(editor.pixel((x, 20.5))) for x in (34.5, 37.5))
    assert (
        west.b > 200 > west.r,
        east.r > 200 > east.b,
        read_table(home / "maps" / "my-table.tmx").picture,
    ) == (True, True, b"")
    editor.click("photo/in play/True")
    assert read_table(home / "maps" / "my-table.tmx").picture


def test_someone_elses_map_is_edited_as_a_copy_that_keeps_its_templates(window, tmp_path, home):
    shutil.copytree(SAMPLES, tmp_path / "theirs")
    original = (path := tmp_path / "theirs" / "09_tile_templates.tmx").read_bytes()
    (driver := window()).post(pygame.DROPFILE, file=str(path))
    driver.click("edit")
    driver.key(pygame.K_a, pygame.KMOD_LCTRL)
    before = boxes(driver)
    driver.key(pygame.K_UP)
    driver.click("back")
    assert (path.read_bytes(), driver.screen.path.parent) == (original, home / "maps")
    assert [
        footprint(piece.outline).bounds[1] for piece in read_table(driver.screen.path).pieces
    ] == pytest.approx([box[1] - 0.5 for box in before], abs=0.01)
    assert driver.screen.path.read_text(encoding="utf-8").count("template=") == 4


def test_the_preview_and_the_editor_follow_the_file(window, home):
    (driver := window()).press("tables", "tiled", "dialog/ok")
    assert "no terrain" in driver.label("warning/0")
    path = home / "maps" / "my-table.tmx"
    for text, widget, words in (
        (HUT.replace("building", "bilding"), "warning/1", "“Hut”"),
        (HUT[:60], "preview/refusal", "XML"),
        (HUT, "preview/summary", "building ×1"),
    ):
        path.write_text(text, encoding="utf-8")
        driver.app.frame([])
        assert words in driver.label(widget)
    driver.click("edit")
    path.write_text(HUT.replace('x="90"', 'x="180"'), encoding="utf-8")
    driver.app.frame([])
    assert boxes(driver) == [(20, 10, 24, 14)]
    driver.press("undo", "plan", "dialog/png")
    assert (
        'x="180"' in (home / "maps" / "old" / path.name).read_text(encoding="utf-8"),
        (home / "exports" / "my-table-plan.png").exists(),
    ) == (True, True)


def test_the_picker_shows_the_players_folder_and_explains_a_bad_map(window, home):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "club.tmx").write_text(HUT, encoding="utf-8")
    (home / "maps" / "bad.tmx").write_text("<map", encoding="utf-8")
    (driver := window()).press("set up", "change table")
    assert "not well-formed" in driver.widget("table/bad").tip
    driver.press("delete/bad", "dialog/yes", "play/club")
    assert (driver.screen.table.name, (home / "maps" / "old" / "bad.tmx").exists()) == ("Club", True)


@pytest.mark.parametrize("sample", soaked(["06_tile_objects", "18_non_square_tiles"]))
def test_random_editing_raises_nothing_and_is_all_saved(window, sample):
    (driver := window()).post(pygame.DROPFILE, file=str(SAMPLES / f"{sample}.tmx"))
    driver.click("edit")
    rng, document = Random(sample), driver.screen.document
    for _ in range(STEPS):
        roll, places = rng.random(), [(rng.uniform(0, 48), rng.uniform(0, 48)) for _ in range(2)]
        grips = [own.at for own in getattr(driver.screen.tool, "handles", ())]
        if roll < 0.35:
            driver.click(
                rng.choice(
                    [own.id for own in driver.app.ui.widgets if own.action and own.id not in ("back", "play")]
                )
            )
        elif roll < 0.85:
            driver.drag(
                rng.choice([places[0], *grips]), rng.choice([places[1], None]), rng.choice([1, 1, 1, 3])
            )
        else:
            driver.key(rng.choice([pygame.K_RETURN, pygame.K_q, pygame.K_LEFT, pygame.K_BACKSPACE]))
        while not isinstance(driver.screen, EditorScreen):
            driver.screen.close()
            driver.app.frame([])
    assert read_table(document.file.path) == document.table


def test_the_editor_does_not_write_over_a_save_that_it_cannot_read(editor, home):
    editor.press("tool/building", (10, 10))
    (path := home / "maps" / "my-table.tmx").write_text(
        theirs := HUT.replace('x="90"', 'x="900"'), encoding="utf-8"
    )
    editor.press((20, 20))
    assert ("wholly off the table" in editor.screen.message, path.read_text(encoding="utf-8")) == (
        True,
        theirs,
    )
    editor.enter()
    editor.key(pygame.K_s, pygame.KMOD_LCTRL)
    assert (
        (home / "maps" / "old" / path.name).read_text(encoding="utf-8"),
        len(read_table(path).pieces),
    ) == (theirs, 1)


def test_a_refused_preview_recovers_when_its_template_appears(window, tmp_path):
    (tmp_path / "club.tmx").write_text(HUT.replace('type="building"', 'template="hut.tx"'), encoding="utf-8")
    (driver := window()).post(pygame.DROPFILE, file=str(tmp_path / "club.tmx"))
    assert "hut.tx" in driver.label("preview/refusal")
    (tmp_path / "hut.tx").write_text('<template><object type="forest"/></template>', encoding="utf-8")
    driver.app.frame([])
    assert driver.label("preview/summary") == "forest ×1"
