"""Flame at garrisons, among friends, and as reaction fire (12.6)."""

import pytest

from game.engine.answers import Moves
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from tests.systems.eggzone.staging import Stage, around, covers

MISSES = [3] * 4  # a Flame Wagon's reaction fire hits on 5+
ONE_HIT = [5, 3, 3, 3, 3]
KILL = [6] * 8


def crossing(into=1):
    return Moves((), f"enter {into}")


def street(wagon=(21.5, 24), **legionnaires):
    """Legionnaires in the western of two buildings, whose street is 3″ wide. They cross it at y = 22."""
    stage = Stage().terrain("building", 16, 20, 20, 24).terrain("building", 23, 20, 27, 24)
    return stage.indoors("a", "Legionnaires", 2, **legionnaires).place("b", "Flame Wagon", wagon, facing=270)


def ruin(**rules):
    return Stage(**rules).terrain("area", 20, 20, 28, 26)


@covers("12.6")
def test_six_flame_wagons_do_twelve_damage_to_a_building():
    places = [(17, 15 + 2 * i) for i in range(6)]
    stage = (
        Stage().terrain("building", 20, 14, 24, 26).place("a", "Flame Wagon", *places).start().pick("stay")
    )
    stage.fire(*[(f"a.{i + 1}", 0, "garrison 0") for i in range(6)])
    assert stage.state.garrison_damage == {0: 12}


@covers("12.6")
def test_flame_reacts_to_infantry_that_cross_a_street():
    stage = street().start(ONE_HIT).pick("leave").answer(crossing())
    assert stage.asked == "react a"
    stage.fire(("b.1", 0, "a.1", 1.5))
    assert (stage.dp("a.1"), stage.now.garrison_of("a"), stage.state.garrison_damage) == (4, 1, {})
    assert stage.now.models["b.1"].fired == (0,)


@covers("12.6")
@pytest.mark.parametrize(("far", "reacts"), around(6))
def test_the_crossing_must_come_within_range_and_the_mover_is_warned_if_it_does(far, reacts):
    stage = street((21.5, 22 + far)).start().pick("leave")
    offers = stage.game.decision.offers(stage.game.decision.opening())
    warning = next(offer.warning for offer in offers if offer.answer == crossing())
    assert (stage.answer(crossing()).asked == "react a", "Flame" in warning) == (reacts, reacts)


@covers("12.6")
def test_there_is_no_reaction_through_the_wall_between_adjoining_buildings():
    stage = Stage().terrain("building", 16, 20, 20, 24).terrain("building", 20, 20, 24, 24)
    stage.indoors("a", "Legionnaires").place("b", "Flame Wagon", (20, 26), facing=270)
    assert stage.start().pick("leave").answer(crossing()).now.garrison_of("a") == 1


@covers("12.6")
def test_a_base_that_dies_in_the_street_drops_its_objective_there():
    stage = street()
    held = Objective(at=(18, 22), status=ObjectiveStatus.CARRIED, carrier="a.1", squad="a")
    stage.start(KILL, objectives=(held,)).pick("leave").answer(crossing()).fire(("b.1", 0, "a.1", 1.48))
    assert (stage.now.members("a"), stage.now.garrison_of("a")) == (["a.2"], 1)
    assert stage.state.objectives[0].at == pytest.approx((21.5, 22))


@covers("12.6")
@pytest.mark.parametrize(("dice", "left"), [(MISSES, ["a2.1", "a2.2"]), (KILL, ["a2.2"])])
def test_flame_reacts_between_a_transport_and_a_garrison(dice, left):
    stage = Stage().terrain("building", 23, 20, 27, 24).place("b", "Flame Wagon", (22.5, 27), facing=270)
    stage.place("a", "Bear", (21, 22)).place("a2", "Legionnaires", "a.1", "a.1").start(dice)
    stage.pick("a").move((21, 22), finish="unload").answer(crossing(0))
    assert stage.asked == "react a2"
    assert stage.fire(("b.1", 0, "a2.1", 1.9)).now.members("a2") == left
    assert stage.now.garrison_of("a2") == 0


@covers("12.6")
def test_flame_reacts_to_infantry_that_leave_a_building_for_a_transport():
    stage = Stage().terrain("building", 16, 20, 20, 24).place("b", "Flame Wagon", (20.5, 27), facing=270)
    stage.indoors("a", "Legionnaires").place("a2", "Bear", (22, 22)).start(KILL)
    stage.pick("a", "leave").answer(Moves((), "embark a2.1")).fire(("b.1", 0, "a.1", 0.3))
    assert stage.now.passengers("a2.1") == ["a.2"]


