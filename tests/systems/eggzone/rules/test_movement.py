import math

import pytest

from game.engine.answers import Moves, Route
from game.systems.eggzone.rules.state.state import Model
from tests.systems.eggzone.staging import Stage, around, covers


def lone(name, stage=None, **model):
    return (stage or Stage()).place("a", name, (10, 10), **model).start()


@pytest.mark.parametrize(("far", "legal"), around(4))
@covers("1.7", "2.2", "2.2.2")
def test_a_model_moves_up_to_its_move(far, legal):
    assert lone("Sabre").try_move((10 + far, 10)) == (None if legal else "2.2")


def test_a_refusal_gives_the_measurement_and_the_limit():
    stage = lone("Sabre")
    verdict = stage.game.decision.check(stage.moves([(12, 10), (12, 12.001)]))
    assert (verdict.measured, verdict.limit) == (pytest.approx(4.001), 4)
    assert "4.01″, over 4″" in verdict.text


@pytest.mark.parametrize(("far", "legal"), around(6))
def test_a_road_adds_two(far, legal):
    assert (lone("Sabre", Stage().terrain("road", 0, 9, 48, 12)).try_move((10 + far, 10)) is None) == legal


@pytest.mark.parametrize(("y", "legal"), around(12))
def test_the_centre_must_stay_on_the_road_all_the_way(y, legal):
    assert (
        lone("Sabre", Stage().terrain("road", 0, 9, 48, 12)).try_move([(12, y), (14, 10)]) is None
    ) == legal


@pytest.mark.parametrize(
    ("name", "most"), [("Hunter", 7), ("Legionnaires", 2), ("Despot", 7), ("Condor", 18)]
)
def test_of_the_rest_only_walkers_gain_from_roads(name, most):
    stage = lone(name, Stage().terrain("road", 0, 9, 48, 12))
    assert stage.try_move((10 + most, 10)) is None
    assert stage.try_move((10.01 + most, 10)) is not None


@pytest.mark.parametrize("kind", ["building", "impassable", "wall"])
@pytest.mark.parametrize(("gap", "legal"), [(0.66, True), (0.65, True), (0.64, False)])
@covers("2.2.1")
def test_a_base_may_touch_solid_terrain_but_not_cross_it(kind, gap, legal):
    stage = lone("Sabre", Stage().terrain(kind, 11.5, 10 + gap, 12.5, 14))
    assert stage.try_move((14, 10)) == (None if legal else "2.2.1")


@pytest.mark.parametrize("name", ["Legionnaires", "Despot", "Hunter"])
@pytest.mark.parametrize(("height", "legal"), around(1))
def test_infantry_walkers_and_skimmers_cross_low_walls(name, height, legal):
    stage = lone(name, Stage().terrain("wall", 10.8, 5, 11.2, 15, height))
    assert (stage.try_move((12, 10)) is None) == legal
    assert stage.try_move((11, 10)) == "2.2.1"


@pytest.mark.parametrize(("x", "legal"), [(0.66, True), (0.65, True), (0.64, False)])
def test_a_base_stays_on_the_table(x, legal):
    assert (Stage().place("a", "Sabre", (3, 10)).start().try_move((x, 10)) is None) == legal


@pytest.mark.parametrize("other", ["a2", "b"])
@pytest.mark.parametrize(("gap", "legal"), [(1.31, True), (1.3, True), (1.29, False)])
def test_other_squads_block_the_way(other, gap, legal):
    stage = lone("Sabre", Stage().place(other, "Sabre", (12, 10 + gap), group=2))
    assert (stage.try_move((14, 10)) is None) == legal


def test_squadmates_are_passed_through_but_not_stood_on():
    stage = Stage().place("a", "Sabre", (10, 10), (12, 10)).start()
    assert stage.try_move((13.3, 10), []) is None
    assert stage.try_move((13.29, 10), []) == "2.2"


@pytest.mark.parametrize(
    ("side", "flying", "legal"), [("a2", False, True), ("b", False, False), ("b", True, True)]
)
def test_a_model_may_stand_under_any_flying_aircraft_or_a_friendly_landed_one(side, flying, legal):
    stage = lone("Sabre", Stage().place(side, "Condor", (13, 10), group=2, flying=flying))
    assert (stage.try_move((13, 10)) is None) == legal


