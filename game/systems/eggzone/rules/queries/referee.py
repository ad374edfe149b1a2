"""The referee tools: which changes to a battle the players may make by agreement (1.2, 1.3)."""

import math

from game.engine.edits import Award, Change, Relocate, Wound, check_award
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.invariants import faults
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId

RULE = "1.3"


def check_change(battle: Battle, change: Change) -> Verdict:
    """Check a change that the players want to make. Only what a real table would not allow is refused."""
    if battle.state.unresolved_damage or not all(map(battle.is_alive, battle.models)):
        return refused(RULE, "Something is half resolved. First get everyone out of the wreck")
    if isinstance(change, Award):
        return check_award(change, RULE)
    piece = ModelId(change.piece)
    if not battle.is_alive(piece):
        return refused(RULE, "Pick a living model")
    model, name = battle.models[piece], battle.name(piece)
    if (
        isinstance(change, Wound)
        and change.damage <= 0
        and (not change.damage or model.dp == battle.unit(piece).dp)
    ):
        return refused(RULE, f"{name} has no damage to heal")
    if not isinstance(change, Relocate):
        return ALLOWED
    if model.at is None or not all(map(math.isfinite, change.to)):
        return refused(RULE, "Only a model on the table can be moved, and only to a place on it")
    if model.inside is not None and (
        garrisons.is_building(battle, model.inside) or model.inside not in battle.terrain.at(change.to)
    ):
        return refused(
            RULE, f"{name} is in {garrisons.title(battle, model.inside)}, and leaves only with its squad"
        )
    problems = faults(with_activation_reset(battle).with_model(piece, at=change.to))
    return refused(RULE, f"Not there: {problems[0]}") if problems else ALLOWED


def with_activation_reset(battle: Battle) -> Battle:
    """Return the battle with the current activation called off.

    Its squads may activate again with the move and weapons that they have left, unless they have embarked or
    entered a garrison.
    """
    state = battle.state
    unfinished = set(state.active_squads) - {*state.embarked, *state.entered}
    return battle.replace(
        active_squads=(), activated=tuple(squad for squad in state.activated if squad not in unfinished)
    )
