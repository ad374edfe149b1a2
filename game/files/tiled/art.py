"""Painting a map's tile layers, image layers and tile objects into one picture of its ground."""

import io
import math
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

from game.draw.art.land import GROUND_COLOURS
from game.errors import InputError
from game.files.tiled.documents import Layer, number
from game.files.tiled.map_reader import MapReader, ObjectWarning
from game.files.tiled.pictures import ImageLoader
from game.files.tiled.resources import Resources, Tile
from game.files.tiled.tile_data import cells_of
from game.table.measure import Point

MAX_TILES = 300_000  # in all the layers
MAX_LAYERS = 100

_LONGEST_SIDE = 2304  # pixels: 32 to an inch of a 72 inch table


def paint_ground(reader: MapReader, resources: Resources) -> tuple[bytes, list[ObjectWarning]]:
    """Return a JPEG of the map's art, or b"" if it has none, and a warning for what cannot be drawn."""
    painter = _Painter(reader, resources)
    layers = [layer for layer in reader.layers if layer.is_visible and painter.has_art(layer)]
    problems = [f"Only the first {MAX_LAYERS} layers of art are drawn"] if len(layers) > MAX_LAYERS else []
    for layer in layers[:MAX_LAYERS]:
        try:
            painter.paint(layer)
        except InputError as error:
            painter.problems[f"layer “{layer.name}”: {error}"] = None
    return painter.jpeg(), [
        ObjectWarning(f"Art is left out: {text}") for text in [*problems, *painter.problems][:20]
    ]


def as_jpeg(image: Image.Image, background: str) -> bytes:
    flat, data = Image.new("RGBA", image.size, background), io.BytesIO()
    flat.alpha_composite(image)
    flat.convert("RGB").save(data, "JPEG", quality=88)
    return data.getvalue()


