"""What the prompt bar says once orders have been carried out, or have stopped."""

from game.engine.story.recap import results_of
from game.engine.verdict import Verdict, refused
from game.match.orders.run import Interruption
from game.match.view import SideView

_MOST_RESULTS = 3  # sentences on what some orders did, which the prompt bar has room for


def results_notice(before: SideView, after: SideView) -> Verdict | None:
    """Return the news of what some orders did, or None if they did nothing of note."""
    results = results_of(before.scene, after.scene, after.events[len(before.events) :])
    words = " ".join(f"{deed.text}." for deed in results[:_MOST_RESULTS])
    return Verdict(True, text=words) if words else None


def stop_notice(stop: Interruption | None, side: int, has_draft: bool) -> Verdict | None:
    """Return why a side's orders have stopped, or None if they have not.

    The news waits for the draft of what is left. Nothing is left of a reply, so that is told at once.
    """
    is_due = stop is not None and stop.side == side and (has_draft or stop.is_reply)
    return refused("", f"Order stopped: {stop.reason}.") if stop and is_due else None
