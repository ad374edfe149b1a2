import gc
import weakref

from game.table.space import grown_pieces
from game.table.terrain import Table, Terrain, TerrainKind, make_piece


def terrain_with_a_house(side):
    house = make_piece(TerrainKind.BUILDING, [(1, 1), (1 + side, 1), (1 + side, 1 + side), (1, 1 + side)], 2)
    return Terrain(Table("Street", 12, 12, (house,)))


def test_each_terrain_keeps_its_own_answers():
    small, large = terrain_with_a_house(2), terrain_with_a_house(4)
    grown = grown_pieces(small, (0,), 0.5)
    assert grown_pieces(large, (0,), 0.5).area > grown.area
    assert grown_pieces(small, (0,), 1.0).area > grown.area
    assert grown_pieces(small, (0,), 0.5) is grown


def test_what_was_worked_out_does_not_keep_a_terrain_alive():
    terrain = terrain_with_a_house(2)
    grown_pieces(terrain, (0,), 0.5)
    left = weakref.ref(terrain)
    del terrain
    gc.collect()
    assert left() is None
