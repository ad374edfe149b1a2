"""`eggzone force`"""

from collections.abc import Iterator
from typing import Annotated

import typer

from game.cli.output import AsJson, report
from game.files.library import FORCES
from game.files.zone_mortalis.factions import faction_doubt
from game.files.zone_mortalis.forces import fit_to_board, lines_of, read_force_list
from game.rules.zone_mortalis.forces import Force
from game.rules.zone_mortalis.initiative import initiative
from game.rules.zone_mortalis.restrictions import force_faults


def check(
    source: Annotated[str, typer.Argument(metavar="FORCE", help="A .toml force, or a force's name.")],
    as_json: AsJson = False,
) -> None:
    """Say how a force was read, and whether it is legal. Exits with 1 if it is not."""
    own = read_force_list(FORCES.find(source)).force
    faults, doubt = force_faults(own), faction_doubt(own.faction)
    document = {
        "legal": not faults,
        "name": own.name,
        "faction": own.faction,
        "initiative": initiative(own.faction),
        "points": own.points,
        "problems": [{"rule": fault.rule, "message": fault.text} for fault in faults],
        "notices": [doubt] * bool(doubt),
        "units": [
            {
                "name": unit.name,
                "points": unit.points,
                "models": [
                    {
                        "profile": model.profile.name,
                        "count": count,
                        "weapons": [w.name for w in model.weapons],
                    }
                    for model, count in lines_of(unit)
                ],
            }
            for unit in own.units
        ],
    }
    report(
        as_json,
        document,
        [*_roster(own), *[f"Note: {doubt}"] * bool(doubt), "Not legal." if faults else "Legal."],
    )
    fit_to_board(own, source)


def _roster(own: Force) -> Iterator[str]:
    yield f"{own.name}: {own.faction}, initiative {initiative(own.faction)}, {own.points} points"
    for unit in own.units:
        yield f"{unit.name:<72}{unit.points:>6}"
        for model, count in lines_of(unit):
            weapons = ", ".join(weapon.name for weapon in model.weapons) or "unarmed"
            yield f"{f'  {count} × {model.profile.name}: {weapons}':<72}{count * model.points:>6}"


force = typer.Typer(name="force", help="Check a Zone Mortalis force.", no_args_is_help=True)
force.command()(check)
