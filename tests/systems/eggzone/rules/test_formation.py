import random

import pytest
import shapely

from game.engine.answers import Moves
from game.engine.marks import Label, Zone
from game.files.library import MAPS
from game.systems.eggzone.rules.queries.movement.coherency import coherent_groups
from game.table.measure import length, step
from tests.systems.eggzone.staging import Stage


def ends(routes):
    return {route.piece: route.path[-1] for route in routes}


def test_one_drag_keeps_the_formation_and_stops_at_the_limit():
    order = Stage().place("a", "Sabre", (10, 10), (10, 12), (8, 11)).start().game.decision
    routes = order.steer("a.1", (40, 10))
    assert [route.path[-1] for route in routes] == [
        pytest.approx(end) for end in [(14, 10), (14, 12), (12, 11)]
    ]
    assert [route.facing for route in routes] == pytest.approx([90, 90, 90])  # towards the enemy's edge
    assert "4″ of 4″" in [mark.text for mark in order.preview(routes).marks if isinstance(mark, Label)]


@pytest.mark.parametrize("angle", range(0, 360, 45))
def test_a_squad_in_a_straight_file_can_move_any_way(angle):
    order = Stage().place("a", "Sabre", (20, 18), (20, 20), (20, 22)).start().game.decision
    assert [length(route.path) for route in order.steer("a.2", step((20, 20), angle, 9))] == pytest.approx(
        [4] * 3
    )


def test_a_squad_flows_through_an_alley():
    stage = Stage().terrain("building", 11, 2, 13, 9.2).terrain("building", 11, 10.8, 13, 18)
    order = stage.place("a", "Hunter", (10, 10), (10, 8.5), (10, 11.5)).start().game.decision
    routes = order.steer("a.1", (15, 10))
    assert any(offer.verdict and offer.answer.routes == routes for offer in order.offers(routes))
    assert all(x > 13.6 for x, _ in ends(routes).values())


def test_a_drag_takes_the_road_when_that_goes_further():
    order = Stage().terrain("road", 0, 9, 48, 12).place("a", "Sabre", (10, 10)).start().game.decision
    assert order.steer("a.1", (30, 10))[0].path[-1] == pytest.approx((16, 10))


def test_a_drag_goes_round_difficult_ground_when_that_goes_further():
    order = Stage().terrain("difficult", 12, 9.5, 13, 10.5).place("a", "Wolf", (10, 10)).start().game.decision
    (route,) = order.steer("a.1", (16, 10))
    assert route.path[-1] == pytest.approx((16, 10))
    assert order.check(Moves((route,), "move"))


def test_a_turn_in_the_path_spends_the_same_move():
    order = Stage().place("a", "Falcon", (10, 10)).start().game.decision
    (route,) = order.steer("a.1", (20, 47), after=order.steer("a.1", (20, 10)))
    assert route.path == ((10, 10), (20, 10), pytest.approx((20, 24)))


def test_a_loaded_dropship_rests_on_its_half_move_mark():
    order = Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", "a.1").start().game.decision
    assert [length(order.steer("a.1", (10 + far, 10))[0].path) for far in (8, 10, 12)] == pytest.approx(
        [8, 9, 12]
    )


def test_the_preview_names_the_weapons_that_a_move_would_silence():
    order = Stage().place("a", "Legionnaires", (10, 10)).start().game.decision
    rows = order.preview(order.steer("a.1", (11, 10))).report.rows
    assert [row.label for row in rows if row.note.startswith("after moving")] == ["No Missile Launcher shot"]


@pytest.mark.parametrize("name", ["Sabre", "Hunter", "Warriors", "Despot", "Falcon"])
@pytest.mark.parametrize("seed", range(4))
def test_every_drag_in_a_city_is_legal_and_coherent_and_ends_in_the_drawn_reach(name, seed):
    rng, stage = random.Random(seed), Stage()
    stage.pieces = list(MAPS.get("meridian-square").pieces)
    x, y = rng.choice([(12, 24), (24, 14), (36, 20), (24, 30)])
    stage.place("b", "Sabre", (x, y - 4)).place("a", name, (x, y - 1.8), (x, y), (x, y + 1.8)).start()
    order = stage.game.decision
    reach = next(mark.shape for mark in order.guides("a.2") if isinstance(mark, Zone))
    for _ in range(25):
        goal = x + rng.uniform(-10, 10), y + rng.uniform(-10, 10)
        routes = order.steer("a.2", goal)
        assert any(offer.verdict and offer.answer.routes == routes for offer in order.offers(routes))
        assert len(coherent_groups(ends(routes), 3)) == 1
        assert reach.distance(shapely.Point(ends(routes)["a.2"])) < 0.03


def likely(order, goal):
    return next(
        offer.id
        for offer in order.offers(order.steer(order.pieces[0], goal))
        if offer.is_likely and offer.verdict
    )


def test_enter_embarks_only_a_squad_that_is_dragged_to_the_transport():
    order = (
        Stage()
        .place("a", "Bear", (10, 10))
        .place("a2", "Legionnaires", (11.6, 10))
        .start()
        .pick("a2")
        .game.decision
    )
    assert [likely(order, (x, 10)) for x in (10.5, 11.4, 11.9)] == ["embark a.1", "move", "move"]


def test_enter_never_strands_passengers_on_a_roof():
    stage = (
        Stage().terrain("building", 14, 7, 20, 13).place("a", "Condor", (10, 10)).place("a2", "Sabre", "a.1")
    )
    order = stage.start().game.decision
    assert [likely(order, goal) for goal in [(10, 17), (17, 10)]] == ["unload", "move"]
    assert order.preview(order.steer("a.1", (17, 10))).report.rows[-1].rule == "2.2.1"
