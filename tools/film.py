"""Films a stretch of a real battle in the window, as the animation that the README opens with."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import pygame
from PIL import Image

from game import new_game
from game.app.window import App
from game.bot.playout import make_players
from game.engine.answers import Answer
from game.engine.events import Event, HeadlineKind, Landed
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession

_WINDOW, _FILM = (1366, 768), (960, 540)
_FRAME_SECONDS = 0.08
_DECISIONS = 7  # how many are filmed
_LAST_TURN = 2  # after which the table is too crowded for a small picture
_DRAFT_SECONDS, _LAST_SECONDS = 0.9, 2.0  # how long a draft is shown, and the last picture


def film_a_battle(path: Path) -> None:
    """Write a GIF in which the normal computer's choices are drafted and confirmed, as two people would."""
    seed, answers = _find_a_stretch()
    game = new_game(seed=seed)
    for answer in answers[:-_DECISIONS]:
        game.answer(answer)
    app = App(_WINDOW)
    app.push(screen := BattleScreen(BattleSession.for_game(app, game)))
    list(_until_still(app))
    shots: list[tuple[Image.Image, float]] = []
    for answer in answers[-_DECISIONS:]:
        screen.session.tool.propose(answer)
        shots += [*_until_still(app), (_picture(app), _DRAFT_SECONDS)]
        screen.session.answer(answer)
        shots += _until_still(app)
    shots.append((_picture(app), _LAST_SECONDS))
    _write_gif(path, shots)


def _find_a_stretch() -> tuple[int, list[Answer]]:
    """Return the first seed, and its answers, that ends in a landing and soon after an aircraft shot down."""
    for seed in count():
        game, players = new_game(seed=seed), make_players(["bot"] * 2, seed)
        answers: list[Answer] = []
        logged: list[int] = []  # the length of the log before each answer
        while (decision := game.decision) and game.scene.turn <= _LAST_TURN:
            side = decision.prompt.side
            logged.append(len(game.events))
            answers.append(players[side].answer(decision, game.ruleset.seen_by(game.now, side, game.now)))
            game.answer(answers[-1])
            if any(map(_is_shot_down, game.events[logged[-1] :])) and len(answers) > _DECISIONS:
                effects = (event.effect for event in game.events[logged[-_DECISIONS] :])
                if any(isinstance(effect, Landed) and not effect.is_take_off for effect in effects):
                    return seed, answers
    raise AssertionError("unreachable")


def _is_shot_down(event: Event) -> bool:
    return event.headline is not None and event.headline.kind is HeadlineKind.SHOT_DOWN


def _until_still(app: App) -> Iterator[tuple[Image.Image, float]]:
    app.frame([pygame.Event(pygame.WINDOWEXPOSED)])
    while app.screens[-1].is_busy():
        app.frame([], _FRAME_SECONDS)
        yield _picture(app), _FRAME_SECONDS


def _picture(app: App) -> Image.Image:
    surface = app.window.get_surface()
    picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    return picture.resize(_FILM, Image.Resampling.LANCZOS)


def _write_gif(path: Path, shots: list[tuple[Image.Image, float]]) -> None:
    """Write the frames with one palette and no dithering, so that only what moves has to be stored."""
    samples = [picture for picture, _ in shots[::8]]
    sheet = Image.new("RGB", (_FILM[0], _FILM[1] * len(samples)))
    for row, picture in enumerate(samples):
        sheet.paste(picture, (0, row * _FILM[1]))
    colours = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (picture.quantize(palette=colours, dither=Image.Dither.NONE) for picture, _ in shots)
    durations = [round(1000 * seconds) for _, seconds in shots]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
