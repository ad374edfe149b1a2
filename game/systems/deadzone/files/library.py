"""The forces on offer, and the set-up of a game between them."""

from pathlib import Path

from game.files.library import MAPS, FileLibrary
from game.systems.deadzone.files import forces as deadzone_forces
from game.systems.deadzone.files.catalogue import catalogue
from game.systems.deadzone.rules.army.forces import Force
from game.systems.deadzone.rules.state.boards import board_faults
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.skirmish.files.heading import raise_if_faults

DEADZONE_FORCES: FileLibrary[Force] = FileLibrary(
    "force", (".toml",), deadzone_forces.read_force, ("assets", "deadzone", "forces"), "deadzone/forces"
)

DEADZONE_BOARD = MAPS.shipped_path("quarantine-yard")
DEADZONE_SIDES = DEADZONE_FORCES.shipped_path("rebs"), DEADZONE_FORCES.shipped_path("marauders")


def deadzone_setup(
    board: str | Path = DEADZONE_BOARD,
    forces: tuple[str | Path, str | Path] = DEADZONE_SIDES,
    budget: int | None = None,
) -> Setup:
    """Read a board and two forces, each by name or path, check them, and return the set-up."""
    table, known = MAPS.get(board), catalogue()
    raise_if_faults(board_faults(table), f"{board}: not fit for Deadzone")
    first, second = (
        deadzone_forces.require_legal(DEADZONE_FORCES.get(force), force, budget) for force in forces
    )
    return Setup(table, known.mission(budget), known.game[1], (first, second))
