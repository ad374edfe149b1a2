"""Helpers for the English that players read: plurals, lists, signs, and names that are safe to draw."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

_PLURAL = re.compile(r"([^su\W]s|[yt]z|men)( \d+)?$")  # Nobs, Boyz and Guardsmen 2, but not Warboss
_IRREGULAR = {"is": "are", "has": "have", "carries": "carry", "flies": "fly"}
_MOST_NAMES = 5


class PersonName(str):
    """The name of one person. It takes a singular verb even if it looks like a plural: “James wins”."""


def printable(text: str) -> str:
    """Replace each unprintable character with a space.

    Names come from players' files, and SDL and PDF fonts refuse a NUL or a lone surrogate.
    """
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


def plural(noun: str, count: int) -> str:
    """Return a noun in the form that suits a count. One that already ends in "s" is left alone."""
    return noun if count == 1 or noun.endswith("s") else noun + "s"


def count_of(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 model" or "3 models"."""
    return f"{count} {plural(noun, count)}"


def with_sign(value: int) -> str:
    """Return a modifier with its sign, such as "+1" or "−2"."""
    return f"{value:+}".replace("-", "−")


def at_least(face: int) -> str:
    """Return the roll that a six-sided die needs, such as "4+", or just "6"."""
    return "6" if face == 6 else f"{face}+"


def share_of(percentage: int) -> str:
    """Return a percentage as "a quarter", "half" or "three quarters", or else in figures, such as "30%"."""
    return {25: "a quarter", 50: "half", 75: "three quarters"}.get(percentage, f"{percentage}%")


def and_list(items: Iterable[str]) -> str:
    """Join items as in a sentence: "A, B and C"."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def short_list(items: Iterable[str], conjunction: str = "and") -> str:
    """Join the different items as in a sentence, naming only the first few: "A, B, C or 4 more"."""
    names = list(dict.fromkeys(items))
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} more"]
    *most, last = names or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def with_verb(name: str, predicate: str) -> str:
    """Join a name to a predicate, making its first verb agree: “Captain moves”, but “Nobs move”."""
    return f"{name} {plural_verb(predicate) if is_plural(name) else predicate}"


def plural_verb(predicate: str) -> str:
    """Return a predicate with its first verb in the plural: “moves on” becomes “move on”."""
    verb, space, rest = predicate.partition(" ")
    return (_IRREGULAR.get(verb) or re.sub(r"(?<=ss|ch)es\b|s\b", "", verb)) + space + rest


def possessive_of(name: str) -> str:
    """Return a name's possessive: “Captain’s”, but “Nobs’”."""
    return f"{name}’" if name.endswith(("s", "z")) and is_plural(name) else f"{name}’s"


def number_duplicates(names: Sequence[str]) -> list[str]:
    """Return the names with a number after each repeated one: "Boyz 1", "Boyz 2"."""
    counts = Counter(names)
    return [
        f"{name} {names[: i + 1].count(name)}" if counts[name] > 1 else name for i, name in enumerate(names)
    ]


def is_plural(name: str) -> bool:
    return not isinstance(name, PersonName) and _PLURAL.search(name) is not None
