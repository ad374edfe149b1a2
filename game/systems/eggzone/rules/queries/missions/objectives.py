"""Who has an objective, and who could take one (2.3, 9.2.3 to 9.2.5)."""

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.state import Status
from game.table.measure import within

PICK_UP = 1  # 9.2.3
PASS = 2


def name(index: int) -> str:
    return f"Objective {index + 1}"


def held_by(battle: Battle, squad: SquadId) -> int | None:
    return next(iter(battle.carried_by(battle.squads[squad].models)), None)


def can_carry(battle: Battle, squad: SquadId) -> bool:
    """9.2.4"""
    return (
        bool(battle.on_table(squad))
        and not battle.squads[squad].unit.is_aircraft
        and held_by(battle, squad) is None
    )


def aboard_or_held(battle: Battle, models: list[ModelId]) -> list[int]:
    return battle.carried_by(own for model in models for own in (model, *battle.cargo(model)))


def is_bound_for_home(battle: Battle, models: list[ModelId]) -> bool:
    """2.3: whether they may leave the table. Transports that share a squad may follow one another off."""
    squads = battle.squads_of(own for model in models for own in (model, *battle.cargo(model)))
    extracted = [own.squad for own in battle.state.objectives if own.status is Status.EXTRACTED]
    return any(
        held_by(battle, squad) is not None
        or (
            squad in extracted
            and not all(battle.is_on_table(battle.outermost(own)) for own in battle.members(squad))
        )
        for squad in squads
    )


def inside(battle: Battle, building: int) -> list[int]:
    carried = battle.carried_by(key for key, model in battle.models.items() if model.inside == building)
    return [
        i
        for i, objective in enumerate(battle.state.objectives)
        if i in carried
        or (
            objective.status in (Status.HIDDEN, Status.LYING, Status.DROPPED)
            and garrison_at(battle.terrain, objective.at) == building
        )
    ]


def sturdiest(battle: Battle, squad: SquadId) -> ModelId:
    return max(battle.on_table(squad), key=lambda model: battle.models[model].dp)


def receivers(battle: Battle, squad: SquadId) -> list[ModelId]:
    """The nearest model of each friendly squad that the squad could pass its objective to."""
    if (index := held_by(battle, squad)) is None:
        return []
    carrier, garrison = battle.state.objectives[index].carrier, battle.garrison_of(squad)
    if carrier is None or not battle.is_on_table(carrier) or battle.models[carrier].flying:
        return []
    origin, found = battle.origin(carrier), []
    for other in battle.squads_of(battle.of_side(battle.squads[squad].side)):
        if can_carry(battle, other) and (garrison is None or battle.garrison_of(other) != garrison):
            nearest = min(battle.on_table(other), key=lambda model: battle.origin(model).distance(origin))
            found += [nearest] * within(battle.origin(nearest).distance(origin), PASS)
    return found
