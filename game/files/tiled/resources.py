"""The tilesets and templates that a map refers to. Each is read once, and only if it is needed."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from game.errors import InputError
from game.files.reading import MAX_BYTES
from game.files.tiled.documents import number, read_document, whole_number
from game.table.measure import Point

MAX_FILES = 500
TILE_ID = 0x0FFFFFFF  # the bits above say how the tile is flipped

_ANCHORS = {"left": 0.0, "right": 1.0, "top": 0.0, "bottom": 1.0}


@dataclass(frozen=True)
class TiledDocument:
    """The root of a Tiled file, with the path that it was read from."""

    root: Element
    path: Path

    def resolve(self, source: str) -> Path:
        """Return the path of a file that this one refers to."""
        return Path(os.path.normpath(self.path.parent / source.replace("\\", "/").replace("\0", "")))


@dataclass(frozen=True)
class Tileset(TiledDocument):
    """A tileset, whether it has a file to itself or is embedded in a map."""

    @cached_property
    def tiles(self) -> dict[int, Element]:
        return {whole_number(tile.get("id"), "a tile's id"): tile for tile in self.root.findall("tile")}

    @cached_property
    def shift(self) -> Point:
        """How far, in pixels, its tiles are drawn from their place."""
        offset = self.root.find("tileoffset")
        x, y = (0 if offset is None else number(offset.get(axis, "0"), "tileoffset") for axis in "xy")
        return x, y


@dataclass(frozen=True)
class Tile:
    """One tile of a tileset, with the bits that say how it is flipped."""

    tileset: Tileset
    index: int
    flips: int

    @property
    def element(self) -> Element:
        return self.tileset.tiles.get(self.index, Element("tile"))

    @property
    def size(self) -> Point:
        image = self.element.find("image")
        attributes = {} if image is None else image.attrib | self.element.attrib
        width, height = (
            max(number(attributes.get(side) or self.tileset.root.get(f"tile{side}"), f"its tile's {side}"), 1)
            for side in ("width", "height")
        )
        return width, height

    @property
    def anchor(self) -> Point:
        """Where an object's origin lies within the tile, as fractions of its size."""
        alignment = self.tileset.root.get("objectalignment", "unspecified").replace(
            "unspecified", "bottomleft"
        )
        x, y = (
            next((_ANCHORS[side] for side in sides if side in alignment), 0.5)
            for sides in (("left", "right"), ("top", "bottom"))
        )
        return x - self.tileset.shift[0] / self.size[0], y - self.tileset.shift[1] / self.size[1]


@dataclass
class Resources:
    """A cache of the files that one map refers to, with limits on their number and size."""

    wanted: set[Path] = field(default_factory=set)  # every file asked for, even if it is missing
    _read: dict[tuple[Path, str], Element | InputError] = field(default_factory=dict)
    _tilesets: dict[Element, Tileset] = field(default_factory=dict)
    _ranges: dict[Element, list[tuple[int, Element]]] = field(default_factory=dict)
    _bytes: int = 0

    def template(self, user: TiledDocument, source: str) -> TiledDocument:
        """Return the template to which the file `user` refers."""
        return TiledDocument(self._root(path := user.resolve(source), "template"), path)

    def tile(self, user: TiledDocument, gid: int) -> Tile:
        """Return the tile that has a global id in the file `user`."""
        if user.root not in self._ranges:
            found = [
                (whole_number(element.get("firstgid"), "a tileset's firstgid"), element)
                for element in user.root.findall("tileset")
            ]
            self._ranges[user.root] = sorted(found, key=lambda pair: -pair[0])
            if len(found) > MAX_FILES:
                raise InputError(f"more than {MAX_FILES} tilesets")
        for first, element in self._ranges[user.root]:
            if first <= gid & TILE_ID:
                return Tile(self._tileset(user, element), (gid & TILE_ID) - first, gid & ~TILE_ID)
        raise InputError(f"its tile, {gid & TILE_ID}, is in no tileset")

    def _tileset(self, user: TiledDocument, element: Element) -> Tileset:
        if element not in self._tilesets:
            path = user.resolve(source) if (source := element.get("source")) else user.path
            self._tilesets[element] = Tileset(self._root(path, "tileset") if source else element, path)
        return self._tilesets[element]

    def _root(self, path: Path, tag: str) -> Element:
        if (path, tag) not in self._read:
            self.wanted.add(path)
            try:
                if not os.path.isfile(path):  # noqa: PTH113 - never raises
                    raise InputError(f"its {tag}, {path}, is missing")
                self._bytes += path.stat().st_size
                if len(self._read) >= MAX_FILES or self._bytes > MAX_BYTES:
                    raise InputError(
                        f"too many tilesets and templates (over {MAX_FILES}, or {MAX_BYTES // 1_000_000} MB)"
                    )
                self._read[path, tag] = read_document(path, tag)[0]
            except InputError as error:
                self._read[path, tag] = error
        if isinstance(found := self._read[path, tag], InputError):
            raise InputError(str(found))
        return found
