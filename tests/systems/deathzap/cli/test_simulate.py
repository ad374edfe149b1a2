from tests.systems.deathzap.files.test_files import FORCE, MISSION

SHORT = "simulate", "--game", "deathzap", "--mission", MISSION, "--forces", f"{FORCE},{FORCE}"


def test_a_series_with_the_players_own_files_swaps_edges(eggzone):
    games = eggzone(*SHORT, "--players", "random,random", "--games", 2, "--seed", 1, "--swap", "--json").json[
        "games"
    ]
    assert [(game["north"], game["turns"]) for game in games] == [(1, 1), (0, 1)]
    assert games[0]["tally"][0]["label"] == "VP for the centre, 5 a turn"
