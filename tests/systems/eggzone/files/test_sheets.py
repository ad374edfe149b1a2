import csv
import io
import re
import shutil
import zipfile

import openpyxl
import pytest
from openpyxl import load_workbook

from game import load_game, new_game, save_game
from game.errors import InputError
from game.systems.eggzone.files.house import data_in_use, house_path, save_house_data, standard_data
from game.systems.eggzone.files.sheets.export import export_files
from game.systems.eggzone.files.sheets.loading import load_sheets
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from tests.paths import FIXTURES

UNITS = [
    ["Faction", "Name", "Type", "Points", "Move", "Countermeasures", "Armour", "DP", "Carried as", "Special"],
    ["UCM", "Mule", "Tank", "30", "4.5", "A, E+1", "13", "2", "3 Tank", "Resilient, Rare"],
]
WEAPONS = "Unit,Weapon,Shots,Accuracy,Energy,Arc\nMule,Kick,2,3+,8,r\n"


def written(tmp_path, text, name="mine.csv", encoding="utf-8"):
    (path := tmp_path / name).write_bytes(text.encode(encoding))
    return path


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def export(tmp_path, name, figures=None):
    files = export_files(figures or standard_data(), tmp_path / name)
    for path, data in files.items():
        path.write_bytes(data)
    return list(files)


def load(*paths):
    return load_sheets(paths, standard_data()).game_data


