"""Reading Tiled's files as XML trees, whichever way they were saved, and reading the values in them."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from game.errors import InputError
from game.files.reading import MAX_DEPTH, decode_text, first_character, is_nested_over, parse_xml, read_bytes
from game.files.tiled.from_json import json_to_xml
from game.table.measure import Point

MAX_ELEMENTS = 400_000
UNIVERSAL_VTT_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")

LAYERS = ("group", "objectgroup", "layer", "imagelayer")


def read_document(path: Path, tag: str) -> tuple[Element, list[str]]:
    """Read a map, tileset or template. Return its root, and any JSON keys that the tree has no place for."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not a file")
    data = read_bytes(path)
    if data.count(b"<") + data.count(b"{") > MAX_ELEMENTS:
        raise InputError(f"{path}: too large (over {MAX_ELEMENTS:,} elements)")
    if first_character(data) == b"{":
        root, left_out = _from_json(path, decode_text(path, data), tag)
    else:
        root, left_out = parse_xml(path, data, builder := _CommentKeeper()), []
        root[:0] = builder.outside(root)  # a tree has no place for them but inside its root
    if root.tag != tag:
        raise InputError(f"{path}: not a Tiled {tag}: it starts with <{root.tag}>")
    if is_nested_over(root, MAX_DEPTH + 8):  # a group's objects have properties of their own
        raise InputError(f"{path}: nested more than {MAX_DEPTH} deep")
    return root, left_out


def universal_vtt_refusal(path: Path) -> InputError:
    return InputError(
        f"{path}: a Universal VTT map, which Egg Zone does not read. Export it as a picture and trace that "
        "in the table editor, or draw it in Tiled"
    )


def _from_json(path: Path, text: str, tag: str) -> tuple[Element, list[str]]:
    try:
        data = json.loads(text)
        if "resolution" in data and "tilewidth" not in data:
            raise universal_vtt_refusal(path)
        return json_to_xml(data, tag)
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
        raise InputError(f"{path}: not a Tiled {tag} in JSON: {error}") from error


class _CommentKeeper(TreeBuilder):
    """A builder of a tree with its comments, which remembers those before or after the root too."""

    def __init__(self) -> None:
        super().__init__(insert_comments=True)
        self._comments: list[Element] = []

    def comment(self, text: str | None, /) -> Any:
        self._comments.append(element := super().comment(text))
        return element

    def outside(self, root: Element) -> list[Element]:
        inside = set(root.iter())
        return [comment for comment in self._comments if comment not in inside]


@dataclass(frozen=True)
class Layer:
    """A layer or a group, with the offset, visibility and opacity that it has within the groups above it."""

    element: Element
    offset: Point = 0, 0
    is_visible: bool = True
    opacity: float = 1

    @property
    def name(self) -> str:
        return self.element.get("name", "").strip()


def layers_of(parent: Layer) -> Iterator[Layer]:
    """Yield every layer and group below one, in the order in which they are drawn."""
    for element in (child for child in parent.element if child.tag in LAYERS):
        dx, dy, opacity = (
            number(element.get(key, usual), f"layer “{element.get('name', '')}”: {key}")
            for key, usual in (("offsetx", "0"), ("offsety", "0"), ("opacity", "1"))
        )
        offset = parent.offset[0] + dx, parent.offset[1] + dy
        is_visible = parent.is_visible and is_shown(element)
        yield (layer := Layer(element, offset, is_visible, parent.opacity * min(max(opacity, 0), 1)))
        yield from layers_of(layer)


def is_shown(element: Element) -> bool:
    return element.get("visible", "1").strip().lower() not in ("0", "false")


def class_of(element: Element) -> str:
    """Return an element's class. Tiled 1.9 calls the attribute `class`, and other versions `type`."""
    return (element.get("class") or element.get("type") or "").strip()


def properties_of(element: Element) -> dict[str, str]:
    """Return an element's properties, by lower-case name. An empty one is kept: it overrules a template's."""
    return {
        item.get("name", "").strip().lower(): (item.get("value") or item.text or "").strip()
        for item in element.findall("properties/property")
    }


def number(text: str | None, what: str) -> float:
    """Parse a number, which may have a decimal comma or be marked as inches. `what` names it in an error."""
    try:
        value = float(
            (text or "").replace(",", ".").lower().removesuffix("inches").removesuffix("in").rstrip("\"″”' ")
        )
    except ValueError:
        value = math.nan
    if not abs(value) < 1e7:
        raise InputError(
            f"{what} is missing" if text is None else f"{what} is “{text:.40}”, which is not a usable number"
        )
    return value


def whole_number(text: str | None, what: str) -> int:
    """Parse a whole number, such as a tile's id with its flags for flipping. `what` names it in an error."""
    if not (text or "").strip().isdecimal() or len(text or "") > 12:
        raise InputError(f"{what} is “{text or '':.40}”, which is not a whole number")
    return int(text or "")
