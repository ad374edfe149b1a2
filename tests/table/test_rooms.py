from random import Random

import pytest
import shapely
from shapely import affinity

from game.table.airlock_fitting import WIDEST_GAP, fit_airlock
from game.table.rooms import CRACK, floor_plan
from game.table.terrain import Ground, Table, TerrainKind, make_piece

WALL, AIRLOCK = TerrainKind.WALL, TerrainKind.AIRLOCK


def board(*boxes, size=(20, 10)):
    pieces = (make_piece(kind, shapely.box(*box).exterior.coords[:-1]) for kind, *box in boxes)
    return Table("Test", *size, tuple(pieces), ground=Ground.DECK)


def flooded(cells):
    """The groups of cells that share sides."""
    groups, left = set(), set(cells)
    while left:
        group = [left.pop()]
        for x, y in group:
            beside = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            group += beside
            left -= beside
        groups.add(frozenset(group))
    return groups


@pytest.mark.parametrize("seed", range(25))
def test_sections_are_what_a_flood_fill_of_the_open_cells_finds(seed):
    rng = Random(seed)
    grid = {(x, y): rng.choices([None, WALL, AIRLOCK], [5, 3, 2])[0] for x in range(7) for y in range(5)}
    cells = [cell for cell, kind in grid.items() if kind]
    plan = floor_plan(board(*((grid[x, y], x, y, x + 1, y + 1) for x, y in cells), size=(7, 5)))
    floor = {cell for cell, kind in grid.items() if not kind}
    for _ in range(4):
        opened = frozenset(airlock for airlock in plan.airlocks if rng.random() < 0.6)
        groups = flooded(floor | {cells[airlock] for airlock in opened})
        found = {
            frozenset((x, y) for x, y in floor if plan.room_at((x + 0.5, y + 0.5)) in rooms): plan.floor_of(
                rooms, opened
            ).area
            for rooms in plan.sections(opened)
        }
        assert found == {group & floor: pytest.approx(len(group)) for group in groups if group & floor}


@pytest.mark.parametrize(("gap", "rooms"), [(CRACK - 0.01, 2), (CRACK + 0.01, 1)])
def test_a_crack_joins_nothing_and_anything_wider_does(gap, rooms):
    assert len(floor_plan(board((WALL, 9, 0, 10, 5), (WALL, 9, 5 + gap, 10, 10))).rooms) == rooms


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_an_airlock_spans_its_jambs_even_when_it_is_deeper_than_it_is_wide(depth):
    plan = floor_plan(
        board((WALL, 8, 0, 8 + depth, 4), (WALL, 8, 6, 8 + depth, 10), (AIRLOCK, 8, 4, 8 + depth, 6))
    )
    frame = plan.frame(2)
    assert (frame.bearing % 180, frame.span, frame.depth, frame.gap) == pytest.approx((90, 2, depth, 0))


@pytest.mark.parametrize(
    ("at", "to", "wanted"),
    [
        ((9.2, 5.1), None, (9.5, 5, 90, 4, 1)),
        ((8.7, 5.1), None, (9.5, 5, 90, 4, 1)),  # a near miss
        ((9.5, 0.1), None, (9.5, 1, 90, 2, 1)),  # no further than the wall goes
        ((9.5, 2.1), (11, 7.9), (9.5, 5, 90, 6, 1)),
        ((12.4, 1.6), None, (13, 1.5, 0, 6, 1)),  # across the corridor
        ((17.6, 5), None, (17, 5, 90, 4, 2)),  # in line with the jambs
    ],
)
def test_an_airlock_is_fitted_to_the_wall_or_the_gap_that_is_pointed_at(at, to, wanted):
    plan = floor_plan(board((WALL, 9, 0, 10, 10), (WALL, 16, 0, 18, 3), (WALL, 16, 7, 18, 10)))
    centre, *rest, _ = fit_airlock(plan, at, to, 0.5)
    assert (*centre, *rest) == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize(("width", "fits"), [(WIDEST_GAP, True), (WIDEST_GAP + 0.5, False)])
def test_no_airlock_is_fitted_across_a_hall(width, fits):
    assert bool(fit_airlock(floor_plan(board((WALL, width, 0, 20, 10))), (4, 5))) == fits


def test_an_airlock_follows_a_slanting_wall():
    wall = affinity.rotate(shapely.box(2, 9.5, 18, 10.5), 30)
    plan = floor_plan(Table("Test", 20, 20, (make_piece(WALL, wall.exterior.coords[:-1]),)))
    centre, *rest, _ = fit_airlock(plan, (10, 10))
    assert (*centre, *rest) == pytest.approx((10, 10, 30, 4, 1))


def test_a_wall_that_only_touches_the_board_takes_no_airlock():
    assert fit_airlock(floor_plan(board((WALL, 20, 0, 22, 10))), (19.9, 5)) is None
