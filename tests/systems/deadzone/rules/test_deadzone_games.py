"""Whole games between random players, with the invariants checked after every decision."""

from itertools import chain, islice
from random import Random

import pytest

from game import load_game
from game.bot.playout import make_players, play_out
from game.engine.decisions import Choose
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.engine.luck import luck_of
from game.systems.deadzone.files.library import deadzone_setup
from game.systems.deadzone.rules.ruleset import DEADZONE
from tests import whole_games
from tests.paths import FIXTURES
from tests.soaking import soaked
from tests.systems.deadzone.staging import Yard

FORCES = "enforcers", "plague", "rebs", "enforcers-leaderless", "marauders"
FIXTURE = FIXTURES / "deadzone-save-2.eggsave"


def game_for(seed):
    setup = deadzone_setup(
        ("quarantine-yard", "hab-stack")[seed % 2], (FORCES[seed % 5], FORCES[(seed + 1) % 5])
    )
    return Game.start(DEADZONE, setup, Dice(seed))


def brawl(seed, typed=False):
    """Return a game that starts with both sides in range, and in a melee, so that any play rolls dice."""
    yard = Yard(rounds=2).block(1, "C4", "F4").cover("D3", "E5").wall("D5", "D6")
    for enlist, row in ((yard.a, 3), (yard.b, 5)):
        enlist("Commander", f"C{row}")
        for square in (f"D{row}", f"E{row}", f"F{row}", "D4", "E4"):
            enlist("Tac", square, frags=1)
    game = yard.start(turn={}).game
    return Game(DEADZONE, game.setup, Step(Checkpoint(game.step.checkpoint.state, Dice(seed, typed=typed))))


@pytest.mark.parametrize("seed", soaked(range(2, 22)))
def test_a_random_game_ends_cleanly_with_the_score_that_its_log_gives(seed):
    whole_games.ends_with_the_score_of_its_log(game_for(seed), seed)


@pytest.mark.parametrize("seed", soaked(range(5)))
def test_undo_and_a_save_change_nothing(seed, tmp_path):
    whole_games.survives_undo_and_saving(game_for(seed), seed, tmp_path / "game.eggsave")


@pytest.mark.parametrize("seed", soaked(range(13, 23)))
def test_the_referee_may_step_in_at_every_decision(seed):
    whole_games.survives_the_referee(game_for(seed), seed)


@pytest.mark.parametrize("seed", soaked(range(5)))
def test_every_typed_die_reaches_the_log_and_luck_is_judged_for_eight_sides(seed):
    whole_games.logs_every_typed_die(game := brawl(seed, typed=True), seed)
    luck = luck_of(game.events, 0)
    assert (len(luck.spread.counts), luck.overall.expected) == (8, sum(luck.overall.ways) / 8)


@pytest.mark.parametrize("seed", soaked(range(10)))
def test_any_option_can_be_previewed_and_every_chart_adds_up(seed):
    rng, charts = Random(seed), []
    players = make_players(["random"] * 2, seed)
    for game in chain(play_out(game_for(seed), players), islice(play_out(brawl(seed), players), 20)):
        if isinstance(menu := game.decision, Choose):
            reports = (menu.preview(own).report for own in [None, *rng.choices(menu.options, k=3)])
            charts += [sum(bar.chance for bar in own.chart) for own in reports if own and own.chart]
    assert charts == pytest.approx([1] * max(len(charts), 1))


def test_a_released_save_opens_whole_and_plays_on():
    game = load_game(FIXTURE)
    state = game.now.state
    assert (game.decision.prompt.key, state.round, state.aggression, state.thrown) == (
        "act A.4",
        2,
        {"A.3": -1},
        {"A.4": 1},
    )
    whole_games.plays_on(game)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"aggression": {"C.1": 1}}, "there is no unit C.1"),
        ({"aggression": {"A.1": 3}}, "damaged"),
        ({"thrown": {"A.1": 9}}, "has -8 grenades"),
        ({"north": None}, "nobody has picked an edge"),
        ({"turn": {"spent": 5}}, "5 actions are spent"),
        ({"models": {"A.1": [1, [-5, 2], 0]}}, "would be off the board"),
        ({"models": {"A.1": [1, None, 0]}}, "was never set up"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(change, fault, tmp_path):
    whole_games.is_refused(FIXTURE, change, fault, tmp_path / "broken.eggsave")
