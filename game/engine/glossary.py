"""What a game's figures and keywords mean, for the tips. The words are in `assets/glossary/`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.engine.dice import count_of_dice
from game.engine.rule_values import RuleValues
from game.folders import bundled_path
from game.words import count_of

_VALUE = r'(?:[ :-] ?)?(?P<value>[+−]?\d+(?:\.\d+)?[+″"]?)(?!\w)'
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_COUNT = re.compile(r"\{(number|dice|shots)\}")
_MOST_IN_A_TIP = 6


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """What one word means. Its texts may name house rules in braces, as `RuleValues.fill` reads them."""

    meaning: str
    # What it means when a figure goes with it. `{value}` is that as written, and `{number}` its digits.
    # `{dice}` and `{shots}` count those, as in "1 die".
    with_value: str = ""
    also: tuple[str, ...] = ()  # other spellings


class _File(Struct, forbid_unknown_fields=True):
    figures: dict[str, Entry]
    terms: dict[str, Entry]


class Meaning(NamedTuple):
    """Some words, and the sentences that explain them."""

    words: str
    text: str

    def __str__(self) -> str:
        return f"{self.words}: {self.text}"


class Glossary:
    """The words of one game, under one set of house rules.

    `terms` are found in any text: one in small letters also with a capital, and any with an "s" after it.
    `figures` are the stats and columns of a card, such as "S" or "Move", which are too common to look for.
    A figure's name and value together, such as "Move Fast", may have an entry of their own.
    """

    def __init__(
        self,
        figures: Mapping[str, Entry] | None = None,
        terms: Mapping[str, Entry] | None = None,
        rules: RuleValues | None = None,
    ) -> None:
        self._terms, self._rules = _by_every_spelling(terms or {}), rules
        self._figures = {**self._terms, **_by_every_spelling(figures or {})}

    def explain(self, words: str) -> str:
        """Return a line for each term in some words, using any figure that follows it."""
        meanings = {
            name: self._meaning(match["term"], self._terms[name], match["value"] or "", match[0])
            for name, match in self._matches(words)
        }
        return "\n".join(map(str, list(meanings.values())[:_MOST_IN_A_TIP]))

    def explain_figure(self, name: str, value: str = "") -> str:
        """Return what a stat or a column of a card means, and with a value, what that value does."""
        whole = f"{name} {value}".strip()
        if entry := self._figures.get(whole):
            return str(self._meaning(whole, entry))
        entry = self._figures.get(name) or self._figures.get(name.lower())
        lines = [str(self._meaning(name, entry, value, whole)) if entry else "", self.explain(value)]
        return "\n".join(filter(None, lines))

    def meanings(self, words: str) -> list[Meaning]:
        """Return each term in some words, with what it means whatever its figure."""
        names = dict.fromkeys(name for name, _ in self._matches(words))
        return [self._meaning(name, self._terms[name]) for name in names]

    def _matches(self, words: str) -> Iterator[tuple[str, re.Match[str]]]:
        for match in self._pattern.finditer(words) if self._terms else ():
            term = match["term"]
            yield (term if term in self._terms else term[0].lower() + term[1:]), match

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        names = sorted(self._terms, key=len, reverse=True)  # so that "body cover" is found before "cover"
        spellings = (
            f"[{name[0]}{name[0].upper()}]{re.escape(name[1:])}" if name[0].islower() else re.escape(name)
            for name in names
        )
        return re.compile(rf"(?<![\w/])(?P<term>{'|'.join(spellings)})(?:{_VALUE}|s?(?![\w/]))")

    def _meaning(self, term: str, entry: Entry, value: str = "", whole: str = "") -> Meaning:
        phrases = _phrases_for(value)
        has_value = bool(
            value and entry.with_value and ("number" in phrases or not _COUNT.search(entry.with_value))
        )
        words, text = (whole.replace(":", ""), entry.with_value) if has_value else (term, entry.meaning)
        filled = self._rules.fill(text, phrases) if self._rules else text.format_map(phrases)
        return Meaning(words[0].upper() + words[1:], filled)


@lru_cache(maxsize=16)
def load_glossary(
    name: str, rules: RuleValues | None = None, keywords: Iterable[tuple[str, Entry]] = ()
) -> Glossary:
    """Return a game's glossary. `keywords` are further terms, which the rules define for themselves."""
    stored = _read(name)
    return Glossary(stored.figures, {**dict(keywords), **stored.terms}, rules)


@lru_cache
def _read(name: str) -> _File:
    return msgspec.toml.decode(bundled_path("assets", "glossary", f"{name}.toml").read_bytes(), type=_File)


def _phrases_for(value: str) -> dict[str, str]:
    """Return the ways to write a figure in a sentence. One without digits has only `value`."""
    if (digits := _NUMBER.search(value)) is None:
        return {"value": value}
    count = int(float(digits[0]))
    return {
        "value": value,
        "number": digits[0],
        "dice": count_of_dice(count),
        "shots": count_of(count, "shot"),
    }


def _by_every_spelling(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    return {spelling: entry for name, entry in entries.items() for spelling in (name, *entry.also)}


NO_GLOSSARY = Glossary()
