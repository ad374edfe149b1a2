"""What a loaded transport might do for the mission, the most useful first (4.4, 9)."""

from collections.abc import Iterator
from itertools import islice

from game.engine.answers import Moves, Pick
from game.engine.slow_work import Slowly
from game.match.orders.wishes import Wishes
from game.systems.eggzone.orders.transports.cargo import Destination, riders_of
from game.systems.eggzone.orders.transports.dropping.approach import Approach
from game.systems.eggzone.orders.transports.dropping.drop_sites import ON_THE_SPOT, drop_sites
from game.systems.eggzone.orders.transports.flights import heading_for
from game.systems.eggzone.orders.transports.parts import key_of, wish_to_take
from game.systems.eggzone.orders.transports.stops import ever_safer, origin_of, start_toward
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.proposals.goals import is_for_infantry, is_manned, mission_sites_of
from game.systems.eggzone.rules.proposals.movement.entry import carries_only_artillery
from game.systems.eggzone.rules.queries import garrisons, gates
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.battle import MissionSite
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Point, bearing, distance, step
from game.table.terrain import nearest_point

_MOST_DROPS = 3  # that are worked out for one transport
_MARGIN = 1.0  # inches inside a site's range at which a squad is put, so that all of it is likely to be in
_BEHIND = 3.0  # inches from its transport at which a squad is put down, if it has nowhere to go
_BESIDE_A_SITE = 3.0  # inches beyond a site's range within which a garrison is worth holding


def deliveries(decision: SquadMoveDecision) -> Iterator[Slowly[Wishes | None]]:
    """Yield the work that finds the wishes for each thing that a transport might do, or None if it cannot.

    Sites that lack friends come first: a drop on one, or else a move towards the nearest. With none of those
    to be had, the passengers join their friends at another. Failing that, vehicles are put down where they
    are, if that is near a site, and artillery even if it is not.
    """
    leg = decision.leg
    if not _troops(leg):
        return
    sites = _sites_by_nearness(leg)
    wanted = [site for site in sites if not is_manned(leg.battle, leg.side, site)]
    yield from _drops(decision, wanted)
    if carries_only_artillery(leg):
        yield _drop_on_the_spot(decision)
        return
    yield from (_move_towards(decision, site) for site in wanted[:1])
    yield from _drops(decision, [site for site in sites if site not in wanted][:1])
    if not wanted:
        yield from (_move_towards(decision, site) for site in sites[:1])
    if (
        sites
        and leg.unit.is_aircraft
        and _is_near_enough(leg, sites[0])
        and _troops(leg)[0] not in _infantry(leg)
    ):
        yield _drop_on_the_spot(decision)


def _troops(leg: Leg) -> list[SquadId]:
    """Return the squads that a transport could put down, without the help of another gate."""
    battle = leg.battle
    return [
        squad
        for squad in riders_of(leg)
        if not gates.is_in_holding(battle, squad) or gates.has_room_to_let_out(battle, leg.movers[0], squad)
    ]


def _infantry(leg: Leg) -> list[SquadId]:
    return [squad for squad in _troops(leg) if leg.battle.squads[squad].unit.is_infantry]


def _sites_by_nearness(leg: Leg) -> list[MissionSite]:
    """Return the sites at which a transport's passengers could do anything."""
    battle = leg.battle
    sites = mission_sites_of(battle, leg.side)
    useful = (site for site in sites if _infantry(leg) or not is_for_infantry(battle, site))
    return sorted(useful, key=lambda site: origin_of(leg).distance(garrisons.site_of(battle, site.at)))


def _drops(decision: SquadMoveDecision, sites: list[MissionSite]) -> Iterator[Slowly[Wishes | None]]:
    """Yield the work for the likeliest few drops on some sites, of those that are not plainly too far."""
    leg = decision.leg
    flight = half_of(leg.battle.rules, leg.unit.move + leg.battle.rules.road_bonus)

    def is_in_reach(destination: Destination) -> bool:
        approach = Approach(leg.battle, leg.movers[0], destination)
        return bool(origin_of(leg).distance(approach.target) <= flight + approach.reach() + _MARGIN)

    destinations = filter(is_in_reach, (each for site in sites for each in _destinations(leg, site)))
    for destination in islice(destinations, _MOST_DROPS):
        yield _drop(decision, destination, _MARGIN if destination.garrison is None else ON_THE_SPOT)


