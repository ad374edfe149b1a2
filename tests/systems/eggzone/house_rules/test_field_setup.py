"""House rules for the field set-up (F2 to F6)."""

import pytest
from msgspec.structs import replace

from game.engine.answers import Moves, Route
from game.systems.eggzone.field_setup import areas, reserves, scoring
from game.systems.eggzone.field_setup.scenery import SCENERY
from game.systems.eggzone.field_setup.state import MissionKind, ObjectiveMarker, TerrainPlacement
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.field_setup.terrain import TerrainDecision, still_to_place
from game.systems.eggzone.rules.state.state import Phase
from game.table.terrain import TerrainKind, make_piece
from tests.systems.eggzone.field_setup.staging import PLACES, FieldStage
from tests.systems.eggzone.house_rules.changing import changes


def armies(units=1, **rules):
    stage = FieldStage(**rules)
    for number in range(1, units + 1):
        stage.place(f"a{number}", "Sabre", None, group=number).place(
            f"b{number}", "Sabre", None, group=number
        )
    return stage


def refusal(stage, at):
    return stage.game.decision.check(stage.site(at)).text


def with_markers(*places, **rules):
    return FieldStage(**rules).at_stage(Part.MARKERS, markers=tuple(map(ObjectiveMarker, places)))


@changes(
    [0, 1, 2, 2, 3, 4],
    terrain_on_1=(5, [5, 1, 2, 2, 3, 4]),
    terrain_on_2=(5, [0, 5, 2, 2, 3, 4]),
    terrain_on_3=(5, [0, 1, 5, 2, 3, 4]),
    terrain_on_4=(5, [0, 1, 2, 5, 3, 4]),
    terrain_on_5=(5, [0, 1, 2, 2, 5, 4]),
    terrain_on_6=(0, [0, 1, 2, 2, 3, 0]),
)
def test_how_many_pieces_each_roll_gives(rules, expected):
    stages = (FieldStage(**rules).at_stage(Part.TERRAIN, dice=[face, 2, 2, 2]) for face in range(1, 7))
    assert [still_to_place(stage.now).get(0, 0) for stage in stages] == expected


@changes("", terrain_in_quarter=(75, "At most 70% of it is in one quarter, and over 75% must be"))
def test_how_much_of_a_piece_is_in_its_quarter(rules, expected):
    assert (
        refusal(FieldStage(**rules).at_stage(Part.TERRAIN, quarter_rolls=(6, 1, 1, 1)), (23, 10)) == expected
    )


@pytest.mark.parametrize("piece", [SCENERY[2], SCENERY[5]], ids=str)
@pytest.mark.parametrize("share", [65, 90])
def test_the_shaded_ground_reaches_to_the_share_and_no_further(piece, share):
    stage = FieldStage(terrain_in_quarter=share).at_stage(Part.TERRAIN, quarter_rolls=(1, 6, 1, 1))
    decision = TerrainDecision(stage.now, piece)
    routes = [Route("piece", (at,), 30) for at in decision.legal_ground(30).exterior.coords]
    assert all(decision.check(Moves((route,), "place")) for route in routes)
    assert min(decision.quarter_of(route)[1] for route in routes) == pytest.approx(share / 100, abs=0.01)


@changes("", terrain_gap=(8.5, "It is 7″ from the building, and there is room to keep 8.5″"))
def test_the_gap_between_pieces(rules, expected):
    stage = FieldStage(**rules).at_stage(
        Part.TERRAIN,
        quarter_rolls=(6, 1, 1, 1),
        placed_pieces=(make_piece(TerrainKind.BUILDING, [(0, 0), (4, 0), (4, 4), (0, 4)]),),
        terrain_placements=(TerrainPlacement(0, False),),
    )
    assert refusal(stage, (13.5, 3)) == expected


@changes(
    "",
    marker_band=(8, "It is 9″ from the centre line, over 8″"),
    marker_gap=(10, "It is 9″ from marker 1, within 10″"),
)
def test_where_a_marker_may_go(rules, expected):
    assert refusal(with_markers((24, 24), **rules), (24, 15)) == expected


def test_with_no_room_left_the_gap_between_markers_is_halved():
    stage = with_markers((8, 24), (24, 24), (40, 24), marker_band=6, marker_gap=12)
    assert [refusal(stage, at) for at in ((16, 24), (13, 24))] == ["", "It is 5″ from marker 1, within 6″"]
    assert len(stage.pick("finish").state.markers) == 6


@changes("zone control", command_check_shift=(3, "kill points"))
def test_the_mission_that_a_command_check_leads_to(rules, expected):
    stage = FieldStage(**rules).place("a1", "Wolf", None, cv=3).place("b1", "Hunter", None)
    assert stage.at_stage(Part.MISSIONS, [4, 1, 1, 1]).pick("check").state.missions[0].goal == expected


