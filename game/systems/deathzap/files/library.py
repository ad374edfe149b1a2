"""The forces and missions on offer, and the set-up of a game between them."""

from pathlib import Path

from game.errors import InputError
from game.files.library import MAPS, FileLibrary
from game.folders import bundled_path
from game.systems.deathzap.files.reading import read_force, read_mission
from game.systems.deathzap.rules.ground import table_fault
from game.systems.deathzap.rules.setup import Setup

FORCES = FileLibrary("force", (".toml",), read_force, ("assets", "deathzap", "forces"), "deathzap/forces")
MISSIONS = FileLibrary(
    "mission", (".toml",), read_mission, ("assets", "deathzap", "missions"), "deathzap/missions"
)

# Not among the maps, since it has too few buildings for Egg Zone's scenarios.
HOME_TABLE = bundled_path("assets", "deathzap", "gnossos-square.tmx")
QUICK_FORCES = FORCES.shipped_path("reddinists"), FORCES.shipped_path("allegiance")
QUICK_MISSION = MISSIONS.shipped_path("hold-the-square")


def deathzap_setup(
    table: str | Path = HOME_TABLE,
    forces: tuple[str | Path, str | Path] = QUICK_FORCES,
    mission: str | Path = QUICK_MISSION,
) -> Setup:
    """Read a table, two forces and a mission, each by name or path, and return the set-up."""
    is_home = "-".join(str(table).casefold().split()) == HOME_TABLE.stem and not MAPS.paths_named(table)
    chosen_table, chosen_mission = MAPS.get(HOME_TABLE if is_home else table), MISSIONS.get(mission)
    if fault := table_fault(chosen_table, chosen_mission):
        raise InputError(f"{table}: {fault}")
    return Setup(chosen_table, chosen_mission, (FORCES.get(forces[0]), FORCES.get(forces[1])))
