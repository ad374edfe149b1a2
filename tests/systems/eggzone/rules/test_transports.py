import pytest

from game.engine.answers import Moves
from game.systems.eggzone.rules.queries import transports
from tests.systems.eggzone.staging import Stage, around, covers


def loaded_bear():
    return Stage().place("a", "Bear", (10, 10)).place("a2", "Legionnaires", "a.1")


def beside_bear(gap, **model):
    return Stage().place("a", "Bear", (10, 10)).place("a2", "Legionnaires", (10 + gap, 10), **model)


@pytest.mark.parametrize(("far", "legal"), around(2.5))
@covers("4.3")
def test_a_transport_unloads_only_within_an_unrounded_half_move(far, legal):
    assert loaded_bear().start().pick("a").try_move((10 + far, 10), finish="unload") == (
        None if legal else "4.3"
    )


@pytest.mark.parametrize(("far", "legal"), around(3.5))
def test_the_road_bonus_is_added_before_halving(far, legal):
    stage = loaded_bear().terrain("road", 0, 9, 48, 12).start().pick("a")
    assert (stage.try_move((10 + far, 10), finish="unload") is None) == legal


@pytest.mark.parametrize(("out", "legal"), around(1))
@covers("4.4.3")
def test_a_passenger_starts_within_one_inch(out, legal):
    assert loaded_bear().start().pick("a2").try_move([(10 + out, 10), (11.9, 10)]) == (
        None if legal else "4.4.3"
    )


@pytest.mark.parametrize(("far", "legal"), around(1))
def test_a_passenger_moves_half(far, legal):
    assert loaded_bear().start().pick("a2").try_move([(11, 10), (11 + far, 10)]) == (None if legal else "4.3")


def test_a_passenger_passes_through_its_carrier_but_ends_clear_of_it():
    stage = loaded_bear().start().pick("a2")
    assert stage.try_move([(10.5, 10), (11.3, 10)]) is None
    assert stage.try_move([(10.5, 10), (11.29, 10)]) == "2.2"


@covers("4.4.2")
def test_the_interrupted_activation_runs_in_order():
    stage = loaded_bear().place("b", "Warriors", (18, 10)).start([1] * 4).pick("a")
    assert stage.move((11, 10), finish="unload").asked == "disembark a2"
    assert stage.move([(11, 11), (11, 12)]).asked == "move on a"
    assert stage.try_move((12.51, 10)) == "4.3"
    assert stage.try_move((12, 10), finish="load") == "4.4.1"
    assert stage.move((12.5, 10)).asked == "shoot a"
    assert stage.fire(("a.1", 0, "b.1")).asked == "move b"


@covers("4.2")
def test_a_squad_that_disembarks_does_not_shoot_and_its_carrier_is_held_to_half():
    stage = loaded_bear().place("b", "Warriors", (18, 10)).start().pick("a2").move([(10, 11), (10, 12)])
    assert stage.asked == "move a"
    assert (stage.try_move((12.5, 10)), stage.try_move((12.51, 10))) == (None, "4.3")


@pytest.mark.parametrize(("far", "legal"), around(2.5))
def test_nobody_gets_out_of_a_transport_that_has_gone_over_half(far, legal):
    stage = loaded_bear().start().pick("a").move((10 + far, 10))
    assert ("a2" in stage.option_ids) == legal


@pytest.mark.parametrize(("gap", "legal"), around(2))
def test_embarking_is_from_two_inches(gap, legal):
    assert beside_bear(gap).start().pick("a2").try_move([], finish="embark a.1") == (
        None if legal else "4.4.3"
    )


@pytest.mark.parametrize(("gap", "legal"), around(3.5))
def test_a_landed_aircraft_is_boarded_from_its_templates_rim(gap, legal):
    stage = Stage().place("a", "Condor", (10, 10), flying=False).place("a2", "Sabre", (10 + gap, 10))
    assert (stage.start().pick("a2").try_move([], finish="embark a.1") is None) == legal


