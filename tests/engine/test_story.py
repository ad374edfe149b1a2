"""The words and figures of a battle's story: the briefing, the recap, the turn's report and the result."""

from pathlib import Path

import pytest

from game import load_game, registry, save_game
from game.bot.playout import make_players, play_out
from game.engine.battle_summary import BattleSummary
from game.engine.dice import Dice
from game.engine.edits import Award
from game.engine.game import Game
from game.engine.replay import Replay
from game.engine.story.briefing import army_of
from game.engine.story.chronicle import Chronicle, report_at
from game.engine.story.manoeuvres import Manoeuvres
from game.engine.story.recap import recap_of
from game.engine.story.result import ResultStory
from game.engine.story.turn_report import turn_report
from game.files.games import open_as_it_stood
from game.records import replace
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.ids import garrison_target
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.orders.transporting import Player
from tests.systems.eggzone.rules.test_fast_movers import sky
from tests.systems.eggzone.staging import Stage

FIXTURES = Path(__file__).parents[1] / "fixtures"
SPOT = ((0.5, 0.5),)


def skirmish(dice=(6, 6, 6, 6), focal_points=(), cv=0):
    stage = Stage(focal_points).place("a", "Sabre", (10, 10), (10, 12))
    return stage.place("b", "Hunter", (20, 10), (20, 12), (20, 14), cv=cv).start(dice)


def after_two_kills(**options):
    """The first side has moved, and destroyed two of the three Hunters."""
    stage = skirmish(**options).move((13, 10), (13, 12))
    return stage.fire(("a.1", 0, "b.1"), ("a.2", 0, "b.2"))


def lines(recap):
    return [deed.text for deed in recap.deeds]


def story_of(game):
    return ResultStory(BattleSummary(Replay(game)))


def briefing_of(stage):
    game = stage.place("a", "Sabre", (10, 10)).place("b", "Hunter", (40, 40)).start().game
    return game.scene.mission, game.ruleset.briefing(game.now)


@pytest.mark.parametrize(
    ("stage", "words"),
    [
        (Stage([(5, 5), (9, 9)]), "Hold the two points"),
        (Stage(mission={"objectives": SPOT}), "Extract the objective"),
        (Stage(mission={"objectives": SPOT}, extracted_objective_vp=1), "Find the objective"),
        (Stage([(5, 5)], mission={"intel": "objective"}), "Hold points, find intel"),
        (Stage(), "Destroy more than you lose"),
    ],
)
def test_the_mission_is_worded_from_what_the_scenario_holds(stage, words):
    assert briefing_of(stage)[0] == words


def test_the_briefing_has_the_figures_of_the_house_rules():
    rules = {"claim_range": 5, "fp_per_point": 3, "first_scoring_turn": 4, "air_cover_vp": 0}
    _, briefing = briefing_of(Stage([(5, 5)], **rules))
    (way,) = briefing.ways
    assert way.worth == "3 FP a turn" and "From turn 4" in way.text and "within 5″" in way.text
    assert "turn 4" in briefing.advice


@pytest.mark.parametrize("name", registry.variants())
def test_every_game_has_a_briefing_that_counts_every_model(name):
    ruleset = registry.rulesets()[name]
    now = ruleset.begin(registry.variants()[name].default_setup())
    scene, briefing = ruleset.scene(now), ruleset.briefing(now)
    assert scene.mission and briefing.ways and briefing.winning and briefing.advice
    assert "(VP)" in briefing.winning
    assert all(row.source for row in scene.tally if row.is_vp)
    assert sum(part.models for side in scene.sides for part in army_of(side)) == len(scene.tokens)


def test_the_recap_says_who_destroyed_what_and_marks_it_on_the_table():
    recap = Chronicle(after_two_kills().game).recap()
    assert (recap.side, lines(recap)) == (0, ["Sabres destroyed 2 Hunters", "Sabres moved"])
    assert [(move.side, move.path) for move in recap.trails.moves] == [(0, ((10, 10), (13, 10)))]
    assert {shot.side for shot in recap.trails.shots} == {0}
    assert recap.trails.falls == ((1, ((20, 10), (20, 12)), "2 Hunters"),)


def test_the_recap_owns_up_to_a_miss():
    stage = skirmish([1] * 4).pick("stay").fire(("a.1", 0, "b.1"))
    assert lines(Chronicle(stage.game).recap()) == ["Sabres did no harm to Hunters"]


