"""A battle as a scene: plain data for the window, with no rules left to apply."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from game.engine.glossary import load_glossary
from game.engine.marks import Mark, Row, Tone, Zone
from game.engine.scene import (
    Holding,
    Marker,
    MarkerIcon,
    MissionArea,
    Outlook,
    RosterGroup,
    Scene,
    Section,
    Side,
    Token,
)
from game.engine.sides import leading_side, tally, victory_points
from game.systems.skirmish.rules.display.scene import ModelKind, roster_group, token
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.score import score_lines
from game.systems.zone_mortalis.rules.army.forces import CHARACTER
from game.systems.zone_mortalis.rules.display import briefing
from game.systems.zone_mortalis.rules.display.roles import role_of
from game.systems.zone_mortalis.rules.queries import airlocks, hazards, objectives
from game.systems.zone_mortalis.rules.queries.movement import QUAKE_PENALTY
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.setup import Catastrophe
from game.systems.zone_mortalis.rules.state.state import Phase
from game.table.measure import inches

_PHASES = {
    **dict.fromkeys((Phase.MOVEMENT, Phase.ARRIVALS), "Movement"),
    Phase.SHOOTING: "Shooting",
    Phase.CHARGE: "Charge",
    Phase.FIGHT: "Fight",
    Phase.MORALE: "Morale",
}


def scene(battle: Battle) -> Scene:
    state, deck, lines = battle.state, battle.deck, list(score_lines(battle))
    vp = victory_points(lines)
    markers = tuple(_objective_markers(battle))
    return Scene(
        table=battle.setup.table,
        turn=state.round,
        turns=battle.rounds,
        turn_word="Round",
        phases=("Catastrophe", *dict.fromkeys(_PHASES.values())),
        phase="Catastrophe" if state.phase is Phase.CATASTROPHE else _PHASES.get(state.phase, ""),
        is_setting_up=state.phase in (Phase.ENDS, Phase.DEPLOY),
        sides=(_side(battle, 0, vp[0]), _side(battle, 1, vp[1])),
        vp=vp,
        tokens={model: _token(battle, model) for model in battle.models},
        markers=markers,
        plots=tuple(
            MissionArea(battle.deployment_zone(side).box, side)
            for side in (0, 1)
            if state.phase is Phase.DEPLOY
        ),
        doors={airlock: airlocks.door(battle, airlock) for airlock in deck.plan.airlocks},
        sections=tuple(
            Section(
                deck.floor_of(rooms),
                rooms[0],
                hazards.section_name(rooms).capitalize(),
                battle.hazard_in(rooms[0]),
            )
            for rooms in deck.sections
        ),
        is_dark=state.is_dark,
        conditions=tuple(_conditions(battle)),
        tally=tally(lines),
        holdings=tuple(Holding("objective", marker.label, marker.side) for marker in markers),
        mission=briefing.mission(battle),
        standing=tuple(_mission_rows(battle)),
        glossary=load_glossary("zone-mortalis"),
    )


def _objective_markers(battle: Battle) -> Iterator[Marker]:
    """Yield each objective's marker. Its ground keeps to its section (Z10.2)."""
    deck, reach = battle.deck, objectives.CLAIM_RANGE
    for i, at in enumerate(objectives.sites(battle)):
        counts = objectives.model_counts(battle, at)
        side, place = leading_side(counts), shapely.Point(at)
        floor = next((floor for floor in map(deck.floor_of, deck.sections) if floor.intersects(place)), None)
        words = (
            f"The side with more models within {inches(reach)}, in its section, holds it (Z10.2). "
            f"{battle.side_name(0)}: {counts[0]}. {battle.side_name(1)}: {counts[1]}."
        )
        yield Marker(
            at,
            reach,
            side,
            MarkerIcon.FLAG,
            str(i + 1),
            ground=place.buffer(reach) & floor if floor else None,
            outlook=Outlook(side, side is None and counts[0] > 0, words),
        )


def _token(battle: Battle, model: ModelId) -> Token:
    profile = battle.profile(model)
    is_character = CHARACTER in profile.keywords
    return replace(token(battle, model, profile.art), commander=is_character, marks=_aura(battle, model))


def _aura(battle: Battle, model: ModelId) -> tuple[Mark, ...]:
    """Return the area of a model's aura, which walls cut off (Z5.8)."""
    profile, at = battle.profile(model), battle.models[model].at
    return (
        (Zone(battle.deck.visible_area(at, profile.radius + profile.aura), Tone.GOOD),)
        if at and profile.aura
        else ()
    )


def _side(battle: Battle, side: int, vp: int) -> Side:
    roster = tuple(_roster_entry(battle, unit) for unit, squad in battle.units.items() if squad.side == side)
    edges = () if battle.state.west is None else (battle.deployment_zone(side).line,)
    return Side(battle.side_name(side), f"{vp} VP", edges, roster, faction=battle.setup.forces[side].faction)


def _roster_entry(battle: Battle, unit: UnitId) -> RosterGroup:
    def kind_of(model: ModelId) -> ModelKind:
        soldier = battle.soldiers[model]
        name = f"{soldier.profile.name}, {soldier.main_weapon.lower()}"
        return ModelKind(name, soldier.profile.art, role_of(soldier))

    is_reserved = unit in battle.state.reserves
    note = "in reserve" if is_reserved else "engaged" if battle.engaged_with(unit) else ""
    is_set_up = battle.state.phase is Phase.DEPLOY and (is_reserved or bool(battle.places_of(unit)))
    return roster_group(battle, unit, kind_of, note, is_set_up)


def _conditions(battle: Battle) -> Iterator[Row]:
    if battle.state.is_quaking:
        yield Row("Hull quake", f"−{QUAKE_PENALTY}″ to move, advance and charge", "Z8.3", tone=Tone.WARN)
    if battle.state.is_dark:
        yield Row("Night fighting", "No shooting past 12″", "Z8.5", tone=Tone.WARN)


def _mission_rows(battle: Battle) -> Iterator[Row]:
    mission = battle.setup.mission
    yield Row(f"{mission.name}. {mission.description}", rule="Z10.2")
    for i, at in enumerate(objectives.sites(battle)):
        side, models = objectives.holder(battle, at), objectives.model_counts(battle, at)
        holder = "contested" if models[0] else "nobody’s"
        yield Row(
            f"Objective {i + 1}",
            holder if side is None else f"{battle.side_name(side)}, {max(models)} to {min(models)}",
            "Z10.2",
        )
    for round in range(battle.state.round + 1, mission.rounds + 1):
        if (result := mission.catastrophe_in(round)) is not Catastrophe.ROLL:
            yield Row(f"Round {round} will bring", str(result), "Z8.1")
