"""Opening a force or a mission that was named, dropped or picked."""

from functools import partial
from pathlib import Path

from game.systems.zone_mortalis.files.forces import read_force_list
from game.systems.zone_mortalis.files.heading import HEADING
from game.systems.zone_mortalis.files.library import MISSIONS
from game.systems.zone_mortalis.rules.army.restrictions import force_faults
from game.systems.zone_mortalis.ui.document import BoardingForceDocument
from game.systems.zone_mortalis.ui.editor import ForceEditor
from game.systems.zone_mortalis.ui.setup import BoardingScreen, set_up_with_force
from game.ui.forces.browser import edits_dropped_files
from game.ui.screen import Host, bring_forward


def open_file(host: Host, path: Path) -> bool:
    """Open a file if it is this game's. A legal force goes to set-up, unless forces are being edited."""
    kind = HEADING.kind_of(path)
    if kind == "mission":
        mission = MISSIONS.read(path)
        bring_forward(host, BoardingScreen).offer_mission(mission)
    elif kind == "force":
        force_list = read_force_list(path)
        top = host.screens[-1]
        if force_faults(force_list.force) or edits_dropped_files(top) or isinstance(top, ForceEditor):
            host.push(
                ForceEditor(host, BoardingForceDocument(force_list, path), partial(set_up_with_force, host))
            )
        else:
            set_up_with_force(host, force_list)
    return kind is not None
