"""Playing on from a position of a replay, as a separate game."""

from contextlib import suppress
from pathlib import Path

from game.engine.game import AnyGame
from game.engine.replay import Replay
from game.match.autosave import Autosave


def play_on_from(replay: Replay, position: int, seed: int | None, autosaves: Path) -> AnyGame:
    """Return a copy of a game from a position of its replay, with new dice if there is a seed.

    A copy can show the original's cards and dice. So unless the original has been played out, its log says
    that it was copied, both in memory (it may be the open battle) and in its autosave under `autosaves`.
    """
    copy = replay.branch(position, seed)
    copy.note("Played on from here, as a copy from the replay of another game.")
    if not replay.is_played_out:
        replay.game.note("A copy of this game was started from its replay.")
        autosave = Autosave.resumed(autosaves, replay.game)
        if autosave.folder.exists():
            with suppress(OSError):  # the copy's autosave will say what is wrong with the disk
                autosave.write(replay.game)
    return copy
