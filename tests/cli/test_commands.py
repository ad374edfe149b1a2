import json
import subprocess
import sys
import tomllib
from collections import Counter

import pygame
import pytest
from pypdf import PdfReader

from game import new_game, save_game
from tests.paths import ROOT, TESTS

SHOT = "odds", "--accuracy", 3, "--energy", 8, "--armour", 7, "--json"


@pytest.mark.parametrize(
    ("flags", "damage"),
    [
        ([], [2 / 3, 2 / 9, 1 / 9]),
        (["--cover"], [5 / 6, 1 / 9, 1 / 18]),
        (["--turn", 1, "--reaction"], [11 / 12, 1 / 18, 1 / 36]),
        (["--body-cover"], [7 / 9, 2 / 9]),
        (["--evasion", 3, "--rule", "AA-2"], [3 / 4, 1 / 6, 1 / 12]),
        (["--passive", 4], [5 / 6, 1 / 9, 1 / 18]),
        (["--rule", "resilient", "--shots", 2], [4 / 9, 4 / 9, 1 / 9]),
        (["--rule", "Destroyer 5+"], [1 / 2, 1 / 9, 7 / 18]),
        (["--rule", "Devastator-2 (Vehicle)", "--target-type", "vehicle"], [2 / 3, 0, 2 / 9, 0, 1 / 9]),
    ],
)
def test_odds(eggzone, flags, damage):
    assert eggzone(*SHOT, *flags).json["damage"] == pytest.approx(damage)


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        ([*SHOT, "--rule", "Sparkle"], 1, "Sparkle"),
        ([*SHOT, "--rule", "Devastator-2 (Infantry)"], 1, "--target-type"),
        ([*SHOT, "--shots", "many"], 2, "--shots"),
        ([*SHOT, "--rule", "Devastator-2 (Banana)"], 1, "is not one of: Infantry"),
        (["odds"], 2, "--accuracy"),
        (["simulat"], 2, "simulat"),
        (["simulate", "--players", "random"], 2, "--players"),
        (["simulate", "--players", "random,oracle"], 2, "oracle"),
        (["simulate", "--game", "chess"], 2, "chess"),
        (["simulate", "--option", "free-beer"], 2, "each-flame-burns"),
        (["simulate", "--map", "atlantis"], 1, "meridian-square"),
        (["show", "missing.eggsave"], 1, "missing.eggsave"),
        (["missing.tmx"], 1, "missing.tmx"),
    ],
)
def test_refusals_go_to_standard_error(eggzone, arguments, status, complaint):
    ran = eggzone(*arguments)
    assert (ran.status, ran.out) == (status, "")
    assert complaint in ran.err


def test_a_picture_never_replaces_a_save(eggzone, tmp_path):
    save_game(new_game(), path := tmp_path / "mine.eggsave")
    assert eggzone("show", path, "--png", path).status == 1
    assert eggzone("show", path, "--json").json["turn"] == 1


def test_simulate_is_seeded_whatever_the_jobs_and_show_agrees_with_it(eggzone, tmp_path):
    games = eggzone(
        "simulate", "--games", 2, "--seed", 40, "--jobs", 2, "--save-dir", tmp_path, "--json"
    ).json["games"]
    assert eggzone("simulate", "--seed", 41, "--json").json["games"] == games[1:]
    assert {"1.12", "3.4", "4.4.2", "5.2"} <= set(games[0]["rules_used"])

    command = [
        sys.executable,
        "-m",
        "game",
        "show",
        tmp_path / "game-40.eggsave",
        "--json",
        "--png",
        tmp_path / "it.png",
    ]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert shown == f'{{"game": "eggzone", "turn": 6, "finished": true, "vp": {games[0]["vp"]}}}\n'
    picture = pygame.image.load(tmp_path / "it.png")
    assert len({tuple(picture.get_at((x, 500))) for x in range(picture.width)}) > 50


def test_rules_prints_a_paragraph_a_section_or_a_search(eggzone):
    def numbers(*query):
        return [rule["number"] for rule in eggzone("rules", *query, "--json").json["rules"]]

    (rule,) = eggzone("rules", "8.2", "--json").json["rules"]
    assert (set(rule), rule["title"], rule["lesson"]) == (
        {"number", "title", "text", "ruling", "lesson"},
        "Falling masonry",
        "masonry",
    )
    assert (numbers("1.1"), numbers("6"), numbers("MASONRY")[0], len(numbers())) == (
        ["1.1"],
        ["6.1", "6.2", "6.3", "6.4"],
        "8.2",
        147,
    )
    assert (numbers("tech killer"), "Resilient: Never" in eggzone("rules", "resilient").out) == (
        ["1.5"],
        True,
    )
    assert numbers("hot", "landing") == numbers("hot landing") != []
    assert "Our ruling:" in eggzone("rules", "8.2").out
    assert (eggzone("rules", "99.9").status, eggzone("rules", "99.9").out) == (1, "")