def test_the_recap_is_the_same_after_a_load_and_after_an_undo(tmp_path):
    stage = after_two_kills()
    recap = (chronicle := Chronicle(stage.game)).recap()
    save_game(stage.game, tmp_path / "game.eggsave")
    assert Chronicle(load_game(tmp_path / "game.eggsave")).recap() == recap
    stage.move((24, 14))
    assert chronicle.recap() != recap
    stage.game.undo()
    assert chronicle.recap() == recap
    stage.game.undo()
    assert chronicle.recap() is None


def test_reaction_fire_is_no_hand_over_but_is_told_in_the_one_that_follows():
    stage = Stage().place("a", "Condor", (10, 10)).place("b", "Reaper", (19, 15)).start([1] * 4)
    chronicle = Chronicle(stage.move((28, 10)).game)
    assert (stage.asked, chronicle.recap()) == ("react a", None)
    stage.fire(("b.1", 0, "a.1", 9)).until("move b")
    assert lines(recap := chronicle.recap()) == ["Reaper did no harm to Condor", "Condor moved"]
    assert [move.path[-1] for move in recap.trails.moves] == [(28, 10)]


def test_a_turn_is_reported_until_somebody_answers_in_the_next():
    stage = after_two_kills(focal_points=[(13, 10), (40, 40)])
    chronicle = Chronicle(stage.game)
    assert chronicle.turn_report() is None
    report = Chronicle(stage.until("priority").game).turn_report()
    assert chronicle.turn_report() == report
    assert (report.title, report.leader) == ("End of turn 2", 0)
    assert report.standing.startswith("Blue leads on kill points")
    assert [side.changes for side in report.sides] == [("Took point 1",), ()]
    assert [[loss.words for loss in side.losses] for side in report.sides] == [[], ["2 Hunters"]]
    replay = Replay(stage.game)
    assert [report_at(replay, i) for i in range(replay.last + 1) if report_at(replay, i)] == [report]
    stage.accept()
    assert chronicle.turn_report() is None


def test_a_point_that_is_contested_is_reported_lost():
    stage = Stage([(15, 10), (40, 40)]).place("a", "Sabre", (13, 10)).place("b", "Hunter", (17, 10))
    report = Chronicle(stage.start(loyalty=(1, 1)).until("priority").game).turn_report()
    assert report.sides[1].changes == ("Lost point 1", "Kept point 2")


def awarded(*awards, call="score"):
    game = skirmish().game
    for side, vp in awards:
        game.edit(Award(side, vp))
    game.call(call)
    return story_of(game)


@pytest.mark.parametrize(
    ("awards", "call", "title", "position"),
    [
        ([(0, 1), (1, 2), (0, 3), (1, 1)], "score", "Blue came from behind", 2),
        ([(1, 1), (0, 1), (1, 1)], "score", "Amber never trailed on VP", 2),
        ([(1, 2), (0, 1)], "score", "Amber led throughout", 0),
        ([(1, 2), (0, 2)], "score", "Blue drew level", 1),
        ([(0, 2)], "concede 0", "Blue led on VP, and still lost", 0),
        ([], "concede 0", "Nobody ever led", None),
    ],
)
def test_the_turning_point_is_told_as_it_was(awards, call, title, position):
    moment = awarded(*awards, call=call).turning_point
    assert (moment.title, moment.position) == (title, position)


def test_the_result_names_the_best_squad_and_the_commander_lost():
    game = after_two_kills(cv=2).game
    game.call("score")
    story = story_of(game)
    best, none = story.best_squads
    assert (best.title, best.position) == ("Sabres", 0) and best.text.startswith("Destroyed 2 Hunters")
    assert none.position is None
    assert [(moment.side, moment.position) for moment in story.commanders_lost] == [(1, 0)]
    assert story.lead.measure == "kill points" and story.turning_point.side == 0


def test_a_log_without_headlines_still_tells_who_was_lost():
    stage = Stage().place("a", "Sabre", (10, 10), (10, 12)).place("b", "Hunter", (20, 10), cv=2)
    stage.place("b2", "Hunter", (20, 14)).place("b3", "Hunter", (40, 40)).start([6] * 4)
    game = stage.pick("stay").fire(("a.1", 0, "b.1"), ("a.2", 0, "b2.1")).game
    game.call("score")
    for i, step in enumerate(game.history):
        game.history[i] = replace(step, events=tuple(event for event in step.events if not event.headline))
    story = story_of(game)
    assert [moment[:2] for moment in (*story.commanders_lost, *story.headlines)] == [
        ("Amber’s commander is killed", "Hunter. Lost to Sabres."),
        ("Hunter 2 destroyed", "Lost to Sabres."),
    ]


