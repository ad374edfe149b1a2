"""Making a table from a map's objects, with a warning for whatever its author may not have meant."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game import registry
from game.errors import InputError
from game.files.tiled import interiors, map_warnings
from game.files.tiled.documents import Layer, layers_of, number, properties_of
from game.files.tiled.object_shapes import ObjectShape, ShapeKind
from game.files.tiled.objects import MapObject, read_object, title_of
from game.files.tiled.projects import ClassDefaults, class_defaults
from game.files.tiled.resources import Resources, TiledDocument
from game.registry import TableKind
from game.table.cubes import COVER
from game.table.measure import TOLERANCE, Point
from game.table.rooms import WALLS
from game.table.terrain import (
    CEILING,
    MAX_SIDE,
    Ground,
    MarkerPurpose,
    Piece,
    Site,
    Size,
    Table,
    TerrainKind,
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


class ObjectWarning(NamedTuple):
    """A warning for a map's author, with the XML element that it is about, if any."""

    text: str
    element: Element | None = None


@dataclass(frozen=True)
class MapItem:
    """An object that counts in play, with the piece of terrain or the marker that it became."""

    source: MapObject
    thing: Piece | Site


class MapReader:
    """The reader of one map. Making one reads the map, or raises `InputError`.

    The results are `table`, `items` and `warnings`. It also converts between the map's pixels and inches.
    """

    def __init__(self, document: TiledDocument, resources: Resources) -> None:
        self.document, root = document, document.root
        if (orientation := root.get("orientation", "orthogonal").strip().lower()) != "orthogonal":
            raise InputError(f"the map is {orientation:.40}, and a table must be orthogonal")
        self._defaults = class_defaults(document, resources)
        self.properties = map_properties(root, self._defaults)
        self.per_tile, self.tile = scale_of(root, self.properties)  # in inches, and in pixels
        width, height = (
            number(root.get(side), f"the map's {side}") * self.per_tile for side in ("width", "height")
        )
        if not 1 <= min(width, height) <= max(width, height) <= MAX_SIDE:
            raise InputError(f"the table is {width:g}×{height:g} inches; each side must be 1 to {MAX_SIDE}")
        self._outline, self._crossings = shapely.box(0, 0, width, height), 0
        self.layers = list(layers_of(Layer(root)))
        self.warnings = list(map(ObjectWarning, self._defaults.warnings))
        self.objects = list(self._read_objects(resources))
        self._is_interior = self.properties.get("ground", "").lower() in interiors.DECKS or any(
            obj.kind in interiors.AIRLOCKS for obj in self.objects
        )
        if self._is_interior:
            self.objects = list(map(interiors.with_interior_class, self.objects))
        self._is_cubes = not self._is_interior and self.properties.get("ground", "").lower() == Ground.CUBES
        self._checks = registry.map_checks(self._table_kind())
        self.items = list(self._read_items())
        self.table = self._make_table(width, height)
        self._finish_warnings()

    def to_inches(self, point: Point) -> Point:
        """Convert a point from pixels. Tiled turns an object in pixels, so do this only after turning it."""
        x, y = (point[axis] * self.per_tile / self.tile[axis] for axis in (0, 1))
        return round(x, 9), round(y, 9)

    def to_pixels(self, point: Point) -> Point:
        return point[0] * self.tile[0] / self.per_tile, point[1] * self.tile[1] / self.per_tile

    def outline(self, shape: ObjectShape, thickness: float = WALL_THICKNESS) -> tuple[Point, ...]:
        """Return a shape's outline in inches. A line becomes a band of the given thickness."""
        points = [self.to_inches(point) for point in shape.outline]
        if shape.kind is not ShapeKind.POLYLINE or len(points) < 2:
            return tuple(points)
        band = shapely.LineString(points).buffer(thickness / 2, cap_style="flat", join_style="mitre")
        return outline_of(max(shapely.get_parts(band), key=shapely.area)) if band.area else ()

    def _table_kind(self) -> TableKind:
        if self._is_interior:
            return TableKind.INTERIOR
        return TableKind.CUBES if self._is_cubes else TableKind.OUTDOORS

    def _make_table(self, width: float, height: float) -> Table:
        stem = self.document.path.stem
        name = self.properties.get("name") or stem.replace("-", " ").replace("_", " ").title()
        things = [item.thing for item in self.items]
        pieces = [thing for thing in things if isinstance(thing, Piece)]
        markers = [thing for thing in things if isinstance(thing, Site)]
        return Table(
            " ".join(name.split()),
            round(width, 9),
            round(height, 9),
            tuple(interiors.with_doorways(pieces) if self._is_interior else pieces),
            tuple(markers),
            self._read_ground(),
        )

    def _finish_warnings(self) -> None:
        """Add the warnings that need the whole table, and cut the list short if it is long."""
        self.warnings[:0] = (
            *self._table_warnings(),
            *map(ObjectWarning, map_warnings.map_and_layer_warnings(self.properties, self.layers)),
        )
        firsts: dict[object, MapObject] = {}
        for item in self.items:
            first = firsts.setdefault(self._place_of(item.thing), item.source)
            if first is not item.source:
                self._warn(item.source, f"it is exactly on top of {first.title}")
        if (extra := len(self.warnings) - _MOST_WARNINGS) > 0:
            self.warnings[_MOST_WARNINGS:] = [ObjectWarning(f"There are {extra} more warnings")]

    def _place_of(self, thing: Piece | Site) -> object:
        """Return a key that two things share if one is on top of the other.

        On a board of cubes, cover may lie on a block's roof.
        """
        return thing if isinstance(thing, Site) else (thing.outline, self._is_cubes and thing.kind in COVER)

    def _table_warnings(self) -> Iterator[ObjectWarning]:
        sources = {item.thing: item.source for item in self.items}
        for checks in self._checks:
            for text, thing in checks.table_warnings(self.table):
                source = None if thing is None else sources[thing]
                yield (
                    ObjectWarning(f"{source.title}: {text}", source.element)
                    if source
                    else ObjectWarning(text)
                )

    def _read_objects(self, resources: Resources) -> Iterator[MapObject]:
        elements = [(element, layer) for layer in self.layers for element in layer.element.findall("object")]
        if len(elements) > MAX_OBJECTS:
            raise InputError(f"more than {MAX_OBJECTS} objects")
        corners = 0
        for element, layer in elements:
            try:
                yield (obj := read_object(element, layer, self.document, resources, self._defaults))
            except InputError as error:
                raise InputError(f"{title_of(element)}: {error}") from error
            if (corners := corners + len(obj.shape.points)) > MAX_ALL_CORNERS:
                raise InputError(f"more than {MAX_ALL_CORNERS:,} corners in all")

    def _read_items(self) -> Iterator[MapItem]:
        for most, classes, noun in (
            (MAX_PIECES, list(TerrainKind), "pieces of terrain"),
            (MAX_MARKERS, list(MarkerPurpose), "markers"),
        ):
            if sum(obj.kind in classes for obj in self.objects) > most:
                raise InputError(f"more than {most} {noun}")
        unclassed: dict[Element, list[MapObject]] = {}
        for obj in self.objects:
            try:
                thing = self._read_thing(obj)
            except InputError as error:
                raise InputError(f"{obj.title}: {error}") from error
            if thing:
                if not obj.is_visible:
                    self._warn(obj, "it is hidden in Tiled, and still counts")
                yield MapItem(obj, thing)
            elif obj.tile_error:
                self._warn(obj, obj.tile_error)
            elif (
                obj.class_name
                and obj.kind not in map_warnings.CLASSES
                and len(self.warnings) <= _MOST_WARNINGS
            ):
                advice = map_warnings.suggestion(obj.kind)
                self._warn(obj, f"the class “{obj.class_name:.40}” is not known, so it is left out{advice}")
            elif (
                obj.kind not in map_warnings.CLASSES
                and obj.shape.kind is not ShapeKind.TEXT
                and not obj.class_name
            ):
                unclassed.setdefault(obj.layer.element, []).append(obj)
        self._warn_of_unclassed(list(unclassed.values()))

    def _read_thing(self, obj: MapObject) -> Piece | Site | None:
        if obj.kind in list(TerrainKind):
            return self._read_piece(obj)
        return self._read_marker(obj) if obj.kind in list(MarkerPurpose) else None

    def _warn_of_unclassed(self, by_layer: list[list[MapObject]]) -> None:
        """Warn once for each class that objects are named after, and once for the rest of each layer."""
        by_name: dict[str, list[MapObject]] = {}
        for objects in by_layer:
            for unclassed in objects:
                by_name.setdefault(map_warnings.class_named(unclassed.name), []).append(unclassed)
        for meant, (first, *others) in by_name.items():
            if meant:
                company = f", like {len(others)} more," if others else ""
                advice = f"A name is not a class: set the Class to “{meant}”, or use a layer of that name"
                self._warn(
                    first, f"it is named as {meant}{company} but has no class, so it is not in play. {advice}"
                )
        rest = [
            [unclassed for unclassed in objects if not map_warnings.class_named(unclassed.name)]
            for objects in by_layer
        ]
        for first, *others in list(filter(None, rest))[:_MOST_WARNINGS]:
            company = f", like {len(others)} more" if others else ""
            fate = "only art" if first.tile else "left out"
            cause = f"it has no class{company} on the layer “{first.layer.name:.40}”"
            self._warn(first, f"{cause}, so it is {fate}{map_warnings.suggestion(first.kind)}")

    def _read_marker(self, obj: MapObject) -> Site | None:
        if obj.shape.kind is not ShapeKind.POINT:
            if obj.shape.kind is not ShapeKind.TEXT:
                self._warn(obj, "a marker must be a point, so it is left out")
            return None
        if not self._outline.intersects(shapely.Point(at := self.to_inches(obj.shape.origin))):
            raise InputError("the marker lies off the table")
        return Site(MarkerPurpose(obj.kind), at)

    def _read_piece(self, obj: MapObject) -> Piece | None:
        if obj.shape.kind in (ShapeKind.POINT, ShapeKind.TEXT):
            if obj.class_name:
                self._warn(obj, f"a {obj.shape.kind} cannot be terrain, so it is left out")
            return None
        self._count_crossings(obj.shape)
        outline = self.outline(obj.shape, thickness_of(obj))
        if (shape := footprint(outline)).area < 1e-6:
            self._warn(obj, "it has no area, so it is left out")
            return None
        if not shape.intersects(self._outline):
            raise InputError(
                f"this {obj.kind}, at {shape.bounds[0]:.1f}, {shape.bounds[1]:.1f}, lies wholly off the table"
            )
        piece = self._piece_from_properties(obj, outline)
        self._warn(obj, *self._piece_warnings(obj, piece, shape))
        return piece

    def _piece_from_properties(self, obj: MapObject, outline: tuple[Point, ...]) -> Piece:
        height = number(obj.properties["height"], "height") if "height" in obj.properties else None
        if height is not None and height < 0:
            raise InputError(f"height is {height:g}, and cannot be below 0")
        if self._is_interior and obj.kind in WALLS:
            height = CEILING  # Z3.1
        if (size := obj.properties.get("size", "auto").lower()) not in ("auto", *Size):
            raise InputError(f"size is “{size:.40}”, and must be small, medium or large")
        piece = make_piece(
            TerrainKind(obj.kind),
            outline,
            height,
            None if size == "auto" else Size(size),
            obj.name,
            _armoured_property(obj) in interiors.YES,
        )
        if piece.kind is TerrainKind.AIRLOCK:
            piece = interiors.as_airlock(piece, obj.properties)
        return piece

    def _piece_warnings(self, obj: MapObject, piece: Piece, shape: Shape) -> Iterator[str]:
        # A line may end on the edge at any angle, whatever its thickness.
        is_a_line = obj.shape.kind is ShapeKind.POLYLINE
        bounds = (
            shapely.MultiPoint([*map(self.to_inches, obj.shape.outline)]).bounds
            if is_a_line
            else shape.bounds
        )
        overhang = max(-bounds[0], -bounds[1], *(bounds[i] - self._outline.bounds[i] for i in (2, 3)))
        for checks in self._checks:
            yield from checks.piece_warnings(piece)
        yield from map_warnings.piece_warnings(obj, piece)
        if overhang > 0.005 + TOLERANCE:
            yield f"it overhangs the table's edge by {overhang:.2f}″"
        if not piece.armoured and _armoured_property(obj) not in interiors.NO:
            yield f"armoured is “{_armoured_property(obj):.40}”, which is taken as no"
        if obj.tile_error:
            yield f"{obj.tile_error}, so its place and its properties may be wrong"

    def _count_crossings(self, shape: ObjectShape) -> None:
        """Add to the count of places where outlines cross themselves, and refuse a map with too many."""
        points = [*shape.points, *shape.points[:1]]
        if len(points) > 8 and not shapely.LineString(points).is_simple:
            sides = shapely.linestrings(list(pairwise(points)))
            tree = shapely.STRtree(sides)
            for side in sides:
                self._crossings += max(len(tree.query(side, "intersects")) - 3, 0)
                if self._crossings > 2 * MAX_CROSSINGS:
                    raise InputError(f"the map's outlines cross themselves more than {MAX_CROSSINGS} times")

    def _read_ground(self) -> Ground:
        if self._is_interior:
            return Ground.DECK
        if (ground := self.properties.get("ground", Ground.PAVING).lower()) in list(Ground):
            return Ground(ground)
        self.warnings.append(ObjectWarning(f"The ground “{ground:.40}” is not one of: {', '.join(Ground)}"))
        return Ground.PAVING

    def _warn(self, obj: MapObject, *texts: str) -> None:
        self.warnings += [ObjectWarning(f"{obj.title}: {text}", obj.element) for text in texts]


def map_properties(root: Element, defaults: ClassDefaults) -> dict[str, str]:
    """Return the map's properties, with its class's defaults for those that have no value."""
    return defaults.of(root.get("class", "")) | {
        name: value for name, value in properties_of(root).items() if value
    }


def scale_of(root: Element, properties: dict[str, str]) -> tuple[float, Point]:
    """Return the inches to a tile, and a tile's size in pixels."""
    per_tile = number(properties.get("inches_per_tile", "1"), "inches_per_tile")
    tile = number(root.get("tilewidth"), "tilewidth"), number(root.get("tileheight"), "tileheight")
    if min(*tile, per_tile) < 0.001:
        raise InputError("tilewidth, tileheight and inches_per_tile must be above 0")
    return per_tile, tile


def thickness_of(obj: MapObject) -> float:
    """Return how thick, in inches, an object is if it is drawn as a line."""
    is_given = obj.shape.kind is ShapeKind.POLYLINE and "thickness" in obj.properties
    return number(obj.properties["thickness"], "thickness") if is_given else WALL_THICKNESS


def _armoured_property(obj: MapObject) -> str:
    return obj.properties.get("armoured", obj.properties.get("armored", "no")).lower()
