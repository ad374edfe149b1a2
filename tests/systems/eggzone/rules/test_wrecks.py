import pytest
import shapely

from game.engine.answers import Moves
from game.files.library import MAPS
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from game.table.measure import distance
from tests.systems.eggzone.staging import Stage, around, covers, unit

KILL = [6, 6]  # a railgun's hit and double damage
SHOT_DOWN = [6, 1, 1, 6]  # a Vindicator's three shots, and double damage
AIRLIFTED = {"carried_as": unit("Hunter").carried_as}  # lets any unit ride in a Marauder


def wrecked(dice, stage=None, **state):
    """A Sabre destroys an Invader with two bases inside."""
    stage = (stage or Stage()).place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10), dp=1)
    stage.place("b2", "Warriors", "b.1", "b.1").start(KILL + dice, **state)
    return stage.pick("stay").fire(("a.1", 0, "b.1"))


def crashed(dice, stage=None, **state):
    """A Rapier shoots down a Marauder at (20, 10)."""
    stage = (stage or Stage()).place("a", "Rapier", (10, 10)).place("b", "Marauder", (20, 10), dp=1)
    return stage.start(SHOT_DOWN + dice, **state).pick("stay").fire(("a.1", 0, "b.1"))


def condor_crashed(dice, stage):
    """A Rapier shoots down a Condor at (20, 10)."""
    stage.place("a", "Rapier", (10, 10)).place("b", "Condor", (20, 10), dp=1)
    return stage.start(SHOT_DOWN + dice).pick("stay").fire(("a.1", 0, "b.1"))


def test_a_wreck_lets_everyone_out_and_their_owner_places_them():
    stage = wrecked([1])
    assert (stage.asked, stage.game.decision.prompt.side, stage.option_ids) == ("disembark b2", 1, [])
    stage.answer(stage.game.decision.default())
    assert [stage.dp(model) for model in stage.now.on_table("b2")] == [5, 5]
    assert "b.1" not in stage.now.models


@pytest.mark.parametrize("face", [2, 3])
@covers("4.5")
def test_a_burning_wreck_rolls_a_die_for_each_dp_of_each_passenger(face):
    stage = wrecked([face, 5, 6, 4, 4, 1, 4, 4, 4, 4, 4])
    assert (stage.dp("b2.1"), stage.dp("b2.2")) == (3, 5)


@pytest.mark.parametrize("face", [4, 6])
def test_an_imploding_wreck_destroys_each_passenger_on_four(face):
    assert wrecked([face, 4, 3]).now.members("b2") == ["b2.2"]


def test_bailing_out_uses_up_the_activation_and_is_extra_for_a_squad_that_has_had_it():
    stage = wrecked([1], Stage().place("b3", "Hunter", (40, 40)))
    assert stage.answer(stage.game.decision.default()).asked == "move b3"
    assert "b2" in stage.now.state.activated
    stage = wrecked([1], activated=("b2",), embarked=("b2",))
    assert stage.try_move([(21, 10), (22, 10)], [(19, 10), (18, 10)]) is None


def test_an_empty_transport_needs_no_roll():
    stage = (
        Stage()
        .place("a", "Sabre", (10, 10))
        .place("b", "Invader", (20, 10), dp=1)
        .place("b2", "Hunter", (40, 40))
    )
    assert stage.start(KILL).pick("stay").fire(("a.1", 0, "b.1")).dice_rolled == 2


def test_a_landed_aircraft_is_wrecked_as_a_ground_vehicle():
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Marauder", (20, 10), dp=1, flying=False)
    stage.place("b2", "Hunter", "b.1").place("b3", "Hunter", (20, 11)).start([*KILL, 6, 1])
    stage.pick("stay").fire(("a.1", 0, "b.1"))
    assert (stage.dice_rolled, stage.dp("b3.1"), stage.asked) == (4, 1, "disembark b2")


def test_an_emergency_landing_harms_nobody():
    stage = crashed([1], Stage().place("b2", "Hunter", (20, 10.5)).place("b3", "Marauder", (23, 10)))
    assert (stage.dice_rolled, stage.dp("b2.1"), stage.dp("b3.1")) == (5, 1, 3)


@pytest.mark.parametrize(("face", "roll", "left"), [(2, 5, 0), (3, 4, 1), (4, 4, 0), (6, 3, 1)])
@covers("5.6")
def test_a_crash_is_energy_ten_or_eleven_and_hits_either_side(face, roll, left):
    stage = Stage().place("a2", "Sabre", (20, 12), group=2).place("b2", "Hunter", (40, 40))
    assert crashed([face, 3, roll], stage).dp("a2.1") == left


