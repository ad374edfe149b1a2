"""Lists as army builders, spreadsheets and people write them."""

import json

import pytest
from openpyxl import Workbook

from game.errors import InputError
from game.systems.eggzone.files.house import data_in_use, standard_data
from game.systems.eggzone.files.lists import holds_an_army
from game.systems.eggzone.files.sheets.export import export_files
from game.systems.eggzone.files.sheets.loading import load_sheets
from game.systems.eggzone.rules.army.army_limits import is_legal
from game.systems.eggzone.rules.house_rules import STANDARD
from tests.paths import TESTS
from tests.systems.eggzone.army_lists import read_list, read_pasted

CASES = TESTS / "cases" / "imports"
LISTS = [
    *CASES.glob("rosters/*.ros"),
    *CASES.glob("builder-text/*.txt"),
    CASES / "other-formats" / "new-recruit-roster.json",
]


def squads(army):
    return sorted(
        [
            entry.card.name,
            entry.models if entry.is_one_squad else 1,
            [option.name for option in entry.card.fitted_options(entry.options)],
            entry.command_value,
        ]
        for _, entry in army.walk()
        for _ in range(1 if entry.is_one_squad else entry.models)
    )


def brief(army):
    return [f"{entry.models} {entry.card.short}" for _, entry in army.walk()]


@pytest.mark.parametrize("path", sorted(LISTS), ids=lambda path: path.name)
def test_a_builders_list_is_read_from_a_file_or_from_the_clipboard(path):
    expected = json.loads(path.with_suffix(".expected.json").read_bytes())["expected"]
    for army in (read_list(path).army, read_pasted(path.read_text(encoding="utf-8")).army):
        assert {
            "legal": is_legal(army, STANDARD),
            "points": army.points,
            "unmatched": list(army.unmatched),
            "squads": squads(army),
        } == expected


@pytest.mark.parametrize("faction", standard_data().factions.values(), ids=lambda faction: faction.name)
@pytest.mark.parametrize(
    "layout",
    [
        "# ++ HQ Battlegroup ++ [90 pts]\n## Troops\n{unit} [90 pts]:\n• {count}x {model}: {kit}",
        "++ HQ Battlegroup ({faction}) [90pts] ++\n+ Scout +\n{unit} [90pts]\n. {count}x {model}: {kit}",
    ],
    ids=["New Recruit", "BattleScribe"],
)
def test_every_unit_and_option_is_read_from_a_text_export(faction, layout):
    lines, wanted = [f"{faction.name} - Test - [1000 pts]"], []
    for card in faction.units:
        for chosen in [[], *([option.name] for option in card.options)]:
            fitted = [option.name for option in card.fitted_options(chosen)]
            kit = [weapon.name for weapon in card.weapons if not weapon.option]
            kit += [name.removeprefix("Second ") for name in fitted] + ["Wheel", "Close Assault Rifles"]
            lines.append(
                layout.format(
                    faction=faction.name,
                    unit=card.name,
                    count=card.squad[0],
                    model=card.base_unit_name,
                    kit=", ".join(kit),
                )
            )
            wanted.append(
                [(card.name, card.squad[0], sorted(name.removeprefix("Second ") for name in fitted))]
            )
    for first in range(0, len(wanted), 30):  # an army has at most 50 battlegroups
        army = read_pasted("\n".join([lines[0], *lines[1 + first : 31 + first]])).army
        found = [
            (
                entry.card.name,
                entry.models,
                sorted(
                    option.name.removeprefix("Second ") for option in entry.card.fitted_options(entry.options)
                ),
            )
            for _, entry in army.walk()
        ]
        assert (sorted(found), army.unmatched) == (
            sorted(squad for (squad,) in wanted[first : first + 30]),
            (),
        )


