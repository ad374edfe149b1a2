"""Ten whole games in a row in one window. It has a process of its own, and needs Linux."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pygame

from game import new_game
from game.app.window import App
from game.bot.playout import seat
from game.ui.battle.screen import BattleScreen

_GAMES = 10
_SETTLED = 5  # games, by when the caches have filled
_MOST = 400  # MB
_MOST_CLIMB = 1.05


def rows() -> Iterator[dict[str, Any]]:
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.memory"],
        cwd=Path(__file__).parents[1],
        stdout=subprocess.PIPE,
        check=True,
    )
    peak, *after = json.loads(run.stdout)
    climb = after[-1] / after[_SETTLED - 1]
    for name, ratio, goal in (
        (f"Most memory in {_GAMES} games, in MB", peak, _MOST),
        (f"Memory after game {_GAMES}, against game {_SETTLED}", climb, _MOST_CLIMB),
    ):
        yield {"name": name, "ratio": round(ratio, 2), "goal": goal, "met": ratio <= goal, "at_most": True}


def _play(app: App, seed: int) -> None:
    """Random answers, with a frame drawn at every decision."""
    players = seat(["random"] * 2, seed)
    app.play(game := new_game(seed=seed), is_new=True)
    screen = app.screens[-1]
    assert isinstance(screen, BattleScreen)
    while game.decision:
        screen.session.answer(players[game.decision.prompt.side].answer(game.decision, game.now))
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
