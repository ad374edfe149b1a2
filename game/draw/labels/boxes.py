"""Placing labels that are known only by their sizes, for a picture that something else will draw."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import Rect

from game.draw.canvas import Area
from game.draw.labels.label import Rank, TableLabel, Wording
from game.draw.labels.placer import LabelPlacer, LabelSpace
from game.table.measure import Point

_SCALE = 2  # the placer works in whole pixels, of which this many make an interface unit


def place_boxes(
    boxes: Sequence[tuple[Point, Sequence[Area]]],
    bounds: Area,
    blocked: Iterable[Area],
    occupied: Iterable[Area],
) -> list[Area | None]:
    """Return a place for each box, which is a size and the subjects to be beside, or None if none is left.

    No box covers another or anything `blocked`, and each keeps off what is `occupied` if it can.
    """
    labels = [
        TableLabel(
            i,
            Rank.DRAFT,
            (Wording("", pygame.Surface(_pixels(Area(0, 0, *size)).size)),),
            tuple(map(_pixels, subjects)),
        )
        for i, (size, subjects) in enumerate(boxes)
    ]
    space = LabelSpace(_pixels(bounds), _SCALE, list(map(_pixels, blocked)), list(map(_pixels, occupied)))
    places = {placed.label.key: placed.rect for placed in LabelPlacer().place(labels, space)}
    return [Area(*(side / _SCALE for side in places[i])) if i in places else None for i in range(len(boxes))]


def _pixels(area: Area) -> Rect:
    return Rect([round(side * _SCALE) for side in area])
