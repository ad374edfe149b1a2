"""Whole games, with the invariants checked after every decision."""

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
from game.files.deathzap.library import deathzap_setup
from game.files.library import outdoor_maps
from game.rules.deathzap.ruleset import DEATHZAP
from game.teach.reference import entry_for
from tests.rules.deathzap.staging import usual
from tests.soaking import soaked

FIXTURE = Path(__file__).parents[2] / "fixtures" / "deathzap-save-2.eggsave"


def small_game(seed, typed=False):
    """Three units a side, of two models at most, for three turns."""
    forces = tuple(
        structs.replace(
            force, units=tuple(structs.replace(own, models=own.models[-2:]) for own in force.units[1:4])
        )
        for force in usual().forces
    )
    setup = structs.replace(usual(), forces=forces, mission=structs.replace(usual().mission, turns=3))
    return Game.start(DEATHZAP, setup, Dice(seed, typed=typed)), seat(["random"] * 2, seed)


@pytest.mark.parametrize("seed", soaked(range(18)))
def test_a_random_game_on_any_table_ends_cleanly_with_the_score_that_its_log_gives(seed):
    setup = deathzap_setup(outdoor_maps()[seed // 2 % 8]) if seed % 2 else usual()
    finish(game := Game.start(DEATHZAP, setup, Dice(seed)), seat(["random"] * 2, seed))
    assert all(
        entry_for("deathzap", rule) for event in game.events for rule in (event.rule, *event.also) if rule
    )
    gains = [(event.side, int(vp)) for event in game.events for vp in re.findall(r": (\d) VP", event.text)]
    assert game.scene.vp == tuple(sum(vp for own, vp in gains if own == side) for side in (0, 1))


@pytest.mark.parametrize("seed", soaked(range(4)))
def test_at_every_decision_undo_and_a_save_change_nothing_and_every_candidate_is_legal(seed, tmp_path):
    (game, players), rng = small_game(seed), Random(seed)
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


@pytest.mark.parametrize("seed", soaked(range(10, 18)))
def test_the_referee_the_cards_and_the_sight_tool_may_be_tried_at_every_decision(seed):
    (game, players), rng, made = small_game(seed), Random(seed), set()
    while game.decision:
        model, place = rng.choice(list(game.now.models)), (rng.uniform(0, 48), rng.uniform(0, 48))
        assert DEATHZAP.card(game.now, model).title == game.now.name(model)
        assert DEATHZAP.sightline(game.now, place, (24, 24)).report
        edit = rng.choice([*[Shift(model, place), Award(1, 1)] * 8, Wound(model, 1), Remove(model)])
        if game.check_edit(edit):
            game.edit(edit)
            made.add(type(edit))
        assert DEATHZAP.faults(game.now) == []
        if game.decision:
            game.answer(players[game.decision.prompt.side].answer(game.decision))
    assert len(made) >= 3


@pytest.mark.parametrize("seed", soaked(range(20, 24)))
def test_every_typed_die_reaches_the_log_in_the_order_that_it_was_asked_for(seed):
    (game, players), rng, typed = small_game(seed, typed=True), Random(seed), []
    while game.decision:
        if game.decision.prompt.key == "dice":
            typed += (faces := rng.choices(range(1, 7), k=game.decision.count))
            game.answer(Faces(tuple(faces)))
        else:
            game.answer(players[game.decision.prompt.side].answer(game.decision))
    assert len(typed) > 50
    assert [face for event in game.events for face in event.dice] == typed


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
    assert next(play_out(game, seat(["random"] * 2, 0))).events[: len(game.events)] == game.events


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
    data = msgspec.json.decode(FIXTURE.read_bytes())
    data["step"]["checkpoint"]["state"] |= change
    (path := tmp_path / "broken.eggsave").write_bytes(msgspec.json.encode(data))
    with pytest.raises(InputError, match=fault):
        load_game(path)
