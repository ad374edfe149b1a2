"""Asking for the points budget."""

import re
from collections.abc import Callable

from game.errors import InputError
from game.systems.deadzone.files.catalogue import MAX_BUDGET
from game.ui.dialogs import TextDialog
from game.ui.screen import Host


def ask_for_budget(host: Host, budget: int, done: Callable[[int], object]) -> None:
    def accept(words: str) -> None:
        typed = re.fullmatch(r"(\d{1,6})\s*(points?|pts?)?", words, re.IGNORECASE)
        if not typed or not 1 <= int(typed[1]) <= MAX_BUDGET:
            raise InputError(f"“{words}” is not a whole number of points from 1 to {MAX_BUDGET}.")
        done(int(typed[1]))

    host.push(
        TextDialog(host, "The budget", "The most that each force may cost (D2.1).", str(budget), accept)
    )
