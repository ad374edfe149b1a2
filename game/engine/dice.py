"""The dice stream. It is plain data, so that undo and saves carry it."""

import hashlib
from collections.abc import Callable

from msgspec import Struct

from game.records import replace

FACES = range(1, 7)

Roll = Callable[[int, str], tuple[int, ...]]
"""Rolls so many of the game's dice. The words say what for, to players who roll their own."""


class Dice(Struct, frozen=True, omit_defaults=True):
    seed: int
    drawn: int = 0
    queued: tuple[int, ...] = ()  # scripted faces, used before the seeded ones
    typed: bool = False  # the players roll real dice, and type in the faces

    def roll(self, count: int, sides: int = 6) -> tuple[tuple[int, ...], "Dice"]:
        """The faces, and the stream that is left."""
        scripted = self.queued[:count]
        seeded = tuple(self.number(self.drawn + i) % sides + 1 for i in range(len(scripted), count))
        return scripted + seeded, replace(self, drawn=self.drawn + count, queued=self.queued[count:])

    def draw(self, among: int) -> tuple[int, "Dice"]:
        """A secret pick, such as of a card. It is never scripted or typed."""
        return self.number(self.drawn) % among, replace(self, drawn=self.drawn + 1)

    def number(self, index: int) -> int:
        # A hash of the position needs no generator state, and is the same on every Python.
        digest = hashlib.blake2b(f"{self.seed}:{index}".encode(), digest_size=8).digest()
        return int.from_bytes(digest)


def counted_dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"
