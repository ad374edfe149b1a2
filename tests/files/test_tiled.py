import base64
import gzip
import io
import json
import re
import shutil
import struct
import zlib
from collections import Counter
from random import Random

import pytest
import zstandard
from PIL import Image
from shapely import affinity

from game import load_game, new_game, save_game
from game.draw.art.terrain import table_art
from game.errors import InputError
from game.files.library import MAPS
from game.files.tiled import read_map, read_table
from game.files.tiled.editing import map_bytes, relocate
from game.files.tiled.map_editor import MapEditor, Symmetry
from game.folders import bundled_path
from game.table.terrain import MarkerPurpose, TerrainKind, footprint, make_piece
from tests.paths import TESTS
from tests.soaking import soaked

SAMPLES = TESTS / "cases" / "maps"
ROUNDS = 80


def tmx(tmp_path, objects, size='width="48" height="48"', encoding="utf-8"):
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<map {size} tilewidth="10" tileheight="10">'
    (path := tmp_path / "club.tmx").write_bytes(
        f"{head}<objectgroup>{objects}</objectgroup></map>".encode(encoding)
    )
    return path


def answer(path):
    return json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))


EVERY = sorted(SAMPLES.rglob("*.tm[xj]"))
LOADING = [path for path in EVERY if "terrain" in answer(path)]


def stem(path):
    return path.stem


def warnings(path):
    return [notice.text for notice in read_map(path).warnings]


@pytest.mark.parametrize("path", LOADING, ids=stem)
def test_sample_maps_give_their_answers(path):
    expected, table = answer(path), read_table(path)
    assert (table.width, table.height, len(table.pieces)) == (
        expected["width"],
        expected["height"],
        len(expected["terrain"]),
    )
    for wanted in expected["terrain"]:
        (piece,) = [piece for piece in table.pieces if piece.name == wanted["name"]]
        shape, is_a_line = footprint(piece.outline), not wanted["area"]
        assert (piece.kind, piece.height) == (
            wanted["kind"],
            wanted.get("height", make_piece(piece.kind, piece.outline, size=piece.size).height),
        )
        assert shape.bounds == pytest.approx(wanted["bounds"], abs=0.7 if is_a_line else 0.02)
        assert shape.centroid.coords[0] == pytest.approx(wanted["centroid"], abs=0.02)
        assert is_a_line or shape.area == pytest.approx(wanted["area"], rel=0.01)


@pytest.mark.parametrize("path", [path for path in EVERY if path not in LOADING], ids=stem)
def test_sample_maps_are_refused_with_their_cause(path):
    with pytest.raises(InputError, match=f"(?i){answer(path)['refuse']}"):
        read_table(path)


@pytest.mark.parametrize("path", [*LOADING, *MAPS.paths()], ids=stem)
def test_saving_elsewhere_and_loading_again_changes_nothing(path, tmp_path):
    before, copy = read_map(path), tmp_path / "copies" / f"{path.stem}.tmx"
    copy.parent.mkdir()
    copy.write_bytes(map_bytes(relocate(before.reader.document, copy).root))
    assert read_table(copy) == before.table


@pytest.mark.parametrize("path", LOADING, ids=stem)
@pytest.mark.parametrize(("symmetry", "scales"), [*zip(Symmetry, [(-1, -1), (1, -1), (-1, 1)], strict=True)])
def test_any_kind_of_object_is_mirrored_exactly_and_only_once(path, symmetry, scales):
    before = MapEditor(read_map(path).reader.document)
    table, everything = before.reader.table, range(len(before.items))
    after = before.with_mirror_images(everything, symmetry)
    images = [footprint(piece.outline) for piece in after.reader.table.pieces]
    for piece in table.pieces:
        wanted = affinity.scale(footprint(piece.outline), *scales, origin=(table.width / 2, table.height / 2))
        assert min(image.hausdorff_distance(wanted) for image in images) < 1e-4
    with pytest.raises(InputError, match="already"):
        after.with_mirror_images(range(len(after.items)), symmetry)


