"""The box of dice, the banners and the captions, in the window."""

from collections import Counter

import pygame
import pytest
from msgspec.structs import replace

from game.engine.answers import Pick
from game.engine.events import FAILED, LIT, PASSED, DiceLaid, Event, Headline, HeadlineKind
from game.systems.eggzone.rules.state.state import Phase
from game.ui.battle.moments.banner_queue import BannerQueue
from game.ui.battle.moments.dice_layout import MOST_COLUMNS, rows_of
from game.ui.battle.moments.rolls import rolls_in
from tests.systems.eggzone.mission_staging import carried, field
from tests.systems.eggzone.rules.test_headlines import loaded_marauder
from tests.systems.eggzone.staging import Stage, volley

BANNER = "banner"


def frames(driver, seconds=0.25):
    """Yield at each frame of the animation."""
    while driver.session.playback:
        yield
        driver.app.frame([], seconds)


def text(driver, widget_id):
    return driver.label(widget_id) if driver.has(widget_id) else ""


def shoot(driver, target):
    driver.click(target)
    if not driver.session.playback:
        driver.key(pygame.K_RETURN)


def covered(driver, panel, *discs):
    rect, camera = driver.app.ui.floating_rects.get(panel), driver.battle.table.camera
    return bool(rect) and rect.collidelist([camera.rect_of(disc) for disc in discs]) >= 0


def test_the_dice_come_beside_their_target_then_the_result_and_then_the_banner(window):
    driver = window(loaded_marauder([1]))
    shoot(driver, "b.1")
    seen = []
    for _ in frames(driver):
        seen.append(tuple(text(driver, part) for part in ("dice/title", "dice/rows", "dice/result", BANNER)))
        assert not covered(driver, "dice", ((24, 20), 1))
        assert not covered(driver, BANNER, *driver.battle.table.focus.essential)
        assert "fires" not in seen[-1][0] or not covered(driver, "dice", ((14, 24), 0.5))
    shot, rows = "● Rapier fires · AA Vindicator at Marauder", "Hit on 3+\nDamage on 3+"
    result, banner = (
        "2 damage · Marauder shot down",
        "Marauder is shot down\nLost to Rapier. Aboard: 2 Hunters.",
    )
    assert list(dict.fromkeys(seen)) == [
        (shot, "", "", ""),
        (shot, "Hit on 3+", "", ""),
        (shot, rows, "", ""),
        (shot, rows, result, ""),
        (shot, rows, result, banner),
        ("▲ Marauder falls", "For the crash", "", banner),
        ("▲ Marauder falls", "For the crash", "Marauder is wrecked in an emergency landing", banner),
    ]
    driver.wait()
    assert (driver.has(BANNER), driver.has("dice/title"), driver.app.frame([], 1)) == (False, False, False)


def test_the_box_holds_still_through_a_volley_at_two_targets(window):
    stage = field().place("a", "Sabre", (10, 20), (10, 22)).place("b", "Hunter", (20, 20), (20, 22))
    driver = window(stage.start([1, 1]).pick("stay"))
    driver.app.settings = replace(driver.app.settings, follow_camera=False)
    driver.session.answer(volley(("a.1", 0, "b.1"), ("a.2", 0, "b.2")))
    driver.app.frame([], 0.01)
    places = {
        (driver.label("dice/title"), driver.app.ui.floating_rects["dice"].topleft) for _ in frames(driver)
    }
    assert (len(places), len({corner for _, corner in places})) == (2, 1)


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_dice_tumble_unless_motion_is_reduced(window, reduced_motion):
    driver = window(loaded_marauder([1]))
    driver.app.settings = replace(driver.app.settings, reduced_motion=reduced_motion)
    driver.session.answer(volley(("a.1", 0, "b.1")))
    while not driver.has("dice/rows"):
        driver.app.frame([], 0.1)
    pictures = set()
    for _ in range(2):
        driver.app.frame([], 0.07)
        rows = driver.picture().subsurface(driver.app.ui.pixels(driver.widget("dice/rows").rect))
        pictures.add(pygame.image.tobytes(rows, "RGB"))
    assert len(pictures) == (1 if reduced_motion else 2)


@pytest.mark.parametrize("animation", ["normal", "off"])
def test_the_news_outlasts_a_skipped_animation_and_takes_no_click(window, animation):
    driver = window(loaded_marauder([1]))
    driver.app.settings = replace(driver.app.settings, animation=animation)
    driver.session.answer(volley(("a.1", 0, "b.1")))
    driver.key(pygame.K_SPACE)
    driver.app.frame([], 1)
    assert (driver.session.playback, driver.has("dice/result")) == (None, True)
    assert driver.app.ui.at(driver.widget(BANNER).rect.center).id not in (BANNER, f"panel/{BANNER}")
    driver.key(pygame.K_r)
    assert (driver.has(BANNER), driver.session.instruments.current is not None) == (False, True)


def test_a_move_has_a_caption_undo_takes_its_banner_away_and_the_replay_tells_it_again(window):
    driver = window(stage := field().place("a", "Sabre", (10, 2)).start(objectives=carried("a.1")))
    leave = stage.moves((10, 0), finish="leave")
    driver.session.answer(leave)
    driver.app.frame([], 0.01)
    captions = dict.fromkeys(text(driver, "caption") for _ in frames(driver, 0.1))
    assert list(captions) == ["● Sabre moves 2″", "● Sabre leaves the battlefield", ""]
    assert driver.label(BANNER).startswith("Blue extracts Objective 1")
    driver.key(pygame.K_z, pygame.KMOD_CTRL)
    driver.click("dialog/yes")
    assert (driver.screen, driver.has(BANNER)) == (driver.battle, False)
    driver.session.answer(leave)
    driver.wait()
    driver.press("menu", "menu/replay")
    driver.key(pygame.K_HOME)
    assert not driver.has(BANNER)
    driver.key(pygame.K_RIGHT)
    driver.app.frame([], 2)
    assert driver.label(BANNER).startswith("Blue extracts Objective 1")


