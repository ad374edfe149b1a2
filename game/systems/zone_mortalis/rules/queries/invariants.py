"""What must hold in every position, for tests, the referee and saves that may be damaged."""

from collections.abc import Iterator
from itertools import chain

from game.systems.skirmish.rules.queries import invariants as common
from game.systems.skirmish.rules.state.ids import NO_UNIT
from game.systems.zone_mortalis.rules.queries import hazards
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.state import Phase
from game.table.rooms import floor_plan


def faults(battle: Battle, thorough: bool = True) -> list[str]:
    """The later checks rely on the earlier, so only the first kind of fault is given."""
    return list(_references(battle)) or list(_figures(battle)) or (list(_places(battle)) if thorough else [])


def settle(battle: Battle) -> Battle:
    """A unit that was half way through its go has had it."""
    active = battle.turn.active
    battle = battle.with_acted(active) if active and battle.state.phase is not Phase.DEPLOY else battle
    return hazards.settled(battle.this_turn(active=NO_UNIT))


def _references(battle: Battle) -> Iterator[str]:
    state, turn, plan = battle.state, battle.turn, floor_plan(battle.setup.table)
    deeds = turn.moved, turn.advanced, turn.fell_back, turn.charged, turn.were_charged
    if not plan.rooms:
        yield "the board has no floor"
    yield from common.strangers(battle, chain(state.reserves, *deeds))
    yield from (
        f"piece {own} is no airlock"
        for own in (*state.opened, *state.destroyed, *turn.worked)
        if own not in plan.airlocks
    )
    yield from (
        f"there is no room {own}"
        for own in (*state.burning, *state.breached)
        if own not in range(len(plan.rooms))
    )


def _figures(battle: Battle) -> Iterator[str]:
    state = battle.state
    yield from common.figures(battle)
    if state.west is None and state.phase not in (Phase.ENDS, Phase.OVER):
        yield "nobody has picked an end"
    if set(state.opened).intersection(state.destroyed):
        yield "an airlock is both open and destroyed"
    is_under_way = state.phase not in (Phase.ENDS, Phase.DEPLOY, Phase.OVER)
    for unit in battle.living(0) + battle.living(1):
        placed, is_reserved = len(battle.places_of(unit)), unit in state.reserves
        if placed not in (0, len(battle.members(unit))) or (
            is_reserved if placed else is_under_way and not is_reserved
        ):
            yield f"{battle.name(unit)} is neither on the board nor in reserve"


def _places(battle: Battle) -> Iterator[str]:
    yield from common.collisions(battle)
    yield from (f"the {own.hazard} has not filled its section" for own in hazards.spreads(battle))
