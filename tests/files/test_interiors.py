import json
import re

import pytest
import shapely
from shapely import affinity
from typer.testing import CliRunner

from game.cli.maps import maps
from game.errors import InputError
from game.files.library import MAPS
from game.files.paper import PageText
from game.files.table_sheet import table_sheet
from game.files.tiled import read_map, read_table
from game.systems.eggzone.files.library import battle_setup, field_setup
from game.systems.zone_mortalis.rules.state.boards import board_faults
from game.systems.zone_mortalis.rules.state.setup import Mission
from game.table.rooms import floor_plan
from game.table.space import shrink_floor
from game.table.terrain import Access, TerrainKind, terrain_of

BREACH_POINT = """
....A...o....A....
....A........A....
....##AA######....
....#...##...#....
....#.o.##...C....
....#...LL...C....
....C...LL...#....
....C...##.o.#....
....#...##...#....
....######AA##....
....A........A....
....A....o...A....
"""


def tags(properties):
    return "<properties>{}</properties>".format(
        "".join(f'<property name="{name}" value="{value}"/>' for name, value in properties.items())
    )


def box(kind, left, top, right, bottom, **properties):
    place = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
    return f'<object type="{kind}" {place}>{tags(properties)}</object>'


def point(x, y, kind="objective"):
    return f'<object type="{kind}" x="{x}" y="{y}"><point/></object>'


def tmx(tmp_path, *objects, **properties):
    head = f'<map width="30" height="12" tilewidth="1" tileheight="1">{tags(properties)}'
    (path := tmp_path / "ship.tmx").write_text(
        f"{head}<objectgroup>{''.join(objects)}</objectgroup></map>", encoding="utf-8"
    )
    return path


WALL, DOOR = box("wall", 10, 0, 11, 12), box("airlock", 10, 4, 11, 8)


def test_breach_point_is_the_board_of_the_smallest_game():
    table = MAPS.get("breach-point")

    def cell(at):
        pieces = [table.pieces[i] for i in terrain_of(table).at(at)]
        signs = [
            "#" if own.kind is TerrainKind.WALL else own.access[0].upper()
            for own in pieces
            if own.kind is not TerrainKind.SCATTERED
        ]
        return "".join(signs) + "o" * any(site.at == at for site in table.markers) or "."

    assert ["".join(cell((x, y)) for x in range(1, 36, 2)) for y in range(1, 24, 2)] == BREACH_POINT.split()
    assert (len(floor_plan(table).rooms), floor_plan(table).open_at_first) == (6, frozenset())


@pytest.mark.parametrize("name", ["breach-point", "reactor-deck"])
def test_a_shipped_board_is_the_same_from_either_end_and_a_60_mm_base_gets_everywhere(name):
    plan = floor_plan(table := MAPS.get(name))
    shapes, centre = (
        list(zip(table.pieces, plan.terrain.shapes, strict=True)),
        (table.width / 2, table.height / 2),
    )
    for sort in {(own.kind, own.access, own.starts_open) for own in table.pieces}:
        whole = shapely.union_all(
            [shape for own, shape in shapes if (own.kind, own.access, own.starts_open) == sort]
        )
        assert (whole ^ affinity.rotate(whole, 180, centre)).area < 1e-6
    places = {site.at for site in table.markers}
    assert places == {(table.width - x, table.height - y) for x, y in places}
    (rooms,) = plan.sections(everything := frozenset(plan.airlocks))
    assert shrink_floor(plan.floor_of(rooms, everything), 30 / 25.4).geom_type == "Polygon"
    assert board_faults(table, Mission("Any")) == []


@pytest.mark.parametrize(
    ("kind", "properties", "access", "is_open"),
    [
        ("airlock", {}, Access.ACCESSIBLE, False),
        (" Blast_Door", {"Access": " LOCKED ", "Open": "Yes"}, Access.LOCKED, True),
        ("doors", {"access": "C", "open": "closed"}, Access.CONTROLLED, False),
        ("Hatch", {"locked": "true"}, Access.LOCKED, False),
    ],
)
def test_an_airlock_is_read_as_people_type_it(tmp_path, kind, properties, access, is_open):
    (piece,) = read_table(tmx(tmp_path, box(kind, 1, 1, 2, 5, **properties), ground="Deck")).pieces
    assert (piece.kind, piece.access, piece.starts_open) == (TerrainKind.AIRLOCK, access, is_open)


