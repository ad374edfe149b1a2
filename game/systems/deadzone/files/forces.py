"""Reading and writing Deadzone's force files."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from game.errors import InputError
from game.files.reading import validate
from game.files.toml_writing import parse_previous, toml_text
from game.files.toml_writing.nodes import Rows, TomlData
from game.systems.deadzone.files.catalogue import GAME, HEADING, catalogue
from game.systems.deadzone.rules.army.forces import Force, Model, Small
from game.systems.deadzone.rules.army.limits import force_faults
from game.systems.skirmish.files.heading import Name, body_of, raise_if_faults
from game.systems.skirmish.files.lines import split_as_before

FORMAT = 1
MAX_FILE_MODELS = 100  # models in a file. The rules allow fewer, and say so

_COUNT_PATTERNS = (
    r"(?P<count>[1-9]\d{0,5})(?: ?[x×] ?| )(?P<profile>.+)",
    r"(?P<profile>.+) [x×] ?(?P<count>[1-9]\d{0,5})",
)


class _Line(Struct, forbid_unknown_fields=True):
    profile: Name
    count: Annotated[int, Meta(ge=1, le=MAX_FILE_MODELS)] = 1
    grenades: Small = 0  # for each model


class _ForceFile(Struct, forbid_unknown_fields=True):
    name: Name
    faction: Name
    models: Annotated[tuple[_Line, ...], Meta(max_length=MAX_FILE_MODELS)] = ()


def read_force(path: Path) -> Force:
    """Read a force without checking that it is legal, since that depends on the budget."""
    force, _ = _force_and_lines(path, HEADING.read_body(path, "force", FORMAT))
    return force


def require_legal(force: Force, source: object, budget: int | None = None) -> Force:
    """Return the force if it is legal, or else raise `InputError` with every breach."""
    raise_if_faults(force_faults(force, catalogue().force_limits(budget)), f"{source}: not a legal force")
    return force


def lines_of(force: Force) -> list[tuple[Model, int]]:
    """Return each run of identical models, as the model and its count."""
    return [(model, len(list(run))) for model, run in groupby(force.models)]


def force_text(force: Force, previous: str = "") -> str:
    """Return a force's file, keeping the comments and spelling of the `previous` text, if there is any."""
    earlier_lines: list[tuple[Model, int]] = []
    with suppress(InputError):
        _, earlier_lines = _force_and_lines(Path(), body_of(parse_previous(previous)))
    body = _body_data(force, split_as_before(lines_of(force), earlier_lines))
    return toml_text({"game": GAME, "format": FORMAT, **body}, previous, _normalise)


def _normalise(data: TomlData) -> TomlData:
    return HEADING.keys_as_written(data, FORMAT) | _body_data(*_force_and_lines(Path(), body_of(data)))


def _body_data(force: Force, lines: Iterable[tuple[Model, int]]) -> TomlData:
    models = [
        {
            "profile": model.profile.name,
            "count": count if count > 1 else None,
            "grenades": model.grenades or None,
        }
        for model, count in lines
    ]
    return {"name": force.name, "faction": force.faction, "models": Rows(models)}


def _force_and_lines(path: Path, data: TomlData) -> tuple[Force, list[tuple[Model, int]]]:
    """Return the force in a file's data, and the model and count on each of the file's lines."""
    if isinstance(data.get("models"), list):
        data = data | {"models": [_line_as_table(line) for line in data["models"]]}
    file, known = validate(path, data, _ForceFile), catalogue()
    faction = known.faction_named(file.faction, f"{path}: ")
    lines = []
    for number, line in enumerate(file.models, 1):
        profile = known.profile_named(line.profile, faction, f"{path}: models {number}: ")
        lines.append((Model(profile, line.grenades), line.count))
    models = tuple(model for model, count in lines for _ in range(count))
    if len(models) > MAX_FILE_MODELS:
        raise InputError(f"{path}: too large (over {MAX_FILE_MODELS} models)")
    return Force(file.name.strip(), faction, models), lines


def _line_as_table(line: Any) -> Any:
    """Turn a line that is just words, such as “Captain” or “2 x Tac”, into a table. Leave any other alone."""
    if not isinstance(line, str):
        return line
    matches = (re.fullmatch(pattern, line.strip(), re.IGNORECASE) for pattern in _COUNT_PATTERNS)
    return next((match.groupdict() for match in matches if match), {"profile": line})
