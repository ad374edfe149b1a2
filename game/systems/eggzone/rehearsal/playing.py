"""Turning a game into a plan, and a plan into a game."""

import dataclasses
from typing import TypeGuard

from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import AnyGame, Checkpoint, Game, StandingOrder, Step
from game.errors import InputError
from game.records import replace
from game.systems.eggzone.field_setup.field import FINISH, FieldPosition, as_field
from game.systems.eggzone.field_setup.state import Stage
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.field_edits import with_field_updated
from game.systems.eggzone.rehearsal.plan import Plan, can_fly
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import left_to_shoot
from game.systems.eggzone.rules.queries.referee import with_activation_reset
from game.systems.eggzone.rules.queries.spare_room import with_spare_room_taken
from game.systems.eggzone.rules.queries.turn import at_start_of_turn
from game.systems.eggzone.rules.ruleset import EggZone
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import Phase


def plan_from_game(game: AnyGame, seed: int) -> Plan:
    """Return a plan of a game's position, with nothing half resolved and no cards in hand.

    The game is not changed. `seed` is for the dice of any set-up that is still to be done.
    """
    ruleset = game.ruleset
    assert isinstance(ruleset, EggZone) and _is_egg_zone(game)
    battle = _with_setup_finished(ruleset, _settled_position(game), seed).replace(
        hands=((), ()), dealt=((), ()), sides_to_handle_cards=()
    )
    if battle.state.phase in (Phase.DISCARD, Phase.CARDS):
        battle = battle.replace(phase=Phase.BATTLEGROUP)
    return Plan(f"Plan for {battle.setup.table.name:.45}", ruleset, battle)


def trial_from_plan(plan: Plan, dice: Dice) -> Game[Battle]:
    """Return a game for trying a plan under the rules. It has no cards, and nobody fires unless told to."""
    game = _start_game(plan, replace(plan.now.setup, deck=()), plan.now.replace(playing_on=True), dice)
    for topic in plan.ruleset.order_topics:
        for side in (0, 1):
            game.give_order(side, topic.id, StandingOrder.DECLINE)
    return game


def plan_after_trial(plan: Plan, trial: Game[Battle]) -> Plan:
    """Return the plan as a trial has left it. A flight is kept only if its aircraft has not moved."""
    state = _settled_position(trial).replace(playing_on=plan.now.state.playing_on).state
    battle = plan.ruleset.view(plan.now.setup, state)
    waypoints = {
        aircraft: way
        for aircraft, way in plan.waypoints.items()
        if can_fly(battle, aircraft) and battle.models[aircraft].at == plan.now.models[aircraft].at
    }
    return dataclasses.replace(plan, now=battle, placed=frozenset(), waypoints=waypoints)


def game_from_plan(plan: Plan, dice: Dice) -> Game[Battle]:
    """Return a full game that starts from a plan. Raise `InputError` if the plan cannot be played."""
    if not plan.has_both_sides:
        raise InputError("A game needs two armies, and this plan has one.")
    return _start_game(plan, plan.now.setup, plan.now, dice)


def _is_egg_zone(game: AnyGame) -> TypeGuard[Game[Battle]]:
    return isinstance(game.now, Battle)


def _start_game(plan: Plan, setup: Setup, battle: Battle, dice: Dice) -> Game[Battle]:
    if broken := breaches(plan):
        more = f", and {len(broken) - 1} more" if len(broken) > 1 else ""
        raise InputError(f"Play starts only from a legal position. {broken[0]}{more}.")
    if battle.state.phase is Phase.PRIORITY:
        battle = with_field_updated(with_spare_room_taken(battle, battle.squads))
    return Game(plan.ruleset, setup, Step(Checkpoint(battle.state, dice)))


def _settled_position(game: Game[Battle]) -> Battle:
    """Return the nearest position to the game's in which nothing is half resolved."""
    battle, decision = game.now, game.decision
    if decision is None:
        return at_start_of_turn(battle, battle.state.turn).replace(conceded=None)
    if decision.prompt.referee_may_edit and all(map(battle.is_alive, battle.models)):
        if shooters := left_to_shoot(battle, decision):
            return battle.replace(active_squads=(), to_shoot=(*shooters, *battle.state.to_shoot))
        return with_activation_reset(battle)
    if battle.state.phase is Phase.SQUAD or not _is_set_up(battle):
        return game.ruleset.settle(battle)
    before = game.ruleset.view(game.setup, game.step.checkpoint.state)
    if (
        isinstance(before, FieldPosition)
        and before.state.reserves
        and decision.prompt.kind is PromptKind.PRIORITY
    ):
        # Going back to the checkpoint would undo this round's reserve rolls.
        return battle.replace(phase=Phase.BATTLEGROUP, to_play=decision.prompt.side)
    return before


def _is_set_up(battle: Battle) -> bool:
    return battle.state.phase not in (Phase.SIDES, Phase.DEPLOY)


def _with_setup_finished(ruleset: EggZone, battle: Battle, seed: int) -> Battle:
    """Let the game do whatever is left of the set-up, with the first side in the south."""
    if _is_set_up(battle):
        return battle
    if not isinstance(battle, FieldPosition):
        return with_spare_room_taken(battle, battle.squads).replace(
            north=1 if battle.state.north is None else battle.state.north, phase=Phase.PRIORITY
        )
    game = Game(ruleset, battle.setup, Step(Checkpoint(battle.state, Dice(seed))))
    while isinstance(now := game.now, FieldPosition) and now.state.stage not in (
        Stage.DEPLOYMENT,
        Stage.BATTLE,
    ):
        assert game.decision is not None
        edge = "north" if game.decision.prompt.side else "south"
        game.answer(Pick(edge if now.state.stage is Stage.EDGES else FINISH.id))
    field = as_field(game.ruleset.view(game.setup, game.step.checkpoint.state))
    return with_field_updated(field.replace(stage=Stage.BATTLE, phase=Phase.PRIORITY, deployed=(), batch=0))
