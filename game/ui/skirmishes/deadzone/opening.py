"""Opening a force that was named, dropped or picked."""

from functools import partial
from pathlib import Path

from game.files.deadzone.catalogue import HEADING
from game.ui.screen import Host
from game.ui.skirmishes.deadzone.barracks import DeadzoneBarracks
from game.ui.skirmishes.deadzone.picker import PickerScreen
from game.ui.skirmishes.deadzone.setup import DeadzoneScreen, field
from game.ui.skirmishes.forces.shelf import ForcesScreen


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
