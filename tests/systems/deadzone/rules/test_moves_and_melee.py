import pytest

from tests.systems.deadzone.staging import Yard, score
from tests.systems.eggzone.staging import covers


def ways(yard, *names):
    """The action that goes to each square, with a star if it is long, or else the rule that refuses."""
    deeds = (yard.game.decision.actions.get(f"to {name}") for name in names)
    return [own and (own.kind + "*" * own.is_long if own.verdict else own.verdict.rule) for own in deeds]


@covers("D4.1", "D4.2")
def test_a_move_is_one_cube_and_a_sprint_two():
    yard = Yard().a("Human", "D4").start()
    assert ways(yard, "D5", "E5", "D6", "F6", "E6", "D7") == [
        "Move",
        "Move",
        "Sprint*",
        "Sprint*",
        "Sprint*",
        None,
    ]
    assert yard.pick("to E5").where("A.1") == "E5"


@covers("D4.1")
def test_walls_and_corners_bar_a_move_which_a_sprint_may_go_round():
    yard = Yard().wall("A1", "A2").block(1, "B1").a("Human", "A1").start()
    assert ways(yard, "A2", "B2") == ["D4.1", "D4.1"]
    assert ways(Yard().wall("A1", "A2").a("Human", "A1").start(), "A2", "B2") == ["Sprint*", "Move"]


@covers("D4.2")
def test_a_sprint_keeps_to_one_level_and_passes_friends_but_not_enemies():
    lane = lambda: Yard().block(1, "B1", "B2", "B3", "C1")  # noqa: E731
    assert ways(lane().a("Human", "A1").a("Teraton", "A2").start(), "A3", "C1", "C2") == [
        "Sprint*",
        "D4.2",
        "D4.2",
    ]
    assert ways(lane().a("Human", "A1").b("Dog", "A2").start(), "A3") == ["D4.2"]


@covers("D4.2", "D4.3")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Human", ["Sprint*", "Climb*"]),
        ("Dog", ["Sprint", "Climb*"]),
        ("Yndij", ["Sprint", "Climb"]),
        ("Stage 1A", ["D4.2", "D4.3"]),
        ("Tac", ["Sprint*", "Move"]),
    ],
)
def test_fast_agile_slow_and_jump_packs(name, expected):
    assert ways(Yard().block(1, "B1").a(name, "A1").start(), "A3", "B1") == expected


@covers("D4.2", "D3.3")
def test_only_move_may_be_repeated_and_agile_shortens_only_one():
    assert ways(Yard().a("Dog", "A1").start().pick("to A3"), "A5", "A4") == ["D3.3", "Move"]
    assert ways(Yard().block(1, "A4").a("Yndij", "A1").start().pick("to A3"), "A4") == ["D3.3"]
    assert Yard().a("Human", "A1").start().pick("to A2", "to A3").state.turn.acted == ("A.1",)
    yard = Yard().a("Human", "A1").b("Tac", "A4").start([1] * 8).pick("shoot B.1")
    assert (yard.why_not("shoot B.1"), yard.why_not("blaze away")) == ("D3.3", None)


@covers("D4.3")
def test_a_climb_is_one_level_by_a_side_with_no_wall_above_it():
    yard = Yard().block(1, "D3", "E5", "C4").block(2, "E4").wall("D4", "C4", 2).a("Human", "D4").start()
    assert ways(yard, "D3", "E4", "E5", "C4") == ["Climb*", "D4.3", "D4.3", "D4.3"]
    assert ways(Yard().block(1, "D4").a("Human", "D4").start(), "D3") == ["Climb*"]
    assert ways(Yard().block(1, "E5").block(2, "E4").a("Tac", "D4").start(), "E5", "E4") == ["Move", "D4.3"]


@covers("D4.4")
def test_a_teleport_goes_anywhere_within_two():
    yard = Yard().block(2, "A2", "B2", "B1").block(3, "C1").a("Teraton", "A1").start()
    assert ways(yard, "C3", "B2", "C1", "D1") == ["Teleport*", "Teleport*", "D4.2", None]


@covers("D4.5")
@pytest.mark.parametrize(("size", "way"), [(2, "Move"), (3, "Move"), (4, "D4.5")])
def test_a_cube_holds_size_four_of_each_side(size, way):
    yard = Yard().a("Human", "A1").a("Dog", "A2", size=size).a("Sentry gun", "A2").b("Teraton", "A2").start()
    assert ways(yard, "A2") == [way]


@covers("D5.6")
@pytest.mark.parametrize(
    ("defence", "ours", "theirs", "wounds"),
    [
        ("fight", 2, 1, (2, 1)),
        ("fight", 1, 1, (2, 2)),
        ("fight", 1, 2, (1, 2)),
        ("survive", 1, 3, (2, 2)),
        ("survive", 3, 1, (2, 0)),
    ],
)
def test_moving_in_fights_with_two_more_dice_and_only_fight_does_damage(defence, ours, theirs, wounds):
    yard = Yard().a("Dog", "A1").b("Dog", "A2").b("Dog", "H8").start([*score(ours, 5), *score(theirs, 3)])
    yard.pick("to A2", defence)
    assert ((yard.wounds("A.1"), yard.wounds("B.1")), yard.dice_rolled) == (wounds, 8)
    assert "fight B.1" not in yard.option_ids


@covers("D5.6")
def test_a_friend_and_brawler_add_dice_injury_takes_one_and_melee_ap_counts():
    yard = Yard().a("Assault", "A1").a("Tac", "A1").b("Tac", "A1", injured=True)
    yard.start([*score(2, 5), *score(0, 2)]).pick("fight B.1", "survive")
    assert (yard.dice_rolled, yard.wounds("B.1")) == (7, 0)


@covers("D5.6")
def test_the_mover_picks_its_foe_and_a_model_in_melee_can_do_little_else():
    yard = Yard().a("Human", "A1", frags=1).b("Dog", "A2").b("Dog", "A2").b("Dog", "A5").start([1] * 12)
    assert yard.pick("to A2").option_ids == ["fight B.1", "fight B.2"]
    yard.pick("fight B.2", "fight")
    assert [yard.why_not(own) for own in ("shoot B.3", "throw", "get mean")] == ["D5.6", "D5.6", None]
    assert ways(Yard().a("Drone", "A1").b("Dog", "A2").start(), "A2") == ["D5.6"]


@covers("D4.6")
@pytest.mark.parametrize(
    ("ours", "theirs", "where", "wounds"), [(2, 1, "A1", 2), (1, 1, "A1", 2), (0, 1, "A2", 1)]
)
def test_a_tie_is_enough_to_break_away(ours, theirs, where, wounds):
    yard = Yard().a("Dog", "A2").b("Dog", "A2").b("Dog", "B2").start([*score(ours, 3), *score(theirs, 3)])
    assert ways(yard, "A1", "B2", "A4") == ["Break Away", "D4.6", None]
    assert (yard.pick("to A1").where("A.1"), yard.wounds("A.1")) == (where, wounds)


@covers("D4.6")
def test_the_enemy_likeliest_to_hold_it_rolls():
    yard = Yard().a("Dog", "A2").b("Human", "A2").b("Maw Beast", "A2").start()
    assert yard.deed("to A1").exchange.models == ("A.1", "B.2")
