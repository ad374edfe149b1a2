"""A label that asks for a place on the table, and one that has been given a place. Both are in pixels."""

from collections.abc import Hashable
from enum import IntEnum, auto
from typing import NamedTuple

import pygame

from game.draw.palette import Colour
from game.draw.viewport import Viewport
from game.table.measure import Point


class Rank(IntEnum):
    """How much a label matters. The first ranks have the first choice of places."""

    DRAFT = auto()  # what the player is planning or measuring
    ACTING = auto()  # the name tags of the acting squad and its target
    NOTE = auto()  # explains what is pointed at. It hides the lesser labels under it, rather than move them
    REMARK = auto()  # a word or two that an overlay or a diagram puts on something
    MISSION = auto()
    SQUAD = auto()
    TERRAIN = auto()
    SCENERY = auto()


class Wording(NamedTuple):
    """One way to write a label."""

    text: str
    picture: pygame.Surface


class TableLabel(NamedTuple):
    """Some words that belong at one of some `spots`, or failing that, beside their `subjects`."""

    key: Hashable  # the same from frame to frame, so that the label can keep its place
    rank: Rank
    wordings: tuple[Wording, ...]  # the fullest first
    subjects: tuple[pygame.Rect, ...] = ()
    spots: tuple[Point, ...] = ()  # where its centre may go, the best first
    leader: Colour | None = None  # the colour of the line that joins it to the nearest subject, if it has one
    target: str = ""  # the piece whose odds it gives, and which a click on it means


class PlacedLabel(NamedTuple):
    """A label in its place."""

    text: str
    rect: pygame.Rect
    picture: pygame.Surface
    label: TableLabel
    is_beside: bool  # it is beside its subjects, rather than at one of its spots


def square_round(view: Viewport, at: Point, radius: float, margin: float = 0) -> pygame.Rect:
    """Return the square of pixels that holds a disc on the table, with a margin in interface units."""
    (x, y), reach = view.to_pixels(at), radius * view.ppi + margin * view.scale
    return pygame.Rect(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)
