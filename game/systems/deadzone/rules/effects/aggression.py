"""What each step on the scale of aggression means, and how fire drives a model down it (D7.1 to D7.4)."""

from game.engine.events import Event
from game.engine.marks import percent
from game.systems.deadzone.rules.army.forces import Skill
from game.systems.deadzone.rules.queries.dice import Bonus
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.state import Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.words import with_sign

SUPPRESSED_IN_MELEE = -2  # the dice that a suppressed model loses (D7.3)


def lower_aggression(play: Play, model: ModelId, to: Aggression, rule: str) -> None:
    """Set and log the aggression of a model that has come under fire, unless it is dead or a sentry gun."""
    battle = play.now
    if model in battle.living_models(battle.side_of(model)):
        still = "still " if to is battle.aggression(model) else ""
        play.log(Event(f"{battle.name(model)} is {still}{to.word}", rule, detail=True, also=(rule_of(to),)))
        play.now = battle.with_aggression(model, to)


def describe_area_fire_odds(
    battle: Battle, model: ModelId, chance: float, to: Aggression, killed: float, suffix: str = ""
) -> str:
    """Return the chances that area fire lowers a model's aggression and that it kills the model, in words.

    The first is left out if the model's aggression cannot be lowered.
    """
    if to is battle.aggression(model) or battle.has(model, Skill.SENTRY):
        return f"{percent(killed)} killed"
    return f"{percent(chance)} {to.word}{suffix}, {percent(killed)} killed"


def melee_bonus(battle: Battle, aggression: Aggression) -> Bonus:
    """Return the dice that a step of aggression adds or takes away in melee (D7.3, D7.4)."""
    figures = battle.figures
    dice = SUPPRESSED_IN_MELEE, figures.pinned, 0, figures.enraged, figures.berserk
    return Bonus(
        aggression.word.capitalize(),
        dict(zip(Aggression, dice, strict=True))[aggression],
        rule_of(aggression),
    )


def describe_aggression(battle: Battle, aggression: Aggression) -> str:
    """Return what a step of aggression does to a model, in a few words for the player."""
    dice = with_sign(melee_bonus(battle, aggression).dice)
    return {
        Aggression.BERSERK: f"{dice} to Fight, no firing, must close in",
        Aggression.ENRAGED: f"{dice} to Fight, no Aim or Shoot",
        Aggression.ALERT: "as usual",
        Aggression.PINNED: f"must Get Mean first, {dice} in melee",
        Aggression.SUPPRESSED: f"can only Get Mean, {dice} in melee",
    }[aggression]


def rule_of(aggression: Aggression) -> str:
    """Return the number of the rule that covers a step of aggression."""
    return "D7.3" if aggression < 0 else "D7.4" if aggression else "D7.1"
