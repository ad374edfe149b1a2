"""Asking for the name under which to keep some rules."""

from collections.abc import Callable
from pathlib import Path

from game.engine.rule_values import EARLIER_READINGS, RuleValues
from game.files.house_rules.names import LONGEST_NAME
from game.ui.dialogs import TextDialog
from game.ui.house_rules.document import FIRST_NAME, checked_name, keep, unused_name
from game.ui.screen import Host


def ask_to_keep(
    host: Host, title: str, rules: RuleValues, then: Callable[[Path], object], comments_from: str = ""
) -> None:
    """Ask for a name, keep the rules as a new set under it, and give `then` the set's file."""

    def done(name: str) -> None:
        then(keep(rules.named(checked_name(name, rules)), comments_from))

    is_players_name = rules.name not in ("", EARLIER_READINGS)
    suggestion = unused_name(rules.name if is_players_name else FIRST_NAME, rules)
    message = "Give it a name, such as your club’s."
    host.push(TextDialog(host, title, message, suggestion, done, "Keep", LONGEST_NAME))
