"""House rules for garrisons, their destruction, and CQB (7, 8, 10.7)."""

import pytest

from game.engine.answers import Pick
from game.systems.eggzone.rules.army.units import CqbValue
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from game.table.terrain import Size, footprint, frame_of
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.staging import Stage


def brawl(rules, ours="Legionnaires", theirs="Warriors"):
    stage = Stage(**rules).terrain("building", 20, 20, 24, 24).place("b9", "Sabre", (45, 45), group=9)
    return stage.indoors("a", ours).indoors("b", theirs)


def hits(count, of):
    return [6] * count + [1] * (of - count)


def labels(stage):
    return [option.label for option in stage.game.decision.options]


@changes(
    "No friendly ground unit that could take it is within 2″ (7.4.2)",
    hand_out_range=(2.5, "No friendly ground unit that could take it is within 2.5″ (7.4.2)"),
)
def test_the_refusal_to_hand_an_objective_out(rules, expected):
    assert str(handing_out(rules).game.decision.check(Pick("hand over"))) == expected


@changes("7.4.2", hand_out_range=(3, None))
def test_the_range_to_hand_an_objective_out(rules, expected):
    assert handing_out(rules).why_not("hand over") == expected


def handing_out(rules):
    stage = Stage(**rules).terrain("building", 20, 20, 24, 24).place("b", "Sabre", (45, 45))
    stage.indoors("a", "Legionnaires").place("a2", "Sabre", (17, 22), group=2)
    return stage.start(objectives=(Objective((22, 22), ObjectiveStatus.CARRIED, "a.1", "a"),))


def fight(rules, shift, defence):
    """The roll that the preview asks for, and the damage that one die of each face then does."""
    stage = brawl(rules).indoors("a", "Legionnaires", figures={"cqb": (CqbValue(1, shift),)})
    stage.indoors("b", "Warriors", figures={"defence": defence})
    stage.start([1, 2, 3, 4, 5, 6, *hits(0, 14), 6]).pick("stay")
    shown = stage.game.decision.options[0].report.rows[0].value
    return shown.removeprefix("10 dice on "), 10 - stage.pick("0").now.squad_dp("b")


@changes(("5+", 2), cqb_energy=(4, ("4+", 3)), cqb_armour_limit=(1, ("3+", 4)))
def test_the_roll_to_damage_in_cqb(rules, expected):
    assert fight(rules, 0, 3) == expected


@changes(("4+", 3), weak_cqb_shift=(2, ("5+", 2)))
def test_weak_cqb(rules, expected):
    assert fight(rules, 1, 1) == expected


@changes(("5+", 2), heavy_cqb_shift=(3, ("3+", 4)))
def test_heavy_cqb(rules, expected):
    assert fight(rules, -1, 4) == expected


def test_a_six_damages_in_cqb_however_low_the_energy():
    assert fight({"cqb_energy": 1, "cqb_armour_limit": 10}, 1, 4) == ("6", 1)


@changes("Def 2", cqb_armour_limit=(1, "Def 1"))
def test_a_stat_card_shows_the_armour_that_counts_in_cqb(rules, expected):
    stage = brawl(rules).start()
    assert any(expected in row.label for row in stage.game.ruleset.card(stage.now, "a.1").notes)


@changes([5, 6], fortitude_strength=(60, [4, 5, 6]))
def test_the_losses_that_bring_a_fortitude_test(rules, expected):
    def is_tested(lost):
        return brawl(rules).start([*hits(lost, 10), *hits(0, 10), 6]).pick("stay", "0").dice_rolled == 21

    assert list(filter(is_tested, (3, 4, 5, 6))) == expected


@changes(("Stay, and take D6 damage", 4), broken_damage_dice=(2, ("Stay, and take 2D6 damage", 1)))
def test_the_damage_for_staying_when_broken(rules, expected):
    stage = brawl(rules).start([*hits(5, 10), *hits(0, 10), 1, 1, 3]).pick("stay", "0")
    assert (labels(stage)[-1], stage.pick("stay").now.squad_dp("b")) == expected


@changes(
    "That would put 16 bases in the building, which holds 15 (7.2)",
    garrison_capacity=(50, "That would put 16 bases in the building, which holds 8 (7.2)"),
    small_garrison_dp=(16, None),
)
def test_how_many_bases_a_garrison_holds(rules, expected):
    stage = Stage(**rules).terrain("building", 20, 20, 23, 23).indoors("b", "Warriors", 14)
    stage.place("a", "Legionnaires", (19, 21), (19, 22)).start()
    verdict = stage.game.decision.check(stage.moves((19, 21), (19, 22), finish="enter 0"))
    assert (None if verdict else str(verdict)) == expected


def firing_range(rules, kind="building", **piece):
    stage = Stage(**rules).terrain(kind, 20, 20, 24, 24, **piece)
    return stage.place("a", "Sabre", (10, 22)).place("b9", "Sabre", (45, 45), group=9)


def shell(stage, dice, left=None):
    """A Sabre hits the garrison, which has `left` DP. The first of the dice is the roll to damage it."""
    damage = {0: garrisons.starting_dp(stage.pieces[0], stage.rules) - left} if left else {}
    return stage.start([6, *dice], garrison_damage=damage).pick("stay").fire(("a.1", 0, "garrison 0"))