class _Painter:
    """A canvas on which layers are painted in turn. A stamp is an image, with its place on the canvas."""

    def __init__(self, reader: MapReader, resources: Resources) -> None:
        self._reader, self._resources, self._pictures = reader, resources, ImageLoader(resources)
        self._map_size = reader.to_pixels((reader.table.width, reader.table.height))
        # Small tiles are enlarged here, where they stay crisp.
        self._zoom = (
            _LONGEST_SIDE / max(self._map_size)
            if max(self._map_size) > _LONGEST_SIDE
            else min(_LONGEST_SIDE // max(self._map_size), 4)
        )
        self._size = (
            max(round(self._map_size[0] * self._zoom), 1),
            max(round(self._map_size[1] * self._zoom), 1),
        )
        self._canvas: Image.Image | None = None
        self._tiles_left = MAX_TILES
        self._layers_with_tile_objects = {obj.layer.element for obj in reader.objects if obj.tile}
        self.problems: dict[str, None] = {}  # used as a set that keeps its order

    def has_art(self, layer: Layer) -> bool:
        return layer.element.tag in ("layer", "imagelayer") or layer.element in self._layers_with_tile_objects

    def jpeg(self) -> bytes:
        return (
            as_jpeg(self._canvas, GROUND_COLOURS[self._reader.table.ground].colour) if self._canvas else b""
        )

    def paint(self, layer: Layer) -> None:
        if layer.element.tag == "layer":
            stamps = self._tile_stamps(layer)
        elif layer.element.tag == "imagelayer":
            stamps = self._image_stamps(layer)
        else:
            stamps = self._object_stamps(layer)
        sheet = None
        for image, (x, y) in stamps:
            if -image.width < x < self._size[0] and -image.height < y < self._size[1]:
                sheet = sheet or Image.new("RGBA", self._size)
                sheet.alpha_composite(image, (max(x, 0), max(y, 0)), (max(-x, 0), max(-y, 0)))
        if sheet:
            sheet.putalpha(sheet.getchannel("A").point(lambda alpha: round(alpha * layer.opacity)))
            self._canvas = Image.alpha_composite(self._canvas, sheet) if self._canvas else sheet

    def _image_stamps(self, layer: Layer) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
        if (element := layer.element.find("image")) is not None and (source := element.get("source")):
            image = self._pictures.file(self._reader.document.resolve(source), element.get("trans"))
            origin = [
                offset + number(layer.element.get(axis, "0"), axis)
                for offset, axis in zip(layer.offset, "xy", strict=True)
            ]
            starts = [
                [start % step - step + i * step for i in range(int(min(extent // step + 2, 500)))]
                if layer.element.get(f"repeat{axis}") == "1"
                else [start]
                for axis, start, step, extent in zip("xy", origin, image.size, self._map_size, strict=True)
            ]
            scaled = self._scaled(image, image.size)
            yield from ((scaled, self._to_canvas((x, y))) for y in starts[1] for x in starts[0])

    def _tile_stamps(self, layer: Layer) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
        cells = cells_of(layer.element, self._tiles_left)
        self._tiles_left -= len(cells)
        tiles = {gid: tile for gid in {gid for *_, gid in cells} if (tile := self._tile(gid))}
        images = self._pictures.tiles(list(tiles.values()), self.problems)
        stamps = {
            gid: self._stamp(tiles[gid], image) for gid, image in zip(tiles, images, strict=True) if image
        }
        (width, height), (dx, dy) = self._reader.tile, layer.offset
        for column, row, gid in (cell for cell in cells if cell[2] in stamps):
            image, (x, y) = stamps[gid]
            yield image, self._to_canvas((column * width + dx + x, (row + 1) * height + dy + y))

    def _stamp(self, tile: Tile, image: Image.Image) -> tuple[Image.Image, Point]:
        """Return a tile as a tile layer draws it, and its top left corner from its cell's bottom left."""
        room = self._reader.tile if tile.tileset.root.get("tilerendersize") == "grid" else image.size
        (width, height), shift = _size_to_fill(room, image, tile), tile.tileset.shift
        x = (room[0] - width) / 2 + shift[0] * width / image.width
        y = -(room[1] + height) / 2 + shift[1] * height / image.height
        return self._scaled(image, (width, height)), (x, y)

    def _object_stamps(self, layer: Layer) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
        shown = [
            (obj.shape, obj.tile)
            for obj in self._reader.objects
            if obj.tile and obj.layer is layer and obj.is_visible
        ]
        if layer.element.get("draworder") != "index":
            shown.sort(key=lambda pair: pair[0].origin[1])
        for (shape, tile), image in zip(
            shown, self._pictures.tiles([tile for _, tile in shown], self.problems), strict=True
        ):
            if image:
                turned = self._scaled(image, _size_to_fill(shape.size, image, tile)).rotate(
                    -shape.rotation, Image.Resampling.BILINEAR, expand=True
                )
                x, y = self._to_canvas(shape.centre)
                yield turned, (x - turned.width // 2, y - turned.height // 2)

    def _tile(self, gid: int) -> Tile | None:
        try:
            return self._resources.tile(self._reader.document, gid)
        except InputError as error:
            self.problems[str(error).removeprefix("its ")] = None
            return None

    def _scaled(self, image: Image.Image, size: Point) -> Image.Image:
        width, height = (max(math.ceil(abs(side) * self._zoom), 1) for side in size)
        if width * height > 8 * _LONGEST_SIDE**2:
            raise InputError("a picture is far larger than the table")
        return image.resize(
            (width, height), Image.Resampling.NEAREST if width > image.width else Image.Resampling.BOX
        )

    def _to_canvas(self, point: Point) -> tuple[int, int]:
        return math.floor(point[0] * self._zoom), math.floor(point[1] * self._zoom)


def _size_to_fill(room: Point, image: Image.Image, tile: Tile) -> Point:
    """Return the size at which to draw a tile: all of the room, unless its tileset keeps its proportions."""
    if tile.tileset.root.get("fillmode") != "preserve-aspect-fit":
        return room
    scale = min(abs(room[0]) / image.width, abs(room[1]) / image.height)
    return image.width * scale, image.height * scale


def photo_for(reader: MapReader, path: Path) -> bytes:
    """Return a photo as a JPEG, stretched to the map's size in pixels, since Tiled cannot scale an image."""
    image = ImageOps.exif_transpose(ImageLoader(Resources()).open_image(path))
    width, height = (round(side) for side in reader.to_pixels((reader.table.width, reader.table.height)))
    if not 0 < width * height <= 8 * _LONGEST_SIDE**2:
        raise InputError(f"The map is {width}×{height} pixels, which a photo cannot be scaled to")
    return as_jpeg(image.convert("RGBA").resize((width, height), Image.Resampling.LANCZOS), "#ffffff")
