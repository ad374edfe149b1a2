import subprocess
import sys

import pygame
import pytest

from game import new_game, save_game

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
    shown = subprocess.run(command, capture_output=True, text=True, check=True).stdout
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
        None,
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
