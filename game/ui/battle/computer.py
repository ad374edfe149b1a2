"""The pace of the computer's play: it shows what it means to do for a moment, and then does it."""

from game.match.computer import Importance
from game.match.match import Match
from game.ui.battle.animation.playback import Pause
from game.ui.battle.tools.base import BattleTool
from game.ui.screen import Host
from game.ui.widgets import Action

# Seconds for which an intention is shown, at the normal speed.
_INTENTION_SECONDS = {Importance.PLAN: 1.0, Importance.CHOICE: 0.7, Importance.MINOR: 0.2}
_CARD_SECONDS = 1.5  # extra time to read about a card that it has played


class ComputerPacer:
    """Waits for each of the computer's decisions, shows it on the table, and then calls `play_turn`."""

    def __init__(self, host: Host, match: Match, play_turn: Action) -> None:
        self._host, self._match, self._play_turn = host, match, play_turn
        self.is_paused = False
        self.start_turn(BattleTool())

    @property
    def is_busy(self) -> bool:
        turn = self._match.computer_turn
        if turn is None or turn.error:
            return False
        return turn.is_thinking or self._is_hurried or not self.is_paused

    def start_turn(self, tool: BattleTool) -> None:
        """Begin on a new decision. If it is the computer's, its intention will be shown through the tool."""
        self._tool, self._pause = tool, Pause(0)
        self._is_hurried = False

    def tick(self, seconds: float) -> None:
        if (turn := self._match.computer_turn) is None:
            return
        if intention := turn.poll():
            self._tool.ghosts, self._tool.preview = intention.routes, intention.preview
            self._pause = Pause(
                _INTENTION_SECONDS[intention.importance] + (_CARD_SECONDS if turn.news else 0)
            )
        if turn.intention and self._tick_pause(seconds):
            self.play_now()

    def hurry(self) -> None:
        """Cut the wait short. While the computer is paused, this makes it take a single step."""
        self._is_hurried = True

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused

    def play_now(self) -> None:
        """Give the computer's answer without waiting."""
        self._play_turn()

    def _tick_pause(self, seconds: float) -> bool:
        """Let some time pass, and return whether the computer has waited long enough."""
        speed = self._host.settings.animation
        return self._is_hurried or (not self.is_paused and self._pause.tick(seconds, speed))
