"""The parser of the sentences that lessons and diagrams use, such as "sabre is in cover from hunter"."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from game.errors import InputError
from game.files.reading import look_up
from game.table.measure import Point

R = TypeVar("R")

MAX_SENTENCE_LENGTH = 200
_NUMBER = r"-?\d{1,5}(?:\.\d{1,9})?"
_POINT = rf"{_NUMBER},{_NUMBER}"
_SLOT_PATTERNS = {
    **dict.fromkeys(("who", "place", "piece", "words"), ".+?"),
    "number": _NUMBER,
    "points": rf"{_POINT}(?: {_POINT})*",
}


@dataclass(frozen=True)
class Place:
    """Something that a sentence can name: a squad or a model, a piece of terrain, or a point."""

    name: str
    models: tuple[str, ...] = ()
    piece: int | None = None  # an index into the table's pieces
    point: Point | None = None


NamedPlaces = Mapping[str, Place]
"""Everything that has a name in a lesson's position, by that name."""


@dataclass(frozen=True)
class Sentence(Generic[R]):
    """A sentence that has been read: the function for its wording, and the values in its slots.

    Calling it calls the function with a context, such as a `Moment` or a game, and then those values.
    """

    text: str
    function: Callable[..., R]
    slots: tuple[Any, ...]

    def __call__(self, context: object) -> R:
        return self.function(context, *self.slots)


class Phrasebook(Generic[R]):
    """A set of wordings, each with the function that gives it its meaning.

    Register a function with the `phrase` decorator, and parse text with `read`. A wording has {slots}, and
    may have [optional parts], whose slots are None when they are left out.
    """

    def __init__(self, noun: str) -> None:
        self._noun = noun  # what an error calls one of its sentences, such as "a goal"
        self._functions: dict[str, Callable[..., R]] = {}

    def copy(self) -> "Phrasebook[R]":
        """Return a copy, to which one game can add its wordings."""
        book = Phrasebook[R](self._noun)
        book._functions = dict(self._functions)
        return book

    @property
    def wordings(self) -> list[str]:
        return list(self._functions)

    def phrase(self, wording: str) -> Callable[[Callable[..., R]], Callable[..., R]]:
        """Return a decorator that registers a function as the meaning of a wording."""

        def register(function: Callable[..., R]) -> Callable[..., R]:
            self._functions[wording] = function
            return function

        return register

    def read(self, text: str, places: NamedPlaces) -> Sentence[R]:
        """Parse a sentence, looking its names up in `places`. Raises `InputError` if no wording fits."""
        without_units = re.sub(r'[″"°]', "", text)
        normalised = re.sub(r" ?, ?", ",", " ".join(without_units.split())).rstrip(".")
        errors: list[InputError] = []
        for wording, function in self._functions.items():
            if found := _pattern(wording).fullmatch(normalised):
                given = zip(re.findall(r"\{(\w+)}", wording), found.groups(), strict=True)
                try:
                    slots = tuple(_read_slot(kind, words, places) for kind, words in given)
                    return Sentence(text, function, slots)
                except InputError as error:
                    errors.append(error)
        if errors:
            raise InputError(f"“{text}”: {errors[0]}")
        advice = " or ".join(f"“{wording}”" for wording in self._similar_wordings(normalised))
        advice = f"Try {advice}" if advice else "The manual lists them, under Writing a lesson"
        raise InputError(f"“{text}” is not {self._noun} that the game knows. {advice}")

    def _similar_wordings(self, text: str) -> list[str]:
        """Return up to three wordings that share the most words with a text, ignoring short words."""
        typed = [word for word in re.findall(r"\w+", text.lower()) if len(word) > 2 and word != "the"]

        def shared_words(wording: str) -> int:
            known = re.findall(r"\w+", re.sub(r"\{\w+}", "", wording.lower()))
            return sum(bool(difflib.get_close_matches(word, known, 1, cutoff=0.8)) for word in typed)

        most = max(map(shared_words, self.wordings))
        if most == 0:
            return []
        return [wording for wording in self.wordings if shared_words(wording) == most][:3]


def place_named(words: str, places: NamedPlaces) -> Place:
    """Return the place that has a name, or the point that is written as "x,y"."""
    if re.fullmatch(_POINT, words):
        return Place("that spot", point=_read_point(words))
    return look_up(places, words, "the name")


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    optional = wording.replace("[", "(?:").replace("]", ")?")
    return re.compile(
        re.sub(r"\{(\w+)}", lambda slot: f"({_SLOT_PATTERNS[slot[1]]})", optional), re.IGNORECASE
    )


def _read_slot(kind: str, words: str | None, places: NamedPlaces) -> object:
    if words is None or kind == "words":
        return words
    if kind == "number":
        return float(words)
    if kind == "points":
        return tuple(map(_read_point, words.split()))
    place = place_named(words, places)
    if kind == "who" and not place.models:
        raise InputError(f"“{words}” is no squad or model")
    if kind == "piece" and place.piece is None:
        raise InputError(f"“{words}” is no piece of terrain")
    return place


def _read_point(words: str) -> Point:
    x, y = words.split(",")
    return float(x), float(y)
