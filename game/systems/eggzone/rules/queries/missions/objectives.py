"""Carrying and passing objectives (9.2.3, 9.2.4), and leaving the table with one (2.3).

An objective is known by its index in `State.objectives`.
"""

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import within

PICK_UP_RANGE = 1  # an objective is picked up from within this many inches (9.2.3)
PASS_RANGE = 2  # it is passed to a friend within this many


def objective_name(index: int) -> str:
    return f"Objective {index + 1}"


def held_by(battle: Battle, squad: SquadId) -> int | None:
    """Return the objective that a squad carries, or None."""
    return next(iter(battle.objectives_carried_by(battle.squads[squad].models)), None)


def can_carry(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad could take an objective. A squad carries only one (9.2.4).

    It must also be on the table, and not be aircraft.
    """
    return (
        bool(battle.on_table(squad))
        and not battle.squads[squad].unit.is_aircraft
        and held_by(battle, squad) is None
    )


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
        held_by(battle, squad) is not None or (squad in extractors and has_partly_left(squad))
        for squad in squads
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
    """Return a squad's model on the table that has the most DP left."""
    return max(battle.on_table(squad), key=lambda model: battle.models[model].dp)


def receivers(battle: Battle, squad: SquadId) -> list[ModelId]:
    """Return the nearest model of each friendly squad that a squad could pass its objective to.

    It must be within 2″ (9.2.3), and not in the same garrison (7.4.2).
    """
    if (index := held_by(battle, squad)) is None:
        return []
    carrier, garrison = battle.state.objectives[index].carrier, battle.garrison_of(squad)
    if carrier is None or not battle.is_on_table(carrier) or battle.models[carrier].flying:
        return []
    origin, found = battle.origin(carrier), []
    for other in battle.squads_of(battle.living_models(battle.squads[squad].side)):
        if can_carry(battle, other) and (garrison is None or battle.garrison_of(other) != garrison):
            nearest = min(battle.on_table(other), key=lambda model: battle.origin(model).distance(origin))
            if within(battle.origin(nearest).distance(origin), PASS_RANGE):
                found.append(nearest)
    return found