def test_an_edit_keeps_all_that_the_game_does_not_understand(tmp_path):
    extras = '<!-- mine --><object id="9" type="camera" odd="1">'
    extras += '<properties><property name="fov" value="2"/></properties><new/></object>'
    hut = '<object id="1" type="building" width="40" height="40" z="3">'
    hut += '<properties><property name="paint" value="red"/></properties></object>'
    workshop = MapEditor(read_map(tmx(tmp_path, extras + hut)).reader.document)
    workshop = workshop.with_shapes({0: workshop.items[0].source.shape.moved((5, 0))}).with_property(
        [0], "height", 3.0
    )
    saved = re.sub(r">\s+<", "><", map_bytes(workshop.document.root).decode()).replace(" />", "/>")
    assert [part in saved for part in (extras, 'z="3" x="5"', '<property name="paint" value="red"/>')] == [
        True
    ] * 3


def test_the_shipped_tables_are_four_of_each_size_and_four_boards_and_draw_no_warning():
    assert Counter((table.width, table.height) for table in map(MAPS.read, MAPS.paths())) == {
        (48, 48): 4,
        (72, 48): 4,
        (36, 24): 1,
        (48, 36): 1,
        (24, 24): 2,
    }
    assert [text for path in MAPS.paths() for text in warnings(path)] == []


def test_the_tiled_kit_has_a_class_and_a_layer_for_each_kind():
    project = json.loads(bundled_path("maps", "tiled", "egg-zone.tiled-project").read_text(encoding="utf-8"))
    classes = {own["name"] for own in project["propertyTypes"] if own["type"] == "class"}
    layers = {layer.name for layer in read_map(bundled_path("maps", "tiled", "blank.tmx")).reader.layers}
    assert classes == layers == {*TerrainKind, *MarkerPurpose}


@pytest.mark.parametrize(
    ("objects", "warning"),
    [
        ('type="biulding" width="9" height="9"/>', "not known.*Did you mean “building”"),
        ('type="Ruins" width="9" height="9"/>', "Did you mean “area”"),
        ('width="9" height="9"/>', "no class"),
        ('type="scattered" width="40.2" height="30" x="50" rotation="20"/>', r"4\.02×3\.00.*8\.6\.2"),
        ('type="scattered" width="30" height="40" x="50" rotation="20"/>', None),
        ('type="forest" x="441" width="40" height="9"/>', r"overhangs.*0\.10"),
        ('type="forest" x="440" width="40" height="9"/>', None),
        ('type="forest" visible="0" width="12" height="9"/>', "hidden"),
        ('type="forest"/>', "no area"),
        ('type="forest" x="50" y="50"><polyline points="0,0 40,0 40,40"/></object>', "thin line"),
        ('type="building" x="50" width="3" height="3"/>', "speck"),
        ('type="road" width="9" height="9"/>', "exactly on top"),
        ('type="focal" width="9" height="9"/>', "must be a point"),
        ('type="wall" gid="3" y="50" width="12" height="9"/>', "in no tileset"),
        (
            'type="wall" width="12" height="9">'
            '<properties><property name="hieght" value="3"/></properties></object>',
            "mean “height”",
        ),
    ],
)
def test_a_warning_names_its_object(tmp_path, objects, warning):
    found = warnings(
        tmx(tmp_path, f'<object type="road" width="9" height="9"/><object id="7" name="Hut" {objects}')
    )
    assert [bool(re.search(f"object 7 “Hut”: .*{warning}", text)) for text in found] == [True] * bool(warning)


def test_an_odd_size_no_terrain_and_missing_art_are_warnings(tmp_path):
    size, nothing = warnings(tmx(tmp_path, "", 'width="50" height="48"'))
    assert ("50×48" in size, "no terrain" in nothing) == (True, True)
    found = " ".join(warnings(SAMPLES / "14_images_and_missing_art.tmx"))
    assert ("not-shipped.png is missing" in found, "not-shipped.jpg is missing" in found) == (True, True)


GIDS = [1, 0, 2 | 1 << 31, 2 | 1 << 29]
LISTED = ",".join(map(str, GIDS))
PACKED = struct.pack("<4I", *GIDS)


