"""Turning a player's cards face up and face down on the screen."""

from collections.abc import Callable

from game.match.match import Match
from game.ui.battle.animation.animator import Animator


class HandCover:
    """Keeps the cards face down, except while their holder is looking at them."""

    def __init__(self, match: Match, animator: Animator, is_typing_dice: Callable[[], bool]) -> None:
        self._match, self._animator, self._is_typing_dice = match, animator, is_typing_dice
        self._face_up_side: int | None = None  # the side that is looking at its cards

    @property
    def is_open(self) -> bool:
        """Whether cards are laid out face up over the table."""
        return self._face_up_side is not None and bool(self._match.view.hand) and not self._animator.playback

    def show(self, is_face_up: bool) -> None:
        """Turn the cards face up or face down. They stay down while the dice tray is in their place."""
        self._face_up_side = self._match.view.side if is_face_up and not self._is_typing_dice() else None

    def hide(self) -> None:
        self._face_up_side = None

    def toggle(self) -> None:
        self.show(self._face_up_side is None)

    def start_decision(self) -> None:
        """Turn the cards face down, unless the same side is being asked about its cards again."""
        view = self._match.view
        self.show(self._face_up_side == view.deciding_side and any(option.card for option in view.options))
