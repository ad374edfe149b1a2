"""What an order is said to get and to risk, checked against what the game then does."""

import pytest

from game.engine.answers import Moves, Pick, Route
from game.engine.marks import Label, Stroke, percent
from game.match.orders.draft import Draft
from game.match.orders.forecast import Forecast
from game.match.orders.wishes import wish_for
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.orders.consequences import plan_of
from game.systems.eggzone.orders.planner import EggZonePlanner
from game.systems.eggzone.rules.display.consequences.threats import find_threats
from game.systems.eggzone.rules.proposals.shooting.losses import losses
from tests.systems.eggzone.mission_staging import HIDDEN, LYING, carried, field, town
from tests.systems.eggzone.staging import Stage, around, covers

PLANNER = EggZonePlanner()


class Drafted:
    """The order that starts with an answer to a stage's decision, and all that is said about it."""

    def __init__(self, stage, answer):
        self.stage = stage
        draft = Draft(PLANNER, Forecast.of(stage.game, PLANNER.is_activating))
        draft.say(draft.current.actions[0], wish_for(answer))
        draft.finish()
        self.order, self.words = draft.current, PLANNER.words(draft.current, draft.focus)
        assert self.order.verdict
        self.previews = list(PLANNER.consequences(self.order, draft.focus))
        self.gets, self.risks = (
            {row.label: row for row in section.rows} for section in self.previews[-1].report.sections
        )
        self.labels = [mark.text for mark in self.previews[-1].marks if isinstance(mark, Label)]
        self.steps = ", ".join(step.words for step in self.words.steps)

    def play(self):
        for part in self.order.parts:
            self.stage.answer(part.answer)
        return self.stage

    def threats(self):
        work = find_threats(plan_of(self.order))
        try:
            while True:
                next(work)
        except StopIteration as done:
            return done.value


def moved(stage, *paths, finish="move"):
    return Drafted(stage, stage.moves(*paths, finish=finish))


def held(stage):
    return Drafted(stage, Pick("stay"))


def loss_offered(stage, squad):
    """What a squad would lose by the strongest volley of the decision that is being asked."""
    return losses(stage.now, stage.game.decision.strongest_volley)[squad]


def at_a_point(tank_at, **state):
    return (
        Stage(((20, 20),)).place("a", "Sabre", tank_at).place("b9", "Legionnaires", (45, 45)).start(**state)
    )


@covers("9.4.3")
@pytest.mark.parametrize(("gap", "is_taken"), around(3))
def test_a_point_is_said_to_be_taken_just_when_the_turn_would_give_it(gap, is_taken):
    stage = at_a_point((20, 14))
    order = moved(stage, (20, 20 - gap))
    assert ("Takes point 1" in order.gets) == ("Takes point 1" in order.labels) == is_taken
    order.play().idle(lambda: stage.state.turn == 3)
    assert (stage.state.loyalty == (0,)) == is_taken


@pytest.mark.parametrize(
    ("holder", "words", "then"), [(None, "Gives up point 1", None), (0, "Leaves point 1 unguarded", 0)]
)
def test_leaving_a_point_gives_it_up_unless_it_is_already_loyal(holder, words, then):
    stage = at_a_point((20, 18), loyalty=(holder,))
    assert "Holds point 1" in held(stage).gets
    order = moved(stage, (20, 15))
    assert words in order.risks
    assert words in order.labels
    assert order.play().idle(lambda: stage.state.turn == 3).state.loyalty == (then,)


def test_coming_up_to_the_enemys_point_contests_it_and_going_away_hands_it_back():
    def facing_infantry(at):
        return Stage(((20, 20),)).place("a", "Sabre", at).place("b", "Legionnaires", (20, 22)).start()

    assert "Contests point 1" in moved(facing_infantry((20, 15)), (20, 18)).gets
    assert moved(facing_infantry((20, 18)), (20, 15)).risks["Gives up point 1"].note == "to Amber"


