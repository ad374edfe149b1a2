"""What is suggested for a loaded transport or a passenger has a purpose, and is worth its risk."""

import pytest

from game.bot.thinker import Thinker
from game.engine.marks import Label, Tone
from game.match.match import Match
from game.match.orders.planner import Gesture
from game.systems.eggzone.orders.transports.suggesting import trials
from game.systems.eggzone.rules.queries.missions.focal_points import loyalty_after, points_under_air_cover
from game.table.measure import distance
from tests.systems.eggzone.orders.commanding import Commander
from tests.systems.eggzone.staging import Stage

POINT = 24, 24


def with_sabres(at, *points):
    stage = Stage([*points] or [POINT]).place("a1", "Condor", at).place("a2", "Sabre", "a1.1", "a1.1")
    return stage.place("b", "Hunter", (46, 46))


def holder(battle, point=POINT):
    return loyalty_after(battle, point, None)[0]


def test_a_dropship_is_suggested_a_drop_that_takes_an_empty_point():
    commander = Commander(with_sabres((24, 14)).start(turn=2))
    assert (commander.title, commander.order.is_touched) == ("Drop Sabres 2 here", False)
    assert "Hold position" in commander.buttons
    assert holder(commander.confirm().stage.now) == 0


def test_a_point_that_friends_stand_on_gives_way_to_an_empty_one():
    stage = with_sabres((22, 16), POINT, (15, 22)).place("a3", "Sabre", POINT, group=2)
    assert holder(Commander(stage.start(turn=2)).pick("a1.1").order.after, (15, 22)) == 0


def test_a_dropship_out_of_reach_flies_nearer_with_its_troops_aboard():
    after = Commander(with_sabres((24, 3), (24, 36)).start(turn=2)).order.after
    assert after.at("a1.1")[1] > 15 and not after.on_table("a2")


def test_dragging_the_dropship_keeps_them_aboard():
    commander = Commander(with_sabres((24, 14)).start(turn=2)).drag("a1.1", (10, 20))
    assert not commander.order.after.on_table("a2") and not commander.order.suggested


def test_a_suggested_drop_stays_whole_when_it_is_kept_or_a_later_part_is_changed():
    kept, changed = (Commander(with_sabres((24, 14)).start(turn=2)) for _ in range(2))
    place = kept.order.after.at("a2.1")
    kept.draft.keep()
    changed.draft.send_onward((24, 14))
    for commander in (kept, changed):
        again = commander.draft.planner.finish(commander.order.without_actions())
        assert commander.order.is_touched and distance(again.after.at("a2.1"), place) < 0.1


def test_no_drop_is_suggested_into_heavy_reaction_fire():
    stage = with_sabres((24, 8)).place("b2", "Reaper", (22, 33), (24, 33), (26, 33))
    commander = Commander(stage.start(turn=2))
    assert not commander.order.after.on_table("a2") and "Reapers 2" not in commander.risks


@pytest.mark.parametrize(("unit", "at"), [("Bear", (24, 17)), ("Raven Light Troopship", (24, 10))])
def test_infantry_are_taken_into_a_garrison_on_the_point(unit, at):
    stage = Stage([POINT]).terrain("building", 21, 21, 27, 27, 4).place("a1", unit, at)
    stage.place("a2", "Legionnaires", "a1.1", "a1.1").place("b", "Hunter", (46, 46))
    after = Commander(stage.start(turn=2)).order.after
    assert after.garrison_of("a2") is not None and holder(after) == 0


def test_an_apc_drives_on_to_an_open_point_with_its_infantry_aboard():
    stage = Stage([POINT]).place("a1", "Bear", (24, 17)).place("a2", "Legionnaires", "a1.1", "a1.1")
    after = Commander(stage.place("b", "Hunter", (46, 46)).start(turn=2)).order.after
    assert holder(after) == 0 and not after.on_table("a2")


@pytest.mark.parametrize(("enemy", "gets_out"), [((24, 29), False), ((46, 46), True)])
def test_infantry_that_would_gain_nothing_get_out_only_if_it_is_safe(enemy, gets_out):
    stage = Stage([POINT]).place("a1", "Bear", (24, 23)).place("a2", "Legionnaires", "a1.1")
    stage.place("b", "Slayer", enemy, (enemy[0] - 2, enemy[1]))
    assert bool(Commander(stage.start(turn=2)).pick("a2.1").order.after.on_table("a2")) == gets_out


def test_a_plain_flight_is_not_told_off_for_a_landing():
    stage = with_sabres((24, 14)).terrain("building", 14, 12, 18, 16, 4)
    commander = Commander(stage.start(turn=2)).drag("a1.1", (18, 14))
    marks = commander.draft.focus.preview.marks
    assert not [mark for mark in marks if isinstance(mark, Label) and mark.tone is Tone.BAD]


def test_aircraft_arrive_with_clear_air_between_them():
    stage = Stage([POINT]).place("b", "Hunter", (46, 46))
    for number in range(1, 5):
        stage.place(f"a{number}", "Condor", None)
    draft = Commander(stage.start()).draft
    draft.go_on_to_the_end()
    draft.finish()
    after = draft.orders[-1].after
    places = [after.at(f"a{number}.1") for number in range(1, 5)]
    gaps = [distance(one, other) for i, one in enumerate(places) for other in places[:i]]
    assert min(gaps) >= 2 * after.unit("a1.1").radius + 1.5


def test_a_run_whose_target_has_gone_is_proposed_afresh():
    stage = Stage().place("a1", "Rapier", (10, 10)).place("a2", "Archangel", None, marker=(24, 0))
    stage.place("b1", "Marauder", (10, 18), dp=1).place("b2", "Marauder", (44, 20))
    commander = Commander(stage.start([6] * 20, turn=2))
    commander.pick("a1.1").click("b1.1").pick("a2.1").click("b1.1").confirm()
    assert stage.dp("b1.1") == 0 and commander.order.targets == ("b2.1",)


def test_a_run_at_nothing_says_so():
    stage = Stage().place("a", "Archangel", None, marker=(24, 0)).place("b", "Marauder", (44, 30))
    commander = Commander(stage.start(turn=2))
    assert "This run attacks nothing" not in commander.risks
    assert "This run attacks nothing" in commander.click((4, 4)).risks


@pytest.mark.parametrize(("turn", "points"), [(4, 0), (6, 1)])
def test_an_empty_dropship_flies_for_air_cover_in_the_last_turn(turn, points):
    stage = Stage([POINT]).place("a", "Condor", (24, 6)).place("b", "Hunter", (46, 46))
    assert points_under_air_cover(Commander(stage.start(turn=turn)).order.after) == (points, 0)


def test_a_click_does_not_wait_for_a_suggestion_that_it_would_overrule(monkeypatch):
    stage = with_sabres((24, 14)).place("a3", "Sabre", (4, 4)).start(turn=2)
    draft, weighed = Match(stage.game, Thinker(), 0).start_draft(), []
    monkeypatch.setattr(trials, "deliveries", lambda decision: weighed.append(decision) or iter(()))
    draft.pick("a1.1")
    draft.point(Gesture((20, 18)))
    draft.finish()
    assert not weighed and distance(draft.current.after.at("a2.1"), (20, 18)) < 1
