"""What holds for every decision: legal, explained, repeatable, and blind to what is hidden."""

import pickle
from random import Random

import pytest
from msgspec import structs

from game import RandomPlayer, new_game
from game.bot.advice import Strength
from game.bot.bot import Bot
from game.bot.playout import finish, make_players
from game.bot.snapshot import advice_for, take_snapshot
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.engine.sides import for_side
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files import library


def short(game, turns, seed=0):
    scenario = structs.replace(game.setup.scenario, turns=turns)
    return Game.start(game.ruleset, structs.replace(game.setup, scenario=scenario), Dice(seed))


def battle(scenario, *factions, turns=3, seed=0):
    return short(new_game(scenario=scenario, armies=[f"{own}-750" for own in factions]), turns, seed)


@pytest.mark.parametrize(
    ("seed", "scenario", "factions"),
    [
        (0, "all-or-nothing", ("shaltari", "resistance")),
        (1, "house-to-house", ("phr", "scourge")),
        (2, "", ("ucm", "shaltari")),
    ],
)
def test_every_strength_has_a_legal_answer_and_a_reason_in_positions_that_it_would_never_make(
    seed, scenario, factions
):
    if scenario:
        game = battle(scenario, *factions, seed=seed)
    else:
        setup = library.field_setup(None, [f"{own}-750" for own in factions])
        game = short(Game.start(FIELD_SETUP, setup, Dice(seed)), 2, seed)
    rng, meddler = Random(seed), RandomPlayer(seed)
    while decision := game.decision:
        advice = Bot(seed, rng.choice(list(Strength))).advise(decision, game.now)
        assert decision.check(advice.answer)
        assert advice.reason[0].isupper() and advice.reason.endswith(".")
        game.answer(meddler.answer(decision) if rng.random() < 0.3 else advice.answer)


def with_other_secrets(game):
    """The same checkpoint, with other cards in the waiting side's hand and other dice to come."""
    state, dice, enemy = game.now.state, game.step.checkpoint.dice, 1 - game.decision.prompt.side
    hand = tuple((card + 7) % len(game.setup.deck) for card in state.hands[enemy])
    state = structs.replace(
        state, hands=for_side(state.hands, enemy, hand), dealt=for_side(state.dealt, enemy, hand)
    )
    return Game(game.ruleset, game.setup, Step(Checkpoint(state, structs.replace(dice, seed=dice.seed + 1))))


def test_a_worker_gives_the_same_answers_from_data_that_holds_no_secret():
    game, bot, compared, after_dice = battle("quick-battle", "ucm", "scourge", turns=2, seed=4), Bot(0), 0, 0
    while decision := game.decision:
        briefing, step = take_snapshot(game), game.step
        advice = bot.advise(decision, game.now)
        assert (
            advice_for(structs.replace(briefing, step=pickle.loads(pickle.dumps(briefing.step))), bot)
            == advice
        )
        assert briefing.step.checkpoint.dice.seed != game.dice.seed
        after_dice += game.dice.drawn > step.checkpoint.dice.drawn
        if step.checkpoint.state == game.now.state and step.checkpoint.dice == game.dice and not step.inputs:
            assert take_snapshot(with_other_secrets(game)).step == briefing.step
            compared += bool(game.now.state.hands[1 - decision.prompt.side])
        game.answer(advice.answer)
    assert compared
    assert after_dice


@pytest.mark.parametrize("side", [0, 1])
def test_it_beats_random_play_from_either_seat(side):
    game = battle("quick-battle", "scourge", "scourge", seed=side)
    finish(game, make_players(["random", "bot"] if side else ["bot", "random"], side), thorough=False)
    assert game.scene.vp[side] > game.scene.vp[1 - side]
