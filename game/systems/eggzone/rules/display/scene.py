"""The scene: a battle as plain data for the window to draw, with no rules left to apply."""

import math
from collections.abc import Iterable, Iterator

from game.engine.marks import Row
from game.engine.scene import Holding, MarkerIcon, Scene, Side, TallyRow, Token
from game.engine.sides import tally, victory_points
from game.systems.eggzone.rules.display import briefing
from game.systems.eggzone.rules.display.cards.effects import lasting_effects, sphere_marks
from game.systems.eggzone.rules.display.cards.hand import hand_card
from game.systems.eggzone.rules.display.glossary import glossary_for
from game.systems.eggzone.rules.display.markers import garrisons_with_markers, markers
from game.systems.eggzone.rules.display.roster import has_finished_activation, roster
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.missions.focal_points import point_name
from game.systems.eggzone.rules.queries.missions.victory import (
    air_cover_vp_as_it_stands,
    kill_points,
    score_lines,
)
from game.systems.eggzone.rules.queries.movement.overflight import towers
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.position import SOLID, garrison_at
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from game.table.measure import Point, inches, step
from game.table.terrain import TerrainKind
from game.words import count_of

_PHASE_NAMES = {
    Phase.PRIORITY: "Priority",
    **dict.fromkeys((Phase.DISCARD, Phase.CARDS), "Cards"),
    **dict.fromkeys((Phase.BATTLEGROUP, Phase.SQUAD), "Activations"),
    Phase.END: "End of turn",
}
_BADGE_RADIUS = 0.85  # the radius of a squad's badge on a roof
_BADGE_ROW_OFFSET = 1.6  # from a building's middle to each side's row of badges


def scene(battle: Battle) -> Scene:
    """Return all that the window shows of a battle between decisions: models, markers, scores and hands."""
    state, setup, pieces = battle.state, battle.setup, battle.terrain.pieces
    lines = list(score_lines(battle))
    vp = victory_points(lines)
    captions = {
        i: inches(piece.height) for i, piece in enumerate(pieces) if piece.kind in SOLID and piece.height
    }
    for i in garrisons.all_garrisons(battle):
        if pieces[i].kind is TerrainKind.BUILDING:
            captions[i] = f"{inches(pieces[i].height)} · {garrisons.dp_left(battle, i)} DP"
        elif i in state.garrison_damage or i in state.destroyed_garrisons:
            captions[i] = f"{garrisons.dp_left(battle, i)} DP"
    occupied = (garrison for garrison, _ in battle.position.occupied_garrisons)
    badges, sides = _badge_places(battle), (_side(battle, 0, vp[0]), _side(battle, 1, vp[1]))
    roles = _short_roles(battle, sides)
    return Scene(
        table=battle.terrain.table,
        turn=state.turn,
        turns=battle.last_turn,
        phases=tuple(
            phase for phase in dict.fromkeys(_PHASE_NAMES.values()) if phase != "Cards" or setup.deck
        ),
        phase=_PHASE_NAMES.get(state.phase, ""),
        is_setting_up=state.phase in (Phase.SIDES, Phase.DEPLOY),
        sides=sides,
        vp=vp,
        tokens={
            model: _token(battle, model, badges.get(model), roles.get(model, ""))
            for model in battle.models
            if battle.is_alive(model)
        },
        markers=tuple(markers(battle)),
        captions=captions,
        notable_terrain=frozenset({*occupied, *state.garrison_damage, *garrisons_with_markers(battle)}),
        ruin={
            i: damage / garrisons.starting_dp(pieces[i], battle.rules)
            for i, damage in state.garrison_damage.items()
        },
        towers=towers(battle.terrain, battle.rules.flight_ceiling),
        tally=tally(lines),
        holdings=tuple(_holdings(battle)),
        mission=briefing.mission(battle),
        tie_break=TallyRow("kill points", (kill_points(battle, 0), kill_points(battle, 1)), "1.16"),
        final_award=_final_award(battle),
        standing=tuple(_mission_rows(battle)),
        glossary=glossary_for(battle.rules),
    )


def _short_roles(battle: Battle, sides: Iterable[Side]) -> dict[ModelId, str]:
    """Return each squad's short role, by its leftmost model, where a badge is clear of the others."""
    roles = {}
    for row in (row for side in sides for group in side.roster for row in group.rows):
        models = [ModelId(piece) for piece in row.pieces]
        roles[min(models, key=lambda model: battle.models[model].at or (math.inf, 0))] = row.short_role
    return roles


def _badge_places(battle: Battle) -> dict[ModelId, Point]:
    """Return where to draw the badges of the squads that are hidden in buildings.

    Such a squad is drawn as one badge on the roof. The badge is the token of its hidden base with the fewest
    DP.
    """
    places = {}
    for garrison, side in battle.position.occupied_garrisons:
        hidden_by_squad = [
            [model for model in battle.on_table(squad) if battle.models[model].away_from_wall]
            for squad in garrisons.squads_in(battle, garrison, side)
        ]
        weakest = [
            min(hidden, key=lambda model: battle.models[model].dp) for hidden in hidden_by_squad if hidden
        ]
        x, y = battle.terrain.middle(garrison)
        for i, model in enumerate(weakest):
            places[model] = (
                x + (2 * i + 1 - len(weakest)) * (_BADGE_RADIUS + 0.2),
                y + _BADGE_ROW_OFFSET * (1 if side else -1),
            )
    return places


