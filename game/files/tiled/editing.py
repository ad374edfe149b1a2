"""Changing a map's XML in place, so that whatever the game does not understand stays in it."""

import os
import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from game.files.tiled.documents import Layer, properties_of
from game.files.tiled.object_shapes import ObjectShape, ShapeKind
from game.files.tiled.objects import MapObject
from game.files.tiled.resources import TiledDocument
from game.table.terrain import Ground, Table

TILE = 32  # pixels to an inch, in a map made here

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # ElementTree writes them all the same
_TERRAIN_LAYER = "Terrain"
_PHOTO_LAYER = "Photo to trace"


def blank_map(name: str, width: int, height: int, ground: Ground = Ground.PAVING) -> Element:
    size = {"width": str(width), "height": str(height), "tilewidth": str(TILE), "tileheight": str(TILE)}
    root = Element(
        "map",
        {"version": "1.10", "orientation": "orthogonal", "renderorder": "right-down"} | size,
        infinite="0",
    )
    set_property(root, "name", name)
    set_property(root, "ground", ground.value)
    _new_layer(root, "objectgroup", _TERRAIN_LAYER)
    return root


def map_bytes(root: Element) -> bytes:
    ElementTree.indent(indented := deepcopy(root), " ")
    text = _NOT_IN_XML.sub(" ", ElementTree.tostring(indented, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode(errors="replace")


def table_bytes(table: Table) -> bytes:
    """Return a map file for a table whose pieces all have the usual size and height for their footprints."""
    root = blank_map(table.name, round(table.width), round(table.height), table.ground)
    for piece in table.pieces:
        add_object(
            root,
            piece.kind,
            ObjectShape.through(ShapeKind.POLYGON, [(x * TILE, y * TILE) for x, y in piece.outline]),
        )
    for number, site in enumerate(table.markers, 1):
        point = ObjectShape(ShapeKind.POINT, (site.at[0] * TILE, site.at[1] * TILE))
        add_object(root, site.purpose, point).set("name", f"Marker {number}")
    return map_bytes(root)


def relocate(document: TiledDocument, path: Path) -> TiledDocument:
    """Return a copy of a map for another path, with each relative path in it leading to the same file."""
    root = deepcopy(document.root)
    if path.parent == document.path.parent:
        return TiledDocument(root, path)
    for element, key in _path_attributes(root):
        target = document.resolve(element.get(key, "")).absolute()
        is_reachable = target.anchor == path.absolute().anchor  # on Windows, another drive is not
        element.set(key, Path(os.path.relpath(target, path.parent) if is_reachable else target).as_posix())
    return TiledDocument(root, path)


def add_object(root: Element, kind: str, shape: ObjectShape) -> Element:
    """Add an object to the terrain layer, making that layer if there is no plain one."""
    plain = (group for group in root.findall("objectgroup") if group.get("name") == _TERRAIN_LAYER)
    layer = next(
        (group for group in plain if not {"offsetx", "offsety", "visible"} & group.attrib.keys()), None
    )
    layer = _new_layer(root, "objectgroup", _TERRAIN_LAYER) if layer is None else layer
    element = SubElement(layer, "object", id=_next_id(root, "nextobjectid", "object"), type=kind)
    if shape.kind is not ShapeKind.RECTANGLE:
        SubElement(element, shape.kind.value)
    set_shape(element, Layer(layer), shape)
    return element


def copy_object(root: Element, obj: MapObject, shape: ObjectShape) -> Element:
    element = deepcopy(obj.element)
    element.set("id", _next_id(root, "nextobjectid", "object"))
    obj.layer.element.append(element)
    set_shape(element, obj.layer, shape, obj.shape)
    return element


def set_shape(element: Element, layer: Layer, shape: ObjectShape, before: ObjectShape | None = None) -> None:
    """Set an object's shape. Only what differs from `before` is written, so the rest follows its template."""
    before = before or ObjectShape(shape.kind, shape.origin)
    element.set("x", _number_text(shape.origin[0] - layer.offset[0]))
    element.set("y", _number_text(shape.origin[1] - layer.offset[1]))
    if shape.size != before.size:
        element.attrib |= {"width": _number_text(shape.size[0]), "height": _number_text(shape.size[1])}
    if shape.rotation != before.rotation:
        element.set("rotation", _number_text(shape.rotation))
    if shape.points != before.points:
        drawn = element.find(shape.kind)
        drawn = SubElement(element, shape.kind.value) if drawn is None else drawn
        drawn.set("points", " ".join(f"{_number_text(x)},{_number_text(y)}" for x, y in shape.points))


def set_class(element: Element, kind: str) -> None:
    element.attrib.pop("class", None)
    element.set("type", kind)


def set_property(element: Element, name: str, value: str | float | bool) -> None:
    """Set a property. "" removes it, but stays as an empty value if it must overrule a template or a tile."""
    if (holder := element.find("properties")) is None:
        element.insert(0, holder := Element("properties"))
    for old in [child for child in holder if child.get("name", "").strip().lower() == name]:
        holder.remove(old)
    if isinstance(value, str):
        if value or {"template", "gid"} & element.attrib.keys():
            SubElement(holder, "property", name=name, value=value)
    else:
        kind, text = (
            ("bool", str(value).lower()) if isinstance(value, bool) else ("float", _number_text(value))
        )
        SubElement(holder, "property", name=name, type=kind, value=text)
    if not len(holder):
        element.remove(holder)


def photo_layer(root: Element) -> Element | None:
    return next(
        (layer for layer in root.findall("imagelayer") if properties_of(layer).get("tracing") == "true"), None
    )


def set_photo(root: Element, source: str | None) -> None:
    """Replace or remove the photo to trace. It starts hidden, which keeps it out of play."""
    if (layer := photo_layer(root)) is not None:
        root.remove(layer)
    if source:
        root.remove(layer := _new_layer(root, "imagelayer", _PHOTO_LAYER))
        root.insert(
            next((i for i, child in enumerate(root) if child.tag in ("objectgroup", "group")), len(root)),
            layer,
        )
        layer.set("visible", "0")
        set_property(layer, "tracing", True)
        SubElement(layer, "image", source=source)


def show_photo(root: Element, is_on: bool) -> None:
    if (layer := photo_layer(root)) is not None:
        layer.set("visible", str(int(is_on)))


def _new_layer(root: Element, tag: str, name: str) -> Element:
    return SubElement(
        root, tag, id=_next_id(root, "nextlayerid", "objectgroup", "group", "layer", "imagelayer"), name=name
    )


def _next_id(root: Element, counter: str, *tags: str) -> str:
    def value(text: str) -> int:
        return int(text) if text.isdecimal() and len(text) < 10 else 0

    free = max(
        [
            value(root.get(counter, "")),
            1,
            *(value(child.get("id", "")) + 1 for tag in tags for child in root.iter(tag)),
        ]
    )
    root.set(counter, str(free + 1))
    return str(free)


def _path_attributes(root: Element) -> Iterator[tuple[Element, str]]:
    """Yield the element and the name of each attribute that holds a file's path."""
    for element in root.iter():
        keys = ["template"]
        if element.tag in ("tileset", "image"):
            keys.append("source")
        elif element.tag == "property" and element.get("type") == "file":
            keys.append("value")
        elif element.tag == "export":
            keys.append("target")
        yield from ((element, key) for key in keys if element.get(key))


def _number_text(value: float) -> str:
    return f"{round(value, 6) + 0:.6f}".rstrip("0").rstrip(".")
