from itertools import combinations
from random import Random

import pytest
import shapely

from game.engine.answers import Pick
from game.errors import InputError
from game.systems.eggzone.field_setup import scenery
from game.systems.eggzone.field_setup.field import make_field_setup
from game.systems.eggzone.field_setup.random_table import roll_field
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.field_setup.scenery import SCENERY, Fit, Scenery
from game.systems.eggzone.field_setup.state import ObjectiveMarker, TerrainPlacement
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.field_setup.terrain import TerrainDecision
from game.systems.eggzone.files import library
from game.systems.eggzone.rules.house_rules import STANDARD
from game.table.measure import distance, rectangle
from game.table.terrain import Table, TerrainKind, make_piece
from tests.soaking import soaked
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.staging import around, covers


def board(*boxes, rolls=(6, 1, 1, 1)):
    """With some pieces already laid, which count against no quarter. A 5×5 building is in hand."""
    laid = tuple(make_piece(TerrainKind.BUILDING, shapely.box(*box).exterior.coords[:-1]) for box in boxes)
    return FieldStage().at_stage(
        Part.TERRAIN,
        quarter_rolls=rolls,
        placed_pieces=laid,
        terrain_placements=(TerrainPlacement(3, False),) * len(laid),
    )


@covers("F1.1")
def test_the_stages_come_in_order_and_one_button_finishes_each():
    stage, seen = (
        FieldStage().place("a1", "Wolf", None, cv=3).place("a2", "Sabre", None).place("b1", "Hunter", None),
        [],
    )
    stage.at_stage(Part.TERRAIN, dice=[3, 3, 3, 3])
    while stage.now.state.stage is not Part.BATTLE:
        seen.append(stage.now.state.stage)
        stage.pick("south" if stage.asked == "edge" else "finish")
    assert (seen, stage.asked) == (list(Part)[:-1], "priority")


@pytest.mark.parametrize(("army", "size"), [("ucm-1500", (48, 48)), ("ucm-2000", (72, 48))])
def test_rolled_terrain_goes_on_the_table_that_the_points_call_for(army, size):
    table = library.field_setup(None, (army, "scourge-1000")).table
    assert (table.width, table.height, table.pieces) == (*size, ())


def test_a_ready_table_skips_to_the_markers_unless_it_is_too_small():
    assert FIELD_SETUP.begin(library.field_setup("meridian-square")).state.stage is Part.MARKERS
    with pytest.raises(InputError, match="needs at least 48×32"):
        make_field_setup(Table("Tray", 48, 31), [library.ARMIES.get("ucm-750")] * 2, STANDARD)


@covers("F2.1")
@pytest.mark.parametrize(("face", "count"), [(1, 0), (2, 1), (3, 2), (4, 2), (5, 3), (6, 4)])
def test_each_face_gives_its_number_of_pieces(face, count):
    stage = FieldStage().at_stage(Part.TERRAIN, dice=[1, face, 1, 2]).pick("finish")
    assert sorted(own.quarter for own in stage.now.state.terrain_placements) == [1] * count + [3]


@covers("F2.2")
def test_the_winner_of_a_roll_off_starts_and_the_players_alternate():
    stage = FieldStage().at_stage(Part.TERRAIN, dice=[3, 1, 1, 1, 2, 5])
    assert (stage.side, stage.answer(stage.site((5, 5))).side) == (1, 0)
    assert stage.pick("Forest").answer(stage.site((18, 18))).now.state.stage is Part.MARKERS
    assert [piece.kind for piece in stage.now.terrain.pieces] == [TerrainKind.BUILDING, TerrainKind.FOREST]


@pytest.mark.parametrize(
    ("x", "is_legal"), [(23.99, True), (24, False), (24.01, False), (2.5, True), (2.49, False)]
)
def test_over_half_of_a_piece_is_in_its_quarter_and_all_of_it_on_the_table(x, is_legal):
    stage = board()
    assert stage.refusal(stage.site((x, 10))) == (None if is_legal else "F2.2")


def test_at_the_tables_middle_a_centre_in_the_quarter_is_not_enough():
    stage = board()
    assert [stage.refusal(stage.site((at, at))) for at in (22.9, 23)] == [None, "F2.2"]


@pytest.mark.parametrize(("gap", "is_legal"), [(5.99, False), (6, True), (6.01, True)])
def test_a_piece_keeps_6_inches_from_the_rest(gap, is_legal):
    stage = board((0, 0, 4, 4))
    assert stage.refusal(stage.site((6.5 + gap, 3))) == (None if is_legal else "F2.2")


@covers("F2.3")
@pytest.mark.parametrize(("gap", "rule"), [(-0.5, "F2.3"), (0, None), (0.1, None), (0.11, "F2.3")])
def test_with_no_room_to_keep_apart_it_goes_against_a_piece(gap, rule):
    stage = board((0, 0, 17, 26))
    assert stage.refusal(stage.site((19.5 + gap, 10))) == rule
    assert rule or stage.answer(stage.site((19.5 + gap, 10))).now.state.terrain_placements[
        -1
    ] == TerrainPlacement(0, True)


def test_with_no_room_beside_a_piece_it_may_overlap():
    stage = board((0, 0, 23, 23))
    assert stage.answer(stage.site((10, 10))).now.state.terrain_placements[-1] == TerrainPlacement(0, True)


