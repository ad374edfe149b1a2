"""Who is offered next, and who and what is not asked at all."""

from pathlib import Path
from random import Random

import pytest

from game import load_game, new_game
from game.bot.thinker import Thinker
from game.engine.answers import Pick
from game.match.match import Match
from game.match.orders.planner import Gesture
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.proposals.goals import mission_points
from game.systems.eggzone.rules.queries.turn import is_passenger
from game.systems.eggzone.rules.state.state import Phase
from tests.soaking import soaked
from tests.systems.eggzone.mission_staging import carried
from tests.systems.eggzone.orders.commanding import Commander
from tests.systems.eggzone.staging import Stage

MISSES = (1,) * 40
HOLDS = ["Condor 2 holds, with nothing to do"]


def test_infantry_are_offered_first_then_guns_then_carriers_and_then_dropships():
    stage = Stage().place("a1", "Condor", (4, 4)).place("a2", "Bear", (10, 4)).place("a3", "Sabre", (16, 4))
    stage.place("a4", "Legionnaires", (22, 4)).place("b", "Reaper", (8, 12)).start()
    commander, offered = Commander(stage), []
    for _ in range(4):
        offered.append(commander.order.piece)
        commander.confirm()
    assert offered == ["a4.1", "a3.1", "a2.1", "a1.1"]


def test_the_battlegroup_with_a_shot_to_lose_is_proposed():
    stage = Stage().place("a1", "Sabre", (4, 4)).place("a2", "Sabre", (40, 30), group=2)
    stage.place("b", "Hunter", (40, 40)).start(phase=Phase.BATTLEGROUP)
    assert stage.game.decision.default() == Pick("A2") and not Commander(stage).draft.orders


def test_the_last_battlegroup_has_its_first_order_offered_at_once():
    game = new_game()
    while not (game.decision.prompt.kind is PromptKind.BATTLEGROUP and len(game.decision.groups) == 1):
        game.answer(game.decision.default())
    (group,), draft = game.decision.groups, Match(game, Thinker(), 0).start_draft()
    assert draft.current.parts[0].answer == Pick(group) and draft.current.actions


def after_a_drop(focal_points=(), enemy=("Hunter", (10, 30)), **state):
    """Tanks that have an enemy to fight, and their empty dropship."""
    stage = Stage(focal_points).place("a1", "Sabre", (10, 14)).place("a2", "Condor", (10, 4))
    return Commander(stage.place("b", *enemy).start(MISSES, **state))


def test_an_empty_transport_with_nothing_to_do_holds_with_the_last_real_order():
    commander = after_a_drop()
    assert commander.idle_notes == HOLDS
    assert commander.confirm().stage.game.decision.prompt.side == 1
    commander.match.undo()
    assert commander.stage.state.activated == ()


def test_it_can_still_be_given_an_order():
    commander = after_a_drop().drag("a1.1", (10, 16)).pick("a2.1").drag("a2.1", (18, 4))
    assert not commander.idle_notes
    now = commander.confirm().stage.now
    assert [now.at("a1.1"), now.at("a2.1")] == [pytest.approx((10, 16)), pytest.approx((18, 4))]


@pytest.mark.parametrize(
    "reason",
    [
        {"enemy": ("Reaper", (10, 20))},
        {"enemy": ("Warriors", (18, 10))},
        {"objectives": carried("a1.1")},
        {"focal_points": [(30, 30)], "turn": 6},
    ],
    ids=["in danger", "something to shoot", "someone to fetch", "something to score"],
)
def test_it_is_asked_if_it_has_anything_to_do(reason):
    commander = after_a_drop(**reason)
    assert not commander.idle_notes and commander.confirm().stage.asked == "fly a2"


def loaded_bear():
    stage = Stage().place("a1", "Bear", (10, 10)).place("a2", "Legionnaires", "a1.1")
    return Commander(stage.place("b", "Warriors", (46, 46)).start())


def test_passengers_who_have_been_left_aboard_are_not_asked_again():
    commander = loaded_bear().drag("a1.1", (10, 11))
    assert commander.idle_notes == ["Staying aboard: Legionnaires 2"]
    assert commander.confirm().stage.game.decision.prompt.side == 1


