"""What must be true of every battle, for checking saves, rehearsal plans and the referee's changes."""

from collections.abc import Iterator
from itertools import combinations

import shapely

from game.engine.marks import Ring, Tone
from game.engine.verdict import Verdict, refused
from game.errors import InputError
from game.records import append_unique
from game.systems.eggzone.rules.army.capacity import stow
from game.systems.eggzone.rules.army.keywords import parse_keywords
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.movement.allowance import check_distance
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.position import GARRISONS, SOLID, Body, may_overlap, roof_under
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import GroundType, ObjectiveStatus, Phase
from game.table.measure import distance, within
from game.table.terrain import Terrain, TerrainKind, per_terrain
from game.words import count_of


def faults(battle: Battle, thorough: bool = True) -> list[str]:
    """Return a message for each impossible thing about a battle.

    Ids that refer to nothing are reported alone, since the later checks would trip on them. Unless
    `thorough`, nothing else is checked.
    """
    unknown = list(_unknown_ids_in_state(battle))
    if unknown or not thorough:
        return unknown
    if unreadable := list(_unknown_ids_in_setup(battle.setup)) or list(_unknown_special_rules(battle)):
        return unreadable
    return [
        *_model_faults(battle),
        *(breach.text for breach in (*overloading_faults(battle), *placement_faults(battle))),
        *_garrison_faults(battle),
        *_objective_faults(battle),
        *_turn_faults(battle),
    ]


def settle(battle: Battle) -> Battle:
    """Return the nearest valid checkpoint to a battle that was stopped in the middle of a step.

    It ends any activation that was under way. Wrecks not yet resolved are lost with all aboard.
    """
    battle = battle.without(model for model in battle.models if not battle.is_alive(model))
    for squad in battle.state.active_squads:
        battle = battle.replace(activated=append_unique(battle.state.activated, squad))
        if battle.squads[squad].unit.traits.is_fast:
            for model in battle.on_table(squad):
                battle = battle.with_model(model, at=None, flying=False)
    return battle.replace(active_squads=(), unresolved_losses=())


def _unknown_ids_in_state(battle: Battle) -> Iterator[str]:
    """Yield a fault for each id or index in the state that refers to nothing."""
    state, setup = battle.state, battle.setup
    models, known, owners = state.models, setup.squads, setup.squad_by_model
    squads = [
        *state.active_squads,
        *state.activated,
        *state.to_shoot,
        *state.embarked,
        *state.disembarked,
        *state.split,
        *state.entered,
    ]
    pieces = {
        *state.garrison_damage,
        *state.destroyed_garrisons,
        *(i for i, _ in (*state.unresolved_damage, *state.intel_markers)),
    }
    for key, model in models.items():  # in one pass, since loading a save checks every step of it
        if owners.get(key) != model.squad:
            yield f"model {key} belongs to no squad"
        if model.aboard is not None and model.aboard not in models:
            yield f"model {key} is aboard {model.aboard}, which is gone"
        if model.inside is not None:
            pieces.add(model.inside)
        if model.let_in or model.let_out:
            squads += model.let_in + model.let_out
    squads += [
        squad
        for objective in state.objectives
        for squad in (*objective.searched_by, objective.squad)
        if squad
    ]
    yield from (f"there is no squad {squad}" for squad in squads if squad not in known)
    groups = [*state.spent, state.battlegroup, *state.last_activated]
    yield from (
        f"there is no battlegroup {group}" for group in groups if group and group not in setup.battlegroups
    )
    sides = [
        state.north,
        state.to_play,
        state.conceded,
        *state.loyalty,
        *state.sides_to_handle_cards,
        *(side for _, side in state.intel_markers),
    ]
    yield from (f"there is no side {side}" for side in sides if side not in (0, 1, None))
    if len(state.loyalty) != len(setup.scenario.focal_points) + len(state.found_points):
        yield "the focal points do not match the scenario"
    if not pieces <= set(range(len(setup.table.pieces) + len(state.placed_pieces))):
        yield "a garrison is not on the table"
    if not {card for cards in (*state.hands, *state.dealt) for card in cards} <= set(range(len(setup.deck))):
        yield "a card is not in the deck"
    if any(
        objective.carrier is not None and objective.carrier not in state.models
        for objective in state.objectives
    ):
        yield "an objective's carrier is gone"


def _unknown_ids_in_setup(setup: Setup) -> Iterator[str]:
    groups = (squad.battlegroup for squad in setup.squads.values())
    yield from (
        f"there is no battlegroup {group}" for group in groups if group and group not in setup.battlegroups
    )
    sides = (item.side for items in (setup.squads, setup.battlegroups) for item in items.values())
    yield from (f"there is no side {side}" for side in sides if side not in (0, 1))


def _unknown_special_rules(battle: Battle) -> Iterator[str]:
    for unit in (squad.unit for squad in battle.squads.values()):
        try:
            parse_keywords(unit.all_special_rules)
        except InputError as error:
            yield f"{unit.name}: {error}"


