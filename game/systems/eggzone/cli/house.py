"""The `eggzone house` commands, which export, load and clear a player's house units and cards.

`house rules` is in the same group, and has a module of its own.
"""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.output import AsJson, report, write_out
from game.systems.eggzone.cli.house_rules import list_rules
from game.systems.eggzone.files.house import data_in_use, house_path, save_house_data, standard_data
from game.systems.eggzone.files.sheets.export import export_files
from game.systems.eggzone.files.sheets.loading import load_sheets

house = typer.Typer(
    name="house", help="House rules, and your own units and cards from spreadsheets.", no_args_is_help=True
)
house.command("rules")(list_rules)


@house.command()
def export(
    out: Annotated[Path, typer.Argument(help="A .xlsx, or a .csv to name the four files after.")],
) -> None:
    """Write the units and the deck in use."""
    for path, data in export_files(data_in_use(), out).items():
        print(write_out(path, data))


@house.command()
def load(
    files: Annotated[list[Path], typer.Argument(help=".xlsx or .csv files.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")] = False,
    as_json: AsJson = False,
) -> None:
    """Lay spreadsheets over the units and the deck in use, for every later game."""
    game_data, passed_over = load_sheets(files, data_in_use())
    if (changes := game_data.changes_from(data_in_use())) and not dry_run:
        save_house_data(game_data)
    lines = [
        *(changes or ["Nothing differs from the figures in use."]),
        *(f"Passed over: {what}" for what in passed_over),
    ]
    report(as_json, {"changes": changes, "passed_over": passed_over}, lines)


@house.command()
def clear() -> None:
    """Go back to the game's own units and deck. House rules are left as they are."""
    had_any = house_path().exists()
    save_house_data(standard_data())
    if had_any:
        print(f"The house data is set aside in {house_path().with_name('old')}")
    else:
        print("There is no house data.")
