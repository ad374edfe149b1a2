"""Grenades in three dimensions: the first part of the designer's post."""

import pytest

from game.engine.dice import Dice
from game.engine.ruleset import Play
from game.systems.deadzone.rules.queries.blast import BlastCase, blast_cases
from tests.systems.deadzone.staging import Yard, score, square
from tests.systems.eggzone.staging import covers

ON_TARGET = score(2, 3)


def roofs():
    """The designer's diagram, along row 4: A on the ground, the blast on B, then D. C is to the south."""
    return Yard().block(1, "D4", "D5").block(2, "E4").a("Tac", "D2", frags=1)


def thrown(yard, at="D4"):
    return yard.pick("throw", f"at {at}")


@covers("D6.2")
def test_a_blast_goes_sideways_and_up_but_never_down():
    found = blast_cases(roofs().block(3, "E5").start().now.cubes, square("D4"))
    assert [found[square(name)] for name in ("D4", "C4", "C3", "D5", "E4", "E5")] == [
        BlastCase.LANDING,
        BlastCase.BELOW,
        BlastCase.BELOW,
        BlastCase.LEVEL,
        BlastCase.ABOVE,
        BlastCase.SHELTERED,
    ]
    assert len(found) == 9


@covers("D6.2", "D6.3")
def test_below_is_spared_the_same_level_rolls_two_more_dice_and_above_has_cover_too():
    yard = roofs().b("Human", "C4").b("Human", "D5").b("Human", "E4")
    thrown(yard.start([*ON_TARGET, *score(1, 4), *score(1, 6), *score(1, 5)]))
    assert [yard.mood(model) for model in ("B.1", "B.2", "B.3")] == ["alert", "pinned", "pinned"]
    assert yard.dice_rolled == 3 + 4 + 5 + 6


@covers("D6.2")
def test_cover_above_a_blast_is_one_die_however_it_comes():
    yard = roofs().cover("E4", "D5", "D4").b("Human", "E4").b("Human", "D5").b("Human", "D4").start()
    blast = yard.pick("throw").deed("at D4").blast(yard.now, square("D4"))
    assert [blast.defence(model).dice for model in ("B.1", "B.2", "B.3")] == [6, 6, 4]


@covers("D6.2")
@pytest.mark.parametrize(
    ("name", "top", "case"),
    [
        ("D5", 1, BlastCase.LEVEL),
        ("D5", 2, BlastCase.SHELTERED),
        ("E4", 2, BlastCase.ABOVE),
        ("E4", 3, BlastCase.SHELTERED),
    ],
)
def test_a_wall_shelters_a_cube_only_if_it_rises_above_that_floor(name, top, case):
    assert blast_cases(roofs().wall("D4", name, top).start().now.cubes, square("D4"))[square(name)] is case


@covers("D6.2")
@pytest.mark.parametrize(("blocks", "case"), [(["E4"], BlastCase.LEVEL), (["E4", "D5"], BlastCase.SHELTERED)])
def test_a_diagonal_needs_one_way_round_its_corner(blocks, case):
    assert blast_cases(Yard().block(1, *blocks).start().now.cubes, square("D4"))[square("E5")] is case


@covers("D6.3")
@pytest.mark.parametrize(
    ("blast", "survive", "mood", "where", "wounds"),
    [
        (1, 2, "alert", "D4", 2),
        (0, 2, "alert", "D4", 2),
        (0, 1, "pinned", "D4", 2),
        (2, 3, "pinned", "D4", 2),
        (2, 2, "pinned", "E4", 2),
        (2, 1, "pinned", "E4", 1),
    ],
)
def test_in_the_landing_cube(blast, survive, mood, where, wounds):
    yard = Yard().a("Tac", "D2", frags=1).b("Dog", "D4")
    thrown(yard.start([*ON_TARGET, *score(blast, 4), *score(survive, 3), 3]))
    assert (yard.mood("B.1"), yard.where("B.1"), yard.wounds("B.1")) == (mood, where, wounds)


@covers("D6.3")
@pytest.mark.parametrize(
    ("blast", "survive", "where"), [(3, 2, "E5"), (4, 2, "F6"), (1, 0, "E5"), (2, 0, "F6")]
)
def test_a_neighbour_is_pushed_outward_only_when_doubled(blast, survive, where):
    yard = Yard().a("Tac", "D2", frags=1).b("Tac", "E5")
    thrown(yard.start([*ON_TARGET, *score(blast, 4), *score(survive, 5)]))
    assert yard.where("B.1") == where


@covers("D6.3", "D7.3")
@pytest.mark.parametrize(
    ("before", "after"), [("berserk", "pinned"), ("pinned", "suppressed"), ("suppressed", "suppressed")]
)
def test_a_blast_pins_and_then_suppresses_friend_or_foe(before, after):
    yard = Yard().a("Tac", "D2", frags=1).a("Tac", "D5", mood=before)
    assert thrown(yard.start([*ON_TARGET, *score(1, 4), *score(1, 5)])).mood("A.2") == after


@covers("D6.1")
@pytest.mark.parametrize(
    ("successes", "scatter", "landing", "dice"), [(2, [], "D4", 4), (1, [3], "E4", 3), (0, [3, 6], "D5", 3)]
)
def test_a_throw_scatters_once_for_each_success_short_of_two(successes, scatter, landing, dice):
    yard = Yard().a("Tac", "D2", frags=1).b("Tac", "E5")
    thrown(yard.start([*score(successes, 3), *scatter, *[1] * 9]))
    blast = next(event for event in yard.game.events if event.text.startswith("The blast"))
    assert (f"Blast in {landing}" in yard.log, len(blast.dice)) == (True, dice)


