"""Kills a process that is playing and autosaving, and then presses Continue."""

import multiprocessing
import os
import time
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any

from game import registry
from game.bot.playout import make_players, play_out
from game.engine.game import AnyGame
from game.folders import user_path
from game.match.autosave import Autosave
from stress.findings import Findings, require
from stress.games import play_randomly
from stress.sandbox import battle_in, click, fresh_home, window

_TIMEOUT = 60  # seconds to wait for the child, which is slow to start
_LONGEST_PLAY = 0.3  # seconds
_UNDO_CHANCE = 0.1  # after each decision. Undos matter because they rewrite the saved history


def run(first_seed: int, kills: int) -> Findings:
    findings = Findings()
    for seed in range(first_seed, first_seed + kills):
        with findings.recording_failure(f"seed {seed}"), fresh_home() as home:
            positions, was_writing = _play_and_kill(seed)
            with window(home, seed) as app:
                click(app, "continue")
                position = _position(battle_in(app).session.match.whole_game())
            require(position in positions[-2:], "more than one decision was lost")
            moment = "during a write" if was_writing else "between writes"
            lost = 0 if position == positions[-1] else 1
            findings.counts[f"killed {moment}, lost {lost}"] += 1
    return findings


def _play_and_kill(seed: int) -> tuple[list[str], bool]:
    """Start a child that plays, and kill it. Return its positions, and whether it was saving the last."""
    context: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload(["game.app.window"])  # or importing would take most of the trial
    rng = Random(seed)
    pipe, far_end = context.Pipe(duplex=False)
    child = context.Process(target=_play, args=(seed, user_path("autosaves"), far_end))
    child.start()
    far_end.close()
    messages: list[str] = []

    def receive(seconds: float) -> bool:
        try:
            if not pipe.poll(seconds):
                return False
            messages.append(pipe.recv())
        except EOFError:
            return False
        return True

    try:
        require(receive(_TIMEOUT) and receive(_TIMEOUT), "the child never saved")
        end = time.monotonic() + rng.uniform(0, _LONGEST_PLAY)
        while time.monotonic() < end and receive(_TIMEOUT):
            pass
        # Writing is a small part of playing, so aim at it: wait for one to start, and a moment more.
        if not messages[-1]:
            receive(_TIMEOUT)
        time.sleep(rng.uniform(0, rng.choice([0.002, 0.02])))
        require(not child.exitcode, "the child failed by itself")
    finally:
        child.kill()
        child.join()
    while receive(0):
        pass
    return [position for position in messages if position], bool(messages[-1])


def _play(seed: int, folder: Path, pipe: Connection) -> None:
    """Play and autosave in the child. Send each position before saving it, and an empty string after."""
    rng, autosave = Random(seed), Autosave(folder)
    game = play_randomly(list(registry.rulesets())[seed % len(registry.rulesets())], seed, rng.randrange(40))

    def save() -> None:
        pipe.send(_position(game))
        autosave.write(game)
        pipe.send("")

    save()
    for _ in play_out(game, make_players(["random"] * 2, seed), thorough=False):
        save()
        if rng.random() < _UNDO_CHANCE and game.can_undo():
            game.undo()
            save()


def _position(game: AnyGame) -> str:
    return f"step {len(game.history)}, input {len(game.step.inputs)}, event {len(game.events)}"
