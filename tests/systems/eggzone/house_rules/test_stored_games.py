"""Saves and plans keep their rules, and older ones open with the readings that they were started under."""

import json
import shutil
from itertools import islice

import pytest

from game import InputError, load_game, save_game
from game.bot.playout import make_players, play_out
from game.match.autosave import Autosave
from game.records import replace
from game.systems.eggzone.files.plans import read_plan
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from tests.paths import FIXTURES

CLUB = HouseRules(name="Thursday club", hot_zone=6, cover_penalty=1, each_flame_burns=False)
EARLIER = HouseRules(
    name="Earlier readings",
    all_auxiliaries_are_free=True,
    areas_count_whole=True,
    deal_useless_cards=True,
    each_flame_burns=False,
    finds_score_once=True,
    landed_aircraft_score=False,
    one_model_is_enough=True,
    passengers_walk_in=True,
)


def play_on(game, decisions=10):
    assert len(list(islice(play_out(game, make_players(["random"] * 2, 0)), decisions))) == decisions


def copy_with(name, tmp_path, **setup):
    data = json.loads((FIXTURES / name).read_bytes())
    data["setup"] |= setup
    (path := tmp_path / name).write_text(json.dumps(data), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["save-3.eggsave", "autosave-3"])
def test_saves_of_format_3_open_whole_and_play_on(name):
    game = load_game(FIXTURES / name)
    assert (game.setup.rules, game.decision.prompt.key, len(game.history)) == (CLUB, "shoot a1", 16)
    play_on(game)


def test_plans_of_both_formats_open_with_their_rules():
    assert read_plan(FIXTURES / "plan-2.eggplan").now.rules == CLUB
    assert read_plan(FIXTURES / "plan-1.eggplan").now.rules == EARLIER


@pytest.mark.parametrize(
    "switch", ["only_transports_enter", "save_per_damage_point", "every_search_counts", "each_flame_burns"]
)
def test_an_older_save_keeps_each_switch_that_it_had_on_and_still_does_when_saved_again(switch, tmp_path):
    game = load_game(copy_with("finished-2.eggsave", tmp_path, options={switch: True}))
    save_game(game, path := tmp_path / "again.eggsave")
    assert load_game(path).setup.rules == game.setup.rules == EARLIER.with_values({switch: True})


@pytest.mark.parametrize(
    ("name", "winner", "vp", "switch"),
    [
        ("finished-2.eggsave", 0, (2, 0), "finds_score_once"),
        ("finished-2.eggsave", 0, (2, 0), "areas_count_whole"),
        ("finished-field-2.eggsave", None, (0, 0), "landed_aircraft_score"),
    ],
)
def test_a_finished_game_keeps_a_result_that_todays_reading_would_change(name, winner, vp, switch):
    game = load_game(FIXTURES / name)
    assert (game.outcome.winner, game.scene.vp) == (winner, vp)
    today = replace(game.setup, rules=EARLIER.with_values({switch: getattr(STANDARD, switch)}))
    assert game.ruleset.scene(game.ruleset.view(today, game.now.state)).vp != vp


def test_an_older_autosave_that_is_played_on_keeps_its_readings(tmp_path):
    folder = shutil.copytree(FIXTURES / "autosave-1", tmp_path / "autosave-1")
    autosave = Autosave.resumed(tmp_path, game := load_game(folder))
    play_on(game)
    autosave.write(game)
    loaded = load_game(folder)
    assert (autosave.folder, loaded.setup.rules, loaded.now.state) == (folder, EARLIER, game.now.state)


@pytest.mark.parametrize(
    "rules", [{"lead_per_vp": 0}, {"hot_zone": "far"}, {"wreck_burns_roll": 5}, {"hot": 6}]
)
def test_a_save_with_an_impossible_value_is_refused_by_its_key(rules, tmp_path):
    with pytest.raises(InputError, match=f"damaged.*{next(iter(rules))}"):
        load_game(copy_with("save-3.eggsave", tmp_path, rules=rules))
