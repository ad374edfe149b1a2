"""Orders for infantry in a garrison, and their searches."""

import pytest

from game.engine.marks import Label
from game.match.orders.picture import preview_of
from game.match.orders.stand_in import StandIn
from game.systems.eggzone.rules.state.state import Objective
from game.table.measure import bearing
from tests.systems.eggzone.field_setup.test_carrying import carrying, table
from tests.systems.eggzone.mission_staging import carried
from tests.systems.eggzone.orders.commanding import Commander
from tests.systems.eggzone.staging import Stage

MISSES = (1,) * 40
LIE_LOW = ["garrison a: stay"]
SHOOT_OUT = ["garrison a: walls", "walls a", "shoot a"]


def house(name="Legionnaires", **stage):
    """A squad is in a building, with another building 2″ to the east and an enemy far away."""
    town = Stage(**stage).terrain("building", 20, 20, 26, 26).terrain("building", 28, 20, 32, 26)
    return town.indoors("a", name).place("b9", "Sabre", (47, 1), group=9)


def places(commander):
    return [route.path[-1] for route in commander.order.routes]


def test_with_nothing_to_shoot_a_squad_lies_low():
    commander = Commander(house().start())
    assert commander.steps == LIE_LOW
    assert all(commander.confirm().stage.now.models[base].away_from_wall for base in ("a.1", "a.2"))


@pytest.mark.parametrize("name", ["Legionnaires", "Warriors", "Immortals", "Brave", "Resistance Fighters"])
def test_a_squad_is_offered_at_the_wall_that_faces_a_target(name):
    commander = Commander(house(name).place("b", "Sabre", (15, 23)).start(MISSES))
    assert commander.steps == SHOOT_OUT and commander.order.targets == ("b.1",)
    assert [x for x, _ in places(commander)] == pytest.approx([20, 20], abs=0.05)
    assert commander.confirm().stage.now.has_fired("a")


def test_it_finds_the_stretch_of_wall_that_sees_round_a_building():
    stage = house().terrain("building", 17, 19, 18, 24, 12).place("b", "Sabre", (14, 23.8)).start()
    commander = Commander(stage)
    assert commander.steps == SHOOT_OUT and all(y > 24 for _, y in places(commander))


def test_a_squad_with_an_objective_shoots_out_only_if_told_to():
    stage = house().place("b", "Sabre", (15, 23)).start(objectives=carried("a.1"))
    assert (commander := Commander(stage)).steps == LIE_LOW
    assert commander.click("b.1").steps == SHOOT_OUT


def test_a_click_on_an_enemy_mans_the_wall_that_faces_it():
    stage = house().place("b", "Sabre", (15, 23)).place("b2", "Warriors", (23, 31)).start()
    commander = Commander(stage)
    for target, axis, wall in (("b2.1", 1, 26), ("b.1", 0, 20)):
        assert commander.click(target).order.targets == (target,)
        assert [place[axis] for place in places(commander)] == pytest.approx([wall] * 2, abs=0.05)


def test_a_click_on_an_enemy_out_of_range_says_so_and_exposes_nobody():
    commander = Commander(house().start()).click("b9.1")
    assert commander.refusal.measured > commander.refusal.limit and commander.steps == LIE_LOW


def test_a_click_on_its_own_building_mans_the_nearest_wall():
    commander = Commander(house().start()).click((23, 25))
    assert places(commander)[0] == pytest.approx((23, 26), abs=0.05)


@pytest.mark.parametrize(
    ("where", "inside", "aboard"), [((23, 28), None, None), ((30, 23), 1, None), ((19, 23), None, "a2.1")]
)
def test_a_drag_leaves_for_the_street_the_next_building_or_a_transport(where, inside, aboard):
    stage = house().place("a2", "Bear", (19, 23)).start()
    commander = Commander(stage).drag("a.1", (23, 24)).drag("a.1", where)
    assert commander.steps == ["garrison a: leave", "bring out a"]
    base = commander.confirm().stage.now.models["a.1"]
    assert (base.inside, base.aboard) == (inside, aboard)


def test_backing_out_leaves_no_trace_however_often_it_is_done():
    commander = Commander(house().place("b", "Sabre", (15, 23)).start())
    for _ in range(2):
        assert commander.press("Leave").steps == ["garrison a: leave", "bring out a"]
        assert commander.press("Never mind").steps == LIE_LOW
        assert commander.press("Man the walls").steps == SHOOT_OUT
    assert commander.press("Lie low").steps == LIE_LOW


def test_holding_fire_takes_a_squad_back_from_the_walls():
    commander = Commander(house().place("b", "Sabre", (15, 23)).start())
    volley = commander.order.volleys[0]
    commander.draft.choose(volley, volley.decision.options[0])
    commander.draft.finish()
    assert commander.steps == LIE_LOW


def test_an_objective_can_be_handed_out_or_kept():
    stage = house().place("a2", "Bear", (19, 23)).start(objectives=carried("a.1"))
    commander = Commander(stage).press("Hand the objective out")
    assert commander.steps == ["garrison a: hand over", "pass a: a2.1", "garrison a #2: stay"]
    assert commander.press("Keep it").steps == LIE_LOW
    assert commander.press("Hand the objective out").confirm().stage.state.objectives[0].carrier == "a2.1"


