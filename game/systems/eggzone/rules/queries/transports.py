"""Transports: what one can carry (4.1), and when and where squads may embark and disembark (4.2 to 4.4)."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.army.capacity import hold_for, stow
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.queries.landing import template_radius
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.allowance import check_half_movement
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import roof_under
from game.table.measure import inches, within

_DISEMBARK_RANGE = 1  # inches (4.4.3)
_EMBARK_RANGE = 2  # inches (4.4.3)


def disembark_reach(battle: Battle, carrier: ModelId, passenger: ModelId) -> float:
    """Return how far from a transport's centre a disembarking model may start (4.4.3).

    That is 1″, or base to base from a large ground transport.
    """
    unit = battle.unit(carrier)
    return unit.radius + battle.unit(passenger).radius if _is_large_on_the_ground(unit) else _DISEMBARK_RANGE


def exit_shape(battle: Battle, carrier: ModelId) -> Shape:
    """Return the shape that passengers get out from: a transport's centre, or all of a large one's base."""
    centre, unit = shapely.Point(battle.at(carrier)), battle.unit(carrier)
    return centre.buffer(unit.radius, 64) if _is_large_on_the_ground(unit) else centre


def embark_reach(battle: Battle, carrier: ModelId, passenger: ModelId) -> float:
    """Return how near a model's centre must be to a transport's for it to embark (4.4.3).

    The 2″ is measured from an aircraft's landing template, a large ground transport's rim, or else the
    centre. Touching bases are always near enough.
    """
    unit = battle.unit(carrier)
    if unit.is_aircraft:
        rim = template_radius(battle.rules, unit.dp)
    else:
        rim = unit.radius if _is_large_on_the_ground(unit) else 0
    return max(rim + _EMBARK_RANGE, unit.radius + battle.unit(passenger).radius)


def room_in(battle: Battle, carrier: ModelId) -> dict[str, int]:
    """Return the room left in each of a transport's holds, or what a gate can still take in this turn."""
    room, transport = dict(battle.unit(carrier).carries), battle.models[carrier]
    for squad in (
        *transport.let_in,
        *(battle.models[passenger].squad for passenger in battle.passengers(carrier)),
    ):
        stow(battle.squads[squad].unit, room)
    return room


def carriers_of(battle: Battle, squad: SquadId) -> list[ModelId]:
    """Return the transports that a squad's models are aboard."""
    return list(
        dict.fromkeys(aboard for model in battle.members(squad) if (aboard := battle.models[model].aboard))
    )


