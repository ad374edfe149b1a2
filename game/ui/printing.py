"""Writing measured sheets and battle reports from the window."""

import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.battle_summary import BattleSummary
from game.errors import InputWarning
from game.files.writing import unused_path, write_file
from game.folders import user_path
from game.ui.dialogs import Dialog, Reply, tell_written
from game.ui.screen import Host

if TYPE_CHECKING:
    from game.files.paper import Page


def offer_sheet(host: Host, name: str, message: str, pages: Callable[[], list["Page"]]) -> None:
    """Ask whether a measured plan is wanted as a PNG or a PDF, and write it."""

    def write(suffix: str) -> None:
        _export_pages(host, "The plan is ready", name, suffix, pages())

    replies = [
        Reply("cancel", "Cancel"),
        Reply("png", "PNG", partial(write, ".png")),
        Reply("pdf", "PDF", partial(write, ".pdf"), is_primary=True),
    ]
    host.push(Dialog(host, "A measured plan", message, replies))


def export_report(host: Host, summary: BattleSummary) -> None:
    from game.files.battle_report import battle_report, report_title  # slow to load

    _export_pages(host, "The battle report is ready", report_title(summary), ".pdf", battle_report(summary))


def _export_pages(host: Host, title: str, name: str, suffix: str, pages: list["Page"]) -> None:
    from game.files.paper import render_pages  # slow to load

    path = unused_path(user_path("exports"), name, suffix)
    export(host, title, path, lambda: render_pages(name, pages, path))


def export(host: Host, title: str, path: Path, contents: Callable[[], bytes]) -> None:
    """Write a file to print, and say where it is, with the first of any warnings about it."""
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
        write_file(path, contents())
    notices = [str(warning.message) for warning in caught if warning.category is InputWarning]
    tell_written(host, title, "\n".join([str(path), *notices[:1]]), path)