@pytest.mark.parametrize(
    ("flags", "unharmed"),
    [
        (["--rule", "Area"], 1 - 3 / 6 * 4 / 6 - 2 / 6 * 2 / 6),
        (["--rule", "Strafe-2"], (1 - 3 / 6 * 4 / 6) ** 2),
        (["--rule", "Flame", "--cover", "--body-cover", "--evasion", 2], 1 - 3 / 6 * 4 / 6),
        (["--rule", "Flame", "--hull-down"], 1 - 1 / 6 * 4 / 6),
    ],
)
def test_odds_knows_the_special_rules(eggzone, flags, unharmed):
    assert eggzone("odds", "--accuracy", 4, "--energy", 7, "--armour", 5, *flags, "--json").json["damage"][
        0
    ] == pytest.approx(unharmed)


def test_units_lists_every_open_unit_as_converted(eggzone):
    units = eggzone("units", "--json").json["units"]
    assert Counter(unit["faction"] for unit in units) == {
        "UCM": 45,
        "Scourge": 41,
        "PHR": 43,
        "Shaltari": 40,
        "Resistance": 44,
    }
    assert sum(unit["scout"] for unit in units) == 15
    by_name = {unit["name"]: unit for unit in units}
    assert [
        [by_name[name][key] for key in ("points", "move", "armour", "dp")]
        for name in ("Pungari", "Raptor Spider Drone", "Corsair Interceptor")
    ] == [[15, 2, 1, 5], [10, 5, 4, 1], [40, 36, 5, 1]]
    assert [
        [(own["name"], own["energy"]) for own in by_name[name]["weapons"]]
        for name in ("Condor Dropship", "Bobcat Warstrider")
    ] == [
        [("Twin Gatling Gun", 3), ("Missile", 7)],
        [("Twin Gravity Cannons", None), ("Ion Cannon Array", 8)],
    ]
    assert len(eggzone("units", "--faction", "phr").out.splitlines()) == 44
    assert eggzone("units", "--faction", "orks")[:2] == (1, "")


@pytest.mark.parametrize(
    ("names", "figures"),
    [
        (["sabre", "Hunter Tank"], "--accuracy 1 --energy 10 --armour 8 --evasion 2"),
        (["Reapers", "condor"], "--accuracy 2 --energy 8 --armour 5 --shots 2"),
        (["Reaper", "Condor", "--landed"], "--accuracy 6 --energy 8 --armour 5 --shots 2"),
        (
            ["Rapier", "Falcon", "--reaction"],
            "--accuracy 3 --energy 7 --armour 5 --shots 3 --evasion 2 --reaction",
        ),
        (
            ["Hunter", "Hazard Suits"],
            "--accuracy 2 --energy 11 --armour 4 --rule Devastator-2 --rule Resilient",
        ),
        (
            ["Gladius", "Sabre", "--weapon", "twin avenger", "--models", "2"],
            "--accuracy 1 --energy 10 --armour 10 --shots 4",
        ),
    ],
)
def test_odds_by_names_are_those_of_the_converted_figures(eggzone, names, figures):
    expected = eggzone("odds", *figures.split(), "--json").json["damage"]
    assert eggzone("odds", *names, "--json").json["damage"] == pytest.approx(expected)


def test_odds_by_names_never_guess(eggzone):
    assert eggzone("odds", "Sabre", "Condor", "--json").json["damage"] == [1]
    assert "Raven Light Dropship” or “Raven Light Troopship" in eggzone("odds", "Raven", "Sabre").err
    assert "Did you mean “Sabre Tank”" in eggzone("odds", "Saber", "Sabre").err
    assert [
        eggzone("odds", *words).status for words in (["Sabre"], ["Sabre", "Hunter", "--energy", "9"], [])
    ] == [2] * 3


def test_army_check_prints_its_json_whether_or_not_the_list_is_legal(eggzone, tmp_path):
    (path := tmp_path / "list.txt").write_text("6 Sabres in 2 Condors\nWolf (CV2)", encoding="utf-8")
    legal = eggzone("army", "check", path, "--points", "1000", "--json").json
    assert [legal[key] for key in ("legal", "points", "faction", "problems", "unmatched")] == [
        True,
        360,
        "UCM",
        [],
        [],
    ]
    assert [(own["unit"], own["models"], own["battlegroup"][-1]) for own in legal["squads"]] == [
        ("Condor Dropship", 1, "1"),
        ("Condor Dropship", 1, "1"),
        ("Sabre Tank", 6, "1"),
        ("Wolf Command LAV", 1, "2"),
    ]
    path.write_text(path.read_text(encoding="utf-8") + "\n2 Typhoons", encoding="utf-8")
    ran = eggzone("army", "check", path, "--points", "800", "--json")
    illegal = json.loads(ran.out)
    assert (ran.status, illegal["legal"], illegal["unmatched"]) == (1, False, ["2 Typhoons"])
    assert [problem["rule"] for problem in illegal["problems"]] == ["1.11.1"]
    assert eggzone("army", "check", tmp_path / "missing.txt", "--json")[:2] == (1, "")


