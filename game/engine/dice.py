"""The dice stream. It is plain data, so that undo and saves carry it."""

import hashlib
from collections.abc import Callable

from msgspec import Struct

from game.records import replace

FACES = range(1, 7)

Roll = Callable[[int, str], tuple[int, ...]]
"""A function that rolls a number of dice. The string says what for, to players who roll real dice."""


class Dice(Struct, frozen=True, omit_defaults=True):
    """A position in a seeded stream of dice. Rolling returns a new `Dice`, and leaves this one as it is."""

    seed: int
    drawn: int = 0  # how many numbers have been taken from the stream
    queued: tuple[int, ...] = ()  # scripted faces, used before the seeded ones
    typed: bool = False  # the players roll real dice, and type in the faces

    @property
    def is_unknown(self) -> bool:
        """Whether the dice to come are not known, as in a forecast, so that faces must be assumed."""
        return False

    def roll(self, count: int, sides: int = 6) -> tuple[tuple[int, ...], "Dice"]:
        """Return the faces of some dice, and the stream that is left."""
        scripted = self.queued[:count]
        seeded = tuple(self.number(self.drawn + i) % sides + 1 for i in range(len(scripted), count))
        return scripted + seeded, replace(self, drawn=self.drawn + count, queued=self.queued[count:])

    def draw(self, among: int) -> tuple[int, "Dice"]:
        """Return a secret index below `among`, such as of a card, and the stream that is left.

        A draw is never scripted or typed in.
        """
        return self.number(self.drawn) % among, replace(self, drawn=self.drawn + 1)

    def number(self, index: int) -> int:
        """Return the random number at one position of the stream."""
        # A hash of the position needs no generator state, and is the same on every Python.
        digest = hashlib.blake2b(f"{self.seed}:{index}".encode(), digest_size=8).digest()
        return int.from_bytes(digest)


def count_of_dice(count: int) -> str:
    """Return such words as "1 die" or "3 dice"."""
    return f"{count} {'die' if count == 1 else 'dice'}"
