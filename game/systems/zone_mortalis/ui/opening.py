"""Opening a force or a mission that was named, dropped or picked."""

from functools import partial
from pathlib import Path

from game.systems.zone_mortalis.files.forces import read_force_list
from game.systems.zone_mortalis.files.heading import HEADING
from game.systems.zone_mortalis.files.library import MISSIONS
from game.systems.zone_mortalis.rules.army.restrictions import force_faults
from game.systems.zone_mortalis.ui.draft import ForceDraft
from game.systems.zone_mortalis.ui.editor import ForceEditor
from game.systems.zone_mortalis.ui.setup import BoardingScreen, take_aboard
from game.ui.forces.shelf import ForcesScreen
from game.ui.screen import Host, bring_forward


def open_file(host: Host, path: Path) -> bool:
    """A legal force goes to the set-up, unless the player is at work on forces."""
    kind = HEADING.kind_of(path)
    if kind == "mission":
        mission = MISSIONS.read(path)
        bring_forward(host, BoardingScreen).offer_mission(mission)
    elif kind == "force":
        listed = read_force_list(path)
        if force_faults(listed.force) or isinstance(host.screens[-1], ForcesScreen | ForceEditor):
            host.push(ForceEditor(host, ForceDraft(listed, path), partial(take_aboard, host)))
        else:
            take_aboard(host, listed)
    return kind is not None