def test_an_old_save_in_which_nothing_died_has_a_story():
    game, _ = open_as_it_stood(FIXTURES / "finished-2.eggsave")
    story = story_of(game)
    assert story.turning_point.title == "Blue led throughout"
    assert (story.heaviest_blow, story.headlines) == (None, ())


def test_the_result_and_the_last_card_name_the_line_of_the_tally_that_won():
    stage = Stage([(24, 24)]).place("a", "Sabre", (10, 10)).place("b", "Marauder", (28, 24))
    game = stage.start(turn=6, fp=(5, 4)).until("the end").game
    point, replay = story_of(game).turning_point, Replay(game)
    assert point.title == "Amber won at the last, on air cover"
    assert "Amber gained 1 VP for air cover" in point.text
    assert "Blue had the lead in FP, 5 to 4, which was too small to score" in point.text
    assert report_at(replay, replay.last).standing == "Amber leads by 1 VP, for air cover"


def test_the_result_names_the_tie_break_and_pictures_who_struck_the_heaviest_blow():
    game = after_two_kills().game
    game.call("score")
    story = story_of(game)
    assert story.turning_point.title == "Blue won the tie-break, on kill points"
    assert story.heaviest_blow.title.startswith("Sabres")
    assert story.heaviest_blow.art == game.scene.tokens["a.1"].art


def holding_repairs():
    """The first side may repair its damaged Sabre, and then each side has a battlegroup to activate."""
    deck = (CommandCard("Repairs", PrintedEffect(EffectKind.REPAIR, 1, "friend", "vehicle"), ""),)
    stage = Stage(deck=deck).place("a", "Sabre", (10, 10), dp=1, figures={"dp": 2})
    stage.place("a2", "Condor", (14, 10)).place("b", "Hunter", (40, 40))
    return stage.start(phase=Phase.CARDS, sides_to_handle_cards=(0, 1), hands=((0,), ()), dealt=((0,), ()))


def play_repairs(stage):
    return stage.pick(next(option.id for option in stage.game.decision.options if option.card), "a")


def test_a_card_is_news_at_its_target_and_in_one_recap_but_not_in_the_result():
    stage = play_repairs(holding_repairs()).pick("done")
    (news,) = (event.headline for event in stage.game.events if event.headline)
    assert (news.title, news.at) == ("Blue plays Repairs", (10, 10))
    chronicle = Chronicle(stage.game)
    assert lines(chronicle.recap()) == ["Blue plays Repairs. Sabre regains 1 DP on the most damaged model"]
    stage.pick("done").idle(lambda: stage.game.decision.prompt.side == 1)
    assert chronicle.recap() is None
    stage.game.call("score")
    assert story_of(stage.game).headlines == ()


def test_the_last_turns_recap_ends_with_the_first_answer_in_the_next():
    stage = skirmish([6, 1]).until("move b").move((24, 10), (24, 12), (24, 14)).until("priority")
    chronicle = Chronicle(stage.game)
    assert lines(chronicle.recap()) == ["Hunters moved"]
    stage.pick("first")
    assert (stage.game.decision.prompt.side, chronicle.recap()) == (0, None)


@pytest.mark.parametrize(
    ("enemy", "words"), [((40, 40), "is about to take point 1"), ((17, 10), "contests point 1")]
)
def test_the_recap_says_what_is_at_stake_on_a_point(enemy, words):
    stage = Stage([(15, 10)]).place("a", "Sabre", (9, 10), cv=2).place("b", "Hunter", enemy).start()
    stage.move((13, 10)).until("move b")
    assert lines(Chronicle(stage.game).recap()) == [f"Sabre (commander) {words}"]


def recap_of_change(before, after):
    """The recap of nothing but the difference between two staged positions."""
    first, second = (stage.place("b", "Hunter", (40, 40)).start().game.scene for stage in (before, after))
    return lines(recap_of(0, first, second, []))


