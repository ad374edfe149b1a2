"""The places that a squad has reason to head for, for proposals and for random play."""

from game.rules.eggzone import objectives
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.state import Status
from game.table.measure import Point


def mission_sites(battle: Battle, side: int) -> list[Point]:
    state = battle.state
    return [
        *battle.focal_points,
        *(
            objective.at
            for objective in state.objectives
            if objective.status in (Status.HIDDEN, Status.LYING)
        ),
        *(battle.terrain.middle(building) for building, own in state.intel_markers if own == side),
    ]


def lures(battle: Battle, squad: str) -> list[Point]:
    """Home with an objective; for infantry and their transports, the mission and any fight indoors."""
    side, models = battle.squads[squad].side, battle.members(squad)
    if objectives.aboard_or_held(battle, models):
        return [(battle.at(model)[0], battle.edge(side).start[1]) for model in battle.on_table(squad)]
    sites = mission_sites(battle, side)
    if any(battle.unit(own).is_infantry for model in models for own in (model, *battle.cargo(model))):
        held = [battle.terrain.middle(garrison) for garrison, own in battle.position.held if own != side]
        return sites + 8 * held
    return sites + [body.at for body in battle.position.enemies_of(side)]
