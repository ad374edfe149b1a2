from functools import partial

import pytest

from game.errors import InputError
from game.files.library import MAPS
from game.files.paper import PageText
from game.files.table_sheet import table_sheet
from game.systems.deadzone.files.board_warnings import board_warnings
from game.systems.eggzone.files.library import battle_setup, field_setup
from game.table.cubes import cubes_of, name_of
from game.table.terrain import MarkerPurpose, Site, TerrainKind
from tests.table.test_cubes import BLOCK, CRATES, WALL
from tests.table.test_cubes import board as any_board

FLAG = (Site(MarkerPurpose.OBJECTIVE, (4.5, 4.5)),)
board = partial(any_board, size=(18, 18))


def test_quarantine_yard_is_the_board_of_the_smallest_game():
    cubes = cubes_of(table := MAPS.get("quarantine-yard"))
    signs = "".join("c" if own in cubes.cover else str(cubes.levels[own] or ".") for own in cubes.squares)
    assert signs == "........ .c....c. .1c.1.1. ...21.c. .c.12... .1.1.c1. .c....c. ........".replace(" ", "")
    assert [name_of(cubes.square_at(own.at)) for own in table.markers] == ["D4", "E4", "D5", "E5"]


@pytest.mark.parametrize("name", ["quarantine-yard", "hab-stack"])
def test_a_shipped_board_is_the_same_from_either_end(name):
    cubes = cubes_of(table := MAPS.get(name))
    marked = {cubes.square_at(own.at) for own in table.markers}
    turned = {own: (7 - own[0], 7 - own[1]) for own in cubes.squares}
    assert {turned[own]: level for own, level in cubes.levels.items()} == cubes.levels
    assert ({turned[own] for own in cubes.cover}, {turned[own] for own in marked}) == (cubes.cover, marked)
    assert {(turned[b], turned[a]): top for (a, b), top in cubes.walls.items()} == cubes.walls


def test_games_in_inches_refuse_a_board_of_cubes():
    for setup in (battle_setup, field_setup):
        with pytest.raises(InputError, match="Hab Stack is a board of cubes"):
            setup(table="hab-stack")


@pytest.mark.parametrize(
    ("table", "slip"),
    [
        (board(size=(19, 18), markers=FLAG), "only its 6×6 whole cubes"),
        (board(size=(12, 3)), "4 cubes by 1, and each side must have 6 to 16"),
        (board(size=(15, 18), markers=FLAG), "5 cubes by 6, and each side must have 6 to 16"),
        (board(size=(48, 51), markers=FLAG), "16 cubes by 17, and each side must have 6 to 16"),
        (board((WALL, 5.8, 3, 6.2, 6, 21), markers=FLAG), "level 7, and the most is 6"),
        (board(), "no objective"),
        (board(markers=(Site(MarkerPurpose.OBJECTIVE, (6, 4)),)), "not plainly in one square"),
        (board((BLOCK, 3, 15, 6, 18, 3), markers=FLAG), "blocks at B6"),
        (board((BLOCK, 3, 3, 6, 6, 6), markers=FLAG), "No way leads to B2"),
        (
            board((BLOCK, 3, 3, 6, 6, 6), (BLOCK, 6, 3, 9, 6, 3), (WALL, 5.8, 3, 6.2, 6, 9), markers=FLAG),
            "to B2",
        ),
        (board((BLOCK, 3, 3, 7, 6, 3), markers=FLAG), "does not follow the cubes"),
        (board((BLOCK, 3, 3, 6, 6, 4), markers=FLAG), "taken as level 1"),
        (board((WALL, 3.8, 3, 4.2, 6, 3), markers=FLAG), "not along the sides"),
        (board((CRATES, 3, 3, 4, 4, 0), markers=FLAG), "too little for cover"),
        (board((TerrainKind.ROAD, 0, 3, 12, 6, 0), markers=FLAG), "left out"),
    ],
)
def test_each_slip_draws_its_own_warning_and_no_other(table, slip):
    assert [slip in text for text, _ in board_warnings(table)] == [True]


def test_a_board_at_the_limits_of_size_draws_no_warning():
    assert list(board_warnings(board(size=(18, 48), markers=FLAG))) == []


def test_the_plan_is_one_page_of_squares():
    (page,) = table_sheet(MAPS.get("hab-stack"))
    words = [own.text for own in page if isinstance(own, PageText)]
    assert [words.count(own) for own in ("cover", "objective", "H", "8")] == [10, 4, 1, 1]