def test_on_the_first_turn_a_point_is_only_promised():
    assert moved(at_a_point((20, 14), turn=1), (20, 18)).gets["Takes point 1"].note == "from turn 2"
    assert not moved(at_a_point((20, 18), turn=1), (20, 15)).risks


def a_drop():
    stage = Stage().place("a1", "Condor", (20, 10)).place("a2", "Sabre", "a1.1", "a1.1", "a1.1")
    return stage.place("b", "Rapier", (29, 14), (29, 16)).start()


@covers("5.5")
def test_the_chance_of_being_shot_down_is_that_of_the_reaction_which_the_enemy_is_then_offered():
    stage = a_drop()
    order = moved(stage, (20, 16), finish="unload")
    on_the_way = [row for row in order.previews[-1].report.sections[1].rows if row.topic == "reactions"]
    stage.answer(order.order.parts[0].answer)
    assert stage.asked == "react a1"
    chance = percent(loss_offered(stage, "a1").kill_chance)
    assert [(row.label, row.note, row.value) for row in on_the_way] == [("Rapiers", "on the way", chance)]
    assert f"{chance} shot down" in order.labels
    assert on_the_way[0].working.chart


def test_a_drop_is_named_for_its_passengers_who_have_no_shot():
    order = moved(a_drop(), (20, 16), finish="unload")
    assert (order.words.title, order.words.button) == ("Drop Sabres 2 here", "Drop here")
    assert order.words.actor == "Condor 1"
    assert order.steps.startswith("flies, lands, unloads, ")
    assert order.risks["No shot until turn 3"].rule == "4.2"


def test_a_fetch_is_named_for_the_squad_that_is_loaded():
    stage = field().place("a1", "Condor", (20, 10)).place("a2", "Sabre", (20, 18)).start().pick("a1")
    order = moved(stage, (20, 15), finish="load")
    assert order.words.title == "Fetch Sabre 2"
    assert order.steps.startswith("flies, lands, loads")


@covers("12.6")
def test_flame_on_the_way_into_a_building_is_the_reaction_that_the_enemy_is_then_offered():
    stage = Stage().terrain("building", 20, 20, 24, 24).place("a", "Legionnaires", (18.5, 22))
    stage.place("b", "Flame Wagon", (18.5, 25), facing=270).start()
    order = moved(stage, [], finish="enter 0")
    (row,) = [row for row in order.previews[-1].report.sections[1].rows if row.topic == "reactions"]
    stage.answer(order.order.parts[0].answer)
    assert stage.asked == "react a"
    assert row.value == f"{loss_offered(stage, 'a').damage:.1f} damage"


@covers("6.2")
def test_an_attack_run_counts_the_interceptor_and_its_roll_to_arrive():
    stage = (
        field().place("a", "Seraphim", None, marker=(0, 24)).place("b", "Archangel", None, marker=(24, 48))
    )
    run = Moves((Route("a.1", ((0, 24), (30, 24)), 0),), "run")
    row = Drafted(stage.start([2, 2]), run).risks["Archangel"]
    stage.answer(run).until("intercept").pick("intercept").accept()
    assert (row.note, row.value) == ("intercepting", percent(5 / 6 * loss_offered(stage, "a").kill_chance))


@covers("11.3")
def test_a_commander_who_leaves_friends_behind_is_told_so():
    stage = field(deck=standard_data().deck).place("a1", "Sabre", (20, 20), cv=2)
    edge = 20 + 2 * stage.rules.sphere_per_cv
    stage.place("a2", "Sabre", (edge - 1, 20), group=2).start()
    assert "1 fewer squad in its sphere" in moved(stage, (18, 20)).risks
    assert "1 fewer squad in its sphere" not in moved(stage, (19, 20)).risks


