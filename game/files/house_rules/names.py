"""The names of sets of house rules."""

from game.engine.rule_values import RuleValues
from game.words import printable

LONGEST_NAME = 60

_CHANGED = ", changed"


def tidy_name(name: str) -> str:
    """Return a set's name as one short line that can be drawn."""
    return " ".join(printable(name).split())[:LONGEST_NAME].strip()


def name_for_one_game(original: RuleValues, changed: RuleValues) -> str:
    """Return the name for a set that is changed for one game, which must not pass for the set itself."""
    if changed.values() == original.values():
        return original.name
    if not (original.name and changed.differences()):
        return ""
    return original.name.removesuffix(_CHANGED)[: LONGEST_NAME - len(_CHANGED)] + _CHANGED
