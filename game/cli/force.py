"""`eggzone force`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli.output import AsJson, report
from game.engine.verdict import Verdict
from game.errors import InputError
from game.systems.deadzone.files import forces as deadzone
from game.systems.deadzone.files.catalogue import GAME, HEADING, MOST_POINTS, catalogue
from game.systems.deadzone.files.library import DEADZONE_FORCES
from game.systems.deadzone.rules.army import limits
from game.systems.zone_mortalis.files.factions import faction_doubt
from game.systems.zone_mortalis.files.forces import fit_to_board, lines_of, read_force_list
from game.systems.zone_mortalis.files.library import FORCES
from game.systems.zone_mortalis.rules.army.forces import Force
from game.systems.zone_mortalis.rules.army.initiative import initiative
from game.systems.zone_mortalis.rules.army.restrictions import force_faults
from game.words import counted


def check(
    source: Annotated[str, typer.Argument(metavar="FORCE", help="A .toml force, or a force's name.")],
    budget: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_POINTS, help="Points, for a Deadzone force, in place of the usual."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say how a force was read, and whether it is legal. Exits with 1 if it is not."""
    path = _find(source)
    if HEADING.kind_of(path):
        _check_deadzone(path, source, budget, as_json)
    elif budget is not None:
        raise typer.BadParameter("only a Deadzone force has one", param_hint="--budget")
    else:
        _check_boarders(path, source, as_json)


def _find(source: str) -> Path:
    """A name that both games have is the player's own force, or else Zone Mortalis's."""
    if any(map(DEADZONE_FORCES.is_personal, DEADZONE_FORCES.named(source))) and not any(
        map(FORCES.is_personal, FORCES.named(source))
    ):
        return DEADZONE_FORCES.find(source)
    try:
        return FORCES.find(source)
    except InputError as error:
        try:
            return DEADZONE_FORCES.find(source)
        except InputError:
            names = ", ".join(sorted(path.stem for path in DEADZONE_FORCES.paths()))
            raise InputError(f"{error}. Deadzone has: {names}") from error


def _problems(faults: list[Verdict]) -> list[dict[str, Any]]:
    return [{"rule": fault.rule, "message": fault.text} for fault in faults]


def _check_deadzone(path: Path, source: str, budget: int | None, as_json: bool) -> None:
    own, terms = deadzone.read_force(path), catalogue().terms(budget)
    faults, slots = limits.force_faults(own, terms), limits.slots(own)
    models, lines = [], [f"{own.name}: {own.faction}, {own.points} of {terms.budget} points"]
    for model, count in deadzone.lines_of(own):
        profile, points = model.profile, count * limits.cost(own, model)
        models.append(
            {
                "profile": profile.name,
                "role": profile.role,
                "count": count,
                "grenades": model.grenades,
                "points": points,
            }
        )
        extras = f", with {counted(model.grenades, 'grenade')}{' each' * (count > 1)}" * bool(model.grenades)
        lines.append(f"{f'  {count} × {profile.name}{extras}':<60}{profile.role:<12}{points:>6}")
    document = {
        "game": GAME,
        "legal": not faults,
        "name": own.name,
        "faction": own.faction,
        "points": own.points,
        "budget": terms.budget,
        "allowances": slots._asdict(),
        "problems": _problems(faults),
        "models": models,
    }
    report(
        as_json, document, [*lines, f"{limits.describe_slots(own)}.", "Not legal." if faults else "Legal."]
    )
    deadzone.fit_to_field(own, source, budget)


def _check_boarders(path: Path, source: str, as_json: bool) -> None:
    own = read_force_list(path).force
    faults, doubt = force_faults(own), faction_doubt(own.faction)
    document = {
        "legal": not faults,
        "name": own.name,
        "faction": own.faction,
        "initiative": initiative(own.faction),
        "points": own.points,
        "problems": _problems(faults),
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


force = typer.Typer(name="force", help="Check a Zone Mortalis or Deadzone force.", no_args_is_help=True)
force.command()(check)
