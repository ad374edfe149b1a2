import pytest

from game.systems.eggzone.rules.army.units import CqbValue
from game.systems.eggzone.rules.queries.infantry.cqb import CqbAttack
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from tests.systems.eggzone.staging import Stage, covers, unit


def house():
    return Stage().terrain("building", 20, 20, 24, 24).place("b9", "Sabre", (45, 45), group=9)


def brawl(ours="Legionnaires", theirs="Warriors", bases=2):
    return house().indoors("a", ours, bases).indoors("b", theirs, bases)


def hits(count, of):
    return [6] * count + [1] * (of - count)


def carried(model):
    return (Objective((22, 22), ObjectiveStatus.CARRIED, model, model.split(".")[0]),)


@covers("7.9.1", "7.9.2", "7.9.3", "7.6.3", "10.7.2")
def test_both_sides_roll_cqb_times_dp_at_once_and_damage_spills_without_doubling():
    stage = brawl().start([4, 6, 6, 6, 3, 3, 1, 1, 1, 1, *hits(2, 10)]).pick("stay", "0")
    assert (stage.dice_rolled, stage.now.squad_dp("b"), stage.now.squad_dp("a")) == (20, 6, 8)
    stage = brawl(bases=3).start([*hits(7, 15), *hits(0, 15)]).pick("stay", "0")
    assert sorted(stage.dp(f"b.{i}") for i in (1, 2, 3)) == [0, 3, 5]


@covers("7.9.3")
def test_a_squad_that_is_wiped_out_still_strikes_back():
    stage = brawl(bases=1).start([*hits(5, 5), *hits(5, 5)]).pick("stay", "0")
    assert (stage.dp("a.1"), stage.dp("b.1")) == (0, 0)


@covers("7.9.1")
def test_a_fight_cannot_be_dodged_by_ending_the_battlegroup():
    stage = brawl().place("a2", "Sabre", (5, 5)).start()
    assert stage.why_not("end") == "7.9.1"


@covers("7.9.5", "7.3")
def test_a_squad_does_not_attack_as_it_enters_but_defends_every_time():
    stage = (
        house()
        .place("a", "Legionnaires", (19, 22), (19, 23))
        .indoors("b", "Warriors")
        .indoors("b2", "Warriors")
    )
    stage.start([1] * 40).move((19, 22), (19, 23), finish="enter 0")
    assert stage.dice_rolled == 0
    assert stage.pick("B1", "b", "stay", "0", "stay", "0").dice_rolled == 40


@covers("10.7.1", "7.9.3")
@pytest.mark.parametrize(
    ("shift", "needed"), [(0, [3, 4, 5, 6, 6]), (1, [4, 5, 6, 6, 6]), (-1, [2, 3, 4, 5, 5])]
)
def test_the_roll_needed_by_def_with_weak_and_heavy(shift, needed):
    stages = [
        house().indoors("a", "Legionnaires").indoors("b", "Warriors", figures={"defence": armour}).start()
        for armour in range(1, 6)
    ]
    assert [
        CqbAttack("a", "b", CqbValue(1, shift)).attack(stage.now).damage_roll_needed(1) for stage in stages
    ] == needed


@covers("10.7")
@pytest.mark.parametrize(
    ("name", "cqb", "standard", "points", "defence"),
    [
        ("Legionnaires", "1", True, 20, 2),
        ("Praetorian Spec", "3 or 2 heavy", False, 40, 2),
        ("Praetorian Snipers", "3 weak", False, 35, 2),
        ("Eviscerator", "3 heavy or 5", False, 50, 4),
        ("Brave", "1 heavy", True, 35, 4),
        ("Firstborn", "2 heavy or 4", False, 50, 4),
        ("Berserker", "3", False, 30, 1),
    ],
)
def test_the_chart_replaces_the_cards_figures(name, cqb, standard, points, defence):
    own = unit(name)
    assert (" or ".join(map(str, own.cqb)), own.standard, own.points, own.defence) == (
        cqb,
        standard,
        points,
        defence,
    )


def test_each_owner_picks_between_two_cqb_values():
    stage = brawl("Praetorian Spec", "Eviscerator", 1).start([1] * 30).pick("stay", "1")
    assert (stage.asked, stage.game.decision.prompt.side) == ("cqb b", 1)
    assert stage.pick("1").dice_rolled == 2 * 5 + 5 * 3


@covers("12.1", "7.9.2")
@pytest.mark.parametrize(("passive", "save"), [(None, 4), (5, 4), (3, 3)])
def test_the_better_of_dodge_and_passive_is_the_only_save(passive, save):
    stage = (
        house()
        .indoors("a", "Legionnaires", 1)
        .indoors("b", "Praetorian Spec", 1, figures={"passive_save": passive})
    )
    stage.start([*hits(2, 5), save, save - 1, *hits(0, 15)]).pick("stay", "0", "0")
    assert (stage.dp("b.1"), stage.dice_rolled) == (4, 22)


