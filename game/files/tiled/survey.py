"""From a map's objects to a table, with a warning for whatever its author may not have meant."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game import registry
from game.errors import InputError
from game.files.tiled import interiors, slips
from game.files.tiled.documents import Layer, layers_of, number, properties_of
from game.files.tiled.figures import Figure, Form
from game.files.tiled.objects import MapObject, read_object, title_of
from game.files.tiled.projects import ClassDefaults, class_defaults
from game.files.tiled.resources import Document, Resources
from game.registry import TableKind
from game.table.cubes import COVER
from game.table.measure import TOLERANCE, Point
from game.table.rooms import WALLS
from game.table.terrain import (
    CEILING,
    MAX_SIDE,
    Ground,
    Kind,
    Piece,
    Purpose,
    Site,
    Size,
    Table,
    footprint,
    make_piece,
    outline_of,
)

MAX_OBJECTS = 20_000
MAX_PIECES = 2000
MAX_MARKERS = 100
MAX_ALL_CORNERS = 200_000
MAX_CROSSINGS = 5000  # of outlines with themselves, each of which is slow to untangle
WALL_THICKNESS = 0.4

_MOST_WARNINGS = 100


class Notice(NamedTuple):
    text: str
    element: Element | None = None


@dataclass(frozen=True)
class Item:
    """An object that counts in play."""

    source: MapObject
    thing: Piece | Site


class Survey:
    def __init__(self, document: Document, resources: Resources) -> None:
        self.document, root = document, document.root
        if (orientation := root.get("orientation", "orthogonal").strip().lower()) != "orthogonal":
            raise InputError(f"the map is {orientation:.40}, and a table must be orthogonal")
        self._defaults = class_defaults(document, resources)
        self.properties = map_properties(root, self._defaults)
        self.per_tile, self.tile = scale_of(root, self.properties)
        width, height = (
            number(root.get(side), f"the map's {side}") * self.per_tile for side in ("width", "height")
        )
        if not 1 <= min(width, height) <= max(width, height) <= MAX_SIDE:
            raise InputError(f"the table is {width:g}×{height:g} inches; each side must be 1 to {MAX_SIDE}")
        self._outline, self._crossings = shapely.box(0, 0, width, height), 0
        self.layers = list(layers_of(Layer(root)))
        self.notices = list(map(Notice, self._defaults.warnings))
        self.objects = list(self._objects(resources))
        self._is_interior = self.properties.get("ground", "").lower() in interiors.DECKS or any(
            own.kind in interiors.AIRLOCKS for own in self.objects
        )
        if self._is_interior:
            self.objects = list(map(interiors.as_fitting, self.objects))
        self._is_cubes = not self._is_interior and self.properties.get("ground", "").lower() == Ground.CUBES
        self._checks = registry.map_checks(self._table_kind())
        self.items = list(self._items())
        self.table = self._table(width, height)
        self._review()

    def to_inches(self, point: Point) -> Point:
        """Tiled turns an object in pixels, so a map with oblong tiles is scaled only after that."""
        return round(point[0] * self.per_tile / self.tile[0], 9), round(
            point[1] * self.per_tile / self.tile[1], 9
        )

    def to_pixels(self, point: Point) -> Point:
        return point[0] * self.tile[0] / self.per_tile, point[1] * self.tile[1] / self.per_tile

    def outline(self, figure: Figure, thickness: float = WALL_THICKNESS) -> tuple[Point, ...]:
        """In inches. A line is a band."""
        points = [self.to_inches(point) for point in figure.outline]
        if figure.form is not Form.POLYLINE or len(points) < 2:
            return tuple(points)
        band = shapely.LineString(points).buffer(thickness / 2, cap_style="flat", join_style="mitre")
        return outline_of(max(shapely.get_parts(band), key=shapely.area)) if band.area else ()

    def _table_kind(self) -> TableKind:
        if self._is_interior:
            return TableKind.INTERIOR
        return TableKind.CUBES if self._is_cubes else TableKind.OUTDOORS

    def _table(self, width: float, height: float) -> Table:
        stem = self.document.path.stem
        name = self.properties.get("name") or stem.replace("-", " ").replace("_", " ").title()
        things = [item.thing for item in self.items]
        pieces, markers = (
            [own for own in things if isinstance(own, Piece)],
            [own for own in things if isinstance(own, Site)],
        )
        return Table(
            " ".join(name.split()),
            round(width, 9),
            round(height, 9),
            tuple(interiors.with_doorways(pieces) if self._is_interior else pieces),
            tuple(markers),
            self._ground(),
        )

    def _review(self) -> None:
        """Adds the warnings that need the whole table, and cuts the list short."""
        self.notices[:0] = (*self._of_the_whole(), *map(Notice, slips.of_map(self.properties, self.layers)))
        firsts: dict[object, MapObject] = {}
        for item in self.items:
            first = firsts.setdefault(self._place_of(item.thing), item.source)
            self._warn(item.source, *[f"it is exactly on top of {first.title}"] * (first is not item.source))
        if (extra := len(self.notices) - _MOST_WARNINGS) > 0:
            self.notices[_MOST_WARNINGS:] = [Notice(f"There are {extra} more warnings")]

    def _place_of(self, thing: Piece | Site) -> object:
        """On a board of cubes, cover may lie on a block's roof."""
        return thing if isinstance(thing, Site) else (thing.outline, self._is_cubes and thing.kind in COVER)

    def _of_the_whole(self) -> Iterator[Notice]:
        sources = {item.thing: item.source for item in self.items}
        for checks in self._checks:
            for text, thing in checks.table_warnings(self.table):
                source = None if thing is None else sources[thing]
                yield Notice(f"{source.title}: {text}", source.element) if source else Notice(text)

    def _objects(self, resources: Resources) -> Iterator[MapObject]:
        elements = [(own, layer) for layer in self.layers for own in layer.element.findall("object")]
        if len(elements) > MAX_OBJECTS:
            raise InputError(f"more than {MAX_OBJECTS} objects")
        corners = 0
        for element, layer in elements:
            try:
                yield (own := read_object(element, layer, self.document, resources, self._defaults))
            except InputError as error:
                raise InputError(f"{title_of(element)}: {error}") from error
            if (corners := corners + len(own.figure.points)) > MAX_ALL_CORNERS:
                raise InputError(f"more than {MAX_ALL_CORNERS:,} corners in all")

    def _items(self) -> Iterator[Item]:
        for most, classes, noun in (
            (MAX_PIECES, list(Kind), "pieces of terrain"),
            (MAX_MARKERS, list(Purpose), "markers"),
        ):
            if sum(own.kind in classes for own in self.objects) > most:
                raise InputError(f"more than {most} {noun}")
        unclassed: dict[Element, list[MapObject]] = {}
        for own in self.objects:
            try:
                thing = (
                    self._piece(own)
                    if own.kind in list(Kind)
                    else self._marker(own)
                    if own.kind in list(Purpose)
                    else None
                )
            except InputError as error:
                raise InputError(f"{own.title}: {error}") from error
            if thing:
                self._warn(own, *["it is hidden in Tiled, and still counts"] * (not own.is_visible))
                yield Item(own, thing)
            elif own.trouble:
                self._warn(own, own.trouble)
            elif own.own_class and own.kind not in slips.CLASSES and len(self.notices) <= _MOST_WARNINGS:
                advice = slips.suggestion(own.kind)
                self._warn(own, f"the class “{own.own_class:.40}” is not known, so it is left out{advice}")
            elif own.kind not in slips.CLASSES and own.figure.form is not Form.TEXT and not own.own_class:
                unclassed.setdefault(own.layer.element, []).append(own)
        self._warn_of_unclassed(list(unclassed.values()))

    def _warn_of_unclassed(self, by_layer: list[list[MapObject]]) -> None:
        """One warning for each class that objects are named after, and one for the rest of each layer."""
        by_name: dict[str, list[MapObject]] = {}
        for objects in by_layer:
            for unclassed in objects:
                by_name.setdefault(slips.class_named(unclassed.name), []).append(unclassed)
        for meant, (first, *others) in by_name.items():
            if meant:
                company = f", like {len(others)} more," if others else ""
                advice = f"A name is not a class: set the Class to “{meant}”, or use a layer of that name"
                self._warn(
                    first, f"it is named as {meant}{company} but has no class, so it is not in play. {advice}"
                )
        rest = [
            [unclassed for unclassed in objects if not slips.class_named(unclassed.name)]
            for objects in by_layer
        ]
        for first, *others in list(filter(None, rest))[:_MOST_WARNINGS]:
            company = f", like {len(others)} more" * bool(others)
            fate = "only art" if first.tile else "left out"
            cause = f"it has no class{company} on the layer “{first.layer.name:.40}”"
            self._warn(first, f"{cause}, so it is {fate}{slips.suggestion(first.kind)}")

    def _marker(self, own: MapObject) -> Site | None:
        if own.figure.form is not Form.POINT:
            self._warn(
                own, *["a marker must be a point, so it is left out"] * (own.figure.form is not Form.TEXT)
            )
            return None
        if not self._outline.intersects(shapely.Point(at := self.to_inches(own.figure.origin))):
            raise InputError("the marker lies off the table")
        return Site(Purpose(own.kind), at)

    def _piece(self, own: MapObject) -> Piece | None:
        if own.figure.form in (Form.POINT, Form.TEXT):
            self._warn(
                own, *[f"a {own.figure.form} cannot be terrain, so it is left out"] * bool(own.own_class)
            )
            return None
        self._count_crossings(own.figure)
        outline = self.outline(own.figure, thickness_of(own))
        if (shape := footprint(outline)).area < 1e-6:
            self._warn(own, "it has no area, so it is left out")
            return None
        if not shape.intersects(self._outline):
            raise InputError(
                f"this {own.kind}, at {shape.bounds[0]:.1f}, {shape.bounds[1]:.1f}, lies wholly off the table"
            )
        piece = self._described(own, outline)
        self._warn(own, *self._slips(own, piece, shape))
        return piece

    def _described(self, own: MapObject, outline: tuple[Point, ...]) -> Piece:
        """With what its properties say."""
        height = number(own.properties["height"], "height") if "height" in own.properties else None
        if height is not None and height < 0:
            raise InputError(f"height is {height:g}, and cannot be below 0")
        if self._is_interior and own.kind in WALLS:
            height = CEILING  # Z3.1
        if (size := own.properties.get("size", "auto").lower()) not in ("auto", *Size):
            raise InputError(f"size is “{size:.40}”, and must be small, medium or large")
        piece = make_piece(
            Kind(own.kind),
            outline,
            height,
            None if size == "auto" else Size(size),
            own.name,
            _armoured(own) in interiors.YES,
        )
        if piece.kind is Kind.AIRLOCK:
            piece = interiors.as_airlock(piece, own.properties)
        return piece

    def _slips(self, own: MapObject, piece: Piece, shape: Shape) -> Iterator[str]:
        # A line may end on the edge at any angle, whatever its thickness.
        is_a_line = own.figure.form is Form.POLYLINE
        bounds = (
            shapely.MultiPoint([*map(self.to_inches, own.figure.outline)]).bounds
            if is_a_line
            else shape.bounds
        )
        overhang = max(-bounds[0], -bounds[1], *(bounds[i] - self._outline.bounds[i] for i in (2, 3)))
        for checks in self._checks:
            yield from checks.piece_warnings(piece)
        yield from slips.of_piece(own, piece)
        if overhang > 0.005 + TOLERANCE:
            yield f"it overhangs the table's edge by {overhang:.2f}″"
        if not piece.armoured and _armoured(own) not in interiors.NO:
            yield f"armoured is “{_armoured(own):.40}”, which is taken as no"
        if own.trouble:
            yield f"{own.trouble}, so its place and its properties may be wrong"

    def _count_crossings(self, figure: Figure) -> None:
        points = [*figure.points, *figure.points[:1]]
        if len(points) > 8 and not shapely.LineString(points).is_simple:
            sides = shapely.linestrings(list(pairwise(points)))
            tree = shapely.STRtree(sides)
            for side in sides:
                self._crossings += max(len(tree.query(side, "intersects")) - 3, 0)
                if self._crossings > 2 * MAX_CROSSINGS:
                    raise InputError(f"the map's outlines cross themselves more than {MAX_CROSSINGS} times")

    def _ground(self) -> Ground:
        if self._is_interior:
            return Ground.DECK
        if (ground := self.properties.get("ground", Ground.PAVING).lower()) in list(Ground):
            return Ground(ground)
        self.notices.append(Notice(f"The ground “{ground:.40}” is not one of: {', '.join(Ground)}"))
        return Ground.PAVING

    def _warn(self, own: MapObject, *texts: str) -> None:
        self.notices += [Notice(f"{own.title}: {text}", own.element) for text in texts]


def map_properties(root: Element, defaults: ClassDefaults) -> dict[str, str]:
    """The map's own properties that have a value, over those of its class."""
    return defaults.of(root.get("class", "")) | {
        name: value for name, value in properties_of(root).items() if value
    }


def scale_of(root: Element, properties: dict[str, str]) -> tuple[float, Point]:
    """The inches to a tile, and a tile's size in pixels."""
    per_tile = number(properties.get("inches_per_tile", "1"), "inches_per_tile")
    tile = number(root.get("tilewidth"), "tilewidth"), number(root.get("tileheight"), "tileheight")
    if min(*tile, per_tile) < 0.001:
        raise InputError("tilewidth, tileheight and inches_per_tile must be above 0")
    return per_tile, tile


def thickness_of(own: MapObject) -> float:
    is_given = own.figure.form is Form.POLYLINE and "thickness" in own.properties
    return number(own.properties["thickness"], "thickness") if is_given else WALL_THICKNESS


def _armoured(own: MapObject) -> str:
    return own.properties.get("armoured", own.properties.get("armored", "no")).lower()
