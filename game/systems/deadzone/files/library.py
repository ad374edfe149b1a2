"""The forces on offer, and the set-up of a game between them."""

from pathlib import Path

from game.files.library import MAPS, Shelf
from game.systems.deadzone.files import forces as deadzone_forces
from game.systems.deadzone.files.catalogue import catalogue as deadzone_catalogue
from game.systems.deadzone.rules.army.forces import Force as DeadzoneForce
from game.systems.deadzone.rules.state.boards import board_faults as cube_faults
from game.systems.deadzone.rules.state.setup import Setup as DeadzoneSetup
from game.systems.skirmish.files.heading import refuse_any

DEADZONE_FORCES: Shelf[DeadzoneForce] = Shelf(
    "force", (".toml",), deadzone_forces.read_force, ("assets", "deadzone", "forces"), "deadzone/forces"
)

DEADZONE_BOARD = MAPS.shipped_path("quarantine-yard")
DEADZONE_SIDES = DEADZONE_FORCES.shipped_path("rebs"), DEADZONE_FORCES.shipped_path("marauders")


def deadzone_setup(
    board: str | Path = DEADZONE_BOARD,
    forces: tuple[str | Path, str | Path] = DEADZONE_SIDES,
    budget: int | None = None,
) -> DeadzoneSetup:
    table, known = MAPS.get(board), deadzone_catalogue()
    refuse_any(cube_faults(table), f"{board}: not fit for Deadzone")
    first, second = (deadzone_forces.fit_to_field(DEADZONE_FORCES.get(own), own, budget) for own in forces)
    return DeadzoneSetup(table, known.mission(budget), known.game[1], (first, second))
