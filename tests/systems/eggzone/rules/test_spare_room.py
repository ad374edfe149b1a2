"""A squad that a transport of its battlegroup has room for arrives inside it (2.1)."""

from game.engine.dice import Dice
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.rehearsal import arranging
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rehearsal.playing import game_from_plan, plan_from_game
from game.systems.eggzone.rules.queries.transports import carriers_of
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.staging import Stage, covers


def albatross(stage=None, rapiers=3, **more):
    """It has room for three more tanks."""
    stage = (stage or Stage()).place("a", "Albatross", None).place("a1", "Sabre", *["a.1"] * 6)
    return stage.place("a2", "Rapier", *[None] * rapiers, **more).place("b", "Hunter", None)


def deployed(stage):
    return stage.start([6, 1], phase=Phase.DEPLOY, turn=1)


@covers("2.1")
def test_a_squad_arrives_in_a_transport_that_has_room_for_it():
    stage = deployed(albatross())
    assert (stage.asked, carriers_of(stage.now, "a2")) == ("priority", ["a.1"])
    assert "Rapiers 2: to arrive by Albatross, which has room" in stage.log


def test_a_squad_walks_on_if_only_part_would_fit_or_it_is_of_another_battlegroup():
    assert carriers_of(deployed(albatross(rapiers=4)).now, "a2") == []
    assert carriers_of(deployed(albatross(group=2)).now, "a2") == []


@covers("2.1")
def test_the_owner_chooses_between_two_squads_for_the_one_room():
    stage = deployed(albatross().place("a3", "Sabre", None, None))
    assert stage.option_ids == ["a2 in a.1", "a3 in a.1"]
    now = stage.pick("a3 in a.1").now
    assert (carriers_of(now, "a2"), carriers_of(now, "a3")) == ([], ["a.1"])


def test_nobody_is_asked_when_there_is_room_for_both():
    stage = deployed(albatross(rapiers=1).place("a3", "Sabre", None, None))
    assert (stage.asked, len(stage.now.passengers("a.1"))) == ("priority", 9)


def test_an_infiltrator_may_still_be_set_up_but_may_not_walk_on():
    def asked():
        return deployed(albatross(figures={"special": ("Infiltrate-12",)}))

    assert len(asked().put((10, 5), (12, 5), (14, 5)).now.on_table("a2")) == 3
    assert carriers_of(asked().pick("stay").now, "a2") == ["a.1"]


def test_a_gate_has_room_for_what_it_could_let_out_in_one_turn():
    def is_held(already):
        stage = Stage().place("a", "Eden", None).place("a1", "Tomahawk", *[None] * already, in_holding=True)
        stage.place("a2", "Kukri", None).place("b", "Hunter", None)
        return deployed(stage).now.models["a2.1"].in_holding

    assert [is_held(2), is_held(3)] == [True, False]


def test_the_field_setup_binds_only_those_that_wait_at_an_edge_with_the_transport():
    def carriers(rapiers, transport=None, **state):
        stage = FieldStage().place("a", "Condor", transport).place("a2", "Rapier", rapiers)
        stage.place("b", "Hunter", (24, 44)).at_stage(Part.DEPLOYMENT, deployed=("a", "a2", "b"), **state)
        return carriers_of(stage.now, "a2"), stage.state.due

    assert carriers(None, due=("a", "a2")) == (["a.1"], ("a",))
    assert carriers((40, 4), due=("a",)) == ([], ("a",))
    assert carriers(None, (40, 4), due=("a2",)) == ([], ("a2",))
    assert carriers(None, due=("a",), reserves=("a2",)) == ([], ("a",))


def test_a_plan_fills_the_spare_room_and_a_squad_taken_off_the_table_goes_back_into_it():
    plan = plan_from_game(albatross().start([6, 1], phase=Phase.SIDES, north=None, turn=1).game, 0)
    placed = arranging.place_squad(plan, "a2.1", (24, 44))
    plans = plan, placed, arranging.remove_from_table(placed, "a2")
    assert [carriers_of(each.now, "a2") for each in plans] == [["a.1"], [], ["a.1"]]


def test_a_game_already_under_way_keeps_its_walkers_but_a_game_from_a_plan_of_it_does_not():
    now = albatross().start([6, 1], phase=Phase.PRIORITY, turn=1).now
    assert carriers_of(now, "a2") == []
    assert carriers_of(game_from_plan(Plan("Old", EGG_ZONE, now), Dice(0)).now, "a2") == ["a.1"]