@changes(
    [2, 2, 2, 2],
    building_armour=(11, [0, 2, 2, 2]),
    armoured_building_armour=(10, [2, 1, 2, 2]),
    area_armour=(11, [2, 2, 0, 2]),
    barricade_armour=(9, [2, 2, 2, 1]),
)
def test_the_armour_of_garrisons(rules, expected):
    kinds = ("building", False), ("building", True), ("forest", False), ("scattered", False)
    stages = [shell(firing_range(rules, kind, armoured=armoured), [5]) for kind, armoured in kinds]
    assert [stage.state.garrison_damage.get(0, 0) for stage in stages] == expected


@changes(
    ["14 DP", "24 DP", "29 DP", "9 DP"],
    small_garrison_dp=(5, ["4 DP", "24 DP", "29 DP", "9 DP"]),
    medium_garrison_dp=(40, ["14 DP", "39 DP", "29 DP", "9 DP"]),
    large_garrison_dp=(100, ["14 DP", "24 DP", "99 DP", "9 DP"]),
    barricade_dp=(1, ["14 DP", "24 DP", "29 DP", "destroyed"]),
)
def test_what_one_damage_leaves_of_a_garrison(rules, expected):
    stages = [*(firing_range(rules, "area", size=size) for size in Size), firing_range(rules, "scattered")]
    assert [shell(stage, [2]).game.scene.captions.get(0, "destroyed") for stage in stages] == expected


@changes(
    ("Falling masonry on 5+", 1),
    masonry_roll=(6, ("Falling masonry on 6", 0)),
    masonry_energy=(5, ("Falling masonry on 5+", 2)),
)
def test_falling_masonry(rules, expected):
    stage = shell(firing_range(rules).indoors("b", "Warriors", 1), [2, 5, 4])
    assert (next(line for line in stage.log if line.startswith("Falling")), 5 - stage.dp("b.1")) == expected


@changes(
    (0, "Everything inside is destroyed on 2+"),
    collapse_kill_roll=(4, (1, "Everything inside is destroyed on 4+")),
)
def test_who_survives_a_collapse(rules, expected):
    stage = shell(firing_range(rules).indoors("b", "Warriors", 1), [2, 1, 3], left=1)
    assert (stage.alive("b"), next(line for line in stage.log if line.startswith("Everything"))) == expected


@changes(0, roof_kill_roll=(4, 1))
def test_who_survives_on_a_falling_roof(rules, expected):
    assert shell(firing_range(rules).place("b", "Sabre", (22, 22)), [2, 3], left=1).alive("b") == expected


@changes("3.2", ruin_height=(0, None))
def test_whether_a_ruin_hides_what_is_behind_it(rules, expected):
    stage = firing_range(rules).place("b", "Sabre", (26, 22)).start(destroyed_garrisons=(0,))
    assert stage.pick("stay").try_fire(("a.1", 0, "b.1")) == expected


def levelled(rules, dice):
    stage = firing_range(rules, "area").place("b", "Warriors", (23, 23), inside=0)
    return shell(stage, [2, 1, *dice], left=1)


@changes(3, area_collapse_damage_roll=(3, 2), area_collapse_double_roll=(5, 2))
def test_the_damage_to_those_in_a_destroyed_area(rules, expected):
    assert levelled(rules, [1, 2, 3, 4, 5]).dp("b.1") == expected


def test_the_rolls_for_a_destroyed_area_do_not_follow_the_damage_table():
    rules = {"equal_energy_roll": 2, "double_damage_margin": 4}
    assert levelled(rules, [1, 2, 3, 4, 6]).dp("b.1") == 2


@changes("8.5.11", area_escape_range=(3, None))
def test_how_far_survivors_go_from_a_destroyed_area(rules, expected):
    stage = levelled(rules, [1] * 5)
    assert stage.refusal(stage.places((27, 22))) == expected


def barricading(rules):
    stage = Stage(mission={"barricades": 2}, **rules).place("a", "Sabre", None).place("b", "Sabre", None)
    return stage.start(phase=Phase.DEPLOY, turn=1)


@changes(
    (4, 3, "Make it 4×1.5″"),
    barricade_length=(6, (6, 3, "Make it 6×1.5″")),
    barricade_width=(1.5, (4, 1.5, "Make it 2×1.5″")),
)
def test_the_size_of_a_barricade(rules, expected):
    stage = barricading(rules)
    resize = labels(stage)[0]
    stage.answer(stage.game.decision.answer_at((24, 24), 0))
    *_, length, width = frame_of(footprint(stage.state.placed_pieces[0].outline))
    assert (length, width, resize) == pytest.approx(expected)


def test_a_barricade_that_is_already_the_smallest_cannot_be_resized():
    assert labels(barricading({"barricade_length": 2, "barricade_width": 1.5})) == ["No barricades"]


def test_each_player_declines_all_their_barricades_with_one_answer():
    stage, asked = barricading({}), []
    while stage.state.phase is Phase.DEPLOY:
        decision = stage.game.decision
        asked.append((decision.prompt.side, "gives cover" in decision.prompt.hint))
        stage.game.answer(decision.default())
    assert sorted(asked) == [(0, True), (1, True)] and not stage.state.placed_pieces
