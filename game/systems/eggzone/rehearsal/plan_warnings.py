"""Warnings about a plan: things that look illegal, but do not prevent a game from starting there."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.verdict import Verdict, refused
from game.systems.eggzone.field_setup import areas
from game.systems.eggzone.field_setup.field import FieldPosition, as_field
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.overlays.timetable import reach_after
from game.systems.eggzone.rules.queries.spare_room import with_spare_room_taken
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.state import Phase
from game.words import count_of

_SLACK = 0.5  # inches by which a squad may be too far forward without a warning
_MAX_TURNS = 2  # after this many, a dropship could be nearly anywhere, and the check is slow


@dataclass(frozen=True)
class _ReachQuery:
    """The cache key for how far a model could have come.

    The answer does not depend on where the other models stand, so the plan itself is not compared.
    """

    depends_on: tuple[object, ...]
    model: ModelId
    turns: int
    plan: Plan = field(compare=False)


def warnings_for(plan: Plan) -> Iterator[Verdict]:
    """Yield a warning for each illegal flight, and each squad that could not have got so far so soon."""
    battle = plan.now
    for aircraft, flight in plan.flights.items():
        if not flight.verdict:
            yield replace(flight.verdict, text=f"{battle.name(aircraft)}'s flight: {flight.verdict.text}")
    turns = battle.state.turn - 1 if battle.state.phase is Phase.PRIORITY else battle.state.turn
    if not 0 < turns <= _MAX_TURNS:
        return
    for squad, info in battle.squads.items():
        if squad in plan.placed and battle.on_table(squad) and _is_too_far_forward(plan, squad, turns):
            text = (
                f"{battle.squad_name(squad)}: too far forward to have got there in {count_of(turns, 'turn')}"
            )
            yield refused("5.1" if info.unit.is_aircraft else "2.2", text)


def _is_too_far_forward(plan: Plan, squad: SquadId, turns: int) -> bool:
    battle, models = plan.now, plan.now.on_table(squad)
    zones = battle.state.zones if isinstance(battle, FieldPosition) else ()
    moves = tuple((info.unit.name, info.unit.move) for info in battle.squads.values())
    depends_on = (
        battle.setup.table,
        battle.rules,
        moves,
        battle.squads[squad].aboard,
        battle.state.north,
        zones,
    )
    reach = _reach(_ReachQuery(depends_on, models[0], turns, plan))
    gap = min(reach.distance(battle.origin(model)) for model in models)
    return gap > (_SLACK if battle.garrison_of(squad) is None else _SLACK + battle.rules.garrison_entry_range)


@lru_cache(maxsize=256)
def _reach(query: _ReachQuery) -> Shape:
    """Return the ground that a model could have reached from the start of the game."""
    now, start = query.plan.now, query.plan.ruleset.begin(query.plan.now.setup)
    start, side = start.replace(north=now.state.north, phase=Phase.PRIORITY), now.side_of(query.model)
    if isinstance(now, FieldPosition):
        start, deployed = as_field(start).replace(zones=now.state.zones), areas.deployment_area(now, side)
    else:
        depth = now.unit(query.model).traits.infiltrate_distance or 0
        deployed = shapely.LineString(now.edge(side).path).buffer(depth)
    return reach_after(with_spare_room_taken(start, start.squads), query.model, query.turns, deployed)
