"""The `eggzone` command: the window, or one subcommand."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from game.cli.force import force
from game.cli.lessons import lessons
from game.cli.maps import maps
from game.cli.output import note
from game.cli.play import play
from game.cli.rules import rules
from game.cli.show import show
from game.cli.simulate import simulate
from game.errors import InputError, InputWarning
from game.systems.eggzone.cli.army import army
from game.systems.eggzone.cli.house import house
from game.systems.eggzone.cli.measure import measure
from game.systems.eggzone.cli.odds import odds
from game.systems.eggzone.cli.setup import setup
from game.systems.eggzone.cli.units import units

_COMMANDS = play, lessons, measure, odds, rules, setup, simulate, show, units
_GROUPS = army, force, house, maps
_NAMES = {*(command.__name__ for command in _COMMANDS), *(group.info.name for group in _GROUPS)}

app = typer.Typer(
    help="Egg Zone. With no arguments it opens the window; with a map, army or save it opens that.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in _COMMANDS:
    app.command()(_command)
for _group in _GROUPS:
    app.add_typer(_group)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version  # here, since it is slow to load

        print(f"eggzone {version('eggzone')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its banner would break --json
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe a code page that has no ″ or −.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    given = list(sys.argv[1:] if arguments is None else arguments)
    if given and given[0] not in _NAMES and (Path(given[0]).suffix or Path(given[0]).exists()):
        given.insert(0, "play")
    try:
        with warnings.catch_warnings(action="default", category=InputWarning):
            warnings.showwarning = lambda message, *_, **__: note(message)
            if given:
                app(given, prog_name="eggzone")
            else:
                play()  # building the parser would take a tenth of the start
    except InputError as error:
        note(error)
        sys.exit(1)
