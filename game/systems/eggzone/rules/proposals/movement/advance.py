"""The first move that is proposed for a squad that enters the table (2.1): a safe way towards the mission."""

from collections.abc import Callable, Iterator

from game.engine.decisions import Routes
from game.systems.eggzone.rules.proposals.air_danger import SLIGHT, AirDanger
from game.systems.eggzone.rules.proposals.goals import mission_points
from game.systems.eggzone.rules.proposals.movement.entry import carries_only_artillery
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.landing import hot_zones, template_radius
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.movement.endings import PlainMove, as_moves
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import Point, bearing, distance, step, within
from game.table.terrain import path_shape

_SITES_TRIED = 3
_STEP_BACK = 1.5  # the inches between the places that are tried on the way to a site
_LEAST_ADVANCE = 6  # inches. A site that cannot safely be neared by this much gives way to the next
_GRAVE = 0.5  # the share of an aircraft that AA would destroy, above which a safe hop is better
_CLEAR_AIR = 1.5  # inches that are left between the bases of two aircraft
_SIDESTEPS = 4.5, -4.5  # inches to either side of a crowded place that are tried instead


def advance_routes(formation: Formation, draws_fire: Callable[[Routes], bool]) -> Routes | None:
    """Return routes onto the table, as far towards the nearest site of the mission as is safe, or None.

    A safe move draws no reaction fire, and leaves no aircraft over a hot landing zone (5.3). An aircraft
    also stays where the enemy's AA cannot get at it, or else where the least can, and keeps clear of
    other aircraft if there is room to. A short hop wastes the turn, so it is only to escape grave danger.
    """
    leg = formation.leg
    hot = hot_zones(leg.battle.position, leg.side)
    template = template_radius(leg.battle.rules, leg.unit.dp)

    def is_safe(routes: Routes) -> bool:
        if not leg.check(as_moves(routes, PlainMove())) or leg.stragglers(routes):
            return False
        ends = (path_shape(route.path[-1:]) for route in routes)
        if (
            leg.unit.is_aircraft
            and not hot.is_empty
            and any(within(hot.distance(end), template) for end in ends)
        ):
            return False
        return not draws_fire(routes)

    goals = [goal for site in _sites(leg)[:_SITES_TRIED] for goal in _goals_toward(leg, site)]
    least = min(_LEAST_ADVANCE, leg.unit.move / 2)
    advances = [goal for goal, depth in goals if depth >= least]
    hops = [goal for goal, depth in goals if depth < least]
    advance = _first_safe(formation, advances, is_safe)
    if advance and _danger_after(leg, advance) <= _GRAVE:
        return advance
    hop = _first_safe(formation, hops, is_safe)
    return hop if hop and (advance is None or _danger_after(leg, hop) <= SLIGHT) else advance


def _danger_after(leg: Leg, routes: Routes) -> float:
    return AirDanger(leg.battle, leg.squad).after(routes) if leg.unit.is_aircraft else 0.0


def _first_safe(
    formation: Formation, places: list[Point], is_safe: Callable[[Routes], bool]
) -> Routes | None:
    """Return routes to the best of some places that is safe, with clear air if it can be had, or None."""
    leg = formation.leg
    if leg.unit.is_aircraft and not _partners(leg):
        spread = _routes_to_try(formation, [each for place in places for each in _with_clear_air(leg, place)])
        clear = (routes for routes in spread if all(_has_clear_air(leg, route.path[-1]) for route in routes))
        if routes := next(filter(is_safe, clear), None):
            return routes
    return next(filter(is_safe, _routes_to_try(formation, places)), None)


def _with_clear_air(leg: Leg, goal: Point) -> list[Point]:
    """Return a goal, or if another aircraft is there, the places to either side of it that are free."""
    if _has_clear_air(leg, goal):
        return [goal]
    across = bearing(leg.battle.nearest_entry(leg.side, goal), goal) + 90
    places = (step(goal, across, aside) for aside in _SIDESTEPS)
    return [
        at
        for at in places
        if _has_clear_air(leg, at) and leg.battle.terrain.contains_disc(at, leg.unit.radius)
    ]


def _has_clear_air(leg: Leg, at: Point) -> bool:
    return all(
        distance(at, other.at) >= leg.unit.radius + other.radius + _CLEAR_AIR
        for other in leg.battle.position.bodies.values()
        if other.flying and other.id not in leg.movers
    )


def _routes_to_try(formation: Formation, goals: list[Point]) -> Iterator[Routes]:
    """Yield routes to some goals in order. For an aircraft, those in danger come last, the least first.

    Of those in the same danger, the ones within a half move are first: further on, more places have a shot.
    """
    leg, lead = formation.leg, formation.leg.movers[0]
    if not leg.unit.is_aircraft:
        yield from (formation.routes_toward(lead, goal) for goal in goals)
        return
    danger, put_off = AirDanger(leg.battle, leg.squad), dict[Point, tuple[float, bool]]()
    half_move = half_of(leg.battle.rules, leg.unit.move)
    for goal in goals:
        if (share := danger.at({lead: goal})) <= SLIGHT:
            routes = formation.routes_toward(lead, goal)
            if routes and (share := danger.after(routes)) <= SLIGHT:
                yield routes
                continue
        is_deep = not within(distance(goal, leg.battle.nearest_entry(leg.side, goal)), half_move)
        put_off[goal] = share, is_deep
    yield from (formation.routes_toward(lead, goal) for goal in sorted(put_off, key=put_off.__getitem__))


def had_best_unload(leg: Leg) -> bool:
    """Return whether a transport should unload as it enters: artillery, or a squad that a partner awaits."""
    return carries_only_artillery(leg) or any(leg.battle.models[partner].halved for partner in _partners(leg))


def _partners(leg: Leg) -> list[ModelId]:
    """Return the transports on the table that carry part of a squad that this one carries."""
    carriers = (
        carrier for squad in leg.unloadable_squads() for carrier in transports.carriers_of(leg.battle, squad)
    )
    return list(filter(leg.battle.is_on_table, carriers))


def _sites(leg: Leg) -> list[Point]:
    """Return the mission's sites, nearest first. Of two as near, the one further from friends is first.

    A transport that shares a squad follows its partner instead.
    """
    battle, table = leg.battle, leg.battle.setup.table
    if partners := _partners(leg):
        return [battle.at(partners[0])]
    middle = table.width / 2, table.height / 2
    friends = [battle.at(model) for model in battle.models_on_table(leg.side)]

    def order(site: Point) -> tuple[int, float, float]:
        from_friends = min((distance(site, friend) for friend in friends), default=0)
        return (
            round(distance(site, battle.nearest_entry(leg.side, site))),
            -from_friends,
            distance(site, middle),
        )

    return sorted(mission_points(battle, leg.side), key=order) or [middle]


def _goals_toward(leg: Leg, site: Point) -> Iterator[tuple[Point, float]]:
    """Yield points on the way from the table edge to a site, the furthest first, with how far in each is."""
    start = leg.battle.nearest_entry(leg.side, site)
    depth = min(distance(start, site), leg.unit.move + leg.battle.rules.road_bonus)
    while depth > leg.unit.radius:
        yield step(start, bearing(start, site), depth), depth
        depth -= _STEP_BACK
