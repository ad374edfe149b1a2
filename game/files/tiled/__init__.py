"""Reading tables from Tiled's maps, and editing those maps.

`documents` parses a file as an XML tree, `objects` resolves each object's template, tile and class, and
`MapReader` makes a table from the objects. `MapEditor` changes the tree for the table editor.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from game.errors import InputError
from game.files.reading import read_text
from game.files.tiled.documents import read_document
from game.files.tiled.infinite import fit_infinite_map
from game.files.tiled.map_reader import MapReader, ObjectWarning
from game.files.tiled.resources import Resources, TiledDocument
from game.records import replace
from game.table.terrain import Table

SUFFIXES = (".tmx", ".tmj")
PHOTO_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff")


@dataclass(frozen=True)
class TiledMap:
    """A map that has been read: its table, and the warnings for its author."""

    reader: MapReader
    table: Table  # with the map's art painted into its picture
    warnings: list[ObjectWarning]
    left_out: list[str]  # the keys of a JSON map that a .tmx saved from it would lack


def is_map(path: Path) -> bool:
    """Return whether a JSON file is a map, and not a save."""
    try:
        return bool(re.search(r'"(tilewidth|pixels_per_grid)"', read_text(path)))
    except InputError:
        return False


def read_table(path: Path) -> Table:
    return read_map(path).table


def read_map(path: Path, resources: Resources | None = None) -> TiledMap:
    """Read a map. Pass `resources` to learn which other files it depends on."""
    root, left_out = read_document(path, "map")
    try:
        return map_of(TiledDocument(root, path), left_out, resources)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def map_of(document: TiledDocument, left_out: list[str], resources: Resources | None = None) -> TiledMap:
    """Read a map that is already parsed, and paint its art."""
    resources = resources or Resources()
    document, size_warnings = fit_infinite_map(document, resources)
    reader = MapReader(document, resources)
    picture, art_warnings = b"", list[ObjectWarning]()
    has_art = any(layer.element.tag in ("layer", "imagelayer") for layer in reader.layers)
    if has_art or any(obj.tile for obj in reader.objects):
        from game.files.tiled.art import paint_ground  # Pillow is slow to load

        picture, art_warnings = paint_ground(reader, resources)
    table = replace(reader.table, picture=picture)
    return TiledMap(
        reader, table, [*map(ObjectWarning, size_warnings), *reader.warnings, *art_warnings], left_out
    )
