"""Tables from Tiled's .tmx maps.

The objects are read straight from the XML, since pytmx misreads ellipses, classes, group
offsets and any property named `height`.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

import shapely

from game.errors import InputError
from game.files.reading import MAX_DEPTH, as_xml, read_text
from game.table.measure import Point
from game.table.terrain import MAX_SIDE, Kind, Piece, Purpose, Site, Size, Table, footprint, make_piece

MIN_SIDE = 12
MAX_PIECES = 2000
MAX_CORNERS = 2000
MAX_MARKERS = 100

_ELLIPSE_SIDES = 64
_WALL_THICKNESS = 0.4
_KINDS = {kind.value: kind for kind in Kind}


def read_table(path: Path) -> Table:
    root = as_xml(path, read_text(path))
    try:
        return _Map(root).table(path.stem.replace("-", " ").replace("_", " ").title())
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


class _Map:
    def __init__(self, root: Element) -> None:
        if root.tag != "map":
            raise InputError(f"not a Tiled map: it starts with <{root.tag}>")
        if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
            raise InputError(f"the map is {orientation}, and a table must be orthogonal")
        self.root, self.properties = root, _properties(root)
        per_tile = _number(self.properties.get("inches_per_tile", "1"), "inches_per_tile")
        self.width, self.height = (
            _number(root.get(side), f"the map's {side}") * per_tile for side in ("width", "height")
        )
        tile = [_number(root.get(side), side) for side in ("tilewidth", "tileheight")]
        if min(*tile, per_tile) <= 0:
            raise InputError("tilewidth, tileheight and inches_per_tile must be above 0")
        if not all(MIN_SIDE <= side <= MAX_SIDE for side in (self.width, self.height)):
            raise InputError(
                f"the table is {self.width:g}×{self.height:g} inches; "
                f"each side must be {MIN_SIDE} to {MAX_SIDE}"
            )
        self.scale = per_tile / tile[0], per_tile / tile[1]

    def table(self, fallback_name: str) -> Table:
        pieces, markers = [], []
        for element, layer_class, offset in _objects(self.root, (0, 0), 0):
            name = element.get("name", "").strip()
            try:
                pieces += self._pieces(element, name, layer_class, offset)
                markers += self._markers(element, layer_class, offset)
            except InputError as error:
                raise InputError(
                    f"object {element.get('id', '?')}{f' “{name}”' if name else ''}: {error}"
                ) from error
            if len(pieces) > MAX_PIECES:
                raise InputError(f"more than {MAX_PIECES} pieces of terrain")
            if len(markers) > MAX_MARKERS:
                raise InputError(f"more than {MAX_MARKERS} markers")
        name = self.properties.get("name", fallback_name)
        return Table(name, self.width, self.height, tuple(pieces), tuple(markers))

    def _markers(self, element: Element, layer_class: str, offset: Point) -> list[Site]:
        purpose = (_class_of(element) or layer_class).strip().lower()
        if purpose not in list(Purpose) or element.find("point") is None:
            return []
        x, y = self._to_inches(element, (0, 0), offset)
        if not (0 <= x <= self.width and 0 <= y <= self.height):
            raise InputError("the marker lies off the table")
        return [Site(Purpose(purpose), (x, y))]

    def _pieces(self, element: Element, name: str, layer_class: str, offset: Point) -> list[Piece]:
        own_class = _class_of(element)
        kind = _KINDS.get((own_class or layer_class).strip().lower())
        # Either could bring a class or a shape that is not in this file, and a guess would be silently wrong.
        if template := element.get("template"):
            raise InputError(
                f"it uses the template {template}, and templates are not read. Detach it in Tiled"
            )
        if element.get("gid") and (kind or not own_class):
            raise InputError("it is a tile object, and those are not read. Draw its footprint as a shape")
        if kind is None or element.find("point") is not None or element.find("text") is not None:
            return []
        properties = _properties(element)
        outline = [self._to_inches(element, point, offset) for point in _shape(element)]
        if element.find("polyline") is not None and len(outline) > 1:
            half = _number(properties.get("thickness", str(_WALL_THICKNESS)), "thickness") / 2
            band = shapely.LineString(outline).buffer(half, cap_style="flat", join_style="mitre")
            outline = _one_ring(band) if isinstance(band, shapely.Polygon) else []
        shape = footprint(tuple(outline))
        if shape.area < 1e-6:
            raise InputError("it has no area")
        if not shape.intersects(shapely.box(0, 0, self.width, self.height)):
            raise InputError("it lies wholly off the table")
        height = _number(properties["height"], "height") if "height" in properties else None
        if height is not None and height < 0:
            raise InputError(f"height is {height:g}, and cannot be below 0")
        size = properties.get("size", "").lower()
        if size and size not in list(Size):
            raise InputError(f"size is “{size}”, and must be small, medium or large")
        armoured = properties.get("armoured", "").lower() in ("true", "yes", "1")
        return [make_piece(kind, outline, height, Size(size) if size else None, name, armoured)]

    def _to_inches(self, element: Element, point: Point, offset: Point) -> Point:
        """Tiled turns an object about its own origin, in pixels, before any offset or scale."""
        x, y, rotation = (_number(element.get(name, "0"), name) for name in ("x", "y", "rotation"))
        cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
        return (
            round((x + offset[0] + point[0] * cos - point[1] * sin) * self.scale[0], 9),
            round((y + offset[1] + point[0] * sin + point[1] * cos) * self.scale[1], 9),
        )


def _objects(parent: Element, offset: Point, depth: int) -> Iterator[tuple[Element, str, Point]]:
    """Each object, with its layer's class and the sum of the offsets above it."""
    if depth > MAX_DEPTH:
        raise InputError(f"groups are nested more than {MAX_DEPTH} deep")
    for layer in parent:
        if layer.tag in ("group", "objectgroup"):
            dx, dy = (
                _number(layer.get(name, "0"), f"layer “{layer.get('name', '')}”: {name}")
                for name in ("offsetx", "offsety")
            )
            moved = offset[0] + dx, offset[1] + dy
            yield from _objects(layer, moved, depth + 1)
            yield from (
                (element, layer.get("class") or layer.get("name", ""), moved)
                for element in layer.findall("object")
            )


