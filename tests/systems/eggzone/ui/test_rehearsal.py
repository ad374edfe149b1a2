from dataclasses import replace
from itertools import combinations
from random import Random

import pygame
import pytest

from game.app.title import TitleScreen
from game.draw.factions import faction_colour
from game.engine.marks import HeatMap
from game.systems.eggzone.files.plans import PLANS, UNSAVED_PLANS
from game.systems.eggzone.rehearsal.plan import PlanNote
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.ui.rehearsal.comparison import ComparisonScreen
from game.systems.eggzone.ui.rehearsal.screen import RehearsalScreen
from game.table.terrain import TerrainKind
from game.ui.battle.screen import BattleScreen
from tests.paths import FIXTURES
from tests.systems.eggzone.staging import Stage

CONDOR, SABRE, REAPER = "a1.1", "a2.1", "b6.1"


@pytest.fixture
def driver(window):
    """At the start of turn 2, with some Reapers in the north-east, and a Condor in the south."""
    own = window()
    own.press("rehearse", "start", "turn/2", "roster/tab/1")
    own.point(group_of(own, REAPER))
    own.press(f"peek/squad/{REAPER}", (35, 14), "roster/tab/0", (36, 34))
    return own


def plan(driver):
    return next(own for own in driver.app.screens[::-1] if isinstance(own, RehearsalScreen)).editor.plan


def group_of(driver, model):
    return next(
        own.id for own in driver.app.ui.widgets if own.id.startswith("group/") and model in own.subject
    )


def labels(driver):
    return [label.text for label in driver.screen.table.labels]


def look_closely_at(driver, point):
    driver.wheel(point, 8)
    driver.wait()


def overlap(rects):
    return any(first.colliderect(second) for first, second in combinations(rects, 2))


def rows(driver, panel):
    return [own.label for own in driver.app.ui.widgets if own.id.startswith(f"{panel}/row")]


def name(driver, words):
    driver.write(words)
    driver.enter()


def test_a_plan_opens_on_the_whole_table_with_its_buildings_and_squads_named(driver):
    ui, table = driver.app.ui, plan(driver).scene.table
    assert all(driver.can_see((x, y)) for x in (0, 24, 48) for y in (0, 24, 48))
    assert driver.pixel((0, 48))[1] - driver.pixel((0, 0))[1] > 0.75 * 720
    driver.press("tool/flight", (36, 22))
    buildings = {piece.name for piece in table.pieces if piece.kind is TerrainKind.BUILDING}
    assert buildings <= {text.split(" · ")[0] for text in labels(driver)}
    assert {"● Condor A", "▲ Reapers · AA"} <= set(labels(driver))
    panels = [ui.pixels(rect) for rect in ui.floating_rects.values()]
    assert not overlap([*panels, *(label.rect for label in driver.screen.table.labels)])
    assert driver.label(f"squad/{CONDOR}") == "Condor A: Dropship · flight"


def test_the_roster_brings_a_squad_into_view_only_if_it_is_out_of_view(driver):
    camera = driver.screen.camera
    driver.press(f"squad/{SABRE}")
    assert (driver.screen.editor.model, camera.zoom) == (SABRE, 1)
    look_closely_at(driver, (2, 2))
    assert (driver.can_see(CONDOR), driver.has("beacon")) == (False, True)
    driver.press(f"squad/{SABRE}")
    assert (driver.can_see(CONDOR), driver.has("beacon"), camera.zoom > 2) == (True, False, True)


def test_a_suggested_site_is_brought_into_view(driver):
    driver.press("tool/suggest", "goal/1")
    site = driver.screen.toolbox.site_tool.found[1][0].path[-1]
    look_closely_at(driver, (2, 2))
    assert not driver.can_see(site)
    driver.press("site/0")
    assert driver.can_see(site)


