from itertools import product
from random import Random

import pytest

from game.engine.odds import mean
from game.systems.deadzone.rules.queries import dice, sight
from tests.systems.deadzone.staging import Yard, score
from tests.systems.eggzone.staging import covers


@covers("D1.3")
def test_a_die_on_the_figure_succeeds_and_each_eight_brings_another():
    yard = (
        Yard().a("Tac", "A1").b("Tac", "A3").start([3, 4, 5, 8, 8, 8, 1, 4, *score(3, 3)]).pick("shoot B.1")
    )
    assert ("Tac: Shoot on 4+: 6" in yard.log, yard.unrolled) == (True, 0)


@covers("D1.3")
@pytest.mark.parametrize(
    ("ours", "theirs", "degree"),
    [
        (0, 0, 0),
        (1, 0, 1),
        (2, 0, 2),
        (3, 0, 3),
        (2, 2, 0),
        (3, 2, 1),
        (4, 2, 2),
        (5, 2, 2),
        (6, 2, 3),
        (9, 1, 3),
    ],
)
def test_doubling_and_tripling(ours, theirs, degree):
    assert dice.degree_of_success(ours, theirs) == degree


@pytest.mark.parametrize(("count", "needs"), list(product((1, 3, 7), (3, 6, 8))))
def test_the_odds_of_a_test_have_the_mean_that_exploding_dice_should(count, needs):
    odds = dice.DiceTest("", 0, "", needs, "", base=count).odds
    assert (sum(odds), odds[0]) == pytest.approx((1, ((needs - 1) / 8) ** count))
    assert mean(odds) == pytest.approx(count * (9 - needs) / 7, abs=1e-4)


@covers("D1.2")
@pytest.mark.parametrize(
    ("where", "refusal"), [("F6", None), ("G7", None), ("G1", None), ("H1", "D1.2"), ("H8", "D1.2")]
)
def test_range_counts_a_diagonal_as_one(where, refusal):
    assert Yard().a("Human", "A1").b("Dog", where).start().why_not("shoot B.1") == refusal


@covers("D1.2")
@pytest.mark.parametrize(("level", "refusal"), [(3, None), (4, "D1.2")])
def test_range_counts_levels_too(level, refusal):
    yard = Yard().block(level, "A2").a("Human", "A1", frags=1).start().pick("throw")
    assert yard.why_not("at A2") == refusal


@covers("D5.1")
@pytest.mark.parametrize(
    ("yard", "target", "refusal"),
    [
        (lambda: Yard().block(1, "A2"), "A3", "D5.1"),
        (lambda: Yard().wall("A2", "A3"), "A4", "D5.1"),
        (lambda: Yard().cover("A2").a("Teraton", "A2"), "A3", None),
        (lambda: Yard().block(1, "A2"), "A2", None),
        (lambda: Yard().block(1, "A2", "A3"), "A3", "D5.1"),
        (lambda: Yard().block(1, "A1", "A2", "A3"), "A3", None),
        (lambda: Yard().block(1, "B1"), "C3", None),
        (lambda: Yard().block(1, "B1", "A2"), "C3", "D5.1"),
    ],
)
def test_blocks_and_walls_stop_sight_and_a_graze_does_not(yard, target, refusal):
    yard = yard().a("Human", "A1").b("Dog", target)
    active = f"A.{len(yard.forces[0])}"
    assert yard.start(turn={"active": active}).why_not("shoot B.1") == refusal


@covers("D5.1")
@pytest.mark.parametrize("seed", range(3))
def test_sight_is_mutual_on_any_board(seed):
    rng, yard = Random(seed), Yard()
    for name in rng.sample([column + row for column in "ABCDEFG" for row in "1234567"], 16):
        yard.block(rng.randint(1, 3), name).wall(
            name, f"{name[0]}{int(name[1]) + 1}", rng.choice([1, 1, 2, 4])
        )
    cubes = yard.start().now.cubes
    seen = {pair for pair in product(cubes.squares, repeat=2) if not sight.obstacle(cubes, *pair)}
    assert (seen == {pair[::-1] for pair in seen}, 500 < len(seen) < 3500) == (True, True)