@covers("12.6")
def test_flame_reacts_to_infantry_that_step_in_from_where_they_stand():
    stage = Stage().terrain("building", 23, 20, 27, 24).place("b", "Flame Wagon", (22, 26), facing=270)
    stage.place("a", "Legionnaires", (21.5, 22)).start().move((21.5, 22), finish="enter 0")
    assert stage.asked == "react a"
    assert stage.pick("hold").now.garrison_of("a") == 0


@covers("12.6")
@pytest.mark.parametrize(("to", "reacts"), [((21, 21), False), ((27, 25), True)])
def test_flame_reacts_to_a_move_within_an_area_but_not_to_standing_still(to, reacts):
    stage = ruin().place("a", "Legionnaires", (21, 21), inside=0).place("b", "Flame Wagon", (18, 22))
    decision = stage.start().pick("walls").game.decision
    is_warned = decision.preview(stage.places(to).routes).report is not None
    assert (stage.put(to).asked == "react a", is_warned) == (reacts, reacts)


@covers("12.6")
def test_reacting_to_a_move_within_an_area_burns_it_and_may_hit_friends_there():
    stage = ruin().place("a", "Legionnaires", (21, 21), inside=0).place("b", "Flame Wagon", (18, 22))
    stage.place("b2", "Warriors", (27, 21), inside=0)
    stage.start([6, 2, 3, 3, 3, 3, 1, 1]).pick("walls").put((21, 25)).fire(("b.1", 0, "a.1", 1))
    assert (stage.state.garrison_damage, stage.dp("b2.1"), stage.now.at("a.1")) == ({0: 2}, 4, (21, 25))
    assert stage.state.unresolved_damage == ()


@covers("12.6")
def test_a_squad_that_is_burnt_down_as_it_moves_in_an_area_does_not_shoot():
    stage = ruin().place("a", "Legionnaires", (21, 21), inside=0).place("b", "Flame Wagon", (18, 22))
    stage.place("a2", "Sabre", (5, 5), group=2).start(KILL).pick("walls").put((21, 25))
    assert stage.fire(("b.1", 0, "a.1", 1)).alive("a") == 0
    assert stage.game.decision.prompt.side == 1


@covers("8.5.5", "12.6")
def test_infantry_with_flame_do_not_react_to_infantry_in_their_own_area():
    stage = ruin().place("a", "Legionnaires", (21, 21), inside=0).place("b", "Medusa", (23, 23), inside=0)
    assert stage.start([6]).pick("walls").put((21, 25)).asked != "react a"


@covers("12.6")
@pytest.mark.parametrize(
    ("shooter", "at", "target", "refusal"),
    [
        ("Sabre", (17, 22), "b.1", "12.6"),
        ("Sabre", (17, 22), "b2.1", "12.6"),
        ("Sabre", (17, 22), "garrison 0", "12.6"),
        ("Sabre", (19.99, 22), "b.1", "12.6"),
        ("Sabre", (20.01, 22), "b.1", None),
        ("Flame Wagon", (17, 22), "b.1", None),
    ],
)
def test_only_flame_fires_from_outside_into_a_ruin_that_friends_share(shooter, at, target, refusal):
    stage = ruin().place("a", shooter, at).place("a2", "Legionnaires", (27, 25), inside=0, group=2)
    stage.place("b", "Warriors", (22, 21), inside=0).place("b2", "Hunter", (22, 24))
    stage.place("b3", "Warriors", (17, 17)).start().pick("stay")
    assert stage.try_fire(("a.1", 0, target)) == refusal


@covers("12.6")
@pytest.mark.parametrize(("friends", "refusal"), [(True, "12.6"), (False, None)])
def test_nor_at_a_wall_of_a_building_that_friends_share(friends, refusal):
    stage = Stage().terrain("building", 20, 20, 24, 24).place("a", "Sabre", (12, 22))
    stage.place("b", "Warriors", (19.98, 22), inside=0).place("b3", "Warriors", (17, 17))
    if friends:
        stage.indoors("a2", "Legionnaires", group=2)
    assert stage.start().pick("stay").try_fire(("a.1", 0, "b.1")) == refusal
