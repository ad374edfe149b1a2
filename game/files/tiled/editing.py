"""Changing a map where it stands in its XML, so that all that the game does not understand stays in it."""

import os
import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from game.files.tiled.documents import Layer, properties_of
from game.files.tiled.figures import Figure, Form
from game.files.tiled.objects import MapObject
from game.files.tiled.resources import Document
from game.table.terrain import Ground, Table

TILE = 32  # pixels to an inch, in a map made here

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # ElementTree writes them all the same
_TERRAIN = "Terrain"
_PHOTO = "Photo to trace"


def blank_map(name: str, width: int, height: int, ground: Ground = Ground.PAVING) -> Element:
    size = {"width": str(width), "height": str(height), "tilewidth": str(TILE), "tileheight": str(TILE)}
    root = Element(
        "map",
        {"version": "1.10", "orientation": "orthogonal", "renderorder": "right-down"} | size,
        infinite="0",
    )
    set_property(root, "name", name)
    set_property(root, "ground", ground.value)
    _new_layer(root, "objectgroup", _TERRAIN)
    return root


def map_bytes(root: Element) -> bytes:
    ElementTree.indent(tidy := deepcopy(root), " ")
    text = _NOT_IN_XML.sub(" ", ElementTree.tostring(tidy, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode(errors="replace")


def table_bytes(table: Table) -> bytes:
    """A map of a table whose pieces all have the usual size and height for their footprints."""
    root = blank_map(table.name, round(table.width), round(table.height), table.ground)
    for piece in table.pieces:
        add_object(
            root, piece.kind, Figure.through(Form.POLYGON, [(x * TILE, y * TILE) for x, y in piece.outline])
        )
    for number, site in enumerate(table.markers, 1):
        point = Figure(Form.POINT, (site.at[0] * TILE, site.at[1] * TILE))
        add_object(root, site.purpose, point).set("name", f"Marker {number}")
    return map_bytes(root)


def rehomed(document: Document, path: Path) -> Document:
    """As another file, with every path in it still leading to the same place."""
    root = deepcopy(document.root)
    for element, key in _paths(root) if path.parent != document.path.parent else ():
        target = document.beside(element.get(key, "")).absolute()
        is_reachable = target.anchor == path.absolute().anchor  # on Windows, another drive is not
        element.set(key, Path(os.path.relpath(target, path.parent) if is_reachable else target).as_posix())
    return Document(root, path)


def add_object(root: Element, kind: str, figure: Figure) -> Element:
    plain = (own for own in root.findall("objectgroup") if own.get("name") == _TERRAIN)
    layer = next((own for own in plain if not {"offsetx", "offsety", "visible"} & own.attrib.keys()), None)
    layer = _new_layer(root, "objectgroup", _TERRAIN) if layer is None else layer
    element = SubElement(layer, "object", id=_next_id(root, "nextobjectid", "object"), type=kind)
    element.extend([Element(figure.form.value)] * (figure.form is not Form.RECTANGLE))
    set_figure(element, Layer(layer), figure)
    return element


def copy_object(root: Element, own: MapObject, figure: Figure) -> Element:
    element = deepcopy(own.element)
    element.set("id", _next_id(root, "nextobjectid", "object"))
    own.layer.element.append(element)
    set_figure(element, own.layer, figure, own.figure)
    return element


def set_figure(element: Element, layer: Layer, figure: Figure, before: Figure | None = None) -> None:
    """Only what differs is written, so that the rest still follows its template."""
    before = before or Figure(figure.form, figure.origin)
    element.set("x", _figure(figure.origin[0] - layer.offset[0]))
    element.set("y", _figure(figure.origin[1] - layer.offset[1]))
    if figure.size != before.size:
        element.attrib |= {"width": _figure(figure.size[0]), "height": _figure(figure.size[1])}
    if figure.rotation != before.rotation:
        element.set("rotation", _figure(figure.rotation))
    if figure.points != before.points:
        drawn = element.find(figure.form)
        drawn = SubElement(element, figure.form.value) if drawn is None else drawn
        drawn.set("points", " ".join(f"{_figure(x)},{_figure(y)}" for x, y in figure.points))


def set_class(element: Element, kind: str) -> None:
    element.attrib.pop("class", None)
    element.set("type", kind)


def set_property(element: Element, name: str, value: str | float | bool) -> None:
    """An empty value still overrules a template's or a tile's."""
    if (holder := element.find("properties")) is None:
        element.insert(0, holder := Element("properties"))
    for old in [own for own in holder if own.get("name", "").strip().lower() == name]:
        holder.remove(old)
    if isinstance(value, str):
        holder.extend(
            [Element("property", name=name, value=value)]
            * bool(value or {"template", "gid"} & element.attrib.keys())
        )
    else:
        kind, text = ("bool", str(value).lower()) if isinstance(value, bool) else ("float", _figure(value))
        SubElement(holder, "property", name=name, type=kind, value=text)
    if not len(holder):
        element.remove(holder)


def photo_layer(root: Element) -> Element | None:
    return next(
        (own for own in root.findall("imagelayer") if properties_of(own).get("tracing") == "true"), None
    )


def set_photo(root: Element, source: str | None) -> None:
    """It starts hidden, which keeps it out of play."""
    if (layer := photo_layer(root)) is not None:
        root.remove(layer)
    if source:
        root.remove(layer := _new_layer(root, "imagelayer", _PHOTO))
        root.insert(
            next((i for i, own in enumerate(root) if own.tag in ("objectgroup", "group")), len(root)), layer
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
            *(value(own.get("id", "")) + 1 for tag in tags for own in root.iter(tag)),
        ]
    )
    root.set(counter, str(free + 1))
    return str(free)


def _paths(root: Element) -> Iterator[tuple[Element, str]]:
    for element in root.iter():
        is_a_file = element.tag == "property" and element.get("type") == "file"
        keys = ["source"] * (element.tag in ("tileset", "image")) + ["template"] + ["value"] * is_a_file
        keys += ["target"] * (element.tag == "export")
        yield from ((element, key) for key in keys if element.get(key))


def _figure(value: float) -> str:
    return f"{round(value, 6) + 0:.6f}".rstrip("0").rstrip(".")
