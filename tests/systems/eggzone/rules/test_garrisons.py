"""Entering, leaving and shooting out of garrisons."""

import pytest

from game.engine.answers import Moves
from game.engine.game import StandingOrder
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.garrisons import EnemyPresence
from game.systems.eggzone.rules.state.state import Phase
from game.table.terrain import Size
from tests.systems.eggzone.staging import Stage, around, covers


def town(kind="building", **options):
    """Piece 0 is 4 inches square, from (20, 20)."""
    return Stage(**options).terrain(kind, 20, 20, 24, 24).place("b9", "Sabre", (45, 45), group=9)


def straight(finish):
    return Moves((), finish)


@covers("7.2", "2.2.4")
@pytest.mark.parametrize(("gap", "may"), around(2))
def test_a_squad_enters_after_a_full_move_if_its_last_base_is_within_two(gap, may):
    stage = town().place("a", "Legionnaires", (17.5, 21), (18 - gap, 23)).start()
    assert stage.try_move((19.5, 21), (20 - gap, 23), finish="enter 0") == (None if may else "7.2")


@covers("7.3", "7.1")
def test_entering_ends_the_activation_and_hides_the_squad():
    stage = town().place("a", "Legionnaires", (19, 22)).place("b", "Warriors", (12, 22)).start()
    stage.move((19, 22), finish="enter 0")
    assert (
        stage.now.garrison_of("a"),
        stage.now.models["a.1"].away_from_wall,
        stage.game.decision.prompt.side,
    ) == (
        0,
        True,
        1,
    )
    assert "a.1" not in stage.now.position.bodies


def test_vehicles_and_incoherent_squads_do_not_enter():
    assert town().place("a", "Sabre", (19, 22)).start().try_move((19, 22), finish="enter 0") == "4.4.1"
    stage = town().place("a", "Legionnaires", (19, 22), (10, 22)).start()
    assert stage.try_move((19, 22), (10, 22), finish="enter 0") == "7.2"


@pytest.mark.parametrize(("inside", "may"), [(12, True), (13, True), (14, False)])
def test_a_garrison_holds_a_base_for_each_starting_dp(inside, may):
    stage = Stage().terrain("building", 20, 20, 23, 23).indoors("b", "Warriors", inside)
    stage.place("a", "Legionnaires", (19, 21), (19, 22)).start()
    assert stage.try_move((19, 21), (19, 22), finish="enter 0") == (None if may else "7.2")


@covers("7.2")
@pytest.mark.parametrize(("gap", "may"), around(2))
def test_passengers_go_straight_in_from_a_transport_within_two(gap, may):
    stage = (
        town().place("a", "Bear", (20 - gap, 22)).place("a2", "Legionnaires", "a.1", "a.1").start().pick("a2")
    )
    assert stage.refusal(straight("enter 0")) == (None if may else "7.2")
    if may:
        assert stage.answer(straight("enter 0")).now.garrison_of("a2") == 0


def test_survivors_of_a_wreck_may_run_into_a_garrison():
    stage = (
        town()
        .place("a", "Sabre", (10, 22))
        .place("b", "Invader", (17, 22), dp=1)
        .place("b2", "Warriors", "b.1")
    )
    stage.start([6, 6, 1]).pick("stay").fire(("a.1", 0, "b.1")).move(
        [(17.9, 22), (18.5, 22)], finish="enter 0"
    )
    assert stage.now.garrison_of("b2") == 0


@covers("8.5.3", "8.6.4", "7.1")
@pytest.mark.parametrize("kind", ["area", "forest", "scattered"])
def test_infantry_that_stop_in_an_area_enter_it_and_go_anywhere_inside(kind):
    stage = town(kind).place("a", "Legionnaires", (19, 22), (19, 23)).start()
    assert stage.try_move((20.5, 22), (19, 23)) == "8.5.3"
    stage.move((20.5, 22), (19, 23), finish="enter 0")
    assert stage.refusal(stage.places((23.9, 20.1), (24.1, 23))) == "8.5.3"
    assert stage.refusal(stage.places((23.9, 20.1), (23.9, 21))) == "2.2"
    stage.put((23.9, 20.1), (20.1, 23.9))
    assert (stage.now.garrison_of("a"), stage.now.at("a.1"), stage.dp("a.2")) == (0, (23.9, 20.1), 5)


@covers("8.5.6", "8.6.5")
@pytest.mark.parametrize("kind", ["area", "scattered"])
@pytest.mark.parametrize(("far", "may"), around(4))
def test_to_a_vehicle_an_area_is_difficult_ground(kind, far, may):
    assert town(kind).place("a", "Wolf", (18, 22)).start().try_move((18 + far, 22)) == (
        None if may else "2.2.3"
    )


