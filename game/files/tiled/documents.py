"""Tiled's files as XML trees, whichever way they were saved, and the values in them."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast
from xml.etree.ElementTree import Comment, Element

from game.errors import InputError
from game.files.reading import MAX_DEPTH, as_xml, is_nested_over, read_text
from game.files.tiled.from_json import as_tree
from game.table.measure import Point

MAX_ELEMENTS = 400_000

_LAYERS = ("group", "objectgroup", "layer", "imagelayer")


def read_document(path: Path, tag: str) -> tuple[Element, list[str]]:
    """A map, tileset or template. Then what a JSON file has that the tree does not."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not a file")
    text = read_text(path).lstrip()
    if text.count("<") + text.count("{") > MAX_ELEMENTS:
        raise InputError(f"{path}: too large (over {MAX_ELEMENTS:,} elements)")
    if text.startswith("{"):
        try:
            root, left_out = as_tree(json.loads(text), tag)
        except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
            raise InputError(f"{path}: not a Tiled {tag} in JSON: {error}") from error
    else:
        root, left_out = as_xml(path, text, keep_comments=True), []
        # A tree has no place for the comments before and after its root, so they go inside it.
        start, end = text.find(f"<{tag}"), text.rfind(f"</{tag}>")
        outside = text[: max(start, 0)] + (text[end:] if end > 0 else "")
        root[:0] = [
            cast(Element, Comment(part.partition("-->")[0]))
            for part in outside.split("<!--")[1:]
            if "-->" in part
        ]
    if root.tag != tag:
        raise InputError(f"{path}: not a Tiled {tag}: it starts with <{root.tag}>")
    if is_nested_over(root, MAX_DEPTH + 8):  # a group's objects have properties of their own
        raise InputError(f"{path}: nested more than {MAX_DEPTH} deep")
    return root, left_out


@dataclass(frozen=True)
class Layer:
    """With what it takes from the groups above it."""

    element: Element
    offset: Point = 0, 0
    is_visible: bool = True
    opacity: float = 1

    @property
    def name(self) -> str:
        return self.element.get("name", "").strip()


def layers_of(parent: Layer) -> Iterator[Layer]:
    """In the order that they are drawn."""
    for element in (child for child in parent.element if child.tag in _LAYERS):
        dx, dy, opacity = (
            number(element.get(key, usual), f"layer “{element.get('name', '')}”: {key}")
            for key, usual in (("offsetx", "0"), ("offsety", "0"), ("opacity", "1"))
        )
        offset, is_visible = (
            (parent.offset[0] + dx, parent.offset[1] + dy),
            parent.is_visible and is_shown(element),
        )
        yield (layer := Layer(element, offset, is_visible, parent.opacity * min(max(opacity, 0), 1)))
        yield from layers_of(layer)


def is_shown(element: Element) -> bool:
    return element.get("visible", "1").strip().lower() not in ("0", "false")


def class_of(element: Element) -> str:
    """Tiled 1.9 alone writes `class`."""
    return (element.get("class") or element.get("type") or "").strip()


def properties_of(element: Element) -> dict[str, str]:
    """By name in lower case. An empty one is kept, since it overrules a template's."""
    return {
        item.get("name", "").strip().lower(): (item.get("value") or item.text or "").strip()
        for item in element.findall("properties/property")
    }


def number(text: str | None, what: str) -> float:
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


def whole(text: str | None, what: str) -> int:
    """Such as a tile's id, with the flags for flipping it."""
    if not (text or "").strip().isdecimal() or len(text or "") > 12:
        raise InputError(f"{what} is “{text or '':.40}”, which is not a whole number")
    return int(text or "")
