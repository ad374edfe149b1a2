import re

import pytest

from game.errors import InputError
from game.systems.zone_mortalis.files.catalogue import catalogue
from game.systems.zone_mortalis.files.factions import faction_named, faction_warning
from game.systems.zone_mortalis.files.forces import force_text, read_force_list
from game.systems.zone_mortalis.files.heading import HEADING
from game.systems.zone_mortalis.files.library import FORCES, MISSIONS, zone_mortalis_setup
from game.systems.zone_mortalis.rules.army.initiative import initiative
from game.systems.zone_mortalis.rules.army.restrictions import check_model
from game.systems.zone_mortalis.rules.state.setup import Catastrophe, Mission
from tests.paths import FIXTURES

FORCE, MISSION = FIXTURES / "zone-mortalis-force-1.toml", FIXTURES / "zone-mortalis-mission-1.toml"


@pytest.fixture
def retyped(tmp_path):
    def write(source, *changes):
        text = source.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return path

    return write


def test_the_ready_made_forces_are_legal_even_and_of_four_initiatives():
    forces, unread = FORCES.read_all()
    assert unread == []
    assert sorted(initiative(force.faction) for force in forces.values()) == [2, 3, 4, 5]
    assert all(340 <= force.points <= 360 for force in forces.values())


def test_the_usual_game_is_marines_against_orks_with_a_fire_and_a_collapse():
    setup = zone_mortalis_setup()
    assert [[len(unit.models) for unit in force.units] for force in setup.forces] == [
        [1, 5, 3, 1],
        [1, 10, 10, 6],
    ]
    assert setup.mission.catastrophes == ("roll", "wildfire", "roll", "structural collapse", "roll")


def test_an_outdoor_table_is_refused():
    with pytest.raises(InputError, match="Meridian Square is out of doors"):
        zone_mortalis_setup("meridian-square")


def test_the_catalogue_shows_each_refusal_and_has_art_for_every_profile():
    known = catalogue()
    verdicts = [check_model(known.model(name)) for name in known.profiles]
    assert sorted(verdict.rule for verdict in verdicts if not verdict) == ["Z2.1", "Z2.1", "Z2.2", "Z2.3"]
    assert "zm-trooper" not in {profile.art for profile in known.profiles.values()}


def test_a_force_may_define_change_and_build_on_entries():
    listed = read_force_list(FORCE)
    breachers, ogryns = listed.force.units
    assert (listed.force.faction, listed.force.points, ogryns.name) == ("T’au Empire", 93, "Ogryn")
    assert (breachers.profile.save, breachers.profile.toughness, breachers.profile.art) == (
        4,
        3,
        "zm-guardsman",
    )
    assert [model.weapons[0].name for model in breachers.models] == ["Pulse blaster"] * 4 + ["Flamer"]
    assert (ogryns.profile.wounds, ogryns.models[0].weapons[0].name) == (4, "Ripper gun")
    assert catalogue().profiles["Ogryn"].wounds == 3
    assert listed.catalogue.profiles["Cargo lifter"].art == "zm-dreadnought"


def test_a_force_is_written_with_all_its_definitions(tmp_path):
    listed = read_force_list(FORCE)
    (path := tmp_path / "again.toml").write_text(force_text(listed), encoding="utf-8")
    assert read_force_list(path) == listed


