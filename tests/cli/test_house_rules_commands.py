import pytest

from game import load_game
from game.bot.simulation import GameResult, Series
from game.systems.eggzone.rules.house_rules import STANDARD
from tests.paths import FIXTURES

CLUB = FIXTURES / "house-rules-1.toml"


@pytest.fixture
def rigged(monkeypatch):
    """Games that take no time. The armies win in turn, but with a 6″ hot zone the second wins them all."""

    def play(series, seed):
        winner = 1 if series.setups[0].rules.hot_zone == 6 else seed % 2
        return GameResult(seed, winner, "Rigged.", 1, (0, 0), [], (0, 1), (0, 1), seed // 2 % 2, None, [])

    monkeypatch.setattr(Series, "play", play)


def test_house_rules_lists_every_value_with_its_default_and_range(eggzone):
    listed = {entry["key"]: entry for entry in eggzone("house", "rules", "--json").json["rules"]}
    assert {key: entry["default"] for key, entry in listed.items()} == STANDARD.values()
    hot_zone = listed["hot_zone"]
    assert (hot_zone["rule"], hot_zone["kind"], hot_zone["range"]) == ("5.3", "inches", [0, 24])
    assert all(entry["label"] for entry in listed.values())
    assert listed["only_transports_enter"]["on"] == "Only transports"


def test_house_rules_shows_a_sets_values_and_marks_its_changes(eggzone):
    arguments = "house", "rules", "5.3", "--house-rules", CLUB
    assert [(entry["value"], entry["default"]) for entry in eggzone(*arguments, "--json").json["rules"]] == [
        (6, 4),
        (3, 3),
    ]
    heading, *_, changed, unchanged = eggzone(*arguments).out.splitlines()
    assert heading.startswith("House rules: Thursday club, with 4 changes")
    assert changed.startswith("* 5.3    hot_zone = 6 ") and changed.endswith("usually 4)")
    assert unchanged.startswith("  5.3    garrison_hot_zone = 3 ")


def test_a_wrong_file_or_word_is_refused_with_the_nearest_key(eggzone, tmp_path):
    (path := tmp_path / "ours.toml").write_text("[rules]\nhot_zon = 6\n", encoding="utf-8")
    for ran in eggzone("simulate", "--house-rules", path), eggzone("house", "rules", "hotzone"):
        assert (ran.status, ran.out) == (1, "")
        assert "The nearest is hot_zone" in ran.err


def test_workers_play_under_the_rules_with_options_on_top_and_show_names_them(eggzone, tmp_path):
    (path := tmp_path / "short.toml").write_text("game_length = 1\n", encoding="utf-8")
    (scenario := tmp_path / "open.toml").write_text(
        'name = "Open"\ndescription = ""\nfocal_points = [[0.5, 0.5]]\n', encoding="utf-8"
    )
    flags = "--scenario", scenario, "--armies", "phr-750,phr-750", "--games", 2, "--jobs", 2, "--json"
    document = eggzone(
        "simulate", "--house-rules", path, "--option", "every-search-counts", "--save-dir", tmp_path, *flags
    ).json
    assert [game["turns"] for game in document["games"]] == [1, 1]
    assert "short, changed" in str(document["house_rules"])
    rules = load_game(save := tmp_path / "game-1.eggsave").house_rules
    assert (rules.game_length, rules.every_search_counts) == (1, True)
    assert "House rules: short, changed\n  1.16 " in eggzone("show", save).out


def test_compare_says_whom_a_house_rule_favours(eggzone, rigged):
    arguments = "simulate", "--house-rules", CLUB, "--games", 20
    assert "add --compare" in eggzone(*arguments).out
    out = eggzone(*arguments, "--compare").out
    assert out.startswith("House rules: Thursday club\n")
    assert "Scourge Hunting Pack did better in 10 games and worse in 0, so the house rules favour it" in out
    assert "Table side: the house rules helped neither." in out
    document = eggzone(*arguments, "--compare", "--json").json
    army = document["comparison"]["by_army"]
    assert (army["better"], army["same"], army["worse"], army["beyond_chance"]) == (0, 10, 10, True)
    assert document["standard"]["summary"]["by_army"]["records"][0]["wins"] == 10


def test_compare_does_not_make_much_of_a_few_games(eggzone, rigged):
    out = eggzone("simulate", "--house-rules", CLUB, "--games", 4, "--compare").out
    assert "Scourge Hunting Pack did better in 2 games and worse in 0, which could be chance." in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--game", "deathzap", "--house-rules", CLUB), "Deathzap has no house rules"),
        (("--compare",), "there are no house rules to compare"),
    ],
)
def test_simulate_refuses_flags_that_cannot_apply(eggzone, flags, message):
    ran = eggzone("simulate", *flags)
    assert ran.status == 2 and message in ran.err


def test_show_explains_the_rules_of_an_older_save(eggzone):
    out = eggzone("show", FIXTURES / "save-2.eggsave").out
    assert "House rules: Earlier readings" in out and "started in an earlier release" in out