def test_a_large_ground_transport_measures_from_its_rim():
    stage = Stage().place("a", "Bear", (10, 10), figures={"special": ("Large",), "radius": 1.6})
    now = stage.place("a2", "Legionnaires", "a.1").start().now
    assert transports.embark_reach(now, "a.1", "a2.1") == 3.6
    assert transports.disembark_reach(now, "a.1", "a2.1") == 2.1


def test_a_flying_transport_cannot_be_boarded():
    stage = Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", (11, 10)).start().pick("a2")
    assert stage.try_move([], finish="embark a.1") == "5.2"


@pytest.mark.parametrize(("far", "legal"), around(1))
def test_a_squad_embarks_only_within_half_its_move(far, legal):
    assert beside_bear(2.5).start().pick("a2").try_move((12.5 - far, 10), finish="embark a.1") == (
        None if legal else "4.3"
    )


def test_one_model_in_reach_takes_a_coherent_squad_aboard():
    stage = Stage().place("a", "Bear", (10, 10)).place("a2", "Legionnaires", (12, 10), (15, 10), (18, 10))
    stage.start().pick("a2").move([], [], [], finish="embark a.1")
    assert stage.now.passengers("a.1") == ["a2.1", "a2.2", "a2.3"]


def test_an_incoherent_squad_cannot_embark():
    stage = Stage().place("a", "Bear", (10, 10)).place("a2", "Legionnaires", (12, 10), (15.01, 10))
    assert stage.start().pick("a2").try_move([], [], finish="embark a.1") == "1.8"


def test_a_squad_that_has_fired_cannot_embark():
    assert beside_bear(2, fired=(0,)).start().pick("a2").try_move([], finish="embark a.1") == "4.2"


def test_a_squad_never_both_embarks_and_disembarks_in_a_turn():
    stage = beside_bear(2).start().pick("a2").move([], finish="embark a.1")
    assert stage.try_move([], finish="unload") == "4.4.1"
    stage = loaded_bear().start().pick("a2").move([(11, 10), (11.5, 10)])
    assert stage.try_move([], finish="load") == "4.4.1"


@pytest.mark.parametrize(
    ("name", "group", "count"), [("Legionnaires", 2, 1), ("Sabre", 1, 1), ("Legionnaires", 1, 4)]
)
@covers("4.1")
def test_a_transport_takes_only_its_own_battlegroup_class_and_capacity(name, group, count):
    stage = (
        Stage()
        .place("a", "Bear", (10, 10))
        .place("a2", name, *[(12, 10 + 2 * i) for i in range(count)], group=group)
    )
    assert transports.can_embark(stage.start().now, "a2", "a.1").rule == "4.1"
    assert not transports.can_embark(stage.now, "a2", "a.1")


@covers("4.4.1")
def test_one_stop_loads_several_squads():
    stage = (
        beside_bear(3)
        .place("a3", "Legionnaires", (12, 11.5))
        .start()
        .pick("a")
        .move((11.2, 10), finish="load")
    )
    assert stage.pick("a3", "a2").now.passengers("a.1") == ["a2.1", "a3.1"]
    assert {"a2", "a3"} <= set(stage.now.state.activated)


def test_an_apc_makes_its_own_stop_as_it_leaves_a_dropship():
    stage = (
        Stage().place("a", "Condor", (10, 10)).place("a2", "Bear", "a.1").place("a3", "Legionnaires", "a2.1")
    )
    assert stage.start().asked == "fly a"
    stage.move((14, 10), finish="unload").move([(15, 10), (16, 10)], finish="unload")
    assert stage.asked == "disembark a3"
    assert stage.move([(16, 11), (16, 12)]).asked == "move on a2"
    assert stage.try_move((17.51, 10)) == "4.3"
    assert stage.move((17.5, 10)).asked == "move on a"
    assert stage.move((19, 10)).now.models["a.1"].flying


