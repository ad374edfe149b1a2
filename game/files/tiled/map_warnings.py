"""Warnings about the mistakes that are easy to make in Tiled, with what was probably meant."""

import difflib
import re
from collections.abc import Collection, Iterable, Iterator

from game.files.tiled.documents import Layer, properties_of
from game.files.tiled.object_shapes import ShapeKind
from game.files.tiled.objects import MapObject
from game.table.terrain import MarkerPurpose, Piece, TerrainKind, footprint

CLASSES = [*TerrainKind, *MarkerPurpose]

_PIECE_PROPERTIES = ("height", "size", "armoured", "armored", "thickness", "access", "open")
_MAP_PROPERTIES = ("name", "inches_per_tile", "ground")
_SMALLEST_AREA = 0.1  # square inches
_TALLEST = 36
_SYNONYMS = {
    word: kind
    for kind, words in {
        TerrainKind.BUILDING: "house tower bunker garrison structure",
        TerrainKind.AREA: "ruin ruins",
        TerrainKind.FOREST: "wood woods tree trees jungle",
        TerrainKind.SCATTERED: "barricade cars",
        TerrainKind.IMPASSABLE: "water river lake rock cliff",
        TerrainKind.DIFFICULT: "rough rubble crater swamp marsh",
        TerrainKind.WALL: "fence hedge bulkhead",
        TerrainKind.AIRLOCK: "door doors hatch",
        TerrainKind.ROAD: "street track bridge",
    }.items()
    for word in words.split()
}


def suggestion(word: str) -> str:
    """Return a sentence that offers the class nearest to a word, or "" if none is near."""
    close = difflib.get_close_matches(word[:40], CLASSES, 1, 0.7) or difflib.get_close_matches(
        word[:40], _SYNONYMS, 1, 0.85
    )
    return f". Did you mean “{_SYNONYMS.get(close[0], close[0])}”?" if close else ""


def class_named(name: str) -> str:
    """Return the class that an object's name suggests, such as “wall” for “North walls 2”, or ""."""
    last_word = ["", *re.findall(r"[^\W\d_]+", name.lower())][-1]
    words = last_word, last_word.removesuffix("s")
    return next(
        (str(_SYNONYMS.get(word, word)) for word in words if word in CLASSES or word in _SYNONYMS), ""
    )


def piece_warnings(obj: MapObject, piece: Piece) -> Iterator[str]:
    yield from _misspelt_properties(obj.properties, _PIECE_PROPERTIES)
    if (
        obj.shape.kind is ShapeKind.POLYLINE
        and piece.kind not in (TerrainKind.WALL, TerrainKind.ROAD, TerrainKind.AIRLOCK)
        and "thickness" not in obj.properties
    ):
        yield "it is a thin line. To close a polygon in Tiled, click its first corner"
    if footprint(piece.outline).area < _SMALLEST_AREA:
        yield "it is only a speck. Tiled's own Width and Height are in pixels"
    if piece.height > _TALLEST:
        yield f"it is {piece.height:g}″ high. The height property is in inches"


def map_and_layer_warnings(properties: Collection[str], layers: Iterable[Layer]) -> Iterator[str]:
    yield from (f"The map: {text}" for text in _misspelt_properties(properties, _MAP_PROPERTIES))
    for layer in (layer for layer in layers if layer.element.tag in ("objectgroup", "group")):
        for name in (name for name in properties_of(layer.element) if name in _PIECE_PROPERTIES):
            yield f"The layer “{layer.name:.40}”: {name} does nothing there. Set it on each object"


def _misspelt_properties(names: Collection[str], known: Collection[str]) -> Iterator[str]:
    for name in [name for name in names if name not in known][:10]:
        for meant in difflib.get_close_matches(name[:40], known, 1, 0.8):
            yield f"the property “{name}” does nothing. Did you mean “{meant}”?"
