"""Measures memory over ten whole games in one window. It runs in a separate process, and needs Linux."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pygame

from benchmarks.action import give_answer
from game import new_game
from game.app.window import App
from game.bot.playout import make_players
from game.ui.battle.screen import BattleScreen

_GAMES = 10
_SETTLED_AFTER = 5  # games, by when the caches have filled
_MAX_MEGABYTES = 400
_MAX_CLIMB = 1.05  # memory after the last game, as a multiple of what it was once settled


def rows() -> Iterator[dict[str, Any]]:
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.memory"],
        cwd=Path(__file__).parents[1],
        stdout=subprocess.PIPE,
        check=True,
    )
    peak, *after = json.loads(run.stdout)
    climb = after[-1] / after[_SETTLED_AFTER - 1]
    for name, ratio, goal in (
        (f"Most memory in {_GAMES} games, in MB", peak, _MAX_MEGABYTES),
        (f"Memory after game {_GAMES}, against game {_SETTLED_AFTER}", climb, _MAX_CLIMB),
    ):
        yield {"name": name, "ratio": round(ratio, 2), "goal": goal, "met": ratio <= goal, "at_most": True}


def _play(app: App, seed: int) -> None:
    """Play a game with random answers, drawing a frame at every decision."""
    players = make_players(["random"] * 2, seed)
    app.play(game := new_game(seed=seed), is_new=True)
    app.screens[-1].close()  # the briefing
    screen = app.screens[-1]
    assert isinstance(screen, BattleScreen)
    while game.decision:
        give_answer(app, screen, players[game.decision.prompt.side].answer(game.decision, game.now))
        screen.session.animator.skip()
        app.frame([pygame.Event(pygame.WINDOWEXPOSED)])
    app.home()


def _megabytes(field: str) -> float:
    lines = Path("/proc/self/status").read_text(encoding="utf-8").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


if __name__ == "__main__":
    window, held = App((1920, 1080)), []
    window.change_settings(coach=False)
    for number in range(_GAMES):
        _play(window, number)
        held.append(_megabytes("VmRSS"))
    print(json.dumps([_megabytes("VmHWM"), *held]))
