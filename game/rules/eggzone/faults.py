"""What must be true of every position, and the nearest checkpoint to one that was cut short."""

from collections.abc import Iterator
from itertools import combinations

import shapely

from game.errors import InputError
from game.rules.eggzone.allowance import check_distance
from game.rules.eggzone.armies import stow
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.position import CEILING, SOLID, roof_under, shelters
from game.rules.eggzone.special_rules import keywords
from game.rules.eggzone.state import Going, Phase
from game.table.measure import distance, within
from game.table.terrain import Kind


def faults(battle: Battle, thorough: bool = True) -> list[str]:
    """Later checks lean on the names being sound, so broken names are reported alone."""
    if (unknown := list(_unknown_names(battle))) or not thorough:
        return unknown
    return [*_figures(battle), *_whereabouts(battle), *_crowding(battle), *_bookkeeping(battle)]


def settle(battle: Battle) -> Battle:
    """End whatever activation was under way. Wrecks not yet resolved are lost with all aboard."""
    battle = battle.without(model for model in battle.models if not battle.is_alive(model))
    for squad in battle.state.active:
        battle = battle.including(activated=squad)
    return battle.but(active=(), fallen=())


def _unknown_names(battle: Battle) -> Iterator[str]:
    state, setup = battle.state, battle.setup
    for key, model in state.models.items():
        if model.squad not in setup.squads or key not in setup.squads[model.squad].models:
            yield f"model {key} belongs to no squad"
        if model.aboard is not None and model.aboard not in state.models:
            yield f"model {key} is aboard {model.aboard}, which is gone"
    for squad in (*state.active, *state.activated, *state.embarked, *state.disembarked, *state.split):
        if squad not in setup.squads:
            yield f"there is no squad {squad}"
    groups = [
        *state.spent,
        state.battlegroup,
        *state.last_activated,
        *(s.battlegroup for s in setup.squads.values()),
    ]
    yield from (
        f"there is no battlegroup {group}" for group in groups if group and group not in setup.battlegroups
    )
    sides = [state.north, state.to_play, state.conceded, *state.loyalty]
    sides += [item.side for items in (setup.squads, setup.battlegroups) for item in items.values()]
    yield from (f"there is no side {side}" for side in sides if side not in (0, 1, None))
    if len(state.loyalty) != len(setup.focal_points):
        yield "the focal points do not match the scenario"
    if not set(state.garrison_damage) <= set(range(len(setup.table.pieces))):
        yield "a damaged garrison is not on the table"


def _figures(battle: Battle) -> Iterator[str]:
    for unit in (squad.unit for squad in battle.squads.values()):
        try:
            keywords(unit.every_special)
        except InputError as error:
            yield f"{unit.name}: {error}"


def _whereabouts(battle: Battle) -> Iterator[str]:
    for key, model in battle.models.items():
        name, unit = battle.name(key), battle.unit(key)
        if not 0 <= model.dp <= unit.dp:
            yield f"{name} has {model.dp} DP of {unit.dp}"
        if not model.dp and not battle.state.active:
            yield f"the wreck of {name} was never cleared"
        if model.at is not None and model.aboard is not None:
            yield f"{name} is both on the table and aboard a transport"
        if model.flying and not unit.is_aircraft:
            yield f"{name} cannot fly"
        if not set(model.fired) <= set(range(len(unit.weapons))) or len(set(model.fired)) < len(model.fired):
            yield f"{name} has fired a weapon twice, or one that it lacks"
        elif not check_distance(battle, key, 0, Going.ROAD):
            yield f"{name} has moved too far"
        room = dict(unit.carries)
        if not all(stow(battle.unit(passenger), room) for passenger in battle.passengers(key)):
            yield f"{name} carries more than it has room for"


def _crowding(battle: Battle) -> Iterator[str]:
    terrain = battle.terrain
    # An active aircraft may be caught part of the way along its path.
    bodies = [
        body
        for body in battle.position.bodies.values()
        if not (body.flying and body.squad in battle.state.active)
    ]
    for body in bodies:
        if not terrain.holds(body.at, body.radius):
            yield f"{body.name} is not wholly on the table"
        roof = roof_under(terrain, body.at)
        floor = CEILING if body.flying else -1 if roof is None else terrain.pieces[roof].height
        for i in terrain.near(shapely.Point(body.at), body.radius - 1e-4):
            piece = terrain.pieces[i]
            if (body.flying or piece.kind in (*SOLID, Kind.WALL)) and not within(piece.height, floor):
                yield f"{body.name} is inside {piece.title}"
    for a, b in combinations(bodies, 2):
        if (
            a.flying == b.flying
            and not within(a.radius + b.radius, distance(a.at, b.at))
            and not shelters(a, b)
        ):
            yield f"{a.name} and {b.name} overlap"


def _bookkeeping(battle: Battle) -> Iterator[str]:
    state = battle.state
    if not 1 <= state.turn <= battle.setup.scenario.turns:
        yield f"it is turn {state.turn} of {battle.setup.scenario.turns}"
    if (state.phase is Phase.SQUAD) != (state.battlegroup is not None):
        yield "the active battlegroup does not match the phase"
    for items in (state.spent, state.activated, state.embarked, state.fallen):
        if len(set(items)) < len(items):
            yield f"something has had its turn twice: {', '.join(items)}"
    if any(model not in battle.models or battle.is_alive(model) for model in state.fallen):
        yield "a model that has not fallen is waiting to be wrecked"