@pytest.mark.parametrize("kind", ["difficult", "area", "forest", "scattered"])
@pytest.mark.parametrize(("far", "legal"), around(4))
@covers("2.2.3")
def test_difficult_ground_holds_a_tank_to_four(kind, far, legal):
    stage = lone("Wolf", Stage().terrain(kind, 11, 9, 12, 11))
    assert stage.try_move((10 + far, 10)) == (None if legal else "2.2.3")


@pytest.mark.parametrize("name", ["Wolf", "Hunter"])
@pytest.mark.parametrize(("gap", "touches"), around(0))
def test_a_touch_of_difficult_ground_binds_the_whole_move(name, gap, touches):
    stage = Stage()
    stage.terrain("difficult", 12, 10 + (0.8 if name == "Wolf" else 0.65) + gap, 13, 14)
    assert lone(name, stage).try_move((16, 10)) == ("2.2.3" if touches else None)


def test_skimmers_cannot_enter_difficult_ground_and_walkers_ignore_it():
    assert lone("Hunter", Stage().terrain("difficult", 11, 9, 12, 11)).try_move((11, 10)) == "2.2.3"
    assert lone("Despot", Stage().terrain("difficult", 11, 9, 12, 11)).try_move((15, 10)) is None


@pytest.mark.parametrize(("link", "coherent"), around(3))
@covers("1.8")
def test_a_straggler_is_lost_after_the_move(link, coherent):
    stage = Stage().place("a", "Sabre", (10, 10), (13, 10), (15, 10)).start()
    draft = stage.moves([], [], (13 + link, 10))
    assert bool(stage.game.decision.offers(draft.routes)[0].warning) != coherent
    assert stage.answer(draft).now.members("a") == ["a.1", "a.2", "a.3"][: 2 + coherent]


def test_of_equal_parts_the_one_with_more_dp_is_kept():
    stage = Stage().place("a", "Gladius", (10, 10), (12, 10))
    stage.models["a.1"] = Model("a", 1, (10, 10))
    assert stage.start().move([], (14, 10)).now.members("a") == ["a.2"]


def test_the_owner_chooses_between_equal_parts():
    stage = Stage().place("a", "Sabre", (10, 10), (12, 10)).start().move([], (14, 10))
    assert stage.option_ids == ["a.1", "a.2"]
    assert stage.pick("a.2").now.members("a") == ["a.2"]


def test_a_squad_parted_by_fire_may_stay_or_turn_unharmed():
    stage = Stage().place("a", "Sabre", (10, 10), (16, 10)).start()
    stage.answer(Moves((Route("a.1", ((10, 10),), 90), Route("a.2", ((16, 10),), 90)), "move"))
    assert [stage.now.models[model].facing for model in ("a.1", "a.2")] == [90, 90]


@pytest.mark.parametrize(("far", "legal"), around(4))
@covers("2.1")
def test_entry_is_measured_from_the_edge_to_the_centre(far, legal):
    assert (Stage().place("a", "Sabre", None).start().try_move([(20, 0), (20, far)]) is None) == legal


def test_entry_is_from_the_own_edge_and_ends_wholly_on_the_table():
    stage = Stage().place("a", "Sabre", None).start()
    assert stage.try_move([(20, 48), (20, 46)]) == "2.1"
    assert stage.try_move([(20, 0.5), (20, 2)]) == "2.1"
    assert stage.try_move([(20, 0), (20, 0.64)]) == "2.1"


def test_a_model_with_no_move_is_placed_touching_its_edge():
    stage = Stage().place("a", "Sabre", None, figures={"move": 0}).start()
    assert stage.try_move([(20, 0), (20, 0.66)]) == "2.1"
    assert stage.answer(stage.game.decision.default()).now.at("a.1")[1] == pytest.approx(0.65, abs=1e-5)


@pytest.mark.parametrize(
    "path", [(), ((10, 10), (math.nan, 10)), ((10, 10), (math.inf, 10)), ((11, 10), (12, 10))]
)
def test_nonsense_paths_are_refused(path):
    assert lone("Sabre").refusal(Moves((Route("a.1", path, 0),), "move")) == "1.7"
