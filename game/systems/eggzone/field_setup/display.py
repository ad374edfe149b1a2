"""What the field set-up adds to a battle's scene: markers, zones, the missions' standing and roster notes."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.marks import Row
from game.engine.scene import Holding, Marker, MarkerIcon, MissionArea, Outlook, RosterRow, Scene, Side
from game.engine.sides import leading_side, tally, victory_points
from game.systems.eggzone.field_setup import areas, briefing, carrying, scoring
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.field_setup.missions import describe_goal
from game.systems.eggzone.field_setup.state import Mission, MissionKind, Stage
from game.systems.eggzone.field_setup.terrain import still_to_place
from game.systems.eggzone.rules.display import scene as display_scene
from game.systems.eggzone.rules.display.roster import squad_notes
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import inches
from game.words import count_of

_STAGE_NAMES = tuple(stage.capitalize() for stage in Stage if stage is not Stage.BATTLE)


def scene(field: FieldPosition) -> Scene:
    """Return Egg Zone's scene, with the field set-up's additions."""
    base = display_scene.scene(field)
    stage = field.state.stage
    lines = list(scoring.ledger(field))
    vp = victory_points(lines)
    carriers = {marker.carrier for marker in field.state.markers if marker.carrier}
    shown_carrying = {field.outermost_carrier(model) for model in carriers}
    return replace(
        base,
        phases=base.phases if stage is Stage.BATTLE else _STAGE_NAMES,
        phase=base.phase if stage is Stage.BATTLE else stage.capitalize(),
        is_setting_up=stage is not Stage.BATTLE,
        sides=(_side(field, 0, base.sides[0], vp[0]), _side(field, 1, base.sides[1], vp[1])),
        vp=vp,
        tokens={
            key: replace(token, has_prize=True) if key in shown_carrying else token
            for key, token in base.tokens.items()
        },
        markers=tuple(_markers(field)),
        plots=tuple(_plots(field)),
        tally=tally(lines),
        holdings=tuple(_holdings(field)),
        mission=briefing.mission(field),
        tie_break=None,
        standing=tuple(row for mission in field.state.missions for row in _mission_rows(field, mission))
        or base.standing,
    )


def _side(field: FieldPosition, side: int, base: Side, vp: int) -> Side:
    goals = field.state.goals or [mission.goal for mission in field.state.missions]
    score = f"{goals[side].capitalize()} · {vp} VP" if side < len(goals) else f"{vp} VP"
    groups = tuple(
        replace(group, rows=tuple(_with_field_notes(field, row) for row in group.rows))
        for group in base.roster
    )
    return replace(base, score=score, roster=groups)


def _with_field_notes(field: FieldPosition, row: RosterRow) -> RosterRow:
    """Return a squad's roster row, with notes on whether it is hunted, has a marker or is in reserve."""
    squad, state = field.models[ModelId(row.pieces[0])].squad, field.state
    notes = []
    if any(model in field.targets for model in row.pieces):
        notes.append("target")
    for number, marker in enumerate(state.markers, 1):
        if marker.carrier in row.pieces:
            notes.append(f"marker {number}")
    if squad in state.reserves:
        notes += squad_notes(field, squad, off_table="reserve")
    elif squad in state.due:
        notes += squad_notes(field, squad, off_table="arriving")
    else:
        notes += squad_notes(field, squad)
    if len(notes) > 2:  # a row has room for only two
        notes = [notes[0], notes[-1]]
    return replace(row, note=" · ".join(notes))