def test_with_enemies_inside_it_fights_and_a_click_says_whom():
    stage = house().indoors("b", "Warriors", 1).indoors("b2", "Warriors", 1).place("b3", "Sabre", (15, 23))
    commander = Commander(stage.start())
    assert commander.steps == [*LIE_LOW, "cqb a: 0"]
    assert commander.click("b2.1").steps == [*LIE_LOW, "cqb a: 1"]
    assert commander.click((23, 28)).refusal.rule == "7.6.2"


@pytest.mark.parametrize(("face", "has_fired"), [(6, True), (1, False)])
def test_shooting_out_past_an_enemy_inside_waits_on_a_fortitude_test(face, has_fired):
    stage = house().indoors("b", "Warriors", 1).place("b3", "Sabre", (15, 23)).start((face, *MISSES))
    commander = Commander(stage).click("b3.1")
    assert commander.steps == [*SHOOT_OUT, "cqb a: 0"]
    assert {"Fortitude test to shoot", "Legionnaires lose"} <= set(commander.risks)
    commander.confirm()
    assert stage.now.has_fired("a") == has_fired and (commander.match.interruption is None) == has_fired


def test_leaving_under_defensive_cqb_is_still_one_order():
    stage = house().indoors("a2", "Legionnaires", 1).indoors("b", "Warriors", 1).start(MISSES)
    commander = Commander(stage).click((23, 28)).confirm()
    assert stage.asked == "cqb b"
    commander.answer(stage.game.decision.default())
    assert stage.now.garrison_of("a") is None


def ruins():
    return Stage().terrain("area", 20, 20, 30, 30).place("b9", "Sabre", (47, 1), group=9)


def test_in_an_area_a_squad_crosses_it_for_a_shot_and_otherwise_stays_put():
    far = ruins().place("a", "Legionnaires", (29, 25), (29, 27), inside=0).place("b", "Sabre", (12, 25))
    commander = Commander(far.start())
    assert commander.order.targets == ("b.1",) and all(x < 22 for x, _ in places(commander))
    near = ruins().place("a", "Legionnaires", (21, 25), (21, 27), inside=0).place("b", "Sabre", (17, 25))
    assert places(Commander(near.start())) == [(21, 25), (21, 27)]


def test_a_squad_sent_into_an_area_stands_at_the_click_and_faces_the_enemy():
    stage = ruins().place("a", "Legionnaires", (19, 25)).place("b", "Sabre", (24, 40)).start()
    base = Commander(stage).click((24, 27)).confirm().stage.now.models["a.1"]
    assert base.inside == 0 and base.at == pytest.approx((24, 27))
    assert base.facing == pytest.approx(bearing((24, 27), (24, 40)) % 360)


@pytest.mark.parametrize(("face", "has_found"), [(1, False), (6, True)])
def test_a_free_search_is_a_step_of_the_order_and_a_find_hands_back(face, has_found):
    stage = house().place("b", "Sabre", (15, 23)).start((face, *MISSES), objectives=(Objective((23, 23)),))
    commander = Commander(stage)
    assert commander.steps == ["search a: search", *SHOOT_OUT] and "Do not search" not in commander.buttons
    commander.confirm()
    assert stage.now.has_fired("a") != has_found
    if has_found:
        assert "found" in commander.match.interruption.reason and commander.steps == LIE_LOW


@pytest.mark.parametrize("find", ["objective", "focal point"])
def test_a_search_that_risks_a_bomb_can_be_switched_off_and_its_find_hands_back(find):
    stage = house(mission={"intel": find}).start([6], intel_markers=((0, 0), (0, 1)))
    commander = Commander(stage)
    assert commander.risks["A bomb"] == "17%"
    assert commander.press("Do not search").steps == ["search a: no", *LIE_LOW]
    assert "A bomb" not in commander.risks
    commander.press("Search").confirm()
    assert commander.match.interruption and stage.asked == "garrison a"


def test_a_marker_of_the_field_set_up_is_kept_unless_its_button_passes_it_on():
    stage = table().place("a1", "Legionnaires", (8, 18)).place("a2", "Legionnaires", (11, 18))
    commander = Commander(carrying(stage)).drag("a1.1", (10, 18))
    assert "pass marker 1: keep" in commander.steps and commander.title
    assert commander.press("Pass it to Legionnaires 2").confirm().stage.state.markers[0].carrier == "a2.1"


def chances(commander):
    """The chances on the table, each with its model, once all is worked out."""
    draft = commander.draft
    while draft.is_working:
        draft.work()
    labels = [mark for mark in preview_of(draft, StandIn(draft)).marks if isinstance(mark, Label)]
    return sorted((label.piece, label.text) for label in labels if label.piece and "%" in label.text)


def between_two_tanks():
    return house().place("b", "Sabre", (15, 23)).place("b2", "Rapier", (23, 31)).place("b3", "Bear", (23, 15))


def test_an_enemy_that_only_another_wall_sees_shows_the_chance_that_a_click_gives():
    commander = Commander(between_two_tanks().start())
    shown = chances(commander)
    assert [piece for piece, _ in shown] == ["b.1", "b2.1", "b3.1"]
    for target in ("b2.1", "b3.1", "b.1"):
        assert (target, dict(shown)[target]) in chances(commander.click(target))
        assert commander.order.targets == (target,)


def test_a_squad_that_lies_low_shows_what_it_could_shoot_and_one_that_leaves_does_not():
    commander = Commander(between_two_tanks().start()).press("Lie low")
    assert len(chances(commander)) == 3
    assert "In reach: 3 squads" in [row.label for row in commander.draft.consequences.report.sections[0].rows]
    assert chances(commander.click((19, 19))) == []