@pytest.mark.parametrize(("gap", "under"), around(2.15))
def test_a_crash_reaches_what_its_template_touches(gap, under):
    stage = Stage().place("b2", "Hunter", (20, 10 + gap)).place("b3", "Hunter", (40, 40))
    assert crashed([2, 3, 6], stage).dp("b2.1") == 1 - under


def test_a_crash_misses_on_a_two():
    assert crashed([2, 2], Stage().place("b2", "Hunter", (20, 11))).dp("b2.1") == 1


@pytest.mark.parametrize(("gap", "within"), around(4))
@covers("5.7")
def test_the_explosion_rolls_the_starting_dp_against_aircraft_within_four(gap, within):
    assert crashed([2, 6, 5, 6], Stage().place("b2", "Marauder", (20, 10 + gap))).dp("b2.1") == (
        1 if within else 3
    )


@pytest.mark.parametrize(("gap", "within"), around(4))
def test_the_explosion_reaches_garrisons_by_their_edge(gap, within):
    stage = Stage().terrain("building", 20 + gap, 8, 28, 12).place("b2", "Hunter", (40, 40))
    assert crashed([2, 6, 6, 1], stage).now.state.garrison_damage == ({0: 2} if within else {})


def test_a_crash_template_hits_a_garrison_once_and_the_table_shows_it():
    stage = crashed(
        [2, 4, 1, 1, 1], Stage().terrain("building", 21, 8, 24, 12).place("b2", "Hunter", (40, 40))
    )
    assert stage.game.scene.captions[0] == "4″ · 13 DP"


def test_explosions_chain_in_order_and_each_loss_is_resolved_once():
    stage = (
        Stage()
        .place("b2", "Intruder", (20, 13))
        .place("b3", "Intruder", (20, 7))
        .place("b4", "Reaver", (20, 16))
    )
    crashed([2, 6, 1, 1, 6, 1, 1, 4, 6, 1], stage)
    fates = [event.text for event in stage.game.events if event.rule == "5.6" and not event.detail]
    assert fates == [
        "Marauder explodes and crashes",
        "Intruder 2 is blown apart",
        "Intruder 3 is wrecked in an emergency landing",
    ]
    assert stage.dp("b4.1") == 1


@covers("5.6")
@pytest.mark.parametrize(
    ("rolls", "left"),
    [
        ([3, 3, 4, 3], {"b2.1": "b.1", "b3.1": "b2.1", "b3.3": "b2.1"}),
        ([4, 3, 4, 3], {"b3.1": "b.1", "b3.3": "b.1"}),
        ([4, 4, 4, 4], {}),
    ],
)
def test_every_model_inside_rolls_for_itself(rolls, left):
    stage = Stage().place("b2", "Bear", "b.1").place("b3", "Legionnaires", *["b2.1"] * 3)
    condor_crashed([5, *rolls], stage.place("b4", "Hunter", (40, 40)))
    assert stage.dice_rolled == len(SHOT_DOWN) + 1 + 4
    assert {key: model.aboard for key, model in stage.now.models.items() if model.aboard} == left


@covers("5.6")
def test_those_whose_carrier_dies_inside_bail_out_with_the_rest():
    stage = Stage().place("b2", "Invader", "b.1", figures={"dp": 1}).place("b3", "Warriors", "b2.1")
    crashed([2, 5, 5, 1, 1, 1, 1], stage).accept()
    assert (stage.dp("b2.1"), stage.dp("b3.1"), stage.now.on_table("b3")) == (0, 4, ["b3.1"])


@covers("4.5", "5.6")
@pytest.mark.parametrize("flying", [True, False])
@pytest.mark.parametrize(
    ("rolls", "status", "carrier"),
    [([3, 4], "carried", "b2.1"), ([4, 3], "carried", "b2.2"), ([4, 4], "lying", None)],
)
def test_the_objective_of_a_passenger_who_dies_passes_to_a_squadmate_or_drops(flying, rolls, status, carrier):
    carried = (Objective((1, 1), ObjectiveStatus.CARRIED, "b2.1", "b2"),)
    stage = Stage().place("b3", "Hunter", (40, 40))
    if flying:
        crashed(
            [6, *rolls], stage.place("b2", "Warriors", "b.1", "b.1", figures=AIRLIFTED), objectives=carried
        )
    else:
        wrecked([6, *rolls], stage, objectives=carried)
    (objective,) = stage.state.objectives
    assert (objective.status, objective.carrier) == (status, carrier)
    assert carrier or objective.at == (20, 10)