def test_the_recap_tells_of_transports_buildings_and_arrivals_in_that_order():
    def town():
        return Stage().terrain("building", 20, 20, 26, 26, 4, name="Museum").place("a", "Condor", (9, 9))

    out = town().place("a1", "Sabre", None).indoors("a2", "Legionnaires").place("a3", "Rapier", "a.1")
    back = town().place("a1", "Sabre", (5, 1)).place("a2", "Legionnaires", (18, 22), (18, 24))
    assert recap_of_change(out, back.place("a3", "Rapier", (12, 9))) == [
        "Rapier 3 got out of Condor",
        "Legionnaires 2 left Museum",
        "Sabre 1 arrived",
    ]
    outside = town().place("a2", "Legionnaires", (18, 22), (18, 24))
    assert recap_of_change(outside, town().indoors("a2", "Legionnaires")) == [
        "Legionnaires 2 occupied Museum"
    ]


@pytest.mark.parametrize("name", ["zone-mortalis", "deathzap", "deadzone"])
def test_every_turn_of_a_skirmish_ends_with_a_report(name):
    system = registry.system_of(name)
    game = Game.start(system.ruleset, system.default_setup(), Dice(0))
    chronicle, reported = Chronicle(game), set()
    for _ in play_out(game, make_players(["random"] * 2, 0), thorough=False):
        if report := chronicle.turn_report():
            reported.add(report.number)
    assert reported == set(range(1, game.scene.turn)) != set()


def test_a_recap_names_the_building_that_was_shelled_and_those_who_were_hurt_inside():
    stage = Stage().terrain("building", 20, 8, 26, 14, name="the Mill").place("a", "Sabre", (10, 10))
    stage = stage.indoors("b", "Legionnaires").start([6] * 20)
    before = stage.game.scene
    stage.pick("stay").fire(("a.1", 0, garrison_target(0)))
    told = lines(recap_of(0, before, stage.game.scene, stage.game.events))
    assert told == ["Sabre did 2 damage to the Mill", "Legionnaires took 2 damage"]


def test_a_recap_names_every_transport_that_a_squad_got_out_of():
    stage = Stage().place("a1", "Raven", (10, 6)).place("a2", "Raven", (13, 6))
    stage = stage.place("a3", "Longbow", "a1.1", "a2.1").start()
    before = stage.game.scene
    Player(stage, "a3.1").click((12, 10)).confirm()
    told = lines(recap_of(0, before, stage.game.scene, stage.game.events))
    assert "Longbows 3 got out of Raven 1 and Raven 2" in told


def test_the_card_before_the_last_turn_says_who_is_set_to_gain_air_cover():
    stage = Stage([(20, 20)]).place("a", "Raven", (20, 15)).place("b", "Hunter", (45, 45))
    scene = stage.start(turn=6).game.scene
    assert turn_report(scene, scene).standing.endswith("is set to gain 1 VP for air cover")


def test_a_recap_names_the_cause_of_a_loss_that_was_not_a_shot():
    stage = Stage().place("a", "Rapier", (10, 10)).place("b", "Falcon", (10, 20), (12, 20), (8, 20))
    before = stage.start([6] * 60).game.scene
    stage.pick("stay").fire(("a.1", 0, "b.1"))
    told = lines(recap_of(0, before, stage.game.scene, stage.game.events))
    assert told == ["Rapier destroyed 1 Falcon", "Amber lost 2 Falcons in an aircraft’s blast"]


def test_a_side_is_not_said_to_contest_a_point_that_the_enemy_has_come_to():
    before, after = (
        Stage([(15, 10)]).place("a", "Sabre", (13, 10)).place("b2", "Hunter", at)
        for at in ((30, 10), (17, 10))
    )
    first, second = (stage.start().game.scene for stage in (before, after))
    assert not Manoeuvres(0, first, second, []).claims()
    assert Manoeuvres(1, first, second, []).claims()[0].text.endswith("contests point 1")


def test_the_recap_tells_of_a_jet_that_failed_to_arrive():
    stage = sky().place("a2", "Sabre", (10, 10)).place("b", "Hunter", (40, 44)).start([1])
    scene = stage.game.scene
    stage.pick("a")
    assert lines(recap_of(0, scene, stage.game.scene, stage.game.events)) == ["Seraphim has been delayed"]


def test_a_squad_whose_base_only_overlaps_a_points_ring_is_not_said_to_contest_it():
    stage = Stage([(15, 10)]).place("a1", "Sabre", (9, 10)).place("a2", "Gladius", (15, 15))
    stage.place("b", "Hunter", (17, 10)).start().pick("a1").move((13, 10)).until("move a2")
    stage.move((15, 13.3)).until("move b")
    assert lines(Chronicle(stage.game).recap()) == ["Sabre 1 contests point 1", "Gladius 2 moved"]