@pytest.mark.parametrize(
    "data",
    [
        f'<data encoding="csv">\n{LISTED}\n</data>',
        "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in GIDS) + "</data>",
        f'<data encoding="csv"><chunk x="0" y="0" width="2" height="2">{LISTED}</chunk></data>',
        *(
            f'<data encoding="base64" compression="{name}">{base64.b64encode(pack(PACKED)).decode()}</data>'
            for name, pack in {
                "": bytes,
                "zlib": zlib.compress,
                "gzip": gzip.compress,
                "zstd": zstandard.compress,
            }.items()
        ),
    ],
    ids=range(7),
)
def test_tile_layers_are_drawn_in_any_encoding_with_their_flips(tmp_path, data):
    sheet = Image.new("RGB", (36, 18), "black")  # a red tile, then one that is blue with a green top right
    for colour, box in {
        "#ff0000": (1, 1, 17, 17),
        "#0000ff": (19, 1, 35, 17),
        "#00ff00": (27, 1, 35, 9),
    }.items():
        sheet.paste(colour, box)
    sheet.save(tmp_path / "sheet.png")
    (path := tmp_path / "art.tmx").write_text(
        '<map width="2" height="2" tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" tilewidth="16" tileheight="16" margin="1" spacing="2">'
        '<image source="sheet.png"/></tileset>'
        f'<layer width="2" height="2">{data}</layer></map>',
        encoding="utf-8",
    )
    picture = Image.open(io.BytesIO(read_table(path).picture)).resize((4, 4), Image.Resampling.BOX)
    seen = "".join(
        next((name for name, level in zip("rgb", picture.getpixel((x, y)), strict=True) if level > 200), ".")
        for y in range(4)
        for x in range(4)
    )
    assert seen == "rr..rr..gbbbbbgb"


def test_a_save_holds_the_maps_art(tmp_path):
    shutil.copytree(SAMPLES / "art", tmp_path / "art")
    shutil.copy(SAMPLES / "13_tile_layers.tmx", tmp_path)
    save_game(game := new_game(table=tmp_path / "13_tile_layers.tmx"), tmp_path / "game.eggsave")
    shutil.rmtree(tmp_path / "art")
    assert load_game(tmp_path / "game.eggsave").setup.table.picture == game.setup.table.picture != b""


def test_cycles_and_enormous_files_are_refused(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.tx").write_text(
            f'<template><object template="{other}.tx"/></template>', encoding="utf-8"
        )
    rng = Random(0)
    scribble = " ".join(f"{rng.randrange(480)},{rng.randrange(480)}" for _ in range(2000))
    for objects, complaint in {
        '<object template="a.tx"/>': "a.tx, refers back to itself",
        "<object/>" * 20_001: "more than 20000 objects",
        f'<object><polygon points="{scribble}"/></object>' * 101: "corners in all",
        "<a/>" * 400_000: "too large",
        " " * 20_000_000: "too large",
        f'<object type="wall"><polygon points="{scribble}"/></object>': "cross themselves",
    }.items():
        with pytest.raises(InputError, match=complaint):
            read_table(tmx(tmp_path, objects))


@pytest.mark.parametrize("seed", soaked(range(4), always=2))
def test_a_mangled_map_loads_or_is_refused_by_name(tmp_path, seed):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    rng, outcomes = Random(seed), Counter()
    junk = [
        "",
        "0",
        "-1",
        "1e999",
        "nan",
        "9" * 30,
        "0.0001",
        "9999999",
        "x",
        "²",
        "..",
        "/",
        "1,1 1,1",
        "null",
        "[]",
        "true",
    ]
    files = [path for path in sorted(tmp_path.rglob("*.t*")) if path.stat().st_size < 6000]
    for _ in range(ROUNDS):
        text = (victim := rng.choice(files)).read_text(encoding="utf-8")
        parts = re.split(r'((?<==")[^"]*|(?<=":)[^,{[\n]+)', text)
        for _ in range(rng.randint(1, 3)):
            parts[rng.randrange(len(parts))] = rng.choice(junk + parts[1::2])
        victim.write_text("".join(parts), encoding="utf-8")
        path = (
            victim if victim.suffix in (".tmx", ".tmj") else rng.choice(sorted(tmp_path.glob("0[6-9]*.tmx")))
        )
        try:
            outcomes["read"] += bool(table_art(read_table(path)))
        except InputError as error:
            outcomes["refused"] += 1
            assert path.name in str(error)
        victim.write_text(text, encoding="utf-8")
    assert min(outcomes["read"], outcomes["refused"]) > 5


