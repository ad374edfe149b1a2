"""Finding the value that a player means, from a key that may be misspelt or from words to search for."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches

from game.engine.rule_values import Setting, Switch

_LONGEST = 80  # no key is near this long, and comparing longer ones is slow
_ALIKE = 0.83  # the likeness at which one word is taken for a misspelling of another


def as_key(words: str) -> str:
    """Return words as the game spells a key, so that "Hot zone" and "hot-zone" both give "hot_zone"."""
    return "_".join(_words_in(words))


def nearest_key(key: str, settings: Mapping[str, Setting]) -> str:
    """Return the key that is most like a wrong one, by its spelling or by the words of its label."""
    key = key[:_LONGEST]
    if misspelt := misspelling_of(key, settings):
        return misspelt

    def likeness(known: str) -> tuple[int, float]:
        own_words = _words_in(f"{known} {settings[known].label}")
        shared = [word for word in _words_in(key) if get_close_matches(word, own_words, 1, _ALIKE)]
        return len("".join(shared)), SequenceMatcher(None, key, known).ratio()

    return max(settings, key=likeness)


def misspelling_of(key: str, keys: Iterable[str]) -> str:
    """Return the key that is spelt the same as this one or very nearly so, or "" if there is none."""
    return next(iter(get_close_matches(key[:_LONGEST], keys, 1, _ALIKE)), "")


def search(query: str, settings: Mapping[str, Setting]) -> list[str]:
    """Return the keys that match every word of a query. A word may also be a paragraph's number."""
    terms = query.casefold().split()
    return [key for key, setting in settings.items() if all(_matches(term, key, setting) for term in terms)]


def _matches(term: str, key: str, setting: Setting) -> bool:
    if f"{setting.rule}.".casefold().startswith(term.rstrip(".") + "."):
        return True
    readings = f"{setting.off} {setting.on}" if isinstance(setting, Switch) else ""
    words = as_key(f"{key} {setting.label} {readings}")
    wanted = as_key(term)
    singular = wanted.removesuffix("s") if len(wanted) > 3 else wanted
    return bool(wanted) and f"_{singular}" in f"_{words}"


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
