"""Printing a table's measured plan from the window."""

from functools import partial

from game.files.writing import unused_path, write_file
from game.folders import personal
from game.table.terrain import Table
from game.ui.dialogs import Dialog, Reply, tell_written
from game.ui.screen import Host


def offer_plan(host: Host, table: Table) -> None:
    replies = [
        Reply("cancel", "Cancel"),
        Reply("png", "PNG", partial(_write, host, table, ".png")),
        Reply("pdf", "PDF", partial(_write, host, table, ".pdf"), is_primary=True),
    ]
    message = (
        "An inch grid, with each piece's size and its distances from two edges, to set the table up for real."
    )
    host.push(Dialog(host, "A measured plan", message, replies))


def _write(host: Host, table: Table, suffix: str) -> None:
    from game.files.paper import printed  # slow to load
    from game.files.table_sheet import table_sheet

    path = unused_path(personal("exports"), f"{table.name} plan", suffix)
    write_file(path, printed(table.name, table_sheet(table), path))
    tell_written(host, "The plan is ready", str(path), path)
