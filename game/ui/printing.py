"""Writing a measured sheet from the window, as a PDF or a PNG."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.files.writing import unused_path, write_file
from game.folders import personal
from game.ui.dialogs import Dialog, Reply, tell_written
from game.ui.screen import Host

if TYPE_CHECKING:
    from game.files.paper import Page


def offer_sheet(host: Host, name: str, message: str, pages: Callable[[], list["Page"]]) -> None:
    def write(suffix: str) -> None:
        from game.files.paper import printed  # slow to load

        path = unused_path(personal("exports"), name, suffix)
        write_file(path, printed(name, pages(), path))
        tell_written(host, "The plan is ready", str(path), path)

    replies = [
        Reply("cancel", "Cancel"),
        Reply("png", "PNG", partial(write, ".png")),
        Reply("pdf", "PDF", partial(write, ".pdf"), is_primary=True),
    ]
    host.push(Dialog(host, "A measured plan", message, replies))