@covers("3.3")
def test_cover_from_an_enemy_is_what_its_shots_then_meet():
    stage = Stage().terrain("building", 14, 14, 20.1, 16).place("a", "Sabre", (23, 10))
    order = moved(stage.place("b", "Sabre", (20, 26)).start(), (20.1, 10))
    assert "Cover from Sabre" in order.gets
    order.play().until("move b").pick("stay")
    assert stage.attack("b.1", 0, "a.1").cover_rule == "3.3"


def test_the_volley_shown_is_the_one_that_is_then_fired_and_other_targets_are_listed():
    stage = Stage().place("a", "Sabre", (20, 10), (22, 10)).place("b1", "Hunter", (20, 20), (22, 20))
    stage.place("b2", "Condor", (30, 40)).place("b3", "Legionnaires", (10, 20)).start()
    order = moved(stage, (20, 12), (22, 12))
    move, volley = order.order.parts
    stage.answer(move.answer)
    loss = losses(stage.now, stage.game.decision.aims_for(volley.answer))["b1"]
    row = order.gets["Hunters 1"]
    assert (row.note, row.value) == (f"{percent(loss.kill_chance)} to kill", f"{loss.destroyed:.1f} tanks")
    assert "Also in reach: Legionnaires 3" in order.gets
    assert (order.words.title, order.words.button) == ("Move and fire at Hunters 1", "Move and fire")
    assert held(stage.start()).words.button == "Hold and fire"


def test_a_threat_is_the_volley_that_the_enemy_then_has_without_moving():
    stage = Stage().place("a", "Bear", (20, 10), (22, 10)).place("b", "Sabre", (20, 24), (22, 24)).start()
    order = moved(stage, (20, 12), (22, 12))
    order.play().until("move b").pick("stay")
    row = order.risks["Sabres"]
    assert (row.note, row.value) == ("this turn", f"{loss_offered(stage, 'a').destroyed:.1f} carriers")
    assert any(isinstance(mark, Stroke) and mark.dashed for mark in order.previews[-1].marks)


def behind_a_building():
    return (
        Stage().terrain("building", 18, 15, 22, 18).place("a", "Bear", (20, 10)).place("b", "Sabre", (21, 21))
    )


def test_an_enemy_that_must_move_can_really_go_there_and_has_that_volley():
    stage = behind_a_building().start()
    order = held(stage)
    (threat,) = order.threats()
    assert threat.standing is None
    assert order.risks["Sabre"].note == "this turn, moving"
    order.play().until("move b").move(threat.moving.battle.at("b.1"))
    assert loss_offered(stage, "a") == pytest.approx(threat.moving.loss)


def test_an_enemy_that_has_acted_threatens_only_if_there_is_another_turn():
    done = {"spent": ("B1", "A1")}
    assert held(behind_a_building().start(**done)).risks["Sabre"].note == "next turn, moving"
    assert "Out of the enemy’s reach" in held(behind_a_building().start(turn=6, **done)).gets


@covers("7.7")
def test_infantry_indoors_threaten_from_the_wall():
    stage = Stage().terrain("building", 20, 20, 24, 24).place("a", "Bear", (22, 15))
    (threat,) = held(stage.indoors("b", "Legionnaires").start()).threats()
    assert threat.standing is None
    assert all(threat.moving.battle.body(aim.shooter).at_wall for aim in threat.moving.aims)


def test_many_threats_are_cut_to_the_worst_two_and_a_count():
    stage = Stage().place("a", "Sabre", (20, 10), (22, 10))
    for i, size in enumerate((1, 3, 1, 2)):
        stage.place(f"b{i}", "Sabre", *[(6 + 8 * i + 2 * j, 20) for j in range(size)])
    risks = held(stage.start()).risks
    assert list(risks) == ["Sabres 1", "Sabres 3", "2 more enemy squads could fire"]
    assert len(risks["2 more enemy squads could fire"].working.rows) == 2


