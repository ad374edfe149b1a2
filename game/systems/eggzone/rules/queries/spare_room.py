"""Squads that the army list leaves on foot, but that must arrive in a transport with room for them (2.1)."""

from collections.abc import Collection
from typing import NamedTuple

from game.systems.eggzone.rules.army.capacity import stow
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


class Lift(NamedTuple):
    """A squad that is waiting to walk on, and a transport of its battlegroup that has room for all of it."""

    squad: SquadId
    carrier: ModelId


def lifts_for(battle: Battle, squads: Collection[SquadId]) -> list[Lift]:
    """Return each lift that one of some squads could take onto the table in turn 1, in the list's order."""
    if battle.state.turn != 1:
        return []
    return [
        Lift(squad, carrier)
        for squad in squads
        if _is_to_walk_on(battle, squad)
        for other in battle.squads_in(battle.squads[squad].battlegroup)
        for carrier in battle.members(other)
        if _can_bring_on(battle, carrier, squad)
    ]


def is_a_choice(battle: Battle, lifts: list[Lift]) -> bool:
    """Return whether a squad has more than one of some lifts, or there is not room for them all."""
    squads = [lift.squad for lift in lifts]
    after = with_spare_room_taken(battle, squads)
    return len(set(squads)) < len(squads) or any(_is_to_walk_on(after, squad) for squad in squads)


def with_lift_taken(battle: Battle, lift: Lift) -> Battle:
    """Return the battle with a squad aboard a transport, or in holding if that is a gate."""
    is_gate = battle.unit(lift.carrier).traits.is_gate
    for model in battle.members(lift.squad):
        battle = battle.with_model(model, aboard=None if is_gate else lift.carrier, in_holding=is_gate)
    return battle


def with_spare_room_taken(battle: Battle, squads: Collection[SquadId]) -> Battle:
    """Return the battle with each of some squads in the first transport that still has room for it."""
    while lifts := lifts_for(battle, squads):
        battle = with_lift_taken(battle, lifts[0])
    return battle


def _is_to_enter(battle: Battle, model: ModelId) -> bool:
    """Return whether a model is free to come onto the table by an edge, in no transport or gate."""
    state = battle.models[model]
    is_elsewhere = state.at or state.aboard or state.in_holding or state.squad in battle.state.activated
    return not is_elsewhere and bool(battle.may_enter_table(state.squad))


def _is_to_walk_on(battle: Battle, squad: SquadId) -> bool:
    models = battle.members(squad)
    is_fast = battle.squads[squad].unit.traits.is_fast
    return bool(models) and not is_fast and all(_is_to_enter(battle, model) for model in models)


def _can_bring_on(battle: Battle, carrier: ModelId, squad: SquadId) -> bool:
    outermost, models = battle.outermost_carrier(carrier), battle.members(squad)
    if outermost in models or not _is_to_enter(battle, outermost):
        return False
    is_gate = battle.unit(carrier).traits.is_gate
    room = _room_in_gate(battle, carrier) if is_gate else transports.room_in(battle, carrier)
    return all(stow(battle.unit(model), room) for model in models)


def _room_in_gate(battle: Battle, gate: ModelId) -> dict[str, int]:
    """Return what a gate could still let out in a turn, after its battlegroup's squads in holding."""
    squads = battle.squads_in(battle.squad_of(gate).battlegroup)
    models = [model for squad in squads for model in battle.members(squad)]
    rooms = {model: dict(battle.unit(model).carries) for model in models if battle.unit(model).traits.is_gate}
    for model in (model for model in models if battle.models[model].in_holding):
        listed = battle.squad_of(model).aboard
        for each in sorted(rooms, key=lambda each: each not in listed):
            if stow(battle.unit(model), rooms[each]):
                break
    return rooms[gate]