def test_they_can_still_be_sent_out():
    assert loaded_bear().pick("a2.1").click((10, 13)).confirm().stage.now.on_table("a2")


@pytest.mark.parametrize("is_shelling", [False, True])
def test_after_a_reaction_shooting_with_no_target_is_asked_only_if_it_was_wanted(is_shelling):
    stage = Stage().terrain("building", 14, 8, 17, 13, 12).place("a", "Falcon", (14, 4))
    commander = Commander(stage.place("b", "Reaper", (21, 4), facing=180).start(MISSES)).drag("a.1", (9, 12))
    volley = commander.order.volleys[0]
    assert volley.option.is_pass
    if is_shelling:
        assert commander.draft.aim(volley, (15, 11)) is None
    commander.confirm().answer(stage.game.decision.default())
    assert stage.dice_rolled and (stage.asked == "shoot a") == is_shelling


def test_a_game_saved_at_such_a_question_opens_as_it_was():
    stage = Stage().terrain("building", 12, 8, 16, 12).place("a", "Sabre", (10, 10))
    stage.place("b", "Sabre", (46, 46)).start().pick("stay")
    assert stage.asked == "shoot a"
    saved = stage.game.steps
    commander = Commander(stage)
    assert stage.game.steps == saved
    assert commander.confirm().stage.asked == "move b"


def test_a_save_with_a_standing_order_on_empty_garrisons_opens_and_may_shell_them():
    path = Path(__file__).parents[3] / "fixtures" / "extract-trap.eggsave"
    assert "empty garrisons" in path.read_text(encoding="utf-8")
    assert all(topic != "empty garrisons" for _, topic in load_game(path).orders)


def why_idle(match, draft, left_aboard):
    """Return what is idle about the order that is on offer, or "" if it is worth asking."""
    first, battle = draft.current.actions[0], draft.current.actions[0].before.now
    decision, subject = first.decision, first.decision.prompt.subject
    if isinstance(decision, ShootingDecision) and not decision.strongest_volley:
        return "nothing to shoot"
    if draft.focus.decision.prompt.kind is PromptKind.SEARCH and len(draft.current.actions) > 1:
        return "a search"
    if subject in left_aboard and is_passenger(battle, subject):
        return "passengers who were just left aboard"
    is_first = not any(
        battle.squads[squad].battlegroup == battle.state.battlegroup
        for squad in battle.state.activated
        if squad != subject
    )
    if not is_first and draft.planner.idle_order([], match.start_draft().start):
        return "a transport with nothing to do"
    return ""


GAMES = [
    (("ucm-750", "scourge-750"), "quick-battle"),
    (("shaltari-750", "resistance-750"), "smash-and-grab"),
    (("phr-750", "ucm-750"), "listening-posts"),
]


@pytest.mark.parametrize("seed", soaked(range(12), always=1))
def test_a_game_played_by_orders_asks_no_idle_question(seed):
    armies, scenario = GAMES[seed % len(GAMES)]
    game = new_game(armies=armies, scenario=scenario, seed=seed)
    match, rng, left_aboard, orders = Match(game, Thinker(), 0), Random(seed), set(), 0
    while game.decision and game.now.state.turn <= 2 + seed % 5:
        draft = match.start_draft()
        if draft is None or not draft.orders:
            match.answer(game.decision.default())
            continue
        draft.finish()
        if draft.current.actions:
            assert not why_idle(match, draft, left_aboard), game.decision.prompt.title
        if rng.random() < 0.7 and (sites := mission_points(game.now, draft.start.side)):
            draft.point(Gesture(rng.choice(sites)))
            draft.finish()
        if not draft.verdict:
            draft.cancel()
        riders = draft.planner.pieces_of(draft.current)
        left_aboard = {game.now.models[model].squad for model in riders if game.now.models[model].aboard}
        match.carry_out(draft)
        is_reacting = game.decision and draft.planner.is_reaction(game.decision, game.now)
        left_aboard = set() if match.interruption or is_reacting else left_aboard
        orders += 1
    assert orders > 15
