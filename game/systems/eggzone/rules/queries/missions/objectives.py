"""Carrying and passing objectives (9.2.3, 9.2.4), and leaving the table with one (2.3).

An objective is known by its index in `State.objectives`.
"""

from collections.abc import Mapping
from typing import NamedTuple

import shapely

from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.landing import template_radius
from game.systems.eggzone.rules.queries.missions.measuring import model_shape
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import Path, Point, distance, within
from game.table.terrain import path_shape


class PickUp(NamedTuple):
    """An objective that a model takes from the ground, and the rule that lets it."""

    objective: int
    model: ModelId
    rule: str


def objective_name(index: int) -> str:
    return f"Objective {index + 1}"


def carried_by(battle: Battle, squad: SquadId) -> list[int]:
    """Return the objectives that a squad carries, leaving out its passengers'."""
    return battle.objectives_carried_by(battle.squads[squad].models)


def on_the_ground(battle: Battle, squad: SquadId) -> list[ModelId]:
    """Return a squad's models that are on the table and not flying. Landed aircraft are among them (5.4)."""
    return [model for model in battle.on_table(squad) if not battle.models[model].flying]


def room_left(battle: Battle, squad: SquadId) -> int:
    """Return how many more objectives a squad may carry (9.2.4)."""
    return max(battle.rules.objectives_per_squad - len(carried_by(battle, squad)), 0)


def can_carry(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad could take an objective: it is on the ground, and has room (9.2.3, 9.2.4)."""
    return bool(on_the_ground(battle, squad)) and room_left(battle, squad) > 0


def pick_up_range(battle: Battle, at: Point) -> float:
    """Return how near a model must come to pick up an objective that lies at a point (8.5.7, 9.2.3)."""
    return battle.rules.area_pick_up_range if _is_in_area(battle, at) else battle.rules.pick_up_range


def pick_ups(battle: Battle, squad: SquadId, paths: Mapping[ModelId, Path]) -> list[PickUp]:
    """Return what a squad picks up, having just moved along some paths (8.5.7, 9.2.3).

    A ground model reaches from any point of its path, and an aircraft only from where it has landed.
    """
    terrain, found = battle.terrain, []
    ground_paths = {
        model: paths[model][-1:] if battle.unit(model).is_aircraft else paths[model]
        for model in on_the_ground(battle, squad)
        if model in paths
    }
    for i, objective in enumerate(battle.state.objectives):
        if objective.status is not ObjectiveStatus.LYING or _is_out_of_reach(battle, objective.at):
            continue
        gaps = {
            model: path_shape(path).distance(shapely.Point(objective.at))
            for model, path in ground_paths.items()
            if roof_under(terrain, path[-1]) == roof_under(terrain, objective.at)
        }
        if gaps and within(min(gaps.values()), pick_up_range(battle, objective.at)):
            rule = "8.5.7" if _is_in_area(battle, objective.at) else "9.2.3"
            found.append(PickUp(i, min(gaps, key=gaps.__getitem__), rule))
    return found[: room_left(battle, squad)]


def carried_with_cargo(battle: Battle, models: list[ModelId]) -> list[int]:
    """Return the objectives that some models or their passengers carry."""
    return battle.objectives_carried_by(
        holder for model in models for holder in (model, *battle.cargo(model))
    )


def may_leave_table(battle: Battle, models: list[ModelId]) -> bool:
    """Return whether some models may leave the table, which they may only with an objective (2.3).

    Transports that share a squad may follow one another off, once the objective has gone with the first.
    """

    def has_partly_left(squad: SquadId) -> bool:
        return not all(battle.is_on_table(battle.outermost_carrier(model)) for model in battle.members(squad))

    squads = battle.squads_of(leaver for model in models for leaver in (model, *battle.cargo(model)))
    extractors = [
        objective.squad
        for objective in battle.state.objectives
        if objective.status is ObjectiveStatus.EXTRACTED
    ]
    return any(
        carried_by(battle, squad) or (squad in extractors and has_partly_left(squad)) for squad in squads
    )


def objectives_in(battle: Battle, building: int) -> list[int]:
    """Return the objectives in a building, found or not, which are at risk if it is destroyed (8.4.2)."""
    carried = battle.objectives_carried_by(
        key for key, model in battle.models.items() if model.inside == building
    )
    return [
        i
        for i, objective in enumerate(battle.state.objectives)
        if i in carried
        or (
            objective.status in (ObjectiveStatus.HIDDEN, ObjectiveStatus.LYING, ObjectiveStatus.DROPPED)
            and garrison_at(battle.terrain, objective.at) == building
        )
    ]


def least_damaged_model(battle: Battle, squad: SquadId) -> ModelId:
    """Return a squad's model on the ground that has the most DP left."""
    return max(on_the_ground(battle, squad), key=lambda model: battle.models[model].dp)


def pass_range(battle: Battle, squad: SquadId) -> float:
    """Return how far a squad may pass an objective (9.2.3), or hand one out of its garrison (7.4.2)."""
    return battle.rules.pass_range if battle.garrison_of(squad) is None else battle.rules.hand_out_range


def receivers(battle: Battle, squad: SquadId) -> dict[ModelId, int]:
    """Return the models that a squad could pass an objective to, each with the objective that it would get.

    Each is the nearest of a friendly squad that is in range (9.2.3), and not in the same garrison (7.4.2).
    """
    garrison, found = battle.garrison_of(squad), dict[ModelId, int]()
    for index in carried_by(battle, squad):
        carrier = battle.state.objectives[index].carrier
        if carrier is None or carrier not in on_the_ground(battle, squad):
            continue
        for other in battle.squads_of(battle.living_models(battle.squads[squad].side)):
            is_together = other == squad or (garrison is not None and battle.garrison_of(other) == garrison)
            if is_together or not can_carry(battle, other):
                continue
            gaps = {model: _passing_gap(battle, carrier, model) for model in on_the_ground(battle, other)}
            if within(min(gaps.values()), pass_range(battle, squad)):
                found.setdefault(min(gaps, key=gaps.__getitem__), index)
    return found


def _passing_gap(battle: Battle, giver: ModelId, receiver: ModelId) -> float:
    """Return the distance of a pass. From a garrison, that is to a landed aircraft's template (7.4.2)."""
    gap: float = battle.origin(giver).distance(model_shape(battle, receiver))
    if battle.models[giver].inside is not None and (unit := battle.unit(receiver)).is_aircraft:
        return gap - template_radius(battle.rules, unit.dp)
    return gap


def _is_in_area(battle: Battle, at: Point) -> bool:
    garrison = garrison_at(battle.terrain, at)
    return garrison is not None and not garrisons.is_building(battle, garrison)


def _is_out_of_reach(battle: Battle, at: Point) -> bool:
    """Return whether an objective is out of reach of a model that moves past.

    It is if it lies at a building's middle, which is inside and not on the roof, or in an occupied area
    garrison.
    """
    if (garrison := garrison_at(battle.terrain, at)) is None:
        return False
    if garrisons.is_building(battle, garrison):
        return within(distance(at, battle.terrain.middle(garrison)), 0)
    return bool(garrisons.occupants(battle, garrison))
