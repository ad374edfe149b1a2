"""Finding the value that a player means, from a key that may be misspelt or from words to search for."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches

from game.engine.rule_values import RuleValues, Setting, Switch

_ENDING = re.compile(r"(?<=\w{3})(?:es|s|ing)$")  # so that "searches" and "searching" find "search"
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

    def likeness(known: str) -> tuple[int, int, float]:
        own_words = _words_in(f"{known} {settings[known].label}")
        similar = [word for word in _words_in(key) if get_close_matches(word, own_words, 1, _ALIKE)]
        same = [word for word in similar if word in own_words]
        return len("".join(similar)), len(same), SequenceMatcher(None, key, known).ratio()

    return max(settings, key=likeness)


def misspelling_of(key: str, keys: Iterable[str]) -> str:
    """Return the key that is spelt the same as this one or very nearly so, or "" if there is none."""
    return next(iter(get_close_matches(key[:_LONGEST], keys, 1, _ALIKE)), "")


def search(query: str, rules: RuleValues, titles: Mapping[str, str]) -> list[str]:
    """Return the keys that match every word of a query. A word may also be a paragraph's number.

    `titles` has each paragraph's title by its number, since a player may know a rule by that.
    """
    terms = query.casefold().split()
    return [key for key in rules.settings() if all(_matches(term, key, rules, titles) for term in terms)]


def _matches(term: str, key: str, rules: RuleValues, titles: Mapping[str, str]) -> bool:
    setting = rules.settings()[key]
    if f"{setting.rule}.".casefold().startswith(term.rstrip(".") + "."):
        return True
    readings = f"{setting.off} {setting.on}" if isinstance(setting, Switch) else ""
    chapter = rules.chapters[rules.chapter_of(key)]
    words = as_key(f"{key} {setting.label} {readings} {titles[setting.rule]} {chapter}")
    stem = _ENDING.sub("", as_key(term))
    return bool(stem) and f"_{stem}" in f"_{words}"


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
