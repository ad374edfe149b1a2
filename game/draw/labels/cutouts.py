"""Placed labels as cutouts: their pictures, and the lines that join them to their subjects."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from game.draw.collage import Cutout
from game.draw.labels import pictures
from game.draw.labels.label import PlacedLabel, Rank
from game.table.measure import Point, distance, point_between

_LEADER_WIDTH = 1.8  # interface units
_LEADER_INSET = 8  # how far inside a label its leader starts

_Line = tuple[Point, Point]


class _Parts(NamedTuple):
    """What is drawn for a placed label."""

    placed: PlacedLabel  # held, so that no other label can have its id
    picture: Cutout
    leader: tuple[_Line, Cutout] | None


class LabelCutouts:
    """Makes the cutouts for labels, and keeps each label's for as long as it stays in its place."""

    def __init__(self) -> None:
        self._scale = 0.0
        self._parts: dict[int, _Parts] = {}  # of the last frame's labels, by their ids

    def of(
        self,
        labels: Sequence[PlacedLabel],
        scale: float,
        panels: Sequence[Rect] = (),
        dims_bystanders: bool = False,
    ) -> list[Cutout]:
        """Return some labels' cutouts, with the leaders underneath. No leader crosses a panel."""
        known = self._parts if scale == self._scale else {}
        self._scale, self._parts = scale, {}
        leaders, words = [], []
        for placed in labels:
            parts = self._parts[id(placed)] = known.get(id(placed)) or _parts_of(placed, scale)
            is_dimmed = dims_bystanders and placed.label.rank is Rank.SQUAD
            words.append(Cutout(placed.rect, pictures.dimmed(placed.picture)) if is_dimmed else parts.picture)
            if parts.leader:
                line, leader = parts.leader
                near = leader.area.collidelistall(panels)
                if not (near and any(panels[i].clipline(line) for i in near)):
                    leaders.append(leader)
        return leaders + words


def _parts_of(placed: PlacedLabel, scale: float) -> _Parts:
    picture, colour = Cutout(placed.rect, placed.picture), placed.label.leader
    if not (placed.is_beside and colour and (line := _leader(placed.rect, placed.label.subjects, scale))):
        return _Parts(placed, picture, None)
    (x1, y1), (x2, y2), width = *line, max(round(_LEADER_WIDTH * scale), 1)
    area = Rect(x1, y1, x2 - x1, y2 - y1)
    area.normalize()
    area.inflate_ip(2 * width + 6, 2 * width + 6)  # for its thickness, its smoothing and the rounding

    def draw(surface: pygame.Surface) -> None:
        pygame.draw.aaline(surface, colour, (x1, y1), (x2, y2), width)

    return _Parts(placed, picture, (line, Cutout(area, draw, has_lines=True)))


def _leader(rect: Rect, subjects: Sequence[Rect], scale: float) -> _Line | None:
    """Return the line from a label to the rim of the nearest of its subjects, which are taken to be round."""
    gaps = [distance(subject.center, rect.center) for subject in subjects]
    subject = subjects[gaps.index(min(gaps))]
    (x, y), inset = subject.center, min(rect.h / 2, _LEADER_INSET * scale)
    start = (
        min(max(x, rect.left + inset), rect.right - inset),
        min(max(y, rect.top + inset), rect.bottom - inset),
    )
    gap, radius = distance(start, (x, y)), subject.w / 2 - scale
    return (start, point_between(start, (x, y), 1 - radius / gap)) if gap > max(radius, 0) else None
