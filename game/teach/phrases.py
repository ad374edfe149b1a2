"""The little sentences that lessons and diagrams are written in, such as “sabre is in cover from hunter”."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from game.errors import InputError
from game.files.reading import named
from game.table.measure import Point

R = TypeVar("R")

LONGEST_SENTENCE = 200
_NUMBER = r"-?\d{1,5}(?:\.\d{1,9})?"
_POINT = rf"{_NUMBER},{_NUMBER}"
_SLOTS = {
    **dict.fromkeys(("who", "place", "piece", "words"), ".+?"),
    "number": _NUMBER,
    "points": rf"{_POINT}(?: {_POINT})*",
}


@dataclass(frozen=True)
class Place:
    """A squad or a model, a piece of terrain, or a point."""

    name: str
    models: tuple[str, ...] = ()
    piece: int | None = None
    point: Point | None = None


Cast = Mapping[str, Place]
"""All that a position gives a name to."""


@dataclass(frozen=True)
class Sentence(Generic[R]):
    text: str
    meaning: Callable[..., R]
    slots: tuple[Any, ...]

    def __call__(self, subject: object) -> R:
        return self.meaning(subject, *self.slots)


class Phrasebook(Generic[R]):
    """Wordings have {slots}, and [optional parts], whose slots are None when they are left out."""

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._meanings: dict[str, Callable[..., R]] = {}

    def copy(self) -> "Phrasebook[R]":
        """For one game to add its own wordings to."""
        book = Phrasebook[R](self._noun)
        book._meanings = dict(self._meanings)
        return book

    @property
    def wordings(self) -> list[str]:
        return list(self._meanings)

    def phrase(self, wording: str) -> Callable[[Callable[..., R]], Callable[..., R]]:
        def enter(meaning: Callable[..., R]) -> Callable[..., R]:
            self._meanings[wording] = meaning
            return meaning

        return enter

    def read(self, text: str, cast: Cast) -> Sentence[R]:
        tidy = re.sub(r" ?, ?", ",", " ".join(re.sub(r'[″"°]', "", text).split())).rstrip(".")
        troubles: list[InputError] = []
        for wording, meaning in self._meanings.items():
            if found := _pattern(wording).fullmatch(tidy):
                given = zip(re.findall(r"\{(\w+)}", wording), found.groups(), strict=True)
                try:
                    return Sentence(text, meaning, tuple(_slot(kind, words, cast) for kind, words in given))
                except InputError as error:
                    troubles.append(error)
        if troubles:
            raise InputError(f"“{text}”: {troubles[0]}")
        advice = " or ".join(f"“{wording}”" for wording in self._like(tidy))
        advice = f"Try {advice}" if advice else "The manual lists them, under Writing a lesson"
        raise InputError(f"“{text}” is not {self._noun} that the game knows. {advice}")

    def _like(self, text: str) -> list[str]:
        """The few wordings that share most of its telling words."""
        typed = [word for word in re.findall(r"\w+", text.lower()) if len(word) > 2 and word != "the"]

        def shared(wording: str) -> int:
            own = re.findall(r"\w+", re.sub(r"\{\w+}", "", wording.lower()))
            return sum(bool(difflib.get_close_matches(word, own, 1, cutoff=0.8)) for word in typed)

        most = max(map(shared, self.wordings))
        return [wording for wording in self.wordings if shared(wording) == most > 0][:3]


def place_named(words: str, cast: Cast) -> Place:
    if re.fullmatch(_POINT, words):
        return Place("that spot", point=_point(words))
    return named(cast, words, "the name")


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    optional = wording.replace("[", "(?:").replace("]", ")?")
    return re.compile(re.sub(r"\{(\w+)}", lambda slot: f"({_SLOTS[slot[1]]})", optional), re.IGNORECASE)


def _slot(kind: str, words: str | None, cast: Cast) -> object:
    if words is None or kind == "words":
        return words
    if kind == "number":
        return float(words)
    if kind == "points":
        return tuple(map(_point, words.split()))
    place = place_named(words, cast)
    if kind == "who" and not place.models:
        raise InputError(f"“{words}” is no squad or model")
    if kind == "piece" and place.piece is None:
        raise InputError(f"“{words}” is no piece of terrain")
    return place


def _point(words: str) -> Point:
    x, y = words.split(",")
    return float(x), float(y)