@covers("D5.3")
@pytest.mark.parametrize(
    ("yard", "shooter", "count"),
    [
        (Yard, "Tac", 5),
        (lambda: Yard().cover("A4"), "Tac", 3),
        (lambda: Yard().block(1, "A4"), "Tac", 3),
        (lambda: Yard().block(1, "A1"), "Tac", 6),
        (lambda: Yard().block(1, "A1").cover("A4"), "Tac", 4),
        (Yard, "Enforcer Sniper", 7),
        (Yard, "Commander", 6),
    ],
)
def test_the_dice_of_a_shot(yard, shooter, count):
    yard = yard().a(shooter, "A1").b("Dog", "A4").start([1] * 12).pick("shoot B.1")
    assert yard.dice_rolled == count + 3


@covers("D5.3", "D3.3")
def test_aim_adds_a_die_but_leaves_no_time_for_a_deliberate_weapon():
    assert Yard().a("Tac", "A1").b("Dog", "A4").start().pick("aim").deed("shoot B.1").tests[0].dice == 6
    yard = Yard().a("Missile Launcher", "A1").b("Dog", "A4").start()
    assert (yard.why_not("aim"), yard.pick("to A2").why_not("shoot B.1")) == ("D3.3", "D3.3")


@covers("D5.3")
@pytest.mark.parametrize(
    ("ours", "theirs", "is_free"), [(3, 2, False), (4, 2, True), (1, 0, False), (2, 0, True)]
)
def test_doubling_earns_one_free_shot_at_any_enemy(ours, theirs, is_free):
    yard = Yard().a("Human", "A1").b("Tac", "A4").b("Tac", "C3")
    yard.start([*score(ours, 5), *score(theirs, 3), *score(2, 5), *score(0, 3)]).pick("shoot B.1")
    assert (yard.asked == "free A.1") == is_free
    assert (yard.pick("shoot B.2") if is_free else yard).asked == "act A.1"


@covers("D5.3", "D5.5")
@pytest.mark.parametrize(
    ("shooter", "target", "margin", "wounds"),
    [
        ("Human", "Dog", 0, 2),
        ("Human", "Dog", 1, 1),
        ("Human", "Dog", 2, 0),
        ("Human", "Tac", 2, 2),
        ("Human", "Tac", 3, 1),
        ("Enforcer Captain", "Tac", 2, 1),
        ("Missile Launcher", "Tac", 1, 1),
        ("Human", "Stage 2A", 2, 2),
        ("Human", "Stage 2A", 3, 1),
        ("Human", "Stage 1A", 3, 2),
        ("Human", "Stage 1A", 4, 1),
        ("Human", "Drone", 1, 1),
        ("Human", "Drone", 2, 0),
    ],
)
def test_damage_is_the_margin_less_armour_and_toughness(shooter, target, margin, wounds):
    yard = Yard().a(shooter, "A1").b(target, "A3").start([*score(margin + 1, 5), *score(1, 3)])
    assert yard.pick("shoot B.1").wounds("B.1") == wounds


@covers("D5.5")
def test_a_second_injury_kills_and_a_shield_stops_one_for_each_six():
    yard = Yard().a("Human", "A1").b("Dog", "A3", injured=True).start([*score(1, 5), *score(0, 3)])
    assert yard.pick("shoot B.1").wounds("B.1") == 0
    yard = Yard().a("Human", "A1").b("Commander", "A3").start([*score(4, 5), *score(0, 3), 5, 6, 8])
    assert (yard.pick("shoot B.1").wounds("B.1"), yard.dice_rolled) == (1, 11)


def test_the_odds_of_a_shot_are_those_of_many_rolls():
    rng, fates = Random(1), [0, 0, 0]

    def successes(count, needs):
        faces = rng.choices(range(1, 9), k=count)
        return sum(face >= needs for face in faces) + (successes(faces.count(8), needs) if 8 in faces else 0)

    for _ in range(20_000):
        shield = sum(rng.randint(1, 8) >= 6 for _ in range(3))
        fates[min(max(successes(5, 4) - successes(3, 5) - 1 - shield, 0), 2)] += 1 / 20_000
    assert Yard().a("Tac", "A1").b("Commander", "A3").start().deed("shoot B.1").odds == pytest.approx(
        fates, abs=0.01
    )


