"""What a decision or an event is about, as places on the table."""

from dataclasses import dataclass
from typing import NamedTuple

from game.table.measure import Point


class Disc(NamedTuple):
    """A round part of the table, in inches."""

    at: Point
    radius: float


@dataclass(frozen=True)
class Focus:
    """The parts of the table that the player should see. The camera frames them, and panels keep off them."""

    essential: tuple[Disc, ...] = ()  # the acting squad and its chosen target, which nothing may cover
    wanted: tuple[Disc, ...] = ()  # its reach and its other targets, which are shown if there is room
