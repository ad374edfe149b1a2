import json

from tests.paths import FIXTURES

FORCE = FIXTURES / "deadzone-force-1.toml"


def test_a_deadzone_force_is_checked_against_its_budget(eggzone):
    document = eggzone("force", "check", FORCE, "--json").json
    assert (document["game"], document["legal"], document["budget"]) == ("deadzone", True, 70)
    assert document["allowances"] == {"specialists": 4, "troopers": 4}
    captain = {"profile": "Enforcer Captain", "role": "leader", "count": 1, "grenades": 2, "points": 35}
    assert document["models"][0] == captain
    status, out, err = eggzone("force", "check", FORCE, "--budget", 69, "--json")
    assert (status, [problem["rule"] for problem in json.loads(out)["problems"]]) == (1, ["D2.1"])
    assert "the budget is 69" in err


def test_a_name_is_looked_for_in_both_games(eggzone):
    assert "2 × Human, with 1 grenade each" in eggzone("force", "check", "Rebs").out
    assert eggzone("force", "check", "orks", "--json").json["initiative"] == 2
    assert eggzone("force", "check", "orks", "--budget", 70).status == 2
    assert "orks. Deadzone has: enforcers," in eggzone("force", "check", "squats").err