def test_army_write_makes_a_pdf_of_converted_cards_in_which_names_stay_text(eggzone, tmp_path):
    (path := tmp_path / "list.txt").write_text(
        "Name: <b>Red</b> {nb} (1) Tj\n3 Sabres in a Condor", encoding="utf-8"
    )
    assert eggzone("army", "write", path, tmp_path / "cards.pdf").status == 0
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "cards.pdf").pages).split())
    for words in (
        "<b>Red</b> {nb} (1) Tj",
        "4″ 10 1 35 Active",
        "armour 15 (10.2)",
        "Added by 10.3",
        "a 6 on the damage die",
    ):
        assert words in text
    assert [eggzone("army", "write", path, tmp_path / "mine.toml").status for _ in range(2)] == [0, 0]
    assert eggzone("army", "check", tmp_path / "mine.toml", "--json").json["points"] == 135


def test_house_data_is_loaded_used_and_cleared(eggzone, tmp_path):
    def price():
        return next(
            own["points"] for own in eggzone("units", "--json").json["units"] if own["name"] == "Legionnaires"
        )

    assert [eggzone("house", "export", tmp_path / "all.xlsx").status for _ in range(2)] == [0, 0]
    (path := tmp_path / "mine.csv").write_text("Name;Points\nlegionnaires;22", encoding="utf-8")
    assert eggzone("house", "load", path, "--dry-run", "--json").json["changes"] == [
        "UCM, Legionnaires: points 20 → 22"
    ]
    assert price() == 20
    eggzone("house", "load", path)
    assert price() == 22
    eggzone("house", "clear")
    assert price() == 20


def test_map_check_gives_pieces_markers_and_warnings_and_refuses_with_nothing_printed(eggzone):
    maps = TESTS / "cases" / "maps"
    found = eggzone("map", "check", maps / "05_markers_and_notes.tmx", "--json").json
    expected = json.loads((maps / "05_markers_and_notes.expected.json").read_text(encoding="utf-8"))
    assert ({key: found["terrain"][0][key] for key in expected["terrain"][0]}, found["markers"]) == (
        expected["terrain"][0],
        expected["markers"],
    )
    assert "“camera” is not known" in found["warnings"][0]
    assert eggzone("map", "check", maps / "21_refuse_a.tmx", "--json")[:2] == (1, "")


def test_map_sheet_gives_each_pieces_size_and_distances(eggzone, tmp_path):
    (path := tmp_path / "club.tmx").write_text(
        '<map width="48" height="48" tilewidth="10" tileheight="10"><objectgroup>'
        '<object name="&lt;Hut&gt; {nb}" type="building" x="400" y="55" width="50" height="30"/>'
        "</objectgroup></map>",
        encoding="utf-8",
    )
    assert [
        eggzone("map", "sheet", path, tmp_path / name).status for name in ("a.pdf", "a.PNG", "a.doc")
    ] == [0, 0, 1]
    listed = " ".join(PdfReader(tmp_path / "a.pdf").pages[1].extract_text().split())
    assert "1 <Hut> {nb} building, small 5 × 3 4 0° 3 from east 5.5 from north" in listed
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


def test_setup_rolls_a_table_and_writes_it_as_a_map(eggzone, tmp_path):
    rolled = eggzone("setup", "--seed", 7, "--size", "72X48", "--out", tmp_path / "a.tmx", "--json").json
    assert rolled == eggzone("setup", "--seed", 7, "--size", "72x48", "--json").json
    assert rolled != eggzone("setup", "--seed", 8, "--size", "72x48", "--json").json
    assert len(rolled["terrain"]) == sum([0, 1, 2, 2, 3, 4][face - 1] for face in rolled["quarter_rolls"])
    read = eggzone("map", "check", tmp_path / "a.tmx", "--json").json
    assert (read["width"], read["warnings"]) == (72, [])
    assert [own["at"] for own in read["markers"]] == [pytest.approx(at, abs=0.01) for at in rolled["markers"]]
    for piece, written in zip(rolled["terrain"], read["terrain"], strict=True):
        middle = [sum(own) / len(own) for own in zip(*piece["outline"], strict=True)]
        assert (written["kind"], written["centroid"]) == (piece["kind"], pytest.approx(middle, abs=0.01))


def test_setup_refuses_another_size_or_another_kind_of_file(eggzone, tmp_path):
    assert (
        eggzone("setup", "--size", "10x10").status,
        eggzone("setup", "--out", tmp_path / "a.txt").status,
    ) == (2, 1)


def test_the_field_set_up_has_its_rules_and_its_random_games(eggzone):
    assert [own["number"] for own in eggzone("rules", "f3", "--json").json["rules"]] == [
        "F3.1",
        "F3.2",
        "F3.3",
    ]
    (game,) = eggzone("simulate", "--game", "field-setup", "--armies", "ucm-750,phr-750", "--json").json[
        "games"
    ]
    assert {"F2.4", "F3.1", "1.16"} <= {*game["rules_used"]}


def test_the_version_is_the_projects(eggzone):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert eggzone("--version").out == f"eggzone {project['version']}\n"
