"""The places that a squad has reason to head for, for proposals and for random play."""

from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.missions.focal_points import CLAIM, point_name
from game.systems.eggzone.rules.state.battle import Battle, Prize
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Status
from game.table.measure import Point


def prizes(battle: Battle, side: int) -> list[Prize]:
    state, terrain = battle.state, battle.terrain
    return [
        *(Prize(point_name(i), at, CLAIM) for i, at in enumerate(battle.focal_points)),
        *(
            Prize(objectives.name(i), objective.at, objectives.PICK_UP)
            for i, objective in enumerate(state.objectives)
            if objective.status in (Status.HIDDEN, Status.LYING)
        ),
        *(
            Prize(f"Intel {i}", terrain.middle(building), 0)
            for i, building in enumerate(
                (building for building, own in state.intel_markers if own == side), 1
            )
        ),
        *battle.added_prizes(),
    ]


def mission_sites(battle: Battle, side: int) -> list[Point]:
    return [prize.at for prize in prizes(battle, side)]


def lures(battle: Battle, squad: SquadId) -> list[Point]:
    """Home with an objective; for infantry and their transports, the mission and any fight indoors."""
    side, models = battle.squads[squad].side, battle.members(squad)
    if objectives.aboard_or_held(battle, models):
        return [battle.nearest_entry(side, battle.at(model)) for model in battle.on_table(squad)]
    sites = mission_sites(battle, side)
    if any(battle.unit(own).is_infantry for model in models for own in (model, *battle.cargo(model))):
        held = [battle.terrain.middle(garrison) for garrison, own in battle.position.held if own != side]
        return sites + 8 * held
    return sites + [body.at for body in battle.position.enemies_of(side)]
