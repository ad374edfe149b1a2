"""Checks on what must be true of every position, for tests, the referee and saves that may be damaged."""

from collections.abc import Iterator
from itertools import chain

from game.systems.skirmish.rules.queries import invariants as common
from game.systems.skirmish.rules.state.ids import NO_UNIT
from game.systems.zone_mortalis.rules.queries import hazards
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.state import Phase
from game.table.rooms import floor_plan


def faults(battle: Battle, thorough: bool = True) -> list[str]:
    """Return what is wrong with a position. Only a `thorough` check looks at where the models are.

    Each kind of check assumes that the ones before it passed, so only the first kind of fault is returned.
    """
    return (
        list(_reference_faults(battle))
        or list(_value_faults(battle))
        or (list(_place_faults(battle)) if thorough else [])
    )


def settle(battle: Battle) -> Battle:
    """Return a position from which play can go on. A unit that was part way through acting has acted."""
    active = battle.turn.active
    battle = battle.with_acted(active) if active and battle.state.phase is not Phase.DEPLOY else battle
    return hazards.with_hazards_spread(battle.replace_turn(active=NO_UNIT))


def _reference_faults(battle: Battle) -> Iterator[str]:
    state, turn, plan = battle.state, battle.turn, floor_plan(battle.setup.table)
    unit_lists = turn.moved, turn.advanced, turn.fell_back, turn.charged, turn.were_charged
    if not plan.rooms:
        yield "the board has no floor"
    yield from common.unknown_ids(battle, chain(state.reserves, *unit_lists))
    yield from (
        f"piece {piece} is no airlock"
        for piece in (*state.opened, *state.destroyed, *turn.worked)
        if piece not in plan.airlocks
    )
    yield from (
        f"there is no room {room}"
        for room in (*state.burning, *state.breached)
        if room not in range(len(plan.rooms))
    )


def _value_faults(battle: Battle) -> Iterator[str]:
    state = battle.state
    yield from common.impossible_values(battle)
    if state.west is None and state.phase not in (Phase.ENDS, Phase.OVER):
        yield "nobody has picked an end"
    if set(state.opened).intersection(state.destroyed):
        yield "an airlock is both open and destroyed"
    is_under_way = state.phase not in (Phase.ENDS, Phase.DEPLOY, Phase.OVER)
    for unit in battle.living_units(0) + battle.living_units(1):
        placed, is_reserved = len(battle.places_of(unit)), unit in state.reserves
        is_partly_placed = placed not in (0, len(battle.members(unit)))
        is_in_both = placed > 0 and is_reserved
        is_in_neither = placed == 0 and is_under_way and not is_reserved
        if is_partly_placed or is_in_both or is_in_neither:
            yield f"{battle.name(unit)} is neither on the board nor in reserve"


def _place_faults(battle: Battle) -> Iterator[str]:
    yield from common.collisions(battle)
    yield from (
        f"the {spread.hazard} has not filled its section" for spread in hazards.pending_spreads(battle)
    )
