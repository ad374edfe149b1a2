"""A battle as a scene, and a model as a card: plain data for the window."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from game.engine.glossary import load_glossary
from game.engine.marks import Row, Tone
from game.engine.scene import (
    Holding,
    Marker,
    MissionArea,
    Outlook,
    RosterGroup,
    Scene,
    Side,
    StatCard,
    Token,
)
from game.engine.sides import tally, victory_points
from game.systems.deathzap.rules import briefing
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.forces import Unit, Weapon, Weight
from game.systems.deathzap.rules.ground import Battlefield
from game.systems.deathzap.rules.move_preview import cover_and_centre_rows
from game.systems.deathzap.rules.roles import role_of
from game.systems.deathzap.rules.setup import Mission
from game.systems.deathzap.rules.state import Phase
from game.systems.skirmish.rules.display.scene import ModelKind, roster_group, token
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.score import score_lines
from game.table.measure import inches
from game.words import at_least, count_of

_PHASES = {
    **dict.fromkeys((Phase.ORDER, Phase.MOVEMENT), "Movement"),
    Phase.SHOOTING: "Shooting",
    Phase.MORALE: "Morale",
}
_COLUMNS = "Weapon", "Shots", "S", "D"
_IGNORES_RANGE_AND_COVER = "Ignores range and cover"


def scene(battle: Battle) -> Scene:
    state, lines = battle.state, score_lines(battle)
    vp = victory_points(lines)
    return Scene(
        table=battle.setup.table,
        turn=state.round,
        turns=battle.rounds,
        phases=tuple(dict.fromkeys(_PHASES.values())),
        phase=_PHASES.get(state.phase, ""),
        is_setting_up=state.phase in (Phase.EDGES, Phase.DEPLOY),
        sides=(_side(battle, 0, vp[0]), _side(battle, 1, vp[1])),
        vp=vp,
        tokens={model: _token(battle, model) for model in battle.models},
        markers=(_centre_marker(battle),),
        plots=tuple(
            MissionArea(battle.deployment_zone(side).box, side)
            for side in (0, 1)
            if state.phase is Phase.DEPLOY
        ),
        captions=_captions(battle.floor, battle.mission),
        notable_terrain=frozenset(_occupied_cover(battle)),
        tally=tally(lines),
        holdings=(Holding("the centre", "", battle.holder),),
        mission=briefing.mission(battle),
        standing=tuple(_mission_rows(battle)),
        glossary=load_glossary("deathzap"),
    )


def card(battle: Battle, piece: str) -> StatCard:
    model = battle.model_for(piece)
    soldier, model_state = battle.soldiers[model], battle.models.get(model)
    unit, profile = soldier.unit, battle.profile(soldier.unit)
    kind = f"{profile.grade.capitalize()} {'vehicle' if profile.size else 'infantry'}"
    return StatCard(
        soldier.name,
        " · ".join(part for part in (battle.name(unit), kind) if part != soldier.name),
        soldier.side,
        stats(profile, battle.size(unit), model_state.wounds if model_state else 0),
        _COLUMNS,
        tuple(_weapon_line(weapon, count) for weapon, count in Counter(soldier.weapons).items()),
        tuple(_condition_rows(battle, unit)),
        load_glossary("deathzap"),
    )


def stats(profile: Unit, size: int, wounds: int) -> tuple[tuple[str, str], ...]:
    """Return the names and values of the stats on a unit's card."""
    return (
        ("Move", inches(profile.move)),
        ("Defence", str(profile.defence)),
        ("Size", str(size)),
        ("Wounds", f"{wounds}/{profile.wounds}" if wounds < profile.wounds else str(wounds)),
        ("Save", at_least(profile.save)),
    )


def _weapon_line(weapon: Weapon, count: int) -> tuple[tuple[str, ...], str, bool]:
    name = f"{weapon.name} ×{count}" if count > 1 else weapon.name
    words = []
    if weapon.weight is not Weight.LIGHT:
        words.append(weapon.weight.title())
    if weapon.ignores_range_and_cover:
        words.append(_IGNORES_RANGE_AND_COVER)
    return (
        (name, str(weapon.shots).title(), str(weapon.strength), str(weapon.damage)),
        ", ".join(words),
        False,
    )


def _condition_rows(battle: Battle, unit: UnitId) -> Iterator[Row]:
    if unit in battle.state.panicked:
        yield Row("Panicked: may not shoot or advance", rule="X3.2", tone=Tone.BAD)
    if wounds := battle.turn.wounds.get(unit):
        yield Row(f"{count_of(wounds, 'wound')} to come off", rule="X4.1", tone=Tone.WARN)
    if battle.places_of(unit):
        yield from cover_and_centre_rows(battle, unit)


def _token(battle: Battle, model: ModelId) -> Token:
    unit = battle.soldiers[model].unit
    return replace(
        token(battle, model, battle.profile(unit).art),
        has_engine=battle.profile(unit).size is not None,
        mood=-1 if unit in battle.state.panicked else 0,
        mood_word="panicked" if unit in battle.state.panicked else "",
    )


def _side(battle: Battle, side: int, vp: int) -> Side:
    roster = tuple(_roster_group(battle, unit) for unit, squad in battle.units.items() if squad.side == side)
    edges = (battle.deployment_zone(side).line,) if battle.state.edge else ()
    return Side(battle.side_name(side), f"{vp} VP", edges, roster, faction=battle.setup.forces[side].name)


def _roster_group(battle: Battle, unit: UnitId) -> RosterGroup:
    def kind_of(model: ModelId) -> ModelKind:
        soldier = battle.soldiers[model]
        return ModelKind(soldier.main_weapon, battle.profile(unit).art, role_of(soldier.weapons))

    wounds = battle.turn.wounds.get(unit)
    if wounds:
        note = f"{count_of(wounds, 'wound')} due"
    else:
        note = "panicked" if unit in battle.state.panicked else ""
    is_set_up = battle.state.phase is Phase.DEPLOY and bool(battle.places_of(unit))
    return roster_group(battle, unit, kind_of, note, is_set_up)


def _centre_marker(battle: Battle) -> Marker:
    side, reach = battle.holder, battle.mission.centre_reach
    is_contested = side is None and bool(battle.units_at_centre(0))
    words = f"The side with the only units within {inches(reach)} of the centre holds it (X6.1)."
    return Marker(battle.centre, reach, side, outlook=Outlook(side, is_contested, words))


def _occupied_cover(battle: Battle) -> Iterator[int]:
    """Yield the pieces of cover in which models stand."""
    floor = battle.floor
    return (piece for at in battle.places.values() for piece in floor.terrain.at(at) if piece in floor.covers)


def _captions(battlefield: Battlefield, mission: Mission) -> dict[int, str]:
    """Return a caption for each piece of terrain. They are short, since one that does not fit is left out."""
    covers = {
        piece: f"{cover.name.title()} +{cover.dice(mission)}" for piece, cover in battlefield.covers.items()
    }
    return (
        covers
        | dict.fromkeys(battlefield.barriers, "No way")
        | dict.fromkeys(battlefield.sight_floor.barriers, "Blocks")
    )


def _mission_rows(battle: Battle) -> Iterator[Row]:
    mission, side = battle.mission, battle.holder
    aims = (
        f"Destroy enemy units, and have the only units within {inches(mission.centre_reach)} of the centre."
    )
    yield Row(f"{mission.name}. {aims}", rule="X6.1")
    nobody = "contested" if battle.units_at_centre(0) else "nobody’s"
    yield Row("The centre", nobody if side is None else battle.side_name(side), "X6.1")