def test_figures_may_be_typed_as_a_datasheet_prints_them(retyped):
    path = retyped(
        FORCE,
        ("T'au Empire", " tau  EMPIRE"),
        ('profile = "Ogryn"', 'Profile = "ogryn "'),
        ('name = "Ogryn"', 'name = "OGRYN"'),
        ("save = 4", 'save = "4+"'),
        ('"assault"', '"Assault"'),
        ("range = 10", "range = '10\"'"),
        ("ap = -1", 'ap = "−1"'),
        ("base = 60", 'base = "60 mm"'),
        ('["vehicle", "dreadnought"]', '"Vehicle, DREADNOUGHT"'),
    )
    typed, clean = read_force_list(path), read_force_list(FORCE)
    assert (typed.force, typed.catalogue) == (clean.force, clean.catalogue)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"Flamer"', '"Flamr"', "unit 1: weapon “Flamr” is not known. Did you mean “Flamer”?"),
        ('"Guardsman"', '"Gardsman"', "profile “Breacher”: like “Gardsman” is not known"),
        ("Salvage crew", " ", "name: it is empty"),
        ("count = 4", "count = 0", "units 1, models 1, count: Expected `int` >= 1"),
        ("count = 4", "count = 15", "Breachers: A unit has at most 15 models, not 16 (Z2.4)"),
        ("count = 4", "count = 50", "unit 1: too large (over 50 models)"),
        ("shots = 2", 'shots = "D8"', "weapon “Pulse blaster”: shots: expected a number or dice"),
        ("range = 10\n", "", "weapon “Pulse blaster”: it needs a range"),
        ("move = 5\n", "", "profile “Cargo lifter”: Object missing required field `move`"),
        ("wounds = 4", "wonds = 4", "profile “Ogryn”: Object contains unknown field `wonds`"),
        ('name = "Ogryn"', 'name = "breacher"', "profile “breacher”: it is defined twice"),
        ("points = 1\n", 'faction = "Orks"\n', "unknown field `faction`"),
        ("format = 1", "format = 2", "written for a newer Egg Zone"),
        ('"zone-mortalis"', '"deadzone"', "not a Zone Mortalis force"),
    ],
)
def test_a_bad_force_is_refused_with_its_place(retyped, old, new, complaint):
    with pytest.raises(InputError) as refusal:
        FORCES.get(path := retyped(FORCE, (old, new)))
    assert str(refusal.value).startswith(str(path))
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("Chaos Demons", 4),
        ("Genstealer cult", 3),
        ("T`au empire", 2),
        ("inquisition", 4),
        ("ELDAR", 5),
        ("Ork", 2),
    ],
)
def test_a_faction_is_found_however_it_is_spelt(typed, value):
    assert (initiative(faction_named(typed)), faction_warning(faction_named(typed))) == (value, "")


def test_an_unlisted_faction_keeps_its_name_and_is_remarked_on():
    assert faction_named("Necorns") == "Necorns"
    assert faction_warning("Necorns").endswith("initiative 3 (Z6.3). Did you mean “Necrons”?")


def test_a_mission_is_read(retyped):
    schedule = Catastrophe.POWER_SURGE, Catastrophe.NO_EFFECT
    expected = Mission("Lights out", "A short raid in the dark.", 3, schedule, 6, 2, 2, 0)
    assert MISSIONS.get(MISSION) == MISSIONS.get(retyped(MISSION, ("power surge", "Power-Surge"))) == expected


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("no effect", "quake", "round 2: catastrophe “quake” is not known. Did you mean “hull quake”"),
        ("Lights out", " ", "name: it is empty"),
        ("rounds = 3", "rounds = 1", "lists 2 rounds, but there are only 1"),
        ("format = 1", "format = 2", "written for a newer Egg Zone"),
    ],
)
def test_a_bad_mission_is_refused(retyped, old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        MISSIONS.get(retyped(MISSION, (old, new)))


def test_files_are_told_apart_even_without_their_game(retyped):
    heading = 'game = "zone-mortalis"\n', ""
    assert [HEADING.kind_of(retyped(path, heading)) for path in (FORCE, MISSION)] == ["force", "mission"]
    assert [HEADING.kind_of(FIXTURES / name) for name in ("army-2.toml", "scenario-1.toml")] == [None, None]
    with pytest.raises(InputError, match="a Zone Mortalis mission, not a force"):
        FORCES.get(MISSION)


@pytest.mark.parametrize("original", [FORCE, MISSION])
def test_a_misspelt_game_is_refused_with_what_was_meant(retyped, original):
    path = retyped(original, ('"zone-mortalis"', '"Zone Mortallis"'))
    for read in (HEADING.kind_of, FORCES.get):
        with pytest.raises(
            InputError, match=r"game “Zone Mortallis” is not known. Did you mean “zone-mortalis”"
        ):
            read(path)


def test_the_manuals_examples_are_read(tmp_path):
    manual = (FIXTURES.parent.parent / "docs" / "forces.md").read_text(encoding="utf-8")
    force, mission, _ = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    (path := tmp_path / "example.toml").write_text(force, encoding="utf-8")
    assert FORCES.get(path).points == 26
    path.write_text(mission, encoding="utf-8")
    assert MISSIONS.get(path) == Mission("Short fuse", catastrophes=(Catastrophe.ROLL, Catastrophe.WILDFIRE))
