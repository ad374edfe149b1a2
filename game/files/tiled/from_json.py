"""Converting Tiled's JSON to the XML that it would have saved, so that one reader and editor serve both."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

Json = dict[str, Any]

_LAYERS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_IMAGE = {"image": "source", "imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
_NESTED_ELEMENTS = ("tileoffset", "grid", "transformations")
_UNWANTED = ("compressionlevel", "startx", "starty", "encoding", "compression", *_IMAGE)
_MOST_OBJECTS = 20_000


def json_to_xml(data: Json, tag: str) -> tuple[Element, list[str]]:
    """Return the XML tree for some JSON, and the keys that have no place in the tree."""
    converter = _Converter()
    return converter.element(data.get("type", tag), data), sorted(converter.left_out)


class _Converter:
    def __init__(self) -> None:
        self.left_out: set[str] = set()
        self._objects = 0

    def element(self, tag: str, data: Json) -> Element:
        element = Element(str(tag))
        if tag == "object":
            self._objects += 1
        if self._objects > _MOST_OBJECTS:
            raise ValueError(f"it has more than {_MOST_OBJECTS} objects")
        if data.get("image") or tag == "imagelayer":
            SubElement(
                element, "image", {name: _text(data[key]) for key, name in _IMAGE.items() if key in data}
            )
        # Tilesets must come before the layers and objects that use them.
        for key in sorted(data, key=lambda key: key in ("layers", "object")):
            if key not in _UNWANTED and (key != "type" or tag in ("object", "tile")):
                self._add(element, key, data)
        return element

    def _add(self, element: Element, key: str, data: Json) -> None:
        value = data[key]
        if key == "layers":
            element.extend([self.element(_LAYERS[layer["type"]], layer) for layer in value])
        elif key in ("objects", "tilesets", "tiles"):
            element.extend([self.element(key.removesuffix("s"), item) for item in value])
        elif key in ("object", "tileset", "objectgroup", *_NESTED_ELEMENTS):
            element.append(self.element(key, value))
        elif key == "animation":
            SubElement(element, key).extend([self.element("frame", frame) for frame in value])
        elif key == "properties":
            self._add_properties(element, value)
        elif key in ("polygon", "polyline"):
            SubElement(element, key, points=" ".join(f"{point['x']},{point['y']}" for point in value))
        elif key in ("ellipse", "point", "capsule"):
            if value:
                SubElement(element, key)
        elif key == "text":
            SubElement(
                element, key, {name: _text(item) for name, item in value.items() if name != key}
            ).text = _text(value[key])
        elif key in ("data", "chunks"):
            _add_tile_data(element, data)
        elif isinstance(value, list | dict) or not key.isidentifier():
            self.left_out.add(key)
        elif value is not None:
            element.set(key, _text(value))

    def _add_properties(self, element: Element, properties: list[Json] | Json) -> None:
        holder = SubElement(element, "properties")
        if isinstance(properties, dict):  # as Tiled wrote them before 1.2
            properties = [{"name": name, "value": value} for name, value in properties.items()]
        for prop in properties:
            value = prop["value"]
            if isinstance(value, list | dict):
                self.left_out.add(f"the property {prop['name']}")
            else:
                text = str(value).lower() if isinstance(value, bool) else _text(value)
                SubElement(
                    holder,
                    "property",
                    {key: _text(prop[key]) for key in ("name", "type", "propertytype") if key in prop},
                    value=text,
                )


def _add_tile_data(layer: Element, data: Json) -> None:
    holder = SubElement(
        layer,
        "data",
        {"encoding": "csv"} | {key: _text(data[key]) for key in ("encoding", "compression") if data.get(key)},
    )
    for chunk in data.get("chunks", [data]):
        element = (
            holder
            if chunk is data
            else SubElement(
                holder, "chunk", {key: _text(chunk[key]) for key in ("x", "y", "width", "height")}
            )
        )
        element.text = chunk["data"] if isinstance(chunk["data"], str) else ",".join(map(str, chunk["data"]))


def _text(value: object) -> str:
    if value is None:
        return ""
    return str(int(value)) if isinstance(value, bool) else str(value)
