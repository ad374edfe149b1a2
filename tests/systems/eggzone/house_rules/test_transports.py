"""House rules for coherency, moving, transports, and getting into and out of garrisons."""

import pytest

from game.engine.answers import Moves
from game.systems.eggzone.rules.army.units import Weapon
from game.systems.eggzone.rules.overlays import timetable
from game.systems.eggzone.rules.overlays.threat import threatened_areas
from game.systems.eggzone.rules.queries.turn import can_activate
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.staging import Stage, around


def refusal(stage, *paths, finish="move"):
    """The words that refuse a move, or None. With no paths, it goes from door to door."""
    verdict = stage.game.decision.check(stage.moves(*paths, finish=finish) if paths else Moves((), finish))
    return None if verdict else verdict.text


def town(rules):
    return Stage(**rules).terrain("building", 20, 20, 24, 24, name="the Mill")


def leaving(stage):
    stage.indoors("a2", "Legionnaires", 1).start()
    return (stage.pick("a2") if stage.asked == "squad" else stage).pick("leave")


SHORT_GUN = Weapon(name="Gun", shots=1, accuracy=3, energy=10, range_full=6, range_countered=6)


@changes((1, 2), coherency=(5, (2, 2)), wide_coherency=(4, (1, 1)))
def test_coherency(rules, expected):
    def survivors(name):
        stage = Stage(**rules).place("a", name, (10, 10), (13, 10)).start().move((8, 10), [])
        return (stage.accept() if stage.asked == "keep a" else stage).alive("a")

    assert (survivors("Sabre"), survivors("Flail")) == expected


def test_the_preview_gives_the_coherency_in_force():
    stage = Stage(coherency=4).place("a", "Sabre", (10, 10), (13, 10)).start()
    rows = stage.game.decision.preview(stage.moves((8, 10), []).routes).report.rows
    assert "Sabre 2 is over 4″ from the rest" in [row.label for row in rows]


def test_bases_wider_than_the_coherency_can_still_come_on_and_stand_together():
    stage = Stage(coherency=1).place("a", "Sabre", None, None, None, figures={"radius": 1.2}).start()
    assert stage.accept().alive("a") == 3
    apart = (
        Stage(coherency=1).place("a", "Sabre", (10, 10), (12, 10), (14, 10), figures={"radius": 1}).start()
    )
    assert (apart.move((9.9, 10), [], []).alive("a"), apart.start().move((9.89, 10), [], []).alive("a")) == (
        3,
        2,
    )


@pytest.mark.parametrize(("gap", "is_within"), around(2.5))
def test_the_widest_bases_that_come_in_squads_keep_to_a_coherency_that_they_fit_in(gap, is_within):
    stage = (
        Stage(coherency=2.5).place("a", "Broadsword", (10, 10), (12.4, 10)).start().move((12.4 - gap, 10), [])
    )
    assert (stage.accept() if stage.asked == "keep a" else stage).alive("a") == (2 if is_within else 1)


def test_the_threat_overlay_follows_the_rules_of_each_battle_on_the_same_table():
    def furthest(road_bonus):
        stage = Stage(road_bonus=road_bonus).terrain("road", 0, 20, 48, 28).place("a", "Bear", (44, 40))
        battle = stage.place("b", "Sabre", (4, 24), figures={"weapons": (SHORT_GUN,)}).start().now
        return threatened_areas(battle, "a.1")["b.1"].bounds[2]

    assert furthest(6) - furthest(2) == pytest.approx(4, abs=0.05)


@changes(1, coherent_gap=(1, 2))
def test_coherent_gap(rules, expected):
    stage = Stage(**rules).place("a", "Sabre", (10, 10), (13, 10), figures={"radius": 1.2}).start()
    stage.move((9.6, 10), [])
    assert (stage.accept() if stage.asked == "keep a" else stage).alive("a") == expected


@changes("", only_transports_enter=(True, "Only transports may enter on turn 1"))
def test_who_enters_on_turn_one(rules, expected):
    stage = Stage(**rules).place("a", "Condor", None).place("a2", "Sabre", None).start(turn=1)
    assert can_activate(stage.now, "a2").text == expected


@changes(
    "Bear would move 8″, over 7″: all on road", road_bonus=(0, "Bear would move 8″, over 5″: its full move")
)
def test_road_bonus(rules, expected):
    stage = Stage(**rules).terrain("road", 0, 9, 48, 12).place("a", "Bear", (10, 10)).start()
    assert refusal(stage, (18, 10)) == expected


@changes("2.2.1", low_wall=(2, None))
def test_low_wall(rules, expected):
    stage = Stage(**rules).terrain("wall", 10.9, 0, 11.1, 20, 2).place("a", "Legionnaires", (10, 10))
    assert stage.start().try_move((12, 10)) == expected


@changes(None, difficult_move=(2.5, "Bear would move 4″, over 2.5″: difficult ground"))
def test_difficult_move(rules, expected):
    stage = Stage(**rules).terrain("difficult", 11, 0, 12, 20).place("a", "Bear", (10, 10)).start()
    assert refusal(stage, (14, 10)) == expected


