"""One thing that the active model might do, and the limits that every action has (D3.3, D7.3, D7.4)."""

from abc import ABC, abstractmethod
from functools import cached_property

from game.engine.marks import Preview
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.state import HALVES, Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square

_IN_MELEE = Action.FIGHT, Action.BREAK_AWAY, Action.GET_MEAN
_BARRED = {
    Aggression.ENRAGED: (Action.AIM, Action.SHOOT),
    Aggression.BERSERK: (Action.AIM, Action.SHOOT, Action.BLAZE_AWAY, Action.THROW, Action.BREAK_AWAY),
}


class Deed(ABC):
    """Its verdict, its preview and its rolls come from the same figures."""

    action: Action
    id: str
    label: str
    is_long = False
    square: Square | None = None  # a click on either of these picks it
    target: ModelId | None = None

    def __init__(self, battle: Battle, model: ModelId) -> None:
        self.battle, self.model, self.side = battle, model, battle.side_of(model)
        self.name, self.start = battle.name(model), battle.squares[model]

    @cached_property
    def verdict(self) -> Verdict:
        return self.check_action() and self.check()

    @abstractmethod
    def check(self) -> Verdict:
        """Whether it could be done, by a model that was free to."""

    @abstractmethod
    def preview(self) -> Preview:
        """For a deed that is allowed."""

    @abstractmethod
    async def do(self, play: Play) -> None: ...

    async def take(self, play: Play) -> None:
        """Do it as one of the activation's actions."""
        turn = play.now.turn
        play.now = play.now.this_turn(done=(*turn.done, self.action), spent=turn.spent + 1 + self.is_long)
        await self.do(play)

    @property
    def is_promising(self) -> bool:
        """Whether it is an attack that is fit to propose."""
        return self.target is not None

    @property
    def cost(self) -> str:
        return "A long action." if self.is_long else "A short action."

    def check_action(self) -> Verdict:
        turn, aggression = self.battle.turn, self.battle.aggression(self.model)
        if aggression < Aggression.ALERT and self.action is not Action.GET_MEAN:
            return refused(
                "D7.3", f"{self.name} is {aggression.word}, and must Get Mean before anything else"
            )
        if self.action in _BARRED.get(aggression, ()):
            return refused("D7.4", f"{self.name} is {aggression.word}, and may not {self.action}")
        if self.action not in _IN_MELEE and self.battle.engaged_with(self.model):
            return refused("D5.6", f"{self.name} shares its cube with an enemy, so must Fight or Break Away")
        if self.action is not Action.MOVE and self.action in turn.done:
            rule = "D7.2" if self.action is Action.GET_MEAN else "D3.3"
            return refused(rule, f"{self.name} may {self.action} only once in an activation")
        if turn.spent + 1 + self.is_long > HALVES:
            return refused("D3.3", f"To {self.action} is a long action, and only a short one is left")
        return ALLOWED
