"""Everything about a plan's position that the rules would not have allowed, each with its rule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.field_setup import areas, markers, reserves
from game.systems.eggzone.field_setup.deployment import garrisons_in_zones
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.invariants import fault_ring, overloading_faults, placement_faults
from game.systems.eggzone.rules.queries.landing import can_land
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.queries.movement.obstacles import Obstacles
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import TablePosition, roof_under
from game.systems.eggzone.rules.state.state import Phase
from game.table.measure import within

_TOO_SOON = refused("2.1", "Turn 1 starts with only infiltrators on the table")


def breaches(plan: Plan) -> list[Verdict]:
    """Return a refusal for each thing in a plan's position that the rules would not have allowed.

    Play can leave a squad scattered or in a hot zone, so only squads placed by hand are checked for that.
    """
    battle, found = plan.now, [*overloading_faults(plan.now), *placement_faults(plan.now)]
    crowded = {mark for breach in found for mark in breach.marks}
    for squad in (squad for squad in battle.squads if squad in plan.placed and battle.on_table(squad)):
        is_crowded = any(fault_ring(battle.body(model)) in crowded for model in battle.on_table(squad))
        verdicts = _placement_verdicts(battle, squad, is_crowded)
        found += [_for_squad(battle, squad, verdict) for verdict in verdicts if not verdict]
    if (battle.state.turn, battle.state.phase) == (1, Phase.PRIORITY):
        found += _deployment_breaches(battle) if isinstance(battle, FieldPosition) else _early_entries(battle)
    if isinstance(battle, FieldPosition):
        found += _overdue_reserves(battle)
    return found or [refused("", fault[0].upper() + fault[1:]) for fault in plan.ruleset.faults(battle)]


def is_too_soon(found: Sequence[Verdict]) -> bool:
    """Tell whether moving the plan on to a later moment would mend one of these breaches."""
    return any(breach is _TOO_SOON or breach.rule == "F6.2" for breach in found)


def _placement_verdicts(battle: Battle, squad: SquadId, is_crowded: bool) -> Iterator[Verdict]:
    info, models, garrison = battle.squads[squad], battle.on_table(squad), battle.garrison_of(squad)
    if models != battle.members(squad) and squad not in battle.state.split:
        yield refused("4.4.1", "A squad gets out of its transports all together")
    if not is_coherent(battle, squad) and squad not in battle.state.split:
        yield refused("1.8", "It is out of coherency")
    if garrison is not None:
        yield garrisons.has_capacity(battle, squad, garrison)
    elif not is_crowded:
        yield first_refusal(_can_stand(battle, model) for model in models if not battle.models[model].flying)
    if info.unit.is_infantry and garrison is None:
        areas_in = [i for model in models for i in battle.position.areas_containing(battle.body(model))]
        if areas_in:
            yield refused(
                "8.5.3", f"Infantry that stop in {garrisons.title(battle, areas_in[0])} must enter it"
            )


def _can_stand(battle: Battle, model: ModelId) -> Verdict:
    body, squad = battle.body(model), battle.squad_of(model)
    if squad.unit.is_aircraft:
        friends = battle.living_models(squad.side)  # they may have come to stand under it since
        return can_land(battle.position, body.at, squad.unit, squad.side, friends)
    return Obstacles(
        TablePosition(battle.terrain, (), battle.rules), body, roof_under(battle.terrain, body.at)
    ).check_path((body.at,))


def _early_entries(battle: Battle) -> list[Verdict]:
    def is_early(model: ModelId) -> bool:
        edge = shapely.LineString(battle.edge(battle.side_of(model)).path)
        depth = battle.unit(model).traits.infiltrate_distance
        return depth is None or not within(battle.origin(model).distance(edge), depth)

    early = [model for side in (0, 1) for model in battle.models_on_table(side) if is_early(model)]
    return [_TOO_SOON] if early else []


def _overdue_reserves(field: FieldPosition) -> Iterator[Verdict]:
    last_round = reserves.last_round(field.rules)
    if max(field.state.turn - 1, field.state.last_rolled) >= last_round:
        for unit in (*reserves.units_in_reserve(field, 0), *reserves.units_in_reserve(field, 1)):
            yield refused("F6.5", f"{field.unit_name(unit)}: still in reserve after round {last_round}")


def _deployment_breaches(field: FieldPosition) -> Iterator[Verdict]:
    for i, marker in enumerate(field.state.markers):
        # The markers that no mission uses have been taken away.
        others = {
            number: other.at
            for number, other in enumerate(field.state.markers[:i], 1)
            if field.uses_marker(number)
        }
        if field.uses_marker(i + 1) and not (verdict := markers.check_marker_place(field, marker.at, others)):
            yield replace(verdict, text=f"Marker {i + 1}: {verdict.text}")
    for side in (0, 1):
        if not (verdict := reserves.check_reserve_limit(field, side, 0)):
            yield replace(verdict, text=f"{field.side_name(side)}: {verdict.text.lower()}")
        for squad in field.squads_of(field.living_models(side)):
            if not (verdict := _is_deployed(field, squad)):
                yield _for_squad(field, squad, verdict)


def _is_deployed(field: FieldPosition, squad: SquadId) -> Verdict:
    info, garrison = field.squads[squad], field.garrison_of(squad)
    if squad in field.state.due and not (areas.own_edges(field, info.side) or info.unit.traits.is_fast):
        return refused("F5.4", "With no table edge, it must start on the table or in reserve")
    room = areas.legal_centres(field, info.side, info.unit.radius)
    is_in = (
        all(room.dwithin(shapely.Point(field.at(model)), 1e-6) for model in field.on_table(squad))
        if garrison is None
        else garrison in garrisons_in_zones(field, info.side)
    )
    return ALLOWED if is_in else refused("F6.2", "Before turn 1 it must be wholly in its own zones")


def _for_squad(battle: Battle, squad: SquadId, verdict: Verdict) -> Verdict:
    """Return the verdict with the squad's name before its text, and its models ringed."""
    rings = (fault_ring(battle.body(model)) for model in battle.on_table(squad))
    return replace(
        verdict, text=f"{battle.squad_name(squad)}: {verdict.text}", marks=(*verdict.marks, *rings)
    )
