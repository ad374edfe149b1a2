import pytest

from game.engine.answers import Moves
from game.systems.eggzone.rules.queries import transports
from game.table.measure import step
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


@pytest.mark.parametrize(("gap", "legal"), around(2))
@covers("4.4.3")
def test_every_model_must_be_in_reach_to_embark(gap, legal):
    stage = Stage().place("a", "Bear", (10, 10)).place("a2", "Legionnaires", (11.5, 10), (10, 10 + gap))
    assert stage.start().pick("a2").try_move([], [], finish="embark a.1") == (None if legal else "4.4.3")


@covers("4.4.3")
def test_a_coherent_line_cannot_embark_and_the_refusal_names_those_out_of_reach():
    line = [(14 + 3 * i, 10) for i in range(9)]
    stage = Stage().place("a", "Albatross", (10, 10), flying=False).place("a2", "Sabre", *line)
    verdict = stage.start().pick("a2").game.decision.check(stage.moves(*[[]] * 9, finish="embark a.1"))
    assert (verdict.rule, verdict.measured, len(verdict.marks)) == ("4.4.3", 28, 8)
    assert verdict.text.startswith("Sabre 22, Sabre 23, ")
    assert verdict.text.endswith("and Sabre 29 are up to 28″ from the centre of Albatross, over 4″")


def test_models_that_embark_from_opposite_sides_are_not_lost_to_coherency():
    stage = Stage().place("a", "Bear", (10, 10)).place("a2", "Legionnaires", (7.5, 10), (12.5, 10))
    stage.start().pick("a2").move((8, 10), (12, 10), finish="embark a.1")
    assert stage.now.passengers("a.1") == ["a2.1", "a2.2"]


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
        .place("a2", name, *[step((10, 10), 90 * i, 2) for i in range(count)], group=group)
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
    stage.place("a3", "Sabre", *[(13, 8.5 + 1.6 * i) for i in range(4)]).start().pick("a3")
    stage.move([], [], [], [], finish="embark a.1")
    assert [len(stage.now.passengers(carrier)) for carrier in ("a.1", "a2.1")] == [3, 1]


def test_each_model_of_a_shared_squad_needs_room_in_a_transport_that_it_can_reach():
    def between_condors(*places):
        stage = Stage().place("a", "Condor", (10, 10), flying=False)
        return stage.place("a2", "Condor", (16, 10), flying=False).place("a3", "Sabre", *places).start().now

    # The first can reach either, and has to leave its seat to the last.
    now = between_condors((13, 10), (7, 10), (10, 7), (10, 13))
    seats = transports.assign_transports(now, "a3", "a.1")
    assert seats == {"a3.1": "a2.1", "a3.2": "a.1", "a3.3": "a.1", "a3.4": "a.1"}
    now = between_condors((12, 12), (7, 10), (10, 7), (10, 13))
    assert transports.can_embark(now, "a3", "a.1").rule == "4.1"


def test_a_squad_parted_by_the_loss_of_a_carrier_is_free_of_coherency():
    stage = shared().place("b", "Reaper", (20, 4)).start([6, 6, 6, 6, 1]).pick("a").move((14, 10))
    stage.answer(stage.game.decision.default())
    assert stage.asked == "disembark a3"
    stage.answer(stage.game.decision.default())
    assert (len(stage.now.on_table("a3")), len(stage.now.members("a3"))) == (3, 6)
    assert stage.now.state.split == ("a3",)


def to_next_move(stage, squad):
    """Everyone passes until the squad is asked to move in the next turn."""
    turn = stage.state.turn
    stage.idle(lambda: stage.state.turn > turn)
    while stage.asked != f"move {squad}":
        stage.pick(squad) if squad in stage.option_ids else stage.accept()
    return stage


