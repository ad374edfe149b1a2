"""Going up and down the scale of aggression (D7.1, D7.2)."""

from game.engine.events import Event
from game.engine.marks import Preview, Report, Row, percent
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import HALVES, Deed
from game.systems.deadzone.rules.army.forces import Skill
from game.systems.deadzone.rules.queries.dice import Bonus
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.words import signed

SUPPRESSED_IN_MELEE = -2  # D7.3


class GetMean(Deed):
    action = Action.GET_MEAN

    def __init__(self, battle: Battle, model: str, by: int = 1) -> None:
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
                f"{own.word.capitalize()}: {meaning(self.battle, own)}",
                rule=rule_of(own),
                strong=own is self.after,
            )
            for own in reversed(Aggression)
        )
        ending = " It ends the activation." * (self.before is Aggression.SUPPRESSED)
        return Preview((), Report(f"{self.label}: to {self.after.word}", self.cost + ending, rows))

    async def do(self, play: Play) -> None:
        verb = "gets mean" if self.after > self.before else "calms down"
        play.log(Event(f"{self.name} {verb}, and is {self.after.word}", "D7.2", self.side, also=("D7.1",)))
        play.now = play.now.with_aggression(self.model, self.after)
        if self.before is Aggression.SUPPRESSED:  # D7.3
            play.now = play.now.this_turn(spent=HALVES)


def cow(play: Play, model: str, to: Aggression, rule: str) -> None:
    """Fire drives a model down the scale."""
    battle = play.now
    if model in battle.living(battle.side_of(model)):
        still = "still " * (to is battle.aggression(model))
        play.log(Event(f"{battle.name(model)} is {still}{to.word}", rule, detail=True, also=(rule_of(to),)))
        play.now = battle.with_aggression(model, to)


def in_words(battle: Battle, model: str, chance: float, to: Aggression, killed: float, more: str = "") -> str:
    """The odds of area fire. The first is left out for a model that it cannot drive down."""
    is_moved = to is not battle.aggression(model) and not battle.has(model, Skill.SENTRY)
    return f"{percent(chance)} {to.word}{more}, " * is_moved + f"{percent(killed)} killed"


def in_melee(battle: Battle, aggression: Aggression) -> Bonus:
    """D7.3, D7.4: the dice that it gives or takes."""
    figures = battle.figures
    dice = SUPPRESSED_IN_MELEE, figures.pinned, 0, figures.enraged, figures.berserk
    return Bonus(
        aggression.word.capitalize(),
        dict(zip(Aggression, dice, strict=True))[aggression],
        rule_of(aggression),
    )


def meaning(battle: Battle, aggression: Aggression) -> str:
    dice = signed(in_melee(battle, aggression).dice)
    return {
        Aggression.BERSERK: f"{dice} to Fight, no firing, must close in",
        Aggression.ENRAGED: f"{dice} to Fight, no Aim or Shoot",
        Aggression.ALERT: "as usual",
        Aggression.PINNED: f"must Get Mean first, {dice} in melee",
        Aggression.SUPPRESSED: f"can only Get Mean, {dice} in melee",
    }[aggression]


def rule_of(aggression: Aggression) -> str:
    return "D7.3" if aggression < 0 else "D7.4" if aggression else "D7.1"
