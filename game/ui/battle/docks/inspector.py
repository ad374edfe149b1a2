"""Which model's stat card is on show: the one that is pointed at, or else the one that is pinned."""

from game.engine.scene import StatCard
from game.ui.battle.session import BattleSession
from game.ui.by_identity import ByIdentity


class Inspector:
    """Follows the mouse from model to model. A pinned card stays, so that its words can be pointed at."""

    def __init__(self, session: BattleSession) -> None:
        self._session = session
        self.pointed: str | None = None
        self.pinned: str | None = None
        self._cached: tuple[str, ByIdentity, StatCard] | None = None

    @property
    def piece(self) -> str | None:
        return self.pointed or self.pinned

    @property
    def card(self) -> StatCard | None:
        view, piece = self._session.view, self.piece
        if piece is None:
            return None
        if self._cached is None or self._cached[:2] != (piece, ByIdentity(view.scene)):
            self._cached = piece, ByIdentity(view.scene), view.ruleset.card(view.now, piece)
        return self._cached[2]

    def point_at(self, pieces: tuple[str, ...]) -> None:
        """Note the pieces under the mouse. A mixture, such as a battlegroup, has no one card."""
        tokens = self._session.scene.tokens
        shown = [tokens[piece] for piece in pieces if piece in tokens]
        self.pointed = shown[0].id if len({token.art for token in shown}) == 1 else None
        if self.pinned not in tokens:
            self.pinned = None

    def toggle_pin(self) -> None:
        """Pin the card of the model that is pointed at, or else of the one that is acting, or unpin it."""
        self.pin(self.piece or self.acting_piece)

    def pin(self, piece: str | None) -> None:
        """Pin a piece's card, or unpin it if it is pinned already."""
        self.pinned = None if piece == self.pinned else piece

    def unpin(self) -> None:
        self.pinned = None

    @property
    def acting_piece(self) -> str | None:
        view = self._session.view
        active = (key for key, token in view.scene.tokens.items() if token.active)
        return next((piece for piece in (*view.moving, *active) if piece in view.scene.tokens), None)