def may_shoot_after_disembarking(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad is aboard only hovercraft, and so may disembark and shoot (10.5)."""
    carriers = carriers_of(battle, squad)
    return bool(carriers) and all(
        battle.is_alive(carrier) and battle.unit(carrier).traits.is_hovercraft for carrier in carriers
    )


def activating_together(battle: Battle, squad: SquadId) -> list[SquadId]:
    """Return a squad, and the transports that activate with it because they share passengers with it."""
    together = [squad]
    for member in together:
        passengers = battle.squads_of(
            passenger for model in battle.members(member) for passenger in battle.passengers(model)
        )
        carriers = [model for passenger in passengers for model in carriers_of(battle, passenger)]
        free = [model for model in carriers if battle.models[model].aboard is None]
        together += [
            other for other in battle.squads_of(free) if other not in (*together, *battle.state.activated)
        ]
    return together


def can_load_or_unload(battle: Battle, carrier: ModelId, leaver: SquadId | None = None) -> Verdict:
    """Check that a transport can load or unload where it is: landed (5.2), and within half movement (4.3).

    If the squad that is getting out, `leaver`, has Rapid Insertion, an aircraft need not have landed.
    """
    name = battle.name(carrier)
    if not battle.is_on_table(carrier):
        return refused("4.4.1", f"{name} is not on the table")
    if not battle.models[carrier].flying:
        return check_half_movement(battle, carrier)
    if leaver is None or (leeway := battle.squads[leaver].unit.traits.rapid_insertion_leeway) is None:
        return refused("5.2", f"{name} has not landed")
    return check_half_movement(battle, carrier, leeway)


def check_once_a_turn(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad has neither embarked nor disembarked this turn (4.4.1)."""
    if squad in battle.state.embarked or squad in battle.state.disembarked:
        return refused("4.4.1", f"{battle.squad_name(squad)} may embark or disembark only once a turn")
    return ALLOWED


def may_be_unloaded(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad has done nothing this turn that stops it disembarking (1.9, 4.2, 4.4.1)."""
    if battle.has_fired(squad):  # some of its models may already be out
        return refused("4.2", f"{battle.squad_name(squad)} fired this turn, so cannot disembark")
    verdict = check_once_a_turn(battle, squad)
    if verdict and squad in battle.state.activated:
        return refused("1.9", f"{battle.squad_name(squad)}: already activated this turn")
    return verdict


def can_disembark(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad may disembark now (4.4), and that all its transports can let it out."""
    carrier_checks = (can_load_or_unload(battle, carrier, squad) for carrier in carriers_of(battle, squad))
    return may_be_unloaded(battle, squad) and first_refusal(carrier_checks)


def may_be_carried_by(battle: Battle, squad: SquadId, carrier: ModelId) -> bool:
    """Return whether a transport may carry a squad: one of the right class, from its battlegroup (4.1).

    A gate takes squads from any battlegroup of its side.
    """
    passenger, transport = battle.squads[squad], battle.squad_of(carrier)
    is_right_class = hold_for(passenger.unit, transport.unit.carries) is not None
    is_ours = (
        passenger.side == transport.side
        if transport.unit.traits.is_gate
        else passenger.battlegroup == transport.battlegroup
    )
    return is_right_class and is_ours and battle.models[carrier].squad != squad


def _has_room_for(battle: Battle, carrier: ModelId, squad: SquadId) -> bool:
    return bool(
        battle.unit(carrier).carries
        and battle.is_on_table(carrier)
        and may_be_carried_by(battle, squad, carrier)
        and hold_for(battle.squads[squad].unit, room_in(battle, carrier))
    )


def transports_for(battle: Battle, squad: SquadId) -> list[ModelId]:
    """Return the transports on the table that have room for at least one of a squad's models."""
    return [
        model
        for model in battle.living_models(battle.squads[squad].side)
        if _has_room_for(battle, model, squad)
    ]


def squads_to_load(battle: Battle, carrier: ModelId) -> list[SquadId]:
    """Return the squads of a transport's battlegroup, out in the open, that it has some room for."""
    squads = battle.squads_in(battle.squad_of(carrier).battlegroup)
    return [
        squad
        for squad in squads
        if _has_room_for(battle, carrier, squad)
        and battle.on_table(squad)
        and battle.garrison_of(squad) is None
    ]


def can_embark(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    """Check that a squad may embark in a transport from where both stand (4.1 to 4.4).

    The squad must not have fired (4.2), neither may have used over half its movement (4.3), and they must be
    within 2″ (4.4.3).
    """
    name, models = battle.squad_name(squad), battle.on_table(squad)
    if not may_be_carried_by(battle, squad, carrier):
        return refused(
            "4.1", f"{battle.name(carrier)} carries only its own class of squad, from its own battlegroup"
        )
    if battle.has_fired(squad):
        return refused("4.2", f"{name} fired this turn, so cannot embark")
    half_moves = (check_half_movement(battle, model) for model in models)
    verdict = (
        check_once_a_turn(battle, squad) and _can_board(battle, squad, carrier) and first_refusal(half_moves)
    )
    if not verdict:
        return verdict
    if not is_coherent(battle, squad):
        return refused("1.8", f"{name} must be coherent to embark")
    if (
        battle.unit(carrier).traits.is_gate
        and battle.objectives_carried_by([carrier])
        and objectives.carried_with_cargo(battle, models)
    ):
        return refused("9.2.4", f"{battle.name(carrier)} already holds an objective")
    if (seated := len(assign_transports(battle, squad, carrier))) < len(models):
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
    """Check that a transport can load, and that a squad is near enough and on its level (4.4.3, 7.4.2)."""
    if not (verdict := can_load_or_unload(battle, carrier)):
        return verdict
    at, name = battle.at(carrier), battle.name(carrier)
    gaps = {model: battle.origin(model).distance(shapely.Point(at)) for model in battle.on_table(squad)}
    nearest, garrison = min(gaps, key=gaps.__getitem__), battle.garrison_of(squad)
    gap, reach = gaps[nearest], embark_reach(battle, carrier, nearest)
    if not within(gap, reach):
        text = (
            f"{battle.name(nearest)} is {inches(gap, reach)} from the centre of {name}, over {inches(reach)}"
        )
        return refused("4.4.3" if garrison is None else "7.4.2", text, gap, reach)
    levels = (None, garrison) if garrison is not None else (roof_under(battle.terrain, battle.at(nearest)),)
    if roof_under(battle.terrain, at) not in levels and not battle.models[nearest].flying:
        return refused("2.2.1", f"{name} and the squad are not on the same level")
    return ALLOWED


def assign_transports(battle: Battle, squad: SquadId, first: ModelId) -> dict[ModelId, ModelId]:
    """Return a transport for each of a squad's models that there is room for.

    Other transports in reach are used only for the models that `first` cannot hold.
    """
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
