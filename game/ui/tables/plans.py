"""Printing a table's measured plan from the window."""

from game.table.terrain import Table
from game.ui.printing import offer_sheet
from game.ui.screen import Host


def offer_plan(host: Host, table: Table) -> None:
    from game.files.table_sheet import table_sheet  # slow to load

    message = (
        "An inch grid, with each piece's size and its distances from two edges, to set the table up for real."
    )
    offer_sheet(host, f"{table.name} plan", message, lambda: table_sheet(table))
