"""Every garrison has a name that tells it from the others."""

import pytest

from game.files.library import MAPS
from game.systems.eggzone.field_setup.random_table import roll_field
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.current_table import current_table
from game.systems.eggzone.rules.state.position import GARRISONS
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.staging import Stage


def row_of(*pieces):
    """Each piece is a kind, or a kind and a name."""
    stage = Stage(mission={"barricades": 1}).place("a", "Sabre", (6, 10)).place("b", "Sabre", (45, 45))
    for i, piece in enumerate(pieces):
        kind, _, name = piece.partition(" ")
        stage.terrain(kind, 6 * i + 1, 20, 6 * i + 4, 23, name=name)
    return stage


def titles(battle):
    return [garrisons.title(battle, i) for i in garrisons.all_garrisons(battle)]


@pytest.mark.parametrize(
    ("pieces", "names"),
    [
        (["scattered", "forest", "scattered"], ["Barricade 1", "the forest", "Barricade 2"]),
        (["building", "building Hotel", "area", "area"], ["Building 1", "Hotel", "Ruin 1", "Ruin 2"]),
        (["building Mill", "area mill"], ["Mill 1", "Mill 2"]),
        (["forest", "forest Forest 1", "forest"], ["Forest 2", "Forest 1", "Forest 3"]),
        (["area", "building Ruin", "area", "building Ruin"], ["Ruin 1", "Ruin 2", "Ruin 3", "Ruin 4"]),
    ],
)
def test_pieces_that_could_be_confused_are_numbered(pieces, names):
    assert titles(row_of(*pieces).start().now) == names


@pytest.mark.parametrize(
    ("pieces", "names"),
    [
        (["scattered", "scattered"], ["Barricade 2"]),
        (["building", "building"], ["Building 1 ruins", "Building 2"]),
        (["building", "area"], ["Building ruins", "the ruin"]),
        (["building Mill", "area Mill ruins"], ["Mill ruins 1", "Mill ruins"]),
    ],
)
def test_the_loss_of_one_renames_no_other(pieces, names):
    assert titles(row_of(*pieces).start(destroyed_garrisons=(0,)).now) == names


def test_placed_barricades_carry_on_from_those_of_the_map():
    stage = row_of("scattered", "scattered").start(phase=Phase.DEPLOY, turn=1)
    for at in (30, 30), (30, 40):
        stage.answer(stage.game.decision.answer_at(at, 0))
    assert titles(stage.now) == ["Barricade 1", "Barricade 2", "Barricade 3", "Barricade 4"]


def test_the_log_and_the_table_use_the_same_name():
    stage = row_of("scattered", "scattered").start([2, 2]).pick("stay").fire(("a.1", 0, "garrison 1"))
    assert "1 damage to Barricade 2, 9 DP left" in stage.log
    assert stage.game.scene.table.pieces[1].name == "Barricade 2"


@pytest.mark.parametrize("name", ["canyon-streets", "harbour-district", "twin-bridges"])
def test_no_two_garrisons_or_named_pieces_of_a_map_share_a_title(name):
    pieces = current_table(MAPS.get(name), (), (), STANDARD.ruin_height).pieces
    found = [piece.title for piece in pieces if piece.name or piece.kind in GARRISONS]
    assert len(set(found)) == len(found)


def test_rolled_terrain_is_numbered():
    field = roll_field((48, 48), 1, STANDARD)
    assert "Building 2" in titles(field)
    assert len(set(titles(field))) == len(titles(field))
