"""What an interior board's map adds: airlocks, and the everyday words for a ship's fittings."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence

import shapely

from game.errors import InputError
from game.files.tiled.objects import MapObject
from game.records import replace
from game.table.rooms import CRACK, WALLS
from game.table.terrain import Access, Piece, TerrainKind, footprint, outline_of

YES, NO = ("true", "yes", "1"), ("false", "no", "0")
AIRLOCKS = "airlock", "airlocks"
DECKS = "deck", "ship", "interior", "indoors"

_FITTINGS = {
    word + ending: kind
    for kind, words in {
        TerrainKind.AIRLOCK: ("airlock", "air lock", "door", "blast door", "hatch", "hatche"),
        TerrainKind.WALL: ("wall", "bulkhead"),
        TerrainKind.SCATTERED: ("crate",),
        TerrainKind.AREA: ("machine", "machinery"),
    }.items()
    for word in words
    for ending in ("", "s")
}
_ACCESS = {"unlocked": Access.ACCESSIBLE, "lock": Access.LOCKED, "control": Access.CONTROLLED} | {
    word: access for access in Access for word in (access.value, access.value[0])
}


def with_interior_class(obj: MapObject) -> MapObject:
    """Return an object with any everyday word for its class, such as "door", replaced by the game's.

    This is only for interiors. On any other map a door is scenery, which must not turn it into a ship.
    """
    kind = _FITTINGS.get(obj.kind.replace("_", " ").replace("-", " "), obj.kind)
    return obj if kind == obj.kind else dataclasses.replace(obj, class_name=kind)


def with_doorways(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Yield the pieces, with a gap cut in a wall for each airlock whose middle is on it.

    That may leave a wall in several parts.
    """
    walls = shapely.union_all([footprint(piece.outline) for piece in pieces if piece.kind in WALLS])
    airlocks = (footprint(piece.outline) for piece in pieces if piece.kind is TerrainKind.AIRLOCK)
    cuts = shapely.union_all([airlock for airlock in airlocks if walls.intersects(airlock.centroid)])
    for piece in pieces:
        if piece.kind not in WALLS or not ((shape := footprint(piece.outline)) & cuts).area:
            yield piece
            continue
        # Shrinking it and growing it back drops any skin that a slightly thinner airlock leaves.
        rest = (shape - cuts).buffer(-CRACK / 2, join_style="mitre").buffer(CRACK / 2, join_style="mitre")
        for part in shapely.get_parts(rest) if rest.area else ():
            yield replace(piece, outline=tuple((round(x, 6), round(y, 6)) for x, y in outline_of(part)))


def as_airlock(piece: Piece, properties: Mapping[str, str]) -> Piece:
    """Return a piece with the access, and the open or closed start, that its properties give."""
    usual = Access.LOCKED if properties.get("locked", "").lower() in YES else Access.ACCESSIBLE
    if (access := properties.get("access", usual).lower()) not in _ACCESS:
        raise InputError(f"access is “{access:.40}”, and must be accessible, locked or controlled")
    if (position := properties.get("open", "no").lower()) not in (*YES, *NO, "open", "closed"):
        raise InputError(f"open is “{position:.40}”, and must be true or false")
    return replace(piece, access=_ACCESS[access], starts_open=position in (*YES, "open"))
