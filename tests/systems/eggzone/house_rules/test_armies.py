"""Army building (1.10, 1.11) and the stat changes (10.1 to 10.4) under house rules."""

import io

import pytest
from pypdf import PdfReader

from game.errors import InputError
from game.files.library import MAPS
from game.systems.eggzone.files.army_pdf import army_pdf
from game.systems.eggzone.files.library import QUICK_SCENARIO, SCENARIOS, battle_setup, field_setup
from game.systems.eggzone.files.lists import read_list, read_pasted
from game.systems.eggzone.rules.army import transport_assignment
from game.systems.eggzone.rules.army.army_limits import army_faults, army_warnings, is_legal
from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup
from game.systems.eggzone.rules.display.stat_card import unit_card
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.rules.state.setup import make_setup, table_warning
from tests.paths import FIXTURES
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.rules.test_army_building import CARDS, line
from tests.systems.eggzone.staging import Stage, unit

THREE_SQUADS = FIXTURES / "army-1-three-squads.toml"  # its Lancers are two squads and an Archangel
FOOT = line("Legionnaires", 2)


def army(limit, *groups):
    return Army("Test", "UCM", limit, tuple(ArmyBattlegroup("G", tuple(group)) for group in groups))


def faults(tried, rules):
    return "; ".join(map(str, army_faults(tried, HouseRules(**rules))))


@changes("", small_table_points=(950, "1000 points are meant for a 72×48 table"))
def test_the_table_goes_by_the_points(rules, expected):
    warning = table_warning(MAPS.get("meridian-square"), [army(1000)] * 2, HouseRules(**rules))
    assert warning.partition(" (")[0] == expected
    assert field_setup(rules=HouseRules(**rules)).table.width == (72 if expected else 48)


@changes(
    "",
    least_transport_load=(
        75,
        "G: each Condor Dropship must start at least three quarters full, and one is 50% full (1.11)",
    ),
)
def test_a_transport_starts_with_the_least_load(rules, expected):
    assert (
        faults(army(1000, [line("Condor", 1, line("Bear", 1, line("Legionnaires", 3)))]), rules) == expected
    )


@changes(
    "The gates have room for 18, and what starts in holding takes 6, under half (1.11)",
    least_transport_load=(30, ""),
)
def test_gates_start_with_the_least_load_in_holding(rules, expected):
    assert faults(army(1000, [line("Gaia", 1, line("Tomahawk", 3))]), rules) == expected


@changes(["a1.1", "a1.1", "a2.1", "a2.1"], least_transport_load=(25, ["a1.1", "a1.1", "a1.1", "a2.1"]))
def test_a_shared_squad_is_spread_out_only_if_its_transports_need_it(rules, expected):
    shared = army(1000, [line("Condor", 2, line("Sabre", 4))])
    table, scenario = MAPS.get("meridian-square"), SCENARIOS.get(QUICK_SCENARIO)
    assert (
        sorted(make_setup(table, [shared] * 2, scenario, HouseRules(**rules)).squads["a3"].aboard) == expected
    )


@changes(False, least_transport_load=(30, True))
def test_the_builder_offers_the_transports_that_the_least_load_allows(rules, expected):
    tanks, cards = army(1000, [line("Sabre", 3)]), [card for _, card in CARDS]
    choices = transport_assignment.transport_choices(tanks, (0, 0), cards, HouseRules(**rules))
    assert any(choice.army.at((0, 0)).card.short == "Albatross" for choice in choices) == expected


@changes(
    "Lancers has 3 squads, counting the Auxiliary Archangel, and the limit is 2 (1.11.2)",
    all_auxiliaries_are_free=(True, ""),
)
def test_a_fast_mover_counts_as_a_squad_unless_all_auxiliaries_are_free(rules, expected):
    assert faults(read_list(THREE_SQUADS, rules=STANDARD).army, rules) == expected


@pytest.mark.parametrize("set_up", [battle_setup, field_setup])
def test_a_battle_judges_its_armies_under_its_own_rules(set_up):
    armies = THREE_SQUADS, "scourge-1000"
    with pytest.raises(InputError, match=r"(?s)Lancers has 3 squads.*House rules have a switch"):
        set_up(armies=armies)
    squads = set_up(armies=armies, rules=HouseRules(all_auxiliaries_are_free=True)).squads
    assert "Archangel" in [squad.unit.short for squad in squads.values()]
    with pytest.raises(InputError, match="over a quarter of 1000") as refused:
        set_up(armies=armies, rules=HouseRules(battlegroup_divisor=4))
    assert "would be legal" not in str(refused.value)


