"""Opening a force that was named, dropped or picked."""

from functools import partial
from pathlib import Path

from game.systems.deadzone.files.catalogue import HEADING
from game.systems.deadzone.ui.barracks import DeadzoneBarracks
from game.systems.deadzone.ui.picker import PickerScreen
from game.systems.deadzone.ui.setup import DeadzoneScreen, field
from game.ui.forces.shelf import ForcesScreen
from game.ui.screen import Host


def open_file(host: Host, path: Path) -> bool:
    """A legal force goes to the set-up, unless the player is at work on forces."""
    if HEADING.kind_of(path) is None:
        return False
    open_ones = (screen.barracks for screen in host.screens if isinstance(screen, DeadzoneScreen))
    barracks = next(open_ones, DeadzoneBarracks(host, partial(field, host)))
    force = barracks.read(path)
    if barracks.faults(force) or isinstance(host.screens[-1], ForcesScreen | PickerScreen):
        host.push(barracks.editor(force, path))
    else:
        field(host, force, barracks.budget)
    return True
