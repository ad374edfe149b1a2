"""A side view along the line between two models."""

from typing import NamedTuple


class Block(NamedTuple):
    """Distances are from the first model."""

    start: float
    end: float
    height: float


class Figure(NamedTuple):
    name: str
    side: int
    along: float
    radius: float
    altitude: float
    height: float
    eye: float


class Profile(NamedTuple):
    blocks: tuple[Block, ...]
    figures: tuple[Figure, Figure]
    is_clear: bool
