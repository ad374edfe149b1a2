"""Writes each kind of file on a full or read-only disk. The game must say so, lose nothing, and go on."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pygame

from game import registry
from game.app.window import App
from game.files.library import MAPS
from game.folders import user_path
from game.match.answer_preview import option_for
from game.systems.eggzone.ui.armies.house import HouseScreen
from game.systems.eggzone.ui.rehearsal.opening import rehearse
from game.ui.battle.screen import BattleScreen
from game.ui.dialogs import Dialog
from game.ui.screens.result import ResultScreen
from stress.findings import Findings, require
from stress.games import play_randomly
from stress.sandbox import battle_in, click, fresh_home, window

DISKS = {"full": errno.ENOSPC, "read-only": errno.EROFS}
Job = Callable[[App], Callable[[], object]]
"""A job sets the window up while the disk works, and returns the action that writes a file."""


@contextmanager
def failing_disk(code: int) -> Iterator[None]:
    """Make writes fail with an error code.

    A full disk takes part of a write, and can still rename and delete. A read-only one does nothing.
    """
    real_open, real_mkdir = Path.open, Path.mkdir

    def refuse(*_: object, **__: object) -> None:
        raise OSError(code, os.strerror(code))

    def open_file(path: Path, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if "r" not in mode:
            if code == errno.ENOSPC:
                with real_open(path, "ab" if "a" in mode else "wb") as file:
                    file.write(b'{"cut sho')
            refuse()
        return real_open(path, mode, *args, **kwargs)

    def mkdir(path: Path, *args: Any, **kwargs: Any) -> None:
        if not path.is_dir() and code != errno.ENOSPC:
            refuse()
        real_mkdir(path, *args, **kwargs)

    stand_ins: dict[str, object] = {"open": open_file, "mkdir": mkdir}
    if code == errno.EROFS:
        stand_ins |= dict.fromkeys(("rename", "replace", "unlink"), refuse)
    with ExitStack() as stack:
        for name, stand_in in stand_ins.items():
            stack.enter_context(patch.object(Path, name, stand_in))
        yield


def _clicks(before: str, writing: str, start: Callable[[App], object] = lambda _: None) -> Job:
    """Return a job that calls `start`, clicks the widgets in `before`, and writes with those in `writing`."""

    def job(app: App) -> Callable[[], object]:
        start(app)
        click(app, *filter(None, before.split(", ")))
        return partial(click, app, *writing.split(", "))

    return job


def _battle(app: App, ruleset: str = "eggzone") -> BattleScreen:
    app.change_settings(animation="off")
    app.play(play_randomly(ruleset, app.new_seed(), 10), is_new=True)
    return battle_in(app)


def _autosave(ruleset: str, app: App) -> Callable[[], object]:
    session = _battle(app, ruleset).session

    def play_on() -> None:
        for _ in range(3):
            decision = session.match.whole_game().decision
            assert decision
            session.answer(answer := decision.default())
            if (option := option_for(answer, decision)) and option.forfeits:
                click(app, "dialog/yes")
            require(session.match.whole_game().decision is not decision, "play did not go on")

    return play_on


def _rehearse(app: App) -> None:
    rehearse(app, play_randomly("eggzone", app.new_seed(), 0))


def _result(app: App) -> None:
    app.push(ResultScreen(app, play_randomly("deathzap", app.new_seed(), None)))


def _map(app: App) -> None:
    app.open(MAPS.find("meridian-square"))


def _house(app: App) -> None:
    app.push(HouseScreen(app))


def _house_data(app: App) -> None:
    """Put house data in use, and offer more. A failed write must leave the first in use."""
    for points in (36, 37):
        sheet = user_path().with_name(f"units-{points}.csv")
        sheet.write_text(f"Name,Points\nSabre Tank,{points}\n", encoding="utf-8")
        app.open(sheet)
        if points == 36:
            click(app, "dialog/yes")


def _rename(before: str, start: Callable[[App], object] = lambda _: None) -> Job:
    """Return a job that opens an editor, and makes it save by renaming what it edits."""

    def job(app: App) -> Callable[[], object]:
        accept = _clicks(f"{before}, name", "dialog/ok", start)(app)
        app.frame([pygame.Event(pygame.TEXTINPUT, text="Another name")])
        return accept

    return job


JOBS: dict[str, Job] = {
    **{f"autosave of {name}": partial(_autosave, name) for name in registry.rulesets()},
    "save": _clicks("menu, menu/save", "dialog/save", _battle),
    "settings": _clicks("settings, animation/fast", "animation/off"),
    "progress": _clicks("", "course/no"),
    "army builder": _rename("armies, new/UCM"),
    "table editor": _rename("edit", _map),
    "boarding force": _rename("skirmishes, skirmishes/zone-mortalis, build 0, new/*"),
    "deadzone force": _rename("skirmishes, skirmishes/picture deadzone, build 0, new/*"),
    "plan": _clicks("save", "dialog/save", _rehearse),
    "house data": _clicks("", "dialog/yes", _house_data),
    "house rules": _clicks("house rules, value/coherency/more", "value/coherency/more"),
    "kit for Tiled": _clicks("tables", "tiled"),
    "export of cards": _clicks("armies, edit/ucm-750", "print"),
    "export of a table": _clicks("plan", "dialog/pdf", _map),
    "export of a plan": _clicks("export", "dialog/png", _rehearse),
    "export of a report": _clicks("", "result/report", _result),
    "export of a workbook": _clicks("", "house/xlsx", _house),
    "export of sheets": _clicks("", "house/csv", _house),
}


def try_job(job: Job, code: int, seed: int) -> None:
    """Run one job on a failing disk, and raise `AssertionError` if the game handles that badly."""
    with fresh_home() as home, window(home, seed) as app:
        write = job(app)
        before = _files()
        with failing_disk(code):
            write()
            app.frame([])
        top = app.screens[-1]
        messages = [top.message] if isinstance(top, Dialog) else [widget.tip for widget in app.ui.widgets]
        require(any(os.strerror(code) in words for words in messages), "it did not say why")
        after = _files()
        damaged = [path.name for path, data in before.items() if not after.get(path, b"").startswith(data)]
        require(not damaged, f"it harmed {damaged}")
        leftovers = [path.name for path in after.keys() - before.keys()]
        require(not leftovers, f"it left {leftovers} behind")
        if isinstance(top, Dialog):
            click(app, "dialog/ok")
        elif isinstance(top, BattleScreen):
            _check_recovery(app, top, write)


def run(first_seed: int, rounds: int) -> Findings:
    findings = Findings()
    for seed, disk, name in product(range(first_seed, first_seed + rounds), DISKS, JOBS):
        with findings.recording_failure(f"seed {seed} ({name}, {disk} disk)"):
            try_job(JOBS[name], DISKS[disk], seed)
            findings.counts[f"jobs on a {disk} disk"] += 1
    return findings


def _check_recovery(app: App, battle: BattleScreen, play_on: Callable[[], object]) -> None:
    """Check that the autosave catches up once the disk works again."""
    play_on()
    app.home()
    click(app, "continue")
    require(
        battle_in(app).session.match.whole_game().events == battle.session.match.whole_game().events,
        "the autosave did not catch up",
    )


def _files() -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in user_path().rglob("*") if path.is_file()}
