"""Whole games between random players, with the invariants checked after every decision."""

from random import Random

import pytest

from game import load_game, new_game, save_game
from game.bot.playout import play_out, seat
from game.engine.autosave import Autosave
from game.rules.eggzone.state import Phase
from game.teach.reference import entry_for

SHARED = """
name = "Shared holds"
faction = "UCM"
points = 1000
[[battlegroups]]
name = "Column"
squads = [{ unit = "Condor Dropship", models = 2, carries = [{ unit = "Sabre Tank", models = 6 }] }]
[[battlegroups]]
name = "Foot"
squads = [
  { unit = "Bear APC", carries = [{ unit = "Legionnaires", models = 2 }] },
  { unit = "Legionnaires", models = 3 },
]
[[battlegroups]]
name = "Screen"
squads = [{ unit = "Rapier AA Tank", models = 3 }, { unit = "Falcon Light Gunship", models = 4 }]
"""


def game_for(seed, tmp_path):
    (tmp_path / "shared.toml").write_text(SHARED)
    armies = [("ucm-1000", "scourge-1000"), ("scourge-1000", tmp_path / "shared.toml")][seed // 2 % 2]
    return new_game(table=["meridian-square", "harbour-district"][seed % 2], armies=armies, seed=seed)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_game_ends_cleanly(seed, tmp_path):
    game = game_for(seed, tmp_path)
    for _ in play_out(game, seat(["random"] * 2, seed)):
        pass
    assert (game.now.state.phase, game.now.state.turn) == (Phase.OVER, 6)
    assert all(
        entry_for("eggzone", rule) for event in game.events for rule in (event.rule, *event.also) if rule
    )

    gained = [
        [
            int(e.text.split(" gains ")[1].split()[0])
            for e in game.events
            if e.rule == "9.4.6" and e.side == side
        ]
        for side in (0, 1)
    ]
    air = [sum(event.rule == "9.4.7" and event.side == side for event in game.events) for side in (0, 1)]
    lead = sum(gained[0]) - sum(gained[1])
    assert game.scene.vp == (min(max(lead, 0) // 2, 5) + air[0], min(max(-lead, 0) // 2, 5) + air[1])


@pytest.mark.parametrize("seed", range(8, 12))
def test_saving_and_loading_at_every_decision_changes_nothing(seed, tmp_path):
    straight, reloaded = game_for(seed, tmp_path), game_for(seed, tmp_path)
    players = seat(["random"] * 2, seed)
    for _ in play_out(straight, seat(["random"] * 2, seed)):
        reloaded.answer(players[reloaded.decision.prompt.side].answer(reloaded.decision))
        if seed % 2:
            save_game(reloaded, path := tmp_path / "game.eggsave")
        else:
            (saver := Autosave(tmp_path / "autosaves")).write(reloaded)
            path = saver.folder
        reloaded = load_game(path)
        assert (reloaded.now.state, reloaded.step) == (straight.now.state, straight.step)
    assert (reloaded.history, reloaded.outcome) == (straight.history, straight.outcome)


@pytest.mark.parametrize("seed", [12, 14])
def test_undoing_and_redoing_changes_nothing_and_every_candidate_is_legal(seed, tmp_path):
    game, players, rng = game_for(seed, tmp_path), seat(["random"] * 2, seed), Random(seed)
    while game.decision:
        decision, before = game.decision, (game.now.state, game.step)
        assert all(decision.check(answer) for answer in [decision.default(), *decision.candidates(rng)])
        answer = players[decision.prompt.side].answer(decision)
        game.answer(answer)
        after = game.now.state, game.step
        game.undo()
        assert (game.now.state, game.step) == before
        game.answer(answer)
        assert (game.now.state, game.step) == after
