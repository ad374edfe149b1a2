"""What a decision or an event is about, as places on the table."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Route
from game.engine.marks import Label, Mark, Ring, Stroke, Zone
from game.engine.scene import Token
from game.table.measure import Point, distance, length, point_along

SPOT_RADIUS = 0.75  # inches that stand for a place with no model on it
_SAMPLES = 6  # points across a shape, and down it, that stand for its area
_ROUTE_STEP = 2  # inches between the discs that stand for a route


class Disc(NamedTuple):
    """A round part of the table, in inches."""

    at: Point
    radius: float


@dataclass(frozen=True)
class Focus:
    """The parts of the table that the player should see. The camera frames them, and panels keep off them."""

    essential: tuple[Disc, ...] = ()  # the acting squad and its chosen target, which nothing may cover
    wanted: tuple[Disc, ...] = ()  # its reach and its other targets, which are shown if there is room
    landmarks: tuple[Disc, ...] = ()  # the markers and the nearest enemies, which come before empty ground
    squad: tuple[
        Disc, ...
    ] = ()  # of what is essential, the squad that is being given an order, or a card's choice
    group: tuple[Disc, ...] = ()  # the ground of every squad that may get one in this go
    arrival: tuple[Disc, ...] = ()  # the ground to which squads are about to come on, which must be in view
    card_targets: tuple[tuple[Disc, ...], ...] = ()  # for each way in which an open hand can be played
    is_overview: bool = (
        False  # it is of the whole battle: every model is wanted, and the landmarks are markers
    )

    def __bool__(self) -> bool:
        return bool(self.essential or self.wanted or self.group or (self.is_overview and self.landmarks))

    def __or__(self, other: "Focus") -> "Focus":
        both = focus_on((*self.essential, *other.essential), (*self.wanted, *other.wanted))
        return replace(self, essential=both.essential, wanted=both.wanted)


def focus_on(essential: Iterable[Disc] = (), wanted: Iterable[Disc] = ()) -> Focus:
    """Return a focus on some discs, without any repeats."""
    return Focus(tuple(dict.fromkeys(essential)), tuple(dict.fromkeys(wanted)))


def overview_of(tokens: Mapping[str, Token]) -> Focus:
    """Return a focus on the whole battle."""
    return Focus(wanted=tuple(discs_of_pieces(tokens, tokens)), is_overview=True)


def discs_of_pieces(pieces: Iterable[str], tokens: Mapping[str, Token]) -> Iterator[Disc]:
    """Yield a disc for each of some pieces that is on the table."""
    for token in filter(None, map(tokens.get, pieces)):
        if token.at:
            yield Disc(token.at, token.reach)


def disc_at_end(route: Route, tokens: Mapping[str, Token]) -> Disc:
    """Return the place in which a route leaves its piece."""
    return Disc(route.path[-1], tokens[route.piece].radius if route.piece in tokens else SPOT_RADIUS)


def discs_along(route: Route, tokens: Mapping[str, Token]) -> list[Disc]:
    """Return discs that cover all the ground over which a route takes its piece."""
    radius = disc_at_end(route, tokens).radius + _ROUTE_STEP / 2
    steps = range(math.ceil(length(route.path) / _ROUTE_STEP))
    return [Disc(point_along(route.path, (step + 0.5) * _ROUTE_STEP), radius) for step in steps]


def disc_at(point: Point, tokens: Mapping[str, Token]) -> Disc:
    """Return the disc of the model at a point, or else a small one round the point."""
    for token in tokens.values():
        if token.at and distance(token.at, point) < token.reach:
            return Disc(token.at, token.reach)
    return Disc(point, SPOT_RADIUS)


def discs_of_shape(shape: Shape) -> list[Disc]:
    """Return the points of a shape that lie furthest to the left, the top, the right and the bottom."""
    points = shapely.get_coordinates(shape)
    if not len(points):
        return []
    furthest = points[[*points.argmin(axis=0), *points.argmax(axis=0)]]
    return [Disc((x, y), 0) for x, y in furthest.tolist()]


def discs_over(shape: Shape) -> list[Disc]:
    """Return points spread evenly over a shape, which stand for its area."""
    if shape.is_empty:
        return []
    left, top, right, bottom = shape.bounds
    shares = (np.arange(_SAMPLES) + 0.5) / _SAMPLES
    xs, ys = np.meshgrid(left + shares * (right - left), top + shares * (bottom - top))
    inside = shapely.contains_xy(shape, xs, ys)
    return [Disc((x, y), 0) for x, y in zip(xs[inside].tolist(), ys[inside].tolist(), strict=True)]


def discs_of_marks(marks: Iterable[Mark]) -> Iterator[Disc]:
    """Yield discs that span some marks."""
    for mark in marks:
        match mark:
            case Zone():
                yield from discs_of_shape(mark.shape)
            case Stroke():
                yield from (Disc(point, 0) for point in (*mark.path[:1], *mark.path[-1:]))
            case Ring():
                yield Disc(mark.at, mark.radius)
            case Label():
                yield Disc(mark.at, mark.clearance)
