"""What an interior board's map adds: airlocks, and the everyday words for a ship's fittings."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence

import shapely

from game.errors import InputError
from game.files.tiled.objects import MapObject
from game.records import replace
from game.table.rooms import CRACK, WALLS
from game.table.terrain import Access, Kind, Piece, footprint, outline_of

YES, NO = ("true", "yes", "1"), ("false", "no", "0")
AIRLOCKS = "airlock", "airlocks"
DECKS = "deck", "ship", "interior", "indoors"

_FITTINGS = {
    word + ending: kind
    for kind, words in {
        Kind.AIRLOCK: ("airlock", "air lock", "door", "blast door", "hatch", "hatche"),
        Kind.WALL: ("wall", "bulkhead"),
        Kind.SCATTERED: ("crate",),
        Kind.AREA: ("machine", "machinery"),
    }.items()
    for word in words
    for ending in ("", "s")
}
_ACCESS = {"unlocked": Access.ACCESSIBLE, "lock": Access.LOCKED, "control": Access.CONTROLLED} | {
    word: access for access in Access for word in (access.value, access.value[0])
}


def as_fitting(own: MapObject) -> MapObject:
    """Only indoors: on any other map a door is scenery, which must not turn it into a ship."""
    kind = _FITTINGS.get(own.kind.replace("_", " ").replace("-", " "), own.kind)
    return own if kind == own.kind else dataclasses.replace(own, own_class=kind)


def with_doorways(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """An airlock whose middle is on a wall cuts its own way through, which may leave the wall in parts."""
    walls = shapely.union_all([footprint(own.outline) for own in pieces if own.kind in WALLS])
    airlocks = (footprint(own.outline) for own in pieces if own.kind is Kind.AIRLOCK)
    cuts = shapely.union_all([own for own in airlocks if walls.intersects(own.centroid)])
    for piece in pieces:
        if piece.kind not in WALLS or not ((shape := footprint(piece.outline)) & cuts).area:
            yield piece
            continue
        # Shrinking it and growing it back drops any skin that a slightly thinner airlock leaves.
        rest = (shape - cuts).buffer(-CRACK / 2, join_style="mitre").buffer(CRACK / 2, join_style="mitre")
        for part in shapely.get_parts(rest) if rest.area else ():
            yield replace(piece, outline=tuple((round(x, 6), round(y, 6)) for x, y in outline_of(part)))


def as_airlock(piece: Piece, properties: Mapping[str, str]) -> Piece:
    usual = Access.LOCKED if properties.get("locked", "").lower() in YES else Access.ACCESSIBLE
    if (access := properties.get("access", usual).lower()) not in _ACCESS:
        raise InputError(f"access is “{access:.40}”, and must be accessible, locked or controlled")
    if (position := properties.get("open", "no").lower()) not in (*YES, *NO, "open", "closed"):
        raise InputError(f"open is “{position:.40}”, and must be true or false")
    return replace(piece, access=_ACCESS[access], starts_open=position in (*YES, "open"))
