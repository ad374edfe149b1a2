"""Reading Zone Mortalis's mission files."""

from pathlib import Path

from game.errors import InputError
from game.files.reading import look_up, validate
from game.systems.skirmish.files.heading import normalise_term
from game.systems.zone_mortalis.files.heading import HEADING
from game.systems.zone_mortalis.rules.state.setup import Catastrophe, Mission

FORMAT = 1


def read_mission(path: Path) -> Mission:
    data = HEADING.read_body(path, "mission", FORMAT)
    if isinstance(schedule := data.get("catastrophes"), list):
        known = {result.value: result.value for result in Catastrophe}
        data["catastrophes"] = [
            look_up(known, normalise_term(str(result)), f"{path}: round {i + 1}: catastrophe")
            for i, result in enumerate(schedule)
        ]
    mission = validate(path, data, Mission)
    if not mission.name.strip():
        raise InputError(f"{path}: name: it is empty")
    if (listed := len(mission.catastrophes)) > mission.rounds:
        raise InputError(f"{path}: catastrophes lists {listed} rounds, but there are only {mission.rounds}")
    return mission
