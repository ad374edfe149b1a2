"""Opening a force or a mission that was named, dropped or picked."""

from functools import partial
from pathlib import Path

from game.files.library import MISSIONS
from game.files.zone_mortalis.forces import read_force_list
from game.files.zone_mortalis.heading import HEADING
from game.rules.zone_mortalis.restrictions import force_faults
from game.ui.screen import Host, bring_forward
from game.ui.skirmishes.forces.shelf import ForcesScreen
from game.ui.skirmishes.zone_mortalis.draft import ForceDraft
from game.ui.skirmishes.zone_mortalis.editor import ForceEditor
from game.ui.skirmishes.zone_mortalis.setup import BoardingScreen, take_aboard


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
