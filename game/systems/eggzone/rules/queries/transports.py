"""Transports: what one can carry (4.1), and when and where squads may embark and disembark (4.2 to 4.4)."""

from game.engine.marks import Ring, Tone
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.army.capacity import hold_for, stow
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.landing import template_radius
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.movement.allowance import check_half_movement
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import roof_under
from game.table.measure import inches, within
from game.table.terrain import path_shape
from game.words import and_list


def disembark_reach(battle: Battle, carrier: ModelId, passenger: ModelId) -> float:
    """Return how far from a transport's centre a disembarking model may start (4.4.3).

    That is the disembarking range, or base to base from a large ground transport if that is further.
    """
    unit = battle.unit(carrier)
    touching = unit.radius + battle.unit(passenger).radius if _is_large_on_the_ground(unit) else 0
    return max(battle.rules.disembark_range, touching)


def rim_of(rules: HouseRules, transport: Unit) -> float:
    """Return how far from a stopped transport's centre the ranges to it are measured (4.4.3, 7.2, 7.4.2).

    They run from an aircraft's landing template, a large ground transport's rim, or else the centre.
    """
    if transport.is_aircraft:
        return template_radius(rules, transport.dp)
    return transport.radius if _is_large_on_the_ground(transport) else 0


def embark_reach(battle: Battle, carrier: ModelId, passenger: ModelId) -> float:
    """Return how near to a transport's centre a model must be to embark (4.4.3), or its garrison (7.4.2).

    Touching bases are always near enough.
    """
    rules, unit = battle.rules, battle.unit(carrier)
    is_outside = battle.models[passenger].inside is None
    beyond_rim = rules.embark_range if is_outside else rules.exit_to_transport_range
    return max(rim_of(rules, unit) + beyond_rim, unit.radius + battle.unit(passenger).radius)


def room_in(battle: Battle, carrier: ModelId) -> dict[str, int]:
    """Return the room left in each of a transport's holds, or what a gate can still take in this turn."""
    room, transport = dict(battle.unit(carrier).carries), battle.models[carrier]
    for squad in (
        *transport.let_in,
        *(battle.models[passenger].squad for passenger in battle.passengers(carrier)),
    ):
        stow(battle.squads[squad].unit, room)
    return room


def seats_in(battle: Battle, carrier: ModelId, squad: SquadId) -> int:
    """Return how many of a squad's models a transport has room for."""
    room = room_in(battle, carrier)
    return sum(stow(battle.unit(model), room) for model in battle.members(squad))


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
    is_right_class = hold_for(battle.squads[squad].unit, battle.unit(carrier).carries) is not None
    return is_right_class and _serves(battle, carrier, squad) and battle.models[carrier].squad != squad


def _serves(battle: Battle, carrier: ModelId, squad: SquadId) -> bool:
    passenger, transport = battle.squads[squad], battle.squad_of(carrier)
    if transport.unit.traits.is_gate:
        return passenger.side == transport.side
    return passenger.battlegroup == transport.battlegroup


