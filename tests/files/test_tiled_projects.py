"""What Tiled shows and does not save: class defaults, the size of an infinite map, and scaled tiles."""

import io
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.errors import InputError
from game.files.tiled import read_map
from game.files.tiled.editing import map_bytes
from game.files.tiled.map_editor import MapEditor
from game.folders import bundled_path
from game.table.terrain import terrain_of
from tests.paths import TESTS

CASES = TESTS / "cases" / "imports"
TOWER = CASES / "maps" / "class-default" / "tower.tmx"


def warnings(path):
    return [notice.text for notice in read_map(path).warnings]


def tower_in(path):
    (tower,) = read_map(path).table.pieces
    return tower.height, tower.armoured


def project(path, height, folders=(".",)):
    building = {"name": "Building", "type": "class", "members": [{"name": "Height", "value": height}]}
    path.write_text(json.dumps({"folders": folders, "propertyTypes": [building]}), encoding="utf-8")


def test_a_class_gives_its_defaults_unless_the_object_says_otherwise(tmp_path):
    assert (tower_in(TOWER), warnings(TOWER)) == ((10, True), [])
    shutil.copytree(TOWER.parent, tmp_path, dirs_exist_ok=True)
    shutil.copytree(bundled_path("maps", "tiled"), tmp_path, dirs_exist_ok=True)  # our own kit sets nothing
    own = '><properties><property name="height" value="3"/></properties></object>'
    (path := tmp_path / "low.tmx").write_text(
        TOWER.read_text(encoding="utf-8").replace("/>", own), encoding="utf-8"
    )
    assert (tower_in(path), warnings(path)) == ((3, True), [])


@pytest.mark.parametrize(
    ("folders", "default", "height"), [(["."], 7, 7), (["maps"], 7, 7), (["art"], 7, 6), (["."], 0, 6)]
)
def test_a_project_further_up_counts_if_it_holds_the_map(tmp_path, folders, default, height):
    (tmp_path / "maps").mkdir()
    project(tmp_path / "club.tiled-project", default, folders)
    assert tower_in(Path(shutil.copy(TOWER, tmp_path / "maps"))) == (height, False)


def test_projects_that_disagree_or_cannot_be_read_draw_a_warning(tmp_path):
    project(tmp_path / "a.tiled-project", 7)
    project(tmp_path / "b.tiled-project", 9)
    (tmp_path / "c.tiled-project").write_text("[1]", encoding="utf-8")
    disagreeing, unread = warnings(Path(shutil.copy(TOWER, tmp_path)))
    assert "taken as 7, and not the 9 of b.tiled-project" in disagreeing
    assert "c.tiled-project: not a Tiled project" in unread


def test_the_editors_copy_of_a_map_keeps_what_its_project_gave_it(tmp_path):
    workshop = MapEditor.of_copy(read_map(TOWER).reader.document, path := tmp_path / "tower.tmx")
    path.write_bytes(map_bytes(workshop.document.root))
    assert tower_in(path) == (10, True)


def test_no_name_makes_a_map_that_will_not_load_and_one_saved_so_opens(tmp_path):
    workshop = MapEditor(read_map(TOWER).reader.document).with_name([0], "Old\x0btower\x00\uffff")
    (path := tmp_path / "tower.tmx").write_bytes(map_bytes(workshop.document.root))
    assert read_map(path).table.pieces[0].name == "Old tower"
    path.write_bytes(TOWER.read_bytes().replace(b"Tower", b"Old\x0btower"))
    assert read_map(path).table.pieces[0].name == "Old tower"


@pytest.mark.parametrize(
    ("east", "size", "middles"),
    [
        ('x="1216" y="1216"', (48, 48), [(8, 8), (40, 40)]),
        ('x="1920" y="1216"', (72, 48), [(8, 8), (62, 40)]),
        ('x="2560" y="1216"', (84, 42), [(8, 8), (82, 40)]),
        ('x="-320" y="-128"', (48, 48), [(18, 12), (2, 2)]),
        ('x="320" y="320"', (30, 20), [(8, 8), (12, 12)]),
    ],
)
def test_an_infinite_map_is_as_large_as_its_pieces_need(tmp_path, east, size, middles):
    text = (CASES / "maps" / "infinite.tmx").read_text(encoding="utf-8").replace('x="1216" y="1216"', east)
    (path := tmp_path / "endless.tmx").write_text(text, encoding="utf-8")
    table = read_map(path).table
    assert (table.width, table.height) == size
    assert [shape.centroid.coords[0] for shape in terrain_of(table).shapes] == middles
    assert any("infinite" in warning for warning in warnings(path)) == (size != (30, 20))


def test_objects_that_are_only_named_as_walls_draw_a_hint():
    assert any(
        "named as wall, like 1 more" in warning and "Class to “wall”" in warning
        for warning in warnings(CASES / "maps" / "kind-in-name.tmx")
    )


def test_a_universal_vtt_map_is_refused_by_that_name():
    with pytest.raises(InputError, match="Universal VTT"):
        read_map(CASES / "other-formats" / "two-rooms.dd2vtt")


@pytest.mark.parametrize(
    ("drawing", "box"),
    [
        ("", (40, 20, 120, 60)),
        ('tilerendersize="grid"', (40, 40, 60, 60)),
        ('tilerendersize="grid" fillmode="preserve-aspect-fit"', (40, 45, 60, 55)),
    ],
)
def test_a_tile_is_drawn_at_the_size_that_its_tileset_asks_for(tmp_path, drawing, box):
    Image.new("RGB", (80, 40), "red").save(tmp_path / "red.png")
    cells = ",".join("1" if cell == 2 * 12 + 2 else "0" for cell in range(144))
    (path := tmp_path / "art.tmx").write_text(
        '<map width="12" height="12" tilewidth="20" tileheight="20">'
        f'<tileset firstgid="1" tilewidth="80" tileheight="40" {drawing}><image source="red.png"/></tileset>'
        f'<layer width="12" height="12"><data encoding="csv">{cells}</data></layer></map>',
        encoding="utf-8",
    )
    picture = Image.open(io.BytesIO(read_map(path).table.picture)).resize((240, 240), Image.Resampling.BOX)
    assert picture.getchannel("R").point(lambda red: red > 200).getbbox() == box
