from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from game.errors import InputError
from game.files.library import MAPS
from game.folders import bundled_path
from game.systems.eggzone.files.armies import army_text, read_army
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.files.library import ARMIES, battle_setup
from game.systems.eggzone.rules.army.army_limits import army_faults
from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup, ArmyEntry
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.army.keywords import parse_keywords
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.state.setup import table_warning
from tests.paths import FIXTURES
from tests.systems.eggzone.staging import covers, unit

ARMY = FIXTURES / "army-1.toml"


def written(tmp_path, old="", new="", encoding="utf-8"):
    text = ARMY.read_text(encoding="utf-8")
    assert old in text
    (path := tmp_path / "mine.toml").write_bytes(text.replace(old, new).encode(encoding))
    return path


@pytest.mark.parametrize("limit", [750, 1000, 1250, 1500, 2000])
@pytest.mark.parametrize("faction", ["UCM", "Scourge", "PHR", "Shaltari", "Resistance"])
def test_each_faction_has_a_legal_and_rounded_army_at_each_size(faction, limit):
    army = ARMIES.get(f"{faction}-{limit}")
    entries = [entry for _, entry in army.walk()]
    assert (army.faction, army.limit) == (faction, limit)
    assert 0.97 * limit <= army.points <= limit
    assert sum(entry.unit(STANDARD).is_infantry for entry in entries) >= 2
    assert any(entry.command_value for entry in entries)
    assert any(weapon.traits.hits_aircraft for entry in entries for weapon in entry.unit(STANDARD).weapons)
    assert not any(entry.card.depends_on for entry in entries)


@pytest.mark.parametrize(
    "path", sorted(bundled_path("assets", "armies").glob("*.toml")), ids=lambda path: path.stem
)
def test_a_ready_made_army_is_legal_and_leaves_no_squad_walking_beside_a_seat(path):
    army = ARMIES.get(path)
    assert army.points >= 0.95 * army.limit
    for group in army.battlegroups:
        for walker, other in permutations(group.entries, 2):
            one_model = ArmyEntry(walker.card)
            assert not any(entry.with_passengers(one_model).has_room for _, entry in other.walk())


def test_an_army_of_format_1_opens_whole():
    army = read_army(ARMY)
    assert (army.name, army.points, [group.points for group in army.battlegroups]) == (
        "UCM Vanguard",
        980,
        [275, 285, 180, 175],
    )


def test_every_unit_has_art_and_known_keywords():
    for card in (card for faction in standard_data().factions.values() for card in faction.units):
        assert bundled_path("assets", "art", f"{card.art}.svg").is_file()
        assert all(
            len(parse_keywords(holder.special)) == len(holder.special) for holder in (card, *card.weapons)
        )


@pytest.mark.parametrize(("card", "played"), [(2, 2), (4, 4), (5, 4), (6, 5), (7, 5), (9, 7), (12, 10)])
@covers("10.1")
def test_ground_moves_are_cut(card, played):
    assert (
        convert(structs.replace(standard_data().factions["UCM"].units[0], move=card), STANDARD).move == played
    )


@covers("10.2", "10.3")
def test_aircraft_keep_their_move_armour_drops_by_five_and_a_condor_gains_its_missile():
    condor = unit("Condor")
    assert (condor.move, condor.armour, unit("Sabre").armour) == (18, 5, 10)
    assert convert(structs.replace(standard_data().factions["UCM"].units[0], armour=4), STANDARD).armour == 1
    missile = condor.weapons[-1]
    assert (
        missile.energy,
        missile.range_full,
        missile.range_countered,
        missile.move_fire,
        missile.special,
    ) == (7, 36, 9, 9, ("Penetrative",))


