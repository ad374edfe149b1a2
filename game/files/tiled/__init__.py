"""Tables from Tiled's maps."""

import re
from dataclasses import dataclass
from pathlib import Path

from game.errors import InputError
from game.files.reading import read_text
from game.files.tiled.documents import read_document
from game.files.tiled.infinite import with_room_for_all
from game.files.tiled.resources import Document, Resources
from game.files.tiled.survey import Notice, Survey
from game.records import replace
from game.table.terrain import Table

SUFFIXES = (".tmx", ".tmj")
PHOTO_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff")


@dataclass(frozen=True)
class TiledMap:
    survey: Survey
    table: Table  # with its art
    notices: list[Notice]
    left_out: list[str]  # of a JSON map, which a .tmx saved from it would lack


def is_map(path: Path) -> bool:
    """As against a save, which is JSON too."""
    try:
        return bool(re.search(r'"(tilewidth|pixels_per_grid)"', read_text(path)))
    except InputError:
        return False


def read_table(path: Path) -> Table:
    return read_map(path).table


def read_map(path: Path, resources: Resources | None = None) -> TiledMap:
    root, left_out = read_document(path, "map")
    try:
        return map_of(Document(root, path), left_out, resources)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def map_of(document: Document, left_out: list[str], resources: Resources | None = None) -> TiledMap:
    resources = resources or Resources()
    document, resized = with_room_for_all(document, resources)
    survey, picture, troubles = Survey(document, resources), b"", list[Notice]()
    has_art = any(own.element.tag in ("layer", "imagelayer") for own in survey.layers)
    if has_art or any(own.tile for own in survey.objects):
        from game.files.tiled.art import paint_ground  # Pillow is slow to load

        picture, troubles = paint_ground(survey, resources)
    table = replace(survey.table, picture=picture)
    return TiledMap(survey, table, [*map(Notice, resized), *survey.notices, *troubles], left_out)
