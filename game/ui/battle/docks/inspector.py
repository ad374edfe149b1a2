"""Which model's stat card is on show: the one that is pointed at, or else the one that is pinned."""

from collections.abc import Callable

from game.engine.scene import Scene, StatCard
from game.ui.by_identity import ByIdentity


class Inspector:
    """Follows the mouse from model to model. A pinned card stays, so that its words can be pointed at."""

    def __init__(self, card_of: Callable[[str], StatCard]) -> None:
        """`card_of` gives a piece's card, as it is in the scene that was last given to `point_at`."""
        self._card_of = card_of
        self.pointed: str | None = None
        self.pinned: str | None = None
        self._scene: Scene | None = None
        self._cached: tuple[str, ByIdentity, StatCard] | None = None

    @property
    def piece(self) -> str | None:
        return self.pointed or self.pinned

    @property
    def card(self) -> StatCard | None:
        if (piece := self.piece) is None:
            return None
        if self._cached is None or self._cached[:2] != (piece, ByIdentity(self._scene)):
            self._cached = piece, ByIdentity(self._scene), self._card_of(piece)
        return self._cached[2]

    def point_at(self, scene: Scene, pieces: tuple[str, ...]) -> None:
        """Note the pieces under the mouse. A mixture, such as a battlegroup, has no one card."""
        self._scene, tokens = scene, scene.tokens
        shown = [tokens[piece] for piece in pieces if piece in tokens]
        self.pointed = shown[0].id if len({token.art for token in shown}) == 1 else None
        if self.pinned not in tokens:
            self.pinned = None

    def pin(self, piece: str | None) -> None:
        """Pin a piece's card, or unpin it if it is pinned already."""
        self.pinned = None if piece == self.pinned else piece

    def unpin(self) -> None:
        self.pinned = None
