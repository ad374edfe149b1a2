"""The `eggzone force` command, which hands a force to the game that it belongs to."""

from pathlib import Path
from typing import Annotated

import typer

from game import registry
from game.cli.output import AsJson
from game.cli.system_commands import ForceChecker, commands_of
from game.errors import InputError

# By the game's title. The first is taken when neither a name nor a file says which game is meant.
_CHECKERS = {
    system.title: checker for system in registry.systems() if (checker := commands_of(system).force_checker)
}
_MAX_BUDGETS = {title: checker.max_budget for title, checker in _CHECKERS.items() if checker.max_budget}
_GAMES_WITH_BUDGETS = " or ".join(_MAX_BUDGETS)

force = typer.Typer(name="force", help=f"Check a {' or '.join(_CHECKERS)} force.", no_args_is_help=True)


@force.command()
def check(
    source: Annotated[str, typer.Argument(metavar="FORCE", help="A .toml force, or a force's name.")],
    budget: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=max(_MAX_BUDGETS.values(), default=None),
            help=f"Points, for a {_GAMES_WITH_BUDGETS} force, in place of the usual.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say how a force was read, and whether it is legal. Exits with 1 if it is not."""
    path = _find_force(source)
    fallback, *others = _CHECKERS.values()
    checker = next((other for other in others if other.owns_file(path)), fallback)
    if budget is not None and checker.max_budget is None:
        raise typer.BadParameter(f"only a {_GAMES_WITH_BUDGETS} force has one", param_hint="--budget")
    checker.check(path, source, budget, as_json)


def _find_force(source: str) -> Path:
    """Return a force's file. If several games have the name, the player's force wins, or else the first."""
    for checker in _CHECKERS.values():
        if _has_personal_force(checker, source):
            return checker.library.find(source)
    complaints: list[str] = []
    for title, checker in _CHECKERS.items():
        try:
            return checker.library.find(source)
        except InputError as error:
            names = ", ".join(sorted(path.stem for path in checker.library.paths()))
            complaints.append(f"{title} has: {names}" if complaints else str(error))
    raise InputError(". ".join(complaints))


def _has_personal_force(checker: ForceChecker, name: str) -> bool:
    return any(checker.library.is_personal(path) for path in checker.library.paths_named(name))
