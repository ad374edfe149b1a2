"""Shaltari gates: squads wait in holding, off the table, and come out of any gate of their class."""

from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.army.capacity import hold_for, stow
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


def is_waiting(battle: Battle, squad: SquadId) -> bool:
    return any(battle.models[model].in_holding for model in battle.members(squad))


def gates_of(battle: Battle, side: int) -> list[ModelId]:
    """Those that are not themselves in holding."""
    models = battle.of_side(side)
    return [
        model
        for model in models
        if battle.unit(model).traits.is_gate and not battle.models[battle.outermost(model)].in_holding
    ]


def waiting_for(battle: Battle, gate: ModelId) -> list[SquadId]:
    """The squads of a gate's own battlegroup that it could let out at its stop, at least in part."""
    return [
        squad
        for squad in battle.squads_in(battle.squad_of(gate).battlegroup)
        if is_waiting(battle, squad)
        and battle.may_come_on(squad)
        and transports.may_be_unloaded(battle, squad)
        and hold_for(battle.squads[squad].unit, _room_out(battle, gate))
    ]


def ways_out(battle: Battle, squad: SquadId) -> list[ModelId]:
    """The gates by which a squad could come out now."""
    return [gate for gate in _open_gates(battle, squad) if gate in _seats(battle, squad, gate).values()]


def can_come_out(battle: Battle, squad: SquadId) -> Verdict:
    if ways_out(battle, squad):
        return transports.may_be_unloaded(battle, squad)
    return refused(
        "4.1", "It is in holding, and no gate of its class is on the ground, within a half move, with room"
    )


def through(battle: Battle, squad: SquadId, gate: ModelId) -> Battle:
    """With the squad inside the gate, from which it disembarks as from any transport."""
    for model, seat in _seats(battle, squad, gate).items():
        let_out = (*battle.models[seat].let_out, squad)
        battle = battle.with_model(model, in_holding=False, aboard=seat).with_model(seat, let_out=let_out)
    return battle


def _open_gates(battle: Battle, squad: SquadId) -> list[ModelId]:
    return [
        gate
        for gate in gates_of(battle, battle.squads[squad].side)
        if transports.is_open(battle, gate, squad)
    ]


def _room_out(battle: Battle, gate: ModelId) -> dict[str, int]:
    room = dict(battle.unit(gate).carries)
    for squad in battle.models[gate].let_out:
        stow(battle.squads[squad].unit, room)
    return room


def _seats(battle: Battle, squad: SquadId, first: ModelId) -> dict[ModelId, ModelId]:
    """A gate for every model, or nothing. Others help only if the first cannot pass them all."""
    rooms = {gate: _room_out(battle, gate) for gate in dict.fromkeys([first, *_open_gates(battle, squad)])}
    seats = {}
    for model in battle.members(squad):
        if battle.models[model].in_holding:
            seat = next((gate for gate, room in rooms.items() if stow(battle.unit(model), room)), None)
            if seat is None:
                return {}
            seats[model] = seat
    return seats