@changes(
    (1, 2, 3),
    rare_squads=(0, (0, 2, 3)),
    rare_squads_medium=(1, (1, 1, 3)),
    rare_squads_large=(4, (1, 2, 4)),
    rare_medium_points=(750, (2, 2, 3)),
    rare_large_points=(1500, (1, 3, 3)),
)
def test_rare_squads_go_by_the_size_of_the_game(rules, expected):
    def most(limit):
        return sum(not faults(army(limit, *[[line("Archangel")]] * count), rules) for count in range(1, 5))

    assert (most(750), most(1500), most(2000)) == expected


@changes("", battlegroup_divisor=(4, "G costs 315, over a quarter of 1000 (1.11.1)"))
def test_a_battlegroup_costs_at_most_a_share_of_the_limit(rules, expected):
    assert faults(army(1000, [line("Sabre", 9)]), rules) == expected


@changes(
    ((4, 2), (5, 3), (5, 4)),
    small_army_points=(1000, ((5, 3), (5, 3), (5, 4))),
    small_army_battlegroups=(3, ((3, 2), (5, 3), (5, 4))),
    small_army_squads=(3, ((4, 3), (5, 3), (5, 4))),
    medium_army_points=(1300, ((4, 2), (5, 4), (5, 4))),
    medium_army_battlegroups=(6, ((4, 2), (6, 3), (5, 4))),
    medium_army_squads=(1, ((4, 2), (5, 1), (5, 4))),
    large_army_battlegroups=(7, ((4, 2), (5, 3), (7, 4))),
    large_army_squads=(6, ((4, 2), (5, 3), (5, 6))),
)
def test_the_most_battlegroups_and_squads_go_by_the_size_of_the_army(rules, expected):
    def most(limit):
        groups = sum(not faults(army(limit, *[[FOOT]] * count), rules) for count in range(1, 9))
        return groups, sum(not faults(army(limit, [FOOT] * count), rules) for count in range(1, 9))

    assert (most(1250), most(1500), most(2000)) == expected


@changes([], large_army_points=(1750, ["The rules stop at 1750 points, so the limits for that size apply"]))
def test_an_army_beyond_the_largest_size_gets_a_notice(rules, expected):
    assert [notice.text for notice in army_warnings(army(2000, [FOOT]), HouseRules(**rules))] == expected


@changes(2, all_auxiliaries_are_free=(True, 3), small_army_squads=(3, 3))
def test_an_imported_list_is_grouped_as_the_rules_allow(rules, expected):
    typed = "1000 points\n3 Sabres + 3 Rapiers + Archangel Interceptor\n" + "2 Legionnaires\n" * 3
    imported = read_pasted(typed, rules=HouseRules(**rules)).army
    assert is_legal(imported, HouseRules(**rules))
    assert max(len(group.entries) for group in imported.battlegroups) == expected


@changes(
    (4, 5, 7),
    slow_move=(4, (3, 5, 7)),
    slow_move_cut=(0.5, (4, 5.5, 7)),
    fast_move=(5, (4, 4, 7)),
    fast_move_cut=(3, (4, 5, 6)),
)
def test_ground_moves_are_cut(rules, expected):
    for name, move in zip(("Sabre", "Katana", "Hunter"), expected, strict=True):  # printed as 4, 6 and 9
        stage = Stage(**rules).place("a", name, (20, 20)).start()
        assert [stage.try_move((20, 20 + far)) is None for far in (move, move + 0.01)] == [True, False]


def face_to_face(shooter, target, rules, gap=8):
    return Stage(**rules).place("a", shooter, (5, 10)).place("b", target, (5 + gap, 10)).start()


@changes(5, armour_cut=(7, 3))
def test_the_armour_cut_changes_the_roll_to_damage(rules, expected):
    attack = face_to_face("Sabre", "Sabre", rules).pick("stay").attack("a.1", 0, "b.1")
    assert attack.damage_roll_needed(1) == expected
    shown = unit_card(unit("Sabre", rules=HouseRules(**rules)), HouseRules(**rules))
    assert (dict(shown.stats)["Armour"], shown.originals) == (str(5 + expected), (("Armour", "15", "10.2"),))