@pytest.mark.parametrize(
    ("export", "expected", "unmatched"),
    [
        (
            "Configuration: Clash, Veteran Selection (Marine Force Recon)\n"
            "Resistance Veterans [80 pts]: 2x Resistance Veterans",
            [["Resistance Veterans", 2, ["Marine Force Recon"], 0]],
            (),
        ),
        (
            "Resistance\nSalakhan's Fighters [50 pts]:\n"
            "• 2x Salakhan's Fighters: Assault Rifles, Homemade RPGs",
            [["Resistance Fighters", 2, [], 0]],
            (),
        ),
        (
            "UCM\nWade's Armoured Fist [90pts]\n. Scimitar Heavy Tank\n"
            ". . 2x Scimitar Heavy Tank: 2x Marksman Laser",
            [["Scimitar Heavy Tank", 2, [], 0]],
            (),
        ),
        (
            "Corruptor Hiveship [80 pts]: Razorworms (Razorworms (Teeth & Claws)), Razorworm Pods\n"
            "Punisher Terror-Mech [300 pts]: Scourge Light Behemoth, Razor Hives",
            [["Corruptor Hiveship", 1, [], 0]],
            ("Punisher Terror-Mech",),
        ),
        ("3x Rapier AA Tank: Vindicator, Sabre Machine Gun", [["Rapier AA Tank", 3, [], 0]], ()),
        (
            "Rashnu Guardian Walker [90pts]: 2x Beastslayer Blade",
            [["Rashnu Guardian Walker", 1, ["Beastslayer Blade", "Second Beastslayer Blade"], 0]],
            (),
        ),
        (
            "Condor Dropship [30pts]: 3 Sabres\nHQ [120pts]: CV3 commander in a Wolf",
            [["Condor Dropship", 1, [], 0], ["Sabre Tank", 3, [], 0], ["Wolf Command LAV", 1, [], 3]],
            (),
        ),
    ],
)
def test_the_odd_corners_of_an_export_add_and_lose_nothing(export, expected, unmatched):
    army = read_pasted(export).army
    assert (squads(army), army.unmatched) == (expected, unmatched)


def test_a_headings_number_and_category_are_no_squad():
    army = read_list(CASES / "typed" / "headings.txt").army
    assert [group.name for group in army.battlegroups] == ["BG1 tanks", "BG2 troops", "BG3 air"]
    assert brief(army) == ["1 Marauder", "3 Hunter", "1 Invader", "2 Warriors", "2 Reaver"]


@pytest.mark.parametrize(
    "heading", ["Battlegroup 2 troops", "BG 2 - Troops", "Troops", "BG2 Warriors", "bg2: scouts"]
)
def test_any_such_heading_adds_nothing(heading):
    assert brief(read_pasted(f"Scourge 1000\n{heading}\n2 warriors").army) == ["2 Warriors"]


def test_a_chatty_list():
    army = read_list(CASES / "typed" / "chatty.txt").army
    command, tanks, _, heavy, _ = army.battlegroups
    assert command.name == "BG1 (command)"
    assert [(line.label, line.carries[0].label) for line in tanks.entries[:2]] == [
        ("Marauder Dropship", "3 × Hunter Tank")
    ] * 2
    assert (heavy.entries[0].label, heavy.entries[0].options) == ("Harbinger Dropship", ("Mini Arc Caster",))


def test_a_count_of_nought_is_in_neither_the_army_nor_the_report():
    imported = read_pasted((CASES / "typed" / "zero.txt").read_text(encoding="utf-8") + "0 Condors")
    matched = " ".join(words for line in imported.lines for words in line.matched)
    assert [
        name for name in ("Katana", "Gladius", "Condor") if name in f"{matched} {brief(imported.army)}"
    ] == []


@pytest.mark.parametrize(
    "typed",
    [
        *("6 Sabres\n# 2 Falcons", "<!-- 2 Falcons -->\n6 Sabres", "6 Sabres\n// 2 Falcons"),
        *("6 Sabres // 2 Falcons", "6 Sabres # 2 Falcons", "6 Sabres <!--\n2 Falcons\n-->"),
        *("# Armour\n6 Sabres", "Sabres (6/9)", "Sabres 6 of 9"),
    ],
)
def test_comments_and_the_largest_size_are_no_part_of_a_list(tmp_path, typed):
    (path := tmp_path / "list.txt").write_text(typed, encoding="utf-8")
    army = read_list(path).army
    assert (brief(army), army.unmatched) == (["6 Sabre"], ())


