from itertools import pairwise, product
from math import prod

import pytest

from game import load_game, save_game
from game.engine.battle_summary import BattleSummary
from game.engine.decisions import Assign
from game.engine.dice import Dice
from game.engine.events import Event, Stakes
from game.engine.game import Game
from game.engine.luck import FaceCounts, RollStatistics, luck_of
from game.engine.players import PERSON, Computer
from game.engine.replay import SET_UP, Replay
from game.match.undo import undo_objection
from game.systems.deadzone.files.library import deadzone_setup
from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.files.library import field_setup
from game.systems.eggzone.rules.state.state import Phase
from tests.paths import FIXTURES
from tests.systems.eggzone.staging import Stage


@pytest.fixture(scope="module")
def game():
    """Two battlegroups a side have traded fire for a turn, and the second turn's first squad has fired."""
    stage = Stage(deck=standard_data().deck)
    for group, y in ((1, 10), (2, 20)):
        stage.place(f"a{group}", "Sabre", (10, y), (10, y + 2), group=group, figures={"dp": 20})
        stage.place(f"b{group}", "Hunter", (20, y), (20, y + 2), group=group, figures={"dp": 20})
    stage.start([6, 1, 1, 6, *[6, 5, 4, 1, 2, 3] * 2], phase=Phase.SIDES, north=None, turn=1)
    stage.idle(lambda: stage.state.turn == 1 and stage.state.phase is Phase.SQUAD)
    while stage.state.turn == 1 or stage.state.phase is not Phase.SQUAD or not stage.state.activated:
        decision = stage.game.decision
        stage.answer(decision.opening() if isinstance(decision, Assign) else decision.default())
    return stage.game


@pytest.fixture(scope="module")
def replay(game):
    return Replay(game)


def tolls(stage):
    return {toll.squad.pieces[0]: toll[1:] for toll in BattleSummary(Replay(stage.game)).damage_summaries}


def shooting(stage, *shots):
    return stage.pick("shoot").fire(*shots)


def test_chapters_cover_the_game_with_one_to_each_activation(game, replay):
    chapters = replay.chapters
    assert (chapters[0].start, chapters[-1].end) == (0, replay.last)
    assert all(first.end == second.start for first, second in pairwise(chapters))
    assert [turn.number for turn in replay.turns] == [SET_UP, 1, 2]
    logged = [event.text.replace(" activates", ":") for event in game.events if " activates " in event.text]
    assert [chapter.title for chapter in chapters if chapter.side is not None] == logged
    assert [event for own in chapters for event in replay.events(own.start, own.end)] == game.events


@pytest.mark.parametrize(("ruleset", "setup"), [(FIELD_SETUP, field_setup), (DEADZONE, deadzone_setup)])
def test_a_game_that_is_still_being_set_up_has_no_first_turn(ruleset, setup):
    game = Game.start(ruleset, setup(), Dice(1))
    for _ in range(2):
        game.answer(game.decision.default())
    replay = Replay(game)
    assert ([turn.title for turn in replay.turns], BattleSummary(replay).turns) == (["Set-up"], ())


def test_looking_through_a_game_plays_none_of_it(game, monkeypatch):
    monkeypatch.setattr(type(game.ruleset), "step", None)
    debrief = BattleSummary(Replay(game))
    assert [bool(debrief.account(turn)) for turn in debrief.turns] == [True, True]


def test_a_branch_has_the_same_past_and_seats_and_leaves_the_original_alone(game, replay, monkeypatch):
    monkeypatch.setattr(game, "players", (PERSON, Computer("bot")))
    before, position = (list(game.history), game.step), replay.turns[-1].start
    same, fresh = replay.branch(position), replay.branch(position, seed=99)
    assert (same.history, same.players) == (game.history[:position], (PERSON, Computer("bot")))
    assert same.step.events == game.history[position].events  # the roll for priority
    assert fresh.step.checkpoint.state == same.step.checkpoint.state
    assert fresh.step.events != same.step.events
    fresh.answer(fresh.decision.default())
    fresh.undo()
    fresh.undo()
    assert (game.history, game.step) == before


def test_the_middle_of_a_step_is_the_last_position_and_is_played_on_as_it_stands():
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10)).start().move((10, 12))
    replay = Replay(stage.game)
    assert (replay.is_half_played(replay.last), replay.scene(replay.last).tokens["a.1"].at) == (
        True,
        (10, 12),
    )
    assert replay.branch(replay.last, seed=5).step == stage.game.step


def test_hands_are_shown_only_once_the_game_has_been_played_to_its_end(replay):
    position = next(own for own in range(replay.last) if replay.scene(own).sides[0].hand)
    assert replay.open_hand(position, 0) is None
    for call in ("concede 0", "concede 1", "score"):
        ended = replay.branch(replay.last)
        ended.call(call)
        assert [Replay(ended).open_hand(position, side) for side in (0, 1)] == [None, None]
    ended = replay.branch(replay.last)
    while ended.decision:
        ended.answer([*ended.decision.passes(), None][0] or ended.decision.default())
    finished = Replay(ended)
    assert finished.open_hand(position, 0) == tuple(
        card.name for card in replay.scene(position).sides[0].hand
    )
    assert undo_objection(ended) == "It ended the game, and the replay shows the hands."
    assert (finished.can_branch(finished.last), finished.can_branch(finished.last - 1)) == (False, True)


