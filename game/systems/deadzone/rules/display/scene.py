"""A battle as a scene: plain data for the window, with no rules left to apply."""

from collections.abc import Iterator, Sequence

from game.engine.glossary import load_glossary
from game.engine.marks import Row
from game.engine.scene import (
    GroupStatus,
    Holding,
    Marker,
    Outlook,
    RosterGroup,
    RosterRow,
    Scene,
    Side,
    Token,
)
from game.engine.sides import tally, victory_points
from game.systems.deadzone.rules.army.forces import Role, Skill
from game.systems.deadzone.rules.display import briefing
from game.systems.deadzone.rules.display.roles import role_of
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.queries.centre import centre, holder
from game.systems.deadzone.rules.queries.command import command_total
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import Aggression, Phase
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.score import score_lines
from game.table.cubes import centre_of, outline_of


def scene(battle: Battle) -> Scene:
    lines = score_lines(battle)
    vp = victory_points(lines)
    return Scene(
        table=battle.setup.table,
        turn=battle.state.round,
        turns=battle.rounds,
        turn_word="Round",
        phases=("Activations",),
        phase="Activations" if battle.state.phase is Phase.PLAY else "",
        is_setting_up=battle.state.phase in (Phase.EDGES, Phase.DEPLOY),
        sides=(_side(battle, 0, vp[0]), _side(battle, 1, vp[1])),
        vp=vp,
        tokens={model: _token(battle, model) for model in battle.models},
        markers=tuple(_centre_markers(battle)),
        tally=tally(lines),
        holdings=(Holding("the centre", "", holder(battle)),),
        mission=briefing.mission(battle),
        standing=tuple(_mission_rows(battle)),
        glossary=load_glossary("deadzone"),
    )


def _centre_markers(battle: Battle) -> Iterator[Marker]:
    side, squares = holder(battle), centre(battle)
    is_contested = side is None and any(battle.fighters(square, 0) for square in squares)
    outlook = Outlook(side, is_contested, "The side that is alone on the centre holds it (D8.2).")
    for square in squares:
        yield Marker(centre_of(square), 0, side, ground=outline_of(square, inset=0.08), outlook=outlook)


def _token(battle: Battle, model: ModelId) -> Token:
    model_state, soldier = battle.models[model], battle.soldiers[model]
    at, radius = layout.circle_of(battle, model) if model_state.at else (None, min(soldier.radius, 0.66))
    return Token(
        id=model,
        side=soldier.side,
        art=soldier.profile.art,
        radius=radius,
        at=at,
        facing=model_state.facing,
        health=(model_state.wounds, soldier.wounds),
        spent=battle.has_marker(model),
        active=model == battle.active_model,
        commander=soldier.profile.role is Role.LEADER,
        mood=battle.aggression(model),
        mood_word=battle.aggression(model).word,
    )


def _side(battle: Battle, side: int, vp: int) -> Side:
    table, north, active = battle.setup.table, battle.state.north, battle.active_model
    y = 0.0 if side == north else table.height
    edges = () if north is None else (((0.0, y), (table.width, y)),)
    models = [model for model in battle.models if battle.side_of(model) == side]
    guns = [model for model in models if battle.has(model, Skill.SENTRY)]
    ready = [model for model in battle.ready(side) if model != active]
    marked = [model for model in battle.living_models(side) if battle.has_marker(model)]
    dead = tuple(
        _roster_row(battle, model)
        for model, soldier in battle.soldiers.items()
        if soldier.side == side and model not in battle.models
    )
    groups = (
        _roster_group(battle, active, battle.name(active), "active", [active]) if active in models else None,
        _roster_group(battle, f"ready {side}", f"To act: {len(ready)}", "ready", ready),
        _roster_group(battle, f"marked {side}", f"With markers: {len(marked)}", "done", marked),
        _roster_group(battle, f"guns {side}", "Sentry guns", "", guns),
        RosterGroup(f"dead {side}", f"Dead: {len(dead)}", "lost", (), lost=dead),
    )
    return Side(
        battle.side_name(side),
        f"{vp} VP",
        edges,
        tuple(group for group in groups if group and (group.rows or group.lost)),
        faction=battle.setup.forces[side].faction,
    )


def _roster_group(
    battle: Battle, key: str, title: str, status: GroupStatus, models: Sequence[ModelId]
) -> RosterGroup:
    return RosterGroup(
        key, title, status, tuple(_roster_row(battle, model) for model in models), rows_act_alone=True
    )


def _roster_row(battle: Battle, model: ModelId) -> RosterRow:
    """Return the row of a model, living or dead."""
    profile, is_alive = battle.soldiers[model].profile, model in battle.models
    role = role_of(profile)
    return RosterRow(
        battle.name(model),
        (model,) if is_alive else (),
        note=_note(battle, model) if is_alive else "",
        art=profile.art,
        role=role.words,
        short_role=role.short,
        full_strength=1,
        noun=profile.name,
    )


def _note(battle: Battle, model: ModelId) -> str:
    aggression = battle.aggression(model)
    if aggression is not Aggression.ALERT:
        return aggression.word
    return "injured" if battle.is_wounded(model) else ""


def _mission_rows(battle: Battle) -> Iterator[Row]:
    mission, holding_side = battle.setup.mission, holder(battle)
    yield Row(
        f"The first to {mission.winning_vp} VP wins, or the leader after round {mission.rounds}", rule="D8.3"
    )
    yield Row("A kill", f"{mission.kill_vp} VP", "D8.2")
    yield Row(
        f"A kill of a model of {mission.cheap_points} points or less", f"{mission.cheap_kill_vp} VP", "D8.2"
    )
    yield Row(
        "Alone on the centre", "nobody" if holding_side is None else battle.side_name(holding_side), "D8.2"
    )
    for side in (0, 1):
        yield Row(f"Command Total of {battle.side_name(side)}", str(command_total(battle, side)), "D3.1")
