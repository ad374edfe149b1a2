"""Force files."""

import re
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import shaped
from game.systems.deadzone.files.catalogue import GAME, HEADING, catalogue
from game.systems.deadzone.rules.army.forces import Force, Model, Small
from game.systems.deadzone.rules.army.limits import force_faults
from game.systems.skirmish.files.heading import Name, refuse_any, toml_keys

FORMAT = 1
MOST = 100  # models. The rules allow fewer, and say so

_COUNTED = (
    r"(?P<count>[1-9]\d{0,5})(?: ?[x×] ?| )(?P<profile>.+)",
    r"(?P<profile>.+) [x×] ?(?P<count>[1-9]\d{0,5})",
)


class _Line(Struct, forbid_unknown_fields=True):
    profile: Name
    count: Annotated[int, Meta(ge=1, le=MOST)] = 1
    grenades: Small = 0  # for each


class _ForceFile(Struct, forbid_unknown_fields=True):
    name: Name
    faction: Name
    models: Annotated[tuple[_Line, ...], Meta(max_length=MOST)] = ()


def read_force(path: Path) -> Force:
    """Legal or not, since that depends on the budget."""
    data, known = HEADING.read_body(path, "force", FORMAT), catalogue()
    if isinstance(data.get("models"), list):
        data["models"] = [_spelt_out(line) for line in data["models"]]
    listed = shaped(path, data, _ForceFile)
    faction = known.faction_named(listed.faction, f"{path}: ")
    models: list[Model] = []
    for i, line in enumerate(listed.models):
        profile = known.profile_named(line.profile, faction, f"{path}: models {i + 1}: ")
        models += [Model(profile, line.grenades)] * line.count
    if len(models) > MOST:
        raise InputError(f"{path}: too large (over {MOST} models)")
    return Force(listed.name.strip(), faction, tuple(models))


def fit_to_field(force: Force, source: object, budget: int | None = None) -> Force:
    refuse_any(force_faults(force, catalogue().terms(budget)), f"{source}: not a legal force")
    return force


def lines_of(force: Force) -> list[tuple[Model, int]]:
    """Each run of like models, and its length."""
    return [(model, len(list(run))) for model, run in groupby(force.models)]


def force_text(force: Force) -> str:
    lines = toml_keys({"game": GAME, "format": FORMAT, "name": force.name, "faction": force.faction})
    lines.append("models = [")
    for model, count in lines_of(force):
        line = {
            "profile": model.profile.name,
            "count": count if count > 1 else None,
            "grenades": model.grenades or None,
        }
        lines.append(f"  {{ {', '.join(toml_keys(line))} }},")
    return "\n".join([*lines, "]", ""])


def _spelt_out(line: Any) -> Any:
    """A line with no grenades may be just words, such as “Captain” or “2 x Tac”."""
    if not isinstance(line, str):
        return line
    found = (re.fullmatch(form, line.strip(), re.IGNORECASE) for form in _COUNTED)
    return next((match.groupdict() for match in found if match), {"profile": line})