@covers("D6.1")
@pytest.mark.parametrize(("face", "landing"), [(3, "D4"), (7, "C4"), (5, "D4")])
def test_a_scatter_stops_at_a_block_or_a_wall_and_falls_over_a_drop(face, landing):
    yard = thrown(roofs().wall("D4", "D5", 2).start([*score(1, 3), face]))
    assert f"Blast in {landing}, with nobody in its reach" in yard.log


@covers("D6.1")
def test_a_grenade_has_range_three_stays_on_the_board_and_is_used_up():
    yard = Yard().a("Tac", "A2", frags=1).a("Tac", "H1").start([*score(1, 3), 7]).pick("throw")
    assert [yard.why_not(f"at {name}") for name in ("A4", "A5", "A6", "A2")] == [None, None, "D1.2", "D6.1"]
    assert "It is stopped, and stays in A5" in yard.pick("at A5").log
    assert "throw" not in yard.game.decision.actions


def test_going_back_from_a_throw_costs_nothing():
    yard = Yard().a("Tac", "A2", frags=1).start()
    before = yard.state
    assert yard.pick("throw", "another").state == before


@covers("D6.4")
@pytest.mark.parametrize(
    ("level", "face", "where", "dice"), [(1, 7, "C4", 3), (2, 7, "C4", 5), (1, 3, "D4", 3)]
)
def test_a_fall_or_a_wall_is_an_attack(level, face, where, dice):
    yard = Yard().block(level, "D4", "D2").block(3, "E4").a("Tac", "D2", frags=1).b("Dog", "D4")
    thrown(yard.start([*ON_TARGET, *score(0, 4), *score(0, 3), face, 5, *[4] * (dice - 1), *score(0, 3)]))
    assert (yard.where("B.1"), yard.wounds("B.1"), yard.dice_rolled) == (where, 1, 14 + dice)


@covers("D6.4")
def test_the_edge_or_a_full_cube_stops_a_thrown_model_unhurt():
    for face in (7, 3):
        yard = Yard().a("Tac", "A2", frags=1).b("Dog", "A4").b("Dog", "B4", size=4, survive=2)
        thrown(yard.start([*ON_TARGET, *score(0, 4), *score(0, 3), *score(2, 5), face]), "A4")
        assert (yard.where("B.1"), yard.wounds("B.1"), yard.unrolled) == ("A4", 2, 0)


@covers("D5.2")
def test_the_edge_of_a_higher_floor_serves_for_area_fire_but_not_to_shoot():
    yard = Yard().block(2, "D4").a("Tac", "D3", frags=1).b("Human", "D4").start([*ON_TARGET])
    assert yard.why_not("shoot B.1") == "D5.2"
    assert yard.pick("blaze away").why_not("at D4") is None
    assert "D5.2" in thrown(yard.pick("another")).rules_used


@covers("D5.2")
def test_a_corner_is_enough_but_a_floor_behind_another_or_a_wall_is_not():
    yard = Yard().block(2, "D4", "D5", "F4").wall("D3", "D4", 3).a("Tac", "D3", frags=1).start().pick("throw")
    assert [yard.why_not(f"at {name}") for name in ("D4", "D5", "F4")] == ["D5.1", "D5.1", None]
    yard = Yard().block(2, "D4", "D3", "C5").a("Tac", "B2", frags=1).block(1, "B2").start().pick("throw")
    assert yard.why_not("at D4") is None


@covers("D5.2")
def test_the_edge_of_a_lower_or_level_floor_does_not_count():
    yard = Yard().block(1, "D3").a("Tac", "D2", frags=1).start().pick("throw")
    assert yard.why_not("at D4") == "D5.1"


def test_the_preview_marks_the_cubes_hit_and_shows_them_from_the_side():
    yard = Yard().block(1, "D4", "E4").block(2, "C4").block(1, "G4").a("Tac", "G4", frags=1).start()
    view = yard.pick("throw").deed("at D4").preview().report.elevation
    assert (view.names, view.heights) == (("B4", "C4", "D4", "E4", "F4"), (0, 2, 1, 1, 0))
    assert {(cell.column, cell.level): cell.label for cell in view.cells if cell.label} == {
        (1, 2): "D",
        (2, 0): "B",
        (3, 1): "C",
    }


@covers("D6.4")
def test_the_odds_of_a_grenade_on_a_tower_count_the_fall():
    yard = Yard().block(2, "C3").a("Tac", "A1", frags=1).b("Human", "C3").b("Dog", "H8").start()
    blast, deaths = yard.pick("throw").deed("at C3").blast(yard.now, square("C3")), 0
    for seed in range(600):
        blast.explode(play := Play(yard.now, Dice(seed), None, 8), clears=True)
        deaths += "B.1" not in play.now.models
    assert (sum(blast.damage_odds("B.1")), blast.damage_odds("B.1")[-1]) == pytest.approx(
        (1, deaths / 600), abs=0.05
    )
    assert blast.damage_odds("B.1")[-1] > 0.45


def test_a_blast_lists_friends_first_and_says_what_each_would_become():
    yard = Yard().a("Tac", "A1", frags=1).b("Dog", "C3", mood="pinned").a("Tac", "D4").b("Sentry gun", "D3")
    blast = yard.start().pick("throw").deed("at C3").blast(yard.now, square("C3"))
    friend, pinned, gun = (row.label for row in blast.rows() if "killed" in row.label)
    assert (friend[:6], "suppressed" in pinned, "pinned" in gun) == ("Yours.", True, False)
