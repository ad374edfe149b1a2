"""Loading the images that a map names, and cutting tiles from them."""

import os
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from PIL import Image, ImageColor

from game.errors import InputError
from game.files.tiled.documents import whole_number
from game.files.tiled.resources import Resources, Tile, Tileset

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")
MAX_PIXELS = 80_000_000  # in all of a map's images

_MOST_IN_A_SHEET = 100_000
_FLIPS = (
    (1 << 29, Image.Transpose.TRANSPOSE),
    (1 << 31, Image.Transpose.FLIP_LEFT_RIGHT),
    (1 << 30, Image.Transpose.FLIP_TOP_BOTTOM),
)


class ImageLoader:
    """A loader of one map's images, with a limit on their total size."""

    def __init__(self, resources: Resources) -> None:
        self._resources, self._pixels = resources, 0
        self._files: dict[Path, Image.Image] = {}

    def open_image(self, path: Path) -> Image.Image:
        self._resources.wanted.add(path)
        if not os.path.isfile(path):  # noqa: PTH113 - never raises
            raise InputError(f"{path} is missing")
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
                self._pixels += image.width * image.height
                if self._pixels > MAX_PIXELS:
                    raise InputError(
                        f"{path} takes the map's images over {MAX_PIXELS // 1_000_000} megapixels"
                    )
                return image.convert("RGBA")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise InputError(f"{path} is not a readable PNG, JPEG, WebP, BMP, GIF or TIFF") from error

    def file(self, path: Path, see_through: str | None = None) -> Image.Image:
        """Return an image, reading it only once. `see_through` is a colour to make transparent."""
        if path not in self._files:
            image = self.open_image(path)
            self._files[path] = _with_transparent_colour(image, see_through) if see_through else image
        return self._files[path]

    def tiles(self, tiles: Sequence[Tile], problems: dict[str, None]) -> list[Image.Image | None]:
        """Return each tile's image, or None if it cannot be loaded. The reasons are added to `problems`."""
        cut: dict[tuple[Element, int], Image.Image | None] = {}
        for tileset in {tile.tileset.root: tile.tileset for tile in tiles}.values():
            indices = sorted({tile.index for tile in tiles if tile.tileset.root is tileset.root})
            try:
                images = self._cut_tiles(tileset, indices, problems)
                cut |= {(tileset.root, index): image for index, image in zip(indices, images, strict=True)}
            except InputError as error:
                problems[str(error)] = None
        return [
            _flipped(image, tile.flips) if (image := cut.get((tile.tileset.root, tile.index))) else None
            for tile in tiles
        ]

    def _cut_tiles(
        self, tileset: Tileset, indices: list[int], problems: dict[str, None]
    ) -> list[Image.Image | None]:
        if (element := tileset.root.find("image")) is None:
            return [self._tile_from_collection(Tile(tileset, index, 0), problems) for index in indices]
        sheet = self.file(tileset.resolve(element.get("source", "")), element.get("trans"))
        defaults = {"tilewidth": None, "tileheight": None, "margin": "0", "spacing": "0"}
        grid = {
            key: whole_number(tileset.root.get(key, default), f"the tileset's {key}")
            for key, default in defaults.items()
        }
        if not 0 < sheet.width * sheet.height <= grid["tilewidth"] * grid["tileheight"] * _MOST_IN_A_SHEET:
            raise InputError(f"{element.get('source')} has over {_MOST_IN_A_SHEET:,} tiles")
        images = _cut_with_pytmx(sheet, grid, indices)
        if None in images:
            problems[f"some tiles lie beyond the end of {element.get('source')}"] = None
        return images

    def _tile_from_collection(self, tile: Tile, problems: dict[str, None]) -> Image.Image | None:
        """Return the image of a tile whose tileset is a collection of images, and not one sheet."""
        try:
            if (element := tile.element.find("image")) is None:
                return None
            image = self.file(tile.tileset.resolve(element.get("source", "")), element.get("trans"))
            defaults = {"x": 0, "y": 0, "width": image.width, "height": image.height}
            x, y, width, height = (
                whole_number(tile.element.get(key, str(default)), key) for key, default in defaults.items()
            )
            box = (
                min(x, image.width - 1),
                min(y, image.height - 1),
                min(x + width, image.width),
                min(y + height, image.height),
            )
            return image.crop(box) if width and height else image
        except InputError as error:
            problems[str(error)] = None
            return None


def _cut_with_pytmx(sheet: Image.Image, grid: dict[str, int], indices: list[int]) -> list[Image.Image | None]:
    """Cut tiles from a sheet, by giving pytmx a map of one tileset and one row, which it cannot misread."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx  # which loads pygame

    def loader(*_: Any, **__: Any) -> Callable[[tuple[int, int, int, int], object], Image.Image]:
        return lambda rect, _: sheet.crop((rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]))

    row = {"width": str(len(indices)), "height": "1"}
    root = Element("map", row, tilewidth="1", tileheight="1")
    tileset = SubElement(root, "tileset", {key: str(value) for key, value in grid.items()}, firstgid="1")
    # pytmx adds the margin to the sheet's size, where Tiled takes it off.
    SubElement(
        tileset,
        "image",
        source="sheet",
        width=str(sheet.width - grid["margin"]),
        height=str(sheet.height - grid["margin"]),
    )
    SubElement(SubElement(root, "layer", row, name="row"), "data", encoding="csv").text = ",".join(
        str(index + 1) for index in indices
    )
    tiled = pytmx.TiledMap(image_loader=loader, load_all=False)
    tiled.filename = ""
    tiled.parse_xml(root)
    return [tiled.get_tile_image(column, 0, 0) for column in range(len(indices))]


def _flipped(image: Image.Image, flips: int) -> Image.Image:
    for bit, way in _FLIPS:
        image = image.transpose(way) if flips & bit else image
    return image


def _with_transparent_colour(image: Image.Image, colour: str) -> Image.Image:
    try:
        key = ImageColor.getrgb(f"#{colour.lstrip('#')}")[:3]
    except ValueError:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == key).all(axis=2), 3] = 0
    return Image.fromarray(pixels)