def test_passengers_start_inside_nested_transports():
    squads = battle_setup(armies=(ARMY, ARMY)).squads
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
@covers("1.10")
def test_the_wrong_table_is_a_warning(tmp_path, limit, table, warns):
    army = read_army(written(tmp_path, "points = 1000", f"points = {limit}"))
    assert bool(table_warning(MAPS.get(table), [army, army], STANDARD)) == warns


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
        ("format = 1", "format = 3", "newer"),
        ('name = "Lancers"', 'name = "Lancers', "line 14"),
        ("points = 1000", "points = 850", r"(?s)980 points.*Lancers costs 285.*1\.11\.1"),
        ('"Gladius Heavy Tank", models = 2', '"Gladius Heavy Tank", models = 3', r"do not fit.*4\.1"),
        ('"Legionnaires", models = 3', '"Legionnaires", models = 1', "(?s)2 to 3 models.*half full"),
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
        ARMIES.read(written(tmp_path, old, new))
    assert "mine.toml" in str(refusal.value)


def army_of(limit, *groups):
    cards = {
        card.name.split()[0]: card
        for faction in standard_data().factions.values()
        for card in faction.ordinary_units
    }

    def entry(name, models=1, *carries):
        return ArmyEntry(cards[name], models, carries=tuple(entry(*rider) for rider in carries))

    return Army(
        "",
        "",
        limit,
        tuple(ArmyBattlegroup("G", tuple(entry(*squad) for squad in group)) for group in groups),
    )


def breaches(army):
    return [fault.rule for fault in army_faults(army, STANDARD)]


@covers("1.11.2", "1.11.3", "1.11.4")
@pytest.mark.parametrize(
    ("limit", "groups", "squads", "rule"),
    [(1250, 4, 2, "1.11.2"), (1251, 5, 3, "1.11.3"), (1500, 5, 3, "1.11.3"), (1501, 5, 4, "1.11.4")],
)
def test_battlegroups_and_squads_are_limited_by_the_points(limit, groups, squads, rule):
    full = [("Legionnaires", 2)] * squads
    assert breaches(army_of(limit, *[full] * groups)) == []
    assert (
        breaches(army_of(limit, *[full] * (groups + 1)))
        == breaches(army_of(limit, [*full, full[0]]))
        == [rule]
    )


@covers("1.11.1")
@pytest.mark.parametrize(("limit", "faults"), [(314, ["1.11.1"]), (315, []), (316, [])])
def test_a_battlegroup_is_at_most_a_third(limit, faults):
    assert breaches(army_of(limit, [("Sabre", 3)])) == faults


@covers("1.11")
@pytest.mark.parametrize(("limit", "most"), [(999, 1), (1000, 2), (1999, 2), (2000, 3)])
def test_rare_squads_are_limited_by_the_points(limit, most):
    assert [breaches(army_of(limit, *[[("Archangel", 2)]] * count)) for count in (most, most + 1)] == [
        [],
        ["1.11"],
    ]


@pytest.mark.parametrize(
    ("rider", "faults"),
    [(("Tomahawk", 6), []), (("Tarantula", 2), []), (("Yari", 2), ["1.11"]), (("Brave", 2), ["4.1", "1.11"])],
)
def test_holding_may_exceed_the_gates_but_must_come_to_half(rider, faults):
    assert breaches(army_of(1000, [("Eden", 2, rider)])) == faults


def test_an_army_of_format_2_opens_whole_and_is_written_back_the_same():
    path = ARMY.with_name("army-2.toml")
    army = read_army(path)
    assert (army.name, army.limit, army.points, army.unmatched) == ('Half "done"', 1500, 435, ("Typhoons",))
    assert [len(group.all_entries) for group in army.battlegroups] == [3, 1, 0]
    assert army_text(army).splitlines()[1:] == path.read_text(encoding="utf-8").splitlines()[1:]


def test_a_format_1_army_that_names_no_option_keeps_its_weapons(tmp_path):
    army = read_army(written(tmp_path, ', options = ["Twin Avenger Railguns"]', ""))
    assert army.at((0, 1, 0)).extras == ["Twin Avenger Railguns"]


@given(st.text(min_size=1, max_size=40).map(lambda name: f"<{name}>").filter(lambda name: "\xa0" not in name))
def test_any_name_survives_the_file(tmp_path_factory, name):
    army = Army(name, "UCM", 750, (ArmyBattlegroup(name),), (name,))
    (path := tmp_path_factory.mktemp("army") / "mine.toml").write_bytes(army_text(army).encode())
    assert read_army(path) == army
