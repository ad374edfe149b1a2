import pytest

from game.engine.answers import Moves
from game.engine.game import StandingOrder
from game.engine.marks import Stroke, Tone
from game.systems.eggzone.rules.army.units import Arc, Weapon
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.queries.landing import template_radius
from game.table.measure import distance, length
from tests.systems.eggzone.staging import Stage, around, covers


def condor(stage=None, **model):
    return (stage or Stage()).place("a", "Condor", (10, 10), **model)


@pytest.mark.parametrize(("height", "legal"), around(8))
@covers("5.1")
def test_aircraft_cross_terrain_up_to_eight_high(height, legal):
    stage = condor().terrain("building", 14, 8, 18, 12, height).terrain("difficult", 8, 8, 12, 12).start()
    assert stage.try_move((28, 10)) == (None if legal else "5.1")


@pytest.mark.parametrize(("gap", "legal"), [(2.01, True), (2, True), (1.99, False)])
def test_aircraft_pass_one_another_but_do_not_stop_overlapping(gap, legal):
    stage = condor().place("b", "Marauder", (15, 10)).start()
    assert stage.try_move((15 + gap, 10)) == (None if legal else "5.1")


@covers("5.2")
def test_the_template_goes_by_starting_dp():
    assert [template_radius(STANDARD, dp) for dp in (1, 2, 3, 4, 9)] == [1, 1.5, 1.5, 2, 2]
    assert condor(dp=1).terrain("forest", 16.2, 8, 20, 12).start().try_move((15, 10), finish="land") == "5.2"


@pytest.mark.parametrize(("far", "legal"), around(9))
def test_landing_halves_the_move(far, legal):
    assert (condor().start().try_move((10 + far, 10), finish="land") is None) == legal


@pytest.mark.parametrize(("gap", "touches"), around(1.5))
@pytest.mark.parametrize("kind", ["building", "difficult", "wall", "scattered"])
def test_the_template_touches_no_terrain(kind, gap, touches):
    stage = condor().terrain(kind, 15 + gap, 8, 19, 12).terrain("road", 0, 9, 48, 11).start()
    assert stage.try_move((15, 10), finish="land") == ("5.2" if touches else None)


@pytest.mark.parametrize(("gap", "touches"), around(2.15))
def test_the_template_touches_no_friend(gap, touches):
    stage = condor().place("a2", "Sabre", (15 + gap, 10), group=2).start()
    assert stage.try_move((15, 10), finish="land") == ("5.2" if touches else None)


@pytest.mark.parametrize(("gap", "hot"), around(5.5))
@pytest.mark.parametrize("enemy", ["Warriors", "Marauder"])
@covers("5.3")
def test_a_landing_zone_is_hot_within_four_of_the_rim(enemy, gap, hot):
    stage = condor().place("b", enemy, (15 + gap, 10), flying=False).start()
    assert stage.try_move((15, 10), finish="land") == ("5.3" if hot else None)


@covers("5.4")
def test_a_landed_aircraft_has_its_whole_move_next_turn_and_may_unload_where_it_is_however_hot():
    stage = condor(flying=False).place("a2", "Sabre", "a.1").place("b", "Hunter", (13, 10)).start().pick("a")
    assert stage.try_move((28, 10)) is None
    assert stage.try_move([], finish="unload") is None


@covers("2.2.1")
def test_passengers_landed_on_a_roof_stay_within_its_outline():
    stage = condor().terrain("building", 14, 7, 18, 13, 6).place("a2", "Sabre", "a.1").start()
    assert stage.try_move((15.49, 10), finish="unload") == "5.2"
    stage.move((15.5, 10), finish="unload")
    assert stage.try_move([(16, 10), (17.36, 10)]) == "2.2.1"
    stage.move([(16, 10), (17.35, 10)])
    assert stage.now.position.sight_height(stage.now.body("a2.1")) == 6.3


def test_nothing_lands_on_water():
    assert condor().terrain("impassable", 12, 4, 24, 16, 0).start().try_move((17, 10), finish="land") == "5.2"


def under_fire(y=15, dice=(), **reaper):
    return condor().place("b", "Reaper", (19, y), **reaper).start(dice)


@pytest.mark.parametrize(("gap", "reacts"), around(9))
def test_aa_reacts_if_any_point_of_the_path_is_in_range(gap, reacts):
    assert (under_fire(10 + gap).move((27.9, 10)).asked == "react a") == reacts


@covers("5.5")
def test_the_defender_decides_and_needs_two_more():
    stage = under_fire().move((28, 10))
    assert stage.game.decision.prompt.side == 1
    assert stage.attack("b.1", 0, "a.1", 9).hit_on == 4
    assert [stage.try_fire(("b.1", 0, "a.1", along)) for along in (1, 9, 18.1)] == ["3.2", None, "5.5"]


def test_aa_needs_sight_of_the_path():
    stage = condor().terrain("building", 8, 12, 30, 14, 8).place("b", "Reaper", (19, 15)).start()
    assert stage.move((28, 10)).asked != "react a"


def test_a_glimpse_through_a_slit_is_enough():
    stage = condor().terrain("building", 8, 12, 19.09, 14, 8).terrain("building", 19.11, 12, 30, 14, 8)
    assert stage.place("b", "Reaper", (19.1, 15)).start().move((28, 10)).asked == "react a"


