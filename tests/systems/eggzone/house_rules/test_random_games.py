"""Whole games under random house rules. `-m soak` plays all 300."""

from collections import defaultdict
from random import Random

import pytest

from game import load_game, save_game
from game.bot.playout import make_players, play_out
from game.engine.dice import Dice
from game.engine.game import Game
from game.files.library import MAPS, outdoor_maps
from game.systems.eggzone.field_setup.field import make_field_setup
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.files.library import SCENARIOS, every_army
from game.systems.eggzone.rules.overlays import landings
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.setup import make_setup
from game.systems.eggzone.rules.state.state import Phase
from tests.soaking import soaked
from tests.systems.eggzone import overlay_comparisons as overlays
from tests.systems.eggzone.army_lists import army_with
from tests.systems.eggzone.house_rules.random_rules import random_rules


def game_for(seed):
    """Two ready-made armies, or one time in four any units at all. One in five has the field set-up."""
    rng, rules, deck = Random(seed), random_rules(seed), standard_data().deck
    armies = rng.choices([army for army in every_army()[0].values() if army.limit <= 1250], k=2)
    if seed % 4 == 2:
        factions = rng.choices(list(standard_data().factions.values()), k=2)
        armies = [army_with(faction, rng.sample(faction.units, 5), rng) for faction in factions]
    table, scenario = MAPS.read(rng.choice(outdoor_maps())), SCENARIOS.read(rng.choice(SCENARIOS.paths()))
    if seed % 5 == 4:
        setup = make_field_setup(rng.choice([table, None]), armies, rules, deck)
        return Game.start(FIELD_SETUP, setup, Dice(seed))
    return Game.start(EGG_ZONE, make_setup(table, armies, scenario, rules, deck), Dice(seed))


def compare_overlays(battle, rng, pairs):
    """Add to `pairs` what each overlay shows and what the engine rules, for a model picked at random."""
    side, seed = rng.randrange(2), rng.random()
    may_land = [
        model for model in overlays.lone_aircraft(battle) if landings.landing_overlay(battle, model).marks
    ]
    if may_land:
        pairs["landing"] += overlays.compare_landing(battle, rng.choice(may_land), 30, rng)
    if flying := overlays.aircraft(battle, side):
        pairs["aa"] += overlays.compare_aa(battle, rng.choice(flying), 20, seed, to_a_cell=True)
    if on_the_ground := overlays.grounded(battle, side):
        model = rng.choice(on_the_ground)
        pairs["seen by"] += overlays.compare_seen_by(battle, model, 40, seed, to_a_cell=True)
        pairs["threat"] += overlays.compare_threat(battle, model, 1, 4, rng)
    if battle.models:
        model = rng.choice(list(battle.models))
        assert all(overlay.look(battle, model).report.title for overlay in EGG_ZONE.overlays)
        assert EGG_ZONE.card(battle, model).title


@pytest.mark.parametrize("seed", soaked(range(300)))
def test_a_game_ends_cleanly_with_the_overlays_agreeing_with_the_engine(seed, tmp_path):
    game, rng, pairs, compared_turns = game_for(seed), Random(seed), defaultdict(list), set()
    players = make_players(["bot" if seed % 4 == 3 else "random", "random"], seed)
    for _ in play_out(game, players):
        state = game.now.state
        if state.phase is Phase.BATTLEGROUP and state.turn not in compared_turns and state.turn <= 4:
            compared_turns.add(state.turn)
            compare_overlays(game.now, rng, pairs)

    is_wipe_out = not (game.now.living_models(0) and game.now.living_models(1))
    assert game.outcome and (game.now.state.turn == game.setup.rules.game_length or is_wipe_out)
    assert any(pairs.values())
    assert [(name, pair) for name in pairs for pair in pairs[name] if pair[0] != pair[1]] == []

    save_game(game, path := tmp_path / "game.eggsave")
    loaded = load_game(path)
    assert (loaded.setup.rules, loaded.outcome) == (random_rules(seed), game.outcome)
