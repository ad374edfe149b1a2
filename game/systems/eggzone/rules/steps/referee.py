"""The players overruling the rules, by agreement (1.2, 1.3)."""

import math

from game.engine.answers import Route
from game.engine.edits import Award, Change, Remove, Shift, Wound, check_award
from game.engine.events import Event, Moved, Removed
from game.engine.sides import credited
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.invariants import faults
from game.systems.eggzone.rules.state.battle import Battle, Play
from game.systems.eggzone.rules.steps.damage.casualties import harm
from game.words import signed

RULE = "1.3"


def check(battle: Battle, change: Change) -> Verdict:
    """Only what could not stand on a real table is refused."""
    if battle.state.shaken or not all(map(battle.is_alive, battle.models)):
        return refused(RULE, "Something is half resolved. First get everyone out of the wreck")
    if isinstance(change, Award):
        return check_award(change, RULE)
    if not battle.is_alive(change.piece):
        return refused(RULE, "Pick a living model")
    model, name = battle.models[change.piece], battle.name(change.piece)
    if (
        isinstance(change, Wound)
        and change.damage <= 0
        and (not change.damage or model.dp == battle.unit(change.piece).dp)
    ):
        return refused(RULE, f"{name} has no damage to heal")
    if not isinstance(change, Shift):
        return ALLOWED
    if model.at is None or not all(map(math.isfinite, change.to)):
        return refused(RULE, "Only a model on the table can be moved, and only to a place on it")
    if model.inside is not None and (
        garrisons.is_building(battle, model.inside) or model.inside not in battle.terrain.at(change.to)
    ):
        return refused(
            RULE, f"{name} is in {garrisons.title(battle, model.inside)}, and leaves only with its squad"
        )
    broken = faults(interrupted(battle).with_model(change.piece, at=change.to))
    return refused(RULE, f"Not there: {broken[0]}") if broken else ALLOWED


def overrule(play: Play, change: Change) -> None:
    battle = play.now = interrupted(play.now)
    match change:
        case Award(side, points):
            play.now = battle.replace(awarded=credited(battle.state.awarded, side, points))
            _log(play, f"{signed(points)} VP for {battle.side_name(side)}")
        case Shift(model, to):
            play.now = battle.with_model(model, at=to)
            now = battle.models[model]
            _log(
                play,
                f"{battle.name(model)} is moved",
                Moved((Route(model, (battle.at(model), to), now.facing),), now.flying),
            )
        case Remove(model):
            play.now = battle.without([model])
            _log(play, f"removed {battle.names_with_cargo(model)}", Removed((model,)))
        case Wound(model, damage) if damage > 0:
            _log(play, f"{damage} damage to {battle.name(model)}")
            harm(play, model, damage, RULE)
        case Wound(model, damage):
            dp = min(battle.models[model].dp - damage, battle.unit(model).dp)
            play.now = battle.with_model(model, dp=dp)
            _log(play, f"{battle.name(model)} is healed to {dp} DP")


def interrupted(battle: Battle) -> Battle:
    """The active squads may activate afresh, with whatever move and weapons they have left."""
    state = battle.state
    unfinished = set(state.active) - {*state.embarked, *state.entered}
    return battle.replace(
        active=(), activated=tuple(squad for squad in state.activated if squad not in unfinished)
    )


def _log(play: Play, text: str, effect: Moved | Removed | None = None) -> None:
    play.log(Event(f"Referee: {text}", RULE, also=("1.2",), effect=effect))
