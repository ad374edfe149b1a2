"""The tasks of the field set-up's missions (F4). All but the kills are judged as the game ends."""

from collections.abc import Iterator
from math import fsum

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.bot.evaluation.values import PointValues
from game.systems.eggzone.bot.mission.tasks import Task, worth_at_each_delay
from game.systems.eggzone.field_setup import areas, carrying
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.field_setup.state import Mission, MissionKind

_MARGIN = 2.5  # inches inside an area's boundary, so that the whole squad is within it


def mission_tasks(values: PointValues, field: FieldPosition, side: int) -> Iterator[Task]:
    """Yield the tasks of every mission, the enemy's included: to foil one counts as much as to win one."""
    for mission in field.state.missions:
        vp = 2.5 if mission.side is None else 5
        for purpose, site, reach, share in _sites(field, mission):
            worth = worth_at_each_delay(values, lambda _: 1, vp * share)
            enemy = _expected_points(values, 1 - side, site, reach)
            yield Task(purpose, site, reach, worth, enemy_points=enemy)


def _sites(field: FieldPosition, mission: Mission) -> Iterator[tuple[str, Shape, float, float]]:
    """Yield a mission's sites, each as its purpose, shape, reach and share of the mission's worth."""
    markers = {number: shapely.Point(field.state.markers[number - 1].at) for number in mission.markers}
    if mission.goal is MissionKind.ARTIFACT:
        reach = max(field.rules.artifact_range - _MARGIN, field.rules.artifact_range / 2)
        for number, at in markers.items():
            yield f"outweigh the enemy at marker {number}", at, reach, 1.5
    elif mission.goal is MissionKind.OBJECTIVES:
        for number, at in markers.items():
            share = 2.1 * mission.markers.count(number) / len(mission.markers)
            yield f"hold marker {number}", at, carrying.RADIUS + 0.45, share
    elif mission.goal is MissionKind.ZONE_CONTROL:
        for i, name in enumerate(areas.QUARTERS):
            yield f"control the {name} quarter", _inner_area(areas.quarter(field.setup.table, i)), 0, 0.5
    elif mission.goal is MissionKind.CAPTURE:
        for owner, numbers in enumerate(field.state.zones):
            for number in numbers:
                purpose = f"control {field.side_name(owner)}'s zone {number}"
                is_the_hard_part = mission.side is not None and owner != mission.side
                yield (
                    purpose,
                    _inner_area(areas.zone(field, owner, number)),
                    0,
                    0.45 if is_the_hard_part else 0.3,
                )


def _inner_area(box: areas.Box) -> Shape:
    _, top, _, bottom = box
    return shapely.box(*box).buffer(-min(_MARGIN, (bottom - top) / 3), join_style="mitre")


def _expected_points(values: PointValues, side: int, site: Shape, reach: float) -> float:
    """Estimate a side's points at a site at the game's end: most of those there, and some that could come."""
    battle, total = values.battle, 0.0
    for squad in battle.squads_of(battle.living_models(side)):
        unit, models = battle.squads[squad].unit, battle.members(squad)
        is_landed = battle.is_on_table(models[0]) and not battle.models[models[0]].flying
        if unit.is_aircraft and not (is_landed and battle.rules.landed_aircraft_score):
            continue
        holder, share = battle.outermost_carrier(models[0]), 0.15
        if battle.is_on_table(holder):
            moves = values.turns_left if squad in battle.state.activated else values.turns_left + 1
            gap = battle.origin(holder).distance(site) - reach - _MARGIN
            share = float(np.interp(gap, (0, 0.1, 1 + moves * battle.unit(holder).move), (0.8, 0.4, 0)))
        total += share * fsum(map(battle.points, models))
    return total
