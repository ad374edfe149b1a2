"""The save made after every decision: a small head, replaced whole, and a history that only grows."""

import os
import shutil
import time
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw

from game.engine import saves
from game.engine.game import Game, Step
from game.errors import InputError

HEAD = "head.json"
_HISTORY = "history.jsonl"  # the set-up, then a line of [index, step] for each finished step
_KEPT = 20


class _Head(saves.Head[Raw], kw_only=True):
    history_bytes: int  # whatever lies past this was cut short by a crash
    history_steps: int


class Autosave:
    """Each sitting has a folder of its own, so that no game, sound or damaged, is ever written over."""

    def __init__(self, root: Path) -> None:
        seconds, fraction = divmod(time.time_ns(), 10**9)
        self.folder = root / f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(seconds))}-{fraction:09d}"
        self._written: list[Step[Any]] = []
        self._bytes = 0

    def write(self, game: Game[Any]) -> None:
        is_first = not self._bytes
        same = min(len(self._written), len(game.history))
        while same and self._written[same - 1] is not game.history[same - 1]:
            same -= 1
        lines = [game.setup] * is_first + list(enumerate(game.history))[same:]
        size = self._bytes
        if lines:
            self.folder.mkdir(parents=True, exist_ok=True)
            with (self.folder / _HISTORY).open("ab") as file:
                file.truncate(size)
                size += file.write(msgspec.json.Encoder().encode_lines(lines))
                file.flush()
                os.fsync(file.fileno())
        head = saves.head_of(game) | {"history_bytes": size, "history_steps": len(game.history)}
        saves.write_whole(self.folder / HEAD, msgspec.json.encode(head))
        self._written, self._bytes = list(game.history), size
        if is_first:
            _prune(self.folder.parent)


def heads(root: Path) -> list[Path]:
    """The autosaves in a folder, the newest first."""
    return sorted(root.glob(f"*/{HEAD}"), reverse=True)


def load(path: Path, rulesets: saves.Rulesets) -> Game[Any]:
    with saves.refusing(path):
        head = saves.decode(path, _Head)
        with path.with_name(_HISTORY).open("rb") as file:
            data = file.read(min(head.history_bytes, saves.MAX_BYTES))
        if len(data) != head.history_bytes:
            raise InputError(f"{path}: this save is damaged: {_HISTORY} is cut short")
        setup, *lines = data.splitlines()
        steps: list[Raw] = []
        for index, step in map(msgspec.json.Decoder(tuple[int, Raw]).decode, lines):
            steps[index:] = [step]  # a line written after an undo replaces what was taken back
        return saves.restore(path, head, Raw(setup), steps[: head.history_steps], rulesets)


def _prune(root: Path) -> None:
    for head in heads(root)[_KEPT:]:
        try:
            saves.peek(head)
        except InputError:
            continue  # damaged, or from a newer release: not ours to delete
        shutil.rmtree(head.parent, ignore_errors=True)
