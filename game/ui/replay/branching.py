"""The dialog for playing on from a position of a replay."""

from functools import partial

from game.engine.replay import Replay
from game.folders import user_path
from game.match.branching import play_on_from
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host


def offer_to_play_on(host: Host, replay: Replay, position: int) -> None:
    """Ask how to roll the dice, and start a separate game."""

    def play_on(has_new_dice: bool) -> None:
        seed = host.new_seed() if has_new_dice else None
        host.play(play_on_from(replay, position, seed, user_path("autosaves")), is_new=True)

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