@covers("3.3")
def test_cover_is_gained_and_lost_with_an_area():
    def by_a_forest(at):
        return Stage().terrain("forest", 18, 12, 24, 18).place("a", "Sabre", at).place("b", "Sabre", (20, 30))

    assert any(label.startswith("Cover in") for label in moved(by_a_forest((20, 10)).start(), (20, 13)).gets)
    leaving = moved(by_a_forest((20, 13)).start(), (20, 10))
    assert any(label.startswith("Leaves the cover") for label in leaving.risks)


@covers("1.9", "7.2")
def test_infantry_are_told_of_the_weapon_they_silence_and_the_building_in_reach():
    order = moved(town().place("a", "Legionnaires", (17, 22)).start(), (18.5, 22))
    assert [row.note for row in order.risks.values() if row.rule == "1.9"] == ["after moving"]
    assert any(label.startswith("Can enter") for label in order.gets)


@covers("1.8")
def test_a_model_left_out_of_coherency_comes_first():
    stage = field().place("a", "Sabre", (10, 10), (12, 10), (14, 10)).start()
    order = moved(stage, (10, 11), (12, 11), (17, 10))
    assert next(iter(order.risks)) == "Sabre 3 is over 3″ from the rest"
    assert order.play().alive("a") == 2


@covers("5.5")
def test_aa_that_fires_gives_up_its_reaction_while_an_aircraft_has_yet_to_fly():
    stage = Stage().place("a", "Rapier", (20, 10)).place("b", "Condor", (20, 18)).start().pick("stay")
    decision = stage.game.decision
    assert "Spends its AA" in Drafted(stage, decision.shots_of(decision.strongest_volley)).risks
    assert "AA can still react" in Drafted(stage, Pick("hold")).gets


def test_objectives_are_picked_up_extracted_and_come_within_a_search():
    def tank(at, objectives):
        return field().place("a", "Sabre", at).start(objectives=objectives)

    assert "Picks up Objective 1" in moved(tank((22, 18), LYING), (22, 21.5)).gets
    assert moved(tank((22, 18), HIDDEN), (22, 20.5)).gets["Search for Objective 1"].value == "17%"
    home = moved(tank((22, 3), carried("a.1")), (22, 0), finish="leave")
    assert (home.gets["Extracts Objective 1"].value, home.words.button) == ("2 VP", "Extract")


def test_a_search_that_is_declined_is_a_risk():
    stage = field().place("a", "Sabre", (22, 21)).start(objectives=HIDDEN)
    assert "No search for Objective 1" in Drafted(stage, stage.game.decision.passes()[0]).risks
    assert "Searches for Objective 1" in Drafted(stage, stage.game.decision.default()).gets


def test_the_quick_rows_come_first_and_the_slow_ones_keep_their_places():
    previews = moved(at_a_point((20, 14)), (20, 18)).previews
    first, last = previews[0].report, previews[-1].report
    assert first.is_pending
    assert not last.is_pending
    assert "Takes point 1" in [row.label for row in first.sections[0].rows]


@pytest.mark.parametrize(("gap", "rows"), [(3, []), (3.4, ["0.4″ short of point 1"]), (4.1, [])])
def test_a_squad_that_just_misses_a_point_is_told_so(gap, rows):
    stage = Stage([(20, 20)]).place("a", "Sabre", (20, 13)).place("b", "Hunter", (45, 45)).start(turn=2)
    assert [label for label in moved(stage, (20, 20 - gap)).risks if "short" in label] == rows


@pytest.mark.parametrize(("turn", "gap", "is_told"), [(6, 6, True), (6, 6.01, False), (4, 6, False)])
def test_a_flight_that_wins_air_cover_says_so_near_the_end(turn, gap, is_told):
    stage = Stage([(20, 20)]).place("a", "Raven", (20, 5)).place("b", "Hunter", (45, 45)).start(turn=turn)
    assert ("Wins air cover of point 1" in moved(stage, (20, 20 - gap)).gets) == is_told