def check_carries(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    """Check what `may_be_carried_by` does, and say which condition fails."""
    if may_be_carried_by(battle, squad, carrier):
        return ALLOWED
    name, passenger = battle.name(carrier), battle.squad_name(squad)
    if _serves(battle, carrier, squad):
        classes = and_list(battle.unit(carrier).carries) or "no"
        return refused("4.1", f"{name} carries {classes} squads, so it cannot take {passenger}")
    group = battle.setup.battlegroups[battle.squad_of(carrier).battlegroup].name
    return refused("4.1", f"{name} carries only squads of {group}, so it cannot take {passenger}")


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
    """Return the squads of a transport's battlegroup, on the table, that it has some room for."""
    squads = battle.squads_in(battle.squad_of(carrier).battlegroup)
    return [squad for squad in squads if _has_room_for(battle, carrier, squad) and battle.on_table(squad)]


def may_be_fetched(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad is in no garrison that holds an enemy, or that it entered this turn (4.4.1)."""
    if (garrison := battle.garrison_of(squad)) is None:
        return ALLOWED
    name, title = battle.squad_name(squad), garrisons.title(battle, garrison)
    if garrisons.enemies_with(battle, squad):
        return refused("4.4.1", f"{name} cannot be loaded while the enemy is in {title}")
    if squad in battle.state.entered:
        return refused("4.4.1", f"{name} entered {title} this turn, so cannot be loaded")
    return ALLOWED


def may_embark(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad has neither fired (4.2) nor been in or out of a transport (4.4.1) this turn."""
    if battle.has_fired(squad):
        return refused("4.2", f"{battle.squad_name(squad)} fired this turn, so cannot embark")
    return check_once_a_turn(battle, squad)


def is_free_to_be_loaded(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a transport could load a squad this turn, if it stopped near enough (4.2 to 4.4.1)."""
    half_moves = (check_half_movement(battle, model) for model in battle.on_table(squad))
    return may_be_fetched(battle, squad) and may_embark(battle, squad) and first_refusal(half_moves)


def can_load(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    """Check that a transport may load a squad at its own stop, from the open or a garrison (4.4.1)."""
    return may_be_fetched(battle, squad) and can_embark(battle, squad, carrier)


def can_embark(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    """Check that a squad may embark in a transport from where both stand (4.1 to 4.4).

    The squad must not have fired (4.2), and neither may have gone past a half move (4.3). Every model must
    be in reach of a transport that has room for it (4.4.3).
    """
    name, models = battle.squad_name(squad), battle.on_table(squad)
    half_moves = (check_half_movement(battle, model) for model in models)
    verdict = (
        check_carries(battle, squad, carrier)
        and may_embark(battle, squad)
        and can_load_or_unload(battle, carrier)
        and _check_reach(battle, squad, carrier)
        and first_refusal(half_moves)
    )
    if not verdict:
        return verdict
    if battle.rules.one_model_is_enough and not is_coherent(battle, squad):
        return refused("1.8", f"{name} must be coherent to embark")
    held, brought = battle.objectives_carried_by([carrier]), objectives.carried_with_cargo(battle, models)
    is_too_many = held and brought and len(held) + len(brought) > battle.rules.objectives_per_squad
    if battle.unit(carrier).traits.is_gate and is_too_many:
        return refused("9.2.4", f"{battle.name(carrier)} has no room for another objective")
    if (seated := len(assign_transports(battle, squad, carrier))) < len(models):
        return refused(
            "4.1",
            f"{battle.name(carrier)} and any others in reach have room for {seated} of {len(models)} models",
            len(models),
            seated,
        )
    return Verdict(True, "4.4.1")


def _is_large_on_the_ground(unit: Unit) -> bool:
    return (unit.is_large or unit.traits.is_hovercraft) and not unit.is_aircraft


def _gap(battle: Battle, model: ModelId, carrier: ModelId) -> float:
    """Return the distance from a transport's centre to a model, or to the garrison that the model is in."""
    return float(battle.origin(model).distance(path_shape((battle.at(carrier),))))


def gap_to(battle: Battle, squad: SquadId, carrier: ModelId) -> float:
    """Return the distance from a transport's centre to the nearest of a squad's models, or its garrison."""
    return min(_gap(battle, model, carrier) for model in battle.on_table(squad))


def _is_near(battle: Battle, model: ModelId, carrier: ModelId) -> bool:
    """Return whether a model is in range of a transport. By option, any of its squad being so will do."""
    models = battle.on_table(battle.models[model].squad) if battle.rules.one_model_is_enough else [model]
    return any(within(_gap(battle, each, carrier), embark_reach(battle, carrier, each)) for each in models)


def _is_level_with(battle: Battle, model: ModelId, carrier: ModelId) -> bool:
    """Return whether a transport stands on a model's roof or street, or on top of its garrison (2.2.1)."""
    state = battle.models[model]
    levels = (roof_under(battle.terrain, battle.at(model)),) if state.inside is None else (None, state.inside)
    return state.flying or roof_under(battle.terrain, battle.at(carrier)) in levels


def _can_reach(battle: Battle, model: ModelId, carrier: ModelId) -> bool:
    return _is_near(battle, model, carrier) and _is_level_with(battle, model, carrier)


def _check_reach(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    """Check that each model can reach one of the transports that would share it, and some reach `carrier`."""
    models, carriers = battle.on_table(squad), sharing_transports(battle, squad, carrier)
    left_out = [model for model in models if not any(_can_reach(battle, model, each) for each in carriers)]
    if not any(_can_reach(battle, model, carrier) for model in models):
        left_out = models
    if not left_out:
        return ALLOWED
    name, reach = battle.name(carrier), embark_reach(battle, carrier, models[0])
    if not (far := [model for model in left_out if not _is_near(battle, model, carrier)]):
        return refused("2.2.1", f"{name} and the squad are not on the same level")
    gap, garrison = max(_gap(battle, model, carrier) for model in far), battle.garrison_of(squad)
    how_far = f"{inches(gap, reach)} from the centre of {name}, over {inches(reach)}"
    if garrison is not None:
        return refused("7.4.2", f"The edge of {garrisons.title(battle, garrison)} is {how_far}", gap, reach)
    text = f"{and_list(map(battle.name, far))} {'is' if len(far) == 1 else 'are up to'} {how_far}"
    rings = (Ring(battle.at(model), battle.unit(model).radius + 0.2, Tone.BAD) for model in far)
    return refused("4.4.3", text, gap, reach, *rings)


def sharing_transports(battle: Battle, squad: SquadId, first: ModelId) -> list[ModelId]:
    """Return a transport and, if it cannot hold all of a squad, the others that could load the rest."""
    if seats_in(battle, first, squad) >= len(battle.on_table(squad)):
        return [first]
    others = (other for other in transports_for(battle, squad) if other != first)
    return [first, *(other for other in others if can_load_or_unload(battle, other))]


def assign_transports(battle: Battle, squad: SquadId, first: ModelId) -> dict[ModelId, ModelId]:
    """Return a transport in reach for as many of a squad's models as can have one, filling `first` first."""
    capacity = {each: seats_in(battle, each, squad) for each in sharing_transports(battle, squad, first)}
    seats: dict[ModelId, ModelId] = {}

    def seat(model: ModelId, tried: set[ModelId]) -> bool:
        """Find a model a place, if need be by moving another model on to a transport not yet `tried`."""
        in_reach = [each for each in capacity if each not in tried and _can_reach(battle, model, each)]
        riders = {each: [other for other in seats if seats[other] == each] for each in in_reach}
        tried.update(in_reach)
        with_room = (each for each in in_reach if len(riders[each]) < capacity[each])
        vacated = (each for each in in_reach if any(seat(other, tried) for other in riders[each]))
        if carrier := next(with_room, None) or next(vacated, None):
            seats[model] = carrier
        return carrier is not None

    for model in battle.on_table(squad):
        seat(model, set())
    return seats
