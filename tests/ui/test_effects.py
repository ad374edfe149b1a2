"""The playback of events: its order and pace, and what it draws."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from game.draw.effects.brush import Brush
from game.draw.effects.weapons import draw_shots
from game.draw.effects.wrecks import Scar, scars_of
from game.draw.viewport import Viewport
from game.engine.events import Event, Fired, Removed, WeaponKind
from game.engine.replay import Replay
from game.table.terrain import TerrainKind
from game.ui.battle.animation.effects import draw_playback
from game.ui.battle.animation.playback import Playback
from game.ui.battle.animation.timing import EventStage
from game.ui.replay.controller import ReplayController
from tests.systems.eggzone.rules.test_collapse import HIT, range_of, shell
from tests.systems.eggzone.rules.test_wrecks import KILL
from tests.systems.eggzone.staging import Stage

VIEW = Viewport((320, 160), (7, 6), 20)


def duel(dice, target="Hunter"):
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", target, (20, 10))
    return stage.place("b2", "Hunter", (45, 45)).start(dice).pick("stay")


def playback_of(stage, *shot):
    before, seen = stage.game.scene, len(stage.game.events)
    stage.fire(shot)
    return Playback(before, stage.game.events[seen:], stage.game.scene)


def picture(draw):
    surface = pygame.Surface(VIEW.size)
    draw(surface)
    return pygame.surfarray.array3d(surface)


def firing(window, dice):
    """The window as a Sabre's shot sets off, and a list of the cues that are heard from then on."""
    driver, heard = window(duel(dice)), []
    driver.session.animator.soundtrack.follow = lambda cue, scene: heard.append(cue)
    driver.key(pygame.K_RETURN)
    return driver, heard


def test_a_shot_lands_and_its_dice_are_read_before_the_health_bar_drops():
    playback, told = playback_of(duel([6, 4], "Invader"), "a.1", 0, "b.1"), []
    full = playback.tokens["b.1"].health[0]
    while playback.event:
        told += [
            (
                "shot" if isinstance(event.effect, Fired) else "dice" if event.dice else "damage",
                full - playback.tokens["b.1"].health[0],
                playback.volley is not None,
            )
            for event, stage in playback.tick(0.01)
            if stage is EventStage.START and (event.effect or event.dice or event.dealt)
        ]
    assert told == [("shot", 0, True), ("dice", 0, True), ("dice", 0, True), ("damage", 1, True)]


def test_a_tap_of_space_skips_and_what_is_skipped_is_not_heard(window):
    driver, heard = firing(window, KILL)
    driver.key(pygame.K_SPACE)
    assert driver.session.playback is None
    assert heard and not any(event.dice for event, _ in heard)


def test_holding_space_hurries_and_letting_go_skips_nothing(window):
    driver, heard = firing(window, KILL)
    driver.post(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
    driver.app.frame([], 0.3)  # which would not even finish the shot
    driver.post(pygame.KEYUP, key=pygame.K_SPACE, mod=0)
    assert sum(bool(event.dice) for event, stage in heard if stage is EventStage.EFFECT) == 2
    waiting = len(driver.session.playback.waiting)
    driver.app.frame([], 0.1)
    assert len(driver.session.playback.waiting) == waiting


def test_a_wreck_stays_on_the_table_and_in_the_replay_until_it_is_undone(window):
    driver, _ = firing(window, KILL)
    assert driver.session.animator.scars == ()
    driver.wait()
    (scar,) = driver.session.animator.scars
    assert (scar.at, scar.wreck.side) == ((20, 10), 1)
    driver.click("recap/close")  # its cross lies over the wreck
    driver.key(pygame.K_0)
    driver.wait()
    ground, wreck = (sum(driver.picture().get_at(driver.pixel(at))[:3]) for at in ((20, 7), (20, 10.5)))
    assert wreck < ground - 30

    replay = ReplayController(driver.app, Replay(driver.game), 0)
    assert replay.scars == ()
    replay.jump(replay.replay.last)
    assert replay.scars == (scar,)

    driver.session.take_back()
    assert driver.session.animator.scars == ()


def test_a_loss_in_an_older_save_leaves_a_plain_scorch_mark():
    events = [Event("", effect=Removed(("b.1",), (5, 5), 1.1)), Event("", effect=Removed(("b.2",)))]
    assert scars_of(events) == (Scar((5, 5), 1.1, None),)


def test_a_building_becomes_its_ruin_while_its_dust_still_hangs():
    before = range_of().start().game.scene
    after = shell(range_of(), HIT, left=1).game
    playback = Playback(before, after.events, after.scene)
    while playback.event and playback.scene.table.pieces[0].kind is TerrainKind.BUILDING:
        playback.tick(0.05)
    assert playback.event.effect.at == (22, 22)
    assert playback.scene.table == after.scene.table


def test_every_weapon_looks_different_and_the_same_each_time():
    def shot(kind):
        fired = Fired((((9, 10), (20, 10)),), kind)
        return picture(lambda surface: draw_shots(Brush(surface, VIEW), fired, 0.35))

    pictures = [shot(kind) for kind in WeaponKind]
    assert all(np.array_equal(shot(kind), first) for kind, first in zip(WeaponKind, pictures, strict=True))
    assert all((one != other).any(axis=2).sum() > 300 for one, other in combinations(pictures, 2))


@pytest.mark.parametrize("is_calm", [False, True])
def test_reduced_motion_keeps_the_line_of_fire_and_nothing_flashes(is_calm):
    playback, frames = playback_of(duel(KILL), "a.1", 0, "b.1"), []
    for _ in range(2):
        playback.tick(0.14)
        frames.append(picture(lambda surface: draw_playback(surface, VIEW, playback, is_calm)))
    assert np.array_equal(*frames) == is_calm
    assert frames[0][140:180].any()  # halfway between the two


def test_a_badge_counts_down_as_the_bases_indoors_are_killed():
    scene = range_of().indoors("b", "Warriors", 3).start().game.scene
    playback, counts = Playback(scene, [Event("", effect=Removed((f"b.{i}",))) for i in (3, 1, 2)]), []
    for _ in range(3):
        counts.append([token.cargo for token in playback.tokens.values() if token.indoors and token.at])
        playback.tick(0.21)
    assert counts == [[2], [1], []]