@changes(
    (
        "Bear would move 5″, over 2.5″: half move to embark or disembark",
        "Condor would move 15″, over 9″: half move to land",
    ),
    half_move=(
        75,
        (
            "Bear would move 5″, over 3.75″: 75% move to embark or disembark",
            "Condor would move 15″, over 13.5″: 75% move to land",
        ),
    ),
)
def test_half_move(rules, expected):
    bear = Stage(**rules).place("a", "Bear", (10, 10)).place("a2", "Legionnaires", "a.1").start().pick("a")
    condor = Stage(**rules).place("a", "Condor", (10, 10)).start()
    assert (refusal(bear, (15, 10), finish="unload"), refusal(condor, (25, 10), finish="land")) == expected


@changes("It would start 3″ from its transport, over 1″", disembark_range=(3, None))
def test_disembark_range(rules, expected):
    stage = Stage(**rules).place("a", "Bear", (10, 10)).place("a2", "Legionnaires", "a.1").start().pick("a2")
    assert refusal(stage, [(13, 10), (14, 10)]) == expected


def test_a_long_disembarking_range_does_not_reach_a_roof():
    stage = town({"disembark_range": 6}).place("a", "Bear", (18, 22)).place("a2", "Legionnaires", "a.1")
    assert stage.start().pick("a2").try_move([(22, 22)]) == "2.2.1"


@changes(
    "Legionnaires 2 is 4″ from the centre of Bear, over 2″",
    embark_range=(3, "Legionnaires 2 is 4″ from the centre of Bear, over 3″"),
)
def test_embark_range(rules, expected):
    stage = Stage(**rules).place("a", "Bear", (10, 10)).place("a2", "Legionnaires", (14, 10))
    stage.start().pick("a2")
    assert refusal(stage, [], finish="embark a.1") == expected
    assert stage.try_move((13, 10), finish="embark a.1") == (None if rules else "4.4.3")


@changes(("Bear is 3″ from the Mill, over 2″", "7.2", 3), garrison_entry_range=(3, (None, None, 2)))
def test_garrison_entry_range(rules, expected):
    riding = town(rules).place("a", "Bear", (17, 22)).place("a2", "Legionnaires", "a.1").start().pick("a2")
    walking = town(rules).place("a", "Legionnaires", (15.1, 22)).start()
    (turn,) = timetable.first_turns(walking.now, "a.1", timetable.destinations(walking.now, 0))
    on_foot = walking.try_move((17, 22), finish="enter 0")
    assert (refusal(riding, finish="enter 0"), on_foot, turn) == expected


@changes(
    ("The edge of the Mill is 3″ from the centre of Bear, over 2″", "7.4.2"),
    exit_to_transport_range=(3, (None, None)),
)
def test_exit_to_transport_range(rules, expected):
    stage = leaving(town(rules).place("a", "Bear", (17, 22)))
    fetching = town(rules).place("a", "Bear", (17, 22)).indoors("a2", "Legionnaires").start().pick("a")
    assert (refusal(stage, finish="embark a.1"), fetching.try_move([], finish="load")) == expected


@changes(("4.4.3", "7.2", 3), one_model_is_enough=(True, (None, None, 2)))
def test_one_model_is_enough(rules, expected):
    stage = town(rules).place("a", "Bear", (18, 20)).place("a2", "Legionnaires", (18, 22), (15.5, 23))
    stage.start().pick("a2")
    (turn,) = timetable.first_turns(stage.now, "a2.1", timetable.destinations(stage.now, 0))
    verdicts = (stage.try_move([], [], finish=finish) for finish in ("embark a.1", "enter 0"))
    assert (*verdicts, turn) == expected


def test_one_model_is_enough_only_for_a_coherent_squad():
    stage = town({"one_model_is_enough": True}).place("a", "Bear", (18, 20))
    stage.place("a2", "Legionnaires", (18, 22), (14.99, 22)).start().pick("a2")
    assert [stage.try_move([], [], finish=finish) for finish in ("embark a.1", "enter 0")] == ["1.8", "7.2"]


@changes(("7.2", 3), passengers_walk_in=(True, (None, 2)))
def test_passengers_walk_in(rules, expected):
    stage = town(rules).place("a", "Bear", (16.1, 22)).place("a2", "Legionnaires", "a.1")
    stage.start(activated=("a",)).pick("a2")
    (turn,) = timetable.first_turns(stage.now, "a2.1", timetable.destinations(stage.now, 0))
    assert (stage.try_move([(17.1, 22), (18.1, 22)], finish="enter 0"), turn) == expected


@changes("It would start 3″ from its garrison, over 1″", exit_range=(3, None))
def test_exit_range(rules, expected):
    assert refusal(leaving(town(rules)), [(17, 22), (16, 22)]) == expected


@changes(None, next_garrison_range=(1.5, "The edge of the Mill is 3″ from the Barn, over 1.5″"))
def test_next_garrison_range(rules, expected):
    stage = leaving(town(rules).terrain("building", 27, 20, 31, 24, name="the Barn"))
    assert refusal(stage, finish="enter 1") == expected


@pytest.mark.parametrize("far", [1, 6])
def test_a_proposed_move_uses_the_whole_disembarking_range(far):
    stage = Stage(disembark_range=far).place("a", "Bear", (10, 10)).place("a2", "Legionnaires", "a.1")
    (route,) = stage.start().pick("a2").game.decision.steer("a2.1", (30, 10))
    assert route.path[-1] == pytest.approx((11 + far, 10), abs=0.01)
