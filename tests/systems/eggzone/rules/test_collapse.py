import pytest
from msgspec.structs import replace

from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from game.table.terrain import TerrainKind
from tests.systems.eggzone.staging import Stage, around, covers

HIT, DOUBLE = [2, 2], [2, 4]  # a Sabre's railgun on any garrison here


def range_of(kind="building"):
    return (
        Stage()
        .terrain(kind, 20, 20, 24, 24)
        .place("a", "Sabre", (10, 22))
        .place("b9", "Sabre", (45, 45), group=9)
    )


def shell(stage, dice, left=None, **state):
    damage = {0: garrisons.starting_dp(stage.pieces[0], stage.rules) - left} if left else {}
    return stage.start(dice, garrison_damage=damage, **state).pick("stay").fire(("a.1", 0, "garrison 0"))


@covers("8.2")
@pytest.mark.parametrize(
    ("masonry", "damage", "strength"), [([4, 4], [], 10), ([5, 4], [3], 9), ([5, 6], [2, 5], 8)]
)
def test_each_damage_may_bring_down_masonry_of_energy_four(masonry, damage, strength):
    stage = shell(range_of().indoors("b", "Warriors"), [*DOUBLE, *masonry, *damage])
    assert (stage.now.squad_dp("b"), stage.dice_rolled) == (strength, 4 + len(damage))


@covers("8.2")
@pytest.mark.parametrize(("pick", "hit"), [([1], "b"), ([2], "b"), ([3], "b2"), ([6], "b3")])
def test_masonry_picks_a_squad_at_random(pick, hit):
    stage = range_of().indoors("b", "Warriors").indoors("b2", "Warriors", 1).indoors("b3", "Warriors", 1)
    shell(stage, [*HIT, 5, *pick, 3])
    assert [squad for squad in ("b", "b2", "b3") if stage.now.squad_dp(squad) % 5] == [hit]


def test_the_owner_picks_the_base_where_they_differ():
    stage = range_of().indoors("b", "Warriors")
    stage.models["b.2"] = replace(stage.models["b.2"], dp=1)
    shell(stage, [*HIT, 5, 3])
    assert (stage.game.decision.prompt.side, stage.pick("b.1").dp("b.1"), stage.dp("b.2")) == (1, 4, 1)


@covers("8.2", "12.1")
@pytest.mark.parametrize(("save", "dp"), [(4, 5), (3, 4)])
def test_dodge_saves_against_masonry(save, dp):
    assert shell(range_of().indoors("b", "Praetorian Spec", 1), [*HIT, 5, 3, save]).dp("b.1") == dp


@pytest.mark.parametrize(("again", "dp"), [(2, 5), (3, 4)])
def test_masonry_is_rolled_again_against_the_tough(again, dp):
    stage = range_of().indoors("b", "Warriors", 1, figures={"special": ("Tough",)})
    assert shell(stage, [*HIT, 5, 6, again]).dp("b.1") == dp


@covers("8.5.2", "8.6.7")
@pytest.mark.parametrize("kind", ["area", "scattered"])
def test_areas_and_barricades_drop_masonry_too(kind):
    assert shell(range_of(kind).place("b", "Warriors", (22, 22), inside=0), [*HIT, 5, 3]).dp("b.1") == 4


@covers("8.4.1")
@pytest.mark.parametrize(("left", "kind"), [(2, TerrainKind.BUILDING), (1, TerrainKind.AREA)])
def test_a_building_at_no_dp_becomes_a_ruin_with_full_dp(left, kind):
    stage = shell(range_of(), HIT, left)
    piece = stage.game.scene.table.pieces[0]
    assert (piece.kind, piece.outline) == (kind, stage.pieces[0].outline)
    assert (piece.height, garrisons.dp_left(stage.now, 0)) == ((2, 25) if left == 1 else (6, 1))


@covers("8.4.2")
def test_on_two_a_collapse_destroys_everything_inside():
    stage = shell(
        range_of().indoors("b", "Warriors"),
        [*HIT, 1, 2],
        1,
        objectives=(Objective((22, 22)),),
        intel_markers=((0, 0),),
    )
    state = stage.now.state
    assert (stage.now.members("b"), state.objectives[0].status, state.intel_markers) == (
        [],
        ObjectiveStatus.DESTROYED,
        (),
    )


@covers("8.4.2")
@pytest.mark.parametrize(
    ("picks", "bases", "status"),
    [([3, 4], ["b.2"], ObjectiveStatus.DESTROYED), ([4], [], ObjectiveStatus.HIDDEN)],
)
def test_on_one_a_base_or_an_objective_survives(picks, bases, status):
    stage = shell(
        range_of().indoors("b", "Warriors"), [*HIT, 1, 1, *picks], 1, objectives=(Objective((22, 22)),)
    )
    assert (stage.now.members("b"), stage.now.state.objectives[0].status) == (bases, status)
    assert all(stage.now.position.bodies[base].inside == 0 for base in bases)


@pytest.mark.parametrize(("die", "dp"), [(1, 1), (2, 0)])
def test_a_model_on_the_roof_dies_on_two(die, dp):
    assert shell(range_of().place("b", "Sabre", (22, 22)), [*HIT, die], 1).dp("b.1") == dp


@covers("8.5.11", "8.5.12")
@pytest.mark.parametrize(("gap", "may"), around(2))
def test_a_levelled_area_hurts_all_in_it_and_puts_them_out(gap, may):
    stage = range_of("area").place("b", "Warriors", (23, 23), inside=0).place("b2", "Gladius", (23, 21))
    shell(stage, [*HIT, 1, 3, 4, 6, 1, 1, 3, 5], 1)
    assert (stage.dp("b.1"), stage.dp("b2.1"), stage.now.terrain.at((22, 22))) == (2, 1, ())
    assert stage.refusal(stage.places((22, 22))) == "8.5.11"
    assert stage.refusal(stage.places((24 + gap, 22))) == (None if may else "8.5.11")
    assert stage.accept().asked == "scatter b2"


@covers("8.6.8")
def test_a_barricade_is_swept_away_harmlessly():
    stage = range_of("scattered").place("b", "Warriors", (23, 23), inside=0).place("b2", "Sabre", (23, 21))
    shell(stage, [*HIT, 1], 1).accept()
    assert (stage.dp("b.1"), stage.now.garrison_of("b"), stage.now.at("b2.1"), stage.dice_rolled) == (
        5,
        None,
        (23, 21),
        3,
    )
    assert stage.now.terrain.at((22, 22)) == ()
