"""Writing names on a printed map, each beside its subject and clear of all the other words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.draw import text
from game.draw.canvas import Area
from game.draw.labels.boxes import place_boxes
from game.files.paper import MM_PER_POINT, PAGE, Page, PageLine, PagePolygon, PageText
from game.table.measure import Point, distance, point_between

_SIZE = 6.5  # points
_MM_PER_UNIT = 0.16  # the placer's gaps are in interface units, and print is finer than a screen
_MEASURING_SIZE = 100  # pixels. Text is measured large, since a font's sizes are whole numbers
_MARGIN = 8  # millimetres, as are all other lengths
_LONGEST_WITHOUT_LEADER, _LEADER_WIDTH = 2, 0.15

Spot = tuple[Point, float]
"""A round part of a page: its centre and its radius."""


class MapLabel(NamedTuple):
    """Some words that name one or more spots on a page."""

    text: str
    colour: str
    spots: Sequence[Spot]


def with_labels_placed(marks: Sequence[PageLine | PagePolygon | PageText | MapLabel]) -> Page:
    """Return a page of some marks, with a place found for each label.

    Any text that lies on a label's subject, such as a building's number under a marker, moves beside it.
    """
    page: Page = []
    labels = [mark for mark in marks if isinstance(mark, MapLabel)]
    spots = [spot for label in labels for spot in label.spots]
    for mark in marks:
        if isinstance(mark, PageText) and any(_gap(area_of(mark), spot) < 0 for spot in spots):
            labels.append(MapLabel(mark.text, mark.colour, [(mark.at, 0)]))
        elif not isinstance(mark, MapLabel):
            page.append(mark)
    return [*page, *_label_marks(labels, [mark for mark in page if isinstance(mark, PageText)])]


def _label_marks(labels: Sequence[MapLabel], written: Iterable[PageText]) -> Iterator[PageLine | PageText]:
    """Yield some labels, off the words already `written`. A line leads from a far one to its subject."""
    texts = [PageText(label.text, (0, 0), _SIZE, label.colour, True, True) for label in labels]
    subjects = [[_in_units(_square(spot)) for spot in label.spots] for label in labels]
    sizes = ((area.w, area.h) for area in map(_in_units, map(area_of, texts)))
    places = place_boxes(
        list(zip(sizes, subjects, strict=True)),
        _in_units(Area(0, 0, *PAGE).inset(_MARGIN, _MARGIN, _MARGIN, _MARGIN)),
        map(_in_units, map(area_of, written)),
        (square for squares in subjects for square in squares),
    )
    for label, words, place in zip(labels, texts, places, strict=True):
        if place:
            area = Area(*(side * _MM_PER_UNIT for side in place))
            yield words._replace(at=(area.x + area.w / 2, area.y + area.h / 2))
            yield from _leader(area, label)


def area_of(words: PageText) -> Area:
    """Return the part of a page that some words take."""
    height = words.size * MM_PER_POINT
    width = text.width(words.text, _MEASURING_SIZE, words.is_bold) / _MEASURING_SIZE * height
    return Area(words.left(width), words.at[1] - height / 2, width, height)


def _leader(area: Area, label: MapLabel) -> Iterator[PageLine]:
    centre, radius = spot = min(label.spots, key=lambda spot: _gap(area, spot))
    if (gap := _gap(area, spot)) > _LONGEST_WITHOUT_LEADER:
        start = _nearest_point(area, centre)
        end = point_between(start, centre, gap / (gap + radius))
        yield PageLine((start, end), label.colour, _LEADER_WIDTH)


def _gap(area: Area, spot: Spot) -> float:
    """Return how far an area is from a spot's rim, which is less than 0 if they overlap."""
    centre, radius = spot
    return distance(centre, _nearest_point(area, centre)) - radius


def _nearest_point(area: Area, at: Point) -> Point:
    return min(max(at[0], area.x), area.right), min(max(at[1], area.y), area.bottom)


def _square(spot: Spot) -> Area:
    (x, y), radius = spot
    return Area(x - radius, y - radius, 2 * radius, 2 * radius)


def _in_units(area: Area) -> Area:
    return Area(*(side / _MM_PER_UNIT for side in area))
