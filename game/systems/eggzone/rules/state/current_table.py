"""The table as a battle has left it, with a name for each garrison that tells it from the others."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import count

from game.records import replace
from game.systems.eggzone.rules.state.position import GARRISONS
from game.table.terrain import Piece, Table, TerrainKind, make_piece


@lru_cache(maxsize=8)
def current_table(
    table: Table, placed_pieces: tuple[Piece, ...], destroyed_garrisons: tuple[int, ...], ruin_height: float
) -> Table:
    """Return the table with the players' pieces added and the destroyed garrisons replaced.

    A destroyed building becomes an area garrison (8.4.1). Any other garrison is removed (8.5.12, 8.6.8), but
    leaves a piece with an empty outline, so that no index shifts. Pieces are named before any is destroyed,
    so that the loss of one does not renumber the others.
    """
    pieces = _with_distinct_names([*table.pieces, *placed_pieces])
    for i in destroyed_garrisons:
        old = pieces[i]
        if old.kind is TerrainKind.BUILDING:
            name = f"{old.name or 'Building'} ruins"
            if name.casefold() in (taken := {piece.name.casefold() for piece in pieces}):
                name = next(_numbered(name, taken))
            pieces[i] = make_piece(TerrainKind.AREA, old.outline, ruin_height, old.size, name)
        else:
            pieces[i] = Piece(TerrainKind.DIFFICULT, (), 0.0, old.size)
    return replace(table, pieces=tuple(pieces))


def _with_distinct_names(pieces: Sequence[Piece]) -> list[Piece]:
    """Return pieces with a number for each that a player could take for another, such as "Barricade 2".

    Those are the pieces that share a name, and the unnamed garrisons that are not the only one of their kind.
    """
    kinds = Counter(piece.kind for piece in pieces)
    names = Counter(piece.name.casefold() for piece in pieces)
    alike: dict[str, list[int]] = {}
    for i, piece in enumerate(pieces):
        if piece.name and names[piece.name.casefold()] > 1:
            alike.setdefault(piece.name.casefold(), []).append(i)
        elif not piece.name and piece.kind in GARRISONS and kinds[piece.kind] > 1:
            alike.setdefault(piece.noun, []).append(i)
    named = list(pieces)
    for group in alike.values():
        first = pieces[group[0]]
        for i, name in zip(group, _numbered(first.name or first.noun.capitalize(), names), strict=False):
            named[i] = replace(pieces[i], name=name)
    return named


def _numbered(name: str, taken: Container[str]) -> Iterator[str]:
    """Yield a name with each number after it, but for those that are `taken`, which are in lower case."""
    return (f"{name} {number}" for number in count(1) if f"{name} {number}".casefold() not in taken)