def test_f_frames_the_picked_squad_and_the_panels_give_way_to_it(driver):
    camera, ui = driver.screen.camera, driver.app.ui
    driver.key(pygame.K_f)
    driver.wait()
    assert (camera.zoom > 1.5, driver.can_see(CONDOR)) == (True, True)
    under_the_card = [side * ui.scale for side in ui.floating_rects["card"].center]
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel(CONDOR), button=pygame.BUTTON_RIGHT)
    driver.post(pygame.MOUSEMOTION, pos=under_the_card)
    driver.post(pygame.MOUSEBUTTONUP, pos=under_the_card, button=pygame.BUTTON_RIGHT)
    assert driver.pixel(CONDOR) == pytest.approx(under_the_card, abs=2)
    assert (driver.can_see(CONDOR), driver.has("card")) == (True, True)
    for key in (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET):
        driver.key(key)
    assert (driver.has("roster"), driver.has("card")) == (False, False)


def test_each_tool_has_a_key_of_its_own(driver):
    keys = [key for widget in driver.app.ui.widgets for key in widget.keys]
    assert len(keys) == len(set(keys))
    assert not set(map(ord, "mfqe0[]+-=")) & set(keys)  # the window and the screen take these
    chosen = []
    for letter in "lganxvm":
        driver.key(ord(letter))
        chosen.append(driver.screen.toolbox.chosen.name)
    assert chosen == ["Flight", "Suggest drop sites", "Arrow", "Note", "Erase", "Move", "Move"]


def test_everything_fits_a_small_window_with_large_text_and_house_rules(window):
    stage = Stage(name="Thursday club", cover_penalty=1)
    driver = window(stage.place("a1", "Sabre", (10, 10)).place("b1", "Hunter", (30, 10)).start())
    driver.app.change_settings(ui_scale=1.3)
    driver.post(pygame.WINDOWEXPOSED)
    driver.press("menu", "menu/rehearse")
    ui = driver.app.ui
    assert driver.widget("rules in force").rect.w > ui.width_of("House rules: Thursday club", 12.5, True) + 16
    assert not overlap(ui.floating_rects.values())
    bar = [driver.widget(name).rect for name in ("name", "undo", "step", "play", "save", "close")]
    assert (overlap(bar), bar[0].w > 120) == (False, True)


def test_a_drop_is_rehearsed_stepped_through_and_played_on_for_real(driver, home):
    driver.press("tool/flight", (36, 26))
    assert "Shot down on the way: 0%" in rows(driver, "report")
    driver.drag((36, 26), (36, 22))
    assert 0 < plan(driver).flights[CONDOR].chance_shot_down < 1
    driver.key(pygame.K_z, pygame.KMOD_CTRL)
    driver.press("step")
    driver.press(
        f"option/{'second' if driver.session.side else 'first'}",
        CONDOR,
        (36, 26),
        "offer/unload",
    )
    assert (len(driver.game.now.on_table("a2")), list(home.glob("autosaves/*/head.json"))) == (3, [])
    driver.press("back")
    assert (plan(driver).now.is_on_table(SABRE), plan(driver).waypoints, driver.is_up_to_date()) == (
        True,
        {},
        True,
    )
    places = plan(driver).now.models
    driver.press("play", "dialog/yes", "dialog/discard")
    assert (driver.app.screens, driver.game.now.models) == ([driver.battle], places)
    assert len(list(home.glob("autosaves/*/head.json"))) == 1
    driver.app.change_settings(animation="off")
    while not driver.game.now.state.hands[0]:
        driver.enter_until_answered()
    assert driver.game.now.state.turn == 3


def test_a_step_is_undone_past_a_roll_without_asking(driver):
    driver.press("step", "option/first")
    driver.key(pygame.K_z, pygame.KMOD_CTRL)
    assert (type(driver.screen), driver.game.decision.prompt.key) == (BattleScreen, "priority")
    driver.key(pygame.K_ESCAPE)
    assert isinstance(driver.screen, RehearsalScreen)


