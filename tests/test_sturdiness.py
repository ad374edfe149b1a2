"""What the trials of tools/sturdiness.py have found, and a taste of each, so that they keep working."""

import json

import pytest

from game import InputError, load_game, save_game
from tests.paths import ROOT


@pytest.fixture(autouse=True)
def tools(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")


@pytest.mark.parametrize("ruleset", ["field-setup", "deathzap", "deadzone"])
def test_a_save_whose_table_has_no_room_to_set_up_is_refused(tmp_path, ruleset):
    from stress.games import play_randomly

    save_game(play_randomly(ruleset, 1, 0), path := tmp_path / "game.eggsave")
    data = json.loads(path.read_text(encoding="utf-8"))
    data["setup"]["table"]["width"] = 4
    path.write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(InputError, match=r"game\.eggsave.*damaged.*(need|must be)"):
        load_game(path)


def test_an_autosave_tells_of_a_full_disk_and_then_catches_up():
    from stress import disk

    disk.try_job(disk.JOBS["autosave of deadzone"], disk.DISKS["full"], seed=0)


def test_the_monkey_reports_an_exception_with_its_seed(monkeypatch):
    from stress import monkey

    monkeypatch.setattr(monkey, "OPENINGS", {"title": lambda app, _: None})
    monkeypatch.setattr("game.app.window.App._handle", lambda *_: 1 / 0)
    assert monkey.run(7, wanted=1).failures == ["seed 7 (title): ZeroDivisionError('division by zero')"]
