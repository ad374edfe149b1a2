"""Inputs whose work takes many frames: none is done within its own frame, and Enter gets the whole result."""

import pygame
import pytest

from game.app import spare_time
from game.engine.answers import Pick
from game.systems.eggzone.rules.decisions import battlegroup
from game.systems.eggzone.rules.decisions.run_search import RunSearch
from game.systems.eggzone.rules.proposals import runs
from game.systems.eggzone.rules.state.state import Phase
from game.ui.battle.bars.prompt_contents import contents_of
from tests.systems.eggzone.rules.test_fast_movers import sky
from tests.systems.eggzone.staging import Stage

MISSES = (1,) * 40


def calls_to(monkeypatch, owner, name):
    """Return a list that gets an entry for each call of a function."""
    calls, function = [], getattr(owner, name)

    def counted(*arguments):
        calls.append(arguments)
        return function(*arguments)

    monkeypatch.setattr(owner, name, counted)
    return calls


def show(driver, kind, **fields):
    """Handle an event and draw its frame, with no spare time for slow work."""
    driver.now += 1
    driver.app.respond([pygame.Event(kind, **fields)])


def press_key(driver, key, mod=0):
    show(driver, pygame.KEYDOWN, key=key, mod=mod)
    show(driver, pygame.KEYUP, key=key, mod=0)


def click(driver, piece):
    driver.bring_into_view(piece, None)
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        show(driver, kind, pos=driver.pixel(piece), button=pygame.BUTTON_LEFT)


def most_calls_in_a_slice(driver, calls):
    counts = [len(calls)]
    while driver.screen.work():
        counts.append(len(calls) - sum(counts))
    return max(counts)


def opened(window, stage):
    """Return a window that has drawn a game's first frame, and done none of the slow work."""
    driver = window()
    driver.app.play(stage.game)
    driver.app.respond([])
    return driver


def jet_and_two_targets():
    return sky().place("b1", "Hunter", (20, 20)).place("b2", "Reaper", (24, 30)).start((6, *MISSES))


def test_the_line_to_a_jets_target_is_searched_for_one_trial_at_a_time(window, monkeypatch):
    driver = window(jet_and_two_targets())
    driver.wait()
    trials = calls_to(monkeypatch, RunSearch, "_gain_at")
    click(driver, "b2.1")
    assert not trials
    assert most_calls_in_a_slice(driver, trials) == 1
    assert driver.session.draft.current.targets == ("b2.1",)


@pytest.mark.parametrize("target", ["b1.1", "b2.1"])
def test_enter_straight_after_a_click_on_a_jets_target_attacks_it(window, target):
    driver = opened(window, jet_and_two_targets())
    draft = driver.session.draft
    click(driver, target)
    assert draft.is_behind
    press_key(driver, pygame.K_RETURN)
    assert draft.current.targets == (target,) and driver.session.draft is not draft


def test_undo_straight_after_a_click_on_a_jets_target_takes_back_only_that(window):
    driver = window(stage := jet_and_two_targets())
    driver.wait()
    asked = stage.game.decision
    click(driver, "b2.1")
    press_key(driver, pygame.K_z, pygame.KMOD_CTRL)
    driver.wait()
    assert stage.game.decision is asked and not driver.session.has_drafted_orders


def test_a_second_click_on_a_target_that_was_refused_a_moment_later_confirms_nothing(window):
    driver = window(stage := sky().place("b", "Marauder", (20, 24)).start((6, *MISSES)))
    driver.wait()
    driver.session.draft.keep()
    asked = stage.game.decision
    click(driver, "b.1")
    click(driver, "b.1")
    driver.wait()
    assert stage.game.decision is asked and driver.session.refusal.rule == "5.5"


def test_an_interception_is_weighed_after_its_first_frame_and_an_early_enter_makes_it(window, monkeypatch):
    stage = sky().place("a2", "Rapier", (46, 2)).place("b2", "Sabre", (24, 24))
    stage.place("b", "Archangel", None, marker=(24, 48)).start((6, 6, *MISSES))
    stage.answer(Pick("a"))
    run = stage.game.decision.default()
    surveyed = calls_to(monkeypatch, runs, "air_cover")
    driver = opened(window, stage.answer(run))
    assert stage.asked.startswith("intercept") and not surveyed
    press_key(driver, pygame.K_RETURN)
    assert surveyed and "b" in stage.state.activated + stage.state.active_squads


