"""The confirmed orders that a match has in hand."""

from game.engine.answers import Answer
from game.engine.game import AnyGame
from game.match.orders.planner import AnyPlanner
from game.match.orders.run import Interruption, OrderRun


class RunningOrders:
    """The acting side's orders, any order that its enemy has given in reply, and why they last stopped."""

    def __init__(self) -> None:
        self._run: OrderRun | None = None  # orders that are waiting for the enemy, or for real dice
        self._reply: OrderRun | None = None  # an order that was given in the middle of the enemy's
        self.interruption: Interruption | None = None  # why orders stopped, until their go goes on or ends

    @property
    def is_waiting(self) -> bool:
        return self._run is not None

    def start(self, run: OrderRun) -> None:
        self._run, self.interruption = run, None

    def start_reply(self, run: OrderRun) -> None:
        self._reply = run

    def advance(self, game: AnyGame) -> None:
        """Give every answer that is due."""
        has_gone_on = True
        while has_gone_on:  # each side's orders may be waiting for the other's
            asked = game.decision
            if reply := self._reply:
                reply.advance()
                self._reply = None if reply.is_over else reply
            if run := self._run:
                run.advance()
                self.interruption = run.interruption
                self._run = None if run.is_over else run
            has_gone_on = game.decision is not asked

    def forget_old_interruption(self, game: AnyGame, planner: AnyPlanner | None) -> None:
        """Forget why orders stopped, if the go in which they did is over."""
        stop = self.interruption
        if stop and planner and not planner.is_same_go(stop.now, game.now):
            self.interruption = None

    def clear(self) -> None:
        self._run = self._reply = self.interruption = None


def declines_to_react(game: AnyGame, planner: AnyPlanner | None, answer: Answer) -> bool:
    """Return whether an answer only lets the other person's order go on, and so is undone with that."""
    if not (game.is_hotseat and planner and game.decision):
        return False
    return planner.is_reaction(game.decision, game.now) and answer in game.decision.passes()
