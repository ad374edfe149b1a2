"""The referee's changes, by which the players agree to overrule the rules."""

import math
from collections.abc import Callable

from game.engine.answers import Route
from game.engine.edits import Award, Change, Relocate, Remove, Wound, check_award
from game.engine.events import Event, Moved
from game.engine.ruleset import Play
from game.engine.sides import add_for_side
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.battle import P
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.steps import casualties
from game.table.measure import Point
from game.words import count_of, with_sign


def check(battle: P, change: Change, check_place: Callable[[P, ModelId, Point], Verdict]) -> Verdict:
    """Check a referee's change. Only what would be impossible on a real table is refused."""
    if isinstance(change, Award):
        return check_award(change, battle.RULES.referee)
    if (model_state := battle.models.get(model := ModelId(change.piece))) is None:
        return refused(battle.RULES.referee, "Pick a living model")
    if isinstance(change, Wound) and change.damage <= 0:
        if change.damage < 0 and battle.is_wounded(model):
            return ALLOWED
        return refused(battle.RULES.referee, f"{battle.name(model)} has no wounds to heal")
    if not isinstance(change, Relocate):
        return ALLOWED
    if model_state.at is None or not all(map(math.isfinite, change.to)):
        return refused(
            battle.RULES.referee, "Only a model on the board can be moved, and only to a place on it"
        )
    verdict = check_place(battle, model, change.to)
    return verdict or refused(battle.RULES.referee, f"Not there: {verdict.text}")


def overrule(play: Play[P], change: Change) -> None:
    """Apply a referee's change that has been checked, and log it."""
    battle = play.now
    if isinstance(change, Award):
        play.now = battle.replace(awarded=add_for_side(battle.state.awarded, change.side, change.points))
        _log(play, f"{with_sign(change.points)} VP for {battle.side_name(change.side)}")
        return
    model = ModelId(change.piece)
    match change:
        case Relocate(to=to):
            play.now = battle.with_model(model, at=to)
            route = Route(model, (battle.at(model), to), battle.models[model].facing)
            _log(play, f"{battle.name(model)} is moved", Moved((route,)))
        case Wound(damage=damage) if damage < battle.models[model].wounds:
            wounds = min(battle.models[model].wounds - damage, battle.soldiers[model].wounds)
            play.now = battle.with_model(model, wounds=wounds)
            _log(play, f"{battle.name(model)} has {count_of(wounds, 'wound')} left")
        case Remove() | Wound():
            _log(play, f"removed {battle.name(model)}")
            casualties.remove_model(play, model)
            play.now = play.now.replace_turn(lost=battle.turn.lost)  # it does not count towards morale
            casualties.log_if_destroyed(play, battle.soldiers[model].unit)


def _log(play: Play[P], text: str, effect: Moved | None = None) -> None:
    play.log(Event(f"Referee: {text}", play.now.RULES.referee, effect=effect))
