"""Whole games between random players, with the invariants checked after every decision."""

import re
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec import structs

from game import InputError, load_game, save_game
from game.bot.playout import finish, play_out, seat
from game.engine.answers import Faces
from game.engine.dice import Dice
from game.engine.edits import Award, Remove, Shift, Wound
from game.engine.game import Game
from game.files.library import zone_mortalis_setup
from game.rules.zone_mortalis.ruleset import ZONE_MORTALIS
from game.teach.reference import entry_for
from tests.soaking import soaked

PAIRINGS = ("marines", "orks"), ("guard", "aeldari"), ("aeldari", "marines"), ("orks", "guard")
FIXTURE = Path(__file__).parents[2] / "fixtures" / "zone-mortalis-save-2.eggsave"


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
    return Game.start(ZONE_MORTALIS, setup, Dice(seed, typed=typed)), seat(["random"] * 2, seed)


@pytest.mark.parametrize("seed", [0, *soaked(range(1, 12))])
def test_a_random_game_ends_cleanly_with_the_score_that_its_log_gives(seed):
    game, players = game_for(seed, is_small=False)
    finish(game, players)
    assert all(
        entry_for("zone-mortalis", rule)
        for event in game.events
        for rule in (event.rule, *event.also)
        if rule
    )
    gains = [event.side for event in game.events if re.search(r": 1 VP", event.text)]
    assert game.scene.vp == (gains.count(0), gains.count(1))


@pytest.mark.parametrize("seed", soaked(range(4, 8)))
def test_at_every_decision_undo_and_a_save_change_nothing_and_every_candidate_is_legal(seed, tmp_path):
    (game, players), rng = game_for(seed), Random(seed)
    while decision := game.decision:
        before = game.now.state, game.step
        assert all(decision.check(answer) for answer in [decision.default(), *decision.candidates(rng)])
        game.answer(answer := players[decision.prompt.side].answer(decision))
        after = game.now.state, game.step
        game.undo()
        assert (game.now.state, game.step) == before
        game.answer(answer)
        del game.history[:-20]
        save_game(game, tmp_path / "game.eggsave")
        game = load_game(tmp_path / "game.eggsave")
        assert (game.now.state, game.step) == after


@pytest.mark.parametrize("seed", soaked(range(10, 14)))
def test_the_referee_cards_and_overlays_may_be_tried_at_every_decision(seed):
    (game, players), rng, made = game_for(seed), Random(seed), set()
    while game.decision:
        model, place = rng.choice(list(game.now.models)), (rng.uniform(0, 36), rng.uniform(0, 24))
        assert game.ruleset.card(game.now, model).title == game.now.name(model)
        assert rng.choice(game.ruleset.overlays).look(game.now, model).report
        edit = rng.choice([*[Shift(model, place), Award(1, 1)] * 8, Wound(model, 1), Remove(model)])
        if game.check_edit(edit):
            game.edit(edit)
            made.add(type(edit))
        assert game.ruleset.faults(game.now) == []
        if game.decision:
            game.answer(players[game.decision.prompt.side].answer(game.decision))
    assert len(made) == 4


@pytest.mark.parametrize("seed", soaked(range(16, 20)))
def test_every_typed_die_reaches_the_log(seed):
    (game, players), rng, typed = game_for(seed, typed=True), Random(seed), []
    while game.decision:
        if game.decision.prompt.key == "dice":
            typed += (faces := rng.choices(range(1, 7), k=game.decision.count))
            game.answer(Faces(tuple(faces)))
        else:
            game.answer(players[game.decision.prompt.side].answer(game.decision))
    assert len(typed) > 100
    assert sorted(face for event in game.events for face in event.dice) == sorted(typed)


def test_a_released_save_opens_whole_and_plays_on():
    game = load_game(FIXTURE)
    state = game.now.state
    assert (game.decision.prompt.key, state.round, len(state.models), state.burning) == (
        "shoot B3",
        2,
        14,
        (0, 1, 2, 3, 5),
    )
    assert next(play_out(game, seat(["random"] * 2, 0))).events[: len(game.events)] == game.events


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
    data = msgspec.json.decode(FIXTURE.read_bytes())
    data["step"]["checkpoint"]["state"] |= change
    (path := tmp_path / "damaged.eggsave").write_bytes(msgspec.json.encode(data))
    with pytest.raises(InputError, match=fault):
        load_game(path)
