"""Recovering from a bug in the window."""

import platform
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

import pygame

from game.folders import user_path
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host
from game.ui.system_screens import title_menu


class _CrashDialog(Dialog):
    """The dialog that reports a bug. It has a class so that `recover` can tell whether one is open."""


def recover(host: Host, error: Exception) -> None:
    """Write a report of a bug, go back to the title screen, and say where the report is."""
    report = _write_report(error)
    where = (
        f"A report is in {report}"
        if report
        else "The report could not be written, so it went to the terminal."
    )
    advice = f"Your game is safe up to its last decision: choose Continue. {title_menu().crash_advice}"
    message = f"{advice.strip()}\n{where}"
    print(f"Egg Zone hit a bug. {message}", file=sys.stderr)
    if any(isinstance(screen, _CrashDialog) for screen in host.screens):  # even this dialog cannot be drawn
        raise SystemExit(1)
    host.reset_to_title()
    host.push(_CrashDialog(host, "Egg Zone hit a bug", message, [Reply("ok", "OK", is_primary=True)]))


def _write_report(error: Exception) -> Path | None:
    """Write the traceback to a file and return its path. If no folder can be written, print it instead."""
    versions = f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}, {platform.platform()}"
    report = f"{versions}\n\n{''.join(traceback.format_exception(error))}"
    for folder in (user_path("crashes"), Path(tempfile.gettempdir())):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            path = folder / f"eggzone-crash-{time.strftime('%Y%m%d-%H%M%S')}.txt"
            path.write_text(report, encoding="utf-8", errors="replace")
            return path
    print(report, file=sys.stderr)
    return None
