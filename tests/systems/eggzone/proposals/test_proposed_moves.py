"""A drafted move ends facing the enemy, and a squad that enters the table heads safely for the mission."""

import pytest

from game.engine.answers import Moves
from game.engine.slow_work import at_once
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.decisions.turning import turn_to_bear
from game.table.measure import bearing, distance, turn_angle
from tests.systems.eggzone.staging import Stage


def faces(route, point):
    return turn_angle(route.facing, bearing(route.path[-1], point)) == pytest.approx(0)


def dragged(stage, goal):
    decision = stage.game.decision
    return decision.steer(decision.lead(), goal)


def enter_key(decision):
    return next(offer for offer in decision.offers(decision.opening()) if offer.is_likely and offer.verdict)


def unloading_artillery(stage):
    stage.place("a1", "Raven Light", (24, 10)).place("a2", "Longbow", "a1.1").start()
    return stage.move((24, 10), finish="unload").until("disembark")


def test_unloaded_artillery_faces_the_enemy():
    stage = unloading_artillery(Stage().place("b1", "Hunter", (10, 40)))
    decision = stage.game.decision
    for routes in (decision.opening(), dragged(stage, (30, 10))):
        assert [faces(route, (10, 40)) for route in routes] == [True]
    adjusted = decision.adjust(decision.opening(), "a2.1", (22, 8))
    assert all(faces(route, (10, 40)) for route in adjusted)


def test_with_no_enemy_on_the_table_it_faces_their_edge():
    stage = unloading_artillery(Stage().place("b1", "Hunter", None))
    assert all(faces(route, (route.path[-1][0], 48)) for route in stage.game.decision.opening())


@pytest.mark.parametrize(("is_hidden", "faced"), [(False, (32, 12)), (True, (16, 12))])
def test_a_move_ends_facing_the_best_target_that_can_be_seen(is_hidden, faced):
    stage = Stage().place("a1", "Sabre", (24, 9)).place("b1", "Warrior", (16, 12))
    stage.place("b2", "Warrior", (32, 12), cv=2)
    if is_hidden:
        stage.terrain("building", 28, 8, 30, 16, 4)
    (route,) = dragged(stage.start(), (24, 12))
    assert faces(route, faced)


def test_a_model_with_no_arc_faces_the_way_that_it_went():
    stage = Stage().place("a1", "Hunter", (24, 9)).place("b1", "Sabre", (10, 12)).start()
    (route,) = dragged(stage, (28, 9))
    assert faces(route, (40, 9))


def test_artillery_that_faces_sideways_turns_to_bear():
    stage = Stage().place("a1", "Longbow", (24, 10), facing=bearing((0, 0), (1, 0)))
    stage.place("b1", "Hunter", (24, 30)).start()
    assert not ShootingDecision.of_squad(stage.now, "a1").opening().shots
    stage.answer(at_once(turn_to_bear(stage.game.decision)))
    assert stage.now.at("a1.1") == (24, 10)
    assert [shot.target for shot in stage.game.decision.opening().shots] == ["b1.1"]


def test_it_turns_to_a_held_building_when_the_nearest_enemy_cannot_be_shot():
    stage = (
        Stage().terrain("building", 2, 8, 8, 14, 4).indoors("b1", "Warrior").place("b2", "Marauder", (30, 10))
    )
    stage.place("a1", "Longbow", (24, 10), facing=bearing((0, 0), (1, 0))).start()
    assert stage.answer(at_once(turn_to_bear(stage.game.decision))).game.decision.opening().shots


@pytest.mark.parametrize("enemy", [(24, 30), (24, 47)], ids=["already bears", "out of range"])
def test_no_turn_is_proposed_that_gains_nothing(enemy):
    stage = Stage().place("a1", "Longbow", (24, 10), facing=bearing((24, 10), (26, 30)))
    assert at_once(turn_to_bear(stage.place("b1", "Hunter", enemy).start().game.decision)) is None


def test_no_turn_is_proposed_that_costs_a_weapon_its_shot():
    stage = Stage().place("a1", "Falcon", (24, 24), facing=bearing((24, 24), (24, 30)))
    stage.place("b1", "Warrior", (24, 30)).place("b2", "Hunter", (24, 10), cv=3).start()
    decision = stage.game.decision
    assert faces(decision.facing.turned(decision.opening())[0], (24, 10))
    assert at_once(turn_to_bear(decision)) is None


def dropship_enters(stage):
    stage.place("a1", "Condor", None).place("a2", "Sabre", *["a1.1"] * 3).start()
    return stage.game.decision


def test_a_dropship_flies_its_whole_move_towards_the_nearest_focal_point():
    decision = dropship_enters(Stage([(12, 24), (36, 36)]).place("b1", "Hunter", None))
    assert enter_key(decision).answer == Moves(decision.opening(), "move")
    assert decision.opening()[0].path[-1] == pytest.approx((12, 18), abs=0.01)


def test_enter_does_not_unload_by_the_table_edge():
    decision = dropship_enters(Stage([(12, 6)]).place("b1", "Hunter", None))
    assert next(offer for offer in decision.offers(decision.opening()) if offer.id == "unload").verdict
    assert enter_key(decision).id == "move"


def test_it_stops_short_of_reaction_fire_and_of_where_aa_could_move_to_fire():
    stage = Stage([(12, 24)]).place("b1", "Reaper", (12, 22))
    decision = dropship_enters(stage)
    assert 18 < distance(decision.opening()[0].path[-1], (12, 22)) <= 19.5  # its range, after its move
    assert not stage.answer(enter_key(decision).answer).asked.startswith("react")


def test_it_stops_short_of_a_hot_landing_zone():
    stage = Stage([(12, 24)]).place("b1", "Hunter", (12, 19))
    (route,) = dropship_enters(stage).opening()
    hot = stage.rules.hot_zone + stage.rules.medium_template
    assert hot < distance(route.path[-1], (12, 19)) <= hot + 1.5


def test_it_heads_for_another_point_when_the_way_to_the_nearest_is_under_fire():
    (route,) = dropship_enters(Stage([(12, 20), (36, 24)]).place("b1", "Reaper", (12, 11))).opening()
    assert route.path[-1] == pytest.approx((36, 18), abs=0.01)


def test_tanks_drive_on_as_far_as_they_can():
    stage = Stage([(12, 24)]).place("a1", "Hunter", None, None, None).place("b1", "Sabre", None).start()
    stage.answer(enter_key(stage.game.decision).answer)
    assert all(distance(stage.now.at(model), (12, 7)) < 2.5 for model in stage.now.members("a1"))
