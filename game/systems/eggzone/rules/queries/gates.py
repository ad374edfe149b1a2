"""Shaltari gates, which are transports (4.1) with the Access rule.

A squad that enters a gate waits off the table, "in holding", and may come out of any friendly gate that
carries its class.
"""

from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.army.capacity import hold_for, stow
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


def is_in_holding(battle: Battle, squad: SquadId) -> bool:
    """Return whether any of a squad's models is in holding."""
    return any(battle.models[model].in_holding for model in battle.members(squad))


def gates_of(battle: Battle, side: int) -> list[ModelId]:
    """Return a side's living gates, other than those that are themselves in holding."""
    models = battle.living_models(side)
    return [
        model
        for model in models
        if battle.unit(model).traits.is_gate and not battle.models[battle.outermost_carrier(model)].in_holding
    ]


def waiting_for(battle: Battle, gate: ModelId) -> list[SquadId]:
    """Return the squads of a gate's battlegroup that it could let out when it stops, at least in part."""
    return [
        squad
        for squad in battle.squads_in(battle.squad_of(gate).battlegroup)
        if is_in_holding(battle, squad)
        and battle.may_enter_table(squad)
        and transports.may_be_unloaded(battle, squad)
        and hold_for(battle.squads[squad].unit, _exit_room(battle, gate))
    ]


def exit_gates(battle: Battle, squad: SquadId) -> list[ModelId]:
    """Return the gates by which a squad could come out of holding now."""
    return [
        gate for gate in _open_gates(battle, squad) if gate in _assign_gates(battle, squad, gate).values()
    ]


def can_come_out(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad in holding has a gate to come out of, and may disembark this turn."""
    if exit_gates(battle, squad):
        return transports.may_be_unloaded(battle, squad)
    name, gates = battle.squad_name(squad), gates_for(battle, squad)
    if not gates:
        return refused("4.1", f"{name} cannot come out of holding: no gate of the right class is left")
    stop = transports.can_load_or_unload(battle, gates[0], squad)
    reason = f"{battle.name(gates[0])} has no room for them all this turn" if stop else stop.text
    text = f"{name} cannot come out of holding: {reason}. A gate with room must stop for them first"
    return refused("4.1", text, stop.measured, stop.limit)


def gates_for(battle: Battle, squad: SquadId) -> list[ModelId]:
    """Return the gates that carry a squad's class, those of its own battlegroup first."""
    info = battle.squads[squad]
    gates = [gate for gate in gates_of(battle, info.side) if hold_for(info.unit, battle.unit(gate).carries)]
    return sorted(gates, key=lambda gate: battle.squad_of(gate).battlegroup != info.battlegroup)


def gates_to_stop_for(battle: Battle, squad: SquadId) -> list[ModelId]:
    """Return the gates that have yet to move, and could let a squad out of holding at their stop."""
    return [
        gate
        for gate in gates_for(battle, squad)
        if battle.models[gate].squad not in battle.state.activated and squad in waiting_for(battle, gate)
    ]


def has_room_to_let_out(battle: Battle, gate: ModelId, squad: SquadId) -> bool:
    """Return whether a gate could let all of a squad out this turn, with no other gate to help."""
    room = _exit_room(battle, gate)
    return all(stow(battle.unit(model), room) for model in battle.members(squad))


def with_squad_in_gate(battle: Battle, squad: SquadId, gate: ModelId) -> Battle:
    """Return the battle with a squad moved from holding into a gate.

    It then disembarks as from any transport.
    """
    for model, exit_gate in _assign_gates(battle, squad, gate).items():
        let_out = (*battle.models[exit_gate].let_out, squad)
        battle = battle.with_model(model, in_holding=False, aboard=exit_gate).with_model(
            exit_gate, let_out=let_out
        )
    return battle


def _open_gates(battle: Battle, squad: SquadId) -> list[ModelId]:
    return [
        gate
        for gate in gates_of(battle, battle.squads[squad].side)
        if transports.can_load_or_unload(battle, gate, squad)
    ]


def _exit_room(battle: Battle, gate: ModelId) -> dict[str, int]:
    """Return the room, by hold, that a gate has left for letting models out this turn."""
    room = dict(battle.unit(gate).carries)
    for squad in battle.models[gate].let_out:
        stow(battle.squads[squad].unit, room)
    return room


def _assign_gates(battle: Battle, squad: SquadId, first: ModelId) -> dict[ModelId, ModelId]:
    """Return a gate for each of a squad's models in holding, or nothing if some would have none.

    Other open gates are used only for the models that `first` has no room for.
    """
    rooms = {gate: _exit_room(battle, gate) for gate in dict.fromkeys([first, *_open_gates(battle, squad)])}
    gates = {}
    for model in battle.members(squad):
        if battle.models[model].in_holding:
            chosen = next((gate for gate, room in rooms.items() if stow(battle.unit(model), room)), None)
            if chosen is None:
                return {}
            gates[model] = chosen
    return gates
