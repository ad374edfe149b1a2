"""Who plays a side: a person at this window, or the computer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    """A person who answers at this window, or through the Python API."""


@dataclass(frozen=True)
class Computer:
    """The computer opponent.

    Give it a `game.bot.advice.Strength`. The field is a plain string because a save may name a strength that
    this release lacks, and saving the game again must keep that name.
    """

    strength: str


Player = Person | Computer
Players = tuple[Player, Player]
"""Who plays each side, in the order of the sides."""

PERSON = Person()
TWO_PEOPLE: Players = PERSON, PERSON
