"""The `eggzone [FILE]` command, which opens the window."""

from pathlib import Path
from typing import Annotated

import typer


def play(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A map, an army, a force, a scenario, house rules or data, a lesson, a plan or a save."
        ),
    ] = None,
) -> None:
    """Open the window. This is what happens when no command is given."""
    from game.app.launch import launch  # here, so that the other commands never load pygame

    launch(file)