def _model_faults(battle: Battle) -> Iterator[str]:
    for key, model in battle.models.items():
        name, unit = battle.name(key), battle.unit(key)
        if not 0 <= model.dp <= unit.dp:
            yield f"{name} has {model.dp} DP of {unit.dp}"
        if not model.dp and not battle.state.active_squads and key not in battle.state.unresolved_losses:
            yield f"the wreck of {name} was never cleared"
        if [model.at is not None, model.aboard is not None, model.in_holding].count(True) > 1:
            yield f"{name} is both on the table and aboard a transport, or in holding"
        if model.flying and not unit.is_aircraft:
            yield f"{name} cannot fly"
        if not set(model.fired) <= set(range(len(unit.armament))) or len(set(model.fired)) < len(model.fired):
            yield f"{name} has fired a weapon twice, or one that it lacks"
        elif model.moved and not check_distance(battle, key, 0, GroundType.ROAD):
            yield f"{name} has moved too far"


def overloading_faults(battle: Battle) -> Iterator[Verdict]:
    """Yield a refusal for each transport that carries more than it has room for (4.1).

    A wreck is left out, since it takes in the passengers of any transport that dies inside it (4.5).
    """
    for key in filter(battle.is_alive, battle.models):
        room = dict(battle.unit(key).carries)
        if not all(stow(battle.unit(passenger), room) for passenger in battle.passengers(key)):
            yield refused("4.1", f"{battle.name(key)} carries more than it has room for")


def placement_faults(battle: Battle) -> Iterator[Verdict]:
    """Yield a refusal for each base that is off the table, inside terrain or on another base."""
    terrain = battle.terrain
    # An active aircraft may be caught part of the way along its path.
    bodies = [
        body
        for body in battle.position.bodies.values()
        if not (body.flying and body.squad in battle.state.active_squads) and not body.at_wall
    ]
    for body in bodies:
        yield from _terrain_faults(terrain, body, battle.rules.flight_ceiling)
    for a, b in combinations(bodies, 2):
        if (
            a.flying == b.flying
            and not within(a.radius + b.radius, distance(a.at, b.at))
            and not may_overlap(a, b)
        ):
            yield refused(
                "5.1" if a.flying else "2.2",
                f"{a.name} and {b.name} overlap",
                None,
                None,
                fault_ring(a),
                fault_ring(b),
            )


def fault_ring(body: Body) -> Ring:
    """Return a ring that marks a body as being at fault."""
    return Ring(body.at, body.radius + 0.2, Tone.BAD)


@per_terrain
def _terrain_faults(terrain: Terrain, body: Body, ceiling: float) -> list[Verdict]:
    found = []
    if not terrain.contains_disc(body.at, body.radius):
        found.append(("2.1", f"{body.name} is not wholly on the table"))
    floor: float  # the body is clear of any terrain up to this height
    if body.flying:
        floor = ceiling
    else:
        roof = roof_under(terrain, body.at)
        floor = -1 if roof is None else terrain.pieces[roof].height
    for i in terrain.near(shapely.Point(body.at), body.radius - 1e-4):
        piece = terrain.pieces[i]
        if (body.flying or piece.kind in (*SOLID, TerrainKind.WALL)) and not within(piece.height, floor):
            found.append(("5.1" if body.flying else "2.2.1", f"{body.name} is inside {piece.title}"))
    return [refused(rule, text, None, None, fault_ring(body)) for rule, text in found]


def _garrison_faults(battle: Battle) -> Iterator[str]:
    for squad in battle.squads:
        # After a wreck, part of a squad may hold a garrison while the rest is still in a transport (4.5).
        places = {
            battle.models[model].inside for model in battle.members(squad) if not battle.models[model].aboard
        }
        if len(places) > 1:
            yield f"{battle.squad_name(squad)} is only partly in its garrison"
    for key in filter(battle.is_alive, battle.models):
        model, name = battle.models[key], battle.name(key)
        if model.inside is None:
            if model.away_from_wall:
                yield f"{name} is hidden in no garrison"
        elif (
            model.at is None
            or battle.terrain.pieces[model.inside].kind not in GARRISONS
            or not battle.unit(key).is_infantry
        ):
            yield f"{name} cannot be in that garrison"
        elif battle.terrain.gap(model.inside, shapely.Point(model.at)) > 0.1:
            yield f"{name} is outside its garrison"
        elif model.away_from_wall and not garrisons.is_building(battle, model.inside):
            yield f"{name} is hidden in an area"


def _objective_faults(battle: Battle) -> Iterator[str]:
    if any(
        (objective.status is ObjectiveStatus.CARRIED) != (objective.carrier is not None)
        for objective in battle.state.objectives
    ):
        yield "an objective is carried by nobody, or both carried and not"
    for key, squad in battle.squads.items():
        most = battle.rules.objectives_per_squad
        if len(battle.objectives_carried_by(squad.models)) > most and not squad.unit.traits.is_gate:
            yield f"{battle.squad_name(key)} carries more than {count_of(most, 'objective')}"


def _turn_faults(battle: Battle) -> Iterator[str]:
    state = battle.state
    if not 1 <= state.turn <= battle.last_turn:
        yield f"it is turn {state.turn} of {battle.last_turn}"
    if (state.phase is Phase.SQUAD) != (state.battlegroup is not None):
        yield "the active battlegroup does not match the phase"
    if state.phase in (Phase.DISCARD, Phase.CARDS) and not state.sides_to_handle_cards:
        yield "nobody is to play cards"
    for items in (state.spent, state.activated, state.embarked, state.unresolved_losses):
        if len(set(items)) < len(items):
            yield f"something has had its turn twice: {', '.join(items)}"
    if any(model not in battle.models or battle.is_alive(model) for model in state.unresolved_losses):
        yield "a model that has not fallen is waiting to be wrecked"
