"""Choosing the piece that an overlay is worked out for."""

from collections.abc import Iterator, Sequence
from itertools import chain

from game.engine.scene import active_pieces
from game.match.view import SideView


class OverlayPiece:
    """The piece that the overlay is about.

    It starts as the viewer's own, whenever the overlays are opened or another decision is asked. It changes
    to any piece that the mouse moves on to, and stays with that unless another is being given an order.
    """

    def __init__(self) -> None:
        self._occasion: object = None
        self._pointed: Sequence[str] = ()
        self._chosen: Sequence[str] = ()

    def update(self, view: SideView, is_open: bool, ordered: str, pointed: Sequence[str]) -> str:
        """Return the piece, or "" if there is none. `ordered` is the one that is being given an order."""
        if (occasion := (view.side, view.decision, is_open, ordered)) != self._occasion:
            self._occasion, self._chosen = occasion, ()
        elif pointed != self._pointed and (pointed or ordered):
            self._chosen = pointed
        self._pointed = pointed
        pieces = chain(self._chosen, [ordered], _own_pieces(view))
        return next((piece for piece in pieces if piece in view.scene.tokens), "")


def _own_pieces(view: SideView) -> Iterator[str]:
    """Yield the viewer's pieces: those that are acting, that may be picked, that are ready, and the rest.

    Of each sort, those on the table come first.
    """
    tokens, side = view.scene.tokens, view.deciding_side if view.side is None else view.side
    own = sorted((key for key in tokens if tokens[key].side == side), key=lambda key: tokens[key].at is None)
    picks_who_acts = view.prompt is not None and view.prompt.picks_who_acts
    pickable = {
        piece for option in view.options if picks_who_acts and option.verdict for piece in option.pieces
    }
    for wanted in (active_pieces(tokens), pickable, {key for key in own if not tokens[key].spent}, own):
        yield from (key for key in own if key in wanted)
