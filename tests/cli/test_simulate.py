import json
import os
import signal
import subprocess
import sys
import time

import pytest
from msgspec import structs

from game import load_game
from game.bot.simulation import GameResult, Series
from game.systems.eggzone.rules.house_rules import HouseRules


@pytest.fixture
def short(tmp_path):
    """The flags for a game of one turn."""
    scenario = tmp_path / "short.toml"
    scenario.write_text(
        'format = 1\nname = "Short"\ndescription = ""\nturns = 1\nfocal_points = [[0.5, 0.5]]\n',
        encoding="utf-8",
    )
    return "--scenario", scenario, "--armies", "phr-750,phr-750"


@pytest.fixture
def rigged(monkeypatch):
    """Games that take no time: the first army wins them all, but for a bug at 13 and a Ctrl-C at 99."""

    def play(series, seed):
        if seed in (13, 99):
            raise KeyError("a1.1") if seed == 13 else KeyboardInterrupt
        own = series.assignment_for(seed)
        seats, armies = (own.seat, 1 - own.seat), (own.army, 1 - own.army)
        game = GameResult(
            seed, own.army, "By 1 VP to 0.", 6, (1, 0), [], seats, armies, int(not own.has_first_edge), 0, []
        )
        return structs.replace(game, vp=(0, 1)) if own.army else game

    monkeypatch.setattr(Series, "play", play)


def test_the_summary_finds_what_decides_the_games(eggzone, rigged):
    flags = "simulate", "--seed", 20, "--games", 20, "--armies", "ucm-750,ucm-750"
    summary = eggzone(*flags, "--swap", "--json").json["summary"]
    assert [key for key in summary if key.startswith("by_") and summary[key]["beyond_chance"]] == ["by_army"]
    assert summary["by_army"]["records"] == [
        {"name": "UCM Patrol (1)", "wins": 20, "draws": 0, "losses": 0, "rate": 1, "interval": [0.8389, 1]},
        {"name": "UCM Patrol (2)", "wins": 0, "draws": 0, "losses": 20, "rate": 0, "interval": [0, 0.1611]},
    ]
    assert summary["averages"] == {"VP": [0.5, 0.5]}
    text = eggzone(*flags, "--swap").out
    assert "Army: UCM Patrol (1) leads by 20 to 0, which is more than chance" in text
    assert ("Table side: level." in text, "Seed" in text) == (True, False)
    unswapped = eggzone(*flags, "--each").out
    assert ("always went with one player" in unswapped, unswapped.count("Seed")) == (True, 20)


def test_a_broken_game_is_named_and_the_run_goes_on(eggzone, rigged):
    ran = eggzone("simulate", "--seed", 12, "--games", 3, "--json")
    document = json.loads(ran.out)
    assert (ran.status, [game["seed"] for game in document["games"]]) == (1, [12, 14])
    assert [game["seed"] for game in document["summary"]["broken"]] == [13]
    assert ran.err.startswith("eggzone: Seed 13 broke at test_simulate.py")


@pytest.mark.parametrize(("seed", "line"), [(97, "after 2 games of 50"), (99, "after 0 games of 50")])
def test_an_interrupted_run_prints_what_has_finished(eggzone, rigged, seed, line):
    ran = eggzone("simulate", "--seed", seed, "--games", 50)
    assert (ran.status, line in ran.out, ran.err) == (130, True, "")


def test_options_and_edges_reach_the_game(eggzone, short, tmp_path):
    flags = "--option", "each-flame-burns", "--no-cards", "--edges", "in-turn", "--save-dir", tmp_path
    games = eggzone("simulate", *short, *flags, "--games", 2, "--json").json["games"]
    assert [(game["north"], game["seats"]) for game in games] == [(1, [0, 1]), (0, [0, 1])]
    setup = load_game(tmp_path / "game-1.eggsave").setup
    assert (setup.rules, setup.deck) == (HouseRules(each_flame_burns=True), ())


@pytest.mark.skipif(os.name == "nt", reason="it signals a process group")
def test_ctrl_c_stops_every_worker_and_leaves_the_json_whole(short, tmp_path):
    flags = *short, "--games", "1000", "--jobs", "2", "--save-dir", tmp_path, "--json"
    with subprocess.Popen(
        [sys.executable, "-m", "game", "simulate", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as run:
        while run.poll() is None and not (tmp_path / "game-2.eggsave").exists():
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate()  # which would wait for any worker that still held the pipes
    document = json.loads(out)
    assert (run.returncode, err, document["summary"]["interrupted"]) == (130, b"", True)
    assert 0 < len(document["games"]) == document["summary"]["games"] < 1000
