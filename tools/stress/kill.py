"""Kills a process that is playing and autosaving, and then presses Continue."""

import multiprocessing
import os
import time
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any

from game import registry
from game.bot.playout import play_out, seat
from game.engine.game import AnyGame
from game.folders import personal
from game.match.autosave import Autosave
from stress.findings import Findings, require
from stress.games import played
from stress.sandbox import battle_in, click, fresh_home, window

_PATIENCE = 60  # seconds for the child to start
_LONGEST_PLAY = 0.3  # seconds
_UNDOS = 0.1  # of the decisions, since an undo rewrites the history


def run(first_seed: int, kills: int) -> Findings:
    findings = Findings()
    for seed in range(first_seed, first_seed + kills):
        with findings.watching(f"seed {seed}"), fresh_home() as home:
            positions, was_writing = _play_and_kill(seed)
            with window(home, seed) as app:
                click(app, "continue")
                position = _position(battle_in(app).session.match.whole_game())
            require(position in positions[-2:], "more than one decision was lost")
            moment = "during a write" if was_writing else "between writes"
            findings.counts[f"killed {moment}, lost {int(position != positions[-1])}"] += 1
    return findings


def _play_and_kill(seed: int) -> tuple[list[str], bool]:
    """Each position that it reached, and whether it was saving the last one."""
    context: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload(["game.app.window"])  # or importing would take most of the trial
    rng = Random(seed)
    news, far_end = context.Pipe(duplex=False)
    child = context.Process(target=_play, args=(seed, personal("autosaves"), far_end))
    child.start()
    far_end.close()
    heard: list[str] = []

    def listen(seconds: float) -> bool:
        try:
            heard.extend([news.recv()] if (is_news := news.poll(seconds)) else [])
        except EOFError:
            return False
        return bool(is_news)

    try:
        require(listen(_PATIENCE) and listen(_PATIENCE), "the child never saved")
        end = time.monotonic() + rng.uniform(0, _LONGEST_PLAY)
        while time.monotonic() < end and listen(_PATIENCE):
            pass
        # Writing is a small part of playing, so aim at it: wait for one to start, and a moment more.
        if not heard[-1]:
            listen(_PATIENCE)
        time.sleep(rng.uniform(0, rng.choice([0.002, 0.02])))
        require(not child.exitcode, "the child failed by itself")
    finally:
        child.kill()
        child.join()
    while listen(0):
        pass
    return [position for position in heard if position], bool(heard[-1])


def _play(seed: int, folder: Path, news: Connection) -> None:
    """It sends each position before saving it, and an empty line after."""
    rng, autosave = Random(seed), Autosave(folder)
    game = played(list(registry.rulesets())[seed % len(registry.rulesets())], seed, rng.randrange(40))

    def save() -> None:
        news.send(_position(game))
        autosave.write(game)
        news.send("")

    save()
    for _ in play_out(game, seat(["random"] * 2, seed), thorough=False):
        save()
        if rng.random() < _UNDOS and game.can_undo():
            game.undo()
            save()


def _position(game: AnyGame) -> str:
    return f"step {len(game.history)}, input {len(game.step.inputs)}, event {len(game.events)}"
