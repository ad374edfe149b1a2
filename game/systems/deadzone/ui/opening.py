"""Opening a force that was named, dropped or picked."""

from functools import partial
from pathlib import Path

from game.systems.deadzone.files.catalogue import HEADING
from game.systems.deadzone.ui.library import DeadzoneLibrary
from game.systems.deadzone.ui.picker import PickerScreen
from game.systems.deadzone.ui.setup import DeadzoneScreen, set_up_with_force
from game.ui.forces.browser import edits_dropped_files
from game.ui.screen import Host


def open_file(host: Host, path: Path) -> bool:
    """Open a file if it is this game's. A legal force goes to set-up, unless forces are being edited."""
    if HEADING.kind_of(path) is None:
        return False
    open_libraries = (screen.force_library for screen in host.screens if isinstance(screen, DeadzoneScreen))
    force_library = next(open_libraries, DeadzoneLibrary(host, partial(set_up_with_force, host)))
    force = force_library.read(path)
    top = host.screens[-1]
    if force_library.faults(force) or edits_dropped_files(top) or isinstance(top, PickerScreen):
        host.push(force_library.editor(force, path))
    else:
        set_up_with_force(host, force, force_library.budget)
    return True
