"""What looks illegal in a plan, and yet is no bar to playing from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.verdict import Verdict, refused
from game.systems.eggzone.field_setup import areas
from game.systems.eggzone.field_setup.field import Field
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.overlays.timetable import reach_after
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.state import Phase
from game.words import counted

_SLACK = 0.5
_MOST_TURNS = 2  # after which a dropship has reached nearly anywhere, and the reckoning is slow


@dataclass(frozen=True)
class _Question:
    """How far a model could have come depends on none of the other models, so it is worked out once."""

    facts: tuple[object, ...]
    model: str
    turns: int
    plan: Plan = field(compare=False)


def cautions(plan: Plan) -> Iterator[Verdict]:
    battle = plan.now
    for aircraft, flight in plan.flights.items():
        if not flight.verdict:
            yield replace(flight.verdict, text=f"{battle.name(aircraft)}'s flight: {flight.verdict.text}")
    turns = battle.state.turn - (battle.state.phase is Phase.PRIORITY)
    if not 0 < turns <= _MOST_TURNS:
        return
    for squad in (own for own in battle.squads if own in plan.placed and battle.on_table(own)):
        info, model = battle.squads[squad], battle.on_table(squad)[0]
        zones = battle.state.zones if isinstance(battle, Field) else ()
        moves = tuple((own.unit.name, own.unit.move) for own in battle.squads.values())
        facts = battle.setup.table, moves, info.aboard, battle.state.north, zones
        gap = min(
            map(
                _reach(_Question(facts, model, turns, plan)).distance,
                map(battle.origin, battle.on_table(squad)),
            )
        )
        if gap > _SLACK + garrisons.ENTRY * (battle.garrison_of(squad) is not None):
            text = (
                f"{battle.squad_name(squad)}: too far forward to have got there in {counted(turns, 'turn')}"
            )
            yield refused("5.1" if info.unit.is_aircraft else "2.2", text)


@lru_cache(maxsize=256)
def _reach(question: _Question) -> Shape:
    now, start = question.plan.now, question.plan.ruleset.begin(question.plan.now.setup)
    start, side = start.replace(north=now.state.north, phase=Phase.PRIORITY), now.side_of(question.model)
    if isinstance(now, Field):
        start, deployed = start.replace(zones=now.state.zones), areas.ground(now, side)
    else:
        depth = now.unit(question.model).traits.infiltrates or 0
        deployed = shapely.LineString(now.edge(side).path).buffer(depth)
    return reach_after(start, question.model, question.turns, deployed)
