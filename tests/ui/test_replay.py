import shutil

import pygame
import pytest
from msgspec import structs
from pypdf import PdfReader

from game import load_game, save_game
from game.engine.game import Game
from game.match import autosave
from game.systems.eggzone.rules.state.setup import Force
from game.ui.battle.screen import BattleScreen
from game.ui.replay.screen import ReplayScreen
from game.words import count_of
from tests.paths import FIXTURES
from tests.systems.eggzone.staging import Stage


def skirmish():
    """A tank moves and kills a transport, and both sides then idle into the next turn."""
    stage = Stage().place("a", "Sabre", (10, 10)).place("a2", "Sabre", (5, 30), group=2)
    stage.place("b", "Invader", (20, 10), dp=1).place("b2", "Hunter", (44, 44)).start([6, 6])
    stage.move((10, 13)).fire(("a.1", 0, "b.1"))
    return stage.idle(lambda: stage.now.state.turn == 3)


def replaying(window, home, name):
    """From the title screen, with a copy of a save in the player's folder."""
    if (source := FIXTURES / name).is_dir():
        shutil.copytree(source, home / "autosaves" / "0")
    else:
        (home / "saves").mkdir(parents=True)
        shutil.copy(source, home / "saves" / "0.eggsave")
    driver = window()
    driver.press("load", "load/replay/0")
    return driver


def test_keys_step_by_activation_by_checkpoint_and_by_turn(window):
    driver = window(skirmish())
    driver.press("menu", "menu/replay")
    controller, replay = driver.screen.controller, driver.screen.replay
    ends = [chapter.end for chapter in replay.chapters]
    assert (controller.position, driver.widget("replay/on").action) == (replay.last, None)
    driver.key(pygame.K_HOME)
    driver.key(pygame.K_RIGHT)
    assert (controller.position, controller.playback is not None) == (0, True)
    assert not any("destroyed" in event.text for event in controller.shown_events)
    driver.key(pygame.K_RIGHT)  # cuts that activation short, and shows the next
    driver.wait()
    assert (controller.position, driver.label("replay/caption")[:11]) == (ends[1], "▲ Amber: B1")
    for key, position in [
        (pygame.K_LEFT, ends[0]),
        (pygame.K_UP, ends[0] - 1),
        (pygame.K_DOWN, ends[0]),
        (pygame.K_PAGEDOWN, replay.turns[0].end),
        (pygame.K_END, replay.last),
    ]:
        driver.key(key)
        driver.wait()
        assert controller.position == position
    assert driver.is_up_to_date()
    driver.key(pygame.K_ESCAPE)
    assert isinstance(driver.screen, BattleScreen)


@pytest.mark.parametrize("animation", ["fast", "off"])
def test_space_plays_to_the_end_and_pauses(window, animation):
    driver = window(skirmish())
    driver.app.change_settings(animation=animation)
    driver.press("menu", "menu/replay", "replay/pace/4")
    controller = driver.screen.controller
    driver.key(pygame.K_SPACE)
    assert driver.label("replay/play") == "Pause"
    driver.key(pygame.K_SPACE)
    driver.wait()
    assert 0 < controller.position < controller.replay.last
    driver.press("replay/play")
    assert (controller.position, driver.label("replay/play")) == (controller.replay.last, "Play")


def test_the_timeline_is_dragged_by_activation_and_with_shift_by_checkpoint(window):
    driver = window(skirmish())
    driver.press("menu", "menu/replay")
    screen, scale = driver.screen, driver.app.ui.scale
    ends = [0, *(chapter.end for chapter in screen.replay.chapters)]

    def at(position):
        return screen.timeline.x_of(position) * scale, screen.timeline.rect.centery * scale

    def dragged():
        for position in range(screen.replay.last + 1):
            driver.post(pygame.MOUSEMOTION, pos=at(position))
            yield screen.controller.position

    driver.post(pygame.MOUSEBUTTONDOWN, pos=at(0), button=pygame.BUTTON_LEFT)
    assert sorted(set(dragged())) == ends
    driver.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT)
    assert list(dragged()) == list(range(screen.replay.last + 1)) != ends
    driver.post(pygame.MOUSEBUTTONUP, pos=at(screen.replay.last), button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=at(0))
    assert (screen.controller.position, screen.camera.is_held) == (screen.replay.last, False)


