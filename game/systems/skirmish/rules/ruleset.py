"""The base ruleset of the skirmish games: running each phase, ending the game, conceding and the referee."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence

from game.engine.answers import Route
from game.engine.edits import Change
from game.engine.events import Event
from game.engine.ruleset import Call, Play, Ruleset, SetupT, StateT
from game.engine.scene import Outcome
from game.engine.sides import CONCESSIONS, endings
from game.engine.verdict import Verdict
from game.systems.skirmish.rules.queries import victory
from game.systems.skirmish.rules.state.battle import P
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.steps import referee
from game.table.measure import Point

Steps = Mapping[str, Callable[[Play[P]], Awaitable[None]]]
"""The step that plays each phase of a game."""


class SkirmishRuleset(Ruleset[P, SetupT, StateT]):
    """The base class of each skirmish game's ruleset.

    A game fills in `steps`, and this class runs the step for the current phase until the game is over.
    """

    steps: Steps[P]

    @abstractmethod
    def check_place(self, now: P, model: ModelId, at: Point, /) -> Verdict:
        """Check that a model could physically stand at a point, for the referee's moves."""

    async def step(self, play: Play[P]) -> None:
        if play.now.is_wiped_out:
            play.now = play.now.ended()
        else:
            await self.steps[play.now.state.phase](play)
        self._log_outcome(play)

    def outcome(self, now: P) -> Outcome | None:
        return victory.outcome(now)

    def calls(self, now: P) -> list[Call]:
        return endings(now)

    def make_call(self, play: Play[P], call: str) -> None:
        play.now = play.now.ended(CONCESSIONS.get(call))
        self._log_outcome(play)

    def check_change(self, now: P, change: Change) -> Verdict:
        return referee.check(now, change, self.check_place)

    def make_change(self, play: Play[P], change: Change) -> None:
        referee.overrule(play, change)

    def imagine(self, now: P, routes: Sequence[Route]) -> P:
        return now.after_moving(routes)

    def _log_outcome(self, play: Play[P]) -> None:
        if ended := self.outcome(play.now):
            play.log(Event(f"{ended.headline}. {ended.reason}", play.now.RULES.winning, ended.winner))