def _token(battle: Battle, model: ModelId, badge: Point | None, short_role: str) -> Token:
    state, unit, squad = battle.models[model], battle.unit(model), battle.squad_of(model)
    represented = (
        [mate for mate in battle.on_table(state.squad) if battle.models[mate].away_from_wall]
        if badge
        else [model]
    )
    at = badge if state.away_from_wall else state.at or state.marker
    if state.at and unit.traits.is_fast:  # a run is one line, along which the squad is drawn in file
        at = step(state.at, state.facing, -2 * unit.radius * battle.members(state.squad).index(model))
    if badge:
        cargo = len(represented)
    elif unit.carries:
        cargo = len(battle.passengers(model))
    else:
        cargo = 0
    return Token(
        id=model,
        side=squad.side,
        art=unit.art,
        radius=unit.radius,
        at=at,
        facing=state.facing,
        health=(sum(battle.models[mate].dp for mate in represented), unit.dp * len(represented)),
        flying=state.flying,
        can_fly=unit.is_aircraft,
        has_engine=not unit.is_infantry,
        spent=has_finished_activation(battle, state.squad),
        active=state.squad in battle.state.active_squads,
        cargo=cargo,
        commander=any(map(battle.is_commander, represented)),
        indoors=state.away_from_wall,
        at_wall=state.inside is not None and battle.body(model).at_wall,
        garrison="" if state.inside is None else garrisons.title(battle, state.inside),
        aboard=state.aboard or "",
        is_marker=state.at is None and state.marker is not None,
        has_prize=bool(battle.state.objectives and objectives.carried_with_cargo(battle, represented)),
        marks=sphere_marks(battle, [*represented, *battle.cargo(model)]) if at else (),
        effects=lasting_effects(battle, state.squad),
        short_role=short_role,
    )


def _side(battle: Battle, side: int, vp: int) -> Side:
    state, scenario = battle.state, battle.setup.scenario
    score = [f"{vp} VP"]
    if scenario.focal_points:
        score.append(f"{state.fp[side]} FP")
    if scenario.intel:
        score.append(f"{state.intel[side]} intel")
    hand = tuple(hand_card(battle.setup.deck[index]) for index in state.hands[side])
    return Side(
        battle.side_name(side),
        " · ".join(score),
        () if state.north is None else tuple(line.path for line in battle.entry_edges(side)),
        roster(battle, side),
        hand if battle.setup.deck else None,
        sphere_marks(battle, battle.living_models(side)),
        faction=battle.setup.forces[side].name,
    )


def _final_award(battle: Battle) -> TallyRow | None:
    """Return the VP that air cover is about to give, in the last turn."""
    if battle.state.turn < battle.last_turn or battle.state.phase is Phase.OVER:
        return None
    return TallyRow("air cover", air_cover_vp_as_it_stands(battle), "9.4.7", is_vp=True)


def _mission_rows(battle: Battle) -> Iterator[Row]:
    """Yield the rows that say how the mission stands: each focal point, objective and side's intel."""
    state, scenario = battle.state, battle.setup.scenario
    yield Row(f"{scenario.name}. {scenario.description}", rule="9.1")
    for i, (at, side) in enumerate(zip(battle.focal_points, state.loyalty, strict=True)):
        yield Row(
            point_name(i) + _garrison_suffix(battle, at),
            "neutral" if side is None else f"loyal to {battle.side_name(side)}",
            "9.4.2",
        )
    for i, objective in enumerate(state.objectives):
        name = objectives.objective_name(i)
        if objective.status in (ObjectiveStatus.HIDDEN, ObjectiveStatus.LYING):
            name += _garrison_suffix(battle, objective.at)
        yield Row(
            name,
            _objective_status(battle, objective),
            "9.3.3" if objective.is_intel else "9.2.5",
        )
    for side in (0, 1) if scenario.intel else ():
        left = sum(owner == side for _, owner in state.intel_markers)
        yield Row(f"{battle.side_name(side)}'s intel", f"in {count_of(left, 'more building')}", "9.3.1")


def _garrison_suffix(battle: Battle, at: Point) -> str:
    garrison = garrison_at(battle.terrain, at)
    return "" if garrison is None else f", in {garrisons.title(battle, garrison)}"


def _objective_status(battle: Battle, objective: Objective) -> str:
    if objective.carrier:
        return f"carried by {battle.name(objective.carrier)}"
    if objective.status is ObjectiveStatus.EXTRACTED and objective.squad:
        return f"extracted by {battle.side_name(battle.squads[objective.squad].side)}"
    if objective.status is ObjectiveStatus.HIDDEN and objective.searched_by:
        return f"hidden, searched {count_of(len(objective.searched_by), 'time')}"
    return objective.status.value


def _holdings(battle: Battle) -> Iterator[Holding]:
    """Yield each focal point and each objective, with the side that has it."""
    for i, side in enumerate(battle.state.loyalty):
        yield Holding("point", str(i + 1), side)
    verbs = {ObjectiveStatus.CARRIED: "picked up", ObjectiveStatus.EXTRACTED: "extracted"}
    for i, objective in enumerate(battle.state.objectives):
        verb = verbs.get(objective.status, "")
        owner = battle.squads[objective.squad].side if verb and objective.squad else None
        yield Holding("objective", str(i + 1), owner, verb, MarkerIcon.PRIZE)
