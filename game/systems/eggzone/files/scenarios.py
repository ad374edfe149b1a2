"""Reading scenario files."""

from pathlib import Path

from game.files.reading import lower_keys, read_toml, refuse_if_newer, validate
from game.systems.eggzone.rules.state.scenarios import Scenario

FORMAT = 1


def is_scenario(path: Path) -> bool:
    """Return whether a TOML file is a scenario, and not an army."""
    return not {"faction", "battlegroups", "points"} & lower_keys(path, read_toml(path)).keys()


def read_scenario(path: Path) -> Scenario:
    data = lower_keys(path, read_toml(path))
    refuse_if_newer(path, data.pop("format", FORMAT), FORMAT, "scenario")
    if isinstance(data.get("intel"), str):
        data["intel"] = " ".join(data["intel"].lower().split())
    return validate(path, data, Scenario)
