from collections import Counter
from itertools import combinations

import pytest
from msgspec import structs

from game import registry
from game.bot.random_player import RandomPlayer
from game.bot.simulation import Series
from game.bot.statistics import WinRecord, wilson
from game.engine.dice import Dice
from game.engine.game import Game
from game.systems.deadzone.files.library import deadzone_setup
from game.systems.deathzap.files.library import deathzap_setup
from game.systems.eggzone.files.library import battle_setup
from game.systems.zone_mortalis.files.library import zone_mortalis_setup
from tests.systems.eggzone.staging import Stage


@pytest.mark.parametrize(
    ("hits", "tries", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_wilsons_interval(hits, tries, interval):
    assert wilson(hits, tries) == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize(
    ("record", "p_value", "is_beyond_chance"),
    [
        (WinRecord(0, 3, 0), 1, False),
        (WinRecord(5, 0, 0), 2 / 32, False),
        (WinRecord(0, 90, 6), 2 / 64, True),
        (WinRecord(60, 0, 40), 0.05689, False),
        (WinRecord(61, 0, 39), 0.03520, True),
    ],
)
def test_chance_is_judged_on_the_decided_games(record, p_value, is_beyond_chance):
    assert (record.p_value, record.is_beyond_chance) == (pytest.approx(p_value, abs=1e-5), is_beyond_chance)


def duel(first, second):
    stage = (
        Stage(focal_points=[(x, 42) for x in (12, 24, 36)]).place("a1", first, None).place("b1", second, None)
    )
    setup = stage.start().game.setup
    return structs.replace(setup, scenario=structs.replace(setup.scenario, turns=3))


def test_swapping_balances_player_seat_army_and_edge_and_reports_what_was_played():
    games, units = {}, ("Sabre", "Hunter")
    series = Series(
        "eggzone",
        (duel(*units), duel(*units[::-1])),
        ("random", "random"),
        swaps=True,
        assigns_edges=True,
        keep=lambda game, seed: games.update({seed: game}),
    )
    results = [series.play(seed) for seed in range(3, 11)]
    columns = zip(*((result.seats[0], result.armies[0], result.north) for result in results), strict=True)
    for one, other in combinations(columns, 2):
        assert list(Counter(zip(one, other, strict=True)).values()) == [2] * 4
    assert any(result.vp[0] != result.vp[1] for result in results if result.seats[0])
    for result in results:
        game = games[result.seed]
        squads = [game.setup.squads[f"{'ab'[side]}1"] for side in result.seats]
        assert [squad.unit.short for squad in squads] == [units[army] for army in result.armies]
        assert result.seats[result.north] == game.now.state.north
        assert result.seats[result.first] == next(
            event.side for event in game.events if " activates " in event.text
        )
        assert (None if result.winner is None else result.seats[result.winner]) == game.outcome.winner
        assert result.vp == tuple(game.scene.vp[side] for side in result.seats)
        assert result.tally[0].figures == tuple(game.now.state.fp[side] for side in result.seats)


@pytest.mark.parametrize(
    ("name", "setup"),
    [
        ("eggzone", battle_setup),
        ("zone-mortalis", zone_mortalis_setup),
        ("deathzap", deathzap_setup),
        ("deadzone", deadzone_setup),
    ],
)
def test_every_game_marks_the_prompt_in_which_a_series_assigns_the_edge(name, setup):
    game, player = Game.start(registry.rulesets()[name], setup(), Dice(1)), RandomPlayer(1)
    while game.decision.prompt.key != "edge":
        game.answer(player.answer(game.decision))
    assert game.decision.prompt.picks_edge
