"""The questions that are asked before something drastic is done in a battle."""

import pygame

from game.engine.decisions import Option
from game.engine.ruleset import Call
from game.match.match import Match
from game.ui.dialogs import Dialog, Reply, confirm
from game.ui.screen import Host
from game.ui.widgets import Action


def confirm_losses(host: Host, warning: str, proceed: Action) -> None:
    """Ask before an answer that may cost models. With no warning, go on at once."""
    if warning:
        confirm(host, "This may cost you models", warning, "Do it anyway", proceed)
    else:
        proceed()


def confirm_forfeit(host: Host, option: Option | None, proceed: Action) -> None:
    """Ask before an option that forfeits something, or else go on at once. Enter and Escape both go back."""
    if option and option.forfeits and option.verdict and not option.forfeits_little:
        replies = [
            Reply("yes", f"{option.label} (Y)", proceed, key=pygame.K_y),
            Reply("cancel", "Go back", is_primary=True),
        ]
        host.push(Dialog(host, f"{option.label}?", f"{option.forfeits}.", replies))
    else:
        proceed()


def confirm_undo(host: Host, match: Match, objection: str, take_back: Action) -> None:
    sentences = [f"Take back: {match.undo_words()}.\n{objection}"]
    if match.is_hotseat:
        sentences.append("Undoing it needs both players to agree.")
    if not match.has_typed_dice:
        sentences.append("The same dice will come up again.")
    sentences.append("The log will say that it was taken back.")
    yes_label = "We both agree" if match.is_hotseat else "Take it back"
    confirm(host, "Take it back?", " ".join(sentences), yes_label, take_back)


def confirm_referee(host: Host, match: Match, open_referee: Action) -> None:
    message = (
        "Move, damage, heal or remove any model, change the score, or roll loose dice. "
        "Each is logged, and can be undone."
    )
    yes_label = "We both agree" if match.is_hotseat else "Overrule them"
    confirm(host, "Overrule the rules?", message, yes_label, open_referee)


def confirm_call(host: Host, match: Match, call: Call, make_call: Action) -> None:
    # The ruleset's question is worded for two people.
    question = call.question if match.is_hotseat else "The game ends here. Undo takes that back."
    confirm(host, f"{call.label}?", question, "End the game", make_call)
