"""Who may embark and disembark (4.1 to 4.4)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.army.capacity import hold_for, stow
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.queries.landing import template_radius
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.allowance import within_half
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import roof_under
from game.table.measure import inches, within

_DISEMBARK = 1  # 4.4.3
_EMBARK = 2


def disembark_reach(battle: Battle, carrier: ModelId, passenger: ModelId) -> float:
    """How far from the carrier's centre a passenger may start: base to base from a large ground transport."""
    unit = battle.unit(carrier)
    return unit.radius + battle.unit(passenger).radius if _is_large_on_the_ground(unit) else _DISEMBARK


def hull(battle: Battle, carrier: ModelId) -> Shape:
    """What passengers get out from: a transport's centre, or all of a large one's base."""
    centre, unit = shapely.Point(battle.at(carrier)), battle.unit(carrier)
    return centre.buffer(unit.radius, 64) if _is_large_on_the_ground(unit) else centre


def embark_reach(battle: Battle, carrier: ModelId, passenger: ModelId) -> float:
    """How near to the carrier's centre a passenger's must be."""
    unit = battle.unit(carrier)
    rim = (
        template_radius(unit.dp) if unit.is_aircraft else unit.radius if _is_large_on_the_ground(unit) else 0
    )
    return max(rim + _EMBARK, unit.radius + battle.unit(passenger).radius)


def room_in(battle: Battle, carrier: ModelId) -> dict[str, int]:
    """For a gate, what it can still take in this turn."""
    room, now = dict(battle.unit(carrier).carries), battle.models[carrier]
    for squad in (*now.let_in, *(battle.models[passenger].squad for passenger in battle.passengers(carrier))):
        stow(battle.squads[squad].unit, room)
    return room


def carriers_of(battle: Battle, squad: SquadId) -> list[ModelId]:
    return list(
        dict.fromkeys(aboard for model in battle.members(squad) if (aboard := battle.models[model].aboard))
    )


def is_storming(battle: Battle, squad: SquadId) -> bool:
    """10.5: whether it could shoot after disembarking."""
    carriers = carriers_of(battle, squad)
    return bool(carriers) and all(
        battle.is_alive(own) and battle.unit(own).traits.is_hovercraft for own in carriers
    )


def sharing(battle: Battle, squad: SquadId) -> list[SquadId]:
    """A squad, and the transports that share a squad with it and so activate with it."""
    party = [squad]
    for member in party:
        riders = battle.squads_of(
            rider for model in battle.members(member) for rider in battle.passengers(model)
        )
        carriers = [model for rider in riders for model in carriers_of(battle, rider)]
        free = [model for model in carriers if battle.models[model].aboard is None]
        party += [other for other in battle.squads_of(free) if other not in (*party, *battle.state.activated)]
    return party


def is_open(battle: Battle, carrier: ModelId, leaver: SquadId | None = None) -> Verdict:
    """Whether passengers can get in or out of a transport where it stands, or some squad can get out."""
    name = battle.name(carrier)
    if not battle.is_on_table(carrier):
        return refused("4.4.1", f"{name} is not on the table")
    if not battle.models[carrier].flying:
        return within_half(battle, carrier)
    if leaver is None or (leeway := battle.squads[leaver].unit.traits.drops_from) is None:
        return refused("5.2", f"{name} has not landed")
    return within_half(battle, carrier, leeway)


def once_a_turn(battle: Battle, squad: SquadId) -> Verdict:
    if squad in battle.state.embarked or squad in battle.state.disembarked:
        return refused("4.4.1", f"{battle.squad_name(squad)} may embark or disembark only once a turn")
    return ALLOWED


def may_be_unloaded(battle: Battle, squad: SquadId) -> Verdict:
    """The squad's own part in `can_disembark`."""
    if battle.has_fired(squad):  # by a part that was already out
        return refused("4.2", f"{battle.squad_name(squad)} fired this turn, so cannot disembark")
    if squad in battle.state.activated:
        return once_a_turn(battle, squad) and refused(
            "1.9", f"{battle.squad_name(squad)}: already activated this turn"
        )
    return once_a_turn(battle, squad)


def can_disembark(battle: Battle, squad: SquadId) -> Verdict:
    doors = (is_open(battle, carrier, squad) for carrier in carriers_of(battle, squad))
    return may_be_unloaded(battle, squad) and first_refusal(doors)


