"""Films a stretch of a real battle in the window, as the animation that the README opens with."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pygame
from PIL import Image

from game import new_game
from game.app.window import App
from game.bot.playout import Agent, make_players
from game.bot.thinker import Thinker
from game.engine.answers import Answer, Moves
from game.engine.events import Fired, Removed
from game.match.match import Match
from game.match.orders.dictation import Dictation
from game.match.orders.order import Order
from game.systems.eggzone.orders.planner import EggZonePlanner
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.table.measure import length
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.order import OrderTool

_WINDOW, _FILM = (1366, 768), (960, 540)
_FRAME_SECONDS = 0.08
_MOST_FILMED = 5  # orders and other answers
_LEAST_FLIGHT = 6  # inches, so that the dropship is well clear of its ghost
_LAST_TURN = 2  # after which the table is too crowded for a small picture
# How long the drop's draft is shown, any other draft, and the last picture.
_DROP_SECONDS, _DRAFT_SECONDS, _LAST_SECONDS = 3.5, 1.2, 2.0

_Choice = Order | Answer


class Stretch(NamedTuple):
    """Part of a seeded game, which opens with a drop that has both gains and risks."""

    seed: int
    earlier: list[_Choice]
    choices: list[_Choice]


def find_a_stretch() -> Stretch:
    """Return the normal computer's first such drop that is soon followed by a volley that kills."""
    for seed in count():
        game, players = new_game(seed=seed), make_players(["bot"] * 2, seed)
        match, choices = Match(game, Thinker(), seed), list[_Choice]()
        while game.decision and game.scene.turn <= _LAST_TURN:
            logged = len(game.events)
            choices.append(_next_choice(match, players))
            _make(match, choices[-1])
            if {Fired, Removed} <= {type(event.effect) for event in game.events[logged:]}:
                for first in reversed(range(len(choices))[-_MOST_FILMED:-1]):
                    if _is_a_telling_drop(choices[first]):
                        return Stretch(seed, choices[:first], choices[first:])
    raise AssertionError("unreachable")


def show_the_drop(app: App, stretch: Stretch) -> BattleSession:
    """Open a stretch's game with its drop drafted, and return its session once the window is still."""
    match = Match(new_game(seed=stretch.seed), app.thinker, stretch.seed)
    for choice in stretch.earlier:
        _make(match, choice)
    app.push(screen := BattleScreen(BattleSession(app, match)))
    screen.session.story.close_recap()
    _draft(screen.session, stretch.choices[0])
    list(_until_still(app))
    screen.table.follower.return_to_action()
    list(_until_still(app))
    return screen.session


def film_a_battle(stretch: Stretch, path: Path) -> None:
    """Write a GIF in which a stretch's choices are drafted and confirmed, as two people would."""
    session = show_the_drop(app := App(_WINDOW), stretch)
    shots = [(_picture(app), _DROP_SECONDS)]
    for number, choice in enumerate(stretch.choices):
        if number:
            _draft(session, choice)
            shots += [*_until_still(app), (_picture(app), _DRAFT_SECONDS)]
        if isinstance(choice, Order):
            session.carry_out_orders()
        else:
            session.answer(choice)
        shots += _until_still(app)
    shots.append((_picture(app), _LAST_SECONDS))
    _write_gif(path, shots)


def _next_choice(match: Match, players: Sequence[Agent]) -> _Choice:
    """Return the computer's whole order, or else its answer to a decision that takes no order."""
    view, draft = match.view, match.start_draft()
    assert view.decision is not None
    player = players[view.deciding_side]
    answer = player.answer(view.decision, view.now)
    if draft is None:
        return answer
    dictation = Dictation(draft.planner, draft.start)
    dictation.answer(answer)
    while (asked := dictation.asked) and asked.decision:
        dictation.answer(player.answer(asked.decision, asked.now))
    return dictation.order or answer


def _make(match: Match, choice: _Choice) -> None:
    if not isinstance(choice, Order):
        match.answer(choice)
    elif draft := match.start_draft():
        draft.adopt(choice)
        match.carry_out(draft)


def _draft(session: BattleSession, choice: _Choice) -> None:
    if not isinstance(choice, Order):
        session.tool.propose(choice)
    elif isinstance(session.tool, OrderTool):
        session.tool.adopt(choice)


def _is_a_telling_drop(choice: _Choice) -> bool:
    """Return whether a choice drops just one squad, after a fair flight, with both gains and risks."""
    if not isinstance(choice, Order):
        return False
    moved = [part.decision.prompt.kind for part in choice.moves if isinstance(part.answer, Moves)]
    if moved[:1] != [PromptKind.FLY] or moved.count(PromptKind.DISEMBARK) != 1:
        return False
    if length(choice.routes[0].path) < _LEAST_FLIGHT:
        return False
    *_, whole = EggZonePlanner().consequences(choice, choice.moves[0])
    return whole.report is not None and all(section.rows for section in whole.report.sections)


def _until_still(app: App) -> Iterator[tuple[Image.Image, float]]:
    screen = app.screens[-1]
    assert isinstance(screen, BattleScreen)
    while screen.session.tool.is_busy:  # so that the film is the same however fast the machine is
        screen.session.tool.tick()
    app.frame([pygame.Event(pygame.WINDOWEXPOSED)])
    while screen.is_busy():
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