@pytest.mark.parametrize(("name", "points"), [("army-priced.csv", 165), ("army-rows.csv", 285)])
def test_a_sheet_that_counts_units_is_an_army_and_never_house_data(tmp_path, name, points):
    book = Workbook()
    for row in ["My list", "", *(CASES / "typed" / name).read_text(encoding="utf-8").splitlines()]:
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row.split(",")])
    book.save(workbook := tmp_path / "list.xlsx")
    for path in (CASES / "typed" / name, workbook):
        assert (holds_an_army(path), read_list(path).army.points) == (True, points)
        with pytest.raises(InputError, match="an army list, and not house data"):
            load_sheets([path], data_in_use())


def test_no_table_of_house_data_is_taken_for_an_army(tmp_path):
    files = export_files(standard_data(), tmp_path / "house.csv") | {
        tmp_path / "prices.csv": b"Name,Points\nSabre Tank,36"
    }
    for path, data in files.items():
        path.write_bytes(data)
    assert not any(map(holds_an_army, files))


def test_a_sheets_other_columns_and_ways_of_writing_a_number_change_nothing():
    army = read_pasted(
        "sep=;\nFaction;Category;Battlegroup;Unit;Qty;CV\n"
        "Scourge;Exotic;A;Wombat;2;\nScourge;Troops;A;Warriors;3,0;0\nScourge;Command;B;Despot;1E+00;3.0"
    ).army
    assert squads(army) == [["Despot Suppression Walker", 1, [], 3], ["Warriors", 3, [], 0]]
    assert (army.name, army.unmatched) == ("Scourge list", ("Wombat",))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Unit,#,Cost\nSabre Tank,6,210\nFalcon,2,70", ["6 Sabre", "2 Falcon"]),
        ("#\tUnit\tCost\n6\tSabre Tank\t210\n2\tFalcon\t70", ["6 Sabre", "2 Falcon"]),
        ("Name,How many,Points\nSabre Tank,6,210", ["6 Sabre"]),
        ("Group,Unit,Squads,Models\nA,Sabre Tank,2,3\nB,Falcon,1,2", ["3 Sabre", "3 Sabre", "2 Falcon"]),
        ("Unit;Qty;Points;Total\nSabre;3;35;105\nFalcon;;35;0", ["3 Sabre"]),
    ],
)
def test_a_sheet_may_count_in_many_ways(tmp_path, typed, expected):
    (path := tmp_path / "list.csv").write_text(typed, encoding="utf-8")
    assert (holds_an_army(path), brief(read_list(path).army)) == (True, expected)


def test_a_column_that_numbers_the_rows_counts_nothing(tmp_path):
    (path := tmp_path / "prices.csv").write_text(
        "#,Name,Points\n1,Sabre Tank,36\n2,Bear APC,16", encoding="utf-8"
    )
    assert not holds_an_army(path)


@pytest.mark.parametrize(
    ("typed", "expected", "unmatched"),
    [
        ("3 Sabres\nNot taking:\n2 Gladius\nAir:\n2 Falcons", ["3 Sabre", "2 Falcon"], ()),
        ("3 Sabres\nSubs (not taking):\n2 Gladius\nBG2: 2 Falcons", ["3 Sabre", "2 Falcon"], ()),
        ("Spare: 2 Gladius\n3 Sabres", ["3 Sabre"], ()),
        ("3 Sabres\nspare Condor\n2 Falcons", ["1 Condor", "3 Sabre", "2 Falcon"], ()),
        ("# Battlegroup 1\n## Standard\n### 6 Sabres", ["6 Sabre"], ()),
        ("2-3 Falcons", ["2 Falcon"], ("2-3",)),
        ("1 - Sabres\n2 - 3 Legionnaires\n3 - Falcons", ["3 Sabre", "3 Legionnaires", "1 Falcon"], ()),
        ("6 - Sabres\n3 - Falcons", ["6 Sabre", "3 Falcon"], ()),
        ("Armour\n3 Sabres\nFoot\n3 Legionnaires", ["3 Sabre", "3 Legionnaires"], ()),
    ],
)
def test_a_list_gains_no_unit_that_was_not_meant(typed, expected, unmatched):
    army = read_pasted(typed).army
    assert (brief(army), army.unmatched) == (expected, unmatched)


def test_a_title_may_have_a_thousands_comma_against_its_points():
    army = read_pasted("+++ Club night [1,250pts] +++\n3 Sabres").army
    assert (army.name, army.limit) == ("Club night", 1250)
