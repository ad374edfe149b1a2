import pytest

from game.table.cubes import Cubes, centre_of, name_of, side_between
from game.table.terrain import Ground, Table, TerrainKind, make_piece

BLOCK, CRATES, WALL = TerrainKind.BUILDING, TerrainKind.SCATTERED, TerrainKind.WALL


def board(*pieces, size=(12, 12), markers=()):
    """Each piece is a kind, the sides of a box, and a height."""
    made = (
        make_piece(kind, [(left, top), (right, top), (right, bottom), (left, bottom)], height)
        for kind, left, top, right, bottom, height in pieces
    )
    return Table("Test", *size, tuple(made), markers, Ground.CUBES)


@pytest.mark.parametrize(("width", "columns"), [(2.99, 0), (11.99, 3), (12, 4), (12.01, 4)])
def test_only_whole_cubes_count(width, columns):
    cubes = Cubes(board(size=(width, 6)))
    assert (cubes.columns, len(cubes.squares)) == (columns, 2 * columns)


@pytest.mark.parametrize(("height", "level"), [(0, 1), (4.49, 1), (4.5, 2), (4.51, 2), (7.49, 2), (9, 3)])
def test_a_height_goes_to_the_nearest_level_and_is_at_least_one(height, level):
    cubes = Cubes(board((BLOCK, 0, 0, 3, 3, height), (WALL, 5.8, 0, 6.2, 3, height)))
    assert (cubes.levels[0, 0], cubes.wall((1, 0), (2, 0))) == (level, level)


@pytest.mark.parametrize(("right", "level"), [(4.49, 0), (4.5, 1), (4.51, 1)])
def test_a_block_raises_the_squares_whose_centres_it_covers(right, level):
    assert Cubes(board((BLOCK, 0, 0, right, 3, 3))).levels[1, 0] == level


def test_the_highest_block_gives_the_level_and_nothing_else_does():
    pieces = (
        (BLOCK, 0, 0, 3, 3, 6),
        (TerrainKind.IMPASSABLE, 0, 0, 6, 3, 3),
        (TerrainKind.FOREST, 0, 0, 9, 3, 9),
    )
    assert [Cubes(board(*pieces)).levels[column, 0] for column in range(3)] == [2, 1, 0]


@pytest.mark.parametrize("left", [0, 3, 6, 9])
@pytest.mark.parametrize(("wide", "counts"), [(0.59, False), (0.6, True), (0.61, True)])
def test_cover_needs_a_fifth_of_the_square(left, wide, counts):
    cubes = Cubes(board((CRATES, left, 0, left + wide, 3, 0)))
    assert cubes.cover == ({(left // 3, 0)} if counts else set())


@pytest.mark.parametrize(("second", "counts"), [(0, False), (1, True)])
def test_pieces_of_cover_add_up_unless_they_overlap(second, counts):
    cubes = Cubes(board((CRATES, 0, 0, 1, 1, 0), (TerrainKind.AREA, second, 0, second + 1, 1, 2)))
    assert bool(cubes.cover) == counts


@pytest.mark.parametrize(("bottom", "top"), [(1.49, 0), (1.5, 2), (1.51, 2)])
def test_a_wall_parts_two_squares_if_it_lies_between_their_centres(bottom, top):
    cubes = Cubes(board((WALL, 2.8, 0, 3.2, bottom, 6)))
    assert (cubes.wall((0, 0), (1, 0)), cubes.wall((1, 0), (0, 0))) == (top, top)
    assert len(cubes.walls) == bool(top)


@pytest.mark.parametrize(
    ("point", "square"),
    [
        ((-0.01, 1), None),
        ((0, 0), (0, 0)),
        ((2.99, 3), (0, 1)),
        ((3.01, 11.99), (1, 3)),
        ((12, 1), None),
        ((1, 12.01), None),
    ],
)
def test_a_square_has_its_west_and_north_sides(point, square):
    assert Cubes(board()).square_at(point) == square


@pytest.mark.parametrize(
    ("other", "far"), [((0, 0), 0), ((1, 1), 3), ((3, 0), 3), ((2, 3), 3), ((4, 1), 4), ((0, 1), 1)]
)
def test_range_is_the_largest_difference_in_column_row_or_level(other, far):
    cubes = Cubes(board((BLOCK, 0, 0, 3, 3, 9), (BLOCK, 0, 3, 3, 6, 6), size=(15, 12)))
    assert cubes.range((0, 0), other) == cubes.range(other, (0, 0)) == far


def test_a_square_has_fewer_neighbours_at_an_edge():
    assert [len(list(Cubes(board()).around(own))) for own in ((0, 0), (1, 0), (1, 1))] == [3, 5, 8]


def test_names_centres_and_sides():
    assert [name_of(own) for own in ((0, 0), (25, 9), (26, 0))] == ["A1", "Z10", "AA1"]
    assert centre_of((1, 2)) == (4.5, 7.5)
    assert (side_between((1, 0), (0, 0)), side_between((1, 1), (1, 2))) == (
        ((3, 0), (3, 3)),
        ((3, 6), (6, 6)),
    )
