"""Deathzap's forces, missions and table."""

import pytest
from msgspec import structs

from game import InputError
from game.folders import bundled_path
from game.systems.deathzap.files.library import deathzap_setup
from game.systems.deathzap.files.reading import read_force, read_mission
from game.systems.deathzap.rules.forces import Grade, Weapon, Weight
from game.systems.deathzap.rules.ground import Cover, battlefield_of, table_fault
from tests.paths import FIXTURES
from tests.systems.deathzap.staging import usual
from tests.systems.eggzone.staging import around, covers

FORCE, MISSION = FIXTURES / "deathzap-force-1.toml", FIXTURES / "deathzap-mission-1.toml"


@pytest.fixture
def changed(tmp_path):
    def write(source, *changes):
        text = source.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (path := tmp_path / "changed.toml").write_text(text, encoding="utf-8")
        return path

    return write


def test_the_released_formats_are_read():
    levy, twin, truck = read_force(FORCE).units
    assert (levy, levy.grade, levy.size, len(levy.models)) == (twin, Grade.RECRUIT, None, 4)
    assert (truck.size, truck.models) == (3, ((Weapon("Long Gun", 1, 6, 4, Weight.SUPER_HEAVY, True),),))
    mission = read_mission(MISSION)
    assert (mission.turns, mission.centre_reach, mission.hard) == (1, 4.5, ("area", "wall"))


def test_words_may_be_in_any_case_and_a_save_as_on_a_card(changed):
    slips = (
        ('"recruit"', '"Recruit"'),
        ('"size"', '"Size"'),
        ("super heavy", "Super-Heavy"),
        ('["Carbine"]', '["carbine"]'),
    )
    assert read_force(changed(FORCE, *slips, ("save = 6", 'Save = "6+"'))) == read_force(FORCE)


@covers("X1.5")
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('["Carbine"]', '["Coil Gun"]', r"Levy: a squad may have one Heavy weapon, and it has 4 \(X1.5\)"),
        ('["Coil Gun"]', '["Long Gun"]', "only a vehicle may have a Super Heavy"),
        ('{ weapons = ["Long Gun"]', '{ count = 2, weapons = ["Long Gun"]', "must be a single model"),
        ("shots = 2, strength = 1, damage = 1", "shots = 12, strength = 12, damage = 2", "limit is 500"),
        ('["Carbine"]', '["Carbin"]', "unit 1: the weapon “Carbin” is not known. Did you mean “Carbine”"),
        ('name = "Coil Gun"', 'name = "carbine"', "weapon 2: there are two called"),
        ("shots = 2", "shots = 0", "weapon 1: shots: Expected `int` >= 1"),
        ("save = 5", "save = 7", "unit 2: save: Expected `int` <= 6"),
        ("defence = 4", "defense = 4", "unit 2: .*`defense`"),
        ("count = 2", "count = 12", "13 units, and the limit is 12"),
        ("count = 3", "count = 12", "unit 1: models: .* <= 12"),
        ("format = 1", "format = 2", "written for a newer Egg Zone"),
        ("deathzap", "deadzone", "a file of another game"),
    ],
)
def test_a_bad_force_is_refused_with_the_place_and_the_cause(changed, old, new, cause):
    with pytest.raises(InputError, match=rf"(?s)changed.toml: .*{cause}"):
        read_force(changed(FORCE, (old, new)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("turns = 1\n", "", "missing required field `turns`"),
        ("range_band = 8", "range_band = 0", "range_band: Expected"),
        ('["forest"]', '["forest", "Wall"]', "“wall” is listed twice"),
        ('["forest"]', '["swamp"]', "soft 1: .*swamp"),
    ],
)
def test_a_bad_mission_is_refused(changed, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_mission(changed(MISSION, (old, new)))


def test_the_home_table_has_four_soft_areas_four_hard_and_two_blockers_and_every_unit_has_art():
    setup = deathzap_setup("Gnossos Square")
    field = battlefield_of(setup.table, setup.mission)
    assert (sorted(field.covers.values()), len(field.barriers)) == ([Cover.HARD] * 4 + [Cover.SOFT] * 4, 2)
    assert all(
        bundled_path("assets", "art", f"{unit.art}.svg").exists()
        for own in setup.forces
        for unit in own.units
    )


@pytest.mark.parametrize("board", ["breach-point", "quarantine-yard"])
def test_another_games_board_is_refused(board):
    with pytest.raises(InputError, match="Deathzap needs a table out of doors"):
        deathzap_setup(board)


@pytest.mark.parametrize(("depth", "fits"), around(23))
def test_the_deployment_zones_must_leave_a_gap(depth, fits):
    assert (not table_fault(usual().table, structs.replace(usual().mission, depth=depth))) == fits
