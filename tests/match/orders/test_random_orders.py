"""Whole games of random orders: each does what it showed, and one that is cut short leaves a sound game."""

from collections import Counter
from random import Random

import pytest

from game import load_game, new_game, save_game
from game.engine.answers import Shots
from game.match.orders.picture import ghosts_of
from game.match.orders.stand_in import StandIn
from tests.match.orders.ordering import draft_at_random, match_of
from tests.soaking import soaked
from tests.systems.eggzone.staging import Stage

ARMIES = [("ucm-750", "scourge-750"), ("shaltari-750", "resistance-750"), ("phr-750", "ucm-750")]
SCENARIOS = ["quick-battle", "smash-and-grab", "listening-posts", "house-to-house"]
MOST_GAMES = 8


def without_dice(events):
    return not any(event.dice for event in events)


def inputs_of(game):
    return [given for step in game.steps for given in step.inputs]


def is_the_enemys_answer_due(game, side):
    prompt = game.decision and game.decision.prompt
    return prompt and prompt.side != side and bool(game.now.state.active_squads)


def assert_as_shown(game, draft, ghosts, first_input):
    """The answers are the drafted ones, each model is where its last ghost was, and so is the state."""
    side, parts = draft.start.side, [part for order in draft.orders for part in order.parts]
    given = [each.answer for each in inputs_of(game)[first_input:] if each.side == side]
    assert given == [part.answer for part in parts]
    foreseen = draft.orders[-1].after
    last = max(i for i, step in enumerate(game.steps) if any(each.side == side for each in step.inputs))
    lately = [game.ruleset.view(game.setup, step.checkpoint.state) for step in game.steps[last:]] + [game.now]
    assert foreseen.state in [game.ruleset.seen_by(battle, side, battle).state for battle in lately]
    for piece, place in {ghost.piece: ghost.path[-1] for ghost in ghosts}.items():
        model = foreseen.models.get(piece)
        if model and model.at and not model.away_from_wall:
            assert model.at == pytest.approx(place, abs=0.05), piece


def assert_saves_loads_and_undoes(game, inputs_before, path):
    assert game.ruleset.faults(game.now) == []
    save_game(game, path)
    loaded = load_game(path)
    path.unlink()
    assert loaded.now.state == game.now.state and inputs_of(loaded) == inputs_of(game)
    while len(inputs_of(loaded)) > len(inputs_before):
        loaded.undo()
        assert loaded.ruleset.faults(loaded.now) == []
    assert inputs_of(loaded) == inputs_before


def check_an_order(match, rng, path):
    """Play one random draft or answer. Return what came of it, if that was checked."""
    game, draft = match.whole_game(), match.start_draft()
    if draft:
        draft_at_random(draft, rng)
    if not (draft and draft.orders) or rng.random() < 0.1:
        match.answer(rng.choice(game.decision.candidates(rng)))
        return None
    before, first_event, ghosts = inputs_of(game), len(game.events), ghosts_of(draft, StandIn(draft))
    match.carry_out(draft)
    has_reacted = False
    while is_the_enemys_answer_due(game, draft.start.side):
        answer = rng.choice([game.decision.default(), *game.decision.passes()])
        has_reacted = has_reacted or isinstance(answer, Shots)
        match.answer(answer)
    events = game.events[first_event:]
    events = events[: next((i for i, event in enumerate(events) if event.rule == "1.16"), len(events))]
    if without_dice(events) and not has_reacted:
        assert match.interruption is None
        assert_as_shown(game, draft, ghosts, len(before))
        return "as shown"
    if match.interruption:
        assert match.interruption.reason
        assert_saves_loads_and_undoes(game, before, path)
        return "stopped"
    return None


def outcomes(seed, path):
    """Yield the turn and what came of each random order, through a few games."""
    rng, armies, scenario = Random(seed), ARMIES[seed % len(ARMIES)], SCENARIOS[seed % len(SCENARIOS)]
    for _ in range(MOST_GAMES):
        game = new_game(armies=armies, scenario=scenario, seed=rng.randrange(10**6))
        match = match_of(game)
        while game.decision:
            yield game.now.state.turn, check_an_order(match, rng, path)


@pytest.mark.parametrize("seed", soaked(range(36), always=0))
def test_an_order_does_what_it_showed_or_stops_soundly(seed, tmp_path):
    """Each seed plays until it has met both outcomes, and some then play on to a later turn."""
    seen = Counter()
    for turn, outcome in outcomes(seed, tmp_path / "stopped.eggsave"):
        seen[outcome] += 1
        if seen["as shown"] >= 10 and seen["stopped"] and turn > seed % 5:
            return
    pytest.fail(f"Too few orders of one kind: {seen}")


def test_random_orders_under_the_enemys_guns_do_what_they_showed_or_stop_soundly(tmp_path):
    """Aircraft within reach of AA meet both outcomes far sooner than a whole game does."""
    rng, seen = Random(0), Counter()
    for _ in range(40):
        stage = Stage().place("a1", "Condor", (20, 14)).place("a2", "Sabre", "a1.1")
        stage.place("a3", "Bear", (8, 6)).place("a4", "Legionnaires", "a3.1").place("a5", "Falcon", (26, 14))
        match = match_of(stage.place("b", "Reaper", (24, 27)).start().game)
        while stage.game.decision and stage.game.decision.prompt.side == 0 and stage.state.turn == 2:
            seen[check_an_order(match, rng, tmp_path / "stopped.eggsave")] += 1
        if seen["as shown"] >= 10 and seen["stopped"] >= 3:
            return
    pytest.fail(f"Too few orders of one kind: {seen}")