def _markers(field: FieldPosition) -> Iterator[Marker]:
    """Yield the markers to draw. Once the missions are known, those that none of them uses are left out."""
    artifacts = carrying.marker_numbers(field, MissionKind.ARTIFACT)
    objectives = carrying.marker_numbers(field, MissionKind.OBJECTIVES)
    for i, marker in enumerate(field.state.markers):
        if i + 1 in artifacts:
            points = scoring.points_near(field, i)
            side = leading_side(points)
            words = (
                f"The side with more points within {inches(field.rules.artifact_range)} holds it. "
                f"{field.side_name(0)}: {points[0]}. {field.side_name(1)}: {points[1]}."
            )
            yield Marker(
                marker.at,
                field.rules.artifact_range,
                side,
                MarkerIcon.FLAG,
                str(i + 1),
                _marker_caption(field, i + 1),
                outlook=Outlook(side, side is None and points[0] > 0, words),
            )
        elif i + 1 in objectives:
            yield Marker(marker.at, 0, None, MarkerIcon.PRIZE, str(i + 1), _marker_caption(field, i + 1))
        elif len(field.state.missions) < 3:
            yield Marker(marker.at, 0, None, MarkerIcon.FLAG, str(i + 1))


def _marker_caption(field: FieldPosition, number: int) -> str:
    """Return a marker's caption, which says whose missions use it, and how many times."""
    parts = []
    for mission in field.state.missions:
        if count := mission.markers.count(number):
            who = "both missions" if mission.side is None else f"{field.side_name(mission.side)} mission"
            parts.append(f"{who} ×{count}" if count > 1 else who)
    return ", ".join(parts)


def _plots(field: FieldPosition) -> Iterator[MissionArea]:
    """Yield the quarters and deployment zones to outline, each with who controls it if that scores."""
    state, table = field.state, field.setup.table
    if state.stage is Stage.TERRAIN or field.missions_of(MissionKind.ZONE_CONTROL):
        left = still_to_place(field)
        for i in range(4):
            box = areas.quarter(table, i)
            label = f"{count_of(left[i], 'piece')} to place" if i in left else ""
            yield MissionArea(
                box, None, label, _control_caption(field, box) if state.stage is Stage.BATTLE else ""
            )
    is_scored = state.stage is Stage.BATTLE and bool(field.missions_of(MissionKind.CAPTURE))
    for side in (0, 1):
        for number in areas.ZONES if state.stage is Stage.ZONES else state.zones[side]:
            box = areas.zone(field, side, number)
            yield MissionArea(box, side, str(number), _control_caption(field, box) if is_scored else "")


def _control_caption(field: FieldPosition, box: areas.Box) -> str:
    points = scoring.points_in(field, box)
    side = leading_side(points)
    return "" if side is None else f"{field.side_name(side)}, {max(points)} to {min(points)}"


def _mission_rows(field: FieldPosition, mission: Mission) -> Iterator[Row]:
    """Yield the rows that say how a mission stands."""
    met = [field.side_name(side) for side in mission.sides if scoring.standing(field, mission).is_met[side]]
    verdict = f"{met[0]} has it" if met else "not achieved"
    yield Row(
        f"{scoring.title(field, mission)}. {describe_goal(field.rules, mission.goal)}",
        verdict,
        mission.goal.rule,
    )
    for number in dict.fromkeys(mission.markers):
        if mission.goal is MissionKind.ARTIFACT:
            side = leading_side(scoring.points_near(field, number - 1))
        else:
            side = scoring.side_holding_marker(field, number - 1)
        worth = f", worth {mission.markers.count(number)}" if mission.goal is MissionKind.OBJECTIVES else ""
        yield Row(
            f"Marker {number}{worth}",
            "nobody's" if side is None else f"{field.side_name(side)}'s",
            mission.goal.rule,
        )
    for hunter, target in enumerate(mission.targets):
        if target:
            if scoring.is_killed(field, target):
                fate = "killed"
            elif target in field.state.seen:
                fate = "alive"
            else:
                fate = "yet to come on"
            yield Row(f"{field.side_name(hunter)} hunts {field.name(target)}", fate, "F4.6")


def _holdings(field: FieldPosition) -> Iterator[Holding]:
    """Yield each marker that a mission uses, with the side that it would count for."""
    for number in sorted(carrying.marker_numbers(field, MissionKind.ARTIFACT)):
        yield Holding("artifact", str(number), leading_side(scoring.points_near(field, number - 1)))
    for number in sorted(carrying.marker_numbers(field, MissionKind.OBJECTIVES)):
        side = scoring.side_holding_marker(field, number - 1)
        yield Holding("marker", str(number), side, icon=MarkerIcon.PRIZE)
