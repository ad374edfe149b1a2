from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import pygame
import pytest
from msgspec import structs

from game.draw.ground import terrain_picture
from game.draw.interior import InteriorState, draw_signs, initial_fittings
from game.draw.viewport import Viewport
from game.engine.answers import Route
from game.engine.dice import Dice
from game.engine.events import Event, Moved, Removed
from game.engine.game import Checkpoint, Game, Step
from game.engine.scene import Door, DoorState, Hazard
from game.files.tiled import read_table
from game.systems.zone_mortalis.files.library import zone_mortalis_setup
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from game.table.terrain import Access, TerrainKind, footprint
from game.ui.battle.animation.playback import Playback
from game.ui.screens.rules import RulesScreen
from game.ui.tables.browser import TablesScreen
from tests.table.test_rooms import AIRLOCK, WALL, board

TWO_ROOMS = board((WALL, 9, 0, 10, 3), (WALL, 9, 7, 10, 10), (AIRLOCK, 9, 3, 10, 7))


def in_grey(fittings):
    view = Viewport.fitting(20, 10, (240, 120))
    draw_signs(picture := terrain_picture(TWO_ROOMS, view, {}, fittings), view, TWO_ROOMS, fittings)
    return pygame.surfarray.array_red(pygame.transform.grayscale(picture)).astype(int)


def test_every_state_of_an_airlock_or_a_section_looks_different_without_colour():
    doors = [Door(*state) for state in product([DoorState.OPEN, DoorState.CLOSED], Access)]
    doors += [Door(DoorState.CLOSED, Access.CONTROLLED, side) for side in (0, 1)]
    doors += [Door(DoorState.DESTROYED, Access.LOCKED)]
    usual = initial_fittings(TWO_ROOMS)
    states = [usual._replace(doors=((2, door),)) for door in doors] + [usual._replace(is_dark=True)]
    states += [
        InteriorState(usual.doors, (replace(usual.sections[0], hazard=own), usual.sections[1]))
        for own in Hazard
    ]
    pictures = [in_grey(state) for state in states]
    assert min((abs(one - other) > 25).sum() for i, one in enumerate(pictures) for other in pictures[:i]) > 20


@pytest.fixture
def editor(window):
    (driver := window()).press("tables", "draw interior")
    return driver


def airlocks(driver):
    return [
        (
            own.name,
            own.access,
            own.starts_open,
            tuple(round(side, 2) for side in footprint(own.outline).bounds),
        )
        for own in driver.screen.document.table.pieces
        if own.kind is TerrainKind.AIRLOCK
    ]


def sections(driver):
    return len(initial_fittings(driver.screen.document.table).sections)


def test_a_board_is_drawn_with_its_sections_following_and_reads_back_the_same(editor):
    editor.click("tool/wall")
    editor.drag((8.5, -0.3), (9.2, 24.2))
    editor.click("tool/room")
    editor.drag((14.5, 6.5), (21.5, 17.5))
    assert sections(editor) == 3
    assert "sealed off" in editor.label("warning/0")
    editor.press("tool/accessible", (8.6, 4.1), "tool/locked")
    editor.drag((16.1, 6.4), (19, 7))
    editor.press("tool/objective", (18, 12))
    assert airlocks(editor) == [
        ("A1", Access.ACCESSIBLE, False, (8, 2, 9, 6)),
        ("L1", Access.LOCKED, False, (16, 6, 19, 7)),
    ]
    assert not editor.has("warning/0")
    editor.key(pygame.K_ESCAPE)
    editor.drag((8.5, 3), (8.5, 13))  # its doorway goes with it
    editor.press("access/controlled", "open/True")
    assert (airlocks(editor)[0], sections(editor)) == (("C1", Access.CONTROLLED, True, (8, 12, 9, 16)), 2)
    assert read_table(editor.screen.document.file.path) == editor.screen.document.table
    editor.key(pygame.K_z, pygame.KMOD_LCTRL)
    assert sections(editor) == 3


def test_an_airlock_with_no_wall_to_go_in_is_refused_with_advice(editor):
    document = editor.screen.document
    editor.press("tool/accessible", (18, 12))
    assert ("goes in a wall" in editor.screen.message, document.table.pieces) == (True, ())


@pytest.fixture
def boarding():
    return Game.start(ZONE_MORTALIS, zone_mortalis_setup(), Dice(1))


def test_the_battle_window_speaks_of_the_board_and_offers_only_what_the_game_has(window, boarding):
    dark = structs.replace(boarding.now.state, is_dark=True)
    driver = window(
        SimpleNamespace(game=Game(ZONE_MORTALIS, boarding.setup, Step(Checkpoint(dark, Dice(1)))))
    )
    driver.click("menu")
    assert not driver.has("menu/rehearse")
    driver.click("menu/resume")
    driver.point((18, 12))
    assert driver.label("status") == "L1: closed. Locked: nobody can work it."
    driver.point((4, 4))
    assert driver.label("status") == "Section 1. Closed off by A1, A3 and C1."
    assert driver.is_up_to_date()
    assert (driver.label("condition/0"), driver.widget("condition/0").tip[-6:]) == (
        "Night fighting",
        "(Z8.5)",
    )
    driver.click("condition/0")
    assert isinstance(driver.screen, RulesScreen)


def test_an_airlock_opens_in_an_animation_for_the_model_that_walks_through_it(boarding):
    scene = boarding.scene
    walk = Moved((Route(next(iter(scene.tokens)), ((6, 2), (12, 2)), 0),))
    playback = Playback(scene, [Event("", effect=walk), Event("", effect=Removed((), (18, 12), 1))])

    def changed():
        return {own.label: own.position for own in playback.scene.doors.values() if own.position != "closed"}

    assert changed() == {"A1": "open"}
    playback.tick(0.5)
    assert changed() == {"A1": "open", "L1": "destroyed"}


def test_the_shelf_sends_a_board_to_zone_mortalis_and_keeps_it_from_egg_zone(window):
    (driver := window()).app.push(TablesScreen(driver.app, interior=True))
    driver.app.frame([])
    assert not driver.has("table/ashfall")
    driver.press("play/reactor-deck")
    assert driver.label("zone-mortalis/picture") == "Reactor Deck"
    driver.app.push(TablesScreen(driver.app, interior=False))
    driver.app.frame([])
    driver.wheel("table/ashfall", -30)
    assert (driver.has("table/whiteout-pass"), driver.has("table/reactor-deck")) == (True, False)
