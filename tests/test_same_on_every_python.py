"""A seed gives one game on every Python. `sum` changed its rounding in 3.12, and `math.fsum` did not."""

import builtins
from itertools import islice

import pytest

from game import registry
from game.bot.playout import make_players, play_out
from game.engine.dice import Dice
from game.engine.game import Game


@pytest.mark.parametrize("ruleset", registry.variants())
def test_neither_the_rules_nor_the_computer_add_floats_with_sum(ruleset, monkeypatch):
    real_sum, calls = sum, []

    def sum_of_no_floats(items, start=0):
        calls.append(items := list(items))
        assert not any(isinstance(item, float) for item in items), "use math.fsum"
        return real_sum(items, start)

    variant = registry.variants()[ruleset]
    game = Game.start(variant.ruleset, variant.default_setup(), Dice(1))
    monkeypatch.setattr(builtins, "sum", sum_of_no_floats)
    for _ in islice(play_out(game, make_players(["bot", "random"], 1), thorough=False), 80):
        pass
    assert calls