@pytest.mark.parametrize(("gap", "is_hot"), around(3))
def test_a_held_garrison_makes_a_hot_zone_but_its_bases_do_not(gap, is_hot):
    stage = town("area").place("b", "Warriors", (20.1, 22), inside=0).place("a", "Raven", (10, 22)).start()
    assert stage.try_move((19 - gap, 22), finish="land") == ("5.3" if is_hot else None)


@covers("7.4", "7.5", "7.6")
@pytest.mark.parametrize(
    ("friends", "enemies", "presence", "may_leave"),
    [
        (1, 0, EnemyPresence.NONE, True),
        (2, 1, EnemyPresence.LOW, True),
        (1, 1, EnemyPresence.HIGH, False),
        (2, 3, EnemyPresence.HIGH, False),
    ],
)
def test_presence_counts_squads_with_the_active_one(friends, enemies, presence, may_leave):
    stage = town().indoors("a", "Legionnaires")
    for i in range(friends - 1):
        stage.indoors(f"a{i}", "Legionnaires", 1, group=2)
    for i in range(enemies):
        stage.indoors(f"b{i}", "Warriors", 3)
    stage.start()
    assert (garrisons.enemy_presence(stage.now, "a"), "leave" in stage.option_ids) == (presence, may_leave)


@covers("7.4.2")
@pytest.mark.parametrize(("gap", "may"), around(1))
def test_leaving_on_foot_starts_within_one_and_moves_half(gap, may):
    stage = town().indoors("a", "Legionnaires", 1).start().pick("leave")
    assert stage.try_move([(20 - gap, 22)]) == (None if may else "7.4.2")
    assert stage.try_move([(19, 22), (19 - gap, 22)]) == (None if may else "4.3")


def test_a_squad_that_has_left_neither_shoots_nor_enters_again():
    stage = (
        town()
        .terrain("building", 12, 20, 16.5, 24)
        .indoors("a", "Legionnaires", 1)
        .place("b", "Warriors", (19, 12))
    )
    stage.start().pick("leave")
    assert stage.try_move([(19, 22), (18, 22)], finish="enter 1") == "7.4.2"
    assert stage.move([(19, 22), (18, 22)]).game.decision.prompt.side == 1


def test_a_squad_that_leaves_an_area_must_get_clear_of_it():
    stage = town("area").place("a", "Legionnaires", (22, 22), inside=0).start().pick("leave")
    assert (stage.try_move([(20.5, 22)]), stage.try_move([(19.5, 22)])) == ("2.2.1", None)


@covers("7.4.2")
@pytest.mark.parametrize(("gap", "may"), around(3))
def test_a_squad_steps_across_to_a_building_within_three(gap, may):
    stage = (
        town().terrain("building", 24 + gap, 20, 32, 24).indoors("a", "Legionnaires").start().pick("leave")
    )
    assert stage.refusal(straight("enter 1")) == (None if may else "7.4.2")
    if may:
        assert stage.answer(straight("enter 1")).now.garrison_of("a") == 1


@covers("7.4.2")
@pytest.mark.parametrize(("name", "rim"), [("Bear", 0), ("Raven Light Troop", 1)])
@pytest.mark.parametrize(("gap", "may"), around(2))
def test_a_squad_goes_straight_to_a_transport_within_two(name, rim, gap, may):
    stage = town().indoors("a", "Legionnaires").place("a2", name, (20 - gap - rim, 22), flying=False)
    stage.start().pick("a", "leave")
    assert stage.refusal(straight("embark a2.1")) == (None if may else "7.4.2")
    if may:
        assert stage.answer(straight("embark a2.1")).now.passengers("a2.1") == ["a.1", "a.2"]


@covers("7.7")
def test_only_bases_at_a_wall_shoot_and_only_outward():
    stage = (
        town().indoors("a", "Legionnaires").place("b", "Warriors", (12, 22)).place("b2", "Warriors", (30, 22))
    )
    stage.start().pick("walls")
    assert stage.refusal(stage.places((21, 22))) == "7.7"
    stage.put((20, 22))
    assert [stage.try_fire(shot) for shot in [("a.1", 1, "b.1"), ("a.1", 0, "b2.1"), ("a.2", 0, "b.1")]] == [
        None,
        "3.2",
        "7.7",
    ]


@covers("7.7")
def test_a_base_at_a_wall_has_both_covers_until_its_next_activation():
    stage = (
        town()
        .place("b", "Warriors", (19.98, 22), inside=0)
        .place("a", "Sabre", (10, 22))
        .start([4, 3])
        .pick("stay")
    )
    attack = stage.attack("a.1", 0, "b.1")
    assert (attack.hit_on, attack.body_cover, attack.soft_cover_rule) == (3, True, "7.7")
    stage.fire(("a.1", 0, "b.1"))
    assert (stage.dp("b.1"), stage.now.models["b.1"].away_from_wall) == (4, False)
    assert stage.pick("B1").now.models["b.1"].away_from_wall


