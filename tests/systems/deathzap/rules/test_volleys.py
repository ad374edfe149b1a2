"""Who shoots when, at what, against how many dice, and who falls."""

import pytest

from game.systems.deathzap.rules.forces import Weapon
from game.systems.deathzap.rules.ground import Cover
from tests.systems.deathzap.staging import ELITE, RECRUIT, REGULAR, Square, column, profile
from tests.systems.eggzone.staging import around, covers

# A Destroyer at a lone man within 6″: the defence dice, the shot, Size, Strength and the saves
KILL, MISS = "11 6 1 122222 111", "11 1"


def duel(theirs=REGULAR, ours=REGULAR):
    return Square().a("Riflemen", (5, 5), grade=ours).b("Riflemen", (10, 5), grade=theirs)


@covers("X4.1")
def test_a_doomed_unit_still_fires_with_its_own_grade():
    square = duel().start(dice=KILL + KILL).pick("B1")
    assert (square.asked, square.alive("B1"), square.now.health("B1")) == ("shoot B1", 1, 0)
    square.pick("A1")
    assert (square.now.models, square.game.outcome.reason) == ({}, "Level on 3 VP.")


@pytest.mark.parametrize(("early", "late"), [(ELITE, REGULAR), (REGULAR, RECRUIT), (ELITE, RECRUIT)])
def test_a_better_grade_fires_first_even_if_its_side_moved_second_and_its_victim_never_replies(early, late):
    square = duel(theirs=early, ours=late).start(dice=KILL)
    assert square.asked == "shoot B1"
    assert square.pick("A1").game.outcome.winner == 1


@covers("X1.2")
def test_a_unit_fires_once_and_only_with_its_grade():
    square = duel().a("Riflemen", (5, 7)).a("Riflemen", (5, 9)).a("Riflemen", (5, 11), grade=RECRUIT)
    square.start(dice=MISS)
    assert square.why_not("A4") == "X4.1"
    assert square.pick("A1", "B1").why_not("A1") == "X1.2"
    assert square.pick("end", "hold").asked == "shoot A4"


@covers("X4.2")
def test_only_the_models_that_see_the_target_fire():
    square = Square().terrain("building", 8, 6, 12, 20).a("Red Squad", (5, 5), (5, 8), (5, 10.5))
    square.b("Riflemen", (15, 5)).b("Riflemen", (15, 12)).start()
    assert [(gun.name, count) for gun, count in square.volley().dice.shots] == [("Repeater", 2)]
    assert (square.why_not("B1"), square.why_not("B2")) == (None, "X4.2")


def test_there_is_no_maximum_range_and_models_do_not_block_sight():
    square = Square().a("Riflemen", (1, 1)).b("Riflemen", (47, 47)).b("Wartomata", (24, 24), base=100).start()
    assert (square.why_not("B1"), square.volley().defence) == (None, (2, 10, 0))


def test_a_unit_that_will_already_fall_is_no_target():
    square = duel().a("Riflemen", (5, 7)).b("Riflemen", (10, 7)).start(dice=KILL).pick("A1", "B1")
    assert (square.asked, square.why_not("B1"), square.why_not("B2")) == ("shoot A2", "X4.2", None)


@covers("X2.2")
@pytest.mark.parametrize(
    ("kind", "height", "is_seen"),
    [
        ("building", 4, False),
        ("impassable", 2, False),
        ("impassable", 0, True),
        ("forest", 3, True),
        ("area", 9, True),
    ],
)
def test_only_buildings_and_obstacles_block_sight(kind, height, is_seen):
    square = duel().terrain(kind, 7, 0, 8, 20, height=height).start("movement")
    assert bool(square.volley().verdict) == is_seen


@pytest.mark.parametrize(
    ("gap", "dice"),
    [(gap, band + (not is_within)) for band in range(3) for gap, is_within in around(6 * (band + 1))],
)
def test_each_band_that_the_nearest_models_exceed_adds_a_die(gap, dice):
    square = Square().a("Riflemen", (3, 5), (5, 5)).b("Riflemen", (6 + gap, 5), (8 + gap, 5)).start()
    assert square.volley().defence == (2, dice, 0)