@covers("5.7")
@pytest.mark.parametrize(("saves", "left"), [([4, 4], 1), ([5, 4], 2), ([5, 6], 3)])
def test_a_passive_save_stops_each_point_of_an_explosions_damage(saves, left):
    stage = crashed([2, 6, 1, 6, *saves], Stage().place("b2", "Thunderbird", (20, 13.5), figures={"dp": 3}))
    assert stage.dp("b2.1") == left
    assert "Saved on 5+" in stage.log


@covers("5.7")
@pytest.mark.parametrize(("save", "left"), [(4, 0), (5, 1)])
def test_a_thunderbird_has_its_save_against_an_explosion(save, left):
    stage = crashed([2, 6, 1, 1, save, 1], Stage().place("b2", "Thunderbird", (20, 13.5)))
    assert stage.dp("b2.1") == left


@covers("4.5", "5.6", "9.2.3")
@pytest.mark.parametrize("flying", [True, False])
def test_those_who_bail_out_pick_up_the_objective_that_their_transport_carried(flying):
    carried = (Objective((1, 1), ObjectiveStatus.CARRIED, "b.1", "b"),)
    stage = Stage().place("b3", "Hunter", (40, 40))
    if flying:
        crashed([1], stage.place("b2", "Hunter", "b.1"), objectives=carried)
    else:
        wrecked([1], stage, objectives=carried)
    stage.move(*[[(20, 9.4 + 1.2 * i), (21, 9.4 + 1.2 * i)] for i in range(len(stage.game.decision.pieces))])
    assert [(objective.status, objective.squad) for objective in stage.state.objectives] == [
        ("carried", "b2")
    ]


@covers("5.6", "9.2.3")
def test_survivors_with_nowhere_to_stand_pick_up_what_a_dead_passenger_dropped():
    carried = (Objective((1, 1), ObjectiveStatus.CARRIED, "b2.1", "b2"),)
    stage = (
        Stage().terrain("forest", 9, 2, 21.2, 18).place("b2", "Hunter", "b.1").place("b3", "Hunter", "b.1")
    )
    crashed([4, 1, 1, 1, 1, 6, 1], stage, objectives=carried)
    assert (stage.dp("b2.1"), stage.state.objectives[0].carrier) == (0, "b3.1")


def gaps_from(stage, squad, piece=0):
    """How far each base's rim is from a piece of terrain."""
    battle = stage.now
    return [
        battle.terrain.gap(piece, shapely.Point(battle.at(model))) - battle.unit(model).radius
        for model in battle.on_table(squad)
    ]


@covers("5.6")
def test_skimmers_shot_down_over_a_forest_stand_at_the_nearest_ground():
    stage = Stage().terrain("forest", 9, 2, 24, 18).place("b2", "Hunter", *["b.1"] * 3)
    crashed([1], stage.place("b3", "Hunter", (40, 40)))
    assert gaps_from(stage, "b2") == pytest.approx([0, 0, 0], abs=0.05)
    assert stage.now.at("b2.1") == pytest.approx((24.65, 10), abs=0.05)
    assert "Nowhere to stand, so to the nearest ground: Hunter 21, Hunter 22 and Hunter 23" in stage.log
    assert is_coherent(stage.now, "b2")
    assert "b2" in stage.state.activated


@covers("5.6")
def test_tanks_shot_down_over_a_building_stand_beside_it():
    stage = Stage().terrain("building", 17, 5, 26, 15, 1).place("b2", "Sabre", *["b.1"] * 3)
    condor_crashed([1], stage.place("b3", "Hunter", (40, 40)))
    assert gaps_from(stage, "b2") == pytest.approx([0, 0, 0], abs=0.05)


def test_a_vehicle_over_the_edge_of_a_roof_bails_out_into_the_street_only():
    stage = crashed([1], Stage().terrain("building", 19.9, 7, 26, 13, 2).place("b2", "Hunter", "b.1"))
    assert stage.try_move([(20.9, 10), (22, 10)]) == "2.2.1"
    assert stage.try_move([(19.1, 10), (17, 10)]) is None


def test_survivors_of_a_wreck_over_the_edge_of_a_roof_all_find_room():
    stage = Stage().place("a", "Rapier", (14, 24)).place("b", "Condor", (6.3, 27.8), dp=1)
    stage.pieces = list(MAPS.get("meridian-square").pieces)
    stage.place("b2", "Sabre", *["b.1"] * 3).start([*SHOT_DOWN, 1]).pick("stay").fire(("a.1", 0, "b.1"))
    stage.idle(lambda: "b.1" not in stage.now.models)
    assert [stage.now.position.altitude(stage.now.body(model)) for model in stage.now.on_table("b2")] == [
        0
    ] * 3


