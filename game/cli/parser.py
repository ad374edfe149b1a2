"""The parser of the command line, which gathers the shared commands and those of every game."""

import heapq
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from game.cli.force import force
from game.cli.lessons import lessons
from game.cli.maps import maps
from game.cli.play import play
from game.cli.rules import rules
from game.cli.show import show
from game.cli.simulate import simulate
from game.cli.system_commands import all_commands

_SHARED_COMMANDS: tuple[Callable[..., None], ...] = lessons, rules, simulate, show
# --help lists them in this order: `play` first, and each game's among the shared ones by name.
_COMMANDS: list[Callable[..., None]] = [
    play,
    *heapq.merge(
        _SHARED_COMMANDS,
        *(system.commands for system in all_commands()),
        key=lambda command: command.__name__,
    ),
]
_GROUPS = sorted(
    [force, maps, *(group for system in all_commands() for group in system.groups)],
    key=lambda group: str(group.info.name),
)
_NAMES = {*(command.__name__ for command in _COMMANDS), *(group.info.name for group in _GROUPS)}

_app = typer.Typer(
    help="Egg Zone. With no arguments it opens the window; with a map, army or save it opens that.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in _COMMANDS:
    _app.command()(_command)
for _group in _GROUPS:
    _app.add_typer(_group)


def run_command(arguments: Sequence[str]) -> None:
    """Run a command and exit. A file in place of a command's name is opened in the window."""
    first = arguments[0]
    if first not in _NAMES and (Path(first).suffix or Path(first).exists()):
        arguments = ["play", *arguments]
    _app(list(arguments), prog_name="eggzone")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version  # here, since it is slow to load

        print(f"eggzone {version('eggzone')}")
        raise typer.Exit


@_app.callback()
def _global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
