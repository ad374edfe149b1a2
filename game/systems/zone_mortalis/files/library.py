"""The forces and missions on offer, and the set-up of a game between them."""

from pathlib import Path

from game.files.library import MAPS, FileLibrary
from game.systems.skirmish.files.heading import raise_if_faults
from game.systems.zone_mortalis.files.forces import read_force
from game.systems.zone_mortalis.files.missions import read_mission
from game.systems.zone_mortalis.rules.army.forces import Force
from game.systems.zone_mortalis.rules.state.boards import board_faults
from game.systems.zone_mortalis.rules.state.setup import Mission, Setup

FORCES: FileLibrary[Force] = FileLibrary(
    "force", (".toml",), read_force, ("assets", "zone-mortalis", "forces"), "zone-mortalis/forces"
)
MISSIONS: FileLibrary[Mission] = FileLibrary(
    "mission", (".toml",), read_mission, ("assets", "zone-mortalis", "missions"), "zone-mortalis/missions"
)

QUICK_BOARD = MAPS.shipped_path("breach-point")
QUICK_FORCES = FORCES.shipped_path("marines"), FORCES.shipped_path("orks")
QUICK_MISSION = MISSIONS.shipped_path("dying-ship")


def zone_mortalis_setup(
    board: str | Path = QUICK_BOARD,
    forces: tuple[str | Path, str | Path] = QUICK_FORCES,
    mission: str | Path = QUICK_MISSION,
) -> Setup:
    """Read a board, two forces and a mission, each by name or path, check them, and return the set-up."""
    table, chosen_mission = MAPS.get(board), MISSIONS.get(mission)
    raise_if_faults(board_faults(table, chosen_mission), f"{board}: not fit for Zone Mortalis")
    return Setup(table, chosen_mission, (FORCES.get(forces[0]), FORCES.get(forces[1])))
