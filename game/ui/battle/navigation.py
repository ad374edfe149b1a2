"""The other screens that a battle opens. Only these are given the whole game, secrets and all."""

from collections.abc import Callable

from game.engine.replay import Replay
from game.match.match import Match
from game.ui.replay.screen import ReplayScreen
from game.ui.screen import Host
from game.ui.screens.result import ResultScreen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.saves import LoadScreen, SaveDialog
from game.ui.screens.score import ScoreScreen
from game.ui.story.briefing import BriefingScreen
from game.ui.system_screens import BattleLink


class Navigator:
    """Opens a screen on top of the battle."""

    def __init__(self, host: Host, match: Match, report: Callable[[str], None]) -> None:
        """`report` shows some news in the prompt bar."""
        self._host, self._match, self._report = host, match, report

    def open_rule(self, number: str = "") -> None:
        self._host.push(RulesScreen(self._host, self._match.view.ruleset.name, number))

    def show_briefing(self, is_opening: bool = False) -> None:
        self._host.push(BriefingScreen(self._host, self._match.view, self._match.players, is_opening))

    def show_score(self) -> None:
        self._host.push(ScoreScreen(self._host, self._match.view.scene, self.open_rule))

    def show_result(self) -> None:
        self._host.push(ResultScreen(self._host, self._match.whole_game()))

    def show_replay(self) -> None:
        replay = Replay(self._match.whole_game())
        self._host.push(ReplayScreen(self._host, replay, replay.last))

    def offer_to_save(self) -> None:
        self._host.push(SaveDialog(self._host, self._match.whole_game(), self._report))

    def offer_to_load(self) -> None:
        self._host.push(LoadScreen(self._host, self._match.autosave))

    def follow_link(self, link: BattleLink) -> None:
        """Open a screen that the game's system has added to the top bar."""
        link.open(self._host, self._match.whole_game())