def test_the_dice_can_be_chosen(driver):
    driver.press("dice/True", "step")
    assert driver.game.decision.prompt.key == "dice"


def test_the_threat_is_worked_out_between_frames(driver):
    driver.press("overlay/threat")
    driver.wait()
    assert any(isinstance(mark, HeatMap) for mark in driver.screen.overlay.preview.marks)
    assert driver.is_up_to_date()


def test_an_overlay_follows_an_enemy_while_it_is_dragged(driver):
    def cover(at):
        return next(own for own in driver.screen.overlay.preview.marks if isinstance(own, HeatMap)).reading(
            at
        )

    driver.key(pygame.K_5)
    assert (cover((36, 20)), cover((12, 20))) == (3, 0)
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel(REAPER), button=1)
    driver.point((12, 14))
    assert (cover((36, 20)), cover((12, 20))) == (0, 3)
    driver.post(pygame.MOUSEBUTTONUP, pos=driver.pixel((12, 14)), button=1)
    driver.press("undo")
    assert (cover((36, 20)), driver.is_up_to_date()) == (3, True)
    driver.press(REAPER)
    assert driver.screen.editor.model == REAPER


def test_what_is_illegal_is_listed_and_bars_play(driver):
    driver.press("turn/1")
    assert driver.label("breaches/rule 0") == "2.1"
    for command in ("play", "play out"):
        driver.press(command)
        assert "only from a legal position" in driver.screen.message
        driver.press("dialog/ok")
    driver.press("come on", "step")
    assert (driver.game.now.state.turn, driver.game.now.state.phase is Phase.PRIORITY) == (1, False)


def test_a_suggested_site_becomes_the_flight(driver):
    driver.press("tool/suggest", "goal/1", "site/0")
    flight = plan(driver).flights[CONDOR]
    assert (bool(flight.verdict), flight.hops[-1].path[-1]) == (
        True,
        driver.screen.toolbox.site_tool.found[1][0].path[-1],
    )
    driver.press("order/unload")
    assert (plan(driver).now.is_on_table(SABRE), driver.has("breaches")) == (True, False)


def test_plans_are_saved_reopened_compared_and_exported(driver, home):
    driver.press("tool/flight", (36, 22), "tool/arrow")
    driver.drag((5, 40), (5, 30))
    driver.press("tool/note", (8, 44))
    name(driver, "Go left")
    driver.press("save")
    name(driver, "Rash")
    driver.press("tool/erase", (5, 35), "tool/flight", (36, 28), "save as")
    name(driver, "Careful")
    driver.press("compare", "plan/rash")
    careful, rash = driver.label("figure/Expected aircraft shot down in flight").split(" | ")
    assert (type(driver.screen), float(careful), float(rash) > 0) == (ComparisonScreen, 0, True)
    assert pygame.mask.from_threshold(driver.picture(), faction_colour("Scourge"), (2, 2, 2)).count() > 100
    driver.press("back", "export", "dialog/pdf", "dialog/ok", "close", "back", "rehearse", "plan/rash")
    assert (plan(driver).name, len(plan(driver).arrows), plan(driver).notes[0].text) == ("Rash", 1, "Go left")
    assert (home / "exports" / "careful.pdf").read_bytes().startswith(b"%PDF")


def test_changes_that_are_not_wanted_go_to_the_old_folder(driver, home):
    places = plan(driver).now.models
    driver.press("close", "dialog/discard")
    (kept,) = home.glob("plans/unsaved/old/*")
    assert (PLANS.read(kept).now.models, PLANS.paths(), UNSAVED_PLANS.paths()) == (places, [], [])


def test_closing_the_window_asks_once_about_an_unsaved_plan(driver):
    for kind in (pygame.WINDOWCLOSE, pygame.QUIT):
        driver.post(kind)
    assert (driver.screen.title, driver.app.is_running) == ("Save the plan first?", True)
    driver.press("dialog/cancel")
    assert isinstance(driver.screen, RehearsalScreen)
    driver.post(pygame.QUIT)
    driver.press("dialog/save", "dialog/save")
    assert (driver.app.is_running, len(PLANS.paths()), UNSAVED_PLANS.paths()) == (False, 1, [])


