import json

import pytest

from game import load_game
from game.bot.milestones import milestones_reached
from game.engine.events import Event
from game.systems.zone_mortalis.cli.commands import COMMANDS
from tests.paths import FIXTURES

FORCE = FIXTURES / "zone-mortalis-force-1.toml"


@pytest.fixture
def short(tmp_path):
    """The flags for one round between two lone models, with a wildfire."""
    (mission := tmp_path / "short.toml").write_text(
        'name = "Short"\nrounds = 1\ncatastrophes = ["wildfire"]', encoding="utf-8"
    )
    for name in ("Warboss", "Captain"):
        unit = f'{{ models = [{{ profile = "{name}" }}] }}'
        (tmp_path / f"{name}.toml").write_text(
            f'name = "{name}"\nfaction = "Orks"\nunits = [{unit}]', encoding="utf-8"
        )
    forces = f"{tmp_path / 'Warboss.toml'},{tmp_path / 'Captain.toml'}"
    return "simulate", "--game", "zone-mortalis", "--mission", mission, "--forces", forces


def test_a_series_swaps_ends_and_counts_what_it_reached(eggzone, short, tmp_path):
    document = eggzone(*short, "--games", 4, "--swap", "--save-dir", tmp_path, "--json").json
    assert [(game["west"], game["north"]) for game in document["games"]] == [(1, None)] * 2 + [(0, None)] * 2
    for game in document["games"]:
        state = load_game(tmp_path / f"game-{game['seed']}.eggsave").now.state
        assert (game["seats"][game["west"]], game["seats"][game["first"]]) == (state.west, state.first)
    summary = document["summary"]
    assert [own["name"] for own in summary["by_side"]["records"]] == ["west", "east"]
    assert [own["name"] for own in summary["by_army"]["records"]] == ["Warboss", "Captain"]
    assert summary["reached"][:2] == [
        {"name": "wildfire", "rule": "Z8.2", "games": 4},
        {"name": "hull quake", "rule": "Z8.3", "games": 0},
    ]


def test_the_report_in_words_has_the_hazards(eggzone, short):
    assert ["Wildfire", "Z8.2", "1"] in [line.split() for line in eggzone(*short).out.splitlines()]


def test_a_milestone_takes_more_than_a_mention_of_its_rule():
    milestones = COMMANDS.simulations["zone-mortalis"].milestones
    safe, slow = Event("", "Z4.4", successes=(1,)), Event("", "Z6.3", successes=(0,))
    assert (
        milestones_reached(milestones, [Event("", "Z4.4"), safe, slow, Event("", "Z5.3", also=("Z9.2",))])
        == []
    )
    mishap, quick = Event("", "Z4.4", successes=(0,)), Event("", "Z6.3", successes=(1,))
    assert milestones_reached(milestones, [mishap, quick]) == ["deep strike mishap", "reaction fire"]


def test_what_belongs_to_egg_zone_is_refused(eggzone, short):
    assert eggzone(*short, "--option", "each-flame-burns").status == 2
    assert "out of doors" in eggzone(*short, "--map", "meridian-square").err
    assert "there is no force “ucm-1000”" in eggzone(*short, "--forces", "orks,ucm-1000").err


def test_its_rules_are_found_by_number_or_by_game(eggzone):
    def numbers(*arguments):
        return [rule["number"] for rule in eggzone("rules", *arguments, "--json").json["rules"]]

    assert numbers("z2") == ["Z2.1", "Z2.2", "Z2.3", "Z2.4"]
    assert numbers("hungry", "--game", "zone-mortalis") == ["Z9.2"]
    assert "--game zone-mortalis" in eggzone("rules", "Z99").err


def test_a_force_is_checked(eggzone, tmp_path):
    document = eggzone("force", "check", FORCE, "--json").json
    assert (document["legal"], document["points"], document["initiative"]) == (True, 93, 2)
    assert document["units"][1]["models"] == [{"profile": "Ogryn", "count": 2, "weapons": ["Ripper gun"]}]
    (path := tmp_path / "mortar.toml").write_text(
        FORCE.read_text(encoding="utf-8").replace("Flamer", "Mortar"), encoding="utf-8"
    )
    status, out, err = eggzone("force", "check", path, "--json")
    assert (status, [problem["rule"] for problem in json.loads(out)["problems"]]) == (1, ["Z2.3"])
    assert "Breachers: Mortar fires indirectly" in err
