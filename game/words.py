"""Small turns of phrase, and players' own words made fit to show."""

import re
from collections.abc import Iterable

_PLURAL = re.compile(r"([^su\W]s|[yt]z|men)( \d+)?$")  # Nobs, Boyz and Guardsmen 2, but not Warboss
_IRREGULAR = {"is": "are", "has": "have"}


def printable(text: str) -> str:
    """Names come from players' files, and SDL and PDF fonts refuse a NUL or a lone surrogate."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)


def plural(noun: str, count: int) -> str:
    return noun if count == 1 or noun.endswith("s") else noun + "s"


def counted(count: int, noun: str) -> str:
    return f"{count} {plural(noun, count)}"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def at_least(face: int) -> str:
    return "6" if face == 6 else f"{face}+"


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def says(name: str, predicate: str) -> str:
    """A sentence whose first verb agrees with a name: “Captain moves”, but “Nobs move”."""
    verb, space, rest = predicate.partition(" ")
    if _PLURAL.search(name):
        verb = _IRREGULAR.get(verb) or re.sub(r"(?<=ss)es\b|s\b", "", verb)
    return f"{name} {verb}{space}{rest}"


def whose(name: str) -> str:
    return f"{name}’" if name.endswith(("s", "z")) and _PLURAL.search(name) else f"{name}’s"
