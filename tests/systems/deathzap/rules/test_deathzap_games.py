"""Whole games, with the invariants checked after every decision."""

import pytest
from msgspec import structs

from game import load_game
from game.engine.dice import Dice
from game.engine.game import Game
from game.files.library import outdoor_maps
from game.systems.deathzap.files.library import deathzap_setup
from game.systems.deathzap.rules.ruleset import DEATHZAP
from tests import whole_games
from tests.paths import FIXTURES
from tests.soaking import soaked
from tests.systems.deathzap.staging import usual

FIXTURE = FIXTURES / "deathzap-save-2.eggsave"


def small_game(seed, typed=False):
    """Three units a side, of two models at most, for three turns."""
    forces = tuple(
        structs.replace(
            force, units=tuple(structs.replace(own, models=own.models[-2:]) for own in force.units[1:4])
        )
        for force in usual().forces
    )
    setup = structs.replace(usual(), forces=forces, mission=structs.replace(usual().mission, turns=3))
    return Game.start(DEATHZAP, setup, Dice(seed, typed=typed))


@pytest.mark.parametrize("seed", soaked(range(18)))
def test_a_random_game_on_any_table_ends_cleanly_with_the_score_that_its_log_gives(seed):
    setup = deathzap_setup(outdoor_maps()[seed // 2 % 8]) if seed % 2 else usual()
    whole_games.ends_with_the_score_of_its_log(Game.start(DEATHZAP, setup, Dice(seed)), seed)


@pytest.mark.parametrize("seed", soaked(range(4)))
def test_undo_and_a_save_change_nothing(seed, tmp_path):
    whole_games.survives_undo_and_saving(small_game(seed), seed, tmp_path / "game.eggsave")


@pytest.mark.parametrize("seed", soaked(range(10, 18)))
def test_the_referee_may_step_in_at_every_decision(seed):
    whole_games.survives_the_referee(small_game(seed), seed)


@pytest.mark.parametrize("seed", soaked(range(20, 24)))
def test_every_typed_die_reaches_the_log(seed):
    whole_games.logs_every_typed_die(small_game(seed, typed=True), seed)


def test_a_released_save_opens_whole_and_plays_on():
    game = load_game(FIXTURE)
    state = game.now.state
    assert (game.decision.prompt.key, state.round, len(state.models), state.turn.wounds, state.panicked) == (
        "shoot A3",
        2,
        15,
        {"B2": 2},
        ("B2", "B3"),
    )
    whole_games.plays_on(game)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"panicked": ["C1"]}, "there is no unit C1"),
        ({"turn": {"wounds": {"C2": 1}}}, "there is no unit C2"),
        ({"turn": {"wounds": {"A1": 10**9}}}, "damaged"),
        ({"edge": None}, "nobody has picked an edge"),
        ({"round": 7}, "there is no round 7"),
        ({"models": {"A3.1": [1, None, 0]}}, "Snail Tank is not all on the table"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(change, fault, tmp_path):
    whole_games.is_refused(FIXTURE, change, fault, tmp_path / "broken.eggsave")