@pytest.mark.parametrize(
    ("kind", "dice", "caption"),
    [
        *((kind, 1, "Soft +1") for kind in ("forest", "scattered", "difficult")),
        *((kind, 2, "Hard +2") for kind in ("area", "wall")),
        ("road", 0, None),
    ],
)
def test_each_kind_of_terrain_gives_the_cover_that_it_is_marked_with(kind, dice, caption):
    square = duel().terrain(kind, 9, 4, 11, 6).start()
    assert (square.volley().dice.defence, square.game.scene.captions.get(0)) == (2 + dice, caption)


@pytest.mark.parametrize(("reach", "is_touching"), around(0.5))
def test_a_base_must_touch_its_cover(reach, is_touching):
    square = duel().terrain("forest", 10 + reach, 0, 20, 10).start()
    assert square.now.cover("B1") is (Cover.SOFT if is_touching else Cover.OPEN)


@pytest.mark.parametrize(
    ("places", "cover"),
    [
        ("hhoo", Cover.HARD),
        ("hhooo", Cover.OPEN),
        ("hhhoo", Cover.HARD),
        ("hsoo", Cover.SOFT),
        ("hooo", Cover.OPEN),
    ],
)
def test_a_unit_has_the_best_cover_that_half_of_it_has(places, cover):
    spots = [({"h": 20, "s": 22, "o": 24}[own], 5 + 1.5 * i) for i, own in enumerate(places)]
    square = Square().terrain("area", 19, 0, 21, 20).terrain("forest", 21, 0, 23, 20)
    assert square.a("Riflemen", (5, 5)).b("Riflemen", *spots).start().now.cover("B1") is cover


def test_the_numbers_of_the_rules_are_the_missions():
    square = Square(range_band=2, hard_cover=5, hard=("road",)).terrain("road", 9, 4, 11, 6)
    assert square.a("Riflemen", (5, 5)).b("Riflemen", (10, 5)).start().volley().defence == (2, 1, 5)


def test_a_volley_that_is_all_blocked_rolls_nothing_more():
    square = duel().start(dice=MISS).pick("B1")
    assert (square.rows, square.game.step.checkpoint.dice.drawn) == (
        ["Defence 2", "Destroyer: 0 of 1 unblocked"],
        3,
    )


@pytest.mark.parametrize(("face", "wounds"), [(3, 1), (4, 0), (5, 0)])
def test_a_save_passes_on_its_number(face, wounds):
    square = duel().start(dice=f"11 6 1 122222 66{face}").pick("B1")
    assert square.now.turn.wounds.get("B1", 0) == wounds


def test_size_and_so_the_arc_weapons_shots_drop_only_when_the_losses_come_off():
    square = Square().a("Sharpshooter", (5, 5)).a("Riflemen", (5, 7)).a("Arc Tank", (5, 9))
    square.b("Red Squad", *column(10, 7)).start(dice="11 6 1111111 122 116" + "11 6 11111 122222 116")
    assert square.volley("A3").dice.shots[0][1] == 7
    square.pick("B1", "leave it", "A2", "B1")
    fire = square.volley("A3").dice
    assert (square.now.health("B1"), fire.size, fire.shots[0][1]) == (3, 5, 5)


def test_a_vehicles_size_never_drops():
    square = Square().a("Arc Tank", (5, 5)).b("Wartomata", (10, 5)).start(turn={"wounds": {"B1": 11}})
    assert (square.now.models["B1.1"].wounds, square.volley().dice.size) == (1, 6)


def test_a_rifle_fired_with_other_weapons_meets_range_and_cover():
    arms = (*profile("Sharpshooter").models[0], Weapon("Pistol", 1, 1, 1))
    square = Square().a("Sharpshooter", (5, 5), models=(arms,)).b("Riflemen", (25, 5)).start()
    assert square.volley().defence == (2, 3, 0)


def test_the_owner_picks_who_falls_and_otherwise_the_heavy_weapon_is_kept():
    def struck():
        square = Square().a("Sharpshooter", (5, 5)).b("Riflemen", *column(10, 3))
        return square.start(dice="11 6 111 122 116").pick("B1")

    assert (struck().asked, struck().game.decision.prompt.side) == ("casualty B1", 1)
    assert struck().pick("B1.3", "B1.1").now.members("B1") == ["B1.2"]
    assert struck().pick("leave it").now.members("B1") == ["B1.3"]