@covers("D5.4")
@pytest.mark.parametrize(
    ("ours", "theirs", "mood", "wounds"),
    [
        (2, 2, "enraged", 2),
        (3, 2, "alert", 2),
        (4, 2, "pinned", 2),
        (2, 0, "pinned", 2),
        (3, 1, "pinned", 2),
        (3, 0, "pinned", 2),
        (4, 0, "pinned", 1),
        (5, 1, "pinned", 1),
    ],
)
def test_blaze_away_cows_by_a_win_or_a_double_and_hurts_by_a_triple(ours, theirs, mood, wounds):
    yard = (
        Yard().a("Human", "A1").b("Human", "A3", mood="enraged").start([*score(ours, 5), *score(theirs, 3)])
    )
    yard.pick("blaze away", "at A3")
    assert (yard.mood("B.1"), yard.wounds("B.1")) == (mood, wounds)


@covers("D5.4")
def test_one_roll_meets_every_model_in_the_cube_friends_too_with_a_die_for_cover():
    yard = Yard().cover("A3").a("Human", "A1").a("Human", "A3").b("Dog", "A3")
    yard.start([*score(1, 5), *score(0, 4), *score(1, 4)]).pick("blaze away")
    assert yard.why_not("at A2") == "D5.4"
    assert (yard.pick("at A3").mood("A.2"), yard.mood("B.1"), yard.dice_rolled) == ("pinned", "alert", 13)


@covers("D5.4")
@pytest.mark.parametrize(
    ("shooter", "drone", "count"),
    [("Human", "C8", 5), ("Human", "B1", 6), ("Tac", "C8", 6), ("Grogan Heavy", "C8", 7)],
)
def test_weight_of_fire_firestorm_and_a_spotter_add_dice(shooter, drone, count):
    yard = Yard().block(1, "B5", "B6", "C7").a(shooter, "A1").a("Drone", drone).b("Dog", "A3").start()
    assert yard.pick("blaze away").deed("at A3").attack.dice == count


@covers("D5.4")
def test_single_shot_cannot_blaze_and_rapid_fire_cannot_shoot():
    def means(name):
        yard = Yard().a(name, "A1").b("Dog", "A3").start()
        return [own for own in ("shoot B.1", "blaze away") if own in yard.option_ids]

    assert [*map(means, ("Assault", "Stage 3A HMG", "Exo suit", "Dog"))] == [
        ["shoot B.1"],
        ["blaze away"],
        ["shoot B.1", "blaze away"],
        [],
    ]


@covers("D5.4")
def test_a_blast_weapon_pins_and_pushes_the_neighbours_but_does_no_damage():
    yard = (
        Yard().a("Sorok", "A1").b("Dog", "B4").start([*score(6, 6), *score(0, 5)]).pick("blaze away", "at A3")
    )
    assert (yard.mood("B.1"), yard.where("B.1"), yard.wounds("B.1")) == ("pinned", "C5", 2)


@covers("D5.7")
def test_a_sentry_gun_fires_once_a_round_at_the_first_enemy_to_end_a_move_in_sight():
    yard = Yard().block(1, "B3").a("Human", "C2").b("Engineer", "H8").b("Sentry gun", "A4")
    yard.start([*score(0, 6), *score(0, 3)])
    assert (yard.pick("to B1").dice_rolled, yard.state.turn.acted) == (9, ("B.2",))
    assert yard.pick("to A1").dice_rolled == 9
    yard = Yard().block(1, "B3").a("Human", "C1").b("Engineer", "H8").b("Sentry gun", "A4").start()
    assert yard.pick("to C2").dice_rolled == 0


@covers("D5.7")
def test_a_sentry_gun_rolls_no_survive_holds_nobody_and_cannot_carry_on_alone():
    yard = Yard().a("Dog", "A1").b("Engineer", "H8").b("Sentry gun", "A1").start(score(1, 3))
    assert (yard.deed("to A2").kind, yard.pick("fight B.2").wounds("B.2")) == ("Move", 0)
    yard = Yard().a("Human", "A1").b("Dog", "A3").b("Sentry gun", "H8").start([*score(3, 5), *score(1, 3)])
    assert yard.pick("shoot B.1").game.outcome.winner == 0
