"""One thing that the active model might do, and the limits that every action has (D3.3, D7.3, D7.4)."""

from abc import ABC, abstractmethod
from functools import cached_property

from game.engine.marks import Preview
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.state import HALVES, Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square

_ALLOWED_IN_MELEE = Action.FIGHT, Action.BREAK_AWAY, Action.GET_MEAN
_FORBIDDEN_BY_AGGRESSION = {
    Aggression.ENRAGED: (Action.AIM, Action.SHOOT),
    Aggression.BERSERK: (Action.AIM, Action.SHOOT, Action.BLAZE_AWAY, Action.THROW, Action.BREAK_AWAY),
}


class ModelAction(ABC):
    """One thing that a model might do, such as a move to a given cube or a shot at a given enemy.

    `verdict` says whether it is allowed, `preview` shows what would happen, and `take` does it. All three use
    the same numbers. Each kind of action is a subclass.
    """

    kind: Action
    id: str
    label: str
    is_long = False
    # The square or the model that it is aimed at. A click on either picks the action.
    square: Square | None = None
    target: ModelId | None = None

    def __init__(self, battle: Battle, model: ModelId) -> None:
        self.battle, self.model, self.side = battle, model, battle.side_of(model)
        self.name, self.start = battle.name(model), battle.squares[model]

    @cached_property
    def verdict(self) -> Verdict:
        return self.check_free_to_act() and self.check()

    @abstractmethod
    def check(self) -> Verdict:
        """Check the rules of this action alone, such as its range, as if the model were free to act."""

    @abstractmethod
    def preview(self) -> Preview:
        """Return what the action would do. Call this only if it is allowed."""

    @abstractmethod
    async def do(self, play: Play) -> None:
        """Carry the action out, without charging it to the activation."""

    async def take(self, play: Play) -> None:
        """Charge the action to the model's activation, and carry it out."""
        turn = play.now.turn
        play.now = play.now.replace_turn(done=(*turn.done, self.kind), spent=turn.spent + self.halves)
        await self.do(play)

    @property
    def is_promising(self) -> bool:
        """Whether it is an attack that the game may propose to the player."""
        return self.target is not None

    @property
    def halves(self) -> int:
        """How many halves of an activation it takes."""
        return 2 if self.is_long else 1

    @property
    def cost_text(self) -> str:
        return "A long action." if self.is_long else "A short action."

    def check_free_to_act(self) -> Verdict:
        """Check that the model's aggression, any melee and the time left allow this kind of action."""
        turn, aggression = self.battle.turn, self.battle.aggression(self.model)
        if aggression < Aggression.ALERT and self.kind is not Action.GET_MEAN:
            return refused(
                "D7.3", f"{self.name} is {aggression.word}, and must Get Mean before anything else"
            )
        if self.kind in _FORBIDDEN_BY_AGGRESSION.get(aggression, ()):
            return refused("D7.4", f"{self.name} is {aggression.word}, and may not {self.kind}")
        if self.kind not in _ALLOWED_IN_MELEE and self.battle.engaged_with(self.model):
            return refused("D5.6", f"{self.name} shares its cube with an enemy, so must Fight or Break Away")
        if self.kind is not Action.MOVE and self.kind in turn.done:
            rule = "D7.2" if self.kind is Action.GET_MEAN else "D3.3"
            return refused(rule, f"{self.name} may {self.kind} only once in an activation")
        if turn.spent + self.halves > HALVES:
            return refused("D3.3", f"To {self.kind} is a long action, and only a short one is left")
        return ALLOWED
