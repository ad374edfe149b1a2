import pytest
from msgspec import structs

from game.systems.eggzone.field_setup import areas, reserves
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.staging import around, covers


def armies(first=1, second=1):
    stage = FieldStage()
    for squad in [*(f"a{i + 1}" for i in range(first)), *(f"b{i + 1}" for i in range(second))]:
        stage.place(squad, "Sabre", None, group=int(squad[1]))
    return stage


def with_zones(*numbers, stage=None, **state):
    return (stage or armies(2, 2)).at_stage(Part.DEPLOYMENT, zones=(numbers, (1, 2, 3)), **state)


@covers("F5.1")
def test_zones_are_numbered_from_their_owners_seat():
    field = with_zones(1, 2, 3).now
    assert [areas.zone(field, 1, own) for own in (1, 3, 5)] == [
        (0, 40, 16, 48),
        (32, 40, 48, 48),
        (16, 32, 32, 40),
    ]
    assert [areas.zone(field, 0, own) for own in (1, 6)] == [(32, 0, 48, 8), (0, 8, 16, 16)]


def test_nothing_shows_the_first_choice_until_the_second_is_made():
    stage = armies().at_stage(Part.ZONES)
    before = stage.game.scene, stage.game.events
    stage.pick("1", "2", "5")
    assert ((stage.game.scene, stage.game.events), stage.side, stage.game.decision.guides) == (before, 1, ())


@covers("F5.2")
def test_a_standard_choice_has_two_zones_on_the_edge():
    stage = armies().at_stage(Part.ZONES).pick("4")
    assert (stage.why_not("5"), stage.why_not("4"), stage.why_not("random")) == ("F5.2", "", "")
    assert stage.pick("3", "1", "1", "2", "3").now.state.zones == ((1, 3, 4), (1, 2, 3))


@covers("F5.3", "F5.5")
def test_repeats_are_lost_and_count_once_for_the_initiative():
    stage = armies(2, 2).at_stage(Part.ZONES, [4, 4, 1]).pick("random", "1", "2", "3")
    assert (stage.now.state.zones[0], stage.now.state.initiative, stage.side) == ((1, 4), 0, 1)
    rolled = stage.dice_rolled
    assert (stage.pick("finish").asked, stage.side, stage.dice_rolled) == ("priority", 0, rolled)


def test_equal_totals_roll_off():
    assert armies().at_stage(Part.ZONES, [2, 5]).pick("finish").now.state.initiative == 1


@covers("F5.4")
@pytest.mark.parametrize(
    ("zones", "edges"),
    [
        ((1, 2, 4), [((16, 0), (48, 0)), ((48, 0), (48, 16))]),
        ((2, 6), [((16, 0), (32, 0)), ((0, 8), (0, 16))]),
        ((5,), [((32, 0), (48, 0)), ((48, 0), (48, 8))]),
    ],
)
def test_every_edge_that_a_zone_touches_is_a_way_in(zones, edges):
    assert list(with_zones(*zones).game.scene.sides[0].edges) == edges


@pytest.mark.parametrize(("y", "is_legal"), around(16))
def test_a_squad_comes_on_by_its_stretch_of_a_side_edge(y, is_legal):
    stage = armies().start(zones=((2, 6), (1, 2, 3)))
    assert stage.try_move([(0, y), (3, 15)]) == (None if is_legal else "2.1")
    assert stage.try_move([(8, 0), (8, 3)]) == "2.1"


def test_a_drag_comes_on_by_the_nearest_edge():
    order = armies().start(zones=((2, 6), (1, 2, 3))).game.decision
    assert [order.steer("a1.1", goal)[0].path for goal in [(3, 12), (20, 3)]] == [
        ((0, 12), (3, 12)),
        ((20, 0), (20, 3)),
    ]


def test_with_no_edge_a_unit_cannot_wait():
    stage = with_zones(5).pick("a1")
    assert (stage.why_not("edge"), stage.why_not("reserve")) == ("F5.4", None)


@covers("F6.1")
def test_the_players_deploy_three_units_at_a_time():
    stage, sides = armies(8, 4).at_stage(Part.DEPLOYMENT, to_play=1), []
    while stage.asked == "unit":
        sides.append(stage.side)
        stage.accept().pick("reserve" if len(sides) == 1 else "edge")
    assert sides == [1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0]


@covers("F6.2")
@pytest.mark.parametrize(("y", "is_legal"), around(8 - 0.65))
def test_a_base_is_deployed_wholly_in_the_zones(y, is_legal):
    stage = with_zones(1, 2, 6).pick("a1")
    assert stage.refusal(stage.places((32, y))) == (None if is_legal else "F6.2")


@pytest.mark.parametrize(("choice", "aboard"), [("stay", "a1.1"), ("a2", None)])
def test_a_passenger_is_one_unit_with_its_transport_and_starts_aboard_or_not(choice, aboard):
    stage = FieldStage().place("a1", "Condor", None).place("a2", "Sabre", "a1.1").place("b1", "Hunter", None)
    stage.squads["a2"] = structs.replace(stage.squads["a2"], aboard=("a1.1",))
    assert with_zones(1, 2, 3, stage=stage).option_ids == ["a1", "finish"]
    stage.pick("a1").put((24, 4)).pick(choice)
    stage = stage.put((10, 4)) if choice == "a2" else stage
    assert (stage.now.models["a1.1"].flying, stage.now.models["a2.1"].aboard, stage.side) == (True, aboard, 1)


