"""Opening a file that was named, dropped or picked from a list."""

from pathlib import Path

from game.engine.saves import StaleStep
from game.errors import InputError
from game.files.games import open_game
from game.files.library import ARMIES, MAPS, SCENARIOS
from game.files.missions import is_scenario
from game.ui.dialogs import Dialog, Reply, tell
from game.ui.screen import Host
from game.ui.screens.setup import SetupScreen


def open_file(host: Host, path: Path) -> None:
    try:
        if path.suffix.lower() == MAPS.suffix:
            table = MAPS.read(path)
            _setup_screen(host).offer_table(table)
        elif path.suffix.lower() == SCENARIOS.suffix and is_scenario(path):
            scenario = SCENARIOS.read(path)
            _setup_screen(host).offer_scenario(scenario)
        elif path.suffix.lower() == ARMIES.suffix:
            army = ARMIES.read(path)
            _setup_screen(host).offer_army(army)
        else:
            host.play(open_game(path))
    except StaleStep as stale:
        from_start, from_present = stale.from_start, stale.from_present
        replies = [
            Reply("cancel", "Cancel"),
            Reply("present", "Keep the position", lambda: host.play(from_present())),
            Reply("restart", "Replay the step", lambda: host.play(from_start()), is_primary=True),
        ]
        advice = "Play that step again from its start, or end it where the pieces stand."
        host.push(
            Dialog(host, "The rules have been corrected since this save", f"{stale}\n{advice}", replies)
        )
    except InputError as error:
        tell(host, f"{path.name} cannot be opened", f"{error}\nThe file is left as it is.")


def _setup_screen(host: Host) -> SetupScreen:
    top = host.screens[-1]
    if not isinstance(top, SetupScreen):
        host.push(top := SetupScreen(host))
    return top