@pytest.mark.parametrize("name", ["access", "open"])
def test_an_airlock_in_no_known_state_is_refused_by_name(tmp_path, name):
    with pytest.raises(InputError, match=f"ship.tmx: object .*{name} is “ajar”, and must be"):
        read_table(tmx(tmp_path, box("airlock", 1, 1, 2, 5, **{name: "ajar"})))


def test_an_airlock_makes_a_map_interior_and_a_door_alone_does_not(tmp_path):
    assert read_table(tmx(tmp_path, WALL, DOOR, ground="paving")).is_interior
    outdoors = read_map(tmx(tmp_path, WALL, box("door", 10, 4, 11, 8)))
    assert not outdoors.table.is_interior
    assert "Did you mean “airlock”?" in outdoors.warnings[-1].text


def test_an_airlock_drawn_over_a_wall_cuts_its_doorway(tmp_path):
    plan = floor_plan(read_table(tmx(tmp_path, WALL, DOOR)))
    assert sorted(plan.terrain.shapes[wall].bounds for wall in plan.walls) == [
        (10, 0, 11, 4),
        (10, 8, 11, 12),
    ]
    assert list(plan.joins.values()) == [(0, 1)]


@pytest.mark.parametrize(
    ("objects", "warning"),
    [
        ([WALL, DOOR], None),
        ([WALL, box("airlock", 9.5, 4, 11.5, 8)], None),
        ([WALL, box("airlock", 10.04, 4, 10.96, 8)], None),
        ([WALL, box("airlock", 10.3, 4, 10.7, 8)], "buried in a wall"),
        ([WALL, box("airlock", 10, 4, 11, 5)], None),
        ([WALL, box("airlock", 10, 4, 11, 4.9)], "too narrow"),
        ([box("wall", 10, 0, 11, 4), DOOR, box("wall", 10, 8.05, 11, 12)], None),
        ([box("wall", 10, 0, 11, 4), DOOR, box("wall", 10, 8.5, 11, 12)], "gap of 0.5″"),
        ([box("wall", 10, 0, 11, 10), DOOR], "parts nothing"),
        ([WALL], r"room at 5\.0, 6\.0 is sealed off"),
        ([WALL, DOOR, point(10.5, 1)], "in a wall"),
        ([WALL, DOOR, point(3, 3, "focal")], "only objectives"),
        (
            [box("wall", 14.5, 0, 15.5, 12), box("airlock", 14.5, 4, 15.5, 8, access="controlled")],
            "centre line",
        ),
        ([box("wall", 0, 0, 7, 12)], None),
        ([box("wall", 0, 0, 7.1, 12)], "no floor to deploy on within 8″ of its west edge"),
    ],
)
def test_a_slip_on_a_board_draws_a_warning(tmp_path, objects, warning):
    found = [own.text for own in read_map(tmx(tmp_path, *objects, point(20, 6), ground="deck")).warnings]
    assert re.search(warning, "\n".join(found)) if warning else found == []


@pytest.mark.parametrize(("depth", "faults"), [(15, 0), (15.1, 1)])
def test_the_deployment_zones_may_meet_but_not_overlap(tmp_path, depth, faults):
    assert len(board_faults(read_table(tmx(tmp_path, WALL, DOOR)), Mission("Any", depth=depth))) == faults


def test_each_game_refuses_the_others_table():
    assert "out of doors" in board_faults(MAPS.get("ashfall"), Mission("Any"))[0]
    for set_up in (battle_setup, field_setup):
        with pytest.raises(InputError, match="Reactor Deck is an interior board"):
            set_up("reactor-deck")


def test_map_check_lists_the_sections_as_a_game_starts():
    found = json.loads(CliRunner().invoke(maps, ["check", "reactor-deck", "--json"]).stdout)
    assert [section["name"] for section in found["sections"]] == ["1", "2", "3+6", "4+7", "5", "8", "9"]
    assert "192.0 sq in, with A1, A3 and C1" in CliRunner().invoke(maps, ["check", "breach-point"]).stdout


def test_the_plan_of_a_board_has_a_legend_of_its_airlocks():
    table = MAPS.get("reactor-deck")
    legend = {"airlock, accessible", "airlock, accessible, open", "airlock, controlled", "airlock, locked"}
    assert legend <= {own.text for own in table_sheet(table)[0] if isinstance(own, PageText)}