def test_infantry_over_a_building_may_come_down_on_its_roof():
    stage = Stage().terrain("building", 18.5, 7, 24, 13, 2).place("b2", "Warriors", "b.1", figures=AIRLIFTED)
    assert crashed([1], stage).accept().now.position.altitude(stage.now.body("b2.1")) == 2


@covers("4.5")
def test_the_survivors_of_a_ground_wreck_that_is_hemmed_in_go_to_the_nearest_ground():
    island = unit("Invader").radius + 0.01  # room for one base, and not two
    stage = Stage().place("b3", "Hunter", (40, 40))
    stage.terrain("impassable", 16, 6, 20 - island, 14, 0).terrain("impassable", 20 + island, 6, 24, 14, 0)
    stage.terrain("impassable", 16, 6, 24, 10 - island, 0).terrain("impassable", 16, 10 + island, 24, 14, 0)
    wrecked([1], stage).accept()
    gaps = [distance(stage.now.at(base), (20, 10)) for base in stage.now.on_table("b2")]
    assert gaps == [pytest.approx(0, abs=0.5), pytest.approx(4.5, abs=0.05)]
    assert "b2" in stage.state.split


def test_a_survivor_is_lost_only_if_the_whole_table_has_no_room():
    stage = (
        Stage()
        .terrain("difficult", 0, 0, 48, 48)
        .place("b2", "Invader", "b.1")
        .place("b3", "Warriors", "b2.1")
    )
    assert "Destroyed, with no room on the table: Invader 2, Warriors 3" in crashed([1], stage).log


def half_wrecked(gap, other=(30, 40), kind="building", dice=(), **state):
    """Two Invaders share four bases. A Sabre wrecks the one that is `gap` from a garrison."""
    stage = Stage().terrain(kind, 20 + gap, 6, 28, 14).place("a", "Sabre", (10, 10), (10, 12))
    stage.place("b", "Invader", (20, 10), dp=1).place("b2", "Invader", other, dp=1)
    return stage.place("b3", "Warriors", "b.1", "b.1", "b2.1", "b2.1").start(dice, **state).pick("stay")


def half_inside(gap=1.5, **rest):
    return half_wrecked(gap, dice=[*KILL, 1], **rest).fire(("a.1", 0, "b.1"))


ENTER = Moves((), "enter 0")


def garrisons_of(stage):
    return [stage.now.models[base].inside for base in stage.now.members("b3")]


@covers("4.5")
@pytest.mark.parametrize(("gap", "may"), [(1.5, True), *around(2)])
def test_half_of_a_shared_squad_may_bail_out_into_a_garrison(gap, may):
    stage = half_inside(gap)
    assert stage.refusal(ENTER) == (None if may else "7.2")
    assert not may or garrisons_of(stage.answer(ENTER)) == [0, 0, None, None]


@pytest.mark.parametrize("kind", ["building", "area"])
@pytest.mark.parametrize(("order", "inside"), [("walls", 0), ("leave", None)])
def test_the_half_in_a_garrison_acts_from_it_while_the_rest_stay_aboard(kind, order, inside):
    stage = half_inside(kind=kind).answer(ENTER)
    stage.idle(lambda: stage.state.turn == 3 and "b3" in stage.option_ids).pick("b3", order)
    assert stage.game.decision.pieces == ("b3.1", "b3.2")
    stage.answer(next(offer.answer for offer in stage.game.decision.offers(stage.game.decision.opening())))
    assert (garrisons_of(stage)[:2], stage.now.passengers("b2.1")) == ([inside] * 2, ["b3.3", "b3.4"])


@pytest.mark.parametrize(("other", "garrisons"), [((20, 12.5), [0] * 4), ((14, 20), [None] * 4)])
def test_the_other_half_bails_out_to_join_them_or_else_they_come_out(other, garrisons):
    stage = half_wrecked(1.5, other, dice=[*KILL, *KILL, 1, 1]).fire(("a.1", 0, "b.1"), ("a.2", 0, "b2.1"))
    stage.answer(ENTER).idle(lambda: len(stage.now.on_table("b3")) == 4)
    assert garrisons_of(stage) == garrisons


@pytest.mark.parametrize(("other", "garrisons"), [((20, 13), [0] * 4), ((14, 20), [0, 0, None, None])])
def test_the_other_half_is_unloaded_only_straight_into_their_garrison(other, garrisons):
    stage = half_inside(other=other).answer(ENTER)
    stage.idle(lambda: stage.state.turn == 3 and "b2" in stage.option_ids).pick("b2").move(
        [], finish="unload"
    )
    assert garrisons_of(stage) == garrisons
    assert bool(stage.now.passengers("b2.1")) == (None in garrisons)
