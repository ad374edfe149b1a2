import re

import pytest

from game.errors import InputError
from game.files.library import outdoor_maps
from game.folders import bundled_path
from game.systems.deadzone.files.catalogue import HEADING, catalogue
from game.systems.deadzone.files.forces import force_text, read_force, require_legal
from game.systems.deadzone.files.library import DEADZONE_FORCES, deadzone_setup
from game.systems.zone_mortalis.files.heading import HEADING as BOARDING
from tests.paths import FIXTURES

FORCE = FIXTURES / "deadzone-force-1.toml"


@pytest.fixture
def retyped(tmp_path):
    def write(*changes):
        text = FORCE.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (path := tmp_path / "force.toml").write_text(text, encoding="utf-8")
        return path

    return write


def test_each_type_has_a_name_and_art_of_its_own():
    known = catalogue()
    assert {faction: len(own) for faction, own in known.factions.items()} == {
        "Enforcers": 7,
        "Plague": 5,
        "Rebs": 7,
        "Marauders": 5,
    }
    assert len({own.art for own in known.profiles.values()}) == 24
    assert [name for name, own in known.profiles.items() if known.profile_named(name, "") != own] == []
    assert all(bundled_path("assets", "art", f"{own.art}.svg").is_file() for own in known.profiles.values())


def test_the_ready_made_forces_are_legal():
    points = {path.stem: require_legal(read_force(path), path).points for path in DEADZONE_FORCES.paths()}
    assert points == {"enforcers": 69, "enforcers-leaderless": 69, "plague": 68, "rebs": 70, "marauders": 70}


def test_format_1_is_read_and_written_back():
    force = read_force(FORCE)
    assert (force.name, force.faction, force.points) == ("Déjà vu", "Enforcers", 70)
    assert [model.grenades for model in force.models] == [2, 0, 0, 0, 0]
    assert force_text(force) == FORCE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "change",
    [
        ('game = "deadzone"\nformat = 1\n', ""),
        ('"deadzone"', '"Dead Zone"'),
        ('faction = "Enforcers"', 'Faction = " the enforcer"'),
        ('"Enforcer Captain"', '"captain"'),
        ('{ profile = "Sentry gun" }', '"SENTRY-GUN"'),
        ("count = 2", 'Count = "2"'),
        *(
            ('{ profile = "Tac", count = 2 }', words)
            for words in ('"2 Tacs"', '"2x Tac"', '"2 × Tac"', '"Tac x2"')
        ),
    ],
)
def test_it_is_read_as_people_type_it(retyped, change):
    assert read_force(retyped(change)) == read_force(FORCE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Tac"', '"Asault"', "models 4: profile “Asault” is not known. Did you mean “Assault”?"),
        ('"Enforcers"', '"Asterians"', "The game has: Enforcers, Plague, Rebs, Marauders"),
        ("count = 2", "count = 0", "models 4, count"),
        ("count = 2", "count = 98", "too large (over 100 models)"),
        ("grenades = 2", "grenades = 9", "models 1, grenades"),
        ("grenades", "granades", "granades"),
        ('"Déjà vu"', '" "', "name: it is empty"),
        ("format = 1", "format = 2", "written for a newer Egg Zone"),
        ('"deadzone"', '"zone-mortalis"', "not a Deadzone force"),
    ],
)
def test_a_slip_is_refused_with_its_place(retyped, old, new, message):
    with pytest.raises(InputError, match=r"force\.toml") as refusal:
        read_force(retyped((old, new)))
    assert message in str(refusal.value)


def test_the_manuals_example_is_legal(tmp_path):
    manual = (FIXTURES.parent.parent / "docs" / "forces.md").read_text(encoding="utf-8")
    example = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[-1]
    (path := tmp_path / "example.toml").write_text(example, encoding="utf-8")
    assert require_legal(read_force(path), path).points == 70


def test_each_game_knows_its_own_files(retyped):
    others = ("zone-mortalis-force-1", "zone-mortalis-mission-1", "army-1", "army-2", "scenario-1")
    assert [HEADING.kind_of(FIXTURES / f"{name}.toml") for name in others] == [None] * 5
    for change in (('game = "deadzone"\n', ""), ("models", "units")):
        path = retyped(change)
        assert (HEADING.kind_of(path), BOARDING.kind_of(path)) == ("force", None)


def test_a_set_up_needs_a_board_of_cubes_and_forces_within_the_budget():
    setup = deadzone_setup("hab-stack", ("rebs", FORCE), budget=100)
    assert (setup.mission.budget, [force.points for force in setup.forces]) == (100, [70, 70])
    assert deadzone_setup().mission.budget == 70
    with pytest.raises(InputError, match=r"rebs\.toml: not a legal force:\n.*the budget is 68.*\(D2\.1\)"):
        deadzone_setup(budget=68)
    with pytest.raises(InputError, match="not fit for Deadzone"):
        deadzone_setup("meridian-square")
    assert {"quarantine-yard", "hab-stack"}.isdisjoint(path.stem for path in outdoor_maps())
