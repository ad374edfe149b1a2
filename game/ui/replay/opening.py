"""Opening any save as a replay."""

from pathlib import Path

from game.engine.replay import Replay
from game.errors import InputError
from game.files.games import open_as_it_stood
from game.ui.dialogs import tell
from game.ui.replay.screen import ReplayScreen
from game.ui.screen import Host


def open_replay(host: Host, path: Path) -> None:
    try:
        # A replay shows what was logged, even if the rules have since changed.
        game, _ = open_as_it_stood(path)
    except InputError as error:
        tell(host, f"{path.name} cannot be opened", f"{error}\nThe file is left as it is.")
        return
    host.push(ReplayScreen(host, Replay(game)))
