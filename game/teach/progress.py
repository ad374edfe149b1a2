"""What the player has learnt so far, and the file that keeps it."""

from pathlib import Path

import msgspec
from msgspec import Struct

from game.errors import InputError
from game.files.reading import lower_keys, read_json, refuse_if_newer, validate
from game.files.writing import move_to_old, write_file
from game.folders import user_path

FORMAT = 2

# Format 1 counted more steps in these lessons. For each of their steps, this is the last one that it covers.
_STEPS_IN_FORMAT_1 = {
    "first-drop": (1, 2),
    "first-moves": (1, 2, 3),
    "first-shots": (0, 2, 3),
    "transports": (2, 3, 4),
}


class Progress(Struct, frozen=True):
    """How far the player has got with the lessons and the coach. This is the format of `progress.json`."""

    format: int = FORMAT
    is_offered: bool = False  # whether the player has no wish to be offered the beginners' course again
    finished: tuple[str, ...] = ()  # the ids of the finished lessons
    steps: dict[str, tuple[int, ...]] = {}  # for each unfinished lesson, the steps done, counted from 0
    told: tuple[str, ...] = ()  # the rules that the coach has explained


def progress_path() -> Path:
    return user_path("progress.json")


def read_progress() -> Progress:
    if not (path := progress_path()).exists():
        return Progress()
    data = lower_keys(path, read_json(path))
    refuse_if_newer(path, data.get("format") if isinstance(data, dict) else None, FORMAT, "progress")
    progress = validate(path, data, Progress)
    return _from_format_1(progress) if progress.format == 1 else progress


def write_progress(progress: Progress) -> Progress:
    """Merge progress into the file, which another window may have added to, and return the result.

    A file that cannot be read is moved to `old`, and never written over.
    """
    try:
        progress = _merge(read_progress(), progress)
    except InputError:
        move_to_old(progress_path())
    write_file(progress_path(), msgspec.json.format(msgspec.json.encode(progress)))
    return progress


def _from_format_1(progress: Progress) -> Progress:
    steps = dict(progress.steps)
    for lesson in steps.keys() & _STEPS_IN_FORMAT_1.keys():
        done = steps[lesson]
        steps[lesson] = tuple(step for step, last in enumerate(_STEPS_IN_FORMAT_1[lesson]) if last in done)
    return Progress(FORMAT, progress.is_offered, progress.finished, steps, progress.told)


def _merge(first: Progress, second: Progress) -> Progress:
    finished = tuple(dict.fromkeys([*first.finished, *second.finished]))
    steps = {
        lesson: tuple(sorted({*first.steps.get(lesson, ()), *second.steps.get(lesson, ())}))
        for lesson in first.steps | second.steps
        if lesson not in finished
    }
    told = tuple(sorted({*first.told, *second.told}))
    return Progress(FORMAT, first.is_offered or second.is_offered, finished, steps, told)
