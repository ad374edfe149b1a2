"""The save made after every decision: a small head, replaced whole, and a history that only grows."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Raw

from game.disk import write_atomically
from game.engine import saves
from game.engine.game import AnyGame, Step
from game.errors import InputError

HEAD = "head.json"
_HISTORY = "history.jsonl"  # the set-up, then a line of [index, step] for each finished step
_LAST_PLAYED = "last-played"  # a file that names a folder. Dates would not do, as a clock can be set back


class _Head(saves.Head[Raw], kw_only=True):
    history_bytes: int  # whatever lies past this was cut short by a crash
    history_steps: int


class Autosave:
    """The folder in which one game is kept up to date. Nothing here ever removes another game's."""

    def __init__(self, root: Path) -> None:
        """Start a new autosave under `root`. Nothing is on the disk until the first `write`."""
        self.folder = _new_folder(root)
        self._head = b""  # the head file, as it was last written
        self._written: list[Step[object]] = []  # the finished steps that are on the disk
        self._bytes = 0  # the length of the history file

    @classmethod
    def resumed(cls, root: Path, game: AnyGame) -> "Autosave":
        """Return the autosave that a loaded game already has under `root`, or else a new one."""
        autosave = cls(root)
        seed = game.dice.seed
        for path in heads(root):
            with suppress(InputError, OSError):
                data, head = path.read_bytes(), _read_head(path)
                if head.step.checkpoint.dice.seed == seed and saves.leads_to(_with_history(path, head), game):
                    autosave.folder, autosave._head = path.parent, data
                    autosave._written = game.history[: head.history_steps]
                    autosave._bytes = head.history_bytes
                    break
        return autosave

    def write(self, game: AnyGame) -> None:
        """Save a game, and mark it as the last played. Raises `OSError` if it cannot be written."""
        if not self._is_intact():
            self.folder, self._head, self._written, self._bytes = _new_folder(self.folder.parent), b"", [], 0
        unchanged = min(len(self._written), len(game.history))
        while unchanged and self._written[unchanged - 1] is not game.history[unchanged - 1]:
            unchanged -= 1
        lines: list[object] = [] if self._bytes else [game.setup]
        lines += list(enumerate(game.history))[unchanged:]
        size = self._bytes
        if lines:
            self.folder.mkdir(parents=True, exist_ok=True)
            with (self.folder / _HISTORY).open("ab") as file:
                file.truncate(size)
                size += file.write(msgspec.json.Encoder().encode_lines(lines))
                file.flush()
                os.fsync(file.fileno())
        lengths = {"history_bytes": size, "history_steps": len(game.history)}
        write_atomically(self.folder / HEAD, head := msgspec.json.encode(saves.head_of(game) | lengths))
        self._head, self._written, self._bytes = head, list(game.history), size
        if _last_played(self.folder.parent) != self.folder.name:
            write_atomically(self.folder.with_name(_LAST_PLAYED), os.fsencode(self.folder.name))

    def _is_intact(self) -> bool:
        """Return whether nobody has deleted it, or played on in another window, since it was written."""
        if not self._head:
            return True
        try:
            is_whole = (self.folder / _HISTORY).stat().st_size >= self._bytes
            return is_whole and (self.folder / HEAD).read_bytes() == self._head
        except (FileNotFoundError, NotADirectoryError):
            return False


def heads(root: Path) -> list[Path]:
    """Return the head file of each autosave in a folder: the game last played, then the newest first."""
    last = _last_played(root)
    return sorted(
        root.glob(f"*/{HEAD}"), key=lambda head: (head.parent.name == last, modified(head)), reverse=True
    )


def read(path: Path) -> saves.Stored:
    """Read an autosave, given its head file. Raises `InputError` if it is damaged."""
    return _with_history(path, _read_head(path))


def modified(path: Path) -> float:
    """Return when a save was last written, or 0 if it has gone."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _new_folder(root: Path) -> Path:
    return root / f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(4)}"


def _last_played(root: Path) -> str:
    try:
        return os.fsdecode((root / _LAST_PLAYED).read_bytes())
    except (OSError, UnicodeError):
        return ""


def _read_head(path: Path) -> _Head:
    with saves.reporting_damage(path):
        return saves.decode(path, _Head)


def _with_history(path: Path, head: _Head) -> saves.Stored:
    with saves.reporting_damage(path):
        with path.with_name(_HISTORY).open("rb") as file:
            data = file.read(min(head.history_bytes, saves.MAX_BYTES))
        if len(data) != head.history_bytes:
            raise InputError(f"{path}: this save is damaged: {_HISTORY} is cut short")
        setup, _, lines = data.partition(b"\n")
        steps: list[Raw] = []
        for index, step in msgspec.json.Decoder(tuple[int, Raw]).decode_lines(lines):
            steps[index:] = [step]  # a line written after an undo replaces what was taken back
        return saves.Stored(head, Raw(setup), steps[: head.history_steps])