@covers("12.1")
def test_dodge_is_no_use_against_shots():
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Praetorian Spec", (15, 10)).start().pick("stay")
    assert stage.attack("a.1", 0, "b.1").target.passive_save is None


@covers("7.5.3", "7.6.3")
@pytest.mark.parametrize("has_friends", [False, True])
def test_a_base_at_a_wall_adds_no_dice_but_takes_damage(has_friends):
    stage = brawl().indoors("a2", "Legionnaires", group=2) if has_friends else brawl()
    test = [] if has_friends else [6]
    stage.start([*test, *hits(0, 5), *hits(6, 10), 6]).pick("walls").put((20, 22)).pick("0")
    assert (stage.dice_rolled, stage.now.squad_dp("a")) == (len(test) + 16, 4)


@covers("7.9.4")
@pytest.mark.parametrize(("lost", "tests"), [(4, 0), (5, 1), (6, 1)])
def test_fortitude_is_tested_at_half_strength_or_less(lost, tests):
    stage = brawl().start([*hits(lost, 10), *hits(0, 10), 4]).pick("stay", "0")
    assert (stage.dice_rolled, stage.now.garrison_of("b")) == (20 + tests, 0)


@covers("7.9.4")
def test_the_active_squad_tests_first_and_staying_costs_a_die_of_damage():
    stage = brawl().start([*hits(5, 10), *hits(5, 10), 3, 4, 3]).pick("stay", "0")
    assert stage.asked == "bring out a"
    assert (stage.pick("stay").now.squad_dp("a"), stage.asked) == (1, "bring out b")
    stage.move([(19, 22), (18.5, 22)])
    assert (stage.now.garrison_of("b"), stage.now.squad_dp("b"), "b" in stage.now.state.activated) == (
        None,
        5,
        True,
    )


@covers("7.9.4")
@pytest.mark.parametrize(("has_friend", "heir"), [(True, "b2"), (False, "a")])
def test_a_broken_squad_leaves_its_objective_to_a_friend_or_else_the_victor(has_friend, heir):
    stage = brawl().indoors("b2", "Warriors") if has_friend else brawl()
    stage.start([*hits(5, 10), *hits(0, 10), 1], objectives=carried("b.1")).pick("stay", "0")
    assert stage.now.state.objectives[0].squad == heir


def test_a_bloodthirsty_squad_neither_leaves_nor_flees():
    stage = (
        brawl("Razorworms", bases=1)
        .indoors("a2", "Warriors", group=2)
        .start([*hits(0, 6), *hits(2, 5), 1, 1, 1, 2])
    )
    assert stage.why_not("leave") == "1.5"
    assert stage.pick("stay", "0").dp("a.1") == 0


@covers("7.5.2")
@pytest.mark.parametrize(("lost", "die", "holder"), [(4, None, "a"), (5, 4, "a"), (5, 3, "a2")])
def test_leaving_under_low_presence_draws_an_unanswered_blow(lost, die, holder):
    stage = brawl().indoors("a2", "Legionnaires", group=2)
    stage.start([*hits(lost, 10), *[die] * bool(die)], objectives=carried("a.1")).pick("leave")
    assert (stage.asked, stage.game.decision.prompt.side) == ("cqb b", 1)
    stage.pick("0")
    assert (stage.asked, stage.now.squad_dp("a"), stage.now.squad_dp("b")) == ("bring out a", 10 - lost, 10)
    stage.answer(stage.game.decision.legal_answers()[0])
    assert (stage.now.garrison_of("a"), stage.now.state.objectives[0].squad) == (None, holder)


@covers("8.5.2")
def test_there_is_cqb_in_an_area_too():
    stage = Stage().terrain("forest", 20, 20, 30, 24).place("a", "Legionnaires", (21, 22), inside=0)
    stage.place("b", "Warriors", (29, 22), inside=0).start([*hits(2, 5), *hits(1, 5)]).pick("stay", "0")
    assert (stage.dp("a.1"), stage.dp("b.1")) == (4, 3)


def test_the_odds_are_shown_before_the_fight():
    (option,) = brawl(bases=1).start().pick("stay").game.decision.options
    assert [bar.chance for bar in option.report.chart] == pytest.approx(
        [n / 32 for n in (1, 5, 10, 10, 5, 1)]
    )
    assert [row.value for row in option.report.rows[:3]] == ["5 dice on 4+", "2.5 of 5 DP", "47%, 3%"]


def test_a_broken_squad_with_nobody_to_take_its_objective_keeps_it():
    stage = brawl(bases=1).start([*hits(5, 5), *hits(3, 5), 1], objectives=carried("a.1")).pick("stay", "0")
    assert stage.now.state.objectives[0].carrier == "a.1"


def test_the_best_way_to_fight_comes_first():
    assert [
        option.label[-7:] for option in brawl("Firstborn").start().pick("stay").game.decision.options
    ] == [", CQB 4", "2 heavy"]
