"""One of the prompt bar's buttons."""

from collections.abc import Callable
from dataclasses import dataclass

from game.engine.verdict import ALLOWED, Verdict
from game.ui.widgets import Action


@dataclass(frozen=True)
class Button:
    """One of the bar's buttons. It is disabled if it has no action, and dimmed if its verdict refuses it."""

    id: str
    label: str
    action: Action | None
    verdict: Verdict = ALLOWED
    keys: tuple[int, ...] = ()
    subject: object = None
    tip: str | Callable[[], str] = ""  # one that is slow to word is asked for only when it is pointed at