@pytest.mark.parametrize("name", ["all.xlsx", "all.csv"])
def test_an_export_loads_back_the_same_and_formulas_stay_text(tmp_path, name):
    assert load_sheets(export(tmp_path, name), standard_data()) == (standard_data(), [])
    house = load(
        written(
            tmp_path,
            as_csv(
                [["Name", "Global", "Sphere"], ["=1+1", "@SUM(A1)", "+1 to hit"], ["''=x", "-2 armour", ""]]
            ),
        )
    )
    assert house.deck == (CommandCard("=1+1", "@SUM(A1)", "+1 to hit"), CommandCard("'=x", "-2 armour", ""))
    files = export(tmp_path, name, house)
    assert load(*files) == house
    if name.endswith("csv"):
        assert files[-1].read_text(encoding="utf-8-sig").splitlines()[1] == "'=1+1,1,'@SUM(A1),'+1 to hit"
    else:
        cell = load_workbook(files[0])["Cards"]["A2"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_workbook_is_edited_and_added_to(tmp_path):
    (path,) = export(tmp_path, "all.xlsx")
    book = load_workbook(path)
    next(row for row in book["Units"].rows if row[1].value == "Immortals")[4].value = 33
    book["Units"].append(["phr", "Ox", None, "walker", 40, 6, None, "A", 14, 2])
    book["Units"].insert_rows(1, 2)
    book["Units"]["A1"] = "Club figures"
    book["Options"].append(["PHR", "Ox", "Horns", None, None, 5])
    book["Weapons"].append(["PHR", "ox", "Horn", "horns", 2, "F", 1, 1, None, 1, 2, 9])
    book["Cards"].append(["=Ambush", 2, "Draw 3 cards", "Redeploy a squad."])
    book.create_sheet("Notes").append(["to do"])
    book.save(path)
    house, passed_over = load_sheets([path], standard_data())
    ox = convert(house.cards["PHR", "Ox"], STANDARD, ["Horns"])
    assert (ox.points, ox.move, ox.armour, ox.radius, ox.art[:3], len(ox.weapons)) == (
        45,
        5,
        9,
        0.8,
        "phr",
        2,
    )
    assert convert(house.cards["PHR", "Immortals"], STANDARD).points == 33  # and not the chart's 30
    assert (
        house.deck[30:]
        == (CommandCard("=Ambush", PrintedEffect(EffectKind.DRAW, 3), "Redeploy a squad."),) * 2
    )
    assert (len(house.changes_from(standard_data())), passed_over) == (
        3,
        [f"{path}, sheet “Notes”: no known table"],
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (as_csv(UNITS, ";").replace("4.5", "4,5"), "utf-8-sig"),
        (as_csv(UNITS, "\t"), "utf-16"),
        (
            "sep=;\r\nClub units, 2026;;\r\n;;\r\n" + as_csv(UNITS, ";").replace("\r\n", "\r\n;;;\r\n"),
            "cp1252",
        ),
        (as_csv(UNITS).lower().replace("mule", "Mule"), "utf-8"),
        (
            as_csv([row[::-1] for row in UNITS]).upper().replace("MULE", "Mule").replace(",30,", ",30.0,"),
            "utf-8",
        ),
        (as_csv([["", *(f" {cell} " for cell in row), ""] for row in UNITS]).replace("4.5", "4.5″"), "utf-8"),
    ],
)
def test_a_sheet_reads_the_same_however_it_is_saved(tmp_path, text, encoding):
    weapons = written(tmp_path, WEAPONS, "weapons.csv")
    clean = load(weapons, written(tmp_path, as_csv(UNITS), "clean.csv"))
    mule = clean.cards["UCM", "Mule"]
    assert (mule.move, mule.active, mule.evasion, mule.special, mule.weapons[0].arc) == (
        4.5,
        True,
        1,
        ("Resilient", "Rare"),
        "R",
    )
    assert load(weapons, written(tmp_path, text, encoding=encoding)) == clean


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            "Title\n\nName,Points\nSabre Tank,lots",
            r"row 4, column B \(Points\): “lots” is not a whole number",
        ),
        ("Name;Points\nSabre Tank;1,000", r"row 2, column B \(Points\).*thousands or decimals"),
        ("Name,Move\nSabre Tank,4,5", "row 2, column C: “5” has no heading"),
        ("Name,DP\nSabre Tank,\nBear APC,0", r"(?s)row 2, column B \(DP\).*row 3, column B \(DP\)"),
        ("Name,DP\nSabre Tank,2\nsabre tank,3", r"row 3, column A \(Name\).*already in row 2"),
        ("Name,DP,dp\nSabre Tank,2,3", "row 1, column C: a second"),
        ("Faction,Name,DP\nUCM,Mule,2", r"row 2, column B \(Name\): there is no “Mule”"),
        ("Faction,Name,DP\nScurge,Hunter Tank,2", r"row 2, column A \(Faction\).*Did you mean “Scourge”"),
        ("Name,DP\nEAA Columbus Battlewalker,2", "row 2, column Faction: say which"),
        ("Name,Special\nSabre Tank,Fast", r"row 2, column B \(Special\): only an Aircraft"),
        ("Name,Special\nSabre Tank,Flame", r"row 2, column B \(Special\).*not a rule for a unit"),
        ("Faction,Unit,Weapon\nUCM,Mule,Kick", r"row 2, column B \(Unit\): there is no “Mule”"),
        ("Unit,Weapon,Shots\nSabre Tank,Kick,2", "row 2, column Accuracy"),
        ("Unit,Option\nKatana Light Tank,Flamethrower", r"row 2, column B \(Option\).*Twin Cannon"),
        ("Name;Points\nSabre;40", "Did you mean “Sabre Tank”"),
        ("Faction,Name,Type\nUCM,Mule,Tank", "row 2, column Points: a new row needs"),
        ("Name,Carries\nCondor Dropship,6 Panzers", "no unit is carried as “Panzers”"),
        ("Name,Points\nEden's Dinosaur - Savager Laser Barge,124", "include the commander"),
        ("Name,Copies,Effect\nJig,0,Dance", "has no cards"),
        ("Name,Global\nBlank,", r"row 2, column B \(Global\)"),
    ],
)
def test_a_fault_names_its_sheet_row_and_column(tmp_path, text, complaint):
    with pytest.raises(InputError, match=complaint) as refusal:
        load(written(tmp_path, text))
    assert "mine.csv, sheet “mine”, row" in str(refusal.value)