def missiles_of(stage):
    return [i for i, weapon in enumerate(stage.now.unit("a.1").armament) if weapon.name == "Missile"]


@changes((1, 2), condor_missiles=(3, (3, 2)), albatross_missiles=(0, (1, 0)))
def test_dropships_fire_as_many_missiles_as_they_gain(rules, expected):
    def dice_rolled(name):
        stage = Stage(**rules).place("a", name, (5, 10)).place("b", "Sabre", (13, 10))
        stage.start(dice=[1] * 4).pick("stay")
        if shots := [("a.1", i, "b.1") for i in missiles_of(stage)]:
            stage.fire(*shots)
        return stage.dice_rolled

    assert (dice_rolled("Condor"), dice_rolled("Albatross")) == expected


@changes(
    (1, 3, 4),
    missile_shots=(2, (2, 3, 4)),
    missile_accuracy=(4, (1, 4, 4)),
    missile_energy=(9, (1, 3, 2)),
)
def test_the_missiles_attack(rules, expected):
    stage = face_to_face("Condor", "AA Gun Wagon", rules).pick("stay")
    attack = stage.attack("a.1", missiles_of(stage)[0], "b.1")
    assert (attack.shots, attack.hit_on, attack.damage_roll_needed(1)) == expected


@changes((36, 9), missile_range=(20, (20, 9)), missile_countered_range=(12, (36, 12)))
def test_the_missiles_ranges(rules, expected):
    def can_fire(target, gap):
        stage = face_to_face("Condor", target, rules, gap).pick("stay")
        return (
            stage.game.decision is not None
            and stage.asked.startswith("shoot")
            and (stage.try_fire(("a.1", missiles_of(stage)[0], "b.1")) is None)
        )

    for target, reach in zip(("AA Gun Wagon", "Sabre"), expected, strict=True):  # only a Sabre counters it
        assert [can_fire(target, gap) for gap in (reach, reach + 0.01)] == [True, False]


@changes(True, missile_move_fire=(5, False))
def test_the_missile_fires_only_after_a_short_flight(rules, expected):
    stage = face_to_face("Condor", "Sabre", rules, gap=12).move((11, 10))
    is_shooting = stage.game.decision is not None and stage.asked.startswith("shoot")
    assert (is_shooting and stage.try_fire(("a.1", missiles_of(stage)[0], "b.1")) is None) == expected


def test_the_army_pdf_names_its_house_rules_and_has_their_figures():
    def printed(rules):
        data = army_pdf(army(1000, [line("Condor", 1, line("Sabre", 3))]), rules)
        return PdfReader(io.BytesIO(data)).pages[0].extract_text()

    club = printed(HouseRules(name="Club", missile_range=30))
    assert "House rules: Club" in club
    assert "Full range of the missile: 30″ (usually 36″)" in club
    assert "30″ / 9″" in club
    usual = printed(STANDARD)
    assert "36″ / 9″" in usual
    assert "House rules" not in usual


def test_the_army_and_units_commands_take_house_rules(eggzone, tmp_path):
    club = tmp_path / "club.toml"
    club.write_text(
        'name = "Club"\n[rules]\nall_auxiliaries_are_free = true\narmour_cut = 6', encoding="utf-8"
    )
    refused = eggzone("army", "check", THREE_SQUADS)
    assert refused.status == 1
    assert "Lancers has 3 squads" in refused.err
    assert "House rules have a switch" in refused.err and "have a switch" not in refused.out
    checked = eggzone("army", "check", THREE_SQUADS, "--house-rules", club, "--json").json
    assert (checked["legal"], checked["house_rules"]["name"]) == (True, "Club")
    written = eggzone("army", "write", THREE_SQUADS, tmp_path / "a.pdf", "--house-rules", club)
    assert "not legal" not in written.out
    assert "House rules: Club" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    units = eggzone("units", "--faction", "UCM", "--house-rules", club, "--json").json["units"]
    assert next(entry["armour"] for entry in units if entry["name"] == "Sabre Tank") == 9


def test_simulate_says_why_it_cannot_compare_an_army_that_only_house_rules_allow(eggzone):
    armies = f"{THREE_SQUADS},scourge-1000"
    ran = eggzone("simulate", "--armies", armies, "--option", "all-auxiliaries-are-free", "--compare")
    assert ran.status == 1
    assert "--compare also plays under the standard rules" in ran.err
    assert "Lancers has 3 squads" in ran.err