@pytest.mark.parametrize(("facing", "reacts"), [(270, True), (90, False)])
def test_aa_needs_the_path_in_its_arc(facing, reacts):
    front = {
        "weapons": (Weapon(name="Gun", shots=1, accuracy=2, energy=8, arc=Arc.FRONT, special=("AA-2",)),)
    }
    assert (under_fire(facing=facing, figures=front).move((28, 10)).asked == "react a") == reacts


def test_reacting_is_the_weapons_shot_for_the_turn():
    stage = under_fire(dice=[1, 1]).move((22, 10)).fire(("b.1", 0, "a.1", 9))
    assert (stage.asked, stage.now.at("a.1")) == ("move b", (22, 10))
    assert stage.option_ids == ["stay"]
    assert under_fire(fired=(0,)).move((28, 10)).asked != "react a"


def test_holding_fire_keeps_the_shot():
    assert "shoot" in under_fire().move((22, 10)).pick("hold").option_ids


def test_a_squad_that_has_disembarked_does_not_react_nor_does_an_indirect_weapon():
    assert condor().place("b", "Reaper", (19, 15)).start(disembarked=("b",)).move((28, 10)).asked != "react a"
    assert condor().place("b", "Wolf", (19, 15), facing=270).start().move((28, 10)).asked != "react a"


def test_each_leg_is_a_fresh_chance_but_hovering_is_none():
    stage = condor().place("a2", "Sabre", "a.1").place("b", "Reaper", (19, 17)).start()
    stage.move((15, 10), finish="unload").pick("hold").move([(15, 9), (15, 8)])
    assert stage.move([]).asked == "react a"
    assert under_fire(10).pick("stay").asked != "react a"


def test_a_kill_happens_at_the_point_of_the_shot():
    stage = condor().place("a2", "Sabre", "a.1").place("b", "Reaper", (19, 15)).start([4, 4, 4, 2, 1])
    stage.move((28, 10)).fire(("b.1", 0, "a.1", 6))
    assert stage.asked == "disembark a2"
    assert stage.try_move([(17.01, 10)]) == "4.4.3"
    assert stage.move([(17, 10)]).now.members("a") == []


def test_a_weapon_whose_target_is_already_down_keeps_its_shot():
    stage = condor().place("b", "Reaper", (19, 15), (21, 15)).start([4, 4, 4, 4, 1]).move((28, 10))
    stage.fire(("b.1", 0, "a.1", 6), ("b.2", 0, "a.1", 12))
    assert [stage.now.models[model].fired for model in ("b.1", "b.2")] == [(0,), ()]


def test_losing_the_middle_aircraft_on_the_way_does_not_break_the_squad():
    stage = Stage().place("a", "Falcon", (10, 7), (10, 10), (10, 13)).place("b", "Reaper", (19, 15))
    stage.start([6, 1, 6, 1]).move((28, 7), (28, 10), (28, 13)).fire(("b.1", 0, "a.2", 9))
    assert stage.now.members("a") == ["a.1", "a.3"]


@pytest.mark.parametrize(("order", "dice"), [(StandingOrder.ACCEPT, 2), (StandingOrder.DECLINE, 0)])
def test_a_standing_order_answers_unasked(order, dice):
    stage = under_fire(dice=[1, 1])
    stage.game.give_order(1, "reaction", order)
    assert (stage.move((28, 10)).asked, stage.dice_rolled) == ("move b", dice)


def test_the_mover_is_shown_the_stretch_under_aa_and_the_defenders_own_odds():
    stage = under_fire()
    draft = stage.moves((28, 10))
    before = stage.game.decision.preview(draft.routes)
    (exposed,) = [
        mark
        for mark in before.marks
        if isinstance(mark, Stroke) and mark.tone is Tone.BAD and not mark.dashed
    ]
    assert length(exposed.path) == pytest.approx(2 * (81 - 25) ** 0.5)
    reaction = stage.answer(Moves(draft.routes, "move")).game.decision
    assert before.report.chart == reaction.preview(reaction.opening()).report.chart


def test_only_a_click_near_the_path_moves_the_point_of_a_reaction():
    reaction = under_fire().move((28, 10)).game.decision
    assert reaction.aim(reaction.opening(), (22, 11.4)).shots[0].along == 12
    assert reaction.aim(reaction.opening(), (22, 11.6)) == reaction.opening()


def test_the_mover_is_warned_where_skimmers_would_have_nowhere_to_stand():
    stage = (
        condor()
        .terrain("area", 16, 8, 20, 12)
        .place("a2", "Hunter", "a.1")
        .place("b", "Reaper", (19, 15))
        .start()
    )
    assert stage.game.decision.preview(stage.moves((28, 10)).routes).report.rows[-1].rule == "2.2.3"


def test_an_aircraft_whose_landing_zone_is_overrun_stays_aloft_clear_of_others():
    stage = Stage().place("a", "Falcon", (10, 10), (10, 13)).place("a2", "Bear", (16, 13), dp=1, group=2)
    stage.place("a3", "Legionnaires", "a2.1", group=2).place("a4", "Raven", (18, 10.5), group=2)
    stage.place("b", "Reaper", (14, 19)).start([6, 1, 6, 2, 3, 6, 1, 1, 1])
    stage.move((18, 10.5), (20, 12.5), finish="land").fire(("b.1", 0, "a.2", 5))
    stage.move([(16.8, 12.4), (17.2, 11.6)])
    assert stage.now.models["a.1"].flying
    assert distance(stage.now.at("a.1"), (18, 10.5)) == pytest.approx(1.5)