@covers("1.8")
def test_a_parted_squad_has_one_free_activation_and_then_loses_all_but_one_group():
    stage = Stage().place("a", "Wolverine", (5, 10), (7, 10), (9, 10), (40, 10)).start(split=("a",))
    order = stage.game.decision
    rows = order.preview(stage.moves((5, 11), [], [], []).routes).report.rows
    assert "Still apart: its next move must end in coherency" in [row.label for row in rows]
    assert stage.move((5, 11), [], [], []).alive("a") == 4
    assert to_next_move(stage, "a").move((5, 12), [], [], []).now.members("a") == ["a.1", "a.2", "a.3"]


@covers("1.8")
def test_wolverines_parted_by_the_loss_of_a_raven_cannot_go_on_holding_distant_points():
    stage = Stage([(8, 10), (39, 10)]).place("b", "Reaper", (8, 4)).place("b2", "Hunter", (45, 45), group=2)
    stage.place("a", "Raven Light Dropship", (7, 10)).place("a2", "Raven Light Dropship", (39, 10))
    stage.place("a3", "Wolverine", "a.1", "a.1", "a2.1", "a2.1").start([6, 6, 6, 6, 1])
    stage.pick("a").move((8, 10)).answer(stage.game.decision.opening())
    stage.move([(8, 10), (7, 10)], [(8, 10), (9, 10)])
    assert (stage.dp("a.1"), stage.now.on_table("a3")) == (0, ["a3.1", "a3.2"])
    stage.idle(lambda: stage.state.turn == 3 and "a2" in stage.option_ids).pick("a2").move(
        [], finish="unload"
    )
    stage.move([], [], [(39, 10), (38, 10)], [(39, 10), (40, 10)])
    to_next_move(stage, "a3").move((7, 11), [], [], [])
    assert (stage.alive("a3"), stage.state.loyalty) == (4, (0, 0))
    to_next_move(stage, "a3").move((7, 10), [], [], [])
    assert stage.pick("a3.1").now.members("a3") == ["a3.1", "a3.2"]


@covers("1.8")
def test_a_parted_squad_stays_exempt_while_any_of_it_is_aboard():
    stage = Stage().place("a", "Condor", (30, 30)).place("a2", "Sabre", "a.1", (10, 10), (20, 10))
    stage.start(split=("a2",)).pick("a2").move((10, 11), [])
    assert to_next_move(stage, "a2").move((10, 12), []).alive("a2") == 3


def test_a_parted_squad_that_meets_again_is_no_longer_exempt():
    apart = Stage().place("a", "Sabre", (10, 10), (16, 10))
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
    stage = Stage().place("a", "Bear", (10, 10))
    stage.place("a2", "Legionnaires", (12.9, 10), (12.5, 11.5), (12.5, 8.5))
    order = stage.start().pick("a2").game.decision
    first = order.offers(order.steer("a2.1", (10, 10)))[0]
    assert (first.label, first.verdict.allowed, first.is_likely) == ("Embark in Bear", True, True)


def test_a_squad_with_one_model_in_reach_is_offered_a_move_that_closes_up():
    stage = Stage().place("a", "Albatross", (10, 10), flying=False)
    stage.place("a2", "Sabre", *[(x, y) for x in (13, 14.7) for y in (8.3, 10, 11.7)])
    order = stage.start().pick("a2").game.decision
    (offer,) = order.offers(order.opening())
    assert offer.label == "Close up and embark in Albatross"
    assert len(stage.answer(offer.answer).now.passengers("a.1")) == 6


def bear_by_building(gap=1):
    """The building's west wall is at 20."""
    stage = Stage().terrain("building", 20, 20, 24, 24).place("a", "Bear", (19 - gap, 22))
    return stage.indoors("a2", "Legionnaires")


@pytest.mark.parametrize(("gap", "legal"), [(1, True), *around(2)])
@covers("4.4.1")
def test_a_transport_loads_infantry_out_of_a_garrison(gap, legal):
    stage = bear_by_building(gap).start().pick("a")
    assert stage.try_move((20 - gap, 22), finish="load") == (None if legal else "7.4.2")
    if legal:
        stage.move((20 - gap, 22), finish="load")
        assert (stage.now.passengers("a.1"), stage.now.garrison_of("a2")) == (["a2.1", "a2.2"], None)


