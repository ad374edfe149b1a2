"""Fast movers off the table: where their markers go (6.1), when they arrive (6.2), and who may intercept."""

from itertools import combinations

import shapely

from game.engine.dice import FACES
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.queries.attack_runs import RunLines
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import Point, distance, inches, within

_SIDE_BY_SIDE = 1.02  # the room that each of a row of markers takes, in widths of its base
_SITE_SPACING = 6  # the inches between the places that are tried for a marker whose runs are all barred


def marker_ground(battle: Battle, squad: SquadId, rule: str) -> PlacementArea:
    """Return where a squad's markers may go: on the table's edges, and near one another (6.1).

    A squad whose bases cannot fit within that spread may stand side by side.
    """
    row = (len(battle.members(squad)) - 1) * 2 * battle.squads[squad].unit.radius * _SIDE_BY_SIDE
    limit = max(battle.rules.marker_spread, row)

    def check_spread(places: list[Point]) -> Verdict:
        spread = max((distance(a, b) for a, b in combinations(places, 2)), default=0)
        if within(spread, limit):
            return ALLOWED
        text = f"The markers are {inches(spread, limit)} apart, over {inches(limit)}"
        return refused("6.1", text, spread, limit)

    return PlacementArea(
        battle.terrain.outline.exterior, refused(rule, "A marker goes on a table edge"), together=check_spread
    )


def marker_site_near(battle: Battle, squad: SquadId, wanted: Point) -> Point:
    """Return a point of the table's edge, or else one near it from which the squad would have a run."""
    rim = shapely.get_coordinates(shapely.segmentize(battle.terrain.outline.exterior, _SITE_SPACING))
    others = sorted(((x, y) for x, y in rim.tolist()), key=lambda site: distance(site, wanted))
    return next((site for site in (wanted, *others) if RunLines(battle, squad, [site]).across()), wanted)


def must_roll_to_arrive(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad has yet to fail its roll to arrive as often as it can (6.2)."""
    return battle.state.delayed.count(squad) < battle.rules.arrival_failures


def arrival_chance(battle: Battle, squad: SquadId) -> float:
    """Return the chance that a squad arrives the next time that it tries (6.2)."""
    if not must_roll_to_arrive(battle, squad):
        return 1.0
    return sum(face >= battle.rules.arrival_roll for face in FACES) / len(FACES)


def interceptors_of(battle: Battle, runner: SquadId) -> list[SquadId]:
    """Return the enemy fast movers that may spend their own run on intercepting a squad's attack run.

    Only attack runs can be intercepted, so an ordinary aircraft has none.
    """
    if not battle.squads[runner].unit.traits.is_fast:
        return []
    enemies = battle.squads_of(battle.living_models(1 - battle.squads[runner].side))
    return [squad for squad in enemies if _may_intercept(battle, squad)]


def _may_intercept(battle: Battle, squad: SquadId) -> bool:
    weapons = battle.squads[squad].unit.weapons
    return bool(
        battle.fast_mover_markers(squad)
        and squad not in battle.state.activated
        and any(weapon.traits.hits_aircraft and not weapon.traits.is_indirect for weapon in weapons)
        and RunLines(battle, squad).across()
    )
