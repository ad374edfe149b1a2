"""Opening any save as a replay."""

from pathlib import Path

from game.engine import saves
from game.engine.replay import Replay
from game.errors import InputError
from game.files.games import open_game
from game.ui.dialogs import tell
from game.ui.replay.screen import ReplayScreen
from game.ui.screen import Host


def open_replay(host: Host, path: Path) -> None:
    try:
        game = open_game(path)
    except saves.StaleStep as stale:  # its history is sound, and this keeps what was logged of the last step
        game = stale.from_present()
    except InputError as error:
        tell(host, f"{path.name} cannot be opened", f"{error}\nThe file is left as it is.")
        return
    host.push(ReplayScreen(host, Replay(game), saved_as=path if path.suffix == saves.SUFFIX else None))
