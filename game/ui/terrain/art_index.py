"""A table's SVG, cut into its elements, so that one small part of it can be drawn quickly."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

Box = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of the table, in inches."""

_ELEMENT = re.compile(r"<g .*?</g>|<[^>]*/>")
_PLAIN_PATH = re.compile(r'(<path d=")((?:M[-\d.,LZ]+)+)("(?!.*transform).*)')
_CIRCLE = re.compile(r'<circle cx="([^"]+)" cy="([^"]+)" r="([^"]+)"(?!.*transform)')
_GROUP = re.compile(r'<g transform="translate\(([-\d.]+),([-\d.]+)\)">(.+)</g>')
_STROKE_WIDTH = re.compile(r'stroke-width="([^"]+)"')
_NUMBER = re.compile(r"-?[\d.]+")
_EVERYWHERE: Box = -math.inf, -math.inf, math.inf, math.inf
_MITRE = 2  # how many of its widths a stroke may stick out at a corner


class _Element(NamedTuple):
    """One element. A path's outlines can be left out one by one, from between its head and its tail."""

    head: str
    outlines: tuple[tuple[str, Box], ...]
    tail: str
    box: Box


class ArtIndex:
    """Some SVG elements, and where each of them lies. One that it cannot measure counts as everywhere."""

    def __init__(self, art: str) -> None:
        sources = _ELEMENT.findall(art)
        self._in_order = list(map(_measure, sources))
        self._elements = dict(zip(sources, self._in_order, strict=True))
        self._boxes = np.array([element.box for element in self._in_order]).reshape(-1, 4)

    def within(self, box: Box) -> str:
        """Return SVG that draws the same as the whole art does within a box."""
        is_near = (self._boxes[:, :2] <= box[2:]).all(axis=1) & (self._boxes[:, 2:] >= box[:2]).all(axis=1)
        parts = []
        for index in np.flatnonzero(is_near):
            head, outlines, tail, _ = self._in_order[index]
            if near := [outline for outline, bounds in outlines if _meet(bounds, box)]:
                parts += [head, *near, tail]
        return "".join(parts)

    def differences(self, other: "ArtIndex") -> Iterator[Box]:
        """Yield the box of each element that is in only one of two arts."""
        for source in self._elements.keys() ^ other._elements.keys():
            yield (self._elements.get(source) or other._elements[source]).box


@lru_cache(maxsize=4)
def index_of(art: str) -> ArtIndex:
    return ArtIndex(art)


def _meet(first: Box, second: Box) -> bool:
    return first[0] <= second[2] and second[0] <= first[2] and first[1] <= second[3] and second[1] <= first[3]


def _union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


@lru_cache(maxsize=8192)
def _measure(source: str) -> _Element:
    stroke = _STROKE_WIDTH.search(source)
    pad = _MITRE * float(stroke[1]) if stroke else 0.0
    if path := _PLAIN_PATH.fullmatch(source):
        outlines = []
        for outline in path[2].split("M")[1:]:
            numbers = list(map(float, _NUMBER.findall(outline)))
            xs, ys = numbers[::2], numbers[1::2]
            outlines.append((f"M{outline}", (min(xs) - pad, min(ys) - pad, max(xs) + pad, max(ys) + pad)))
        return _Element(path[1], tuple(outlines), path[3], _union(box for _, box in outlines))
    box = _EVERYWHERE
    if circle := _CIRCLE.match(source):
        x, y, reach = float(circle[1]), float(circle[2]), float(circle[3]) + pad
        box = x - reach, y - reach, x + reach, y + reach
    elif group := _GROUP.fullmatch(source):
        left, top, right, bottom = _union(_measure(child).box for child in _ELEMENT.findall(group[3]))
        x, y = float(group[1]), float(group[2])
        box = left + x, top + y, right + x, bottom + y
    return _Element("", ((source, box),), "", box)
