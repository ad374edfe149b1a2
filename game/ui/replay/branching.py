"""Playing on from a position of a replay."""

from functools import partial

from game.engine.replay import Replay
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host


def offer_to_play_on(host: Host, replay: Replay, position: int) -> None:
    """Ask how to roll the dice, and start a separate game whose log says that its future has been seen."""

    def play_on(has_new_dice: bool) -> None:
        branch = replay.branch(position, host.new_seed() if has_new_dice else None)
        if position < replay.last:
            branch.note("Played on from here, out of the replay of a game that had gone further.")
        host.play(branch, is_new=True)

    message = "This starts a separate game. The original stays as it is, under Load."
    if replay.is_half_played(position) or replay.game.has_typed_dice:
        replies = [Reply("yes", "Play on", partial(play_on, True), is_primary=True)]
    else:
        message += "\nWith the same dice, the same choices give the same rolls and draw the same cards."
        replies = [
            Reply("same", "The same dice", partial(play_on, False)),
            Reply("yes", "New dice", partial(play_on, True), is_primary=True),
        ]
    host.push(Dialog(host, "Play on from here?", message, [Reply("cancel", "Cancel"), *replies]))
