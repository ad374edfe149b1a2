"""Checks on a board: faults that prevent a game (Z3.1, Z10.1), and warnings of likely mistakes."""

from collections.abc import Iterator
from math import fsum

import shapely

from game.systems.zone_mortalis.rules.state.setup import Mission
from game.table.measure import TOLERANCE, inches
from game.table.rooms import CRACK, FloorPlan, floor_plan
from game.table.space import shrink_floor
from game.table.terrain import Access, MarkerPurpose, Piece, Site, Table

_SMALL_BASE = 25 / 25.4  # inches across

BoardWarning = tuple[str, Piece | Site | None]
"""A warning's text, and the piece or marker that it is about, if there is one."""


def board_faults(table: Table, mission: Mission) -> list[str]:
    """Return the reasons why a mission cannot be played on a table. It is empty if it can."""
    if not table.is_interior:
        return [f"{table.name} is out of doors. Zone Mortalis needs a board with a deck for its ground"]
    depth, floor = mission.depth, shapely.union_all(floor_plan(table).rooms)
    if 2 * depth > table.width + TOLERANCE:
        return [
            f"{table.name} is {table.width:g}″ from west to east, "
            f"and two deployment zones of {depth:g}″ need {2 * depth:g} (Z10.1)"
        ]
    return [
        f"{table.name} has no floor to deploy on within {depth:g}″ of its {end} edge (Z10.1)"
        for end, left in (("west", 0), ("east", table.width - depth))
        if shrink_floor(floor & shapely.box(left, 0, left + depth, table.height), _SMALL_BASE / 2).is_empty
    ]


def board_warnings(table: Table) -> Iterator[BoardWarning]:
    """Yield everything that a board's author may not have meant, including its faults.

    Unlike a fault, a warning does not prevent a game.
    """
    plan = floor_plan(table)
    yield from ((fault, None) for fault in board_faults(table, Mission("")))
    for airlock in plan.airlocks:
        yield from ((text, table.pieces[airlock]) for text in _airlock_warnings(plan, airlock))
    yield from ((text, None) for text in _sealed_room_warnings(plan))
    solid = plan.terrain.merged(plan.walls + plan.airlocks)
    for site in table.markers:
        if site.purpose is not MarkerPurpose.OBJECTIVE:
            yield "only objectives count on an interior board", site
        elif shapely.intersects_xy(solid, *site.at):
            yield "it is in a wall or an airlock, so it counts as in the nearest room", site
    if not any(site.purpose is MarkerPurpose.OBJECTIVE for site in table.markers):
        yield "There is no objective, so only destroyed units will score (Z10.2)", None


def _airlock_warnings(plan: FloorPlan, airlock: int) -> Iterator[str]:
    if not plan.joins[airlock] and not plan.abuts_another(airlock):
        yield "it is buried in a wall, so it opens nothing. Make it as deep as the wall is thick"
        return
    frame, table = plan.frame(airlock), plan.terrain.table
    if len(plan.joins[airlock]) < 2 and frame.gap > CRACK:
        yield f"it leaves a gap of {inches(frame.gap)} at one end, so it parts nothing"
    elif len(plan.joins[airlock]) < 2 and not plan.abuts_another(airlock):
        yield "it parts nothing, since it does not have a different room on each side"
    elif frame.span < _SMALL_BASE:
        yield f"it is {inches(frame.span)} wide, too narrow for a 25 mm base"
    is_midway = abs(plan.terrain.middle(airlock)[0] - table.width / 2) <= TOLERANCE
    if table.pieces[airlock].access is Access.CONTROLLED and is_midway:
        yield "it is on the centre line, so neither side controls it (Z3.5)"


def _sealed_room_warnings(plan: FloorPlan) -> Iterator[str]:
    sections = plan.sections(frozenset(plan.airlocks))
    for rooms in sorted(sections, key=lambda section: -fsum(plan.rooms[room].area for room in section))[1:]:
        inside = plan.rooms[rooms[0]].representative_point()
        yield f"The room at {inside.x:.1f}, {inside.y:.1f} is sealed off from the rest of the board"