def test_a_map_in_the_players_folder_is_found_by_name(home, tmp_path):
    (home / "maps").mkdir(parents=True)
    tmx(tmp_path, "").rename(home / "maps" / "My Club.TMX")
    assert MAPS.get("my club").name == "My Club"


@pytest.mark.parametrize(
    ("declared", "encoding"), [("UTF-8", "utf-8-sig"), ("UTF-16", "utf-16"), ("cp1252", "cp1252")]
)
def test_a_map_reads_the_same_in_any_encoding(tmp_path, declared, encoding):
    height = '<properties><property name="Height" value="2,5"/></properties>'
    path = tmx(tmp_path, f'<object name="Café" type="Building" width="40" height="40">{height}</object>')
    path.write_bytes(path.read_text(encoding="utf-8").replace("UTF-8", declared).encode(encoding))
    (piece,) = read_table(path).pieces
    assert (piece.name, piece.height) == ("Café", 2.5)


def test_a_closed_polyline_wall_keeps_its_courtyard(tmp_path):
    wall = '<object type="wall" x="100" y="100"><polyline points="0,0 100,0 100,100 0,100 0,0"/></object>'
    assert footprint(read_table(tmx(tmp_path, wall)).pieces[0].outline).area == pytest.approx(40 * 0.4)


@pytest.mark.parametrize(
    ("objects", "complaint"),
    [
        (
            '<object id="4" name="Hut" type="building" x="abc" width="9" height="9"/>',
            "object 4 “Hut”: x is “abc”",
        ),
        ('<object id="4" type="building" x="nan" width="9" height="9"/>', "object 4: x"),
        ('<object id="4" template="hut.tx"/>', "hut.tx"),
        ("</objectgroup>" + "<group>" * 60 + "</group>" * 60 + "<objectgroup>", "nested"),
        ('<object type="road" width="9" height="9"/>' * 2001, "more than 2000"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_map_is_refused_with_the_object(tmp_path, objects, complaint):
    with pytest.raises(InputError, match=f"club.tmx.*{complaint}"):
        read_table(tmx(tmp_path, objects))


def test_an_absurd_table_is_refused(tmp_path):
    with pytest.raises(InputError, match="each side must be"):
        read_table(tmx(tmp_path, "", 'width="100000" height="48"'))


def test_markers_are_points_of_three_classes():
    path = SAMPLES / "05_markers_and_notes.tmx"
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))["markers"]
    assert [
        {"kind": marker.purpose, "at": pytest.approx(marker.at)} for marker in read_table(path).markers
    ] == expected


def test_a_marker_off_the_table_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"Loot.*off the table"):
        read_table(tmx(tmp_path, '<object name="Loot" type="Objective" x="481" y="9"><point/></object>'))


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("UTF-8", "cp1252"), ("UTF-8", "utf-16"), ("shift_jis", "shift_jis"), ("no", "utf-8")],
)
def test_a_map_in_an_encoding_that_the_parser_refuses_is_to_be_saved_as_utf_8(tmp_path, declared, encoding):
    path = tmx(tmp_path, '<object name="2×2" type="area" width="40" height="40"/>')
    path.write_bytes(path.read_text(encoding="utf-8").replace("UTF-8", declared).encode(encoding))
    with pytest.raises(InputError, match=r"club\.tmx.*save it as UTF-8"):
        read_table(path)


def test_a_comment_outside_the_map_is_kept_and_misplaced_properties_are_warned_of(tmp_path):
    def having(name):
        return f'<properties><property name="{name}" value="2"/></properties>'

    text = (path := tmx(tmp_path, having("height"))).read_text(encoding="utf-8")
    path.write_text(
        text.replace("<map", "<!-- CC-BY --><map").replace("</map>", having("inch_per_tile") + "</map>"),
        encoding="utf-8",
    )
    assert b"<!-- CC-BY -->" in map_bytes(read_map(path).reader.document.root)
    assert [
        words in " ".join(warnings(path)) for words in ("mean “inches_per_tile”", "height does nothing there")
    ] == [True] * 2
