"""Whole games between random players, with the invariants checked after every decision."""

import pytest
from msgspec import structs

from game import load_game
from game.engine.dice import Dice
from game.engine.game import Game
from game.systems.zone_mortalis.files.library import zone_mortalis_setup
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from tests import whole_games
from tests.paths import FIXTURES
from tests.soaking import soaked

PAIRINGS = ("marines", "orks"), ("guard", "aeldari"), ("aeldari", "marines"), ("orks", "guard")
FIXTURE = FIXTURES / "zone-mortalis-save-2.eggsave"


def game_for(seed, is_small=True, typed=False):
    """Three models to a unit are enough for the tests that do much at every decision."""
    setup = zone_mortalis_setup(("breach-point", "reactor-deck")[seed % 2], PAIRINGS[seed % 4])
    if is_small:
        units = (
            tuple(structs.replace(own, models=own.models[-3:]) for own in force.units)
            for force in setup.forces
        )
        forces = tuple(
            structs.replace(force, units=own) for force, own in zip(setup.forces, units, strict=True)
        )
        setup = structs.replace(setup, forces=forces)
    return Game.start(ZONE_MORTALIS, setup, Dice(seed, typed=typed))


@pytest.mark.parametrize("seed", soaked(range(12)))
def test_a_random_game_ends_cleanly_with_the_score_that_its_log_gives(seed):
    whole_games.ends_with_the_score_of_its_log(game_for(seed, is_small=False), seed)


@pytest.mark.parametrize("seed", soaked(range(4, 8)))
def test_undo_and_a_save_change_nothing(seed, tmp_path):
    whole_games.survives_undo_and_saving(game_for(seed), seed, tmp_path / "game.eggsave")


@pytest.mark.parametrize("seed", soaked(range(10, 14)))
def test_the_referee_may_step_in_at_every_decision(seed):
    whole_games.survives_the_referee(game_for(seed), seed)


@pytest.mark.parametrize("seed", soaked(range(16, 20)))
def test_every_typed_die_reaches_the_log(seed):
    whole_games.logs_every_typed_die(game_for(seed, typed=True), seed)


def test_a_released_save_opens_whole_and_plays_on():
    game = load_game(FIXTURE)
    state = game.now.state
    assert (game.decision.prompt.key, state.round, len(state.models), state.burning) == (
        "shoot B3",
        2,
        14,
        (0, 1, 2, 3, 5),
    )
    whole_games.plays_on(game)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"opened": [999]}, "piece 999 is no airlock"),
        ({"burning": [-1]}, "there is no room -1"),
        ({"reserves": ["C1"]}, "there is no unit C1"),
        ({"round": 0}, "there is no round 0"),
        ({"models": {"A1.1": [99, [2, 2], 0]}}, "Captain has 99 wounds"),
        ({"models": {"A1.1": [1, [-5, 2], 0]}}, "Captain would be off the board"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(change, fault, tmp_path):
    whole_games.is_refused(FIXTURE, change, fault, tmp_path / "broken.eggsave")