def test_infantry_may_start_on_the_table_while_their_apc_stays_aboard():
    stage = (
        FieldStage()
        .place("a1", "Condor", None)
        .place("a2", "Bear", "a1.1")
        .place("a3", "Legionnaires", "a2.1")
    )
    for squad, carrier in (("a2", "a1.1"), ("a3", "a2.1")):
        stage.squads[squad] = structs.replace(stage.squads[squad], aboard=(carrier,))
    with_zones(1, 2, 3, stage=stage.place("b1", "Hunter", None)).pick("a1").put((24, 4)).pick("a3").put(
        (10, 4)
    )
    assert (stage.option_ids, stage.now.at("a3.1")) == (["stay", "a2"], (10, 4))


def test_infantry_may_start_in_a_garrison_in_their_zones():
    stage = FieldStage().terrain("building", 20, 2, 25, 7).terrain("building", 4, 7, 9, 12)
    stage = with_zones(1, 2, 3, stage=stage.place("a1", "Legionnaires", None).place("b1", "Hunter", None))
    assert stage.pick("a1", "garrison").now.garrison_of("a1") == 0


@covers("F6.3")
@pytest.mark.parametrize(("units", "most"), [(1, 0), (4, 2), (5, 2)])
def test_half_of_the_units_may_be_in_reserve(units, most):
    stage = armies(units, 0).at_stage(Part.DEPLOYMENT)
    for _ in range(most):
        stage.accept().pick("reserve")
    assert stage.accept().why_not("reserve") == "F6.3"


def rolling(turn, face, commander=None, chosen=0):
    stage = armies(2).place("a3", "Wolf", commander, cv=2, group=3).place("b2", "Hunter", (40, 40))
    return stage.start([face], phase=Phase.PRIORITY, turn=turn, reserves=("a1",), chosen_rounds=(chosen, 0))


@pytest.mark.parametrize(("turn", "needed"), [(1, 6), (2, 5), (3, 4), (4, 3)])
def test_a_reserve_arrives_when_its_die_and_the_round_make_7(turn, needed):
    assert [rolling(turn, face).now.state.due for face in (needed - 1, needed)] == [(), ("a1",)]


def test_a_reserve_cannot_be_activated():
    stage = rolling(2, 1, (5, 5)).pick("first")
    stage.idle(lambda: stage.side == 0 and stage.asked == "battlegroup")
    assert "A1" not in stage.option_ids


@covers("F6.4")
@pytest.mark.parametrize(
    ("face", "commander", "chosen", "arrives"),
    [(3, (5, 5), 2, True), (2, (5, 5), 2, False), (4, None, 2, False), (4, (5, 5), 3, False)],
)
def test_a_commander_on_the_table_helps_in_the_chosen_round(face, commander, chosen, arrives):
    assert bool(rolling(2, face, commander, chosen).now.state.due) == arrives


def test_the_round_is_chosen_once_all_are_deployed():
    stage = armies(1, 1).place("a2", "Wolf", None, cv=2)
    stage.at_stage(Part.DEPLOYMENT).pick("a1", "reserve", "finish")
    assert (stage.option_ids, stage.pick("3").now.state.chosen_rounds) == (list("1234"), (3, 0))


@pytest.mark.parametrize("chosen", range(5))
def test_the_odds_shown_are_those_of_the_rolls(chosen):
    odds, waiting = reserves.arrival_odds(STANDARD, 1, chosen, 2), 1
    for turn in reserves.rounds(STANDARD):
        share = sum(bool(rolling(turn, face, (5, 5), chosen).now.state.due) for face in range(1, 7)) / 6
        assert odds[turn] == pytest.approx(waiting * share)
        waiting *= 1 - share
    assert chosen or waiting == pytest.approx(0.093, abs=5e-4)


@pytest.mark.parametrize(
    ("held", "by_round_2"), [(("a1",), 1 - 5 / 6 * 2 / 6), (("a1", "a3"), 1 - 5 / 6 * 4 / 6)]
)
def test_the_odds_do_not_count_on_a_commander_who_is_in_reserve(held, by_round_2):
    bars = reserves.arrival_report(rolling(1, 1).now.replace(reserves=held), 0, chosen_round=2).chart
    assert bars[0].chance + bars[1].chance == pytest.approx(by_round_2)


@covers("F6.5")
@pytest.mark.parametrize(("turn", "is_lost"), [(3, False), (4, True)])
def test_a_unit_that_fails_in_round_4_is_a_casualty(turn, is_lost):
    assert rolling(turn, 1).game.scene.tally[1].figures == (0, 35 if is_lost else 0)


@covers("F6.6")
def test_an_arrival_goes_first_even_if_barred_and_must_come_on():
    stage = (
        FieldStage()
        .place("a1", "Sabre", None)
        .place("a2", "Sabre", (5, 5))
        .place("a3", "Sabre", (9, 5), group=2)
    )
    stage.place("a4", "Sabre", None, group=3).place("b1", "Hunter", (45, 45))
    stage.start(phase=Phase.BATTLEGROUP, due=("a1", "a4"), last_activated=("A1", None))
    assert (stage.option_ids, stage.why_not("A2")) == (["A1", "A3"], "F6.6")
    assert (stage.pick("A1").why_not("end"), stage.pick("a1").option_ids) == ("F6.6", [])
    assert stage.accept().now.state.due == ("a4",)


@pytest.mark.parametrize(
    ("state", "note"),
    [({}, "off table"), ({"reserves": ("a1",)}, "reserve"), ({"due": ("a1",)}, "arriving")],
)
def test_the_roster_says_why_a_squad_is_off_the_table(state, note):
    scene = armies(2, 2).start(**state).game.scene
    assert scene.sides[0].roster[0].rows[0].note == note