def shared():
    stage = Stage().place("a", "Condor", (10, 10)).place("a2", "Condor", (10, 14))
    return stage.place("a3", "Sabre", *["a.1"] * 3, *["a2.1"] * 3)


def test_transports_that_share_a_squad_activate_together_and_unload_it_as_one():
    stage = shared().start().pick("a").move((14, 10), finish="unload")
    assert stage.asked == "fly a2"
    stage.move((14, 14), finish="unload")
    assert len(stage.game.decision.pieces) == 6
    stage.answer(Moves(stage.game.decision.opening(), "move"))
    assert len(stage.now.on_table("a3")) == 6
    assert [stage.asked, stage.pick("stay").asked] == ["move on a", "move on a2"]


def test_a_shared_squad_stays_aboard_unless_all_its_transports_land():
    stage = shared().start().pick("a").move((14, 10), finish="unload").move((14, 14))
    assert (stage.asked, stage.now.on_table("a3")) == ("move on a", [])


def test_two_transports_load_a_squad_that_one_cannot_hold():
    stage = Stage().place("a", "Condor", (10, 10), flying=False).place("a2", "Condor", (10, 14), flying=False)
    stage.place("a3", "Sabre", *[(13, 9 + 2 * i) for i in range(4)]).start().pick("a3")
    stage.move([], [], [], [], finish="embark a.1")
    assert [len(stage.now.passengers(carrier)) for carrier in ("a.1", "a2.1")] == [3, 1]


def test_a_squad_parted_by_the_loss_of_a_carrier_is_free_of_coherency_until_it_meets_again():
    stage = shared().place("b", "Reaper", (20, 4)).start([6, 6, 6, 6, 1]).pick("a").move((14, 10))
    stage.answer(stage.game.decision.default())
    assert stage.asked == "disembark a3"
    stage.answer(stage.game.decision.default())
    assert (len(stage.now.on_table("a3")), len(stage.now.members("a3"))) == (3, 6)
    assert stage.now.state.split == ("a3",)

    apart = Stage().place("a", "Sabre", (10, 10), (16, 10))
    assert apart.start(split=("a",)).move((11, 10), []).now.state.split == ("a",)
    assert apart.now.members("a") == ["a.1", "a.2"]
    assert apart.start(split=("a",)).move((13, 10), []).now.state.split == ()


def test_staying_aboard_does_not_stop_the_transport_from_unloading():
    stage = loaded_bear().start().pick("a2", "stay", "a")
    assert stage.move((11, 10), finish="unload").asked == "disembark a2"


def test_passengers_left_aboard_are_offered_but_ending_is_the_default():
    assert loaded_bear().start().pick("a").move((11, 10)).option_ids == ["end", "a2"]


def half_out(**model):
    stage = Stage().place("a", "Bear", (10, 10)).place("a2", "Legionnaires", "a.1", (10, 20), **model)
    return stage.place("b", "Warriors", (20, 20)).start(split=("a2",))


def test_a_parted_squad_chooses_between_disembarking_and_acting_with_what_is_out():
    stage = half_out().pick("a2")
    assert (stage.asked, stage.option_ids) == ("disembark a2", ["stay"])
    assert (stage.pick("stay").game.decision.pieces, stage.option_ids) == (("a2.2",), ["stay", "shoot"])


def test_a_parted_squad_that_has_fired_cannot_disembark():
    assert transports.can_disembark(half_out(fired=(0,)).now, "a2").rule == "4.2"


def test_a_click_on_a_transport_plans_a_move_that_can_board_it():
    stage = Stage().place("a", "Bear", (10, 10)).place("a2", "Legionnaires", (12.8, 10), (14, 11), (14, 9))
    order = stage.start().pick("a2").game.decision
    first = order.offers(order.steer("a2.1", (10, 10)))[0]
    assert (first.label, first.verdict.allowed, first.is_likely) == ("Embark in Bear", True, True)
