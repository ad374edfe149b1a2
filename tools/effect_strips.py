"""Writes a strip of frames for each effect into a folder, so that they can be judged by eye.

Usage: python3 tools/effect_strips.py OUT_FOLDER
"""

import argparse
import os
from pathlib import Path

import environment

if __name__ == "__main__":
    environment.enter()
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import pygame

from game.draw import palette, text
from game.draw.ground import terrain_picture
from game.draw.viewport import Viewport
from game.engine.answers import Route
from game.engine.events import BlastKind, Dealt, Event, Fired, Landed, Moved, Removed, WeaponKind, Wreck
from game.engine.scene import Scene, Side, Token
from game.table.measure import Point
from game.table.terrain import Table, TerrainKind, make_piece
from game.ui.battle.animation.effects import draw_playback
from game.ui.battle.animation.playback import Playback
from game.ui.battle.animation.timing import timings_of

COLUMNS, ROWS = 4, 2
VIEW = Viewport((450, 270), (3, 3), 30)
LEFT, LOWER_LEFT, MIDDLE, RIGHT = (5, 7), (6, 10), (10.5, 7.5), (15, 7.5)


class Strip(NamedTuple):
    """Some events to be pictured, and the scenes before and after them."""

    name: str
    before: Scene
    events: list[Event]
    after: Scene | None = None


def model(name: str, art: str, at: Point | None, side: int = 0, radius: float = 0.7) -> Token:
    return Token(name, side, art, radius, at, 180 * side, (3, 3))


def scene_of(*tokens: Token, building: TerrainKind | None = None) -> Scene:
    outline = (8, 5.5), (13, 5.5), (13, 9.5), (8, 9.5)
    table = Table("Range", 24, 24, (make_piece(building, outline),) if building else ())
    side = Side("", "", (), ())
    return Scene(table, 1, 1, (), "", (side, side), (0, 0), {token.id: token for token in tokens})


def destruction(token: Token, blast: float) -> Event:
    wreck = Wreck(token.art, token.side, token.radius, token.facing, token.flying)
    return Event("", effect=Removed((token.id,), token.at, blast, wreck=wreck))


def weapon_strips() -> Iterator[Strip]:
    for kind in WeaponKind:
        at = {WeaponKind.MELEE: (7.2, 8), WeaponKind.FLAME: MIDDLE}.get(kind, RIGHT)
        tanks = model("1", "ucm-tank", LEFT), model("2", "ucm-tank", LOWER_LEFT)
        fired = Fired(((LEFT, at), (LOWER_LEFT, at)), kind, ("1", "2"), ("3",))
        yield Strip(
            kind, scene_of(*tanks, model("3", "scourge-tank", at, 1)), [Event("", side=0, effect=fired)]
        )


def loss_strips() -> Iterator[Strip]:
    tank, soldier = model("1", "scourge-tank", MIDDLE, 1), model("1", "zm-marine", MIDDLE, radius=0.55)
    aircraft = replace(model("1", "scourge-dropship", MIDDLE, 1, 1.0), flying=True)
    yield Strip("damage", scene_of(tank), [Event("", dealt=(Dealt("2", "1", 2),))])
    yield Strip("casualty", scene_of(soldier), [destruction(soldier, 0)])
    yield Strip("explosion", scene_of(tank), [destruction(tank, 1.1)])
    yield Strip("shot-down", scene_of(aircraft), [destruction(aircraft, 1.6)])
    building, ruin = scene_of(building=TerrainKind.BUILDING), scene_of(building=TerrainKind.AREA)
    yield Strip("clash", building, [Event("", effect=Removed((), MIDDLE, 1, BlastKind.CLASH))])
    yield Strip("collapse", building, [Event("", effect=Removed((), MIDDLE, 3.2, BlastKind.COLLAPSE))], ruin)


def transport_strips() -> Iterator[Strip]:
    dropship, tank = model("1", "ucm-dropship", MIDDLE, radius=1.0), model("2", "ucm-tank", RIGHT)
    yield Strip("landing", scene_of(replace(dropship, flying=True)), [Event("", effect=Landed(("1",)))])
    yield Strip("lift-off", scene_of(dropship), [Event("", effect=Landed(("1",), is_take_off=True))])
    leaving, boarding = Route("2", (MIDDLE, RIGHT), 0), Route("2", (RIGHT, MIDDLE), 180)
    yield Strip(
        "disembark", scene_of(dropship, replace(tank, at=None)), [Event("", effect=Moved((leaving,)))]
    )
    yield Strip("embark", scene_of(dropship, tank), [Event("", effect=Removed(("2",), routes=(boarding,)))])


def picture_of(strip: Strip) -> pygame.Surface:
    """Return frames from even steps through a strip's events, each marked with its time."""
    (width, height), count = VIEW.size, COLUMNS * ROWS
    picture = pygame.Surface((COLUMNS * (width + 2), ROWS * (height + 2)))
    playback = Playback(strip.before, strip.events, strip.after)
    step = sum(timing.total for timing in timings_of(strip.events)) / (count + 0.2)
    for i in range(count):
        playback.tick(step)
        frame = terrain_picture(playback.scene.table, VIEW)
        draw_playback(frame, VIEW, playback)
        frame.blit(text.render(f"{strip.name}, {(i + 1) * step:.2f} s", 13, palette.TEXT), (6, 4))
        picture.blit(frame, (i % COLUMNS * (width + 2), i // COLUMNS * (height + 2)))
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a strip of frames for each effect.")
    parser.add_argument("folder", type=Path, metavar="OUT_FOLDER")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    pygame.font.init()
    for strip in (*weapon_strips(), *loss_strips(), *transport_strips()):
        pygame.image.save(picture_of(strip), folder / f"{strip.name}.png")


if __name__ == "__main__":
    main()
