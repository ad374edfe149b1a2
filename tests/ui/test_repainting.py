"""A frame that repaints only what has changed must look just like one that is painted whole."""

from random import Random

import pygame
import pytest
from pygame import Rect, Surface

from game import registry
from game.bot.playout import make_players
from game.draw.collage import Collage, Cutout, paint
from game.draw.shapes import fill_rect
from game.draw.viewport import Viewport
from game.engine.dice import Dice
from game.engine.game import Game
from game.table.measure import step
from game.ui.battle.table.board import TablePicture
from tests.systems.eggzone.staging import Stage

SIZE = 120, 90


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def random_cutout(rng):
    area = Rect(rng.randrange(-10, 110), rng.randrange(-10, 80), rng.randrange(12, 40), rng.randrange(12, 40))
    colour = [rng.randrange(256) for _ in range(3)]
    if rng.random() < 0.3:
        ends = area.inflate(-10, -10).topleft, area.inflate(-10, -10).bottomright
        return Cutout(area, lambda surface: pygame.draw.aaline(surface, colour, *ends, 2), has_lines=True)
    picture = Surface(area.size, pygame.SRCALPHA)
    picture.fill((*colour, 128))
    return Cutout(area, picture)


def test_a_collage_ends_up_as_if_painted_whole_whatever_comes_goes_or_changes_places():
    rng, collage, cutouts, version = Random(0), Collage(), [], 0
    kept, background = Surface(SIZE), Surface(SIZE)
    for _ in range(400):
        cutouts = [cutout for cutout in cutouts if rng.random() < 0.9]
        cutouts.insert(rng.randint(0, len(cutouts)), random_cutout(rng))
        match rng.randrange(12):
            case 0:
                rng.shuffle(cutouts)
            case 1:
                background.fill((version := version + 1, 90, 40))
            case 2:
                kept.fill("white")
                collage.forget()
        collage.start(background, version)
        collage.add(kept, cutouts)
        collage.finish(kept)
        paint(whole := background.copy(), cutouts)
        assert pixels(kept) == pixels(whole)


def test_a_drag_leaves_the_rest_of_the_window_alone(window):
    driver = window(Stage().place("a", "Sabre", (20, 20)).place("b", "Sabre", (45, 45)).start())
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("a.1"), button=pygame.BUTTON_LEFT)
    driver.point((22, 20))
    surface = driver.app.window.get_surface()
    surface.set_at(corner := (surface.width - 1, surface.height - 1), "magenta")
    assert driver.point((22, 21))
    assert surface.get_at(corner) == pygame.Color("magenta")


@pytest.mark.parametrize("unit", ["Sabre", "Condor", "Legionnaires"])
def test_a_drag_leaves_no_trail(window, unit):
    stage = Stage().place("a", unit, (20, 20)).place("b", "Rapier", (26, 24))
    driver = window(stage.terrain("building", 21, 15, 25, 19).start())
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("a.1"), button=pygame.BUTTON_LEFT)
    for turn in range(14):
        driver.point(step((20, 20), 55 * turn, 1 + turn / 2))
    assert driver.session.tool.ghosts
    assert driver.is_up_to_date()
    driver.post(pygame.MOUSEBUTTONUP, pos=driver.pixel((22, 22)), button=pygame.BUTTON_LEFT)
    driver.key(pygame.K_e)
    driver.key(pygame.K_ESCAPE)
    assert not driver.session.tool.ghosts
    assert driver.is_up_to_date()


@pytest.mark.usefixtures("art_is_rasterised_once")
@pytest.mark.parametrize("name", [system.name for system in registry.systems()])
def test_the_tables_picture_keeps_up_with_a_game(name):
    system = registry.variants()[name]
    game, players = (
        Game.start(system.ruleset, system.default_setup(), Dice(0)),
        make_players(["random"] * 2, 0),
    )
    board, table = TablePicture(), game.scene.table
    view = Viewport.fitting(table.width, table.height, (640, 480))
    for _ in range(30):
        game.answer(players[game.decision.prompt.side].answer(game.decision, game.now))
        kept, fresh = (
            each.picture(view, game.scene, (), 0, False, True)
            for each in (board, TablePicture(board.backdrop))
        )
        assert pixels(kept) == pixels(fresh)
    assert any(token.at for token in game.scene.tokens.values())


@pytest.mark.parametrize("colour", [(250, 20, 130), (0, 0, 0, 0), (9, 8, 7, 200)])
@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
def test_the_quick_fill_is_like_pygames_own(colour, flags):
    ours, theirs = Surface(SIZE, flags), Surface(SIZE, flags)
    for surface in ours, theirs:
        surface.fill("white")
        surface.set_clip(5, 5, 100, 70)
    fill_rect(ours, colour, (-3, 20, 50, 200))
    theirs.fill(colour, (0, 20, 47, 200))
    assert pygame.image.tobytes(ours, "RGBA") == pygame.image.tobytes(theirs, "RGBA")
