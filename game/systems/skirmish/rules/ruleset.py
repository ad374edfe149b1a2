"""All of a ruleset that the skirmishes do alike: the score, the ending, conceding and the referee."""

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


class Skirmish(Ruleset[P, SetupT, StateT]):
    steps: Steps[P]

    @abstractmethod
    def check_place(self, now: P, model: ModelId, at: Point, /) -> Verdict:
        """Whether it could stand there at all."""

    async def step(self, play: Play[P]) -> None:
        if play.now.is_wiped_out:
            play.now = play.now.ended()
        else:
            await self.steps[play.now.state.phase](play)
        self._announce(play)

    def outcome(self, now: P) -> Outcome | None:
        return victory.outcome(now)

    def calls(self, now: P) -> list[Call]:
        return endings(now)

    def make_call(self, play: Play[P], call: str) -> None:
        play.now = play.now.ended(CONCESSIONS.get(call))
        self._announce(play)

    def check_change(self, now: P, change: Change) -> Verdict:
        return referee.check(now, change, self.check_place)

    def make_change(self, play: Play[P], change: Change) -> None:
        referee.overrule(play, change)

    def imagine(self, now: P, routes: Sequence[Route]) -> P:
        return now.after(routes)

    def _announce(self, play: Play[P]) -> None:
        if ended := self.outcome(play.now):
            play.log(Event(f"{ended.headline}. {ended.reason}", play.now.RULES.winning, ended.winner))