def test_the_score_is_read_as_each_turn_ends():
    stage = (
        Stage(focal_points=[(10, 10)]).place("a", "Sabre", (10, 11)).place("b", "Invader", (40, 40)).start()
    )
    stage.idle(lambda: stage.now.state.turn == 5)
    debrief = BattleSummary(Replay(stage.game))
    assert [turn.number for turn in debrief.turns] == [2, 3, 4, 5]
    assert debrief.victory_points.figures == ((0, 0), (1, 0), (1, 0), (1, 0))
    assert debrief.tallies == (("Focal point score (FP)", ((1, 0), (2, 0), (3, 0), (3, 0))),)


def test_damage_is_credited_without_overkill_and_passengers_count_as_taken():
    stage = Stage().place("a", "Sabre", (10, 10), (10, 12)).place("b", "Invader", (20, 10), dp=1)
    stage.place("b2", "Warriors", "b.1").start([6, 6, 6, 6, 6, 6])  # two doubles, and it implodes on them
    shooting(stage, ("a.1", 0, "b.1"), ("a.2", 0, "b.1"))
    assert tolls(stage) == {"a.1": (1, 0, 0, 2), "b.1": (0, 0, 1, 0), "b2.1": (0, 0, 5, 0)}


def test_both_sides_of_a_fight_are_credited_and_a_badge_counts_each_base_once():
    stage = Stage().terrain("building", 20, 20, 26, 26).indoors("a", "Legionnaires").indoors("b", "Warriors")
    stage.start([*[6] * 3, *[1] * 7, *[6] * 2, *[1] * 8]).idle(lambda: stage.dice_rolled)
    lost = {side: 10 - stage.now.squad_dp(side) for side in "ab"}
    assert lost == {"a": 2, "b": 3}
    assert [toll[:3] for toll in tolls(stage).values()] == [
        (lost["b"], 0, lost["a"]),
        (lost["a"], 0, lost["b"]),
    ]


def test_each_die_is_set_against_the_odds_of_its_own_attack_and_a_save_is_the_targets():
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10), figures={"passive_save": 5})
    attack = stage.start([6, 6, 1]).pick("shoot").attack("a.1", 0, "b.1")
    stage.fire(("a.1", 0, "b.1"))
    first, second = BattleSummary(Replay(stage.game)).luck
    assert first.by_purpose == (
        RollStatistics("To hit", (7 - attack.hit_on,), 1),
        RollStatistics("To damage", (7 - attack.damage_roll_needed(1),), 1),
    )
    assert (second.by_purpose, second.spread.counts) == (
        (RollStatistics("Saves", (2,), 0),),
        (1, 0, 0, 0, 0, 0),
    )


def test_the_faces_that_a_roll_was_said_to_need_are_those_that_succeeded(game):
    rolls = [event for event in game.events if event.stakes and event.stakes.ways]
    assert len(rolls) > 5
    for event in rolls:
        assert [face > 6 - event.stakes.ways for face in event.dice] == list(map(bool, event.successes))


def test_the_odds_of_some_rolls_are_those_of_counting_every_way_that_they_could_fall():
    ways = (1, 3, 3, 5)
    counts = [
        sum(face < own for face, own in zip(fall, ways, strict=True)) for fall in product(range(6), repeat=4)
    ]
    assert RollStatistics("", ways, 0).odds == pytest.approx([counts.count(i) / 6**4 for i in range(5)])
    assert RollStatistics("", ways, 4).rarity == pytest.approx(prod(ways) / 6**4)


@pytest.mark.parametrize(
    ("successes", "verdict", "words"),
    [
        (10, "About par", "everyday"),
        (13, "A little lucky", "or better about 1 time in 8"),
        (6, "Unlucky", "or worse about 1 time in 17"),
        (20, "Very lucky", "less than once in a million"),
    ],
)
def test_the_verdict_says_how_unusual_the_dice_were(successes, verdict, words):
    dice = (6,) * successes + (1,) * (20 - successes)
    event = Event(
        "", dice=dice, successes=tuple(int(face > 3) for face in dice), stakes=Stakes(1, "To hit", 3)
    )
    rolls = luck_of([event], 1).overall
    assert (rolls.expected, rolls.verdict, words in rolls.explanation) == (10, verdict, True)
    assert luck_of([event], 0).overall.verdict == ""


def test_the_spread_of_faces_matches_the_chi_squared_table():
    assert FaceCounts((10,) * 6).rarity == pytest.approx(1)
    assert FaceCounts((215, 185, 223, 177, 219, 181)).rarity == pytest.approx(0.0484, abs=0.001)  # 11.15
    assert FaceCounts((5, 0, 0, 0, 0, 0)).verdict.startswith("Too few")


def test_a_save_keeps_whose_dice_and_damage_were_whose(game, tmp_path):
    save_game(game, tmp_path / "game.eggsave")
    assert load_game(tmp_path / "game.eggsave").events == game.events
    assert any(event.dealt for event in game.events)


def test_an_older_save_has_its_damage_taken_and_says_what_it_lacks(replay):
    debrief = BattleSummary(Replay(load_game(FIXTURES / "save-1.eggsave")))
    assert (debrief.unrecorded_until, BattleSummary(replay).unrecorded_until) == (2, None)
    assert [
        sum(figures) for figures in zip(*(toll[1:4] for toll in debrief.damage_summaries), strict=True)
    ] == [0, 0, 4]
    assert (debrief.luck[0].spread.dice, debrief.all_dice.dice) == (0, 18)


def test_a_game_with_no_history_has_one_position():
    stage = Stage().place("a", "Sabre", (10, 10)).place("a2", "Sabre", (20, 10)).start()
    debrief = BattleSummary(Replay(stage.game))
    assert (debrief.replay.last, debrief.turns, debrief.victory_points.figures) == (0, (), ())