def test_a_base_at_the_far_wall_cannot_be_shot_even_from_above():
    stage = (
        town()
        .place("b", "Warriors", (24.02, 22), inside=0)
        .place("a", "Falcon", (21, 22))
        .start()
        .pick("stay")
    )
    assert stage.try_fire(("a.1", 0, "b.1")) == "3.2"


def test_a_base_at_a_wall_sees_over_a_lower_building():
    stage = town().terrain("building", 16, 18, 17, 26, height=3).indoors("a", "Legionnaires", 1)
    stage.place("b", "Warriors", (5, 22)).start().pick("walls").put((20, 22))
    assert stage.try_fire(("a.1", 0, "b.1")) is None


@covers("7.8")
@pytest.mark.parametrize(
    ("dp", "gap", "refusal"), [(3, 5.99, None), (3, 6, None), (3, 6.01, "3.2"), (2, 5, "7.8")]
)
def test_the_improvised_shot_needs_half_strength_and_six_inches(dp, gap, refusal):
    stage = town().indoors("a", "Legionnaires", 1, dp=dp).place("b", "Marauder", (19.98 - gap, 22))
    stage.place("b2", "Warriors", (15, 15)).start().pick("walls").put((20, 22))
    assert stage.try_fire(("a.1", 2, "b.1")) == refusal


@covers("7.8")
def test_the_improvised_shot_replaces_the_rifles_and_may_react():
    stage = (
        town()
        .indoors("a", "Legionnaires", 1)
        .place("b", "Marauder", (16, 22))
        .place("b2", "Warriors", (15, 15))
    )
    stage.start().pick("walls").put((20, 22))
    assert stage.try_fire(("a.1", 2, "b.1"), ("a.1", 0, "b2.1")) == "7.8"
    assert stage.try_fire(("a.1", 2, "b.1"), ("a.1", 1, "b2.1")) is None

    stage = (
        town().place("b", "Legionnaires", (19.98, 22), inside=0).place("a", "Condor", (16, 10)).start([5, 4])
    )
    stage.move((16, 24))
    assert (stage.attack("b.1", 2, "a.1", 12).hit_on, stage.fire(("b.1", 2, "a.1", 12)).dp("a.1")) == (5, 2)


def test_infantry_in_an_area_have_no_improvised_shot():
    stage = (
        town("area").place("b", "Legionnaires", (20.5, 22), inside=0).place("a", "Condor", (16, 10)).start()
    )
    assert stage.move((16, 24)).asked != "react a"


@covers("7.6.2")
@pytest.mark.parametrize(("die", "asked"), [(4, "walls a"), (3, "cqb a")])
def test_under_high_presence_shooting_out_takes_a_fortitude_test(die, asked):
    stage = town().indoors("a", "Legionnaires").indoors("b", "Warriors").start([die])
    assert stage.why_not("leave") == "7.6.2"
    assert stage.pick("walls").asked == asked


@covers("8.5.5", "8.5.9", "8.6.6")
@pytest.mark.parametrize("kind", ["area", "scattered"])
def test_in_one_area_infantry_do_not_shoot_infantry_but_vehicles_do(kind):
    def stage(name, **model):
        return (
            town(kind)
            .place("a", name, (21, 22), **model)
            .place("b", "Warriors", (23, 22), inside=0)
            .place("b2", "Warriors", (21, 14))
        )

    infantry = stage("Legionnaires", inside=0).start([6]).pick("walls").accept()
    assert (infantry.try_fire(("a.1", 0, "b.1")), infantry.attack("a.1", 0, "b2.1").hit_on) == ("8.5.5", 3)
    attack = stage("Sabre").start().pick("stay").attack("a.1", 1, "b.1")
    assert (attack.hit_on, attack.body_cover) == (5, True)


@covers("8.3", "8.5.1", "8.5.2", "8.6.3")
@pytest.mark.parametrize(
    ("kind", "piece", "armour", "dp"),
    [
        ("building", {"size": Size.SMALL}, 6, 15),
        ("building", {"size": Size.MEDIUM, "armoured": True}, 8, 25),
        ("building", {"size": Size.LARGE}, 6, 30),
        ("area", {"size": Size.LARGE}, 4, 30),
        ("forest", {"size": Size.SMALL}, 4, 15),
        ("scattered", {}, 4, 10),
    ],
)
def test_a_garrisons_armour_and_dp(kind, piece, armour, dp):
    stage = (
        Stage()
        .terrain(kind, 20, 20, 24, 23, **piece)
        .place("a", "Sabre", (10, 22))
        .start([2, 2])
        .pick("stay")
    )
    target = stage.attack("a.1", 0, "garrison 0").target
    assert (target.armour, target.dp) == (armour, dp)
    assert garrisons.dp_left(stage.fire(("a.1", 0, "garrison 0")).now, 0) == dp - (armour < 8)


