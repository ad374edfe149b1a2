import json
from pathlib import Path

import pytest

from game.errors import InputError
from game.files.library import MAPS
from game.files.tiled import read_table
from game.table.terrain import footprint

SAMPLES = Path(__file__).parent.parent / "cases" / "maps"


def tmx(tmp_path, objects, size='width="48" height="48"', encoding="utf-8"):
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<map {size} tilewidth="10" tileheight="10">'
    (path := tmp_path / "club.tmx").write_bytes(
        f"{head}<objectgroup>{objects}</objectgroup></map>".encode(encoding)
    )
    return path


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.tmx")), ids=lambda path: path.stem)
def test_sample_maps_give_their_answers(path):
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    if "terrain" not in expected:
        with pytest.raises(InputError, match=f"(?i){next(iter(expected.values()))}"):
            read_table(path)
        return
    table = read_table(path)
    assert (table.width, table.height, len(table.pieces)) == (
        expected["width"],
        expected["height"],
        len(expected["terrain"]),
    )
    for wanted in expected["terrain"]:
        (piece,) = [piece for piece in table.pieces if piece.name == wanted["name"]]
        shape = footprint(piece.outline)
        assert (piece.kind, piece.height) == (wanted["kind"], wanted.get("height", piece.height))
        assert shape.area == pytest.approx(wanted["area"], rel=0.01)
        assert shape.bounds == pytest.approx(wanted["bounds"], abs=0.02)


def test_the_shipped_tables_come_in_both_sizes():
    assert sorted((table.width, table.height) for table in map(MAPS.read, MAPS.paths())) == [
        (48, 48),
        (72, 48),
    ]


def test_a_map_in_the_players_folder_is_found_by_name(home, tmp_path):
    (home / "maps").mkdir(parents=True)
    tmx(tmp_path, "").rename(home / "maps" / "My Club.TMX")
    assert MAPS.get("my club").name == "My Club"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_reads_the_same_in_any_encoding(tmp_path, encoding):
    height = '<properties><property name="Height" value="2,5"/></properties>'
    (piece,) = read_table(
        tmx(
            tmp_path,
            f'<object name="Café" type="Building" width="40" height="40">{height}</object>',
            encoding=encoding,
        )
    ).pieces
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
