"""What `eggzone force check` prints for a Zone Mortalis force."""

from collections.abc import Iterator
from pathlib import Path

from game.cli.output import report, verdicts_as_json
from game.systems.zone_mortalis.files.factions import faction_warning
from game.systems.zone_mortalis.files.forces import lines_of, read_force_list, require_legal
from game.systems.zone_mortalis.rules.army.forces import Force
from game.systems.zone_mortalis.rules.army.initiative import initiative
from game.systems.zone_mortalis.rules.army.restrictions import force_faults


def check_force(path: Path, source: str, budget: int | None, as_json: bool) -> None:
    """Print the force with its cost, and then raise `InputError` if it is not legal. There is no budget."""
    force = read_force_list(path).force
    faults, warning = force_faults(force), faction_warning(force.faction)
    notices = [warning] if warning else []
    document = {
        "legal": not faults,
        "name": force.name,
        "faction": force.faction,
        "initiative": initiative(force.faction),
        "points": force.points,
        "problems": verdicts_as_json(faults),
        "notices": notices,
        "units": [
            {
                "name": unit.name,
                "points": unit.points,
                "models": [
                    {
                        "profile": model.profile.name,
                        "count": count,
                        "weapons": [weapon.name for weapon in model.weapons],
                    }
                    for model, count in lines_of(unit)
                ],
            }
            for unit in force.units
        ],
    }
    notes = [f"Note: {notice}" for notice in notices]
    report(as_json, document, [*_roster_lines(force), *notes, "Not legal." if faults else "Legal."])
    require_legal(force, source)


def _roster_lines(force: Force) -> Iterator[str]:
    yield f"{force.name}: {force.faction}, initiative {initiative(force.faction)}, {force.points} points"
    for unit in force.units:
        yield f"{unit.name:<72}{unit.points:>6}"
        for model, count in lines_of(unit):
            weapons = ", ".join(weapon.name for weapon in model.weapons) or "unarmed"
            label = f"  {count} × {model.profile.name}: {weapons}"
            yield f"{label:<72}{count * model.points:>6}"