def seconds_on_show(kind):
    queue, seconds = BannerQueue(), Counter()
    for title in "ABCDE":
        queue.add(Headline(kind, title, "Why"))
    queue.dismiss()  # too soon for any to have been seen
    while queue.shown:
        seconds[queue.shown.headline.title, queue.shown.headline.text] += 0.25
        queue.tick(0.25)
    return seconds


def test_headlines_that_have_had_to_wait_share_the_next_banner():
    assert seconds_on_show(HeadlineKind.FIND) == {("A", "Why"): 1.25, ("E", "D · C · 1 more in the log"): 3.5}


def test_each_of_many_cards_is_up_long_enough_to_be_read():
    seconds = seconds_on_show(HeadlineKind.CARD)
    assert (list(seconds), min(seconds.values()) >= 2) == ([(title, "Why") for title in "ABCDE"], True)


@pytest.mark.parametrize("text_size", [1, 1.3])
def test_a_banner_on_the_top_bar_leaves_the_score_and_the_chips_in_view(window, text_size):
    driver = window(Stage().place("a", "Sabre", (24, 24)).place("b", "Hunter", (4, 4)).start())
    driver.app.change_settings(ui_scale=text_size)
    driver.battle.table.camera.drag((24, 24), (driver.app.ui.rect.centerx, 90))
    words = "An enemy aircraft squad in your sphere takes 2 hits of energy 5."
    driver.session.animator.commentary.banners.add(Headline(HeadlineKind.CARD, "Amber plays Flak", words))
    driver.write("")
    panels = driver.app.ui.floating_rects
    assert panels["top"].contains(panels[BANNER])
    assert not panels[BANNER].colliderect(driver.widget("scoreboard").rect)
    assert driver.widget("scoreboard").rect.contains(driver.widget("score").rect)


def laid(count, clears=False, is_counted=False):
    dice = tuple(i % 6 + 1 for i in range(count))
    outcomes = tuple((FAILED, PASSED, LIT)[face % 3] for face in dice)
    return Event(
        "Row", detail=True, dice=dice, successes=outcomes, effect=DiceLaid("Test", clears, is_counted)
    )


@pytest.mark.parametrize("is_counted", [False, True])
@pytest.mark.parametrize("count", [0, 5, 17, 30, 31, 240])
def test_every_die_is_shown_or_counted_in_a_row_of_bounded_size(count, is_counted):
    (roll,) = rolls_in([Event("Shots"), laid(3, True, is_counted), laid(count, False, is_counted)])
    first, second = rows_of(roll)
    faces = Counter(face for die in second.dice for face in [die.face] * (die.stands_for or 1))
    assert faces == Counter(second.event.dice)
    assert second.width <= MOST_COLUMNS + 2
    assert second.lines <= 3
    if count and not is_counted:
        assert {die.face: die.column for die in first.dice}.items() <= {
            die.face: die.column for die in second.dice
        }.items()


def test_a_row_that_clears_the_table_starts_a_new_roll():
    events = [
        Event("Old"),
        laid(3, True),
        Event("New"),
        laid(0, True),
        Event("Blast"),
        laid(6),
        laid(2, True),
    ]
    assert [(roll.title.text, len(roll.rows)) for roll in rolls_in(events)] == [
        ("Old", 1),
        ("New", 2),
        ("New", 1),
    ]


def test_the_events_of_an_older_save_still_have_a_title_a_place_and_a_result():
    events = loaded_marauder([1]).fire(("a.1", 0, "b.1")).game.events
    shot, crash = rolls_in(
        [replace(event, title=None, label="", result="", headline=None) for event in events]
    )
    assert (shot.title.text, shot.title.side, shot.targets) == (
        "Rapier: AA Vindicator at Marauder",
        0,
        [(24, 20)],
    )
    assert [[event.text for _, event in roll.results] for roll in (shot, crash)] == [
        ["Marauder is destroyed"],
        ["Marauder is wrecked in an emergency landing"],
    ]


def test_the_roll_for_priority_is_shown_by_the_prompt_and_names_its_winner_last(window):
    stage = Stage().place("a", "Sabre", (3, 3)).place("b", "Hunter", (45, 45), group=2)
    driver = window(stage.start([5, 2], spent=("A1", "B2"), phase=Phase.SQUAD, battlegroup="A1"))
    driver.session.answer(Pick("stay"))
    driver.app.frame([], 0.01)
    seen = [(text(driver, "dice/rows"), text(driver, "dice/result")) for _ in frames(driver)]
    assert list(dict.fromkeys(seen))[-3:] == [
        ("● Blue", ""),
        ("● Blue\n▲ Amber", ""),
        ("● Blue\n▲ Amber", "Blue wins priority, 5 to 2"),
    ]
    window_rect = driver.app.ui.rect
    assert driver.app.ui.floating_rects["dice"].collidepoint(window_rect.centerx, 0.8 * window_rect.h)


def test_the_last_box_of_a_volley_adds_up_the_squads_shots(window):
    stage = Stage().place("a", "Sabre", (22, 30), (25, 30)).place("b", "Hunter", (22, 20), (25, 20))
    driver = window(stage.start([6, 5, 1, 1, 1, 1]).pick("stay"))
    driver.key(pygame.K_RETURN)
    driver.key(pygame.K_SPACE)
    own, total = driver.label("dice/result").split("\n")
    assert own.startswith("No damage") and total == "In all: 1 damage, 1 destroyed"