def _destinations(leg: Leg, site: MissionSite) -> Iterator[Destination]:
    """Yield the places for passengers at a site: a garrison for any infantry, and then the open ground.

    A ground transport puts nobody in the open, since it can stand there itself.
    """
    battle = leg.battle
    for squad in _infantry(leg)[:1]:
        for garrison in _free_garrisons(leg, squad, site, site.reach)[:1]:
            yield Destination(squad, battle.terrain.middle(garrison), garrison)
    if leg.unit.is_aircraft and not is_for_infantry(battle, site):
        yield Destination(_troops(leg)[0], _near_side(leg, site))
    for squad in _infantry(leg)[:1]:
        is_of_use = leg.unit.is_aircraft or is_manned(battle, leg.side, site)
        if is_of_use and not _free_garrisons(leg, squad, site, site.reach) and site.reach:
            for garrison in _free_garrisons(leg, squad, site, site.reach + _BESIDE_A_SITE)[:1]:
                yield Destination(squad, battle.terrain.middle(garrison), garrison)


def _free_garrisons(leg: Leg, squad: SquadId, site: MissionSite, reach: float) -> list[int]:
    """Return the garrisons within reach of a site that have room and no enemy, the nearest first."""
    battle = leg.battle
    own = garrison_at(battle.terrain, site.at)
    near = [own] if own is not None else garrisons.near(battle, garrisons.site_of(battle, site.at), reach)
    free = (
        garrison
        for garrison in near
        if garrisons.has_capacity(battle, squad, garrison)
        and not garrisons.squads_in(battle, garrison, 1 - leg.side)
    )
    return sorted(free, key=lambda garrison: battle.terrain.gap(garrison, origin_of(leg)))


def _near_side(leg: Leg, site: MissionSite) -> Point:
    """Return a point well within a site's range, on the side from which a transport comes."""
    start = start_toward(leg, site.at)
    edge, depth = nearest_point(garrisons.site_of(leg.battle, site.at), start), max(site.reach - _MARGIN, 0)
    if distance(start, edge) > depth:
        return step(edge, bearing(edge, start), depth)
    return _towards_home(leg, edge, depth)


def _towards_home(leg: Leg, at: Point, inches: float) -> Point:
    home = leg.battle.nearest_entry(leg.side, at)
    return step(at, bearing(at, home), min(inches, distance(at, home)))


def _drop(decision: SquadMoveDecision, destination: Destination, leeway: float) -> Slowly[Wishes | None]:
    """Return the wishes for the safest drop that leaves a squad within some inches of a destination."""
    battle, lead = decision.leg.battle, decision.pieces[0]
    yield from decision.formation.pathfinder.reach(lead, half=True).rest()
    yield from decision.prepare_steering(lead)
    sites = yield from drop_sites(decision, destination)
    yield
    moves = (yield from _last(ever_safer(decision, sites.stops))) if sites.shortfall <= leeway else None
    if moves is None:
        return None
    wishes: Wishes = {**destination.wishes(battle), decision.prompt.key: wish_to_take(decision, moves)}
    if gates.is_in_holding(battle, destination.squad):
        return {**wishes, key_of(PromptKind.LET_OUT, lead): Pick(destination.squad)}
    return wishes


def _drop_on_the_spot(decision: SquadMoveDecision) -> Slowly[Wishes | None]:
    leg = decision.leg
    behind = _towards_home(leg, leg.battle.at(leg.movers[0]), _BEHIND)
    return _drop(decision, Destination(_troops(leg)[0], behind), _BEHIND)


def _approach_to(leg: Leg, site: MissionSite) -> Approach:
    return Approach(leg.battle, leg.movers[0], Destination(_troops(leg)[0], _near_side(leg, site)))


def _is_near_enough(leg: Leg, site: MissionSite) -> bool:
    """Return whether an aircraft is within a drop of a site, or a ground transport is on it."""
    if not leg.unit.is_aircraft:
        return bool(origin_of(leg).distance(garrisons.site_of(leg.battle, site.at)) <= site.reach)
    approach = _approach_to(leg, site)
    reach = half_of(leg.battle.rules, leg.unit.move) + approach.reach()
    return bool(origin_of(leg).distance(approach.target) <= reach)


def _move_towards(decision: SquadMoveDecision, site: MissionSite) -> Slowly[Wishes | None]:
    """Return the wishes to carry the passengers towards a site, or None if that would gain nothing."""
    leg, battle = decision.leg, decision.leg.battle
    if _is_near_enough(leg, site) or (leg.unit.is_aircraft and battle.state.turn >= battle.last_turn):
        return None
    approach = _approach_to(leg, site)
    yield from decision.prepare_steering(decision.pieces[0])
    moves = yield from _last(heading_for(decision, approach.target, approach.reach()))
    return {decision.prompt.key: wish_to_take(decision, moves)} if moves and moves.routes else None


def _last(ever_better: Iterator[Moves]) -> Slowly[Moves | None]:
    best = None
    for moves in ever_better:
        best = moves
        yield
    return best
