"""The dice stream. It is plain data, so that undo and saves carry it."""

import hashlib
from collections.abc import Callable

from msgspec import Struct

Roll = Callable[[int], tuple[int, ...]]
"""Rolls so many six-sided dice."""


class Dice(Struct, frozen=True, omit_defaults=True):
    seed: int
    drawn: int = 0
    queued: tuple[int, ...] = ()  # scripted faces, used before the seeded ones

    def roll(self, count: int) -> tuple[tuple[int, ...], "Dice"]:
        """The faces, and the stream that is left."""
        scripted = self.queued[:count]
        seeded = tuple(self._face(self.drawn + i) for i in range(len(scripted), count))
        return scripted + seeded, Dice(self.seed, self.drawn + count, self.queued[count:])

    def _face(self, index: int) -> int:
        # A hash of the position needs no generator state, and is the same on every Python.
        digest = hashlib.blake2b(f"{self.seed}:{index}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % 6 + 1
