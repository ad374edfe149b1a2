"""Reading a tile layer's cells, in any encoding. pytmx lacks zstd and chunks, and unpacks without a limit."""

import base64
import zlib
from xml.etree.ElementTree import Element

import numpy as np
import zstandard

from game.errors import InputError
from game.files.tiled.documents import number, whole_number

MAX_CELLS = 1_000_000  # in a layer, empty ones too


def cells_of(layer: Element, most: int) -> list[tuple[int, int, int]]:
    """Return the column, row and tile id of each cell that is not empty. More than `most` is an error."""
    data, cells, left = layer.find("data"), list[tuple[int, int, int]](), MAX_CELLS
    for block in [] if data is None else data.findall("chunk") or [data]:
        frame = layer if block is data else block
        x, y = (int(number(frame.get(axis, "0"), axis)) for axis in "xy")
        width, height = (whole_number(frame.get(side), side) for side in ("width", "height"))
        if (left := left - width * height) < 0:
            raise InputError(f"it has more than {MAX_CELLS:,} cells")
        gids = _decode_tile_ids(block, {} if data is None else data.attrib, width * height)
        if len(gids) < width * height:
            raise InputError("its tiles are cut short")
        cells += [(x + i % width, y + i // width, gid) for i, gid in enumerate(gids) if gid]
        if len(cells) > most:
            raise InputError("the map has too many tiles to draw")
    return cells


def _decode_tile_ids(block: Element, style: dict[str, str], count: int) -> list[int]:
    text, compression = "".join(block.itertext()).strip(), style.get("compression", "")
    try:
        if not count or "encoding" not in style:
            return [int(tile.get("gid", "0")) for tile in block.findall("tile")[:count]]
        if style["encoding"] == "csv":
            return [int(gid) for gid in text.split(",", count)[:count] if gid.strip()]
        data = base64.b64decode(text)
        if compression == "zstd":
            data = zstandard.ZstdDecompressor().stream_reader(data).read(4 * count)
        elif compression:
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, 4 * count)  # zlib or gzip
        return list(map(int, np.frombuffer(data[: 4 * count], "<u4").tolist()))
    except (ValueError, zlib.error, zstandard.ZstdError) as error:
        raise InputError(f"its tiles are damaged: {error}") from error