def test_a_named_save_hides_its_hands_and_is_untouched_by_playing_on(window, home):
    driver = replaying(window, home, "field-save-2.eggsave")
    driver.press("replay/end")
    for side, info in enumerate(driver.screen.controller.scene.sides):
        driver.press(f"roster/tab/{side}")
        assert driver.label(f"replay/hand {side}") == f"{count_of(len(info.hand), 'card')}, face down"
    driver.press("replay/back")
    position = driver.screen.controller.position
    driver.press("replay/play on", "dialog/yes")
    assert (driver.game.ruleset.name, len(driver.game.history)) == ("field-setup", position)
    assert [path.read_bytes() for path in (home / "saves").iterdir()] == [
        (FIXTURES / "field-save-2.eggsave").read_bytes()
    ]
    assert len(autosave.heads(home / "autosaves")) == 1


def test_an_autosave_that_is_played_on_from_stays_and_both_logs_tell_of_the_copy(window, home):
    driver = replaying(window, home, "autosave-1")
    driver.press("replay/play on", "dialog/same")
    *events, note = load_game(home / "autosaves" / "0").events
    assert events == load_game(FIXTURES / "autosave-1").events
    assert note.text == "A copy of this game was started from its replay."
    assert len(autosave.heads(home / "autosaves")) == 2
    assert driver.game.events[-1].text.startswith("Played on from here")


def test_no_branch_is_made_unasked_if_the_original_is_not_saved(window, home):
    home.mkdir(exist_ok=True)
    (home / "autosaves").write_text("in the way", encoding="utf-8")
    driver = window(skirmish())
    driver.press("menu", "menu/replay", "replay/start", "replay/play on", "dialog/yes")
    assert "The autosave failed" in driver.screen.message
    driver.enter()
    assert isinstance(driver.screen, ReplayScreen)


def test_a_save_whose_last_step_is_stale_is_replayed_and_a_damaged_one_is_refused(window, home):
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10)).start().move((10, 12))
    save_game(stage.game, path := home / "saves" / "stale.eggsave")
    path.write_bytes(path.read_bytes().replace(b'"decision":"', b'"decision":"old '))
    (home / "saves" / "cut.eggsave").write_bytes(path.read_bytes()[:300])
    driver = window()
    driver.press("load", "load/replay/cut")
    assert "damaged" in driver.screen.message
    driver.press("dialog/ok", "load/replay/stale", "replay/end")
    assert driver.screen.replay.scene(driver.screen.controller.position).tokens["a.1"].at == (10, 12)


def test_the_result_has_its_charts_and_a_report_that_prints_names_as_typed(window, home):
    stage, name = skirmish(), "**<b>{nb}</b> ../%s"
    setup = structs.replace(stage.game.setup, forces=(Force(name, ""), Force("Amber", "")))
    stage.game = Game(stage.game.ruleset, setup, stage.game.step, stage.game.history)
    driver = window(stage)
    driver.press("menu", "menu/concede 1", "dialog/yes")
    pictures = set()
    for tab in ("score", "damage", "dice", "result"):
        driver.press(f"charts/{tab}")
        pictures.add(driver.picture().subsurface(0, 200, 1280, 400).copy().get_buffer().raw)
    assert len(pictures) == 4
    driver.press("result/report")
    (report,) = (home / "exports").iterdir()
    pages = PdfReader(report).pages
    texts = [page.extract_text() for page in pages]
    titles = "Battle report", "The armies", "Score by turn", "Damage by squad", "Dice against expectation"
    assert all(map(str.startswith, texts, titles))
    assert f"{name} wins" in texts[0]
    assert [(text[:6], len(page.images)) for text, page in zip(texts[5:], pages[5:], strict=True)] == [
        ("Turn 2", 1),
        ("Turn 3", 1),
    ]
    assert "Damage by Sabre: 1 to Invader. Amber loses Invader." in " ".join(texts[5].split())
    driver.press("dialog/ok", "result/replay", "replay/end")
    assert driver.widget("replay/play on").action is None
