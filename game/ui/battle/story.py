"""Which parts of the story are on show in a battle: the hand-over's recap and the card that ends a turn."""

from game.engine.story.recap import Recap
from game.engine.story.turn_report import TurnReport
from game.match.match import Match
from game.ui.battle.animation.animator import Animator
from game.ui.battle.animation.playback import Pause
from game.ui.battle.tools.base import BattleTool
from game.ui.battle.tools.order import OrderTool

_READING_SECONDS = 4.0  # how long the computer leaves the table alone after a turn's card comes up
_ALONE_SECONDS = 2.0  # how long that card is up before the new turn's first roll


class StoryController:
    """Shows the recap and the turn's card while they are due, unless the player has closed them."""

    def __init__(self, match: Match, animator: Animator) -> None:
        self._match, self._animator = match, animator
        self._recap: Recap | None = None
        self._report: TurnReport | None = None
        self._closed_recap: Recap | None = None
        self._seen_recap: Recap | None = None
        self._before_new_turn = Pause(0)
        self._is_report_closed = self._is_report_seen = False
        self._reading_left = 0.0
        self._tool = BattleTool()
        self._first_draft: object = None

    def start_decision(self, tool: BattleTool) -> None:
        """Look up what is due at a new decision, whose answer will be drafted with a tool."""
        self._is_report_seen = self._is_report_seen or self.turn_report is not None
        self._tool, self._first_draft = tool, _draft_of(tool)
        report = self._match.chronicle.turn_report()
        if report is not self._report:
            self._report, self._reading_left = report, _READING_SECONDS
            self._is_report_closed = self._is_report_seen = False
            self._before_new_turn = Pause(_ALONE_SECONDS)
        self._recap = self._match.chronicle.recap() if self._match.view.decision else None

    @property
    def recap(self) -> Recap | None:
        """What the other side has just done, once that has been animated and until a draft is begun.

        Once anything has taken it away, it does not come back.
        """
        is_animating = self._animator.playback is not None
        if _draft_of(self._tool) != self._first_draft or (is_animating and self._recap == self._seen_recap):
            self.close_recap()
        if is_animating or self._recap in (None, self._closed_recap):
            return None
        self._seen_recap = self._recap
        return self._recap

    @property
    def turn_report(self) -> TurnReport | None:
        """The report on the last turn, once the end of that has been animated."""
        if self._report is None or self._is_report_closed:
            return None
        playback = self._animator.playback
        is_early = playback and playback.scene.turn <= self._report.number and not self._is_report_seen
        return None if is_early else self._report

    def close_recap(self) -> None:
        self._closed_recap = self._recap or self._closed_recap

    def close_turn_report(self) -> None:
        self._is_report_closed = True

    def hold_new_turn(self, seconds: float) -> bool:
        """Count down the time that a turn's card has to itself, and return whether the animation waits."""
        event = self._animator.playback.event if self._animator.playback else None
        if not (event and event.opens_turn and self.turn_report):
            return False
        return not self._before_new_turn.tick(seconds, self._animator.speed)

    def wait_for_reader(self, seconds: float) -> bool:
        """Count down the time for reading a turn's card, and return whether the computer must wait for it.

        It need wait only before it moves or shoots, since nothing else that it does takes the card away.
        """
        if self.turn_report is None:
            return False
        self._reading_left = max(self._reading_left - seconds, 0.0)
        view = self._match.view
        return self._reading_left > 0 and bool(view.moving or view.scene.sides[view.deciding_side].acting)

    def stop_waiting(self) -> None:
        self._reading_left = 0.0


def _draft_of(tool: BattleTool) -> object:
    if isinstance(tool, OrderTool):
        return tool.subject, tool.draft.is_touched
    return tool.ghosts, [offer.answer for offer in tool.offers]