def could_ride(battle: Battle, squad: SquadId, carrier: ModelId) -> bool:
    """4.1: any squad of the right class from its own battlegroup, or for a gate from its own side."""
    rider, transport = battle.squads[squad], battle.squad_of(carrier)
    is_right_class = hold_for(rider.unit, transport.unit.carries) is not None
    is_ours = (
        rider.side == transport.side
        if transport.unit.traits.is_gate
        else rider.battlegroup == transport.battlegroup
    )
    return is_right_class and is_ours and battle.models[carrier].squad != squad


def _has_room_for(battle: Battle, carrier: ModelId, squad: SquadId) -> bool:
    return bool(
        battle.unit(carrier).carries
        and battle.is_on_table(carrier)
        and could_ride(battle, squad, carrier)
        and hold_for(battle.squads[squad].unit, room_in(battle, carrier))
    )


def transports_for(battle: Battle, squad: SquadId) -> list[ModelId]:
    """The transports on the table that have room for at least one of a squad's models."""
    return [own for own in battle.of_side(battle.squads[squad].side) if _has_room_for(battle, own, squad)]


def riders_for(battle: Battle, carrier: ModelId) -> list[SquadId]:
    """The squads in the open that a transport has room for, at least in part."""
    squads = battle.squads_in(battle.squad_of(carrier).battlegroup)
    return [
        squad
        for squad in squads
        if _has_room_for(battle, carrier, squad)
        and battle.on_table(squad)
        and battle.garrison_of(squad) is None
    ]


def can_embark(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    name, models = battle.squad_name(squad), battle.on_table(squad)
    if not could_ride(battle, squad, carrier):
        return refused(
            "4.1", f"{battle.name(carrier)} carries only its own class of squad, from its own battlegroup"
        )
    if battle.has_fired(squad):
        return refused("4.2", f"{name} fired this turn, so cannot embark")
    halves = (within_half(battle, model) for model in models)
    if not (
        verdict := once_a_turn(battle, squad) and _can_board(battle, squad, carrier) and first_refusal(halves)
    ):
        return verdict
    if not is_coherent(battle, squad):
        return refused("1.8", f"{name} must be coherent to embark")
    if (
        battle.unit(carrier).traits.is_gate
        and battle.carried_by([carrier])
        and objectives.aboard_or_held(battle, models)
    ):
        return refused("9.2.4", f"{battle.name(carrier)} already holds an objective")
    if (seated := len(seats_for(battle, squad, carrier))) < len(models):
        return refused(
            "4.1",
            f"The transports in reach have room for {seated} of {len(models)} models",
            len(models),
            seated,
        )
    return Verdict(True, "4.4.1")


def _is_large_on_the_ground(unit: Unit) -> bool:
    return (unit.is_large or unit.traits.is_hovercraft) and not unit.is_aircraft


def _can_board(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    if not (verdict := is_open(battle, carrier)):
        return verdict
    at, name = battle.at(carrier), battle.name(carrier)
    gaps = {model: battle.origin(model).distance(shapely.Point(at)) for model in battle.on_table(squad)}
    nearest, garrison = min(gaps, key=gaps.__getitem__), battle.garrison_of(squad)
    far, reach = gaps[nearest], embark_reach(battle, carrier, nearest)
    if not within(far, reach):
        text = (
            f"{battle.name(nearest)} is {inches(far, reach)} from the centre of {name}, over {inches(reach)}"
        )
        return refused("4.4.3" if garrison is None else "7.4.2", text, far, reach)
    levels = (None, garrison) if garrison is not None else (roof_under(battle.terrain, battle.at(nearest)),)
    if roof_under(battle.terrain, at) not in levels and not battle.models[nearest].flying:
        return refused("2.2.1", f"{name} and the squad are not on the same level")
    return ALLOWED


def seats_for(battle: Battle, squad: SquadId, first: ModelId) -> dict[ModelId, ModelId]:
    """A transport for each model. Others in reach help only if the first cannot hold the squad."""
    others = [
        other
        for other in transports_for(battle, squad)
        if other != first and _can_board(battle, squad, other)
    ]
    rooms = {carrier: room_in(battle, carrier) for carrier in (first, *others)}
    seats = {}
    for model in battle.on_table(squad):
        if seat := next((carrier for carrier, room in rooms.items() if stow(battle.unit(model), room)), None):
            seats[model] = seat
    return seats
