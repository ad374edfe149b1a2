from pathlib import Path

import pytest
from msgspec import structs

from game.errors import InputError
from game.files.armies import factions, read_army
from game.files.library import ARMIES, MAPS, battle_setup
from game.folders import bundled
from game.rules.eggzone.conversion import convert
from game.rules.eggzone.setup import table_warning
from game.rules.eggzone.special_rules import keywords
from tests.staging import unit

ARMY = Path(__file__).parent.parent / "fixtures" / "army-1.toml"


def written(tmp_path, old="", new="", encoding="utf-8"):
    text = ARMY.read_text()
    assert old in text
    (path := tmp_path / "mine.toml").write_bytes(text.replace(old, new).encode(encoding))
    return path


def test_the_shipped_armies_are_legal_and_near_a_thousand_points():
    assert [(army.faction, army.points) for army in map(ARMIES.read, ARMIES.paths())] == [
        ("Scourge", 975),
        ("UCM", 980),
    ]


def test_an_army_of_format_1_opens_whole():
    army = read_army(ARMY)
    assert (army.name, army.points, [group.points for group in army.battlegroups]) == (
        "UCM Vanguard",
        980,
        [275, 285, 180, 175],
    )


def test_every_unit_has_art_and_known_keywords():
    for card in (card for faction in factions().values() for card in faction.units):
        assert bundled("assets", "art", f"{card.art}.svg").is_file()
        assert all(len(keywords(holder.special)) == len(holder.special) for holder in (card, *card.weapons))


@pytest.mark.parametrize(("card", "played"), [(2, 2), (4, 4), (5, 4), (6, 5), (7, 5), (9, 7), (12, 10)])
def test_ground_moves_are_cut(card, played):
    assert convert(structs.replace(factions()["UCM"].units[0], move=card)).move == played


def test_aircraft_keep_their_move_armour_drops_by_five_and_a_condor_gains_its_missile():
    condor = unit("Condor")
    assert (condor.move, condor.armour, unit("Sabre").armour) == (18, 5, 10)
    assert convert(structs.replace(factions()["UCM"].units[0], armour=4)).armour == 1
    missile = condor.weapons[-1]
    assert (
        missile.energy,
        missile.range_full,
        missile.range_countered,
        missile.move_fire,
        missile.special,
    ) == (7, 36, 9, 9, ("Penetrative",))


def test_passengers_start_inside_nested_transports():
    squads = battle_setup().squads
    assert [(squads[key].unit.short, squads[key].aboard) for key in ("a9", "a10", "a11")] == [
        ("Condor", ()),
        ("Bear", ("a9.1",)),
        ("Legionnaires", ("a10.1",) * 3),
    ]


@pytest.mark.parametrize(
    ("limit", "table", "warns"),
    [
        (1600, "meridian-square", False),
        (1601, "meridian-square", True),
        (1601, "harbour-district", False),
        (1600, "harbour-district", True),
    ],
)
def test_the_wrong_table_is_a_warning(tmp_path, limit, table, warns):
    army = read_army(written(tmp_path, "points = 1000", f"points = {limit}"))
    assert bool(table_warning(MAPS.get(table), [army, army])) == warns


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("\n", "\n\n", "utf-16"),
        ("Sabre Tank", " sabre  TANK", "utf-8"),
        ("unit =", "Unit =", "cp1252"),
        ("models = 3", 'models = "3"', "utf-8"),
    ],
)
def test_an_army_reads_the_same_however_it_is_typed(tmp_path, old, new, encoding):
    assert read_army(written(tmp_path, old, new, encoding)) == read_army(ARMY)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Sabre Tank", "Saber Tank", "Spearhead.*Did you mean “Sabre Tank”"),
        ("models = 2", "modles = 2", "battlegroups 1, squads 2, carries 1.*modles"),
        ("format = 1", "format = 2", "newer"),
        ('name = "Lancers"', 'name = "Lancers', "line 14"),
        ("points = 1000", "points = 850", r"(?s)980 points.*Lancers costs 285.*1\.11\.1"),
        ('"Gladius Heavy Tank", models = 2', '"Gladius Heavy Tank", models = 3', r"do not fit.*4\.1"),
        ('"Legionnaires", models = 3', '"Legionnaires", models = 1', "(?s)half full.*2 to 3 models"),
        ('"Rapier AA Tank",', '"Rapier AA Tank", commander = 2,', "cannot carry a commander"),
        (
            '"Twin Minigun"] },',
            '"Twin Minigun"] }, { unit = "Falcon Light Gunship" },',
            r"3 squads.*1\.11\.2",
        ),
    ],
)
def test_a_bad_army_is_refused_with_its_place(tmp_path, old, new, complaint):
    with pytest.raises(InputError, match=complaint) as refusal:
        read_army(written(tmp_path, old, new))
    assert "mine.toml" in str(refusal.value)
