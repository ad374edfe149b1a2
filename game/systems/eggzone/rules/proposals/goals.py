"""The places that a squad has reason to head for: objectives, intel and focal points (9), and the enemy.

Proposals and random play both use them.
"""

from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.missions.focal_points import point_name
from game.systems.eggzone.rules.queries.missions.measuring import marker_shape, model_shape
from game.systems.eggzone.rules.state.battle import Battle, MissionSite
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import Point, within


def mission_sites_of(battle: Battle, side: int) -> list[MissionSite]:
    """Return the focal points, the objectives still to be taken, the side's intel, and any extra sites."""
    state, terrain = battle.state, battle.terrain
    intel_buildings = [building for building, owner in state.intel_markers if owner == side]
    return [
        *(
            MissionSite(point_name(i), at, battle.rules.claim_range)
            for i, at in enumerate(battle.focal_points)
        ),
        *(
            MissionSite(
                objectives.objective_name(i), objective.at, objectives.pick_up_range(battle, objective.at)
            )
            for i, objective in enumerate(state.objectives)
            if objective.status in (ObjectiveStatus.HIDDEN, ObjectiveStatus.LYING)
        ),
        *(
            MissionSite(f"Intel {i}", terrain.middle(building), 0)
            for i, building in enumerate(intel_buildings, 1)
        ),
        *battle.extra_mission_sites(),
    ]


def mission_points(battle: Battle, side: int) -> list[Point]:
    """Return the point at which each of `mission_sites_of` lies."""
    return [site.at for site in mission_sites_of(battle, side)]


def is_for_infantry(battle: Battle, site: MissionSite) -> bool:
    """Return whether a site is in a garrison and must be searched, which takes infantry inside (9.2)."""
    return site.at not in battle.focal_points and garrison_at(battle.terrain, site.at) is not None


def is_manned(battle: Battle, side: int, site: MissionSite) -> bool:
    """Return whether a side has ground units where they can claim, contest or search a site."""
    if is_for_infantry(battle, site):
        garrison = garrison_at(battle.terrain, site.at)
        return garrison is not None and bool(garrisons.squads_in(battle, garrison, side))
    shape = marker_shape(battle, site.at)
    return any(
        within(
            shape.distance(model_shape(battle, model)),
            site.reach + battle.unit(model).radius if site.is_by_contact else site.reach,
        )
        for model in battle.models_on_table(side)
        if not battle.unit(model).is_aircraft
    )


def candidate_goals(battle: Battle, squad: SquadId) -> list[Point]:
    """Return the points that a squad might head for in random play.

    A squad with an objective heads for its table edge. Any other heads for the mission's sites, and also for
    the enemy's garrisons if it is infantry or carries some, or else for the enemy's models. A point is
    repeated to make it likelier.
    """
    side, models = battle.squads[squad].side, battle.members(squad)
    if objectives.carried_with_cargo(battle, models):
        return [battle.nearest_entry(side, battle.at(model)) for model in battle.on_table(squad)]
    sites = mission_points(battle, side)
    with_cargo = (member for model in models for member in (model, *battle.cargo(model)))
    if any(battle.unit(model).is_infantry for model in with_cargo):
        enemy_garrisons = [
            battle.terrain.middle(garrison)
            for garrison, holder in battle.position.occupied_garrisons
            if holder != side
        ]
        return sites + 8 * enemy_garrisons
    return sites + [body.at for body in battle.position.enemies_of(side)]
