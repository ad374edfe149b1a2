import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.table.measure import inches, length, linked_groups, subpath, turn_angle, within
from game.table.terrain import Size, TerrainKind, footprint, make_piece


@pytest.mark.parametrize(
    ("measured", "limit", "shown"),
    [
        (4.0, 4, "4″"),
        (4.001, 4, "4.01″"),
        (4.04, 4, "4.04″"),
        (3.96, 4, "3.96″"),
        (8.63, 9, "8.6″"),
        (1.75, 1.75, "1.75″"),
    ],
)
def test_distances_print_plainly(measured, limit, shown):
    assert inches(measured, limit) == shown


@given(st.floats(-0.2, 0.2), st.integers(1, 200))
def test_a_printed_distance_never_contradicts_the_verdict(over, quarters):
    limit = quarters / 4
    assert (float(inches(limit + over, limit)[:-1]) <= limit) == within(limit + over, limit)


@given(st.floats(0, 7), st.floats(0, 7))
def test_a_stretch_of_path_has_the_length_asked_for(a, b):
    assert length(subpath(((0, 0), (3, 0), (3, 4)), min(a, b), max(a, b))) == pytest.approx(
        abs(a - b), abs=1e-9
    )


def test_turns_take_the_short_way():
    assert (turn_angle(350, 10), turn_angle(10, 350)) == (20, -20)


def test_chains_join_through_neighbours():
    assert linked_groups([(0, 0), (20, 0), (6, 0), (3, 0)], 3) == [[0, 2, 3], [1]]


@pytest.mark.parametrize(
    ("width", "size", "height"),
    [(3.99, Size.SMALL, 4), (4, Size.MEDIUM, 6), (8.99, Size.MEDIUM, 6), (9, Size.LARGE, 8)],
)
def test_a_building_takes_its_size_and_height_from_its_footprint(width, size, height):
    piece = make_piece(TerrainKind.BUILDING, [(0, 0), (width, 0), (width, 4), (0, 4)])
    assert (piece.size, piece.height) == (size, height)


def test_an_outline_that_crosses_itself_keeps_both_lobes():
    assert footprint(((0, 0), (2, 2), (2, 0), (0, 2))).area == 2
