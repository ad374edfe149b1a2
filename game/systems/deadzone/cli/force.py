"""What `eggzone force check` prints for a Deadzone force."""

from pathlib import Path

from game.cli.output import report, verdicts_as_json
from game.systems.deadzone.files.catalogue import GAME, catalogue
from game.systems.deadzone.files.forces import lines_of, read_force, require_legal
from game.systems.deadzone.rules.army import limits
from game.words import count_of


def check_force(path: Path, source: str, budget: int | None, as_json: bool) -> None:
    """Print the force with its cost, and then raise `InputError` if it is not legal."""
    force, force_limits = read_force(path), catalogue().force_limits(budget)
    faults = limits.force_faults(force, force_limits)
    models = []
    lines = [f"{force.name}: {force.faction}, {force.points} of {force_limits.budget} points"]
    for model, count in lines_of(force):
        profile, points = model.profile, count * limits.cost(force, model)
        models.append(
            {
                "profile": profile.name,
                "role": profile.role,
                "count": count,
                "grenades": model.grenades,
                "points": points,
            }
        )
        label = f"  {count} × {profile.name}"
        if model.grenades:
            label += f", with {count_of(model.grenades, 'grenade')}"
            if count > 1:
                label += " each"
        lines.append(f"{label:<60}{profile.role:<12}{points:>6}")
    lines += [f"{limits.describe_slots(force)}.", "Not legal." if faults else "Legal."]
    document = {
        "game": GAME,
        "legal": not faults,
        "name": force.name,
        "faction": force.faction,
        "points": force.points,
        "budget": force_limits.budget,
        "allowances": limits.slots(force)._asdict(),
        "problems": verdicts_as_json(faults),
        "models": models,
    }
    report(as_json, document, lines)
    require_legal(force, source, budget)
