"""Logging the news that a player would shout about. It changes nothing, and rolls no dice."""

from collections import Counter
from collections.abc import Sequence

from game.engine.announcements import announce
from game.engine.events import Headline, HeadlineKind, Mishap
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.damage import most_damaged_model
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import CommandCard
from game.systems.eggzone.rules.state.ids import CardTargetId, ModelId, squad_or_garrison
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Point
from game.words import and_list, count_of, plural, possessive_of, with_verb

_CAUSE_BY_RULE = {
    "1.8": "out of coherency",
    "2.2.1": "in the collapse",
    "4.1": "in holding, with no gate left",
    "4.5": "in the wreck",
    "5.6": "in the crash",
    "5.7": "in an aircraft’s blast",
    "7.9.4": "after breaking",
    "8.2": "to falling masonry",
    "8.4.2": "in the collapse",
    "8.5.11": "in the collapse",
    "9.3.2": "to a bomb",
    "11.1": "to a command card",
    "F6.5": "for coming too late",
}


def about_model(battle: Battle, model: ModelId, kind: HeadlineKind, title: str, text: str) -> Headline:
    """Return a headline with a model's side, picture and place."""
    return Headline(kind, title, text, battle.side_of(model), battle.unit(model).art, _place(battle, model))


def mishap(models: Sequence[ModelId], rule: str) -> Mishap | None:
    """Return the loss of some models to the hazard of a rule, or None if the rule has no hazard."""
    return Mishap(tuple(models), _CAUSE_BY_RULE[rule]) if rule in _CAUSE_BY_RULE else None


def remove_models(play: Play, models: Sequence[ModelId], rule: str) -> None:
    """Remove some models with their passengers, and announce any that make news."""
    before, play.now = play.now, play.now.without(models)
    announce_losses(play, before, rule)


def announce_losses(play: Play, before: Battle, rule: str, killer: ModelId | None = None) -> None:
    """Announce the aircraft, commanders and whole squads that have been lost since an earlier position.

    The cause is the `killer` if there is one, and otherwise the hazard of `rule`.
    """
    now = play.now
    lost = [model for model in before.models if before.is_alive(model) and not now.is_alive(model)]
    cause = f"to {before.squad_name(before.setup.squad_by_model[killer])}" if killer else ""
    cause = cause or _CAUSE_BY_RULE.get(rule, "")
    shot_down = [model for model in lost if _falls_from_the_air(now, model)]
    commanders = [model for model in lost if before.is_commander(model)]
    for model in shot_down:
        announce(play, _shot_down(before, model, cause))
    for model in commanders:
        announce(play, _commander_killed(before, model, cause))
    told = before.squads_of([*shot_down, *commanders])
    for squad in before.squads_of(lost):
        if squad not in told and not now.members(squad):
            announce(play, _squad_destroyed(before, before.members(squad)[0], cause))


def card_played(
    battle: Battle, side: int, card: CommandCard, in_sphere: bool, targets: Sequence[CardTargetId]
) -> Headline:
    """Return the headline for a card: what it does and to whom, at its target if it has just one."""
    title, effect = f"{battle.side_name(side)} plays {card.name}", card.effect(in_sphere)
    if isinstance(effect, str) or len(targets) != 1:
        return Headline(HeadlineKind.CARD, title, card.text(in_sphere), side)
    if isinstance(target := squad_or_garrison(targets[0]), int):
        name = garrisons.title(battle, target)
        text = f"{name[:1].upper()}{name[1:]} {effect.action_text}."
        return Headline(HeadlineKind.CARD, title, text, side, at=battle.terrain.middle(target))
    model = most_damaged_model(battle, target) if battle.on_table(target) else battle.members(target)[0]
    text = with_verb(battle.squad_name(target), effect.action_text.replace(" its ", " the ")) + "."
    art = battle.unit(model).art if battle.side_of(model) == side else ""  # it is drawn in the side's colour
    return Headline(HeadlineKind.CARD, title, text, side, art, _place(battle, model))


def head_count(battle: Battle, models: Sequence[ModelId]) -> str:
    """Return some models counted by unit, such as "2 Slayers and 1 Invader"."""
    counts = Counter(battle.unit(model).short for model in models)
    return and_list(count_of(count, name) for name, count in counts.items())


def _falls_from_the_air(battle: Battle, model: ModelId) -> bool:
    """Return whether a lost model is a wreck in the air, which is about to crash (5.6)."""
    wreck = battle.models.get(model)
    return wreck is not None and wreck.flying and battle.unit(model).type is UnitType.AIRCRAFT


def _shot_down(battle: Battle, model: ModelId, cause: str) -> Headline:
    text = f"{_lost(cause)} {_aboard(battle, model)}".strip()
    return about_model(battle, model, HeadlineKind.SHOT_DOWN, f"{battle.name(model)} is shot down", text)


def _commander_killed(battle: Battle, model: ModelId, cause: str) -> Headline:
    side = battle.side_of(model)
    whose = possessive_of(battle.side_name(side))
    count = sum(1 for squad in battle.squads.values() if squad.side == side and squad.command_value)
    who = f"{whose} {plural('commander', count)}"
    title = f"{who} is killed" if count == 1 else f"One of {who} is killed"
    text = f"{battle.name(model)}, CV {battle.squad_of(model).command_value}. {_lost(cause)}".strip()
    return about_model(battle, model, HeadlineKind.COMMANDER_KILLED, title, text)


def _squad_destroyed(battle: Battle, model: ModelId, cause: str) -> Headline:
    squad = battle.models[model].squad
    name, is_alone = battle.squad_name(squad), len(battle.squads[squad].models) == 1
    title = with_verb(name, "is destroyed") if is_alone else f"{name} are wiped out"
    aboard = _aboard(battle, model) if battle.is_on_table(model) else ""
    return about_model(battle, model, HeadlineKind.SQUAD_DESTROYED, title, f"{_lost(cause)} {aboard}".strip())


def _lost(cause: str) -> str:
    return f"Lost {cause}." if cause else ""


def _aboard(battle: Battle, carrier: ModelId) -> str:
    """Return a sentence that says who is aboard a transport. It is blank for any other model."""
    if cargo := battle.cargo(carrier):
        commander = ", with a commander" if any(map(battle.is_commander, cargo)) else ""
        return f"Aboard: {head_count(battle, cargo)}{commander}."
    return "Nobody is aboard." if battle.unit(carrier).carries else ""


def _place(battle: Battle, model: ModelId) -> Point | None:
    return battle.models[battle.outermost_carrier(model)].at
