"""What the field set-up adds to a battle's scene."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.marks import Row
from game.engine.scene import Emblem, Marker, Plot, RosterRow, Scene, Side
from game.engine.sides import ahead, tally, victory_points
from game.systems.eggzone.field_setup import areas, carrying, scoring
from game.systems.eggzone.field_setup.field import Field
from game.systems.eggzone.field_setup.missions import BRIEFS
from game.systems.eggzone.field_setup.state import Goal, Mission, Stage
from game.systems.eggzone.field_setup.terrain import still_to_place
from game.systems.eggzone.rules.display import scene as display_scene
from game.systems.eggzone.rules.state.ids import ModelId
from game.words import counted

_STAGES = tuple(stage.capitalize() for stage in Stage if stage is not Stage.BATTLE)


def scene(field: Field) -> Scene:
    usual, stage, lines = display_scene.scene(field), field.state.stage, list(scoring.ledger(field))
    vp, carriers = victory_points(lines), {own.carrier for own in field.state.markers if own.carrier}
    marked = {field.outermost(model) for model in carriers}
    return replace(
        usual,
        phases=usual.phases if stage is Stage.BATTLE else _STAGES,
        phase=usual.phase if stage is Stage.BATTLE else stage.capitalize(),
        is_setting_up=stage is not Stage.BATTLE,
        sides=(_side(field, 0, usual.sides[0], vp[0]), _side(field, 1, usual.sides[1], vp[1])),
        vp=vp,
        tokens={
            key: replace(own, has_prize=True) if key in marked else own for key, own in usual.tokens.items()
        },
        markers=tuple(_markers(field)),
        plots=tuple(_plots(field)),
        tally=tally(lines),
        standing=tuple(row for mission in field.state.missions for row in _standing(field, mission))
        or usual.standing,
    )


def _side(field: Field, side: int, usual: Side, vp: int) -> Side:
    goals = [goal.capitalize() for goal in field.state.goals or [own.goal for own in field.state.missions]][
        side : side + 1
    ]
    roster = tuple(replace(own, rows=tuple(_row(field, row) for row in own.rows)) for own in usual.roster)
    return replace(usual, score=" · ".join([*goals, f"{vp} VP"]), roster=roster)


def _row(field: Field, row: RosterRow) -> RosterRow:
    squad, state = field.models[ModelId(row.pieces[0])].squad, field.state
    place = "reserve" if squad in state.reserves else "arriving" if squad in state.due else "off table"
    notes = ["target"] * any(own in field.targets for own in row.pieces)
    notes += [f"marker {i}" for i, own in enumerate(state.markers, 1) if own.carrier in row.pieces]
    notes += filter(None, row.note.replace("off table", place).split(" · "))
    return replace(row, note=" · ".join([notes[0], notes[-1]] if len(notes) > 2 else notes))


def _markers(field: Field) -> Iterator[Marker]:
    """Once the missions are known, a marker that none of them uses is taken away."""
    artifacts, objectives = (carrying.numbers_for(field, goal) for goal in (Goal.ARTIFACT, Goal.OBJECTIVES))
    for i, marker in enumerate(field.state.markers):
        if i + 1 in artifacts:
            side = ahead(scoring.points_near(field, i))
            yield Marker(marker.at, scoring.CLAIM, side, Emblem.FLAG, str(i + 1), _worth(field, i + 1))
        elif i + 1 in objectives:
            yield Marker(marker.at, 0, None, Emblem.PRIZE, str(i + 1), _worth(field, i + 1))
        elif len(field.state.missions) < 3:
            yield Marker(marker.at, 0, None, Emblem.FLAG, str(i + 1))


def _worth(field: Field, number: int) -> str:
    """To whom a marker matters, and how much."""
    return ", ".join(
        ("both" if own.side is None else field.side_name(own.side)) + f" ×{count}" * (count > 1)
        for own in field.state.missions
        if (count := own.markers.count(number))
    )


def _plots(field: Field) -> Iterator[Plot]:
    state, table = field.state, field.setup.table
    if state.stage is Stage.TERRAIN or field.missions_of(Goal.ZONE_CONTROL):
        left = still_to_place(field)
        for i in range(4):
            box, label = areas.quarter(table, i), f"{counted(left[i], 'piece')} to place" if i in left else ""
            yield Plot(box, None, label, _control(field, box) if state.stage is Stage.BATTLE else "")
    is_scored = state.stage is Stage.BATTLE and bool(field.missions_of(Goal.CAPTURE))
    for side in (0, 1):
        for number in areas.ZONES if state.stage is Stage.ZONES else state.zones[side]:
            box = areas.zone(field, side, number)
            yield Plot(box, side, str(number), _control(field, box) if is_scored else "")


def _control(field: Field, box: areas.Box) -> str:
    points = scoring.points_in(field, box)
    side = ahead(points)
    return "" if side is None else f"{field.side_name(side)}, {max(points)} to {min(points)}"


def _standing(field: Field, mission: Mission) -> Iterator[Row]:
    met = [field.side_name(side) for side in mission.sides if scoring.standing(field, mission).is_met[side]]
    verdict = f"{met[0]} has it" if met else "not achieved"
    yield Row(f"{scoring.title(field, mission)}. {BRIEFS[mission.goal]}", verdict, mission.goal.rule)
    for number in dict.fromkeys(mission.markers):
        if mission.goal is Goal.ARTIFACT:
            side = ahead(scoring.points_near(field, number - 1))
        else:
            side = scoring.holder(field, number - 1)
        worth = f", worth {mission.markers.count(number)}" * (mission.goal is Goal.OBJECTIVES)
        yield Row(
            f"Marker {number}{worth}",
            "nobody's" if side is None else f"{field.side_name(side)}'s",
            mission.goal.rule,
        )
    for hunter, target in enumerate(mission.targets):
        if target:
            fate = (
                "killed"
                if scoring.is_killed(field, target)
                else "alive"
                if target in field.state.seen
                else "yet to come on"
            )
            yield Row(f"{field.side_name(hunter)} hunts {field.name(target)}", fate, "F4.6")