@covers("4.4.1")
def test_infantry_are_not_loaded_from_beside_the_enemy_or_in_the_turn_that_they_entered():
    contested = bear_by_building().indoors("b", "Warriors").start().pick("a")
    just_in = bear_by_building().start(entered=("a2",), activated=("a2",))
    assert [stage.try_move([], finish="load") for stage in (contested, just_in)] == ["4.4.1", "4.4.1"]
    assert bear_by_building().start(activated=("a2",)).try_move([], finish="load") is None


def unloading_by(name, gap, kind="building", **model):
    stage = Stage().terrain(kind, 20, 20, 24, 24).place("a", name, (20 - gap, 22), **model)
    return stage.place("a2", "Legionnaires", "a.1").start().pick("a2")


@covers("7.2")
def test_infantry_that_disembark_never_walk_on_into_a_garrison():
    stage, walk = unloading_by("Bear", 4), [(17, 22), (18, 22)]
    assert stage.try_move(walk, finish="enter 0") == "7.2"
    assert stage.move(walk).now.garrison_of("a2") is None
    assert unloading_by("Bear", 2).answer(Moves((), "enter 0")).now.garrison_of("a2") == 0


@pytest.mark.parametrize(("gap", "legal"), around(2))
@pytest.mark.parametrize(
    ("name", "rim", "model"),
    [
        ("Bear", 0, {}),
        ("Raven Light Troopship", 1, {"flying": False}),
        ("Bear", 0.8, {"figures": {"special": ("Large",)}}),
    ],
)
@covers("7.2")
def test_infantry_go_straight_in_from_a_transport_or_its_template_within_two(name, rim, model, gap, legal):
    assert unloading_by(name, rim + gap, **model).refusal(Moves((), "enter 0")) == (None if legal else "7.2")


def test_infantry_on_one_roof_cannot_disembark_into_the_building_next_door():
    stage = Stage().terrain("building", 20, 20, 24, 24).terrain("building", 15, 20, 19.5, 24)
    stage.place("a", "Raven Light Troopship", (18, 22), flying=False).place(
        "a2", "Legionnaires", "a.1"
    ).start().pick("a2")
    assert [stage.refusal(Moves((), finish)) for finish in ("enter 0", "enter 1")] == ["2.2.1", None]


def test_infantry_that_cannot_enter_an_area_are_kept_out_of_it():
    stage = Stage().terrain("forest", 20, 20, 24, 24).place("a", "Bear", (17.5, 22))
    stage.place("a2", "Legionnaires", "a.1", figures={"move": 6.0}).start().pick("a2")
    assert stage.try_move([(18.5, 22), (21, 22)]) == "8.5.3"
    assert stage.refusal(Moves(stage.game.decision.steer("a2.1", (21, 22)), "move")) is None


@covers("7.2")
def test_a_line_of_infantry_cannot_enter_by_its_first_base():
    stage = Stage().terrain("building", 20, 20, 24, 24)
    stage.place("a", "Pungari", *[(18 - 3 * i, 22) for i in range(6)]).start()
    verdict = stage.game.decision.check(stage.moves(*[[]] * 6, finish="enter 0"))
    assert (verdict.allowed, verdict.rule, verdict.measured) == (False, "7.2", 17)
    assert verdict.text.startswith("Pungari 2, Pungari 3, Pungari 4, Pungari 5 and Pungari 6 are up to 17″")


def test_a_click_on_a_building_brings_every_base_in_range_of_it():
    stage = Stage().terrain("building", 20, 20, 24, 24)
    stage.place("a", "Legionnaires", (19, 22), (16.1, 22), (17, 19.8)).start()
    order = stage.game.decision
    first = order.offers(order.steer("a.1", (21, 22)))[0]
    assert (first.id, first.verdict.allowed, first.is_likely) == ("enter 0", True, True)
