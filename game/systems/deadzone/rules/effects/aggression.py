"""What each step on the scale of aggression means, and how fire drives a model down it (D7.1 to D7.4)."""

from game.engine.events import Event
from game.engine.marks import percent
from game.systems.deadzone.rules.army.forces import Skill
from game.systems.deadzone.rules.queries.dice import Bonus
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.state import Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.words import signed

SUPPRESSED_IN_MELEE = -2  # D7.3


def cow(play: Play, model: ModelId, to: Aggression, rule: str) -> None:
    """Fire drives a model down the scale."""
    battle = play.now
    if model in battle.living_models(battle.side_of(model)):
        still = "still " * (to is battle.aggression(model))
        play.log(Event(f"{battle.name(model)} is {still}{to.word}", rule, detail=True, also=(rule_of(to),)))
        play.now = battle.with_aggression(model, to)


def in_words(
    battle: Battle, model: ModelId, chance: float, to: Aggression, killed: float, more: str = ""
) -> str:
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