def _class_of(element: Element) -> str:
    return (element.get("class") or element.get("type") or "").strip()


def _shape(element: Element) -> list[Point]:
    """An object's outline in its own pixels."""
    for tag in ("polygon", "polyline"):
        if (drawn := element.find(tag)) is not None:
            pairs = [pair.partition(",") for pair in drawn.get("points", "").split()]
            if len(pairs) > MAX_CORNERS:
                raise InputError(f"it has more than {MAX_CORNERS} corners")
            return [(_number(x, "a point"), _number(y, "a point")) for x, _, y in pairs]
    width, height = (_number(element.get(side, "0"), side) for side in ("width", "height"))
    if element.find("ellipse") is None and element.find("capsule") is None:
        return [(0, 0), (width, 0), (width, height), (0, height)]
    rx, ry = (width / 2, height / 2) if element.find("capsule") is None else (min(width, height) / 2,) * 2
    angles = [(i + 0.5) * math.tau / _ELLIPSE_SIDES for i in range(_ELLIPSE_SIDES)]
    return [
        (
            (width - rx if math.cos(a) > 0 else rx) + rx * math.cos(a),
            (height - ry if math.sin(a) > 0 else ry) + ry * math.sin(a),
        )
        for a in angles
    ]


def _one_ring(polygon: shapely.Polygon) -> list[Point]:
    """A polygon as one outline, joined to each hole by a seam, so that a closed wall keeps its courtyard."""
    polygon = shapely.orient_polygons(polygon)
    outer = [(x, y) for x, y in polygon.exterior.coords]
    return [
        *outer[:-1],
        *(point for hole in polygon.interiors for point in (outer[0], *((x, y) for x, y in hole.coords))),
    ]


def _properties(element: Element) -> dict[str, str]:
    found = [
        (item.get("name", ""), item.get("value") or item.text or "")
        for item in element.findall("properties/property")
    ]
    return {name.strip().lower(): value.strip() for name, value in found if value.strip()}


def _number(text: str | None, what: str) -> float:
    try:
        number = float((text or "").replace(",", ".").rstrip('"″ '))
    except ValueError:
        number = math.nan
    if not abs(number) < 1e7:
        raise InputError(
            f"{what} is missing" if text is None else f"{what} is “{text}”, which is not a usable number"
        )
    return number