def test_what_is_oversized_or_no_sheet_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 20_000_001)
    with zipfile.ZipFile(tmp_path / "odd.xlsx", "w") as archive:
        archive.writestr("a.txt", "a")
    for path, complaint in {
        tmp_path / "big.xlsx": "over 20 MB unpacked",
        tmp_path / "odd.xlsx": "not a readable",
        written(tmp_path, "Name,DP\n" + "a,1\n" * 20_000, "long.csv"): "over 20000 rows",
        written(tmp_path, "milk,eggs\n1,2"): "no table",
    }.items():
        with pytest.raises(InputError, match=f"{path.name}.*{complaint}"):
            load(path)


def test_house_data_applies_to_new_games_and_a_save_keeps_its_own(tmp_path):
    save_house_data(
        load(
            written(tmp_path, "Name,DP\nSabre Tank,2"),
            written(tmp_path, "Name,Global\nJig,Dance.", "deck.csv"),
        )
    )
    save_game(new_game(), tmp_path / "game.eggsave")
    save_house_data(standard_data())
    setup = load_game(tmp_path / "game.eggsave").setup
    assert (setup.squads["a2"].unit.dp, setup.deck, data_in_use()) == (
        2,
        (CommandCard("Jig", "Dance.", ""),),
        standard_data(),
    )
    assert [path.name for path in house_path().with_name("old").iterdir()] == ["house.json"]


def test_house_data_of_format_1_opens_whole(home):
    home.mkdir()
    shutil.copy(FIXTURES / "house-1.json", house_path())
    mule = convert(data_in_use().cards["UCM", "Mule"], STANDARD, ["Shoes"])
    assert (mule.points, mule.move, mule.passive_save, [weapon.name for weapon in mule.weapons]) == (
        35,
        4.5,
        5,
        ["Kick"],
    )
    assert convert(data_in_use().cards["Scourge", "Prowler Spider Drone"], STANDARD).points == 12
    assert data_in_use().deck == (CommandCard("Jig", PrintedEffect(EffectKind.DRAW, 2), "Dance."),) * 2


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("Name,Carries\nCondor Dropship,6 tanks", []),
        ("Name,Countermeasures\nHunter Tank,E+3", ["Scourge, Hunter Tank: active yes → no, evasion 2 → 3"]),
        (
            "Unit,Weapon,Energy\nSabre Tank,Avenger Railgun,11",
            ["UCM, Sabre Tank: Avenger Railgun energy 10 → 11, loses Gatling Gun"],
        ),
        ("Name,Points,Own price\nImmortals,35,yes", ["PHR, Immortals: own price no → yes"]),
    ],
)
def test_each_change_is_told_with_its_figures(tmp_path, text, changes):
    assert load(written(tmp_path, text)).changes_from(standard_data()) == changes


def test_a_hidden_sheet_is_passed_over(tmp_path):
    book = load_workbook(path := export(tmp_path, "all.xlsx")[0])
    book.copy_worksheet(book["Cards"]).sheet_state = "hidden"
    book.save(path)
    assert load_sheets([path], standard_data()) == (
        standard_data(),
        [f"{path}, sheet “Cards Copy”: it is hidden"],
    )


def test_a_workbook_gives_what_its_cells_show(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Points", "Doubt"], ["Sabre Tank", "=50*1.1", '=IF(1,"","x")']):
        book.active.append(row)
    book.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path := tmp_path / "a.xlsx", "w") as calculated:
        for name in source.namelist():  # as a spreadsheet saves it, with each formula's result
            data = re.sub(rb"(50\*1.1</f>)<v ?/?>(</v>)?", rb"\1<v>55.00000000000001</v>", source.read(name))
            calculated.writestr(name, data.replace(b'<c r="C2"', b'<c r="C2" t="str"'))
    (typed := tmp_path / "a.csv").write_text("Name,Points\nSabre Tank,55.00000000000001", encoding="utf-8")
    for sheet in (path, typed):
        assert load_sheets([sheet], standard_data()).game_data.changes_from(standard_data()) == [
            "UCM, Sabre Tank: points 35 → 55"
        ]
