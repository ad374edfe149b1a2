"""The confirmed orders that a match has in hand."""

from dataclasses import replace
from typing import NamedTuple

from game.engine.answers import Answer
from game.engine.game import AnyGame
from game.match.orders.planner import AnyPlanner
from game.match.orders.run import Interruption, OrderRun

_MOST_PAUSES = 40  # that are kept for undoing, since each holds on to its orders' forecasts

_Place = tuple[int, int]  # in a game's record: the index of a step, and of an input in that step


class _Pause(NamedTuple):
    """How the orders stood while the game waited for an input."""

    run: OrderRun | None
    reply: OrderRun | None
    interruption: Interruption | None


class RunningOrders:
    """The acting side's orders, any order that its enemy has given in reply, and why they last stopped."""

    def __init__(self) -> None:
        self._run: OrderRun | None = None  # orders that are waiting for the enemy, or for real dice
        self._reply: OrderRun | None = None  # an order that was given in the middle of the enemy's
        self.interruption: Interruption | None = None  # why orders stopped, until their go goes on or ends
        self.reply_interruption: Interruption | None = None  # why a reply stopped, until the next input
        self._pauses: dict[_Place, _Pause] = {}  # the oldest first

    def start(self, run: OrderRun) -> None:
        self._run, self.interruption = run, None

    def start_reply(self, run: OrderRun) -> None:
        self._reply = run

    def advance(self, game: AnyGame) -> None:
        """Give every answer that is due."""
        has_gone_on, self.reply_interruption = True, None
        while has_gone_on:  # each side's orders may be waiting for the other's
            asked = game.decision
            if reply := self._reply:
                reply.advance()
                self.reply_interruption = _news_of(reply, game)
                self._reply = None if reply.is_over else reply
            if run := self._run:
                run.advance()
                self.interruption = run.interruption
                self._run = None if run.is_over else run
            has_gone_on = game.decision is not asked
        self._note_pause(game)

    def _note_pause(self, game: AnyGame) -> None:
        if self._run or self._reply or self.interruption:
            run, reply = (each.copy() if each else None for each in (self._run, self._reply))
            self._pauses[len(game.history), len(game.step.inputs)] = _Pause(run, reply, self.interruption)
        if len(self._pauses) > _MOST_PAUSES:
            del self._pauses[next(iter(self._pauses))]

    def go_back_to(self, place: _Place) -> None:
        """Put the orders back as they stood before an input that has been undone."""
        self._run, self._reply, self.interruption = self._pauses.get(place, (None, None, None))
        self._pauses = {earlier: pause for earlier, pause in self._pauses.items() if earlier < place}

    def forget_old_interruption(self, game: AnyGame, planner: AnyPlanner | None) -> None:
        """Forget why orders stopped, if the go in which they did is over."""
        stop = self.interruption
        if stop and planner and not planner.is_same_go(stop.now, game.now):
            self.interruption = None

    def clear(self) -> None:
        self._run = self._reply = self.interruption = self.reply_interruption = None
        self._pauses.clear()


def _news_of(reply: OrderRun, game: AnyGame) -> Interruption | None:
    """Return why a reply has stopped, if it has, and its side is now asked something in its place."""
    stop = reply.interruption
    if stop is None or game.decision is None or game.decision.prompt.side != stop.side:
        return None
    return replace(stop, left_over=(), is_reply=True)


def declines_to_react(game: AnyGame, planner: AnyPlanner | None, answer: Answer) -> bool:
    """Return whether an answer only lets the other person's order go on, and so is undone with that."""
    if not (game.is_hotseat and planner and game.decision):
        return False
    return planner.is_reaction(game.decision, game.now) and answer in game.decision.passes()
