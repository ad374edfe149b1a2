"""Times the frames of real play, in which the camera eases and effects are shown."""

import time
from collections.abc import Iterator
from itertools import count, pairwise

import pygame

from game.app.window import App
from game.bot.playout import make_players
from game.engine.answers import Answer
from game.engine.dice import Dice
from game.engine.events import BlastKind, Event, Fired, Moved, Removed
from game.engine.game import AnyGame, Checkpoint, Game, Step
from game.systems.eggzone.rules.queries.garrisons import starting_dp
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.battle import Battle
from game.table.terrain import TerrainKind
from game.ui.battle.screen import BattleScreen
from game.ui.dialogs import Dialog

_FRAME_SECONDS = 1 / 60
_LEAST_DECISIONS, _MOST_DECISIONS = 40, 400
_OVERVIEW_EVERY = 20  # decisions between two looks at the whole table
_REDRAW_KEY = pygame.K_F12  # it does nothing, and so stands for the key that gave an answer
_DP_LEFT = 2  # of each building, so that one soon falls


def game_among_ruins(battle: Battle) -> AnyGame:
    """Return a game from a position, with every building badly damaged."""
    damage = {
        index: starting_dp(piece, battle.rules) - _DP_LEFT
        for index, piece in enumerate(battle.setup.table.pieces)
        if piece.kind is TerrainKind.BUILDING
    }
    state = battle.replace(garrison_damage=damage).state
    return Game(EGG_ZONE, battle.setup, Step(Checkpoint(state, Dice(0))))


def frames_of_play(app: App, screen: BattleScreen, game: AnyGame) -> list[float]:
    """Play at random until every kind of effect has been seen, and return the seconds that each frame took.

    Each answer's frames run until the window is idle. Working the answer out is no part of any frame.
    """
    players, frames, framings = make_players(["random"] * 2, 0), [], []
    for decisions in count():
        if decisions >= _LEAST_DECISIONS and _has_every_effect(game.events):
            break
        assert game.decision and decisions < _MOST_DECISIONS, "some kind of effect is never shown"
        give_answer(app, screen, players[game.decision.prompt.side].answer(game.decision, game.now))
        keys = [_REDRAW_KEY] + ([pygame.K_HOME] * 2 if decisions % _OVERVIEW_EVERY == 0 else [])
        for key in keys:
            for seconds in _until_idle(app, key):
                frames.append(seconds)
                framings.append(screen.table.camera.framing)
    moves = [(before, after) for before, after in pairwise(framings) if before != after]
    assert any(before.ppi == after.ppi for before, after in moves), "the camera never pans"
    assert any(before.ppi != after.ppi for before, after in moves), "the camera never zooms"
    return frames


def give_answer(app: App, screen: BattleScreen, answer: Answer) -> None:
    """Give an answer, and say yes if the window asks whether to forfeit something."""
    screen.session.answer(answer)
    if isinstance(dialog := app.screens[-1], Dialog):
        for reply in dialog.replies:
            if reply.id == "yes" and reply.action:
                dialog.close()
                reply.action()


def _until_idle(app: App, key: int) -> Iterator[float]:
    """Press a key, and yield the seconds taken by each frame until there is nothing more to draw."""
    events = [pygame.Event(pygame.KEYDOWN, key=key, mod=0)]
    while events or app.screens[-1].is_busy():
        started = time.perf_counter()
        was_drawn = app.frame(events, _FRAME_SECONDS)
        yield time.perf_counter() - started
        assert was_drawn
        events = []
    app.frame([pygame.Event(pygame.KEYUP, key=key, mod=0)])


def _has_every_effect(events: list[Event]) -> bool:
    effects = [event.effect for event in events]
    blasts = {effect.kind for effect in effects if isinstance(effect, Removed) and effect.blast}
    return {Moved, Fired} <= set(map(type, effects)) and {BlastKind.EXPLOSION, BlastKind.COLLAPSE} <= blasts
