"""Playing on from a position of a replay."""

from contextlib import suppress
from functools import partial
from typing import Any

from game.engine.game import Game
from game.engine.replay import Replay
from game.folders import personal
from game.match.autosave import Autosave
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host


def offer_to_play_on(host: Host, replay: Replay, position: int) -> None:
    """Ask how to roll the dice, and start a separate game."""

    def play_on(has_new_dice: bool) -> None:
        branch = replay.branch(position, host.new_seed() if has_new_dice else None)
        branch.note("Played on from here, as a copy from the replay of another game.")
        if not replay.is_played_out:
            _note_the_copy(replay.game)
        host.play(branch, is_new=True)

    message = "This starts a separate game. The original stays under Load."
    if not replay.is_played_out:
        message += " Its log will say that it was copied, since a copy can show its cards and dice."
    if replay.is_half_played(position) or replay.game.has_typed_dice:
        replies = [Reply("yes", "Play on", partial(play_on, True), is_primary=True)]
    else:
        message += "\nWith the same dice, the same choices give the same rolls and draw the same cards."
        replies = [
            Reply("same", "The same dice", partial(play_on, False)),
            Reply("yes", "New dice", partial(play_on, True), is_primary=True),
        ]
    host.push(Dialog(host, "Play on from here?", message, [Reply("cancel", "Cancel"), *replies]))


def _note_the_copy(original: Game[Any]) -> None:
    """In the game itself, which may be the open battle, and in its autosave if it has one."""
    original.note("A copy of this game was started from its replay.")
    autosave = Autosave.resumed(personal("autosaves"), original)
    if autosave.folder.exists():
        with suppress(OSError):  # the copy's own autosave will say what is wrong with the disk
            autosave.write(original)
