"""Whole games between random players, with the invariants checked after every decision."""

import re
from itertools import count
from random import Random

import pytest

from game import load_game, save_game
from game.bot.playout import make_players, play_out
from game.engine.answers import Faces
from game.engine.dice import Dice
from game.engine.edits import Award, LooseDice, Relocate, Remove, Wound
from game.engine.game import Game
from game.files.library import MAPS
from game.match.autosave import Autosave
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.files.library import ARMIES, SCENARIOS
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.setup import make_setup
from game.systems.eggzone.rules.state.state import ObjectiveStatus, Phase
from game.teach.reference import entry_for
from tests.soaking import soaked
from tests.systems.eggzone.army_lists import army_with, half_of
from tests.systems.eggzone.rules.test_headlines import check_headlines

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


def game_for(seed, tmp_path, is_small=True):
    """Half of each army is enough for the tests that do much at every decision."""
    (tmp_path / "shared.toml").write_text(SHARED, encoding="utf-8")
    names = [
        ("ucm-1000", "scourge-1000"),
        ("scourge-swarm", tmp_path / "shared.toml"),
        ("shaltari-1000", "ucm-raiders"),
        ("resistance-1000", "shaltari-1000"),
    ][seed // 2 % 4]
    armies = [half_of(army, seed) if is_small else army for army in map(ARMIES.get, names)]
    return start(["meridian-square", "harbour-district"][seed % 2], armies, seed)


def start(table, armies, seed):
    scenario = SCENARIOS.read(SCENARIOS.paths()[seed % len(SCENARIOS.paths())])
    return Game.start(
        EGG_ZONE, make_setup(MAPS.get(table), armies, scenario, STANDARD, standard_data().deck), Dice(seed)
    )


@pytest.mark.parametrize("seed", soaked([0, 3, 5, 6, 1, 2, 4, 7], always=2))
def test_a_random_game_ends_cleanly(seed, tmp_path):
    game = game_for(seed, tmp_path, is_small=False)
    for _ in play_out(game, make_players(["random"] * 2, seed)):
        pass
    assert (game.now.state.phase, game.now.state.turn) == (Phase.OVER, 6)
    check_headlines(game)
    assert all(
        entry_for("eggzone", rule) for event in game.events for rule in (event.rule, *event.also) if rule
    )

    assert game.scene.vp == recounted(game)


def recounted(game):
    """The score from the log and the objectives' last state, without the rules' own adding up."""
    vp, fp, intel = [0, 0], [0, 0], [0, 0]
    for event in game.events:
        if gain := re.search(r"gains (\d+) (FP|intel|VP)|: (1) (intel) from", event.text):
            {"FP": fp, "intel": intel, "VP": vp}[gain[2] or gain[4]][event.side] += int(gain[1] or gain[3])
    for objective in game.now.state.objectives:
        if worth := {ObjectiveStatus.CARRIED: 1, ObjectiveStatus.EXTRACTED: 2}.get(objective.status):
            (intel if objective.is_intel else vp)["ab".index(objective.squad[0])] += worth
    return tuple(
        vp[side] + sum(min(max(own[side] - own[1 - side], 0) // 2, 5) for own in (fp, intel))
        for side in (0, 1)
    )


@pytest.mark.parametrize("seed", soaked([8, 13]))
def test_saving_and_loading_at_every_decision_changes_nothing(seed, tmp_path):
    straight, reloaded = game_for(seed, tmp_path), game_for(seed, tmp_path)
    players = make_players(["random"] * 2, seed)
    for _ in play_out(straight, make_players(["random"] * 2, seed)):
        reloaded.answer(players[reloaded.decision.prompt.side].answer(reloaded.decision))
        del reloaded.history[:-3]  # or the test's time would go up as the square of the game's length
        if seed % 2:
            save_game(reloaded, path := tmp_path / "game.eggsave")
        else:
            (saver := Autosave(tmp_path / "autosaves")).write(reloaded)
            path = saver.folder
        reloaded = load_game(path)
        assert (reloaded.now.state, reloaded.step) == (straight.now.state, straight.step)
    assert (reloaded.history, reloaded.outcome) == (straight.history[-3:], straight.outcome)


@pytest.mark.parametrize("seed", soaked([12, 14]))
def test_undoing_and_redoing_changes_nothing_and_every_candidate_is_legal(seed, tmp_path):
    game, players, rng = game_for(seed, tmp_path), make_players(["random"] * 2, seed), Random(seed)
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


@pytest.mark.parametrize("seed", [15, 20])
def test_the_referee_may_be_tried_at_every_decision(seed, tmp_path):
    game, players, rng, made = (
        game_for(seed, tmp_path),
        make_players(["random"] * 2, seed),
        Random(seed),
        set(),
    )
    while game.decision:
        model, place = rng.choice(list(game.now.models)), (rng.uniform(0, 48), rng.uniform(0, 48))
        edits = [Relocate(model, place), Wound(model, -1), Award(1, 1), LooseDice(2)] * 6 + [
            Wound(model, 2),
            Remove(model),
        ]
        if game.check_edit(edit := rng.choice(edits)):
            game.edit(edit)
            made.add(type(edit))
        assert game.ruleset.faults(game.now) == []
        if game.decision:
            game.answer(players[game.decision.prompt.side].answer(game.decision))
    save_game(game, tmp_path / "game.eggsave")
    assert (len(made), load_game(tmp_path / "game.eggsave").history) == (5, game.history)


def test_every_typed_die_reaches_the_log_and_the_game_saves_in_mid_roll(tmp_path):
    seeds, dice = count(14), 0
    while dice <= 200:  # a random game may have little shooting
        game, typed = play_with_typed_dice(next(seeds), tmp_path)
        assert sorted(face for event in game.events for face in event.dice) == sorted(typed)
        dice += len(typed)


def play_with_typed_dice(seed, folder):
    setup, players, rng = game_for(seed, folder).setup, make_players(["random"] * 2, seed), Random(seed)
    game, typed, path = Game.start(EGG_ZONE, setup, Dice(seed, typed=True)), [], folder / f"{seed}.eggsave"
    while game.decision:
        if game.decision.prompt.key != "dice":
            game.answer(players[game.decision.prompt.side].answer(game.decision))
            continue
        if rng.random() < 0.1:
            save_game(game, path)
            game = load_game(path)
        typed += (faces := rng.choices(range(1, 7), k=game.decision.count))
        game.answer(Faces(tuple(faces)))
    assert typed
    return game, typed


FACTIONS = list(standard_data().factions.values())


@pytest.mark.parametrize("second", range(5), ids=lambda i: FACTIONS[i].name)
@pytest.mark.parametrize("first", range(5), ids=lambda i: FACTIONS[i].name)
@pytest.mark.parametrize("to_the_end", soaked([False, True]))
def test_each_pairing_plays_soundly_and_between_them_they_field_every_unit(first, second, to_the_end):
    """A faction is in ten of these games, and brings a tenth of its units to each.

    The quick run stops after three turns, or as soon after that as all of them have been on the table.
    """
    seed = 5 * first + second
    shares = [(FACTIONS[first], second), (FACTIONS[second], 5 + first)]
    armies = [army_with(faction, faction.units[share::10], Random(seed)) for faction, share in shares]
    game, seen = start("meridian-square", armies, seed), set()
    units = {card.name for faction, share in shares for card in faction.units[share::10]}
    for _ in play_out(game, make_players(["random"] * 2, seed)):
        seen |= {
            game.now.unit(key).name for key, model in game.now.models.items() if model.at or model.marker
        }
        if not to_the_end and game.now.state.turn > 3 and units <= seen:
            break
    assert units <= seen and (game.outcome or not to_the_end)
