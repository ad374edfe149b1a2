"""Whether the player is only watching, so that the panels for deciding can step aside."""

from game.ui.battle.animation.playback import Playback
from game.ui.battle.animation.timing import SPEEDS, timing_of
from game.ui.battle.session import BattleSession

_BRIEF_SECONDS = 1.2  # the panels stay through a shorter animation, since they would only blink


class Watching:
    """Tells when the panels step aside: for a long animation, and for the whole of the computer's run."""

    def __init__(self, session: BattleSession) -> None:
        self._session = session
        self._playback: Playback | None = None  # the last one that was timed
        self.is_on = False

    def update(self) -> None:
        session, playback = self._session, self._session.playback
        if session.hand.is_screen_up:
            self.is_on = False
        elif playback is None:
            self.is_on = self._is_computer_playing
        elif playback is not self._playback:
            seconds = sum(timing_of(event).total for event in playback.waiting)
            is_long = seconds > _BRIEF_SECONDS * SPEEDS.get(session.host.settings.animation, 1)
            self.is_on = self.is_on or is_long or self._is_computer_playing
        self._playback = playback

    @property
    def _is_computer_playing(self) -> bool:
        session, turn = self._session, self._session.match.computer_turn
        is_held = session.computer.is_paused or session.instruments.current is not None
        return turn is not None and not turn.error and not is_held