def test_room_that_only_a_turned_piece_has_still_counts():
    terrain = board((0, 0, 15.5, 30)).now.terrain
    assert [
        scenery.best_fit(terrain, STANDARD, SCENERY[2], 0),
        scenery.legal_centres(terrain, STANDARD, SCENERY[2], 0, 0, Fit.APART).area,
    ] == [
        Fit.APART,
        0,
    ]


def test_a_piece_that_cannot_go_there_at_all_must_be_changed():
    stage = board()
    order = TerrainDecision(stage.now, Scenery("Lake", TerrainKind.IMPASSABLE, 40, 40))
    assert (order.opening(), order.check(stage.site((20, 20))).rule) == ((), "F2.3")
    assert order.check(Pick("Ruin"))


@pytest.mark.parametrize("piece", SCENERY, ids=str)
def test_the_shaded_ground_is_the_legal_ground(piece):
    stage, rng, verdicts = board((3, 3, 9, 8), (30, 20, 34, 31), rolls=(6, 6, 1, 6)), Random(piece.name), []
    order, facing = TerrainDecision(stage.now, piece), rng.randrange(0, 180, 15)
    ground = order.legal_ground(facing)
    for at in ((rng.uniform(0, 48), rng.uniform(0, 48)) for _ in range(150)):
        if not ground.boundary.dwithin(shapely.Point(at), 0.15):
            verdicts.append(bool(order.check(stage.site(at, facing))))
            assert ground.contains(shapely.Point(at)) == verdicts[-1], at
    assert {*verdicts} == {True, False}


@pytest.mark.parametrize("facing", [0, 15, 45, 75])
def test_the_very_rim_of_the_shaded_ground_is_legal(facing):
    """That is where a drag comes to rest, and where its straight sides cut inside a true arc."""
    stage = board(rolls=(6, 1, 1, 6))
    for at, turn in (((6, 6), 10), ((36, 36), 37)):
        stage.answer(stage.site(at, turn))
    for piece in SCENERY:
        order = TerrainDecision(stage.now, piece)
        for ring in shapely.get_rings(shapely.get_parts(order.legal_ground(facing))):
            corners = shapely.get_coordinates(ring)
            middles = ((corners[1:] + corners[:-1]) / 2).tolist()
            assert [at for at in middles if not order.check(stage.site(tuple(at), facing))] == []


@covers("F2.4")
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("far", "is_legal"), around(12))
def test_a_marker_is_within_12_of_the_centre_line(far, is_legal, way):
    stage = FieldStage().at_stage(Part.MARKERS)
    assert stage.refusal(stage.site((5, 24 + way * far))) == (None if is_legal else "F2.4")


@pytest.mark.parametrize(("gap", "is_within"), around(8))
def test_no_marker_is_within_8_of_another(gap, is_within):
    stage = FieldStage().at_stage(Part.MARKERS, markers=(ObjectiveMarker((10, 24)),))
    assert stage.refusal(stage.site((10 + gap, 24))) == ("F2.4" if is_within else None)


def test_the_players_alternate_with_the_markers():
    stage, sides = FieldStage().at_stage(Part.MARKERS, dice=[1, 4]), []
    for i in range(6):
        sides.append(stage.side)
        stage.answer(stage.site((1 + 9 * i, 24)))
    assert (sides, stage.asked) == ([1, 0] * 3, "edge")


@pytest.mark.parametrize("first", soaked(range(0, 500, 100)))
def test_seeded_set_ups_keep_every_placement_rule(first):
    """Measured afresh with Shapely alone."""
    crowded = 0
    for seed in range(first, first + 100):
        width = 72 if seed % 4 == 3 else 48
        state = roll_field((width, 48), seed, STANDARD).state
        shapes, quarters = (
            [shapely.Polygon(own.outline) for own in state.placed_pieces],
            [own.quarter for own in state.terrain_placements],
        )
        assert [quarters.count(i) for i in range(4)] == [
            [0, 1, 2, 2, 3, 4][face - 1] for face in state.quarter_rolls
        ]
        for i, (shape, laid) in enumerate(zip(shapes, state.terrain_placements, strict=True)):
            x, y = laid.quarter % 2 * width / 2, laid.quarter // 2 * 24
            assert (shape & shapely.box(x, y, x + width / 2, y + 24)).area > shape.area / 2
            assert shapely.box(0, 0, width, 48).covers(shape)
            gap = min((shape.distance(other) for other in shapes[:i]), default=6)
            assert 0 < gap <= 0.1 if laid.is_crowded else gap >= 6
            if laid.is_crowded:  # not even the smallest piece could have kept its distance
                spots = [(x + a, y + b) for a in range(width // 2) for b in range(24)]
                tries = shapely.polygons([rectangle(at, 4, 3.5, 0) for at in spots])
                is_in = shapely.area(tries & shapely.box(x, y, x + width / 2, y + 24)) > 7.2
                is_on = shapely.covers(shapely.box(0.1, 0.1, width - 0.1, 47.9), tries)
                assert not (
                    is_in & is_on & (shapely.distance(tries, shapely.union_all(shapes[:i])) > 6.1)
                ).any()
                crowded += 1
        places = [marker.at for marker in state.markers]
        assert len(places) == 6
        assert all(0 <= x <= width and 12 <= y <= 36 for x, y in places)
        assert all(distance(a, b) > 8 for a, b in combinations(places, 2))
    assert crowded
