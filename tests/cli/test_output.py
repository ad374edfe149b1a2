"""The commands keep whatever they replace, and say what they did in text that survives a pipe."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from game import new_game, save_game
from game.systems.eggzone.files.library import ARMIES
from tests.paths import ROOT
from tests.systems.eggzone.staging import Stage

SAVE = ROOT / "tests" / "fixtures" / "save-1.eggsave"


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("Club Table.tmx", ["setup", "--out"]),
        ("club.tmx", ["setup", "--json", "--out"]),
        ("plan.pdf", ["map", "sheet", "meridian-square"]),
        ("game.png", ["show", SAVE, "--png"]),
        ("cards.pdf", ["army", "write", "ucm-750"]),
        ("army.toml", ["army", "write", "ucm-750"]),
    ],
)
def test_a_file_that_is_replaced_is_kept_and_the_command_says_where(eggzone, tmp_path, name, command):
    (path := tmp_path / name).write_bytes(b"mine")
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / name).write_bytes(b"older")
    ran, kept = eggzone(*command, path), tmp_path / "old" / f"{path.stem}-2{path.suffix}"
    assert (ran.status, kept.read_bytes(), (tmp_path / "old" / name).read_bytes()) == (0, b"mine", b"older")
    assert path.stat().st_size > 100
    assert str(kept) in (ran.err if "--json" in command else ran.out)


def test_a_folder_is_never_set_aside_for_a_file(eggzone, tmp_path):
    (tmp_path / "maps.tmx").mkdir()
    assert eggzone("setup", "--out", tmp_path / "maps.tmx").status == 1
    assert (tmp_path / "maps.tmx").is_dir()


def test_simulate_keeps_the_saves_that_it_replaces(eggzone, tmp_path):
    (tmp_path / "game-0.eggsave").write_bytes(b"mine")
    ran = eggzone("simulate", "--game", "deathzap", "--save-dir", tmp_path, "--json")
    assert (len(ran.json["games"]), (tmp_path / "old" / "game-0.eggsave").read_bytes()) == (1, b"mine")
    assert f"1 earlier save, now kept in {tmp_path / 'old'}" in ran.err


def test_show_opens_a_save_whose_step_a_changed_rule_refuses_with_a_notice(eggzone, tmp_path):
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10)).start().move((14, 10))
    save_game(stage.game, path := tmp_path / "old.eggsave")
    data = json.loads(path.read_bytes())
    data["step"]["inputs"][0]["answer"]["routes"][0]["path"] = [[10, 10], [19, 19]]
    path.write_text(json.dumps(data), encoding="utf-8")
    ran = eggzone("show", path, "--json")
    assert "over 4″" in ran.json["notice"]
    assert ran.json["notice"] in ran.err


def test_a_players_army_is_not_shadowed_by_a_shipped_one_of_its_name(eggzone, home):
    (home / "armies").mkdir(parents=True)
    shutil.copy(ARMIES.find("phr-750"), mine := home / "armies" / "UCM-1000.toml")
    ran = eggzone("army", "check", "ucm-1000", "--json")
    assert (ran.json["faction"], str(mine) in ran.err) == ("PHR", True)
    assert new_game().scene.sides[0].name == "UCM"  # the quick battle keeps its own


def test_a_pipe_gets_inches_whatever_its_code_page():
    command = [sys.executable, "-m", "game", "rules", "5.3"]
    ran = subprocess.run(
        command, capture_output=True, cwd=ROOT, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "4″" in ran.stdout.decode("utf-8")
