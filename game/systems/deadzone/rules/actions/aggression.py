"""Get Mean, the action that moves a model along the scale of aggression (D7.2)."""

from game.engine.events import Event
from game.engine.marks import Preview, Report, Row
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.effects.aggression import describe_aggression, rule_of
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.state import HALVES, Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId


class GetMean(ModelAction):
    """Get Mean moves a model one step up the scale of aggression, or with `by=-1` one step down (D7.2)."""

    kind = Action.GET_MEAN

    def __init__(self, battle: Battle, model: ModelId, by: int = 1) -> None:
        super().__init__(battle, model)
        self.before = battle.aggression(model)
        self.after = self.before.stepped(by)
        self.id, self.label = ("get mean", "Get Mean") if by > 0 else ("calm down", "Calm down")

    def check(self) -> Verdict:
        return (
            ALLOWED
            if self.after != self.before
            else refused("D7.1", f"{self.name} is already {self.before.word}")
        )

    def preview(self) -> Preview:
        rows = tuple(
            Row(
                f"{aggression.word.capitalize()}: {describe_aggression(self.battle, aggression)}",
                rule=rule_of(aggression),
                strong=aggression is self.after,
            )
            for aggression in reversed(Aggression)
        )
        ending = " It ends the activation." if self.before is Aggression.SUPPRESSED else ""
        return Preview((), Report(f"{self.label}: to {self.after.word}", self.cost_text + ending, rows))

    async def do(self, play: Play) -> None:
        verb = "gets mean" if self.after > self.before else "calms down"
        play.log(Event(f"{self.name} {verb}, and is {self.after.word}", "D7.2", self.side, also=("D7.1",)))
        play.now = play.now.with_aggression(self.model, self.after)
        if self.before is Aggression.SUPPRESSED:  # D7.3
            play.now = play.now.replace_turn(spent=HALVES)