@changes((1, 2, 3), objective_dice=(5, (1, 2, 3, 4, 5)))
def test_how_many_dice_pick_the_objectives(rules, expected):
    stage = armies(**rules).at_stage(Part.MISSIONS, [3, 1, 1, 1, 2, 3, 4, 5])
    assert stage.state.missions[0].markers == expected


@changes(
    ("points within 6″", (190, 35)),
    artifact_range=(4, ("points within 4″", (0, 35))),
    landed_aircraft_score=(False, ("points within 6″", (0, 35))),
)
def test_who_counts_at_the_artifact(rules, expected):
    stage = FieldStage(**rules).place("a1", "Phoenix", (29, 18), flying=False).place("b1", "Hunter", (22, 18))
    field = stage.on_mission(MissionKind.ARTIFACT, (2,)).now
    assert scoring.standing(field, field.state.missions[0])[:2] == expected
    assert expected[0].removeprefix("points") in stage.game.scene.standing[0].label


@changes(1, assassin_penalty=(3, 3))
def test_the_penalty_to_hit_an_assassins_target(rules, expected):
    stage = FieldStage(**rules).place("a1", "Sabre", (10, 10)).place("b1", "Hunter", (16, 10))
    stage.on_mission(MissionKind.ASSASSINATE, targets=("b1.1", None), guarded=("b1.1",)).pick("stay")
    modifiers = stage.attack("a1.1", 0, "b1.1").modifiers
    assert [modifier.value for modifier in modifiers if modifier.rule == "F4.6"] == [expected]


@changes(6, marker_move=(9, 9))
def test_how_far_a_marker_is_carried(rules, expected):
    stage = FieldStage(**rules).place("a1", "Raven Light Troop", (8, 18)).place("a2", "Legionnaires", "a1.1")
    markers = (ObjectiveMarker((8, 18), "a2.1", (8, 18)), *map(ObjectiveMarker, PLACES[1:]))
    stage.place("b1", "Hunter", (46, 46)).on_mission(MissionKind.OBJECTIVES, (1, 1, 1), markers=markers)
    assert stage.move((8, 40)).state.markers[0].at == (8, 18 + expected)
    assert f"Marker 1 is left behind: {expected}″ a turn at most" in stage.log


@changes("F6.2", zone_depth=(12, None))
def test_the_depth_of_a_zone(rules, expected):
    stage = armies(2, **rules).at_stage(Part.DEPLOYMENT).pick("a1")
    assert stage.refusal(stage.places((24, 11))) == expected


def test_deep_zones_stop_at_the_centre_line_of_a_narrow_table():
    field = armies(zone_depth=12).start().now
    narrow = type(field)(replace(field.setup, table=replace(field.setup.table, height=32)), field.state)
    assert (areas.zone(narrow, 0, 5)[3], areas.zone(narrow, 1, 5)[1]) == (16, 16)


@changes(((2, 4, 6), (1, 2, 3)), zones_each=(5, ((1, 2, 3, 4, 6), (1, 2, 3, 4, 5))))
def test_how_many_zones_a_side_rolls_or_takes(rules, expected):
    stage = armies(2, **rules).at_stage(Part.ZONES, [2, 4, 6, 1, 3])
    assert stage.pick("random", "finish").state.zones == expected


@changes("2 of your 3 zones must be on your table edge", zones_on_edge=(1, ""))
def test_how_many_zones_are_on_the_edge(rules, expected):
    options = armies(**rules).at_stage(Part.ZONES).pick("4").game.decision.options
    assert next(option.verdict.text for option in options if option.id == "5") == expected


@changes([0, 0, 0, 1, 1, 1], deploy_batch=(2, [0, 0, 1, 1, 0, 1]))
def test_how_many_units_deploy_at_a_time(rules, expected):
    stage, sides = armies(3, **rules).at_stage(Part.DEPLOYMENT), []
    while stage.asked == "unit":
        sides.append(stage.side)
        stage.accept().pick("edge")
    assert sides == expected


@changes("", reserve_share=(25, "At most 0 of 3 units may be in reserve"))
def test_how_many_units_may_be_in_reserve(rules, expected):
    options = armies(3, **rules).at_stage(Part.DEPLOYMENT).pick("a1").game.decision.options
    assert next(option.verdict.text for option in options if option.id == "reserve") == expected


@changes("waiting", reserve_target=(6, "due"), last_reserve_round=(2, "lost"), game_length=(2, "lost"))
def test_a_reserve_that_rolls_four_in_round_two(rules, expected):
    stage = armies(2, **rules).start([4], phase=Phase.PRIORITY, reserves=("a1",))
    assert ("due" if stage.state.due else "waiting" if stage.alive("a1") else "lost") == expected


def test_a_reserve_that_no_die_could_bring_on_does_not_roll():
    stage = armies(2, reserve_target=10).start(phase=Phase.PRIORITY, reserves=("a1",))
    assert "It would need 8, so cannot arrive this round" in stage.log
    chances = [bar.chance for bar in reserves.arrival_report(stage.now, 0).chart]
    assert chances == pytest.approx([0, 0, 0, 1 / 6, 5 / 6])
