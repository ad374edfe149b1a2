"""Playing on from a position of a replay."""

from functools import partial
from pathlib import Path

from game.engine.replay import Replay
from game.files.originals import keep_original, original_path
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host


def offer_to_play_on(host: Host, replay: Replay, position: int, saved_as: Path | None) -> None:
    """A game with no named save is given one first, since autosaves make way for newer ones."""

    def play_on(has_new_dice: bool) -> None:
        branch = replay.branch(position, host.new_seed() if has_new_dice else None)
        if saved_as is None:
            keep_original(replay.game)
        host.play(branch, is_new=True)

    name = (saved_as or original_path(replay.game)).stem
    fate = "stays" if saved_as else "will be saved"
    message = f"This starts a separate game. The original {fate} as “{name}”."
    if replay.is_half_played(position) or replay.game.has_typed_dice:
        replies = [Reply("yes", "Play on", partial(play_on, True), is_primary=True)]
    else:
        message += "\nWith the same dice, the same choices give the same rolls and draw the same cards."
        replies = [
            Reply("same", "The same dice", partial(play_on, False)),
            Reply("yes", "New dice", partial(play_on, True), is_primary=True),
        ]
    host.push(Dialog(host, "Play on from here?", message, [Reply("cancel", "Cancel"), *replies]))
