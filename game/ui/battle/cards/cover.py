"""Turning a player's cards face up and face down on the screen."""

from collections.abc import Callable

from game.match.match import Match
from game.ui.battle.animation.animator import Animator


class HandCover:
    """Keeps the cards face down, except while their holder is looking at them.

    Against the computer, they turn up by themselves for the card screen.
    """

    def __init__(self, match: Match, animator: Animator, is_typing_dice: Callable[[], bool]) -> None:
        self._match, self._animator, self._is_typing_dice = match, animator, is_typing_dice
        self._face_up_side: int | None = None  # the side that is looking at its cards
        self._screen_side: int | None = None  # the side whose card screen it was at the last decision

    @property
    def is_open(self) -> bool:
        """Whether cards are laid out face up over the table. On the card screen, they outlast animations."""
        if self._face_up_side is None:
            return False
        return self._screen_side is not None or (bool(self._match.view.hand) and not self._animator.playback)

    @property
    def is_screen_up(self) -> bool:
        """Whether the cards are face up for the card screen, and not just being looked at."""
        return self._face_up_side is not None and self._screen_side is not None

    def show(self, is_face_up: bool) -> None:
        """Turn the cards face up or face down. They stay down while the dice tray is in their place."""
        self._face_up_side = self._match.view.side if is_face_up and not self._is_typing_dice() else None

    def show_for_hint(self, is_about_a_card: bool) -> None:
        self.show(is_about_a_card or self.is_screen_up)

    def hide(self) -> None:
        self._face_up_side = None

    def start_decision(self) -> None:
        """Turn the cards face down, unless the same side is still busy with them."""
        view, earlier = self._match.view, self._screen_side
        self._screen_side = view.side if self._match.card_time else None
        was_up = self._face_up_side == view.side
        if self._screen_side is None:
            self.show(was_up and earlier is None and any(option.card for option in view.options))
        elif self._screen_side == earlier:
            self.show(was_up)
        else:
            self.show(not self._match.is_hotseat)