def test_the_rest_are_ordered_a_moment_later_and_an_early_enter_carries_them_all_out(window):
    stage = Stage().place("b1", "Hunter", (44, 44))
    for number in range(1, 4):
        stage.place(f"a{number}", "Sabre", (5 * number, 10))
    driver = window(stage.place("a9", "Sabre", (40, 4), group=2).start())
    driver.drag("a1.1", (5, 13))
    driver.wait()
    press_key(driver, pygame.K_o, pygame.KMOD_SHIFT)
    draft = driver.session.draft
    assert draft.is_behind and [order.piece for order in draft.orders if not order.is_idle] == ["a1.1"]
    press_key(driver, pygame.K_RETURN)
    assert stage.state.activated[:3] == ("a1", "a2", "a3")


def test_battlegroups_are_ranked_after_the_first_frame_and_an_early_enter_takes_the_best(window, monkeypatch):
    stage = Stage().place("a1", "Sabre", (4, 4)).place("a2", "Sabre", (40, 30), group=2)
    stage.place("b", "Hunter", (40, 44)).start(phase=Phase.BATTLEGROUP, to_play=0)
    ranked = calls_to(monkeypatch, battlegroup, "urgency_of")
    driver = opened(window, stage)
    assert not ranked and driver.screen.is_busy()
    press_key(driver, pygame.K_RETURN)
    assert stage.state.spent[:1] == ("A2",)


def button_for_enter(driver):
    return next(button for button in contents_of(driver.session).buttons if pygame.K_RETURN in button.keys)


def test_a_click_is_said_to_be_worked_on_and_the_old_order_is_not_offered_meanwhile(window):
    driver = window(jet_and_two_targets())
    driver.wait()
    click(driver, "b2.1")
    assert driver.label("report/title") == "Working out the order…"
    assert button_for_enter(driver).label == "Working it out…"
    driver.wait()
    assert driver.label("report/title") == "Attack run on Reaper 2"
    assert button_for_enter(driver).label == "Make the run"


def test_a_squad_that_will_fire_is_never_said_only_to_hold_its_position(window):
    driver = opened(window, Stage().place("a", "Sabre", (10, 10)).place("b", "Hunter", (10, 20)).start())
    tool, buttons = driver.session.tool, [button_for_enter(driver).label]
    while driver.screen.work():
        tool.update()
        buttons.append(button_for_enter(driver).label)
    assert list(dict.fromkeys(buttons)) == ["Working it out…", "Hold and fire"]


def test_a_claim_of_safety_goes_as_soon_as_the_order_changes(window):
    stage = Stage().place("a", "Condor", (24, 4)).place("b", "Reaper", (24, 34)).start(turn=2)
    driver = window(stage)
    driver.wait()
    tool = driver.session.tool

    def said():
        tool.update()
        return [row.label or row.note for section in tool.description.report.sections for row in section.rows]

    assert "Out of the enemy’s reach" in said()
    click(driver, (24, 21))
    while True:
        assert "Out of the enemy’s reach" not in said()
        assert any(words.startswith(("Working out", "Reaper")) for words in said())
        if not driver.screen.work():
            break
    assert "Reaper" in said()


@pytest.mark.parametrize(("is_hurried", "pieces"), [(True, 0), (False, 3)])
def test_a_frame_that_uses_up_its_time_is_followed_by_work_unless_it_had_input(
    monkeypatch, is_hurried, pieces
):
    spent = []
    monkeypatch.setattr(spare_time, "perf_counter", lambda: sum(spent))
    spare = spare_time.SpareTime()
    spare.start_frame(is_hurried)
    spent.append(0.0075)
    spare.fill(lambda: spent.append(0.003) or True)
    assert len(spent) - 1 == pieces