@covers("8.1")
@pytest.mark.parametrize(("turn", "needed"), [(1, 4), (2, 2)])
def test_a_garrison_is_hit_on_two_or_on_turn_one_four(turn, needed):
    stage = (
        town()
        .terrain("scattered", 15, 21, 16, 23)
        .place("a", "Legionnaires", (10, 22))
        .start(turn=turn)
        .pick("stay")
    )
    assert stage.attack("a.1", 1, "garrison 0").hit_on == needed


@covers("8.1")
@pytest.mark.parametrize(("gap", "may"), around(12))
def test_range_to_a_garrison_is_to_its_nearest_edge(gap, may):
    stage = (
        town()
        .terrain("area", 2, 2, 9, 18)
        .place("a", "Hunter", (20 - gap, 22), figures={"has_active_countermeasures": False})
        .start()
        .pick("stay")
    )
    assert stage.try_fire(("a.1", 0, "garrison 0")) == (None if may else "3.2")


@pytest.mark.parametrize(("screen", "refusal"), [((18, 26), "8.1"), ((18, 22.5), None)])
def test_a_garrison_is_seen_if_any_of_its_outline_is(screen, refusal):
    stage = town().terrain("building", 15, screen[0], 16, screen[1], height=12).place("a", "Sabre", (10, 22))
    assert stage.start().pick("stay").try_fire(("a.1", 0, "garrison 0")) == refusal


def test_nobody_shoots_into_a_building_at_the_hidden_or_where_friends_are():
    stage = town().terrain("area", 5, 5, 9, 9).indoors("b", "Warriors").indoors("a2", "Legionnaires", group=2)
    stage.place("a", "Sabre", (10, 22)).start().pick("stay")
    assert [stage.try_fire(("a.1", 0, target)) for target in ("b.1", "garrison 0")] == ["7.7", "12.6"]


def test_the_proposed_volley_takes_on_a_held_building_but_not_an_empty_one():
    assert town().place("a", "Sabre", (10, 10)).start().pick("stay").game.decision.opening().shots == ()
    volley = town().indoors("b", "Warriors").place("a", "Sabre", (10, 10)).start().pick("stay").game.decision
    assert [shot.target for shot in volley.opening().shots] == ["garrison 0"]


def test_infantry_in_a_garrison_claim_from_its_edge():
    stages = [town(focal_points=[(20 - gap, 22)]).indoors("a", "Legionnaires") for gap, _ in around(3)]
    assert [stage.start(phase=Phase.END).now.state.loyalty for stage in stages] == [(0,), (0,), (None,)]


@pytest.mark.parametrize(("gap", "refusal"), [(0, None), (0.01, "3.2")])
def test_claws_shorter_than_the_base_reach_a_garrison_that_it_touches(gap, refusal):
    stage = town().place("a", "Pizzaro", (18.8 - gap, 22)).start().pick("stay")
    assert stage.try_fire(("a.1", 0, "garrison 0")) == refusal
    assert refusal or stage.attack("a.1", 0, "garrison 0").hit_on == 2


@pytest.mark.parametrize(
    ("bases", "how", "asked"), [(0, "stay", "move b9"), (0, "shoot", "shoot a"), (1, "stay", "shoot a")]
)
def test_a_standing_order_passes_over_empty_garrisons_only(bases, how, asked):
    stage = (
        (town().indoors("b", "Warriors", bases, group=9) if bases else town())
        .place("a", "Sabre", (10, 10))
        .start()
    )
    stage.game.give_order(0, "empty garrisons", StandingOrder.DECLINE)
    assert stage.pick(how).asked == asked


@pytest.mark.parametrize("other", [None, (30, 40)])
def test_the_part_of_a_squad_that_bails_out_leaves_the_rest_in_their_transport(other):
    stage = (
        town()
        .place("a", "Sabre", (10, 22))
        .place("b", "Invader", (18.5, 22), dp=1)
        .place("b2", "Invader", other)
    )
    stage.place("b3", "Warriors", "b.1", "b2.1").start([6, 6, 1]).pick("stay").fire(("a.1", 0, "b.1"))
    assert stage.refusal(straight("enter 0")) is None
    assert (stage.accept().now.on_table("b3"), stage.now.passengers("b2.1")) == (["b3.1"], ["b3.2"])