def test_opening_a_game_asks_about_an_unsaved_plan(driver):
    driver.post(pygame.DROPFILE, file=str(FIXTURES / "save-1.eggsave"))
    assert driver.screen.title == "Save the plan first?"


def test_a_plan_that_a_crash_left_unsaved_outlasts_the_next_rehearsal(driver, window):
    lost, after = plan(driver), window()
    after.app.push(screen := RehearsalScreen(after.app, lost))
    screen.editor.change(replace(lost, notes=(PlanNote((5, 5), "The next one"),)))
    assert sorted(len(PLANS.read(path).notes) for path in UNSAVED_PLANS.paths()) == [0, 1]
    later = window()
    later.press("rehearse", "plan/unsaved/plan-for-meridian-square")
    assert (plan(later).now.models, plan(later).notes, later.screen.editor.is_saved) == (
        lost.now.models,
        (),
        False,
    )


def test_one_army_can_be_rehearsed_but_not_played(window):
    driver = window()
    driver.press(
        "rehearse",
        "has_enemy/False",
        "scenario/Field set-up",
        "start",
        "zone 0/5",
        "order/reserve",
        "overlay/reserves",
    )
    assert (plan(driver).now.living_models(1), rows(driver, "overlay report")[0]) == (
        [],
        "Units in reserve: 1",
    )
    driver.press("missions", "mission 0/artifact", "die 0/0", "back")
    driver.drag(plan(driver).now.state.markers[1].at, (24, 24))
    assert (driver.label("missions"), plan(driver).now.state.markers[1].at) == (
        "Artifact",
        pytest.approx((24, 24), abs=0.1),
    )
    driver.press("undo", "step")
    assert driver.game.decision.prompt.key == "priority"
    driver.press("back", "play")
    assert "needs two armies" in driver.screen.message
    driver.press("dialog/ok", "play out")
    assert "needs two armies" in driver.screen.message


def test_a_battle_has_the_overlays_and_is_untouched_by_a_rehearsal(window):
    driver = window(Stage().place("a1", "Sabre", (10, 10)).place("b1", "Hunter", (30, 10)).start())
    driver.key(pygame.K_t)
    driver.wait()
    assert "Could shoot it where it stands: 0" in rows(driver, "overlay report")
    driver.press("overlay/model")
    before = driver.session.overlay.preview
    driver.click((10, 13))
    assert (driver.session.overlay.preview is not before, driver.is_up_to_date()) == (True, True)
    step = driver.game.step
    driver.press("menu", "menu/rehearse")
    driver.drag("b1.1", (20, 20))
    driver.press("close", "dialog/discard")
    assert (driver.screen, driver.game.step, driver.has("offer/move")) == (driver.battle, step, True)


@pytest.mark.parametrize("scenario", ["Smash and grab", "Field set-up"])
def test_random_input_raises_nothing(window, scenario):
    driver, rng = window(), Random(scenario)
    driver.press("rehearse", f"scenario/{scenario}", "start")
    for _ in range(70):
        screen, spot = driver.screen, (rng.uniform(-1, 49), rng.uniform(-1, 49))
        live = [
            own.id
            for own in driver.app.ui.widgets
            if own.action and own.id not in ("close", "play", "play out", "export")
        ]
        if isinstance(screen, RehearsalScreen) and rng.random() < 0.5:
            driver.drag(spot, rng.choice([None, (rng.uniform(0, 48), rng.uniform(0, 48))]))
        elif isinstance(screen, RehearsalScreen):
            driver.click(rng.choice(live))
        else:
            driver.key(pygame.K_ESCAPE)
        assert not isinstance(driver.screen, TitleScreen)
    assert plan(driver).placed or plan(driver).waypoints
